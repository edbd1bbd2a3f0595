"""The turns of a finished game that cost a waiter most, and what was better."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from bbs.doors.kit import Work
from bbs.doors.worldbar.bots import every_ending
from bbs.doors.worldbar.endgame.solver import Solution, best_play
from bbs.doors.worldbar.rules import Game, Room, Swap, ToBar, Turn

LESSONS = 3
_ALTERNATIVES = 6


@dataclass(frozen=True)
class Lesson:
    """A turn that could have been played better."""

    number: int
    """Among the waiter's own turns, from 1."""
    before: Game
    played: Turn
    better: Turn
    cost: int
    replies: tuple[int, int] | None = None
    """The most that the next waiter could score after each. An endgame has no such waiter."""

    @property
    def lines(self) -> tuple[str, str]:
        """What happened, and what was better."""
        happened = f"Turn {self.number} cost {self.cost}. You scored {self.played.points}"
        better = f"{_describe(self.better)} scores {self.better.points}"
        if not self.replies:
            pays_later = self.cost > self.better.points - self.played.points
            return f"{happened}.", f"{better}, and leads to more." if pays_later else f"{better}."
        left, other_left = self.replies
        return f"{happened}, and left a rival {left}.", f"{better}, and leaves {other_left}."

    @property
    def in_full(self) -> str:
        """The same where there is room to say what the figures are."""
        if not self.replies:
            return " ".join(self.lines)
        left, other_left = self.replies
        return (
            f"Turn {self.number} cost {self.cost}. You scored {self.played.points}, "
            f"and a rival's best reply was {left}. {_describe(self.better)} scores "
            f"{self.better.points}, with a best reply of {other_left}."
        )

    @property
    def hint(self) -> str:
        """The same in brief, for the page that follows a poor result."""
        better = _describe(self.better)
        return f"Turn {self.number} cost you {self.cost}. {better} was better."


def review_game(positions: Sequence[Game], waiter: int) -> Work[list[Lesson]]:
    """A turn is worth its points less the best reply, which anybody could count from the hands."""
    lessons = []
    for number, before, played in _turns_of(positions, waiter):
        reply = yield from _best_reply(before, played)
        for better in (yield from _alternatives(before, played)):
            other_reply = yield from _best_reply(before, better)
            cost = (better.points - other_reply) - (played.points - reply)
            lessons.append(Lesson(number, before, played, better, cost, (reply, other_reply)))
    return _costliest(lessons)


def review_endgame(positions: Sequence[Game], best: Solution) -> Work[list[Lesson]]:
    """A turn costs what it takes off the best total that can still be reached."""
    lessons = []
    for number, before, played in _turns_of(positions, 0):
        after = positions[number]
        still = Solution(after.totals[0], []) if after.ending else (yield from best_play(after))
        lessons.append(Lesson(number, before, played, best.turns[0], best.score - still.score))
        best = still
    return _costliest(lessons)


def hint_for(positions: Sequence[Game], waiter: int, lessons: Sequence[Lesson]) -> str:
    """One sentence on what lost most in a whole game: the stools, the last hand or one turn."""
    last = positions[-1]
    stools = -sum(min(0, played.points) for _, _, played in _turns_of(positions, waiter))
    hand = last.penalty(last.waiters[waiter])
    hints = [
        (stools, f"The bar cost you {stools}. Keep a free guest for a turn when nobody fits."),
        (hand, f"Your last hand cost you {hand}. Each one-country table shrinks it by a guest."),
        *((lesson.cost, lesson.hint) for lesson in lessons),
    ]
    cost, hint = max(hints, key=lambda each: each[0])
    return hint if cost else ""


def _turns_of(positions: Sequence[Game], waiter: int) -> Iterator[tuple[int, Game, Turn]]:
    own = [pair for pair in pairwise(positions) if pair[0].serving == waiter]
    for number, (before, after) in enumerate(own, 1):
        played = after.waiters[waiter].last_turn
        assert played
        yield number, before, played


def _alternatives(game: Game, played: Turn) -> Work[list[Turn]]:
    """The best-paid turns that spend no more free guests, and that don't end the game."""
    by_room: dict[Room, Turn] = {}
    for turn in (yield from every_ending(game.turn())):
        if _free_guests(turn) >= _free_guests(played):
            by_room.setdefault(turn.room, turn)
        yield
    best_paid = sorted(by_room.values(), key=lambda turn: -turn.points)[:_ALTERNATIVES]
    return [turn for turn in best_paid if game.after(turn).ending == game.after(played).ending]


def _free_guests(turn: Turn) -> int:
    return sum(guest.free for guest in turn.hand if guest)


def _best_reply(game: Game, turn: Turn) -> Work[int]:
    """Free guests are left out: a waiter keeps those, and they could score anywhere."""
    after = game.after(turn)
    if after.ending or after.serving == game.serving:
        return 0
    hand = tuple(guest for guest in after.waiters[after.serving].hand if not guest.free)
    replies = yield from every_ending(Turn(game.rules, after.room, hand))
    return max((reply.points for reply in replies), default=0)


def _costliest(lessons: list[Lesson]) -> list[Lesson]:
    """At most one for a turn, the dearest first."""
    by_turn: dict[int, Lesson] = {}
    for lesson in sorted(lessons, key=lambda lesson: -lesson.cost):
        if lesson.cost > 0:
            by_turn.setdefault(lesson.number, lesson)
    return list(by_turn.values())[:LESSONS]


def _describe(turn: Turn) -> str:
    guests = turn.guests_served
    match turn.served[0].move:
        case ToBar():
            return f"{guests} at the bar"
        case Swap():
            return f"Swapping {guests}"
    return f"Seating {guests}"
