"""What one who only listens needs: no chatter, no silence, and no password read aloud."""

from tests.plain.test_connecting import answer_to, heard_by
from tests.support.board import MENU, PASSWORD
from tests.support.line_caller import LineCaller


async def test_the_console_tells_who_comes_but_not_each_step_that_they_take(board):
    await board.add_member("root", sysop=True)
    sysop = await board.dial_ssh("root", PASSWORD, "dumb")
    await sysop.sees("Goodbye")
    await answer_to(board, sysop, "!\r")
    ann = await board.plain("ann")
    await board.advance(2)
    assert "ann, Main menu" in await heard_by(board, sysop)
    start = len(sysop.received)
    await ann.enter("h")
    await board.advance(61)
    assert sysop.received[start:] == b""
    assert "ann, Reading the hiscores" in await answer_to(board, sysop, "look\r")
    users = await answer_to(board, sysop, "u\r2\r2\r")
    assert users.count("chosen") == 2


async def test_a_line_that_changes_nothing_is_answered(board):
    caller = await board.plain("ann")
    assert await caller.enter("back") == await caller.enter("menu") == f"Still here: {MENU} >"
    assert await caller.enter("/reply") == "There is no page to answer. >"
    assert "pgup does nothing here" in await caller.enter("pgup")
    await caller.enter("m", "c", "b")
    assert await caller.enter("door 1") == "That is chosen already. >"


async def test_look_and_the_common_words_are_explained_once(board):
    caller = await board.plain("ann")
    await caller.enter("n")
    assert await caller.enter("back") == f"{MENU} Type look to hear a page again. >"
    await caller.enter("n")
    assert await caller.enter("back") == f"{MENU} >"
    assert "look: the whole page again" in await caller.enter("?")
    assert "Anywhere: look, help, back" in await caller.enter("?")
    assert "whole page" not in caller.text


async def test_the_login_says_what_is_wrong_each_time_and_reads_no_password_back(board):
    await board.add_member("root", sysop=True)
    await board.add_member("ann")
    caller = await LineCaller(board).dial()
    assert "Sign up" not in await caller.enter("help")
    assert "/menu" not in await caller.enter("?")
    assert "A sysop logs in by SSH" in await caller.enter("root", "my-own-secret")
    assert "Not you? Type /back." in await caller.enter("ann")
    for _ in range(2):
        await caller.enter("a wrong one")
        assert "That is wrong." in caller.text
    assert "my-own-secret" not in caller.transcript


async def test_a_mistyped_command_is_not_said_to_the_room(board):
    ann = await board.plain("ann")
    bob = await board.plain("bob")
    await ann.enter("a")
    await bob.enter("a")
    assert "is no command" in await ann.enter("/lokk")
    await ann.enter(" /shrug")
    assert "/shrug" in await bob.read()
    assert "lokk" not in bob.transcript


async def test_a_waiting_room_says_who_is_in_it_and_then_prompts(board):
    ann = await board.plain("ann")
    bob = await board.plain("bob")
    await ann.enter("2", "l", "o")
    await bob.enter("2", "l", "1")
    assert "Players, 2 of 4: ann (host), bob" in await ann.read()
    assert ann.text.endswith(">")


async def test_a_member_is_chosen_by_handle_and_given_an_scp_line_that_runs(board):
    caller = await board.plain("Ann Lee")
    assert "FILE Ann_Lee@HOST" in await caller.enter("5", "upload")
    bob = await board.plain("bob")
    assert "To: Ann Lee" in await bob.enter("l", "w", "ann lee")


async def test_the_menu_and_whos_on_pass_over_other_callers_steps(board):
    on_the_menu = await board.plain("ann")
    at_whos_on = await board.plain("bob")
    await at_whos_on.enter("w")
    cy = await board.plain("cy")
    await board.advance(2)
    assert "3. Node 3, cy, Main menu" in await at_whos_on.read()
    await cy.enter("2", "l", "o")
    await board.advance(2)
    assert await on_the_menu.read() == await at_whos_on.read() == ""
    assert "table waiting" in await on_the_menu.enter("look")
    await at_whos_on.enter("page cy", "Good luck")
    assert "bob pages: Good luck. Type /reply" in await cy.read()


async def test_a_letter_is_read_by_its_number_and_is_new_until_then(board):
    ann = await board.plain("ann")
    bob = await board.plain("bob")
    await bob.enter("l")
    for middle in "The older one", "The newer one":
        await bob.enter("w", "ann", "Dear Ann,", middle, "Yours, Bob", ".", "y")
        await board.advance(60)
    assert (await ann.enter("l")).count("new, bob") == 2
    assert "Letter 2 of 2 From bob to ann" in await ann.enter("2")
    assert (await ann.enter("back")).count("new, bob") == 1
    await ann.enter("2")
    assert "Dear Ann, The newer one Yours, Bob" in await ann.enter("1")
    assert "To: bob" in await ann.enter("r")


async def test_each_score_table_is_told_whole_with_its_period(board):
    caller = await board.plain("ann")
    assert "all time, 0 players The lowest wins. No scores yet." in await caller.enter("h")
    assert "replay" not in caller.text
    assert "this week, 0 players The lowest wins. No scores yet." in await caller.enter("w")


async def test_settings_leaves_out_a_screens_own_and_reads_no_password_back(board):
    caller = await board.plain("ann")
    assert "A: Accept pages: yes" in await caller.enter("s")
    assert "Sprites" not in caller.text
    assert "Accept pages: no" in await caller.enter("accept")
    assert "not your password" in await caller.enter("p", "wrong", "my-new-one", "my-new-one")
    assert "my-new-one" not in caller.transcript
