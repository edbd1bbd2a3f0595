"""Rivals, pages, the wall, sound and the other things that make a board feel lived in."""

import re
from datetime import timedelta

from bbs.doors.testing.clock import NOON
from bbs.store import scores
from bbs.store.games.scores import TableKey
from bbs.ui.html import as_html
from tests.support.board import MENU


async def scoring(board, handle, points):
    caller = await board.member(handle)
    caller.type("1\r" + "+" * points + "f")
    await caller.sees("Your rank")
    caller.press("ctrl+x")
    await caller.sees(MENU)
    return caller


async def test_a_beaten_member_hears_live_and_one_key_opens_the_table(toys):
    alice = await scoring(toys, "alice", 2)
    await scoring(toys, "bob", 3)
    await toys.advance(2)
    assert "bob took your record in Counter: Points, with 3 points." in alice.lines[23]
    assert "R bob took your record" in alice.text
    alice.type("r")
    await alice.sees("Your rank: 2")
    await toys.restart()
    assert "took your" not in (await toys.member("alice")).text


async def test_a_rivals_handle_in_a_notification_leads_to_their_card(toys):
    alice = await scoring(toys, "alice", 2)
    await scoring(toys, "bob", 3)
    await toys.advance(2)
    alice.type("n")
    await alice.sees("Letters for you")
    page = as_html(toys.inner.nodes.of_member(1).content())
    assert re.search(r'href="/members/bob"[^>]*>bob</a> took your record', page)


async def test_a_member_who_is_away_hears_at_the_next_call(toys):
    await scoring(toys, "ann", 5)
    (await scoring(toys, "bob", 2)).type("g")
    await scoring(toys, "cyd", 3)
    await toys.restart()
    assert "cyd took your place, number 2," in (await toys.member("bob")).text
    assert "took your" not in (await toys.member("ann")).text


async def test_hiscores_show_today_this_week_and_all_time_with_ones_own_rank(toys):
    for n in range(20):
        member = await toys.add_member(f"user{n}")
        at = NOON - timedelta(days=[30, 2, 0][min(n // 8, 2)])
        key = TableKey("counter", "points")
        await toys.store.write(scores.add, key, member.id, 100 - n, 0, int(at.timestamp()))
    caller = await toys.member("user19")
    for key, players in ("h", 20), ("w", 12), ("t", 4):
        caller.type(key)
        await caller.sees(f" {players} players")
        assert f"Your rank: {players}, with 81 points" in caller.text


async def test_a_page_appears_on_the_bottom_row_and_takes_no_key(toys):
    alice = await toys.member("alice")
    bob = await toys.member("bob")
    alice.type("1\r")
    bob.type("wp\x1b[31m{R}hi\r")
    await alice.sees("bob pages: {R}hi")
    alice.type("+")
    await alice.sees("count 1")
    assert "bob pages" in alice.lines[23]
    await toys.advance(8)
    assert "Ctrl+X leave" in alice.lines[23]


async def test_pages_are_rate_limited_and_the_wait_is_named(toys):
    _ = await toys.member("alice")
    bob = await toys.member("bob")
    bob.type("w" + "phi\r" * 9)
    await bob.sees("Not so fast. Wait 6 seconds")
    await toys.advance(6)
    bob.type("\r")
    await bob.sees("Sent to alice")


async def test_one_key_answers_a_page_from_inside_a_game_at_the_pace_of_talk(toys):
    alice = await toys.member("alice")
    bob = await toys.member("bob")
    alice.type("1\r+")
    bob.type("wphello\r")
    await alice.sees(r"bob pages: hello \(Ctrl\+P answers")
    for n in range(10):
        for caller, other, name in (alice, bob, "alice"), (bob, alice, "bob"):
            caller.press("ctrl+p", *f"line {n}", "enter")
            await toys.settle()
            other.press("ctrl+p")
            await other.sees(rf"{name} pages: line {n} .*\n.*\n.*Your answer")
    alice.press("enter", "+")
    await alice.sees("count 2")


async def test_an_answer_to_a_member_who_has_hung_up_goes_as_a_letter(toys):
    alice = await toys.member("alice")
    bob = await toys.member("bob")
    bob.type("wpbye\rqg")
    await bob.is_hung_up_on()
    alice.press("ctrl+p", *"see you", "tab", "y")
    await alice.sees("Your letter to bob is in the post")
    await toys.member("bob", lands_on="A letter from alice: see you")


async def test_muting_hides_pages_and_one_liners_for_good_until_undone(toys):
    alice = await toys.member("alice")
    bob = await toys.member("bob")
    bob.type("owbuy my stuff\rq")
    await toys.advance(1)
    assert "bob: buy my stuff" in alice.text
    alice.type("omy")
    await alice.sees("bob is muted")
    await toys.restart()
    alice = await toys.member("alice")
    bob = await toys.member("bob")
    bob.type("wp")
    await bob.sees("alice is not taking pages")
    assert b"stuff" not in alice.received
    alice.type("sm\rq")
    await alice.sees("bob: buy my stuff")


async def test_the_wall_is_for_members_and_rate_limited(toys):
    guest = await toys.guest()
    alice = await toys.member("alice")
    guest.type("ow")
    await guest.sees("The wall is for members")
    alice.type("o" + "".join(f"wline {n}\r" for n in range(4)))
    await alice.sees("Wait 10 minutes")
    alice.press("esc")
    await toys.settle()
    assert "line 2" in alice.text
    assert "line 3" not in alice.text


async def test_last_callers_are_listed_newest_first(toys):
    for handle in "ann", "bob":
        (await toys.member(handle)).type("g")
        await toys.skip(3600)
    caller = await toys.guest()
    caller.type("w")
    await caller.sees(r"bob +1h ago.*\n.*ann +2h ago")


async def test_ctrl_g_cycles_the_three_modes_on_syncterm_and_is_remembered(toys):
    caller = await toys.member("alice")
    caller.type("1\r")
    heard = []
    for _ in range(3):
        caller.press("+")
        await toys.advance(2)
        heard.append((len(caller.tunes), caller.bells))
        caller.press("ctrl+g")
    assert heard == [(1, 0), (1, 1), (1, 1)]
    caller.press("ctrl+g")
    await caller.sees("Sound: bell")
    await toys.restart()
    assert "Sound: bell" in (await toys.member("alice")).text


async def test_elsewhere_ctrl_g_skips_the_speaker_and_only_settings_force_it(toys):
    caller = await toys.member("alice", "xterm")
    caller.press("ctrl+g", "ctrl+g", "1", "enter", "+", "ctrl+x", "s")
    await caller.sees("Sound +off")
    assert b"\x1b[|" not in caller.received
    caller.type("tn")
    await toys.settle()
    assert b"\x1b[|MB" in caller.received
    assert "Sound                   off" in caller.text
    caller.type("ty")
    await caller.sees("Sound +speaker")


async def test_a_chosen_character_set_is_remembered_for_that_terminal(toys):
    caller = await toys.member("alice", "xterm")
    caller.type("sc")
    await caller.sees("Characters +ASCII")
    await toys.restart()
    assert (await toys.member("alice", "xterm")).text.isascii()
    assert "█" in (await toys.member("alice", "syncterm")).text


async def test_ctrl_l_repaints_a_spoilt_screen(toys):
    caller = await toys.guest()
    whole = caller.text
    caller.emulator.feed(b"\x1b[2J")
    caller.press("ctrl+l")
    await toys.settle()
    assert caller.text == whole


async def test_a_page_that_was_missed_waits_on_the_doormat(toys):
    alice = await toys.member("alice")
    bob = await toys.member("bob")
    alice.type("1\r")
    bob.type("wpFancy a game?\r")
    await toys.advance(30)
    assert "Fancy" not in alice.text
    alice.press("ctrl+x")
    await alice.sees("N bob pages: Fancy a game")
    alice.type("n")
    await alice.sees(r"Pages during this call[^$]*bob pages: Fancy a game")
    alice.type("q")
    await alice.sees(MENU)
    assert "Fancy" not in alice.text


async def test_a_full_one_liner_shows_whole_and_says_that_it_is_full(toys):
    alice = await toys.member("alice")
    alice.type("owFirst" + "!" * 70)
    await alice.sees(" 0 left")
    assert "First" + "!" * 51 + " " in alice.text


async def test_a_comment_left_by_ctrl_x_is_there_on_return_until_it_is_sent(toys):
    alice = await toys.member("alice")
    alice.press(*"cDear sysop", "ctrl+x")
    await alice.sees(MENU)
    alice.type("c, thanks")
    await alice.sees("Dear sysop, thanks")
    alice.type("\tyc")
    await toys.settle()
    assert ("Only the sysop" in alice.text, "Dear" in alice.text) == (True, False)
    assert "Dear sysop, thanks" in (await toys.command("comments", "list")).output


async def test_a_table_says_when_the_lowest_score_wins(board):
    (guest := await board.guest()).type("h")
    await guest.sees(r"Top 15[\s\S]*lowest wins")
    guest.press("right")
    await guest.sees("Rush Hour: Peak")
    await board.settle()
    assert "lowest wins" not in guest.text
