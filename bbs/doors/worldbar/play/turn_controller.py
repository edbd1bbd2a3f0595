"""Keeps a game moving: whose keys count, the turn clock, the coach, and the computer's pace."""

from asyncio import Future
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from math import ceil
from typing import Protocol

from bbs.ansi import Command, Key, Sound
from bbs.doors.kit import Goal, Work
from bbs.doors.worldbar import bots, opponents, sounds
from bbs.doors.worldbar.play import keys
from bbs.doors.worldbar.play.saves import Progress, Record
from bbs.doors.worldbar.pointer import Pointer
from bbs.doors.worldbar.rules import Game, Turn, read_turn, write_turn
from bbs.doors.worldbar.view import Scene, Staff
from bbs.doors.worldbar.view.words import facts
from bbs.ui import Binding, Medium

TICKS_PER_SECOND = 4
BEAT_TICKS = 3
"""The computer rests this long before each move and after its last, so that people can follow."""
GRACE_SECONDS = 60
_HURRY_SECONDS = 10
# Someone who has let the clock run out this often gets a short one, until they press a key.
_DOZING_TIMEOUTS = 2
_DOZING_SECONDS = 10
WORDS_CLOCK_FACTOR = 3
"""Hearing the floor takes longer than seeing it, and any caller without cells may be listening."""
_SPOKEN_WARNING_SECONDS = 30


class Player(keys.Listener, Protocol):
    """What is needed of a match's seat, or of whatever stands for one."""

    @property
    def name(self) -> str:
        """The name that the other waiters see."""

    @property
    def computer(self) -> str | None:
        """Which computer waiter this is, or None for a caller."""

    @property
    def present(self) -> bool:
        """Whether the caller's line is up."""

    def notice(self, text: str) -> None:
        """Shows a line on this player's bottom row."""

    def play(self, sounds: Iterable[Sound]) -> None:
        """Plays sounds to this player."""


@dataclass(frozen=True, kw_only=True)
class GameSetup:
    """Who plays a game, and on what terms. Waiters are numbered as `players` has them."""

    players: Sequence[Player]
    think: Callable[[Work[Turn]], Future[Turn]]
    on_turn: Callable[[int, Game], None]
    """Told of each turn that a caller has played themselves, with the game after it."""
    goal: Goal
    pupils: Mapping[int, Progress] = field(default_factory=dict)
    """The callers who may have the coach in this game."""
    priced: bool = False
    """Whether chairs show what they pay, even without the coach."""
    title: str = ""
    clock_seconds: int | None = None
    more_keys: Sequence[Binding] = ()


class TurnController:
    """Joins players to a game, and keeps its record up to date."""

    game: Game
    _turn: Turn
    _pointer: Pointer | None
    """Set while a caller plays the turn, as `_plan` is while the computer does."""
    _plan: Future[Turn] | None
    _refusals: dict[int, str]

    def __init__(self, setup: GameSetup, record: Record, game: Game) -> None:
        self._setup = setup
        self._players = setup.players
        self._record = record
        self._timeouts: Counter[int] = Counter()
        self._grace_ticks: dict[int, int] = {}
        self._told_seconds: dict[int, int] = {}
        self._begin_turn(game)

    @property
    def _serving(self) -> Player:
        return self._players[self.game.serving]

    def scene(self, number: int) -> Scene:
        """All that one player's screen shows now."""
        pupil = self._setup.pupils.get(number)
        serving = self._serving
        grace = self._grace_ticks.get(self.game.serving) if self._pointer else None
        return Scene(
            game=self.game,
            turn=self._turn,
            staff=[Staff(p.name, not (p.present or p.computer), p.computer) for p in self._players],
            viewer=number,
            pointer=self._pointer if number == self.game.serving else None,
            refusal=self._refusals.get(number, ""),
            seconds_left=ceil(grace / TICKS_PER_SECOND) if grace else self._seconds_left(),
            status=self._status(serving, waiting=bool(grace)),
            coached=pupil.wants_coach if pupil else None,
            bronze_at_most=self._record.was_coached(number),
            more_keys=self._setup.more_keys,
            goal=self._setup.goal,
            title=self._setup.title,
        )

    def press(self, number: int, key: Key) -> None:
        """Takes a player's key. One that can't be used leaves its reason on their screen."""
        self._timeouts[number] = 0
        player = self._players[number]
        if isinstance(key, Command) and keys.answer(player, self.scene(number), key):
            return None
        self._refusals.pop(number, None)
        pointer = self._pointer
        if key in ("c", "C"):
            return self._toggle_coach(number)
        if not pointer or number != self.game.serving:
            self._refusals[number] = keys.NOT_YOUR_TURN
            player.say(keys.NOT_YOUR_TURN)
            return None
        points = self.game.waiters[number].points
        sound, self._refusals[number] = keys.press(player, pointer, key, points)
        moved = len(pointer.turn.served) > len(self._turn.served)
        self._play(sound, self._players if moved else [self._serving])
        self._turn = pointer.turn
        self._record.under_way = write_turn(pointer.turn)
        if pointer.done:
            self._end_turn()
            self._setup.on_turn(number, self.game)
        return None

    def line_dropped(self, number: int) -> None:
        """Nobody plays for them until their grace has run out."""
        self._grace_ticks[number] = GRACE_SECONDS * TICKS_PER_SECOND

    def came_back(self, number: int) -> None:
        """Stops the countdown for a player who had dropped."""
        self._grace_ticks.pop(number, None)

    def tick(self) -> bool:
        """Let time pass, and say whether there is anything new to draw."""
        self._grace_ticks = {who: left - 1 for who, left in self._grace_ticks.items() if left > 1}
        if not self._pointer:
            return self._move_computer()
        if not self._serving.present:
            return self._wait_for_absentee()
        return self._run_clock()

    def _status(self, serving: Player, *, waiting: bool) -> str:
        if waiting:
            return f"{serving.name}'s line has dropped. They have a minute to call back."
        if serving.computer or (self._pointer and serving.present):
            return f"{serving.name} is serving..."
        return f"The computer is serving for {serving.name}..."

    def _toggle_coach(self, number: int) -> None:
        if not (pupil := self._setup.pupils.get(number)):
            self._players[number].notice("There is no coach in a rated game or the daily.")
            return
        pupil.coach = not pupil.wants_coach
        if self._pointer and number == self.game.serving:
            self._point()

    def _point(self) -> None:
        pupil = self._setup.pupils.get(self.game.serving)
        coached = bool(pupil and pupil.wants_coach)
        if coached:
            self._record.note_coaching(self.game.serving)
        self._pointer = Pointer(
            self.game.turn(), coached=coached, priced=self._setup.priced, so_far=self._turn
        )

    def _end_turn(self) -> None:
        self._record.turns.append(write_turn(self._turn))
        self._record.under_way = ""
        self._begin_turn(self.game.after(self._turn))

    def _begin_turn(self, game: Game) -> None:
        self.game = game
        self._turn = read_turn(game.turn(), self._record.under_way)
        if self._serving.present:
            self._record.attended[game.serving] = self._record.attended.get(game.serving, 0) + 1
        self._pointer = None
        self._plan = None
        self._refusals = {}
        self._ticks_used = 0
        self._had_words = False
        self._ticks_rested = 0
        if game.ending:
            return
        if self._serving.computer:
            self._hand_to_computer()
        else:
            self._point()
            self._serving.play([sounds.YOUR_TURN])

    def _wait_for_absentee(self) -> bool:
        """With nobody here no tick comes, so a lone caller's turn is kept."""
        if left := self._grace_ticks.get(self.game.serving):
            return left % TICKS_PER_SECOND == 0
        self._ticks_rested += 1
        if self._ticks_rested < BEAT_TICKS:
            return False
        self._hand_to_computer()
        return True

    def _hand_to_computer(self) -> None:
        computer = self._serving.computer
        bot = opponents.BY_NAME[computer].bot if computer else bots.STAND_IN
        self._turn = self.game.turn()
        self._pointer = None
        self._record.under_way = ""
        self._refusals.pop(self.game.serving, None)
        self._plan = self._setup.think(bot(self.game, self._record.computer_dice()))

    def _move_computer(self) -> bool:
        self._ticks_rested += 1
        if not self._plan or not self._plan.done() or self._ticks_rested < BEAT_TICKS:
            return False
        self._ticks_rested = 0
        if to_come := self._plan.result().served[len(self._turn.served) :]:
            self._turn = self._turn.after(to_come[0].move)
            self._play(sounds.sound_of(to_come[0]), self._players)
        else:
            self._serving.say(facts.report("For you, the computer", self._turn.served))
            self._end_turn()
        return True

    def _seconds_left(self) -> int | None:
        """The clock runs only while another caller is here to be kept waiting."""
        limit = self._setup.clock_seconds
        waiting = any(each.present for each in self._players if each is not self._serving)
        if not (limit and self._pointer and self._serving.present and waiting):
            return None
        dozing = self._timeouts[self.game.serving] >= _DOZING_TIMEOUTS
        seconds = _DOZING_SECONDS if dozing else limit
        if self._had_words or self._serving.medium is not Medium.CELLS:
            seconds *= WORDS_CLOCK_FACTOR
        return ceil(seconds - self._ticks_used / TICKS_PER_SECOND)

    def _run_clock(self) -> bool:
        # Going over to cells must not take away time that the caller has been told they have.
        self._had_words |= self._serving.medium is not Medium.CELLS
        before = self._seconds_left()
        if before is not None:
            self._tell_of_clock(before)
            self._ticks_used += 1
        left = self._seconds_left()
        if left is not None and left <= 0:
            self._time_out()
            return True
        if left == _HURRY_SECONDS != before:
            self._serving.play([sounds.HURRY])
        if left != before and left in (_SPOKEN_WARNING_SECONDS, _HURRY_SECONDS):
            self._serving.say(f"{left} seconds left.")
        return left != before

    def _tell_of_clock(self, seconds: int) -> None:
        """Once in a game, and again only if a turn's allowance has changed."""
        if not self._ticks_used and self._told_seconds.get(self.game.serving) != seconds:
            self._told_seconds[self.game.serving] = seconds
            self._serving.say(f"You have {seconds} seconds for each turn.")

    def _time_out(self) -> None:
        """A caller who scored, and only forgot to end the turn, keeps their own move."""
        self._timeouts[self.game.serving] += 1
        if self._turn.may_end:
            self._serving.notice("Time is up: your turn ends with the guest you seated.")
            self._end_turn()
        else:
            self._serving.notice("Time is up: the computer takes this turn for you.")
            self._hand_to_computer()

    def _play(self, sound: Sound, players: Iterable[Player]) -> None:
        for player in players:
            if player.present:
                player.play([sound])


class NewDeal:
    """Against computers, N twice running gives the game up for a new one."""

    def __init__(self) -> None:
        self._asked = False

    def is_wanted(self, player: Player, key: Key) -> bool | None:
        """None for any other key, which is the game's."""
        again = self._asked
        self._asked = key in ("n", "N") and not self._asked
        if self._asked:
            key_name = keys.redeal_key(player)
            player.notice(f"{key_name} again gives this game up, unscored, and deals a new one.")
        if key not in ("n", "N"):
            return None
        if again:
            player.say("A new deal.")
        return again
