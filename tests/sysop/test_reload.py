import signal

import pytest

from tests.support.board import MENU
from tests.support.process import serve

ECHO = '[doors.echo]\ntitle = "Echo Chamber"\ncommand = ["/bin/cat"]\ntrusted = true\n'


async def reloaded(board, settings):
    board.data.settings.write_text(settings)
    return await board.command("reload")


async def test_settings_art_and_doors_change_under_a_caller(board):
    caller = await board.guest()
    (board.folder / "art").mkdir()
    (board.folder / "art/welcome.ans").write_text("Fresh paint")
    result = await reloaded(board, f'[board]\nname = "Night Owl"\n{ECHO}')
    assert (result.exit_code, result.output) == (0, "Reloaded.\n")
    await caller.sees("Echo Chamber")
    assert "Fresh paint" in (await board.call()).text


@pytest.mark.parametrize(
    ("mistake", "named"),
    [("[limits]\nnodes = many", "line 4"), ('[theme]\nframe = "puce"', "line 4: theme.frame")],
)
async def test_a_mistake_changes_nothing_and_names_its_line(board, mistake, named):
    result = await reloaded(board, f'[board]\nname = "Night Owl"\n{mistake}')
    assert (result.exit_code, named in result.output) == (1, True)
    assert "Latchkey BBS" in (await board.guest()).text


async def test_a_setting_that_needs_a_restart_is_named_and_the_rest_applies(board):
    for _ in range(2):
        result = await reloaded(board, '[network]\nhost = "0.0.0.0"\n[limits]\nnodes = 9')
        assert "network.host takes effect at the next start" in result.output
    await (await board.console()).sees("Nodes: 0 of 9")


async def test_a_caller_inside_a_removed_door_finishes(start_board):
    board = await start_board(ECHO)
    caller = await board.guest()
    caller.type("6before\r")
    await caller.sees("before")
    await reloaded(board, "")
    caller.type("after\r")
    await caller.sees("after\nafter")
    assert "Echo Chamber" not in (await board.guest()).text


async def test_the_console_has_a_key_for_it(board):
    console = await board.console()
    board.data.settings.write_text("[limits]\nnodes = 9")
    console.type("f")
    await console.sees("Nodes: 0 of 9")


async def test_a_stopped_board_says_so(board):
    await board.stop()
    assert "is not running" in (await board.command("reload")).output


async def test_sighup_reloads_and_drops_nobody(tmp_path):
    async with serve(tmp_path) as served:
        caller = await served.call()
        caller.type("guest\r")
        await caller.sees(MENU)
        (tmp_path / "bbs.toml").write_text(ECHO)
        served.process.send_signal(signal.SIGHUP)
        await caller.sees("Echo Chamber")
        await served.call()
