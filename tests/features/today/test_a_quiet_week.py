"""Two members who are never on together, for a week."""

from dataclasses import replace

from bbs.doors.worldbar.door import DOOR as WORLDBAR
from bbs.features.house.scheduler import BotScheduler
from bbs.store.games import happenings
from tests.doors.worldbar.calling import is_choosing, outside
from tests.support.counter import DAY, count_to, hang_up, score, to_menu
from tests.support.doors import COUNTER

HOUR = 3600


def doormat(caller):
    return "\n".join(caller.lines[20:23])


async def test_each_finds_something_new_that_the_other_did_on_every_call(toys):
    seen = {"ann": set(), "bob": set()}
    best = 0
    first = await toys.member("bob")
    await score(toys, first, best := best + 1)
    await hang_up(toys, first)
    for day in range(7):
        for handle, other in ("ann", "bob"), ("bob", "ann"):
            caller = await toys.member(handle)
            await toys.settle()
            assert len(toys.inner.nodes) == 1
            theirs = {line for line in doormat(caller).split("\n") if other in line}
            assert theirs - seen[handle], f"day {day}, {handle}:\n{caller.text}"
            seen[handle] |= theirs

            if "dares you" in doormat(caller):
                caller.type("v\r")
                await caller.sees(f"{other} had")
                caller.type("f")
                await caller.sees(f"{other} wins")
                await to_menu(toys, caller)
            caller.type("n")
            await to_menu(toys, caller)
            # Some days bring only a daily, and a poor one.
            await score(toys, caller, day + 1 + (handle == "ann"), daily=True)
            if day % 3 == 1:
                await count_to(toys, caller, best := best + 1)
                caller.type("s\r")
                await caller.sees("Sent.")
            await hang_up(toys, caller)
            await toys.skip(DAY // 8)
        await toys.skip(DAY * 3 // 4 - 15 * 60)

    ann = await toys.member("ann")
    await ann.sees("streak 7 days")
    ann.type("mfbob\r")
    await ann.sees(r"Dailies +7 +0")


async def test_the_houses_midnight_games_never_bury_a_members_one_small_deed(start_board):
    doors = [replace(COUNTER, name=f"counter{n}", title=f"Counter {n}") for n in range(4)]
    board = await start_board("[board]\nhouse = true\n", doors=doors)
    await board.skip(5 * HOUR)
    entry = ""
    for day in range(3):
        for handle, hours in ("ann", 14), ("bob", 10):
            caller = await board.member(handle)
            caller.type("t")
            newest = (await caller.sees(r"Your streak[\s\S]*?│.E (.*)"))[1]
            assert not entry or entry in newest
            await to_menu(board, caller)
            # Neither beats the other: each plays a door of their own.
            door = 1 if handle == "ann" else 2
            await count_to(board, caller, day + 1, f"{door}yy")
            entry = f"{handle} took the lead in the day's Counter {door - 1}, with {day + 1}"
            await hang_up(board, caller)
            await board.skip(hours * HOUR - 6 * 60)
    await board.until(lambda: not board.supplied(BotScheduler).busy)
    told = [each.text for each in await board.store.read(happenings.latest)]
    assert sum("(bot)" in text for text in told) >= 3 * len(doors)


async def test_a_game_by_post_shows_each_the_others_new_turn_on_every_call(start_board):
    board = await start_board(doors=[WORLDBAR])
    await board.add_member("bob")
    caller = await board.member("ann")
    waiting_outside = 90
    caller.type("1pcbob\r\r")
    await caller.sees("Your turn")
    for handle, other in [("bob", "ann"), ("ann", "bob")] * 7:
        while is_choosing(caller):
            caller.press("enter")
            await board.settle()
        await hang_up(board, caller)
        await board.skip(DAY // 2)
        caller = await board.member(handle, lands_on=f"Y .*{other}")
        caller.type("y")
        await caller.sees(f"What {other} did")
        assert outside(caller) == waiting_outside
        await board.advance(3)
        await caller.sees(f"Your turn.*{other} (seated|sent|swapped)")
        waiting_outside = outside(caller)
