"""Times each command of `bbs` in a process of its own, most with the board stopped.

One that refuses its arguments, as most do on a new board, is named as having done so.
"""

import resource
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path

import click

from bbs.board.setup.data_folder import DataFolder
from bbs.cli import main
from scripts.benches import rig
from scripts.benches.waits import boards

UNTIMED = ("console", "doors add", "doors check", "doors run")
"""These wait for a person or another program."""
_WHILE_RUNNING = ("serve", "reload")
_HOOKS = '[hooks]\nsignup = ["true"]\n'
_LAST = ("users delete", "worlds reset", "backup", "restore")
_SAMPLES = {
    "handle": "member7",
    "target": "member8",
    "who": "member9",
    "new_handle": "Member7",
    "tag": "XA",
    "name": "zombie",
    "world": "street",
    "address": "street/member10",
    "where": "Oslo, Norway",
    "level": "60",
    "file": "notes.txt",
    "files": "notes.txt",
}
"""By the name of the argument. Any other is given 1."""
_ARGUMENTS = {
    "backup": ["copy.zip"],
    "restore": ["copy.zip"],
    "hook": ["signup"],
    "users add": ["newcomer", "--password-stdin"],
}


def _declared(command: click.Command, *words: str) -> Iterator[tuple[str, list[str]]]:
    if isinstance(command, click.Group):
        context = click.Context(command)
        for word in command.list_commands(context):
            inner = command.get_command(context, word)
            assert inner
            yield from _declared(inner, *words, word)
    elif (name := " ".join(words)) not in UNTIMED + _WHILE_RUNNING:
        required = [_SAMPLES.get(str(each.name), "1") for each in command.params if each.required]
        unasked = ["--yes" for each in command.params if "--yes" in each.opts]
        yield name, _ARGUMENTS.get(name, required) + unasked


def _python(folder: Path, *words: str) -> tuple[float, bool]:
    """Its seconds of the processor, and whether it refused."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    done = subprocess.run(
        [sys.executable, *words], cwd=folder, input=rig.PASSWORD, text=True,
        stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, check=False,
    )  # fmt: skip
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    seconds = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
    return seconds, bool(done.returncode and done.stderr)


def _bbs(data: DataFolder, name: str, *words: str) -> dict[str, float]:
    seconds, refused = _python(data.folder, "-m", "bbs", "--data", ".", *words)
    return {f"{name} (refused)" if refused else name: seconds}


def _while_running(data: DataFolder) -> dict[str, float]:
    """The time of `serve` is up to its announcement, and by the wall."""
    words = [sys.executable, "-m", "bbs", "--data", ".", "serve"]
    start = time.perf_counter()
    with subprocess.Popen(words, cwd=data.folder, stdout=subprocess.PIPE) as board:
        assert board.stdout
        try:
            assert b"taking calls" in board.stdout.readline()
            found = {"bbs serve, by the wall": time.perf_counter() - start}
            return found | _bbs(data, "bbs reload", "reload")
        finally:
            board.terminate()
            board.stdout.read()


def importing_click() -> float:
    return rig.percentile([_python(rig.ROOT, "-c", "import click")[0] for _ in range(9)], 0.5)


def seconds(board: DataFolder) -> dict[str, float]:
    commands = dict([("--version", []), *_declared(main)])
    found: dict[str, float] = {}
    with boards.copy_of(board) as data:
        (data.folder / "notes.txt").write_text("A few words.\n")
        data.settings.write_text(data.settings.read_text() + _HOOKS)
        for name in [*(name for name in commands if name not in _LAST), *_LAST]:
            found |= _bbs(data, f"bbs {name}", *name.split(), *commands[name])
    with boards.copy_of(board) as data:
        found |= _while_running(data)
    with boards.copy_of(board) as data:
        boards.turn_back(data)
        found |= _bbs(data, "an upgrade from the last release", "bans", "list")
    return found
