"""Worldbar through a line client at 40 columns, by one who knows only what they have been told."""

import re

from tests.doors.worldbar.calling import CLOCK, CLOSED, is_choosing, listed, take_a_seat
from tests.support.board import PASSWORD

ASKED = r"(?:Guest|seat guest) (\d)[\d, or]* (?:can sit|beside|too)|Nobody can sit"
RIVALS_TURN = r"Random Rita (?:seated|sent|swapped)"


async def play_a_guest(caller):
    """The first guest who can sit takes their first place. Failing that, anybody's is taken."""
    asked = re.search(ASKED, caller.text)
    for number in asked[1] or "12345":
        await caller.enter(number)
        if country := re.search(r"(as [a-z ]+):", caller.text):
            await caller.enter(country[1])
        if place := re.search(r"((?:seat|bar|swap) \d[a-z\d ]*):", caller.text):
            return await caller.enter(place[1])
    raise AssertionError(f"no place was offered:\n{caller.transcript}")


async def play_turn(caller):
    while re.search(ASKED, caller.text):
        await play_a_guest(caller)


async def play_to_the_end(board, caller):
    for _ in range(300):
        await play_turn(caller)
        if CLOSED in caller.text:
            return
        await board.advance(2.25)
        await caller.read()
    raise AssertionError(f"the game did not end:\n{caller.transcript}")


async def test_a_newcomer_reads_the_rules_and_plays_rita_to_the_bill(board):
    caller = await board.plain("alice")
    assert "Nobody may sit alone" in await caller.enter("worldbar", "help")
    rules = await caller.enter("more", "more", "more")
    assert "seat 2 14" in rules
    assert not re.search("green|Arrows|mouse", rules)
    opening = await caller.enter("")
    assert "Coach: " in opening
    await caller.enter("c")
    caller.text = opening
    await play_to_the_end(board, caller)
    await caller.hears("")
    told = " ".join(caller.transcript.split())
    total = int(re.search(r"alice: (\d+)", told)[1])
    assert await listed(board, "best-game", "Full") == {"alice": total}
    turns = re.findall(rf"{RIVALS_TURN}.*?Score [a-z ]*\d+", told)
    assert len(turns) == len(set(turns)) > 10
    assert not re.search(r"[A-Z]{3}[mw]\b|\*\*\*", told)
    assert re.search(r"better\. The coach (seated|sent|swapped)", await caller.enter("b"))
    assert re.search(r"holds: \w+ (wo)?man.* The floor ", await caller.enter("look"))
    assert not re.search(r"[A-Z]{3}[mw]\b", caller.text)
    assert re.search("Needs a|Takes a", await caller.enter("floor"))


async def test_a_classic_table_survives_a_dropped_line_and_is_scored(board):
    caller = await board.plain("alice")
    await caller.enter("worldbar", "l", "o", "pick 1", "right")
    assert "Worldbar, Classic rules" in await caller.enter("")
    await play_a_guest(caller)
    caller.drop()
    await board.settle()
    caller = await board.dial_plain()
    assert "Nobody may sit alone" in await caller.enter("alice", PASSWORD)
    await play_to_the_end(board, caller)
    assert list(await listed(board, "best-game", "Classic")) == ["alice"]


async def test_the_daily_tells_its_queue_and_each_chairs_pay_and_then_the_best_play(board):
    caller = await board.plain("alice")
    caller.client.type("worldbar", "y", "y")
    opening = await caller.hears("turns left")
    assert "The queue, next first: " in opening
    assert re.search(r"The floor .* Empty chairs?: .*\d+, shared with .* turns left", opening)
    assert "pays" in await caller.enter("hand")
    caller.text = opening
    await play_turn(caller)
    await caller.hears("")
    assert caller.transcript.count("The floor") == 1
    assert "The best play scores" in " ".join(caller.transcript.split())
    assert "turn 1 of" in await caller.enter("b")


async def at_a_table(board):
    """A listener and a caller with cells, in the listener's turn."""
    bob = await board.member("bob")
    await take_a_seat(bob, host=True)
    alice = await board.plain("alice")
    await alice.enter("worldbar", "")
    bob.press("enter")
    await bob.sees(r"\d+ outside")
    await board.settle()
    while is_choosing(bob):
        bob.press("enter")
        await board.settle()
    await alice.hears("Your turn")
    return alice, bob


async def test_a_listener_has_three_times_the_clock_and_hears_of_it_three_times(board):
    alice, bob = await at_a_table(board)
    await board.advance(149)
    assert await alice.read() == "You have 180 seconds for each turn."
    assert "You have 31 seconds." in await alice.enter("time")
    await board.advance(30)
    assert re.findall(r"(\d+) seconds", await alice.read()) == ["30", "10"]
    await board.advance(4)
    assert re.search("Time is up.* the computer (seated|sent)", await alice.read())
    assert 55 < int(re.search(CLOCK, bob.text)[1]) <= 60


async def test_a_listener_talks_asks_out_of_turn_and_hears_a_turn_only_when_it_is_over(board):
    alice, bob = await at_a_table(board)
    await play_turn(alice)
    await alice.enter("t", "cheers")
    await bob.sees("cheers")
    assert "Wait for your turn" in await alice.enter("bar 1")
    assert "bob holds: " in await alice.enter("hands")
    bob.press("enter", "enter")
    await bob.sees("Nobody may sit alone|one more")
    assert not await alice.read()
    while is_choosing(bob):
        bob.press("enter")
        await board.settle()
    assert re.match(r"bob seated .*, then .* Your turn", await alice.read())


async def test_a_game_by_post_tells_the_turn_that_was_missed(board):
    await board.add_member("bob")
    alice = await board.plain("alice")
    await alice.enter("worldbar", "p", "c", "bob", "1")
    await play_turn(alice)
    assert "bob has 3 days to move" in alice.text
    assert "not your turn" in await alice.enter("1")
    bob = await board.plain("bob")
    assert re.search(r"alice (seated|sent) .* Your turn", await bob.enter("y"))
    await play_turn(bob)
    await board.advance(2)
    assert re.search(r"bob (seated|sent) .* Your turn", await alice.read())
    assert re.search(r"YOUR TURN, Against bob, .*\d to \d", await alice.enter("q"))
