"""The board's own pages, by whole lines at 40 columns."""

from dataclasses import replace

import pytest

from bbs.store import dailies
from bbs.store.games import duels
from bbs.store.games.dailies import Try
from tests.plain.test_connecting import answer_to
from tests.support.board import MENU, PASSWORD
from tests.support.doors import COUNTER


async def test_a_page_is_told_once_and_look_repeats_it(board):
    caller = await board.plain("ann")
    whole = await caller.enter("who's on")
    assert "1. " in whole
    assert (await caller.enter("look")).startswith(whole.removesuffix(" >"))
    assert await caller.enter("back") == f"{MENU} >"
    assert "H: Hiscores" in await caller.enter("?")
    assert "Call back, on any terminal or in a browser" in await caller.enter("help")
    assert await caller.enter("frobnicate") == (
        '"frobnicate" means nothing here. Type ? for what does. >'
    )
    assert await caller.enter("z") == "z does nothing here. Type ? for what does. >"


async def test_clocks_make_no_chatter_and_the_idle_warning_comes_once(start_board):
    board = await start_board("[board]\ndaily_minutes = 60\n[limits]\nidle_minutes = 5")
    on_the_menu = await board.plain("ann")
    at_whos_on = await board.plain("bob")
    await at_whos_on.enter("w")
    await on_the_menu.read()
    await board.advance(230)
    assert await on_the_menu.read() == await at_whos_on.read() == ""
    await board.advance(60)
    assert (await on_the_menu.read()).count("Still there?") == 1


async def test_a_page_from_another_caller_leaves_a_half_typed_line_whole(board):
    ann = await board.member("ann", "dumb", lands_on="Goodbye")
    bob = await board.plain("bob")
    ann.type("hisc")
    await board.settle()
    start = len(ann.received)
    await bob.enter("w", "page 1", "Are you there?")
    assert ann.received[start:].decode().endswith("Type /reply to answer.\r\n> hisc")
    assert "Hiscores" in await answer_to(board, ann, "ores\r")
    await answer_to(board, ann, "/reply\rI am\r")
    assert "I am" in await bob.read()


async def test_hot_keys_act_at_once_but_not_where_text_is_typed(board):
    ann = await board.member("ann", "dumb", lands_on="Goodbye")
    await answer_to(board, ann, "hotkeys\r")
    assert "One-liners" in await answer_to(board, ann, "o")
    assert "ann, quite so" in await answer_to(board, ann, "wquite so\r")
    assert "Hot keys are off." in await answer_to(board, ann, "/hotkeys\r")
    assert await answer_to(board, ann, "q") == "q"


async def test_a_chat_gives_each_new_line_once_and_no_more_prompts(board):
    ann = await board.plain("ann")
    bob = await board.plain("bob")
    await ann.enter("a")
    await bob.enter("a")
    await ann.read()
    for n in range(14):
        await bob.enter(f"line {n // 2}")
        assert (await ann.read()).endswith(f"bob, line {n // 2}")
        assert ann.text.count("line") == 1
        await board.advance(5)


async def test_a_long_list_comes_thirty_rows_at_a_time(board):
    for n in range(40):
        await board.add_member(f"member {n:02}")
    await board.add_member("root", sysop=True)
    caller = await board.dial_ssh("root", PASSWORD, "dumb")
    await caller.sees("Goodbye")
    assert "That is 30 of 41." in await answer_to(board, caller, "!\ru\r")
    rest = await answer_to(board, caller, "more\r")
    assert "41. root, Joined" in rest
    assert "30. " not in rest
    assert "There is no more." in await answer_to(board, caller, "more\r")
    assert "member 34" in await answer_to(board, caller, "delete 35\r")


@pytest.mark.parametrize("lines", [("1", ""), ("1", "y"), ("1", "k"), ("3", "l"), ("t", "1")])
async def test_games_in_real_time_need_a_screen_and_use_nothing_up(board, lines):
    caller = await board.plain("ann")
    assert "needs a screen" in await caller.enter(*lines[:1]) + await caller.enter(*lines[1:])
    assert "needs a screen" in caller.text
    today = board.inner.calendar.today().isoformat()
    assert await board.store.read(dailies.state, today, "rush-hour", 1) is Try.NONE


async def test_watching_needs_a_screen_and_the_player_isnt_told(toys):
    player = await toys.member("ann")
    player.type("1\r")
    caller = await toys.plain("bob")
    assert "Watching needs a screen" in await caller.enter("w", "watch 1")
    assert "is watching" not in player.text


async def test_lines_sent_as_a_match_starts_meet_its_first_screen(board):
    caller = await board.plain("ann")
    heard = await caller.enter("2", "l", "o", "t", "hello", "", "score")
    assert "ann: hello" in heard
    assert "means nothing" not in heard


async def test_a_text_that_is_too_long_is_refused_and_the_rest_is_kept(board):
    caller = await board.plain("ann")
    await caller.enter("c", "The first line")
    assert "there is room for 600" in await caller.enter("x" * 700)
    assert "at most 4,000 characters" in await caller.enter("x" * 5000)
    assert "The first line" in await caller.enter("/look")


async def test_a_track_can_be_pasted_and_zmodem_is_not_tried(board):
    caller = await board.plain("ann")
    await caller.enter("5", "upload")
    assert "ZMODEM" not in caller.text
    assert "has no ZMODEM" in await caller.enter("z")
    track = (
        "Title: By lines\nDescription: Straight on.\nStart: 1,1 E\n"
        "| XX | XX | XX | XX | XX |\n| XX | -- | -- | FE | XX |\n"
        "| XX | <> | -- | -- | XX |\n| XX | XX | XX | XX | XX |\n\nSolution:\nforward 2"
    )
    await caller.enter("paste", *track.split("\n"), "/send")
    await caller.enter("")
    assert "By lines" in await caller.enter("look")


async def test_a_dare_that_needs_a_screen_waits_for_one(start_board):
    board = await start_board(doors=[replace(COUNTER, needs_screen=True)])
    sender = await board.member("ann")
    sender.type("1\r+f")
    await board.settle()
    bob = await board.add_member("bob")
    (game,) = await board.store.read(duels.sendable, 1)
    now = board.inner.calendar.now()
    await board.store.write(duels.send, game.result_id, bob.id, now)
    before = await board.store.read(duels.waiting, bob.id, now)
    caller = await board.plain("bob")
    assert "needs a screen" in await caller.enter("v", "")
    assert await board.store.read(duels.waiting, bob.id, now) == before != []


async def test_a_guest_signs_up_in_mid_call_and_changes_their_password(board):
    caller = await board.plain()
    assert "Welcome, Cy." in await caller.enter("sign up", "Cy", PASSWORD, PASSWORD)
    await caller.enter("settings", "change password")
    assert caller.client.hides_typing
    assert "has been changed" in await caller.enter(PASSWORD, "/look here", "/look here")
    assert "Turn it off?" in await caller.enter("plain text")


async def test_a_door_in_the_list_has_only_its_own_number(board):
    caller = await board.plain("ann")
    await caller.enter("3", "/menu")
    assert "5 doors Get Rich Quake, door 3" in await caller.enter("/")
    assert "Rush Hour" in await caller.enter("1")
