"""The lobby, and what the board does around a multi-node door."""

import pytest

from bbs.board.play.ratings import new_ratings
from bbs.store import scores
from bbs.store.games.scores import TableKey
from tests.support.board import MENU
from tests.support.doors import TOYS


async def seated(board, handle, **options):
    caller = await (board.member(handle, **options) if handle else board.guest(**options))
    caller.type("2\r")
    await caller.sees(r"Players, \d|racing")
    return caller


async def racing(board):
    alice = await seated(board, "alice")
    bob = await seated(board, "bob", ssh=True)
    alice.press("enter")
    await bob.sees("racing alice=0 bob=0")
    return alice, bob


async def ladder(board):
    ranking = await board.store.read(scores.ranking, TableKey("race", "ladder"))
    return [(entry.handle, entry.score) for entry in ranking.top]


async def test_a_lone_caller_is_playing_a_computer_within_two_keys(toys):
    caller = await toys.guest()
    caller.type("2")
    caller.press("enter", "enter")
    await caller.sees("racing guest#1=0 Hare=0")


async def test_the_menu_shows_who_is_in_and_that_a_table_waits(toys):
    await seated(toys, "alice")
    await (await toys.guest()).sees("Race +1 in, heat waiting")


async def test_a_table_of_two_starts_by_itself_after_30_seconds(toys):
    alice = await seated(toys, "alice")
    await toys.advance(100)
    bob = await seated(toys, "bob")
    bob.press("enter")
    await bob.sees("Only the host")
    await toys.advance(29)
    assert "Starts in 1 s" in alice.text
    await toys.advance(1)
    assert "racing alice=0 bob=0" in bob.text


async def test_the_host_sets_options_and_computers_within_the_doors_limit(toys):
    alice = await seated(toys, "alice")
    alice.press("c", "down", "enter", "c", "down", "enter", "right")
    await alice.sees("narrow is for 2 players at most")
    assert "Tortoise 2" in alice.text
    alice.press("x", "right", "c", "enter")
    await alice.sees("The heat is full")
    alice.press("enter")
    await alice.sees("racing alice=0 Tortoise=0 {'track': 'narrow'}")


async def test_flags_are_ticked_or_typed_as_a_number(toys):
    caller = await toys.guest()
    caller.type("3lo")
    caller.type("9\r")
    await caller.sees("Bits is a number from 0 to 3")
    caller.type("2\r")
    await caller.sees(r"Ice +\[x\]")
    caller.press("down", "space", "enter")
    await caller.sees("{'bits': '3'}")


async def test_the_lobby_lists_matches_and_seats_a_caller(toys):
    alice = await seated(toys, "alice")
    bob = await toys.member("bob")
    bob.type("2l")
    await bob.sees(r"1 +waiting +1/4 +alice")
    assert "Track: wide" in bob.text
    bob.type("\rtgood luck?\r")
    await alice.sees(r"bob: good luck\?")


async def test_an_invitation_is_taken_from_the_menu_with_one_key(toys):
    alice = await seated(toys, "alice")
    bob = await toys.member("bob")
    alice.type("i\r")
    await bob.sees("alice invites you to Race")
    bob.type("j")
    await alice.sees("Players, 2 of 4")


async def test_talk_is_typed_on_the_bottom_row_and_never_reaches_the_door(toys):
    alice, bob = await racing(toys)
    alice.type("t1+1?\r")
    await bob.sees(r"alice: 1\+1\?")
    assert "alice=0" in bob.text


async def test_leaving_asks_first_ends_nothing_and_the_seat_is_kept(toys):
    alice, bob = await racing(toys)
    alice.press("+", "ctrl+x")
    await alice.sees("You will lose")
    alice.press("n", "+", "ctrl+x", "y")
    await bob.sees("alice left")
    alice.type("2\r")
    await alice.sees("racing alice=2 bob=0")
    await bob.sees("alice joined")


async def test_a_dropped_player_is_away_until_they_call_back(toys):
    alice, bob = await racing(toys)
    alice.drop()
    await bob.sees("alice left")
    await toys.member("alice", lands_on="secret of alice")
    await bob.sees("alice joined")


async def test_an_empty_match_is_cleared_away(toys):
    alice, bob = await racing(toys)
    alice.press("ctrl+x", "y")
    bob.drop()
    await toys.advance(5)
    assert len(toys.inner.lobby.matches) == 1
    await toys.skip(300)
    assert not toys.inner.lobby.matches


async def test_matches_are_capped(start_board):
    board = await start_board("[limits]\nmatches = 1", doors=TOYS)
    (await seated(board, "alice")).press("enter")
    bob = await board.member("bob")
    bob.type("2\r")
    await bob.sees("no room for another match")


async def test_a_closed_door_opens_no_match_from_its_lobby(toys):
    caller = await toys.guest()
    caller.type("2l")
    await toys.command("doors", "close", "race")
    await toys.advance(1)
    caller.type("o")
    await caller.sees("The sysop has closed Race")


async def test_members_are_scored_and_rated(toys):
    alice, bob = await racing(toys)
    bob.type("++")
    await alice.sees("bob=2")
    alice.type("f")
    await toys.advance(10)
    assert await ladder(toys) == [("bob", 1216), ("alice", 1184)]
    bob.press("enter")
    await bob.sees("Your rank: 1, with 2 points")


async def test_not_being_back_by_the_end_is_a_loss(toys):
    alice, bob = await racing(toys)
    bob.press("+", "ctrl+x", "y")
    await alice.sees("bob left")
    alice.type("f")
    await toys.settle()
    assert await ladder(toys) == [("alice", 1216), ("bob", 1184)]


async def test_games_against_guests_and_computers_are_not_rated(toys):
    alice = await seated(toys, "alice")
    _ = await seated(toys, None)
    alice.type("c\r\r+f")
    await alice.sees("Points: 1 point is number 1")
    assert await ladder(toys) == []


@pytest.mark.parametrize(
    ("ratings", "points", "after"),
    [
        ({1: 1200, 2: 1200}, {1: 5, 2: 5}, {1: 1200, 2: 1200}),
        ({1: 1600, 2: 1200}, {1: 0, 2: 1}, {1: 1571, 2: 1229}),
        ({1: 1200, 2: 1200, 3: 1200}, {1: 3, 2: 2, 3: None}, {1: 1216, 2: 1200, 3: 1184}),
    ],
)
def test_elo(ratings, points, after):
    assert new_ratings(ratings, points) == after


async def test_enter_drops_into_the_public_match_and_a_full_one_gets_a_twin(toys):
    callers = [await toys.member(handle) for handle in ("ann", "bob", "cyd")]
    for caller in callers:
        caller.type("3\r")
        await caller.sees("racing")
    assert "racing ann=0 bob=0" in callers[1].text
    assert "racing cyd=0 {" in callers[2].text


async def test_a_match_that_crashes_sends_only_its_callers_to_the_menu(toys, caplog):
    alice, bob = await racing(toys)
    other = await seated(toys, None)
    alice.type("!")
    for caller in alice, bob:
        await caller.sees("Sorry: Race went wrong")
        assert MENU in caller.text
    assert "a false start" in caplog.text
    caplog.clear()
    other.press("enter")
    await other.sees("racing")
