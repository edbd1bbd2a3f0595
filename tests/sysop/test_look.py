"""The sysop's own name, colours, phrases and welcome picture."""

import pytest

from bbs.board.setup import themes
from tests.support.board import MENU

FRAME_GLYPHS = set("╒╕╞╡│")


@pytest.fixture(autouse=True)
def _stock_colours():
    yield
    themes.apply(themes.PALETTES["midnight"])


def frame_colours(caller):
    rows = caller.lines and caller.emulator.screen.buffer.values()
    return {cell.fg for row in rows for cell in row.values() if cell.data in FRAME_GLYPHS}


@pytest.mark.parametrize("key", " hwstmeoa")
async def test_a_reload_recolours_the_frames_of_pages_already_seen(board, key):
    caller = await board.member("ann")
    caller.press(key)
    await board.settle()
    assert "blue" in frame_colours(caller)
    caller.press("ctrl+x")
    board.data.settings.write_text('[board]\nhouse = false\n[theme]\nname = "phosphor"')
    await board.command("reload")
    caller.press(key)
    await board.settle()
    assert "green" in frame_colours(caller)
    assert "blue" not in frame_colours(caller)


async def test_a_renamed_board_has_its_own_art_and_no_key_under_the_mat(start_board):
    stock = await (await start_board()).guest()
    board = await start_board('[board]\nname = "Night Owl"')
    caller = await board.guest()
    assert [line[11:54] for line in caller.lines[:4]] != [line[11:54] for line in stock.lines[:4]]
    caller.type("g")
    await caller.sees("Goodbye, guest")
    assert "mat" not in caller.text


async def test_a_name_that_block_letters_lack_is_written_out(start_board):
    board = await start_board('[board]\nname = "Q&A"')
    assert "Q & A" in (await board.call()).text
    assert "Q & A" in (await board.guest()).text


async def test_the_phrases_can_be_replaced(start_board):
    phrases = '[phrases]\nmotto = "Up all night"\ndoormat = "Hoots"\ngoodbye = "Fly safe."'
    board = await start_board(phrases)
    caller = await board.call()
    assert "Up all night" in caller.text
    caller.type("guest\r")
    await caller.sees("Hoots")
    caller.type("g")
    await caller.sees("Fly safe.")


@pytest.fixture
async def tall(board):
    (board.folder / "art").mkdir()
    (board.folder / "art/welcome.ans").write_text("".join(f"Row {n}.\r\n" for n in range(60)))
    await board.restart()
    caller = await board.dial()
    await caller.sees("Row 0")
    return caller


async def test_every_row_of_a_tall_welcome_scrolls_by(board, tall):
    seen = set()
    for _ in range(50):
        seen |= {line.strip() for line in tall.lines}
        await board.advance(0.1)
    assert seen >= {f"Row {n}." for n in range(60)}
    await tall.sees(r"Row 59[\s\S]*Handle:")


async def test_typing_skips_a_tall_welcome_and_loses_no_letter(tall):
    tall.type("guest\r")
    await tall.sees(MENU)
