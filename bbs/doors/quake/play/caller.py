"""One caller in the arena: their keys become commands, and their player's view is drawn."""

from collections.abc import Callable, Sequence

from bbs.ansi import Held, Key, Released, Screen
from bbs.doors.kit import Goal, Stage
from bbs.doors.quake.input import console, controls
from bbs.doors.quake.input.console import Console
from bbs.doors.quake.input.controls import Preferences
from bbs.doors.quake.input.held import HeldKeys
from bbs.doors.quake.rules import game, movement
from bbs.doors.quake.rules.numbers import seconds
from bbs.doors.quake.rules.pieces import Player, Team
from bbs.doors.quake.rules.world import World
from bbs.doors.quake.view import scoreboards
from bbs.doors.quake.view.close_up import Surroundings, describe_arena
from bbs.doors.quake.view.news import Message
from bbs.doors.quake.view.player_view import PlayerView
from bbs.doors.quake.view.scene import Scene
from bbs.ui import HELP, LEAVE, Binding, Content, key_group, key_pad

MOVING = (
    key_pad("WASD", "run", " w a d s "),
    Binding(key_group("up down left right"), "fire"),
    Binding("space", "stop"),
    Binding("e", "gun"),
)
_TALK = Binding("t", "talk")
_UNHINTED = (
    _TALK._replace(hinted=False),
    Binding("q", "last gun", hinted=False),
    Binding("0", "scores", hinted=False),
    Binding("g", "guide", hinted=False),
    Binding("m", "steps", hinted=False),
    Binding("~", "console", hinted=False),
)
"""The bottom row has no room for these, but a touch screen has no other way to press them."""
_PLAYING = *MOVING, Binding("9", "box"), _TALK, HELP, LEAVE, *_UNHINTED
_SHELTERED = *MOVING, Binding("9", "box"), Binding("b", "rank"), HELP, LEAVE, *_UNHINTED
_CHOOSING_A_TEAM = (
    Binding("1", "Red"),
    Binding("2", "Blue"),
    Binding("enter", "either"),
    HELP,
    LEAVE,
)
_RESTING = _TALK, Binding("~", "console"), HELP, LEAVE
_TEAM_KEYS = {"1": Team.RED, "r": Team.RED, "2": Team.BLUE, "b": Team.BLUE}
_MIDDLE = (39, 11)
"""Of the screen, where the scores are drawn."""
_SCORES_STAY = seconds(4)
_COUNTS_AS_A_MATCH = seconds(50)
"""A newcomer who catches only the end of a match doesn't use up an easy one."""
_BRIEFING_STAYS = seconds(10)


class Caller:
    """Joins a caller's screen and keys to their player."""

    def __init__(
        self,
        stage: Stage,
        name: str,
        preferences: Preferences,
        scene: Scene,
        *,
        talk: Callable[[], None] = lambda: None,
        sheltered: bool = False,
    ) -> None:
        self.player: Player | None = None
        """None until the caller is in this match."""
        self.had_it_easy = sheltered
        """Whether the bots have spared them in this match, which then goes on no table."""
        self._sheltered = sheltered
        self._stage = stage
        self._name = name
        self._talk = talk
        self._preferences = preferences
        self._scene = scene
        self._view: PlayerView | None = None
        self._team: Team | None = None
        self._briefed = False
        self._scores_end = 0
        self._entered_at = 0
        self._goal: Goal | None = None
        self._held = HeldKeys()
        self._console = Console(preferences, self._obey, self._world.rules.in_words())
        stage.description = self.describe

    @property
    def _world(self) -> World:
        return self._scene.world

    @property
    def _choosing_team(self) -> bool:
        return bool(self._world.rules.teamplay) and self._team is None

    def arrive(self) -> None:
        """Puts the caller back in their body, or into the match if they have none."""
        if self.player:
            game.come_back(self.player)
        elif not (self._choosing_team or self._world.over):
            self.enter(briefed=not self._briefed)

    def enter(self, *, briefed: bool) -> Player:
        """Joins the match as a new player."""
        self.player = player = game.join(self._world, self._name, self._team)
        player.reading_until = self._world.now + (_BRIEFING_STAYS if briefed else 0)
        player.sheltered = self._sheltered
        self._entered_at = self._world.now
        self._view = PlayerView(self._scene, player)
        self._briefed = True
        return player

    def leave(self) -> None:
        """Walks out, leaving the body in the arena for a while."""
        self._held = HeldKeys()
        if self.player:
            game.walk_out(self._world, self.player)

    def start_match(self, scene: Scene) -> None:
        """Forgets the last match's player, ready for a new one."""
        self._scene = scene
        self.player = None
        self._view = None
        self._scores_end = 0
        self.had_it_easy = self._sheltered

    def count_easy_match(self, *, won: bool) -> None:
        """Uses up one of a newcomer's easy matches. A win uses up all of them."""
        if self._sheltered and self._world.now - self._entered_at >= _COUNTS_AS_A_MATCH:
            left = 0 if won else self._preferences.easy_matches_left - 1
            self._preferences.easy_matches_left = left
            self._sheltered = left > 0

    def _leave_shelter(self) -> None:
        if not self._sheltered:
            return
        self._preferences.easy_matches_left = 0
        self._sheltered = False
        if player := self.player:
            player.sheltered = False
        self.had_it_easy = bool(player and player.score)
        counts = "Your next match counts." if self.had_it_easy else "This match counts."
        self.tell(Message(f"The bots are at full strength now. {counts}"))

    def place_of(self, tile: int) -> tuple[int, int]:
        """A tile's column and row on the caller's screen."""
        return self._view.place_of(tile) if self._view else (0, 0)

    def keep_firing(self) -> None:
        """Once a tick, for a fire key that is still down."""
        if self.player and not self._console.is_open:
            self._held.keep_firing(self._world, self.player)

    def tell(self, message: Message) -> None:
        """Shows a message on the caller's screen, if they are playing."""
        if self._view:
            self._view.tell(message)

    def press(self, key: Key) -> None:
        """Sends a key to the console, the choice of team or the game."""
        if isinstance(key, Released):
            self._held.release(key.key, self._world, self.player)
        elif self._console.is_open:
            self._console.press(key)
        elif key in controls.CONSOLE_KEYS:
            self._console.is_open = True
        elif self._choosing_team and not self._world.over:
            self._choose_team(key.lower())
        else:
            command = self._preferences.command_for(key.lower())
            is_new = not isinstance(key, Held) or self._held.hold(key.lower(), command)
            if is_new or self._stands_idle_under(command):
                self._obey(command)

    def _stands_idle_under(self, command: str) -> bool:
        """A move key that is held through a death sets the new body going as it repeats."""
        body = self.player.body if self.player else None
        idle = body and not (body.run or body.turn or body.hook or body.aloft)
        return bool(idle) and command in controls.MOVES

    def _choose_team(self, key: str) -> None:
        either = key in ("enter", " ")
        self._team = game.weaker_team(self._world) if either else _TEAM_KEYS.get(key)
        self.arrive()

    def _obey(self, command: str) -> None:
        world = self._world
        player = self.player
        preferences = self._preferences
        if command == controls.TALK:
            self._talk()
        elif command == controls.RANKED:
            self._leave_shelter()
        elif command == controls.SCORES:
            self._scores_end = 0 if world.now < self._scores_end else world.now + _SCORES_STAY
            self._console.is_open = False
        elif command == controls.STEPS:
            self.tell(Message(preferences.toggle_steps()))
        elif command == controls.GUIDE:
            preferences.guided = not preferences.guided
            self.tell(Message(f"The guide is {'on' if preferences.guided else 'off'}."))
        elif player is None or world.over:
            return
        elif direction := controls.MOVES.get(command):
            player.reading_until = 0
            movement.steer(world, player, direction, single_step=preferences.single_step)
        elif order := controls.ORDERS.get(command):
            player.reading_until = 0
            order(world, player)

    def describe(self) -> Content:
        """What `draw` has drawn."""
        world = self._world
        if self._stage.overlay:
            return self.describe_console()
        if world.over:
            return scoreboards.standings_content(world, self.player, self._goal)
        if not self._view:
            return scoreboards.team_choice_content(world)
        around = self._view.surroundings(guided=self._preferences.guided)
        if world.now < self._scores_end:
            around = around._replace(place=_MIDDLE)
        return self.close_up(around)

    def describe_console(self) -> Content:
        """Its answers, and its field."""
        return self._console.content()

    def surroundings(self) -> Surroundings:
        """Those of a caller who is in the match, with no advice."""
        assert self._view
        return self._view.surroundings(guided=False)

    def close_up(self, around: Surroundings) -> Content:
        """That of a caller who is in the match."""
        assert self.player
        return describe_arena(self._world, self.player, around, self._box_key, self._goal)

    @property
    def _box_key(self) -> str:
        return controls.key_name(self._preferences.key_for(controls.CASHBOX) or "~")

    def draw(self, goal: Goal | None = None, lesson_keys: Sequence[Binding] = ()) -> None:
        """Draw the match. Once it is over, the standings are there already.

        The lesson has keys of its own, and a coach in place of the guide.
        """
        stage = self._stage
        world = self._world
        self._goal = goal
        stage.screen.releases = True
        if world.over:
            stage.bindings = _RESTING
        elif self._view:
            stage.bindings = lesson_keys or (_SHELTERED if self._sheltered else _PLAYING)
            guided = self._preferences.guided and not lesson_keys
            self._view.draw(stage.screen, self._box_key, goal, guided=guided)
            if world.now < self._scores_end:
                scoreboards.draw_scores(stage.screen, world, self.player)
        else:
            stage.bindings = _CHOOSING_A_TEAM
            scoreboards.draw_team_choice(stage.screen, world)
        # The same one from frame to frame, or a browser would take each for a new page.
        stage.overlay = (stage.overlay or Screen()) if self._console.is_open else None
        if stage.overlay:
            stage.overlay.paste(stage.screen)
            stage.bindings = console.BINDINGS
            self._console.draw(stage.overlay)
