"""No caller, viewer or other program holds up the rest."""

import os
import sqlite3
from contextlib import closing
from dataclasses import replace

from bbs.doors.kit import House, HouseGame
from bbs.store import calls, users
from bbs.store.people.traffic import calls_between
from tests.support.board import MENU
from tests.support.doors import BOTS, COUNTER, POINTS
from tests.web.client import WEB


async def test_an_address_can_call_only_so_often_and_its_members_still_get_in(toys):
    answers = []
    for _ in range(31):
        guest = await toys.call(source="127.0.0.5")
        guest.type("guest\r")
        answers.append((await guest.sees(f"{MENU}|Too many calls"))[0])
        guest.drop()
        await toys.settle()
    assert answers == [MENU] * 30 + ["Too many calls"]
    await toys.member("ann", source="127.0.0.5")
    await toys.guest(source="127.0.0.6")
    await toys.skip(20)
    await toys.guest(source="127.0.0.5")


def steps_taken(db, query, *values):
    steps = []
    db.set_progress_handler(lambda: steps.append(1), 10)
    query(db, *values)
    db.set_progress_handler(None, 0)
    return len(steps)


def add_calls(db, user_id, at, number):
    for _ in range(number):
        calls.begin(db, user_id, "192.0.2.1", "telnet", at)


async def test_no_page_reads_more_as_calls_pile_up(toys):
    ann = await toys.add_member("ann")
    now = toys.inner.calendar.now()
    queries = [
        (calls.last_callers, 6),
        (calls_between, [now - 3600, now + 3600]),
        (calls.has_called_from, ann.id, "192.0.2.9"),
    ]
    await toys.store.write(add_calls, ann.id, now, 200)
    before = [await toys.store.read(steps_taken, *query) for query in queries]
    for user_id in ann.id, None:
        await toys.store.write(add_calls, user_id, now, 2000)
    after = [await toys.store.read(steps_taken, *query) for query in queries]
    assert all(later <= earlier + 5 for earlier, later in zip(before, after, strict=True))
    assert await toys.store.read(*queries[1]) == [4200]


async def test_all_who_watch_the_house_share_one_game(start_site):
    games = []

    def endless(game):
        games.append(game)
        for number in range(1000):
            game.screen.write(0, 0, f"frame {number} of game {len(games)}.")
            game.frame(1)
            yield

    door = replace(COUNTER, daily=None, house=House(BOTS, [HouseGame(POINTS, endless)]))
    site = await start_site(WEB + "[board]\nhouse = true\n", doors=[door])
    viewers = [await site.open("/watch/house/frames") for _ in range(8)]
    caller = await site.board.guest()
    caller.type("x")
    caller.press(*["right"] * 20)
    await site.board.advance(1)
    await caller.sees("frame 1 ")
    assert len(games) == 1
    for viewer in viewers:
        await viewer.sees("frame 1 of game 1.")


async def test_a_read_is_answered_while_a_write_waits_for_another_programs_lock(toys):
    ann = await toys.add_member("ann")
    with closing(sqlite3.connect(toys.data.database, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        writing = toys.store.write(users.set_preferences, ann.id, "{}")
        caller = await toys.call()
        caller.type("guest\rh")
        await caller.sees("Tables")
        assert not writing.done()
    await writing


async def test_passwords_are_checked_at_the_boards_own_priority(toys, monkeypatch):
    """Any lower, and a login would wait behind every busy program on the machine."""
    priorities = []

    def matches(password_hash, password):
        priorities.append(os.getpriority(os.PRIO_PROCESS, 0))
        return True

    monkeypatch.setattr("bbs.board.services.accounts._matches", matches)
    await toys.member("ann")
    assert priorities == [os.getpriority(os.PRIO_PROCESS, 0)]
