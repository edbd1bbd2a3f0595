"""Worldbar by post, between members who are seldom on together."""

import re
from dataclasses import replace

import pytest

from bbs.doors.worldbar.door import DOOR
from bbs.store.games import correspondence, scores
from bbs.store.games.correspondence import Outcome
from bbs.store.games.scores import TableKey
from tests.doors.worldbar.calling import CLOSED, MY_TURN, is_choosing, listed, outside, total_of
from tests.support.board import MENU
from tests.support.doors import COUNTER

DAY = 86400


async def challenging(board, handle, *rivals, **options):
    """The challenger, at their first turn or at a refusal."""
    for rival in rivals:
        await board.add_member(rival)
    caller = await board.member(handle, **options)
    caller.type("1p")
    await caller.sees("Worldbar by post")
    await challenge(board, caller, *rivals)
    return caller


async def challenge(board, caller, *rivals):
    caller.type("c")
    for rival in rivals:
        await board.settle()
        if "Somebody else" in caller.text:
            caller.press("up", "enter")
        caller.type(f"{rival}\r")
        await board.settle()
        if "Start, against" in caller.text:
            caller.press(*["down"] * (rival != rivals[-1]), "enter")
    await board.settle()


async def move(board, caller):
    """Skips the showing of the others' turns."""
    await board.settle()
    if re.search("What .* did", caller.text):
        caller.type("x")
        await board.settle()
    while is_choosing(caller):
        caller.press("enter")
        await board.settle()


async def hang_up(caller):
    caller.press("ctrl+x", "g")
    await caller.is_hung_up_on()


async def call_and_move(board, handle, **options):
    caller = await board.member(handle, **options)
    caller.type("y")
    await move(board, caller)
    await hang_up(caller)


async def under_way(board, *rivals):
    """Everyone has made one move, and it is alice's turn."""
    await move(board, alice := await challenging(board, "alice", *rivals))
    await hang_up(alice)
    for rival in rivals:
        await call_and_move(board, rival)


@pytest.mark.parametrize(("key", "inside"), [("1", DOOR), ("2", COUNTER)], ids=["same", "another"])
async def test_a_game_can_be_begun_from_a_card_in_a_doors_hiscores(start_board, key, inside):
    board = await start_board(doors=[DOOR, replace(COUNTER, position=99)])
    bob = await board.add_member("bob")
    await board.store.write(
        scores.add, TableKey(inside.name, inside.tables[0].name), bob.id, 9, 0, 0
    )
    alice = await board.member("alice")
    alice.type(f"{key}hcp")
    await alice.sees("Start, against bob")
    alice.type("\r")
    await board.settle()
    assert [node.display.door for node in board.inner.nodes] == ["worldbar"]
    alice.press("ctrl+x")
    await alice.sees(MENU)
    assert "went wrong" not in alice.text


async def test_a_challenger_who_has_just_been_deleted_is_refused(board):
    await board.add_member("bob")
    alice = await board.member("alice")
    alice.type("1pcbob\r")
    await alice.sees("Start, against bob")
    await board.command("users", "delete", "alice", "--yes")
    alice.type("\r")
    await alice.sees("has just been deleted")


async def test_a_challenge_survives_a_restart_and_shows_what_the_other_did(board):
    await move(board, await challenging(board, "alice", "bob"))
    await board.restart()
    bob = await board.member("bob", lands_on="alice challenges you to Worldbar by post")
    bob.type("y")
    await bob.sees(r"What alice did\.\.\.")
    assert outside(bob) == 90
    await board.advance(1)
    assert re.search("alice (sent|seated)", bob.text)
    await board.advance(2)
    await move(board, bob)
    assert "alice has 3 days to move" in bob.text
    await board.member("alice", lands_on="Your turn at Worldbar, against bob")


async def test_two_who_are_on_play_it_live_to_a_rated_end(board):
    bob = await board.member("bob")
    alice = await challenging(board, "alice", "bob")
    await move(board, alice)
    await bob.sees("alice challenges you.*Y on the main menu")
    bob.type("y")
    await board.advance(3)
    assert "bob is here, and thinking" in alice.text
    await board.advance(8)
    alice.type("tcheers\r")
    await bob.sees("alice: cheers")
    for _ in range(100):
        if CLOSED in alice.text and CLOSED in bob.text:
            break
        for caller in bob, alice:
            await board.advance(1)
            await move(board, caller)
    winner, loser = sorted(["alice", "bob"], key=lambda handle: -total_of(handle, alice))
    assert await listed(board, "ladder") == {winner: 1216, loser: 1184}
    await board.restart()
    await board.member(loser, lands_on=f"by post with {winner}: {winner} won, ")


async def past_the_first_turns(board, *rivals):
    """A game that a player leaves before then is not rated."""
    await under_way(board, *rivals)
    for handle in ["alice", *rivals] * 3:
        await call_and_move(board, handle)


async def test_three_days_away_forfeits_and_not_a_minute_sooner(board):
    await past_the_first_turns(board, "bob")
    await board.skip(3 * DAY - 60)
    await hang_up(await board.member("bob"))
    assert await listed(board, "ladder") == {}
    await board.skip(120)
    bob = await board.member("bob")
    await board.advance(2)
    assert "bob won by forfeit" in bob.text
    assert await listed(board, "ladder") == {"bob": 1216, "alice": 1184}
    bob.type("mfalice\r")
    await bob.sees("By post +1 +0")


async def test_the_days_that_the_board_is_down_do_not_count(board):
    await under_way(board, "bob")
    await board.skip(DAY)
    await board.stop()
    board.clock.jump(5 * DAY)
    await board.start()
    (alice := await board.member("alice", lands_on="Your turn at Worldbar")).type("1p")
    await alice.sees("YOUR TURN.*(2 days|48 hours) left")


async def test_talk_to_a_player_who_is_away_goes_as_a_letter(board):
    await move(board, alice := await challenging(board, "alice", "bob"))
    alice.type("tYour move, old bean\ty")
    await alice.sees("bob has 3 days to move")
    await board.member("bob", lands_on="A letter from alice: Your move, old bean")


async def test_a_game_of_three_goes_on_without_whoever_forfeits(board):
    await past_the_first_turns(board, "bob", "cyd")
    await board.skip(3 * DAY + 1)
    await call_and_move(board, "bob")
    await call_and_move(board, "cyd")
    bob = await board.member("bob", lands_on="Your turn at Worldbar")
    bob.type("yx")
    await bob.sees(f"(?s)alice out.*{MY_TURN}")
    bob.type("qdy")
    await bob.sees("Forfeited")
    ladder = await listed(board, "ladder")
    assert ladder["cyd"] > 1200 > max(ladder["alice"], ladder["bob"])


async def test_an_unanswered_or_declined_challenge_moves_no_rating(board):
    await move(board, alice := await challenging(board, "alice", "bob"))
    alice.type("q")
    await challenge(board, alice, "bob")
    assert "bob has yet to answer your last challenge" in alice.text
    cyd = await board.member("cyd")
    await challenge(board, alice, "cyd")
    await move(board, alice)
    cyd.type("1pdy")
    await cyd.sees("Called off")
    await board.skip(3 * DAY + 1)
    await board.restart()
    await board.member("alice")
    games = await board.store.read(correspondence.of_member, 1)
    assert [game.outcome for game in games] == [Outcome.CALLED_OFF]
    assert await listed(board, "ladder") == {}


async def test_several_games_wait_at_once(board):
    for handle in "alice", "bob":
        await move(board, await challenging(board, handle, "cyd"))
    cyd = await board.member("cyd", lands_on="And 1 more")
    cyd.type("y")
    await move(board, cyd)
    cyd.type("q")
    await cyd.sees("YOUR TURN.*\n.*Their turn")


async def test_moves_from_one_address_are_not_rated(board):
    await move(board, alice := await challenging(board, "alice", "bob", source="127.0.0.2"))
    await call_and_move(board, "bob", source="127.0.0.2")
    alice.type("qdy")
    await alice.sees("Forfeited")
    assert await listed(board, "ladder") == {}


async def test_a_deleted_member_forfeits_at_their_turn(board):
    await under_way(board, "bob")
    await board.command("users", "delete", "alice", "--yes")
    bob = await board.member("bob")
    await board.advance(2)
    assert "bob won by forfeit" in bob.text


async def test_nobody_forfeits_while_the_door_is_closed(board):
    await under_way(board, "bob")
    await board.command("doors", "close", "worldbar")
    await board.advance(2)
    await board.skip(4 * DAY)
    await board.member("alice", lands_on="Your turn at Worldbar")


async def test_a_muted_member_cannot_challenge_and_a_guest_is_offered_sign_up(board):
    alice = await board.member("alice")
    bob = await board.member("bob")
    bob.type("wmyq")
    await bob.sees(MENU)
    alice.type("1p")
    await challenge(board, alice, "bob")
    assert "bob is not taking challenges" in alice.text
    (guest := await board.guest()).type("1pc")
    await guest.sees("Games by post are for members. Sign up")
