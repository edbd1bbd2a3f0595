"""Settles a day's challenges.

Everything is counted afresh from the results, so days can be settled in any order, and again.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date

from bbs.board.play.daily import daily_key, daily_of
from bbs.doors.kit import Door, Goal
from bbs.features.bulletins.places import PLACES, goal_of, place_lines, worth_telling
from bbs.store import Db, dailies, scores
from bbs.store.community import bulletins
from bbs.store.community.bulletins import Kind, Line
from bbs.store.games.scores import Entry
from bbs.sysop.edition import ONE_DAY, Edition
from bbs.text import counted

STREAKS = 3
_EVERYONE = 1 << 30


@dataclass(frozen=True)
class Challenge:
    """One door's daily, and how everybody did."""

    door: Door
    title: str
    goal: Goal
    tried: int
    finishers: list[Entry]
    holder: Entry | None
    """Who won it the day before."""
    holders_run: int
    """How many days running they had won it by then."""

    @property
    def placed(self) -> list[Entry]:
        """The first three, of those who are not below bronze."""
        return worth_telling(self.goal, self.finishers[:PLACES])

    def ties_for_first(self, entry: Entry) -> bool:
        """Whether it equals the winner's result, and is behind only for coming later."""
        winner = self.finishers[0]
        return entry != winner and (entry.score, entry.second) == (winner.score, winner.second)

    @property
    def wins_running(self) -> int:
        """The winner's, counting this one."""
        if not self.placed:
            return 0
        has_kept_it = self.holder and self.holder.user_id == self.placed[0].user_id
        return self.holders_run + 1 if has_kept_it else 1


@dataclass(frozen=True)
class Streak:
    """The days running on which a member has finished any daily."""

    user_id: int
    handle: str
    days: int
    door: Door
    """One whose daily they finished that day."""


def challenges(db: Db, edition: Edition) -> list[Challenge]:
    """Those that anybody tried."""
    played = []
    for door in edition.catalog.shown.values():
        if door.daily and (tried := bulletins.challengers(db, door.name, str(edition.day))):
            title = daily_of(db, door, str(edition.day)).title
            goal, finishers = _results(db, door, edition.day, _EVERYONE)
            holder, run = _run_of_wins(db, door, edition.day - ONE_DAY)
            played.append(Challenge(door, title, goal, tried, finishers, holder, run))
    return played


def streaks(db: Db, day: date, played: Sequence[Challenge]) -> dict[int, Streak]:
    """Each finisher's as it stood that night, by member, the longest first."""
    found: dict[int, Streak] = {}
    for challenge in played:
        for entry in challenge.finishers:
            if entry.user_id not in found:
                days = dailies.streak(db, entry.user_id, day).days
                found[entry.user_id] = Streak(entry.user_id, entry.handle, days, challenge.door)
    return dict(sorted(found.items(), key=lambda item: (-item[1].days, item[0])))


def verdicts(
    day: date, played: Sequence[Challenge], runs: Mapping[int, Streak]
) -> Iterator[tuple[int, str]]:
    """A letter for each finisher, with their id. It is short, to fit a line of the doormat."""
    for challenge in played:
        name = f"{challenge.door.title} daily, {day.day} {day:%b}"
        for entry in challenge.finishers:
            streak = counted(runs[entry.user_id].days, "day")
            yield entry.user_id, f"{name}: {_verdict(challenge, entry)}. Streak: {streak}."


def _verdict(challenge: Challenge, entry: Entry) -> str:
    goal = challenge.goal
    if goal.falls_short(entry.score):
        return f"needed {goal.target(entry.score)}"
    if entry.rank == 1:
        place = "you won"
    elif challenge.ties_for_first(entry):
        place = "tied for first"
    else:
        place = f"you came #{entry.rank}"
    medal = goal.medal(entry.score)
    return f"{place}, with {medal.word}" if medal else place


def report(played: Sequence[Challenge], runs: Mapping[int, Streak]) -> Iterator[Line]:
    """The bulletin's section. A challenge in which nobody was placed gets only a mention."""
    if not played:
        return
    yield Line(Kind.SECTION, "Daily challenges")
    for each in played:
        if not each.placed:
            continue
        title = f"{each.door.title}: {each.title}" if each.title else each.door.title
        yield Line(Kind.TABLE, title, f"{each.tried:,} tried, {len(each.finishers):,} finished")
        yield from place_lines(each.goal, each.placed)
        if each.wins_running > 1:
            winner = each.placed[0]
            text = f"{winner.handle} has won it {each.wins_running:,} days running."
            yield Line(Kind.RECORD, text, user_id=winner.user_id)
    if unbeaten := [each.door.title for each in played if not each.placed]:
        yield Line(Kind.TABLE, "Tried, and won by nobody", ", ".join(unbeaten))
    if longest := [each for each in runs.values() if each.days > 1][:STREAKS]:
        yield Line(Kind.TABLE, "The longest streaks", "days running with a finished daily")
    for streak in longest:
        text = f"{streak.handle} is on a streak of {streak.days:,} days."
        yield Line(Kind.ITEM, text, user_id=streak.user_id)


def _results(db: Db, door: Door, day: date, limit: int) -> tuple[Goal, list[Entry]]:
    daily = daily_of(db, door, str(day))
    key = bulletins.challenge_table(db, door.name, daily.table.name, str(day))
    key = key or daily_key(door, daily, day)
    return goal_of(db, key, daily.table), scores.ranking(db, key, limit=limit).top


def _winner(db: Db, door: Door, day: date) -> Entry | None:
    return next(iter(worth_telling(*_results(db, door, day, 1))), None)


def _run_of_wins(db: Db, door: Door, day: date) -> tuple[Entry | None, int]:
    """A day's winner, and how many days running they had won."""
    if not (winner := _winner(db, door, day)):
        return None, 0
    wins = 1
    while (before := _winner(db, door, day - wins * ONE_DAY)) and before.user_id == winner.user_id:
        wins += 1
    return winner, wins
