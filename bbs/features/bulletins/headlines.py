"""Finds a day's stories, words them, and puts the best first.

A story is one line, which names at most two members and goes if either is deleted. So more are
stored than are shown, and one names nobody: a front page always has something to lead with.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import IntEnum

from bbs.doors.kit import Door, Medal
from bbs.features.bulletins.challenges import Challenge
from bbs.features.bulletins.news import News, leaders_before
from bbs.features.bulletins.places import result_of
from bbs.features.bulletins.tables import TableDay
from bbs.store import Db, users
from bbs.store.community import bulletins
from bbs.store.community.bulletins import Kind, Line
from bbs.store.games import happenings, weeks
from bbs.store.games.scores import Entry
from bbs.store.games.weeks import Runner
from bbs.sysop.edition import ONE_DAY, Edition, picture_of
from bbs.text import counted, listed

MAX_STORIES = 12
MAX_OF_A_KIND = 3
MAX_GOLDS_CONSIDERED = 20
MAX_HAPPENINGS_CONSIDERED = 20
LONG_RUN = 3
"""Of wins in one daily. It is news, and so is its end."""
SHORTEST_STREAK = 3
MILESTONES = frozenset({7, 14, 21, 30, 50, 75, 365})
"""A streak is big news at these lengths, and at every hundred."""
STALENESS = 22
"""What a story loses if its kind led the night before."""


class Weight(IntEnum):
    """How much of a story it is."""

    CHAMPION = 200
    RECORD_TAKEN = 80
    FIRST_GOLD = 75
    MILESTONE = 72
    UPSET = 70
    GOLD_RUSH = 66
    SWEEP = 64
    NEW_LEADER = 62
    BIG_HAPPENING = 60
    RUN_OF_WINS = 55
    RECORD_SET = 45
    DAILY_WON = 40
    OFFERED = 35
    STREAK = 30
    HAPPENING = 25
    DAYS_BEST = 20


_OWN_STORY_WEIGHTS = {1: 44, 2: 68, 3: 85}
"""For a happening that brings its own banner, by the weight that its door gave it."""


@dataclass(frozen=True)
class _Story:
    weight: int
    banner: str
    """In block letters, which have room for nine characters."""
    headline: str
    detail: str
    picture: str
    user_id: int | None = None
    other_id: int | None = None

    @property
    def line(self) -> Line:
        named = self.user_id, self.other_id
        return Line(Kind.STORY, self.headline, self.banner, *named, self.detail, self.picture)


def stories(db: Db, news: News, offered: Sequence[Line]) -> list[Line]:
    """The front page's, the best first. `offered` are those of other features."""
    edition = news.edition
    found = [
        *_champions(news),
        *_new_leader(db, news),
        *_golds(db, news),
        *_streak(news),
        *_happenings(db, edition),
        *_dailies(news),
        *(_table(edition, day.door, table) for day in news.doors for table in day.tables),
    ]
    weighed = [(story.weight, story.line) for story in found]
    weighed += [(Weight.OFFERED, line) for line in offered]
    last_night = bulletins.get(db, str(edition.day - ONE_DAY))
    stale = last_night.lines[0].figure if last_night and last_night.lines else ""
    weighed.sort(key=lambda pair: -pair[0] + (STALENESS if pair[1].figure == stale else 0))
    best = []
    told: Counter[str] = Counter()
    for _, line in weighed:
        if told.total() < MAX_STORIES and told[line.figure] < MAX_OF_A_KIND:
            told[line.figure] += 1
            best.append(line)
    fillers = [_in_brief(news, has_stories=bool(best)), *_state_of_the_race(news)]
    fillers += _reigning(db, news)
    return [*best, *(story.line for story in fillers)]


def _champions(news: News) -> Iterator[_Story]:
    if not news.champions:
        return
    first, *others = news.champions
    points = counted(first.points, "point")
    if not others:
        verb = news.edition.vary("is champion of the week", "lifts the trophy", "takes the crown")
        detail = f"{points} won the week, {_margin(news.race, first)}. A new race starts on Monday."
        yield _crown(f"{first.handle} {verb}", detail, first.user_id)
        return
    detail = f"Nothing could part them, at {points} each. Each keeps a trophy for good."
    if len(others) == 1:
        names = f"{first.handle} and {others[0].handle}"
        yield _crown(f"{names} share the week's crown", detail, first.user_id, others[0].user_id)
    else:
        yield _crown(f"{len(news.champions):,} members share the week's crown", detail)
    # Shown only if the story above goes with a deleted member.
    for each in news.champions[:2]:
        detail = f"{points} were enough for a trophy."
        yield _crown(f"{each.handle} shares the week's crown", detail, each.user_id)


def _crown(headline: str, detail: str, *named: int) -> _Story:
    return _Story(Weight.CHAMPION, "CHAMPION!", headline, detail, "champion", *named)


def _margin(race: Sequence[Runner], leader: Runner) -> str:
    """It names nobody, so that the story outlasts the runner-up's account."""
    behind = next((each for each in race if each.points < leader.points), None)
    return f"{leader.points - behind.points:,} clear of the field" if behind else "unopposed"


def _new_leader(db: Db, news: News) -> Iterator[_Story]:
    leaders = [runner for runner in news.race[:2] if runner.rank == 1]
    if news.champions or len(leaders) != 1:
        return
    (leader,) = leaders
    before = [runner for runner in leaders_before(db, news.edition) if runner.rank == 1]
    if len(before) != 1 or before[0].user_id == leader.user_id:
        return
    (passed,) = before
    verb = news.edition.vary("overtakes", "sweeps past", "takes the lead from")
    points = counted(leader.points, "point")
    yield _Story(
        Weight.NEW_LEADER,
        "IN FRONT!",
        f"{leader.handle} {verb} {passed.handle} in the week's race",
        f"The new leader has {points}, and is {_margin(news.race, leader)}.",
        "champion",
        leader.user_id,
        passed.user_id,
    )


def _state_of_the_race(news: News) -> Iterator[_Story]:
    """Never the lead: it is for the space that a quiet night leaves."""
    days_left = 6 - news.edition.day.weekday()
    leaders = [runner for runner in news.race if runner.rank == 1]
    if not (leaders and days_left):
        return
    to_go = f"{counted(days_left, 'day')} to go"
    if len(leaders) > 2:
        yield _Story(0, "LEVEL!", f"{len(leaders):,} members are level: {to_go}", "", "champion")
    elif len(leaders) == 2:
        headline = f"{listed(each.handle for each in leaders)} are level: {to_go}"
        yield _Story(0, "LEVEL!", headline, "", "champion", *(each.user_id for each in leaders))
    else:
        headline = f"{leaders[0].handle} leads the race: {to_go}"
        yield _Story(0, "IN FRONT!", headline, "", "champion", leaders[0].user_id)


def _reigning(db: Db, news: News) -> Iterator[_Story]:
    """Never the lead either. It is told until the week's last night."""
    day = news.edition.day
    holders = bulletins.champion_ids(db, str(weeks.monday_of(day - 7 * ONE_DAY)))
    if not holders or weeks.monday_of(day + ONE_DAY) > day:
        return
    if len(holders) > 2:
        yield _Story(0, "HOLDERS", f"{len(holders):,} members share the crown", "", "champion")
        return
    names = listed(member.handle for member in users.by_ids(db, holders).values())
    verb = "wears" if len(holders) == 1 else "share"
    yield _Story(0, "HOLDERS", f"{names} {verb} the crown until Monday", "", "champion", *holders)


def _golds(db: Db, news: News) -> Iterator[_Story]:
    edition = news.edition
    winners = [each for each in news.medallists if each.medals[0][0] == Medal.GOLD]
    firsts = 0
    for each in winners[:MAX_GOLDS_CONSIDERED]:
        doors = [edition.catalog.shown[door] for medal, door in each.medals if medal == Medal.GOLD]
        picture = picture_of(doors[0].name)
        titles = listed(dict.fromkeys(door.title for door in doors))
        if not bulletins.had_gold(db, each.user_id, str(edition.day), edition.span[0]):
            headline = edition.vary(
                f"A first gold for {each.handle}",
                f"{each.handle} strikes gold for the first time",
                f"{each.handle} joins the gold medallists",
                turn=firsts,
            )
            firsts += 1
            detail = _how_gold_came(news, each.user_id, doors[0])
            yield _Story(Weight.FIRST_GOLD, "GOLD!", headline, detail, picture, each.user_id)
        elif len(doors) > 1:
            headline = f"{each.handle} takes {len(doors):,} golds in one day"
            detail = f"They came in {titles}."
            yield _Story(Weight.GOLD_RUSH, "GOLD!", headline, detail, picture, each.user_id)


def _how_gold_came(news: News, user_id: int, door: Door) -> str:
    """With the result, if it was in the door's daily."""
    for challenge in news.challenges:
        if challenge.door.name != door.name:
            continue
        for entry in challenge.finishers:
            if entry.user_id == user_id and challenge.goal.medal(entry.score) == Medal.GOLD:
                return f"It came in {door.title}'s daily, with {result_of(challenge.goal, entry)}."
    return f"It came in {door.title}, where gold is not given away."


def _streak(news: News) -> Iterator[_Story]:
    """One that has reached a milestone, or else the longest."""
    streaks = [each for each in news.streaks.values() if each.days >= SHORTEST_STREAK]
    round_ones = [each for each in streaks if each.days in MILESTONES or each.days % 100 == 0]
    for streak in (round_ones or streaks)[:1]:
        since = news.edition.day - (streak.days - 1) * ONE_DAY
        verb = news.edition.vary("makes it", "has kept it up for", "is still going, after")
        yield _Story(
            Weight.MILESTONE if round_ones else Weight.STREAK,
            f"{streak.days} DAYS!",
            f"{streak.handle} {verb} {streak.days:,} days in a row",
            f"That is a finished daily on every day since {since.day} {since:%B}.",
            picture_of(streak.door.name),
            streak.user_id,
        )


def _happenings(db: Db, edition: Edition) -> Iterator[_Story]:
    """In the doors' own words. One between two members is the better story."""
    for each in happenings.best(db, *edition.span, MAX_HAPPENINGS_CONSIDERED, scores=False):
        door = edition.catalog.shown.get(each.door)
        if not (door and each.who_id):
            continue
        if each.banner:
            named = each.who_id, each.whom_id
            weight = _OWN_STORY_WEIGHTS[each.weight]
            headline = each.text.removesuffix(".")
            yield _Story(weight, each.banner, headline, each.detail, picture_of(door.name), *named)
            continue
        is_big = each.weight + bool(each.whom_id) > 2
        yield _Story(
            (Weight.BIG_HAPPENING if is_big else Weight.HAPPENING) + each.weight,
            "SCOOP!" if is_big else "EXTRA!",
            each.text,
            f"From our correspondent in {door.title}.",
            picture_of(door.name),
            each.who_id,
            each.whom_id,
        )


def _dailies(news: News) -> Iterator[_Story]:
    """One member's wins are told together. Of equal stories, the doors take turns to lead."""
    won = [each for each in news.challenges if each.placed]
    turn = news.edition.day.toordinal() % max(1, len(won))
    by_winner: dict[int, list[Challenge]] = {}
    for each in won[turn:] + won[:turn]:
        by_winner.setdefault(each.placed[0].user_id, []).append(each)
    for wins in by_winner.values():
        told = [_challenge(news.edition, each) for each in wins]
        if len(wins) > 1:
            told = [_sweep(wins), *(story for story in told if story.weight >= Weight.RUN_OF_WINS)]
        yield from told


def _sweep(wins: Sequence[Challenge]) -> _Story:
    winner = wins[0].placed[0]
    is_double = len(wins) == 2
    return _Story(
        Weight.RUN_OF_WINS if is_double else Weight.SWEEP,
        "DOUBLE!" if is_double else "SWEEP!",
        f"{winner.handle} wins {len(wins)} of the day's challenges",
        f"No member did better in {listed((each.door.title for each in wins), 'or')}.",
        picture_of(wins[0].door.name),
        winner.user_id,
    )


def _challenge(edition: Edition, challenge: Challenge) -> _Story:
    if tied := [each for each in challenge.finishers if challenge.ties_for_first(each)]:
        return _tie(challenge, tied)
    winner = challenge.placed[0]
    holder = challenge.holder
    title = challenge.door.title
    picture = picture_of(challenge.door.name)
    medal = challenge.goal.medal(winner.score)
    detail = f"{challenge.title or 'The daily'} fell to {result_of(challenge.goal, winner)}"
    detail += f", worth {medal.word}" if medal else ""
    detail += f", in a field of {challenge.tried:,}." if challenge.tried > 1 else "."
    is_beaten = holder and any(each.user_id == holder.user_id for each in challenge.finishers[1:])
    if holder and is_beaten and challenge.holders_run >= LONG_RUN:
        run = f"{holder.handle}'s run of {challenge.holders_run:,} wins"
        headline = f"{winner.handle} {edition.vary('ends', 'halts', 'breaks')} {run} in {title}"
        named = winner.user_id, holder.user_id
        return _Story(Weight.UPSET, "UPSET!", headline, detail, picture, *named)
    if challenge.wins_running >= LONG_RUN and challenge.tried > 1:
        headline = f"{winner.handle} wins {title} {challenge.wins_running:,} days running"
        return _Story(Weight.RUN_OF_WINS, "AGAIN!", headline, detail, picture, winner.user_id)
    verb = edition.vary("wins", "takes", "carries off", "comes first in")
    banner = f"{medal.word.upper()}!" if medal else "WINNER!"
    headline = f"{winner.handle} {verb} the day's {title}"
    return _Story(Weight.DAILY_WON + medal, banner, headline, detail, picture, winner.user_id)


def _tie(challenge: Challenge, tied: Sequence[Entry]) -> _Story:
    """The table puts the earlier result first, but that is nobody's defeat."""
    winner = challenge.placed[0]
    door = challenge.door
    rivals = tied[0].handle if len(tied) == 1 else f"{len(tied):,} others"
    result = result_of(challenge.goal, winner)
    return _Story(
        Weight.DAILY_WON + challenge.goal.medal(winner.score),
        "A TIE!",
        f"{winner.handle} and {rivals} tie in {door.title}",
        f"Each had {result}. {winner.handle} got there first.",
        picture_of(door.name),
        winner.user_id,
        tied[0].user_id if len(tied) == 1 else None,
    )


def _table(edition: Edition, door: Door, table: TableDay) -> _Story:
    best = table.placed[0]
    picture = picture_of(door.name)
    result = result_of(table.goal, best)
    is_ladder = table.goal.table.rating
    record = table.records[-1] if table.records else None
    if not record or record.user_id != best.user_id:
        verb = "stays top" if is_ladder else "has the best of the day"
        headline = f"{best.handle} {verb} in {door.title}"
        detail = f"{table.title}: {result}."
        return _Story(Weight.DAYS_BEST, "EXTRA!", headline, detail, picture, best.user_id)
    banner = "ON TOP!" if is_ladder else "RECORD!"
    prize = "top rung" if is_ladder else "record"
    detail = f"{table.title}: the figure to beat is now {result}."
    if not record.loser:
        headline = f"{best.handle} {'takes the' if is_ladder else 'sets a'} {prize} in {door.title}"
        return _Story(Weight.RECORD_SET, banner, headline, detail, picture, best.user_id)
    verb = edition.vary("takes", "snatches", "walks off with")
    headline = f"{best.handle} {verb} {record.loser}'s {prize} in {door.title}"
    return _Story(
        Weight.RECORD_TAKEN, banner, headline, detail, picture, best.user_id, record.loser_id
    )


def _in_brief(news: News, *, has_stories: bool) -> _Story:
    """The story that names nobody."""
    games = {day.door.name: day.games for day in news.doors}
    for each in news.challenges:
        games[each.door.name] = games.get(each.door.name, 0) + len(each.finishers)
    if total := sum(games.values()):
        door = news.edition.catalog.shown[max(games, key=games.__getitem__)]
        picture = picture_of(door.name)
        if not news.anybody_was_placed:
            detail = "Bronze is still there for the taking."
            return _Story(0, "UNBEATEN", f"{door.title} sees off all comers", detail, picture)
        where = "in" if games[door.name] == total else f"{games[door.name]:,} of them in"
        headline = f"{counted(total, 'score')} went up, {where} {door.title}"
        detail = "One good game is all it takes to make this page."
        return _Story(0, "GAME ON!", headline, detail, picture)
    detail = "One medal is all it takes to lead the next bulletin."
    if has_stories:
        return _Story(0, "ALL QUIET", "It is quiet in the other doors", detail, "quiet")
    headline = news.edition.vary(
        "The modems hum, and nobody sets a score",
        "The leaders sleep soundly",
        "Cat sits on chimney; nothing else to report",
        "Every record lives to see another day",
        "Moon rises on time, to no applause",
    )
    return _Story(0, "ALL QUIET", headline, detail, "quiet")
