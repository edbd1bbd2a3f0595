import pytest
from hypothesis import given
from hypothesis import strategies as st

from bbs.ansi import Key
from bbs.features.uploads.page import file_name
from bbs.features.uploads.paste import Paste
from tests.features.uploads.poems import (
    POEMS,
    at_upload_screen,
    enter,
    judge,
    poem,
    stored,
    submit,
)


async def test_a_guest_is_told_to_sign_up(board):
    caller = await enter(await board.guest())
    caller.press("u")
    await caller.sees("Only members can upload")


async def test_the_screen_gives_the_scp_command(board):
    caller = await at_upload_screen(board)
    assert f"scp -P {board.ssh_port} FILE alice@HOST:poems/" in caller.text


@pytest.mark.parametrize("terminal", ["syncterm", "xterm"])
@pytest.mark.parametrize("line_end", ["\r", "\n", "\r\n", "\r\r"])
async def test_a_paste_reads_the_same_from_any_terminal(board, terminal, line_end):
    text = "Café {Y}\nwho?\n\n\tq and z\n"
    caller = await at_upload_screen(board, terminal=terminal)
    caller.type("p" + text.replace("\n", line_end) + "\x04")
    await caller.sees(r'"Café \{Y\}" passed the check')
    assert [entry.content.text for entry in await stored(board)] == [text]


async def test_a_marked_paste_needs_no_key_first_and_cannot_finish_itself(board):
    caller = await at_upload_screen(board)
    caller.paste("Quiet\none\x04\norange\n")
    await caller.sees("3 orange")
    caller.press("ctrl+d")
    await caller.sees(r"Not accepted[\s\S]*line 3: nothing rhymes[\s\S]*► +3  orange")
    assert await stored(board) == []


async def test_a_paste_can_be_corrected_or_cancelled(board):
    caller = await at_upload_screen(board, terminal="xterm")
    caller.type("pwrong\x15Right\rlinx\x7fe")
    await caller.sees(r"1 Right.*\n.*2 line ")
    caller.press("esc")
    await caller.sees("Nothing yet")


async def test_a_huge_paste_is_refused_and_none_of_it_reaches_a_menu(board):
    caller = await at_upload_screen(board)
    caller.type("p" + "q z w y\r" * 20_000)
    await caller.sees("160,000 of 65,536 bytes - too big")
    caller.press("ctrl+d")
    await caller.sees("over the limit of 65,536 bytes")
    caller.press("enter", "q")
    await caller.sees(r"strays: \[\]")


async def test_the_fate_of_earlier_uploads_shows(board):
    for title in "First", "Second", "Third":
        await submit(board, "alice", poem(title))
    await submit(board, "bob", poem("Other"))
    await judge(board, "approve", "First")
    await judge(board, "reject", "Second", "--reason", "It doesn't {R}scan.")
    caller = await at_upload_screen(board)
    await caller.sees(
        r"1 waiting.*\n.*Third .*waiting.*\n.*Second .*rejected.*\n.*First .*approved"
    )
    assert "Other" not in caller.text
    caller.press("down")
    await caller.sees(r"The sysop says: It doesn't \{R\}scan.")


async def test_only_what_is_not_approved_can_be_withdrawn(board):
    await submit(board, "alice", poem("Kept"))
    await submit(board, "alice", poem("Regretted"))
    await judge(board, "approve", "Kept")
    caller = await at_upload_screen(board)
    caller.press("w", "n")
    await board.settle()
    assert len(await stored(board)) == 2
    caller.press("w", "y", "w")
    await caller.sees("only the sysop can take it out")
    assert [entry.content.title for entry in await stored(board)] == ["Kept"]


@given(st.lists(st.sampled_from(["a", "é", "enter", "tab", "backspace", "ctrl+u", "up"])))
def test_a_paste_counts_its_bytes_and_keeps_no_more_than_its_limit(keys):
    paste = Paste(limit=6)
    for key in keys:
        paste.press(Key(key))
        kept = len("\n".join(paste.lines).encode())
        assert kept == paste.size or kept <= paste.limit < paste.size


@pytest.mark.parametrize(
    ("title", "name"),
    [("Café au lait!", "poem-cafe-au-lait.txt"), ("../.x", "poem-x.txt"), ("詩", "poem.txt")],
)
def test_a_download_has_a_harmless_name(title, name):
    assert file_name(title, POEMS) == name


async def test_the_open_list_shows_an_upload_that_came_another_way(board):
    caller = await at_upload_screen(board)
    await submit(board, "alice", poem("By scp"))
    await caller.sees("By scp")
