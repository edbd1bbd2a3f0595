import gc
import weakref

import pytest

from tests.support.board import MENU, PASSWORD
from tests.support.doors import TOYS


async def test_calling_back_on_another_terminal_finds_the_game_paused(toys):
    first = await toys.member("alice")
    first.type("1\r++")
    await toys.advance(2)
    first.drop()
    await toys.advance(60)
    second = await toys.member("alice", "xterm", ssh=True, lands_on="count 2 ticks 4")
    assert MENU.encode() not in second.received
    await toys.advance(5)
    assert "Paused" in second.text
    second.type("+")
    await toys.advance(1)
    assert "count 2 ticks 6" in second.text


async def test_any_screen_is_resumed_with_what_was_typed_on_it(toys):
    first = await toys.member("alice")
    first.type("cHalf a thought")
    await first.sees("Half a thought")
    first.drop()
    await toys.member("alice", lands_on="Half a thought")


async def test_a_held_node_shows_as_held_and_expires(toys):
    alice = await toys.member("alice")
    bob = await toys.member("bob")
    alice.type("s")
    await alice.sees("Test the speaker")
    alice.drop()
    bob.type("w")
    await toys.skip(299)
    assert "Settings (held)" in bob.text
    await toys.advance(3)
    assert "1 on now" in bob.text


async def test_the_right_password_takes_over_a_frozen_call_and_a_wrong_one_does_not(toys):
    frozen = await toys.member("alice")
    frozen.type("s")
    again = await toys.call()
    again.type("alice\rwrong\r")
    await again.sees("That is wrong")
    assert not frozen.hung_up
    again.type(f"{PASSWORD}\r")
    await again.sees("Test the speaker")
    await frozen.is_hung_up_on()
    assert "called from somewhere else" in frozen.text
    assert len(toys.inner.nodes) == 1


@pytest.mark.parametrize("dropped", [True, False])
async def test_a_node_in_the_console_resumes_at_the_main_menu(toys, dropped):
    sysop = await toys.member("root", sysop=True)
    sysop.type("!u")
    await sysop.sees("Joined")
    if dropped:
        sysop.drop()
    again = await toys.member("root", sysop=True)
    assert b"Joined" not in again.received


async def test_held_nodes_give_way_to_members_and_never_to_guests(start_board):
    board = await start_board("[limits]\nnodes = 2", doors=TOYS)
    alice = await board.member("alice")
    await board.member("bob")
    alice.drop()
    guest = await board.call()
    guest.type("guest\r")
    await guest.sees("The board is full")
    await board.member("carol")
    await board.settle()
    assert [node.caller.handle for node in board.inner.nodes] == ["bob", "carol"]


async def test_an_ended_calls_node_is_freed_without_a_collection(toys):
    alice = await toys.member("alice")
    alice.press("1", "enter", "+", "ctrl+x")
    await toys.settle()
    node = weakref.ref(*toys.inner.nodes)
    gc.disable()
    try:
        alice.type("g")
        await alice.is_hung_up_on()
        await toys.advance(3)
        assert node() is None
    finally:
        gc.enable()


async def test_a_guests_node_is_not_held(toys):
    (await toys.guest()).drop()
    await toys.settle()
    assert not len(toys.inner.nodes)


async def test_characters_chosen_at_the_prompt_apply_to_the_resumed_node(toys):
    (await toys.member("alice")).drop()
    again = await toys.call("xterm")
    again.type(f"\talice\r{PASSWORD}\r")
    await again.sees(MENU)
    assert again.text.isascii()


async def test_a_page_waits_for_a_held_node(toys):
    alice = await toys.member("alice")
    bob = await toys.member("bob")
    alice.drop()
    bob.type("wpAre you there?\r")
    await toys.advance(60)
    await toys.member("alice", lands_on="bob pages: Are you there")
