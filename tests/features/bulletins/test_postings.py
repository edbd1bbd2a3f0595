import pytest

LONG = "".join(f"Rule {n}: be kind, café or not\r\n" for n in range(1, 41))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
async def test_files_in_the_folder_are_listed_in_order_and_read_whole(start_board, encoding):
    files = {"bulletins/2-MEET_UP.ANS": b"\x1b[1;31m\xdb\xdb Saturday"}
    board = await start_board(files=files | {"bulletins/1-rules.txt": LONG.encode(encoding)})
    caller = await board.guest()
    caller.type("b")
    await caller.sees(r"nightly bulletin.*\n.*♦ Rules.*\n.*♦ Meet up")
    caller.press("down", "enter")
    await caller.sees(r"╡ Rules ╞[\s\S]*│ Rule 1:")
    caller.press(" ", " ")
    await caller.sees("Rule 40: be kind, café")
    caller.press("q", "down", "enter")
    await caller.sees("██ Saturday")


async def test_a_file_that_cannot_be_shown_is_named(start_board):
    board = await start_board(files={"bulletins/logo.ans": b"\x89PNG"})
    assert "logo.ans can't be shown" in (await board.command("check")).output
    caller = await board.guest()
    caller.press("b", "down", "enter")
    await caller.sees("Logo can't be shown")


async def test_the_news_can_be_ansi_art(board):
    art = b"\x1b[2J\x1b[1;33m\xb0\xb1\xb2\xdb\x1b[5CGrand opening\r\n\xdf\xdf\xdf\x1a"
    assert (await board.command("news", "set", "-", stdin=art)).exit_code == 0
    await board.advance(1)
    caller = await board.guest()
    await caller.sees("News: Grand opening")
    caller.type("n")
    await caller.sees("░▒▓█     Grand opening\n▀▀▀")
    await board.command("news", "set", "-", stdin="Just words from Töölö")
    await board.advance(1)
    caller.type("qn")
    await caller.sees("│ Just words from Töölö")
