import sqlite3
from contextlib import closing
from dataclasses import replace

import pytest

from bbs.store import audit
from bbs.store.games import uploads
from tests.features.uploads.poems import DOOR, POEMS, enter, poem, stored, submit


@pytest.fixture
async def board(start_board):
    return await start_board("[limits]\nidle_minutes = 2", doors=[DOOR])


async def reviewing(board, *lines):
    await submit(board, "alice", poem("Ode", *lines))
    sysop = await board.member("boss", sysop=True)
    sysop.press("!", "r")
    await sysop.sees(r"Ode +poems +alice +2026-03-11 +waiting")
    return sysop


async def test_the_sysop_watches_and_approves_and_the_author_is_told(board):
    sysop = await reviewing(board, "first", "second")
    alice = await board.member("alice")
    sysop.press("enter")
    await sysop.sees("Reading: Ode")
    sysop.press("space")
    await board.advance(10)
    assert "Reading: first" not in sysop.text
    sysop.press("space")
    await board.advance(6)
    await sysop.sees("Reading: second")
    sysop.press("a")
    await sysop.sees("Ode .* approved")
    await alice.sees('Your poem "Ode" is approved')
    await (await enter(alice)).sees("Ode by alice")
    [entry] = await board.store.read(audit.latest)
    assert (entry.actor, entry.action, entry.detail) == ("boss", "approve poem", "Ode")


async def test_a_doors_stock_is_read_while_others_can_still_write(start_board, monkeypatch):
    databases = []

    def stock():
        for path in databases:
            with closing(sqlite3.connect(path, timeout=1)) as other:
                other.execute("BEGIN IMMEDIATE")
        return []

    poems = replace(POEMS, stock=stock)
    monkeypatch.setattr("bbs.features.uploads.commands._upload_kinds", lambda: {"poems": poems})
    board = await start_board(doors=[replace(DOOR, uploads=[poems])])
    sysop = await reviewing(board)
    databases.append(board.inner.data.database)
    sysop.press("a")
    await sysop.sees("Ode .* approved")
    result = await board.command("poems", "reject", "Ode", "--reason", "Too sad.")
    assert result.exit_code == 0, result.output


async def test_the_whole_text_can_be_read(board):
    sysop = await reviewing(board, *["la"] * 30, "{R}the last word")
    sysop.press("t", "end")
    await sysop.sees(r"\{R\}the last word")


async def test_a_rejection_needs_a_reason(board):
    sysop = await reviewing(board)
    sysop.press("x", "enter")
    await sysop.sees("give the author a reason")
    sysop.type("\rxToo sad.\r")
    await sysop.sees(r"Ode .* rejected[\s\S]*Rejected: Too sad.")
    assert [entry.reason for entry in await stored(board)] == ["Too sad."]


async def test_taking_out_an_approved_upload_asks_first(board):
    sysop = await reviewing(board)
    sysop.press("a", "x")
    await sysop.sees("Take it out?")
    sysop.type("yCopied.\r")
    await sysop.sees("Ode .* rejected")


async def test_what_was_withdrawn_meanwhile_is_not_approved(board):
    sysop = await reviewing(board)
    [entry] = await stored(board)
    await board.store.write(uploads.withdraw, entry.id, entry.user_id)
    await submit(board, "alice", poem("Ode", "unseen"))
    sysop.press("a")
    await sysop.sees("withdrawn")
    assert [entry.status for entry in await stored(board)] == ["waiting"]


async def test_watching_a_long_preview_is_not_idle(board):
    sysop = await reviewing(board, *["la"] * 100)
    sysop.press("enter")
    await board.advance(150)
    assert not sysop.hung_up
    assert "Space pause" in sysop.text


async def test_a_preview_that_breaks_is_reported(board, caplog):
    sysop = await reviewing(board, "stage fright")
    sysop.press("enter")
    await board.advance(2)
    await sysop.sees("could not show this poem")
    caplog.clear()
