"""Times each command of `bbs` in a process of its own, most with the board stopped.

One that refuses its arguments, as most do on a new board, is named as having done so.
"""

import contextlib
import os
import resource
import subprocess
import sys
import termios
import time
from collections.abc import Iterable, Iterator
from pathlib import Path
from statistics import median

import click

from bbs.board.setup.data_folder import DataFolder
from bbs.cli import main
from scripts.benches import rig
from scripts.benches.waits import boards

_WHILE_RUNNING = ("serve", "reload", "console")
_WITH_A_PROGRAM = ("doors add", "doors check", "doors run")
_GAME = "#!/bin/sh\necho Welcome to the cave.\nexec cat\n"
_DOS_DOOR = '[doors.dos]\ndos = "GAME"\nfolder = "cave"\ntrusted = true\n'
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
    "boards add": ["NEW", "--host", "localhost"],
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
    elif (name := " ".join(words)) not in _WHILE_RUNNING + _WITH_A_PROGRAM:
        required = [_SAMPLES.get(str(each.name), "1") for each in command.params if each.required]
        unasked = ["--yes" for each in command.params if "--yes" in each.opts]
        yield name, _ARGUMENTS.get(name, required) + unasked


def _childrens_seconds() -> float:
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    return used.ru_utime + used.ru_stime


def _python(folder: Path, *words: str) -> tuple[float, bool]:
    """Its seconds of the processor, and whether it refused."""
    before = _childrens_seconds()
    done = subprocess.run(
        [sys.executable, *words], cwd=folder, input=rig.PASSWORD, text=True,
        stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, check=False,
    )  # fmt: skip
    return _childrens_seconds() - before, bool(done.returncode and done.stderr)


def _bbs(data: DataFolder, name: str, *words: str) -> dict[str, float]:
    seconds, refused = _python(data.folder, "-m", "bbs", "--data", ".", *words)
    return {f"{name} (refused)" if refused else name: seconds}


def _at_a_terminal(data: DataFolder, name: str, *words: str, until: str = "") -> dict[str, float]:
    """To its end, or until it shows some text. It waits on another program, so the wall counts."""
    ours, theirs = os.openpty()
    termios.tcsetwinsize(theirs, (25, 80))
    before = _childrens_seconds()
    start = time.perf_counter()
    with subprocess.Popen(
        [sys.executable, "-m", "bbs", "--data", ".", *name.split(), *words], cwd=data.folder,
        stdin=theirs, stdout=theirs, stderr=theirs, env=os.environ | {"TERM": "xterm"},
    ) as command:  # fmt: skip
        os.close(theirs)
        shown = b""
        is_there = False
        # Reading a terminal that nobody holds is an error on Linux.
        with contextlib.suppress(OSError):
            while not is_there and (more := os.read(ours, 65536)):
                shown += more
                is_there = bool(until) and until.encode() in shown
        wall = time.perf_counter() - start
        if is_there:
            command.terminate()
    os.close(ours)
    what = f"bbs {name}" if is_there or not command.returncode else f"bbs {name} (refused)"
    return {what: _childrens_seconds() - before, f"{what}, by the wall": wall}


def _with_a_program(data: DataFolder) -> dict[str, float]:
    """A shell script is added and checked. DOS, which needs DOSBox, prints its version."""
    game = data.folder / "cave" / "cave.sh"
    game.parent.mkdir()
    game.write_text(_GAME)
    game.chmod(0o755)
    found = _at_a_terminal(data, "doors add", "cave", "--command", "./cave.sh", "--trusted")
    found |= _at_a_terminal(data, "doors check", "cave")
    data.settings.write_text(data.settings.read_text() + _DOS_DOOR)
    return found | _at_a_terminal(data, "doors run", "dos", "VER", "--terminal")


def _while_running(data: DataFolder) -> dict[str, float]:
    """The time of `serve` is up to its announcement, and by the wall."""
    words = [sys.executable, "-m", "bbs", "--data", ".", "serve"]
    start = time.perf_counter()
    with subprocess.Popen(words, cwd=data.folder, stdout=subprocess.PIPE) as board:
        assert board.stdout
        try:
            assert b"taking calls" in board.stdout.readline()
            found = {"bbs serve, by the wall": time.perf_counter() - start}
            found |= _at_a_terminal(data, "console", until="Good backup")
            return found | _bbs(data, "bbs reload", "reload")
        finally:
            board.terminate()
            board.stdout.read()


def times_click(board: DataFolder, names: Iterable[str]) -> dict[str, float]:
    """Each is the median of nine, taken by turns with the import, since the machine drifts."""

    def ratio(folder: Path, name: str) -> float:
        click_seconds, _ = _python(folder, "-c", "import click")
        own_seconds, _ = _python(folder, "-m", "bbs", "--data", ".", *name.split())
        return own_seconds / click_seconds

    with boards.copy_of(board) as data:
        return {name: median(ratio(data.folder, name) for _ in range(9)) for name in names}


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
        found |= _with_a_program(data)
    with boards.copy_of(board) as data:
        boards.turn_back(data)
        found |= _bbs(data, "an upgrade from the last release", "bans", "list")
    return found
