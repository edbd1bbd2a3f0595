import json

from bbs.store import users

PLEA = "The line costs money.\n\nPay at example.com/{R}tip"


async def with_plea(board):
    assert (await board.command("donations", "plea", "-", stdin=PLEA)).exit_code == 0
    return board


async def books(board):
    return json.loads((await board.command("donations", "list", "--json")).output)


async def test_without_a_plea_none_are_being_taken(board):
    alice = await board.member("alice")
    alice.type("dp")
    await alice.sees(r"(?s)No donations are being taken.*No donations are being taken")
    assert "Suggested" not in alice.text
    assert await books(board) == []


async def test_a_pledge_is_confirmed_and_the_donor_is_told_the_count(board):
    await with_plea(board)
    await board.command("donations", "add", "20", "--name", "Secret Santa")
    alice = await board.member("alice")
    bob = await board.guest()
    alice.type("d")
    await alice.sees(r"(?s)example.com/\{R\}tip.*Suggested: \$5.00")
    alice.type("p\r\r")
    await alice.sees(r"\$5.00 . pledged")
    assert "so far" not in alice.text

    await board.command("donations", "confirm", 2)
    await board.advance(3)
    await alice.sees(r"Thank you for your \$5.00! That makes 2 donations so far")
    await alice.sees(r"\$5.00 . received")
    bob.type("d")
    await bob.sees("♥ alice")
    assert not any(secret in bob.text for secret in ("Santa", "so far", "$20"))

    alice.type("a")
    await alice.sees(r"(?s)You stay anonymous.*2 donations so far")
    bob.type("qd")
    await bob.sees("Everyone who calls and plays")


async def test_a_bad_amount_is_asked_again_and_a_pledge_can_be_withdrawn(start_board):
    board = await with_plea(await start_board('[board]\nsuggested_donation = "4 EUR"'))
    alice = await board.member("alice", "xterm")
    alice.type("dplots\r")
    await alice.sees("'lots' is not an amount")
    alice.type("7,50\r")
    alice.press("down", "enter")
    await alice.sees("7.50 EUR . pledged")
    [pledge] = await books(board)
    assert (pledge["minor_units"], pledge["currency"], pledge["public"]) == (750, "EUR", False)
    alice.type("wy")
    await alice.sees("The board handles no payments")
    assert await books(board) == []


async def test_only_clear_removes_the_plea(board):
    await with_plea(board)
    assert "--clear" in (await board.command("donations", "plea", "-", stdin="\n")).output
    assert PLEA in (await board.command("donations", "plea")).output
    assert "No donations" in (await board.command("donations", "plea", "--clear")).output


async def test_a_guest_is_offered_sign_up(board):
    guest = await (await with_plea(board)).guest()
    guest.type("dp")
    await guest.sees("Pledges are for members")


async def test_a_long_plea_scrolls_and_a_longer_one_is_refused(board):
    lines = [f"line {number}" for number in range(1, 42)]
    refused = await board.command("donations", "plea", "-", stdin="\n".join(lines))
    assert refused.exit_code == 1
    assert "40 lines" in refused.output
    await board.command("donations", "plea", "-", stdin="\n".join(lines[:40]))
    guest = await board.guest()
    guest.type("d")
    guest.press(*["pgdn"] * 6)
    await guest.sees("line 40")


async def test_the_console_writes_the_plea_and_keeps_the_books(board):
    console = await board.console()
    console.type("dpFive dollars,\rplease.\t")
    await console.sees("The plea is saved")
    alice = await board.member("alice")
    alice.type("d")
    await alice.sees(r"Five dollars, +.\n. please\.")
    alice.type("p\r\r")
    await alice.sees("pledged")
    console.type("nAnn Lee\r3 GBP\ry")
    await console.sees(r"confirmed +2026-03-11 +Ann Lee +£3.00 +by name")
    console.type("c6\r")
    await console.sees(r"confirmed +2026-03-11 +alice +\$6.00")
    assert (await board.command("donations", "total")).output == "2 donations: £3.00, $6.00\n"
    again = await board.command("donations", "confirm", 1)
    assert (again.exit_code, "already confirmed" in again.output) == (1, True)
    console.type("tdy")
    await console.sees(r"1 donation: \$6.00")


async def test_a_deleted_members_gift_stays_in_the_books_without_their_name(board):
    await with_plea(board)
    alice = await board.member("alice")
    alice.type("dp\r\r")
    await alice.sees("pledged")
    words = "--handle", "alice", "--name", "Alice Liddell", "--note", "by cheque", "--public"
    await board.command("donations", "add", "9", *words)
    await board.store.write(users.delete, 1)
    [kept] = await books(board)
    assert (kept["amount"], kept["handle"], kept["name"], kept["note"]) == ("9.00", None, "", "")
    assert not kept["public"]
