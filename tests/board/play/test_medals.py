"""Marks, medals, and what becomes of a result below bronze."""

import json
from dataclasses import replace
from functools import cache, partial
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bbs.board.services.marks import MarkBook
from bbs.board.setup import catalog
from bbs.doors.kit import About, Daily, Goal, Marks, Rota, Table, Tick
from bbs.store import notifications, scores, users
from bbs.store.database import Connection
from bbs.store.games import marks, medals
from bbs.store.games.scores import TableKey
from tests.support.counter import count_to, score, to_menu
from tests.support.doors import COUNTER, POINTS, RACE, count, race
from tests.support.faults import refusing_writes
from tests.support.medals import MARKED, MEDALLISTS

HIGH = replace(POINTS, marks=Marks(3, 5, 8), hint="Press + to count.")
count_high = partial(count, table=HIGH)
HARD = replace(COUNTER, play=count_high, tables=[HIGH], daily=Daily(HIGH, count_high), house=None)
FIGURES = st.integers(-5, 5)


@cache
def _connection():
    return Connection(Path(":memory:"))


def empty_database():
    """The migrations take longer than an example, so the last one's rows are rolled back."""
    db = _connection().db
    db.rollback()
    db.execute("BEGIN")
    return db


@given(st.lists(FIGURES, min_size=3, max_size=3), st.lists(FIGURES, min_size=1), st.booleans())
def test_the_store_gives_the_medal_that_the_kit_promises(figures, results, low_wins):
    figures.sort(reverse=low_wins)
    goal = Goal(Table(name="t", title="T", low_wins=low_wins), Marks(*figures))
    key = TableKey("d", "t")
    db = empty_database()
    member = users.add(db, "ann", "", 0)
    for at, result in enumerate(results):
        # Halfway through, so that some results are stored before their marks and some after.
        if at == len(results) // 2:
            marks.fix(db, key, figures)
        placed = scores.add(db, key, member.id, result, 0, 0, low_wins=low_wins)
    assert placed.falls_short == goal.falls_short(results[-1])
    haul = medals.of_member(db, member.id)
    assert (haul.points if haul else 0) == max(map(goal.medal, results))


@pytest.mark.parametrize(
    ("table", "score", "target"),
    [
        (HIGH, 0, "3 more for bronze"),
        (HIGH, 3, "2 more for silver"),
        (HIGH, 9, "gold"),
        (replace(HIGH, unit="$", marks=Marks(1, 5000, 9000)), 20, "$4,980 more for silver"),
        (replace(HIGH, low_wins=True, marks=Marks(9, 7, 5)), 7, "2 fewer for gold"),
        (POINTS, 7, ""),
    ],
)
def test_the_next_target(table, score, target):
    assert Goal(table, table.marks).target(score) == target


async def test_a_result_below_bronze_is_no_record_or_news_and_gets_a_hint_and_a_retry(start_board):
    board = await start_board(doors=[HARD])
    ann = await board.member("ann")
    bob = await board.member("bob")
    for caller, keys in (ann, "1\rf"), (bob, "1\r+f"):
        caller.type(keys)
        await caller.sees(r"more for bronze[\s\S]*Press \+ to count[\s\S]*R try again")
    ann.type("\r")
    await ann.sees(r"│ ► +ann +0 points[\s\S]*Your best: 0. 3 more for bronze")
    assert not await board.store.read(notifications.after, 0)
    assert not await board.store.read(medals.top, 9)
    assert not await board.store.read(lambda db: db.execute("SELECT * FROM happenings").fetchall())
    assert not await board.store.read(
        lambda db: db.execute("SELECT 1 FROM results WHERE record").fetchall()
    )
    await count_to(board, bob, 5, "r")
    await bob.sees(r"1 bob +5 points S[\s\S]*Your rank: 1, with silver. 3 more for gold")


async def test_a_running_total_below_bronze_goes_straight_to_its_table(start_board):
    total = replace(HIGH, cumulative=True)
    board = await start_board(
        doors=[replace(HARD, play=partial(count, table=total), tables=[total])]
    )
    await count_to(board, ann := await board.member("ann"), 1)
    assert "Your best: 1. 2 more for bronze" in ann.text


async def test_a_daily_below_bronze_has_no_second_try_but_keeps_the_streak(start_board):
    board = await start_board(doors=[HARD])
    (ann := await board.member("ann")).type("1yy+f")
    await ann.sees("2 more for bronze")
    assert "try again" not in ann.text
    await to_menu(board, ann)
    await ann.sees("streak 1 day")


async def test_a_daily_that_is_only_begun_makes_no_streak(toys):
    (ann := await toys.member("ann")).type("1yy+")
    await ann.sees("count 1")
    await to_menu(toys, ann)
    await ann.sees(r"no streak yet[\s\S]*daily begun")


async def test_a_match_below_bronze_leads_to_another(start_board):
    rules = replace(RACE.matches, run=partial(race, table=HIGH), drop_in=True, fewest_players=1)
    board = await start_board(doors=[replace(RACE, matches=rules, tables=[HIGH, RACE.tables[1]])])
    (ann := await board.member("ann")).type("1\r+f")
    await ann.sees("Enter go on")
    ann.type("\r")
    await ann.sees("2 more for bronze")
    ann.type("r")
    await ann.sees("racing ann=0")


async def test_a_mark_that_has_been_shown_never_moves(start_board, monkeypatch):
    board = await start_board(doors=[HARD])
    (ann := await board.member("ann")).type("h")
    await ann.sees("bronze 3 · silver 5 · gold 8")
    easier = replace(HARD, play=partial(count, table=MARKED), tables=[MARKED])
    monkeypatch.setattr(catalog, "installed_doors", lambda complaints: {"counter": easier})
    await board.restart()
    await count_to(board, ann := await board.member("ann"), 3)
    await ann.sees("with bronze. 2 more for silver")


async def test_stored_scores_earn_their_medals_once_a_table_has_marks(start_board, monkeypatch):
    board = await start_board(doors=[COUNTER])
    await score(board, ann := await board.member("ann"), 8)
    await score(board, ann, 5, daily=True)
    monkeypatch.setattr(catalog, "installed_doors", lambda complaints: {"counter": HARD})
    for _ in range(2):
        await board.restart()
        (haul,) = await board.store.read(medals.top, 9)
        assert (haul.gold, haul.silver, haul.bronze) == (1, 1, 0)


async def test_a_medal_waits_out_a_full_disk(start_board):
    board = await start_board(doors=[HARD])
    (ann := await board.member("ann")).type("1\r+++++")
    async with refusing_writes(board):
        ann.type("f")
    assert [haul.silver for haul in await board.store.read(medals.top, 9)] == [1]


def solve(seed):
    yield
    return Marks(1, 2, 10 + seed % 5)


def the_days_count(day):
    table = Table(name=f"day-{day.toordinal() % 2}", title="Count", unit="sheep")
    return Daily(
        table, partial(count, table=table), title=f"{day:%A} count", brief="Count the flock.",
        keys=[("+", "counts one"), ("F", "finishes")], marks=solve, length="1 min",
    )  # fmt: skip


VARIED = replace(
    HARD, daily=Rota(the_days_count), about=About("Classic", "Count at your leisure", "2 min")
)


async def test_a_daily_says_what_it_is_before_the_try_is_used(start_board):
    board = await start_board(doors=[VARIED])
    (ann := await board.member("ann")).type("1")
    await ann.sees(r"Enter Classic +Count at your leisure +2 min\s+Y Daily +Today: Wednesday count")
    ann.type("y")
    card = r"Count the flock[\s\S]*F  finishes[\s\S]*silver 2 · gold (1\d) sheep"
    gold = int((await ann.sees(card))[1])
    ann.type("nqt")
    await ann.sees(rf"Counter: Wednesday count +to do[\s\S]*gold {gold}")
    await count_to(board, ann, 2, "\ry")
    await ann.sees("1 ann +2 sheep S")
    ann.type("q")
    await ann.sees(f"2 sheep · {gold - 2} more for gold")


async def test_today_says_that_marks_are_missing_until_they_are_worked_out(
    start_board, monkeypatch
):
    monkeypatch.setattr(MarkBook, "work_out", lambda *_: None)
    board = await start_board(doors=[VARIED])
    (ann := await board.member("ann")).type("t")
    await ann.sees(r"Wednesday count +to do.*\n.*No marks yet")


async def test_the_coming_dailies_are_listed(start_board):
    board = await start_board(doors=[VARIED, RACE])
    listed = json.loads((await board.command("dailies", "list", "--days", 2, "--json")).output)
    assert listed == [
        {"date": "2026-03-11", "door": "counter", "title": "Wednesday count"},
        {"date": "2026-03-12", "door": "counter", "title": "Thursday count"},
    ]
    assert (await board.command("dailies", "list", "--days", 367)).exit_code == 2


async def test_today_and_goodbye_have_lines_to_show_a_friend(start_board):
    board = await start_board('[board]\nurl = "https://bbs.example"', doors=MEDALLISTS)
    (ann := await board.member("ann")).type("ts")
    await ann.sees("Finish a daily challenge")
    await to_menu(board, ann)
    await score(board, ann, 2, daily=True)
    lines = r"^.*, Wed 11 Mar 2026. Streak: 1 day.\s+^North: silver\s+^https://bbs.example"
    ann.type("ts")
    await ann.sees(lines)
    await to_menu(board, ann)
    ann.type("g")
    await ann.sees(rf"Goodbye, ann[\s\S]*{lines}")


async def test_a_brisk_game_counts_down_after_a_page_is_answered(start_board):
    async def run(visit):
        visit.pace(10)
        ticks = 0
        async for event in visit.events():
            ticks += isinstance(event, Tick)
            visit.screen.write(0, 0, f"ticks {ticks}.")

    board = await start_board(doors=[replace(COUNTER, play=run)])
    (ann := await board.member("ann")).type("1\r")
    (await board.member("bob")).type("wphello\r")
    await ann.sees("bob pages")
    ann.press("ctrl+p", *"hi", "enter")
    await board.advance(2.5)
    await ann.sees("the game goes on in 1")
    await board.advance(1.05)
    await ann.sees(r"ticks 5\.")
