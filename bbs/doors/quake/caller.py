"""One caller in the arena: their keys become commands, and their player's view is drawn."""

from bbs.ansi import Key
from bbs.doors.kit import Seat
from bbs.doors.quake.input import console, controls
from bbs.doors.quake.input.console import Console
from bbs.doors.quake.input.controls import Preferences
from bbs.doors.quake.rules import game, movement
from bbs.doors.quake.rules.numbers import seconds
from bbs.doors.quake.rules.pieces import Player, Team
from bbs.doors.quake.rules.world import World
from bbs.doors.quake.view import scoreboards
from bbs.doors.quake.view.news import Message
from bbs.doors.quake.view.player_view import PlayerView
from bbs.doors.quake.view.scene import Scene

_PLAY_HINTS = "WASD move  Arrows fire  Space stop  T talk  ? help  Ctrl+X leave"
_TEAM_HINTS = "1 Red  2 Blue  Enter either  ? help  Ctrl+X leave"
_RESTING_HINTS = "T talk  ~ console  ? help  Ctrl+X leave"
_TEAM_KEYS = {"1": Team.RED, "r": Team.RED, "2": Team.BLUE, "b": Team.BLUE}
_SCORES_STAY = seconds(4)
_BRIEFING_STAYS = seconds(10)


class Caller:
    """Joins a seat to its player."""

    def __init__(self, seat: Seat, scene: Scene) -> None:
        self.seat = seat
        self.player: Player | None = None
        """None until the caller is in this match."""
        self._scene = scene
        self._view: PlayerView | None = None
        self._team: Team | None = None
        self._newcomer = True
        self._scores_end = 0
        self._preferences = seat.remember(Preferences, Preferences, slot="controls")
        self._console = Console(self._preferences, self._obey, self._world.rules.in_words())

    @property
    def _world(self) -> World:
        return self._scene.world

    @property
    def _choosing_team(self) -> bool:
        return bool(self._world.rules.teamplay) and self._team is None

    def arrive(self) -> None:
        if self.player:
            game.come_back(self.player)
        elif not (self._choosing_team or self._world.over):
            self.player = game.join(self._world, self.seat.name, self._team)
            self.player.reading_until = self._world.now + _BRIEFING_STAYS * self._newcomer
            self._view = PlayerView(self._scene, self.player)
            self._newcomer = False

    def leave(self) -> None:
        if self.player:
            game.walk_out(self._world, self.player)

    def start_match(self, scene: Scene) -> None:
        self._scene, self.player, self._view, self._scores_end = scene, None, None, 0
        if self.seat.present:
            self.arrive()

    def tell(self, message: Message) -> None:
        if self._view:
            self._view.tell(message)

    def press(self, key: Key) -> None:
        if self._console.is_open:
            self._console.press(key)
        elif key in controls.CONSOLE_KEYS:
            self._console.is_open = True
        elif self._choosing_team and not self._world.over:
            self._choose_team(key.lower())
        else:
            self._obey(self._preferences.command_for(key.lower()))

    def _choose_team(self, key: str) -> None:
        either = key in ("enter", " ")
        self._team = game.weaker_team(self._world) if either else _TEAM_KEYS.get(key)
        self.arrive()

    def _obey(self, command: str) -> None:
        world, player, preferences = self._world, self.player, self._preferences
        if command == controls.TALK:
            self.seat.talk()
        elif command == controls.SCORES:
            self._scores_end = 0 if world.now < self._scores_end else world.now + _SCORES_STAY
            self._console.is_open = False
        elif command == controls.STEPS:
            preferences.single_step = not preferences.single_step
            manner = "takes one step" if preferences.single_step else "starts a run"
            self.tell(Message(f"A move key now {manner}."))
        elif player is None or world.over:
            return
        elif direction := controls.MOVES.get(command):
            player.reading_until = 0
            movement.steer(world, player, direction, single_step=preferences.single_step)
        elif order := controls.ORDERS.get(command):
            player.reading_until = 0
            order(world, player)

    def draw(self) -> None:
        """Draw the match. Once it is over, the standings are there already."""
        seat, world = self.seat, self._world
        if world.over:
            seat.hints = _RESTING_HINTS
        elif self._view:
            seat.hints = _PLAY_HINTS
            box_key = self._preferences.key_for(controls.CASHBOX)
            self._view.draw(seat.screen, controls.key_name(box_key or "~"))
            if world.now < self._scores_end:
                scoreboards.draw_scores(seat.screen, world, self.player)
        else:
            seat.hints = _TEAM_HINTS
            scoreboards.draw_team_choice(seat.screen, world)
        seat.overlay = seat.screen.copy() if self._console.is_open else None
        if seat.overlay:
            seat.hints = console.HINTS
            self._console.draw(seat.overlay)
