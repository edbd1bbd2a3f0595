import json

import pytest

from bbs.store import audit
from tests.features.uploads.poems import poem, poetry_board, stored, submit


@pytest.fixture
async def board(start_board, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "good").write_bytes(poem("Good", "a line", "secret word"))
    (tmp_path / "bad").write_bytes(poem("Bad", "orange"))
    (tmp_path / "huge").write_bytes(b"x" * 100_000)
    return await poetry_board(start_board, monkeypatch)


async def said(board, *words, status=0, **options):
    result = await board.command("poems", *words, **options)
    assert result.exit_code == status, result.output
    return result.output


async def test_check_prints_the_title_and_facts_and_stores_nothing(board):
    assert json.loads(await said(board, "check", "good", "--json")) == {"title": "Good", "lines": 2}
    assert '"Piped" passes' in await said(board, "check", "-", stdin=poem("Piped"))
    assert await stored(board) == []


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("check bad", "bad: line 2: nothing rhymes"),
        ("check huge", "over the limit"),
        ("check missing", "No such file"),
        ("import good --author nobody", 'no member has the handle "nobody"'),
        ("approve 7", 'no poem has the id or title "7"'),
        (f"approve {10**30}", "no poem has"),
        ("reject Roses --reason No", "is a stock poem"),
        ("export Roses good", "File exists"),
    ],
)
async def test_a_mistake_gets_one_line(board, words, cause):
    output = await said(board, *words.split(), status=1)
    assert (cause in output, output.count("\n")) == (True, 1)


async def test_import_goes_on_past_bad_files_and_notices_duplicates(board):
    await board.add_member("alice")
    output = await said(
        board, "import", "bad", "missing", "good", "good", "--author=ALICE", status=1
    )
    for line in (
        "bad: line 2",
        "missing: No such",
        '"Good", is waiting',
        "good: this is a duplicate",
    ):
        assert line in output
    assert [(entry.author, entry.status) for entry in await stored(board)] == [("alice", "waiting")]


async def test_export_gives_back_what_was_imported(board, tmp_path):
    await said(board, "import", "good", "--approve")
    await said(board, "export", "1", "copy")
    assert (tmp_path / "copy").read_bytes() == (tmp_path / "good").read_bytes()
    assert await said(board, "export", "good", "--public") == "Good\na line\n"
    assert await said(board, "export", "roses") == "Roses\nare red\nsecret thorns\n"


async def test_list_has_the_stock_and_every_upload(board):
    await said(board, "import", "good", "--approve")
    await submit(board, "alice", poem("=1+1\x1b[2J"))
    rows = json.loads(await said(board, "list", "--json"))
    assert [(row["id"], row["author"], row["status"]) for row in rows] == [
        (None, None, "stock"),
        (1, "sysop", "approved"),
        (2, "alice", "waiting"),
    ]
    assert rows[2]["at"] == "2026-03-11T12:00:00Z"
    assert "2,'=1+1" in await said(board, "list", "--csv")
    table = await said(board, "list", "--status", "waiting")
    assert (table.count("\n"), "\x1b" in table) == (2, False)


async def test_verdicts_reach_the_author_and_the_audit_log(board):
    await submit(board, "alice", poem("One"))
    caller = await board.member("alice")
    assert "give the author a reason" in await said(board, "reject", 1, "--reason= ", status=1)
    assert "at most 120" in await said(board, "reject", 1, "--reason", "x" * 121, status=1)
    await said(board, "reject", 1, "--reason", "Too short.")
    await board.advance(1)
    await caller.sees('Your poem "One" was rejected: Too short.')
    await said(board, "approve", 1)
    deeds = await board.store.read(audit.latest)
    assert [(entry.action, entry.handle, entry.detail) for entry in deeds] == [
        ("approve poem", "alice", "One"),
        ("reject poem", "alice", "One: Too short."),
    ]
