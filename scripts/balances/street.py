"""Ninety days on the street, through its real rules and a real ledger.

The members are models. Each daily that one plays earns a medal by `MEDAL_ODDS`, and unless their
habit says otherwise they raid as well as the standard bot does, and then spend by the one key.
"""

import asyncio
import tempfile
from collections.abc import AsyncIterator, Iterator
from contextlib import AbstractContextManager, asynccontextmanager, nullcontext
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import count, pairwise
from pathlib import Path
from statistics import median
from typing import Any

from typing_extensions import override

from bbs.board.setup.calendar import Calendar
from bbs.board.setup.catalog import Catalog
from bbs.board.setup.config import load_config
from bbs.board.setup.data_folder import DataFolder
from bbs.doors.kit import Dice, at_once
from bbs.doors.quake import burglary
from bbs.doors.quake.burglary import Ending
from bbs.doors.quake.door import DOOR
from bbs.doors.quake.street import night, rules
from bbs.doors.quake.street.house import Hand, House, Owner, Street
from bbs.doors.quake.street.shopping import buy_cheapest
from bbs.doors.quake.street.world import STREET
from bbs.doors.testing.clock import ManualClock
from bbs.features.worlds.keeper import BoardKeeper
from bbs.server import opened
from bbs.store import Db, calls, scores, users
from bbs.store.games import marks
from bbs.store.games.scores import TableKey
from bbs.store.worlds import ledger
from scripts.figure import Figure

DAYS = 90
EARLY_DAYS = 60
MEDAL_ODDS = (0,) * 5 + (1,) * 8 + (2,) * 5 + (3,) * 2
"""No medal 25 times in 100, bronze 40, silver 25 and gold 10: $13 for each daily played."""


@dataclass(frozen=True)
class Habit:
    name: str
    weekdays: tuple[int, ...] = (0, 1, 2, 3, 4, 5, 6)
    dailies: int = 3
    joins: int = 0
    hand: Hand | None = Hand.OWN
    gets_out: bool | None = None
    """Whatever the house, or None to fare as the standard bot does."""
    spends: bool = True
    saves: bool = True
    """Whether it takes the one key's advice to save, or the cheaper thing that is offered."""
    prey: str = ""
    """The habit of those whom it raids when it can. Otherwise it goes for the biggest take."""


DAILY = Habit("daily")
TWICE_A_WEEK = Habit("twice a week", weekdays=(0, 3))
LATECOMER = Habit("latecomer", joins=60)
SPENDTHRIFT = Habit("spendthrift", saves=False)
HOARDER = Habit("hoarder", spends=False)
HIRER = Habit("hirer", dailies=0, hand=Hand.HIRED)
MASTER_THIEF = Habit("master thief", dailies=0, gets_out=True)
PUPPETEER = Habit("puppeteer", dailies=0, gets_out=True, prey="puppet")
PUPPET = Habit("puppet", spends=False, gets_out=False, prey="puppeteer")

THREE = (DAILY, TWICE_A_WEEK, LATECOMER)
THIRTY = (
    *[DAILY] * 7,
    *[SPENDTHRIFT] * 2,
    *(replace(TWICE_A_WEEK, weekdays=(first % 7, (first + 3) % 7)) for first in range(12)),
    *[LATECOMER] * 3,
    *[HOARDER] * 2,
    HIRER,
    MASTER_THIEF,
    PUPPETEER,
    PUPPET,
)


@dataclass
class Member:
    habit: Habit
    member_id: int = 0
    resident_id: int = 0
    could_buy_on: list[int] = field(default_factory=list)
    bought_on: list[int] = field(default_factory=list)
    wealth: list[int] = field(default_factory=list)
    """At the end of each day."""

    def months(self) -> list[int]:
        """What each 30 days since they joined added."""
        ends = [0, *self.wealth][self.habit.joins :: 30]
        return [later - earlier for earlier, later in pairwise(ends)]


class _Unfilmed(BoardKeeper[House]):
    """Drawing the bots' raids would take most of the time."""

    @override
    def recording(self, replay: int, *, resumed: bool = False) -> AbstractContextManager[Any]:  # type: ignore[override]
        return nullcontext()


@asynccontextmanager
async def _empty_street(clock: ManualClock) -> AsyncIterator[_Unfilmed]:
    with tempfile.TemporaryDirectory() as folder:
        data = DataFolder(Path(folder))
        calendar = Calendar(load_config(data), clock)
        # With no `house` of its own the door's bots play nothing else.
        door = replace(DOOR, house=None, daily=None)
        async with opened(data, calendar, Catalog({door.name: door})) as server:
            server.board.new_seed = partial(next, count(1))
            yield _Unfilmed(server.board, door, STREET)


def _play_dailies(db: Db, member_id: int, day: str, medals: list[int], now: int) -> None:
    calls.begin(db, member_id, f"10.0.0.{member_id}", "telnet", now)
    for number, medal in enumerate(medals):
        key = TableKey(f"door{number}", "points", day=day)
        marks.fix(db, key, (1, 2, 3))
        scores.add(db, key, member_id, medal, 0, now)


def _choose(member: Member, street: Street) -> Owner | None:
    targets = rules.targets(street, rules.resident(street, member.resident_id))
    prey = member.habit.prey

    def appeal(owner: Owner) -> tuple[bool, int]:
        return owner.name.rpartition(" ")[0] == prey, rules.prize_at(owner)

    best = max(targets, key=appeal, default=None)
    if best and member.habit.gets_out is False and not appeal(best)[0]:
        return None
    return best


async def _raid(keeper: _Unfilmed, member: Member) -> None:
    habit = member.habit
    hand = habit.hand
    if not (hand and (owner := await keeper.read(partial(_choose, member)))):
        return
    seed = keeper.seed
    job = await keeper.change(lambda s: rules.begin(s, member.resident_id, owner.id, hand, seed))
    account = at_once(burglary.bot_raid(job.plan, job.seed))
    if habit.gets_out is not None:
        account = replace(account, ending=Ending.ESCAPED if habit.gets_out else Ending.FLED)
    await keeper.change(lambda street: rules.settle(street, job, account))


async def _call(keeper: _Unfilmed, member: Member, day: int, dice: Dice) -> None:
    board = keeper.board
    habit = member.habit
    now = board.calendar.now()
    medals = [dice.choice(MEDAL_ODDS) for _ in range(habit.dailies)]
    await board.store.write(
        _play_dailies, member.member_id, str(board.calendar.today()), medals, now
    )
    member.resident_id = await keeper.move_in(member.member_id) or 0
    await night.tend_bots(keeper)
    await _raid(keeper, member)
    me = await keeper.read(lambda street: rules.resident(street, member.resident_id))
    old = me.state.plan
    if not habit.spends:
        return
    advised = at_once(burglary.spend(old, me.money, keeper.seed))
    possible = advised if advised != old else at_once(buy_cheapest(old, me.money, keeper.seed))
    if possible != old:
        member.could_buy_on.append(day)
    new = advised if habit.saves else possible
    if new != old:
        await keeper.change(lambda street: rules.rebuild(street, me.id, old, new))
        member.bought_on.append(day)


def _wealth(members: list[Member], street: Street) -> list[int]:
    owners = (street.resident(each.resident_id) for each in members)
    return [rules.wealth(owner) if owner else 0 for owner in owners]


async def live(habits: tuple[Habit, ...], days: int = DAYS) -> tuple[list[Member], list[str]]:
    """The members afterwards, and whatever is wrong with the books."""
    clock = ManualClock()
    dice = Dice(len(habits))
    members = [Member(habit) for habit in habits]
    async with _empty_street(clock) as keeper:
        store = keeper.board.store
        for number, member in enumerate(members):
            added = await store.write(users.add, f"{member.habit.name} {number:03}x{number}", "", 0)
            assert added
            member.member_id = added.id
        for day in range(days):
            await night.night(keeper)
            callers = [m for m in members if day >= m.habit.joins and day % 7 in m.habit.weekdays]
            dice.shuffle(callers)
            for member in callers:
                await _call(keeper, member, day, dice)
            wealth = await keeper.read(partial(_wealth, members))
            for member, figure in zip(members, wealth, strict=True):
                member.wealth.append(figure)
            clock.jump(86400)
        return members, await store.read(ledger.faults)


def _longest_gap(days: list[int]) -> int:
    """In the first 60, counting from the day before the first and up to the last."""
    early = [-1, *(day for day in days if day < EARLY_DAYS), EARLY_DAYS]
    return max(later - earlier for earlier, later in pairwise(early))


def _figures_of(habits: tuple[Habit, ...]) -> Iterator[Figure]:
    members, faults = asyncio.run(live(habits))
    size = f"{len(habits)} members"

    def with_habit(habit: Habit) -> list[Member]:
        return [each for each in members if each.habit.name == habit.name]

    wait = max(_longest_gap(each.could_buy_on) for each in with_habit(DAILY))
    what = f"{size}, a daily caller's longest wait until something new can be bought"
    yield Figure(what, f"{wait} days", "at most 3", wait <= 3)
    for habit in DAILY, SPENDTHRIFT:
        if found := with_habit(habit):
            wait = max(_longest_gap(each.bought_on) for each in found)
            yield Figure(f"{size}, {habit.name}, the longest between purchases", f"{wait} days")
    for habit in TWICE_A_WEEK, LATECOMER:
        worst = min(gain for each in with_habit(habit) for gain in each.months())
        yield Figure(f"{size}, {habit.name}, the worst month", f"${worst:+,}", "a gain", worst > 0)
    for habit in DAILY, SPENDTHRIFT, TWICE_A_WEEK, HOARDER, HIRER, MASTER_THIEF, PUPPETEER:
        if found := with_habit(habit):
            worth = median(each.wealth[-1] for each in found)
            yield Figure(f"{size}, {habit.name}, median worth after {DAYS} days", f"${worth:,.0f}")
    yield Figure(f"{size}, faults in the books", str(len(faults)), "none", not faults)


def figures() -> Iterator[Figure]:
    yield from _figures_of(THREE)
    yield from _figures_of(THIRTY)
