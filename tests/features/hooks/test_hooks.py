import asyncio
import json
import logging
import re
import shutil
import sys
from pathlib import Path

import pytest
from aiohttp import web

from bbs.features.hooks.queues import Hooks
from bbs.store.community import bulletins
from bbs.store.community.bulletins import Bulletin, Kind, Line
from bbs.sysop import logbook
from tests.support.board import MENU, PASSWORD
from tests.support.doors import TOYS
from tests.support.faults import DAY, night_is_over, refusing_writes

GUIDE = (Path(__file__).parents[3] / "docs/going-public.md").read_text()
RECORD = ["sh", "-c", "cat >> told"]


def hooks(**commands):
    return "[hooks]\n" + "".join(f"{k} = {json.dumps(v)}\n" for k, v in commands.items())


def from_the_guide(name):
    return re.search(rf"\[hooks\]\n{name} = .*\n", GUIDE)[0]


async def finished(board):
    await board.settle()
    await board.until(lambda: not board.supplied(Hooks).busy)


async def told(board):
    await finished(board)
    path = board.folder / "told"
    return [json.loads(line) for line in path.read_text().splitlines()] if path.exists() else []


async def pass_a_night(board):
    await night_is_over(board)
    await board.skip(DAY)
    await night_is_over(board)
    await finished(board)


async def problems(board):
    return json.loads((await board.command("status", "--json")).stdout)["problems"]


async def sign_up(board, handle, note=""):
    caller = await board.call()
    caller.type(f"{handle}\ry{PASSWORD}\r{PASSWORD}\r{note}")
    await caller.sees(f"{MENU}|has your request")


async def test_a_night_runs_the_backup_and_bulletin_hooks_once(start_board):
    settings = '[board]\nurl = "https://owl.example"\n' + hooks(backup=RECORD, bulletin=RECORD)
    board = await start_board(settings, doors=TOYS)
    await pass_a_night(board)
    await board.restart()
    await night_is_over(board)
    backup, bulletin = sorted(await told(board), key=lambda facts: facts["hook"])
    assert backup["file"] == str(board.data.backups / "nightly-2026-03-12.zip")
    assert bulletin["link"] == "https://owl.example/bulletins/2026-03-11"
    assert bulletin["headline"] == (await board.store.read(bulletins.get, "2026-03-11")).headline
    assert bulletin["headline"]
    assert await problems(board) == []


@pytest.mark.parametrize(("signups", "note"), [("open", ""), ("approved", '$(touch x) "; `id`')])
async def test_a_sign_up_is_told_as_json_and_never_meets_a_shell(start_board, signups, note):
    settings = f'[board]\nsignups = "{signups}"\n' + hooks(signup=RECORD)
    board = await start_board(settings, doors=TOYS)
    await sign_up(board, "Dark Knight", note and f"{note}\r")
    assert await told(board) == [
        {"hook": "signup", "board": "Latchkey BBS", "url": "", "at": "2026-03-11T12:00:00Z"}
        | {"trial": False, "handle": "Dark Knight", "waiting": bool(note), "note": note}
    ]


@pytest.mark.parametrize(
    ("command", "why"),
    [
        (["sh", "-c", "seq 99999; printf '\\033[2Jno room' >&2; exit 3"], "with 3: .*2Jno room$"),
        (["rclone copy here there"], "can't be run: No such file.*each argument"),
    ],
)
async def test_a_failure_shows_in_status_until_the_hook_works(start_board, command, why):
    board = await start_board(hooks(signup=command), doors=TOYS)
    await sign_up(board, "Amy")
    await finished(board)
    (problem,) = await problems(board)
    assert re.match(f"the signup hook failed: .*{why}", problem)
    assert problem.isprintable()
    assert len(problem) < 400
    assert (await board.command("hook", "signup")).exit_code == 1
    board.data.settings.write_text(hooks(signup=RECORD))
    assert "worked" in (await board.command("hook", "signup")).output
    assert await problems(board) == []


async def test_a_failure_is_forgotten_with_its_hook(start_board):
    board = await start_board(hooks(signup=["false"]), doors=TOYS)
    await board.command("hook", "signup")
    assert "the signup hook failed" in (await board.command("check")).output
    board.data.settings.write_text("")
    assert "hook" not in (await board.command("check")).output
    await board.command("reload")
    await board.settle()
    assert await problems(board) == []


async def start_a_hook_that_hangs(start_board):
    hangs = ["sh", "-c", "sleep 600 & echo $! > draft; mv draft child; wait"]
    board = await start_board(hooks(signup=hangs, seconds=20), doors=TOYS)
    await sign_up(board, "Amy")
    await board.until((board.folder / "child").exists)
    return board, Path("/proc", (board.folder / "child").read_text().strip(), "stat")


def is_gone(process):
    try:
        return process.read_text().split()[2] == "Z"
    except OSError:
        return True


async def test_a_hook_that_hangs_holds_nobody_up_and_is_killed_with_its_children(start_board):
    board, child = await start_a_hook_that_hangs(start_board)
    await board.member("Bob")
    assert not is_gone(child)
    await board.skip(21)
    await finished(board)
    await board.until(lambda: is_gone(child))
    assert await problems(board) == ["the signup hook failed: it was stopped after 20 seconds"]


async def test_a_hook_that_a_restart_cuts_short_is_a_problem(start_board, monkeypatch):
    monkeypatch.setattr("bbs.server.SHUTDOWN_SECONDS", 0.2)
    board, child = await start_a_hook_that_hangs(start_board)
    await board.restart()
    await board.until(lambda: is_gone(child))
    assert "the board stopped before it had finished" in "".join(await problems(board))


async def test_each_problem_is_told_once_a_day_even_with_a_full_disk(start_board, monkeypatch):
    monkeypatch.setattr(logging.getLogger("bbs"), "handlers", [logbook._Logbook()])
    logbook.take_errors()
    board = await start_board(hooks(problem=RECORD, signup=["false"]), doors=TOYS)
    await sign_up(board, "Amy")
    await finished(board)
    failed = ["the signup hook failed: it exited with 1"]
    for _ in range(2):
        await board.skip(61)
        assert [facts["problems"] for facts in await told(board)] == [failed]
    await pass_a_night(board)
    assert failed[0] in (await told(board))[1]["problems"]
    async with refusing_writes(board):
        await board.guest()
        await board.skip(61)
        assert "a call was not recorded" in str((await told(board))[2:])


@pytest.mark.skipif(not shutil.which("rclone"), reason="rclone is not installed")
async def test_the_guide_s_backup_reaches_another_server_and_restores(
    start_board, tmp_path, monkeypatch, host_keys
):
    far = tmp_path / "far"
    far.mkdir()
    monkeypatch.setenv("RCLONE_CONFIG", str(tmp_path / "rclone.conf"))
    key = host_keys / "ssh_host_ed25519_key"
    server = await asyncio.create_subprocess_exec(
        "rclone", "serve", "sftp", far, "--addr", "127.0.0.1:0", "--no-auth", "--key", key,
        stderr=asyncio.subprocess.PIPE,
    )  # fmt: skip
    try:
        await server.stderr.readuntil(b"listening on 127.0.0.1:")
        port = int(await server.stderr.readline())
        remote = f"type = sftp\nhost = 127.0.0.1\nport = {port}\nuser = owl\nkey_file = {key}\n"
        (tmp_path / "rclone.conf").write_text(f"[offsite]\n{remote}")
        board = await start_board(from_the_guide("backup"), doors=TOYS)
        await board.add_member("Amy")
        await pass_a_night(board)
    finally:
        server.terminate()
        await server.communicate()
    assert await problems(board) == []
    other = await start_board(doors=TOYS)
    await other.stop()
    assert (await other.command("restore", far / "latchkey/nightly-2026-03-12.zip")).exit_code == 0
    assert "Amy" in (await other.command("users", "list")).output


async def test_the_guide_s_headline_mentions_nobody(start_board, monkeypatch):
    posts = []

    async def take(request):
        posts.append(await request.json())
        return web.Response(status=204)

    app = web.Application()
    app.router.add_post("/secret", take)
    runner = web.AppRunner(app)
    await runner.setup()
    try:
        await web.TCPSite(runner, "127.0.0.1", 0).start()
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        settings = from_the_guide("bulletin").replace("/usr/local/lib/", "")
        files = {
            "headline.py": re.search("```python\n(.*?)```", GUIDE, re.S)[1],
            "webhook": f"http://127.0.0.1:{runner.addresses[0][1]}/secret\n",
        }
        board = await start_board(settings.replace("python3", sys.executable), files, TOYS)
        story = Line(Kind.TEXT, "Amy wins on @everyone <!channel> <@&123>")
        await board.store.write(bulletins.put, Bulletin("2026-03-11", True, [story]), 0)
        await pass_a_night(board)
    finally:
        await runner.cleanup()
    (post,) = posts
    assert post["allowed_mentions"] == {"parse": []}
    for text in post["content"], post["text"]:
        assert text.replace("\u200b", "") == f"Latchkey BBS: {story.text}"
        assert not re.search(r"@[\w&]|<[!@#]", text)


async def test_check_names_a_program_that_is_missing_before_its_hook_has_run(start_board):
    board = await start_board(hooks(signup=["./greet"], backup=["true"]), doors=TOYS)
    checked = await board.command("check")
    assert "the signup hook has no program './greet'" in checked.output
    assert "1 problem" in checked.output
    (board.folder / "greet").touch(0o700)
    assert (await board.command("check")).exit_code == 0
