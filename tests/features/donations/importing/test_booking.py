import json
from pathlib import Path

import pytest

from bbs.features.donations.importing import booking
from bbs.store import StoreError, notifications
from bbs.store.community import donations
from bbs.store.community.donations import Terms

SAMPLES = Path(__file__).with_name("samples")


async def run(board, text, *options):
    return await board.command("donations", "import", "-", *options, stdin=text)


async def books(board):
    listed = json.loads((await board.command("donations", "list", "--json")).output)
    return [(each["status"], each["handle"] or each["name"], each["amount"]) for each in listed]


@pytest.mark.parametrize("path", sorted(SAMPLES.iterdir()), ids=lambda path: path.stem)
async def test_a_second_import_adds_nothing(board, path):
    await board.command("donations", "import", path)
    first = await books(board)
    again = await board.command("donations", "import", path)
    assert f"0 donations added, 0 matched, {len(first)} imported before" in again.output
    assert await books(board) == first != []


async def test_the_boards_own_export_adds_only_what_the_books_lack(board):
    await board.command("donations", "import", SAMPLES / "stripe.csv")
    for _ in range(2):
        await board.command("donations", "add", "5")
    first = await books(board)
    export = (await board.command("donations", "list", "--csv")).stdout
    assert "0 donations added, 0 matched, 5 imported before" in (await run(board, export)).output
    await board.command("donations", "delete", "5")
    assert "1 donation added" in (await run(board, export)).output
    assert sorted(await books(board)) == sorted(first)


async def test_the_manuals_example_is_what_it_prints(board):
    result = await board.command("donations", "import", SAMPLES / "stripe.csv")
    assert result.output in (SAMPLES.parents[4] / "docs/features/donations.md").read_text("utf-8")


async def test_a_bad_row_or_a_dry_run_changes_nothing(board):
    good = "Date,Amount\n2026-03-01,5\n"
    bad = await run(board, good + "2026-03-02,lots")
    assert (bad.exit_code, "line 3" in bad.output) == (1, True)
    assert "1 donation added" in (await run(board, good, "--dry-run")).output
    assert await books(board) == []


async def test_a_failure_half_way_keeps_nothing(board, monkeypatch):
    def fail_on_the_second(db, donation, count, at):
        if count == 2:
            raise StoreError("the disk is full")

    monkeypatch.setattr(booking, "thank", fail_on_the_second)
    assert (await run(board, "Date,Amount\n2026-03-01,5\n2026-03-02,6")).exit_code == 1
    assert await books(board) == []


async def test_options_settle_what_the_file_leaves_open(board):
    text = "Tag;Wer;Wieviel\n01/02/2026;Eva;1.000"
    options = ["--map", "date=Tag,amount=Wieviel", "--map", "name=Wer", "--currency", "eur"]
    assert "--decimal" in (await run(board, text, *options)).output
    options += ["--decimal", "comma"]
    assert "--date-format" in (await run(board, text, *options)).output
    result = await run(board, text, *options, "--date-format", "dmy")
    assert "added 1,000.00 EUR on 2026-02-01 from Eva" in result.output


async def test_a_payment_confirms_its_pledge_and_matches_the_sysops_own_entry(board):
    alice = await board.add_member("alice")
    for minor in 700, 500:
        await board.store.write(
            donations.add, Terms(alice.id, "", minor, "USD", "2026-03-01", True)
        )
    await board.command("donations", "add", "1250", "--name", "okafor, ada", "--date", "2026-03-22")
    result = await board.command("donations", "import", SAMPLES / "paypal.csv")
    assert "line 2: $5.00 confirms pledge 2, from alice" in result.output
    assert await books(board) == [
        ("pledged", "alice", "7.00"),
        ("confirmed", "okafor, ada", "1250.00"),
        ("confirmed", "Søren Møller", "12.50"),
        ("confirmed", "alice", "5.00"),
    ]
    [letter] = await board.store.read(notifications.of_member, alice.id)
    assert "3 donations so far" in letter.text


async def test_a_later_refund_is_pointed_out_and_a_deleted_donation_stays_deleted(board):
    heading, *rows = (SAMPLES / "paypal.csv").read_text("utf-8").splitlines()
    gift, refund = (f"{heading}\n{row}" for row in rows[3:5])
    await run(board, gift)
    assert "the books still have $20.00 as donation 1" in (await run(board, refund)).output
    await board.command("donations", "delete", 1)
    await run(board, gift)
    assert await books(board) == []
