"""Keeps a match moving: whose keys count, the turn clock, and the computer's pace."""

from asyncio import Future
from collections import Counter
from math import ceil

from bbs.ansi import Key, Sound
from bbs.doors.kit import Dice, Match, Refused, Seat
from bbs.doors.worldbar import bots, sounds
from bbs.doors.worldbar.pointer import Pointer
from bbs.doors.worldbar.rules import Game, Turn
from bbs.doors.worldbar.view import Scene, Staff

TICKS_PER_SECOND = 4
# The computer rests this long before each move and after its last, so that people can follow.
_BEAT_TICKS = 3
_HURRY_SECONDS = 10
# Someone who has let the clock run out this often gets a short one, until they press a key.
_DOZING_TIMEOUTS, _DOZING_SECONDS = 2, 10


class Service:
    """Joins a match's seats to a game."""

    game: Game
    _turn: Turn
    _pointer: Pointer | None
    """Set while a caller plays the turn, as `_plan` is while the computer does."""
    _plan: Future[Turn] | None
    _refusals: dict[Seat, str]

    def __init__(self, match: Match, game: Game, clock_seconds: int | None) -> None:
        self._match, self._seats = match, match.seats
        self._clock_seconds = clock_seconds
        self._timeouts: Counter[Seat] = Counter()
        self._turns = 0
        self.turns_attended: Counter[Seat] = Counter()
        """How many of their own turns each caller was here for."""
        self._begin_turn(game)

    @property
    def _serving(self) -> Seat:
        return self._seats[self.game.serving]

    def scene(self, seat: Seat) -> Scene:
        return Scene(
            game=self.game,
            turn=self._turn,
            staff=[Staff(each.name, not (each.present or each.computer)) for each in self._seats],
            viewer=self._seats.index(seat),
            pointer=self._pointer if seat is self._serving else None,
            refusal=self._refusals.get(seat, ""),
            seconds_left=self._seconds_left(),
            standing_in=not (self._serving.computer or (self._pointer and self._serving.present)),
        )

    def press(self, seat: Seat, key: Key) -> None:
        self._timeouts[seat] = 0
        self._refusals.pop(seat, None)
        pointer = self._pointer
        if not pointer or seat is not self._serving:
            self._refusals[seat] = "Wait for your turn."
            return
        targets = pointer.targets
        try:
            pointer.press(key)
        except Refused as refusal:
            self._refusals[seat] = refusal.cause
            seat.play([sounds.REFUSED])
        if len(pointer.turn.served) > len(self._turn.served):
            self._play_to_all(sounds.sound_of(pointer.turn.served[-1]))
        elif seat not in self._refusals:
            seat.play([sounds.POINT if pointer.targets is targets else sounds.SELECT])
        self._turn = pointer.turn
        if pointer.done:
            self._begin_turn(self.game.after(pointer.turn))

    def tick(self) -> bool:
        """Let time pass, and say whether there is anything new to draw."""
        if not self._pointer:
            return self._move_computer()
        if not self._serving.present:
            return self._wait_for_absentee()
        return self._run_clock()

    def _begin_turn(self, game: Game) -> None:
        self.game, self._turn = game, game.turn()
        self.turns_attended[self._serving] += self._serving.present
        self._pointer = self._plan = None
        self._refusals = {}
        self._ticks_used = self._ticks_rested = 0
        self._turns += 1
        if game.ending:
            return
        if self._serving.computer:
            self._hand_to_computer()
        else:
            self._pointer = Pointer(self._turn)
            self._serving.play([sounds.YOUR_TURN])

    def _wait_for_absentee(self) -> bool:
        """A beat's grace. With nobody here no tick comes, so a lone caller's turn is kept."""
        self._ticks_rested += 1
        if self._ticks_rested < _BEAT_TICKS:
            return False
        self._hand_to_computer()
        return True

    def _hand_to_computer(self) -> None:
        computer = self._serving.computer
        bot = bots.COMPUTERS[computer] if computer else bots.STAND_IN
        # Dice for this turn alone: the same play gets the same reply, whoever came and went.
        dice = Dice(self._match.seed + self._turns)
        self._turn, self._pointer = self.game.turn(), None
        self._refusals.pop(self._serving, None)
        self._plan = self._match.think(bot(self.game, dice))

    def _move_computer(self) -> bool:
        self._ticks_rested += 1
        if not self._plan or not self._plan.done() or self._ticks_rested < _BEAT_TICKS:
            return False
        self._ticks_rested = 0
        if to_come := self._plan.result().served[len(self._turn.served) :]:
            self._turn = self._turn.after(to_come[0].move)
            self._play_to_all(sounds.sound_of(to_come[0]))
        else:
            self._begin_turn(self.game.after(self._turn))
        return True

    def _seconds_left(self) -> int | None:
        """The clock runs only while another caller is here to be kept waiting."""
        waiting = any(seat.present for seat in self._seats if seat is not self._serving)
        if not (self._clock_seconds and self._pointer and self._serving.present and waiting):
            return None
        dozing = self._timeouts[self._serving] >= _DOZING_TIMEOUTS
        allowed = _DOZING_SECONDS if dozing else self._clock_seconds
        return ceil(allowed - self._ticks_used / TICKS_PER_SECOND)

    def _run_clock(self) -> bool:
        before = self._seconds_left()
        self._ticks_used += before is not None
        left = self._seconds_left()
        if left is not None and left <= 0:
            self._time_out()
            return True
        if left == _HURRY_SECONDS != before:
            self._serving.play([sounds.HURRY])
        return left != before

    def _time_out(self) -> None:
        """A caller who scored, and only forgot to end the turn, keeps their own move."""
        self._timeouts[self._serving] += 1
        if self._turn.may_end:
            self._serving.notice("Time is up: your turn ends with the guest you seated.")
            self._begin_turn(self.game.after(self._turn))
        else:
            self._serving.notice("Time is up: the computer takes this turn for you.")
            self._hand_to_computer()

    def _play_to_all(self, sound: Sound) -> None:
        for seat in self._seats:
            if seat.present:
                seat.play([sound])
