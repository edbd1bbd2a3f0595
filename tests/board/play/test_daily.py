from bbs.store import scores
from bbs.store.games.scores import TableKey
from tests.support.doors import TOYS

TODAY = TableKey("counter", "points", day="2026-03-11")


async def trying(board, handle):
    caller = await board.member(handle)
    caller.type("1yy")
    return caller, (await caller.sees(r"seed (\d+)"))[1]


async def table(board, key=TODAY):
    return [(e.handle, e.score) for e in (await board.store.read(scores.ranking, key)).top]


async def test_everybody_gets_one_seed_that_changes_by_day_and_by_board(start_board):
    # Each makes its own database, and so its own secret.
    board = await start_board(doors=TOYS, files={"bbs.db": ""})
    other = await start_board(doors=TOYS, files={"bbs.db": ""})
    _, seed = await trying(board, "alice")
    await board.restart()
    assert (await trying(board, "bob"))[1] == seed
    assert (await trying(other, "bob"))[1] != seed
    await board.skip(86400)
    assert (await trying(board, "carol"))[1] != seed


async def test_only_the_first_try_counts_and_only_on_the_days_table(toys):
    caller, _ = await trying(toys, "alice")
    caller.type("+f")
    await caller.sees("daily challenge of 2026-03-11")
    caller.type("qy")
    await caller.sees("You have had today's try")
    caller.type("y+++f")
    await toys.settle()
    assert await table(toys) == [("alice", 1)]
    assert await table(toys, TableKey("counter", "points")) == []


async def test_a_try_that_is_left_goes_on_and_does_not_touch_the_ordinary_game(toys):
    caller, _ = await trying(toys, "alice")
    caller.press("+", "ctrl+x", "1", "enter")
    await caller.sees("count 0 ticks 0 seed 1$")
    caller.press("ctrl+x", "1", "y", "+", "f")
    await caller.sees("Your rank")
    assert await table(toys) == [("alice", 2)]


async def test_a_try_is_spent_when_it_starts(toys, caplog):
    caller, _ = await trying(toys, "alice")
    caller.type("!")
    await caller.sees("went wrong")
    caplog.clear()
    caller.type("1y")
    await caller.sees("You have had today's try")


async def test_it_is_for_members(toys):
    caller = await toys.guest()
    caller.type("1y")
    await caller.sees("The daily challenge is for members")
    caller.type("n")
    await toys.settle()
    assert "seed" not in caller.text


async def test_it_is_watched_only_by_those_who_have_finished_it(toys):
    await trying(toys, "alice")
    bob, _ = await trying(toys, "bob")
    bob.press("ctrl+x", "w", "enter")
    await bob.sees("No spoilers")
    bob.press("ctrl+x", "1", "y", "f", "ctrl+x", "w", "enter")
    await bob.sees("Watching alice")


async def test_a_try_that_the_night_overtakes_is_warned_and_told(toys):
    await toys.skip(12 * 3600 - 300)
    caller = await toys.member("alice")
    caller.type("1y")
    await caller.sees("within 10 minutes")
    caller.type("y+")
    await toys.skip(601)
    await caller.sees("count 1")
    await toys.command("bulletin", "run")
    caller.type("f")
    await caller.sees("Not counted")
    assert await table(toys) == []


async def test_a_question_left_open_over_midnight_is_asked_again_for_the_new_day(toys):
    await toys.skip(12 * 3600 - 60)
    caller = await toys.member("alice")
    caller.type("1y")
    await toys.skip(120)
    caller.type("yy+f")
    await caller.sees("daily challenge of 2026-03-12")
