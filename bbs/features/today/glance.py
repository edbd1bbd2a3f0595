"""What the main menu says of the day, and what it tells a guest they stand to lose."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from bbs.board.call.menu_extras import Glance, MemberCopy
from bbs.board.pages import Board, Caller
from bbs.board.play.entrance import DoorVisits
from bbs.board.play.feats import EarnedThisCall
from bbs.board.play.results import GuestResults, ScoreStored
from bbs.board.play.save_slots import OpenSaves
from bbs.features.today.day import Challenge, Day, read_day
from bbs.store import Db
from bbs.store.games.dailies import Try
from bbs.text import counted, time_left

_RENEW_SECONDS = 60
"""Others' daily results move a caller's place, which is read again at most this often."""
_NOTHING_YET = Glance("", {})


class _Brief(NamedTuple):
    """What the main menu needs of a member's day."""

    glance: Glance
    unfinished: list[str]
    """The titles of the doors with a try open from yesterday."""


class _Latest(MemberCopy[_Brief]):
    """As it was last read."""


@dataclass
class _LastDailyResult:
    """When anybody last finished a challenge."""

    at: int = 0


async def note_result(board: Board, stored: ScoreStored) -> None:
    if stored.result.key.day:
        board.parts[_LastDailyResult].at = board.calendar.now()


def glance(board: Board, caller: Caller) -> Glance:
    doors = [door for door in board.doors.open_doors() if door.daily]
    if not (member_id := caller.member_id):
        count = len(doors)
        return Glance(f"{counted(count, 'daily', 'dailies')}, for members" if count else "", {})

    def read(db: Db) -> _Brief:
        day = read_day(db, doors, board.calendar.today(), member_id, bots=False)
        unfinished = [each.door.title for each in day.challenges if each.yesterdays_is_open]
        return _Brief(_in_brief(day), unfinished)

    # The member's id staggers the renewals, so that a full board doesn't ask all at once.
    moment = min(board.calendar.now(), board.parts[_LastDailyResult].at + _RENEW_SECONDS)
    period = (moment + member_id) // _RENEW_SECONDS
    names = [door.name for door in doors]
    version = caller.parts[DoorVisits].count, board.calendar.today(), period, names
    latest = caller.parts[_Latest].get(board, member_id, version, read)
    return latest.glance if latest else _NOTHING_YET


def _in_brief(day: Day) -> Glance:
    if not day.challenges:
        return _NOTHING_YET
    done = sum(each.state is Try.ENDED for each in day.challenges)
    streak = f"streak {counted(day.streak.days, 'day')}" if day.streak.days else "no streak yet"
    marks = {each.door.name: (_mark(each), each.state is not Try.ENDED) for each in day.challenges}
    return Glance(f"{done} of {len(day.challenges)} done · {streak}", marks)


def _mark(challenge: Challenge) -> str:
    if challenge.own:
        return f"daily √ #{challenge.own.rank:,}"
    return {Try.NONE: "daily to do", Try.OPEN: "daily begun", Try.ENDED: "daily √"}[challenge.state]


def notices(board: Board, caller: Caller) -> Iterator[tuple[str, str]]:
    return _unfinished_tries(board, caller) if caller.member else _at_stake(caller)


def _unfinished_tries(board: Board, caller: Caller) -> Iterator[tuple[str, str]]:
    latest = caller.parts[_Latest].answer
    for title in latest.unfinished if latest else ():
        left = board.calendar.nightly_run(board.calendar.today()) - board.calendar.now()
        if left > 0:
            yield "T", f"Yesterday's daily in {title} is unfinished, with {time_left(left)} left."


def _at_stake(caller: Caller) -> Iterator[tuple[str, str]]:
    counts = {
        "score": len(caller.parts[GuestResults]),
        "badge": len(caller.parts[EarnedThisCall]),
        "save": sum(len(slots.names) for slots in caller.parts[OpenSaves].values()),
    }
    if kept := [counted(n, noun) for noun, n in counts.items() if n]:
        yield "U", f"Sign up, and keep what this call has earned: {', '.join(kept)}."
