"""A throw-away copy of a door's folder, so that a trial can't harm the game."""

import os
import re
import shutil
import stat
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path

from bbs.doors.kit import Refused
from bbs.doors.outside.program import Program
from bbs.runtime.disk import scratch_folder

MAX_BYTES = 512 << 20
MAX_FILES = 20_000
_MAX_SEARCHED_BYTES = 1 << 20
# Also in an option, or in a line for a shell.
_FULL_PATH = re.compile(r"""(?:^|^-\w|[\s"'=:;<>])(/[^\s"';:&|<>]*)""")
_ABOVE = re.compile(r"""(^|[\s"'=]|\{folder\}/)\.\.(/|$)""")
# No game is saved in these, though some are in /usr/local or /dev/shm.
_SYSTEM = (
    *("/bin", "/etc", "/lib", "/lib64", "/usr/local/bin", "/usr/local/lib"),
    *("/usr/bin", "/usr/games", "/usr/lib", "/usr/share"),
)
# A wrapper names these in order to hide or replace them.
_MOUNT_POINTS = ("/usr", "/dev", "/proc", "/tmp", "{data_folder}")


class NoCopy(Refused):
    """Why a trial might reach the real game."""


@contextmanager
def on_a_copy(program: Program) -> Iterator[Program]:
    """Raises NoCopy before it yields, if a copy can't be made or would not be enough."""
    folder = program.own_folder
    settings = program.settings
    can_roam = not (settings.dos or settings.sandbox)
    if can_roam:
        _check_settings(program)
    if folder is None:
        yield program
        return
    # Not "bbs-check", which release 1.1 uses without a lock.
    with scratch_folder(Path(tempfile.gettempdir()), "bbs-trial-") as scratch:
        try:
            copy = Path(scratch, folder.name or "door").resolve()
            _copy(folder, copy, _contents(program, folder, can_roam))
        except OSError as error:
            raise NoCopy(f"{error.filename} can't be copied: {error.strerror}") from None
        yield replace(program, stand_in=copy)


def _check_settings(program: Program) -> None:
    settings = program.settings
    folder = program.own_folder
    variables = [text for name, text in settings.environment.items() if name != "PATH"]
    mounts = [word for word in settings.wrapper[1:] if word not in _MOUNT_POINTS]
    for word in *settings.command[1:], *variables, *mounts:
        if "{data_folder}" in word or _ABOVE.search(word):
            raise NoCopy(f"it is given {word}, which is outside its folder")
        # Only a word that is nothing but a path is pointed at the copy.
        if folder and Path(word).is_relative_to(folder):
            continue
        for path in map(Path, [*[word] * word.startswith("/"), *_FULL_PATH.findall(word)]):
            if os.path.exists(path) and not _is_harmless(path):  # noqa: PTH110
                raise NoCopy(f"it is given {path}, which a copy would share with the real game")
    if folder and not settings.wrapper:
        with suppress(OSError):
            _check_mentions(program.find(settings.command[0]).resolve(), folder)


def _is_harmless(path: Path) -> bool:
    return path.is_char_device() or any(map(path.is_relative_to, _SYSTEM))


def _check_mentions(path: Path, folder: Path) -> None:
    facts = path.lstat()
    is_small = stat.S_ISREG(facts.st_mode) and facts.st_size <= _MAX_SEARCHED_BYTES
    if is_small and os.fsencode(folder) in path.read_bytes():
        raise NoCopy(f"{path} names the real folder, so a copy may write there")


def _contents(program: Program, folder: Path, can_roam: bool) -> list[Path]:
    """Outer ones first. Of the data folder, what is the board's own and large is left out."""
    found = list[Path]()
    size = 0
    boards = {program.data_folder / name for name in ("backups", "replays", "bbs.toml", "bbs.log")}
    for parent, folders, files in os.walk(folder, onerror=_raise):
        folders[:] = [name for name in folders if Path(parent, name) not in boards]
        for path in {Path(parent, name) for name in (*folders, *files)} - boards:
            found.append(path)
            size += path.lstat().st_size
            if size > MAX_BYTES or len(found) > MAX_FILES:
                raise NoCopy(f"{folder} holds over {MAX_BYTES >> 20} MiB or {MAX_FILES:,} files")
            if path.is_symlink() and not program.settings.sandbox:
                _check_link(path, folder)
            if can_roam:
                _check_mentions(path, folder)
    return found


def _check_link(link: Path, folder: Path) -> None:
    if link.readlink().is_absolute() or not Path(os.path.realpath(link)).is_relative_to(folder):
        target = Path(os.path.realpath(link))
        if not _is_harmless(target):
            raise NoCopy(f"{link} is a link to {target}, which a copy would share")


def _raise(error: OSError) -> None:
    raise error


def _copy(folder: Path, copy: Path, contents: list[Path]) -> None:
    copy.mkdir()
    for path in contents:
        twin = copy / path.relative_to(folder)
        if path.is_symlink() or path.is_file():
            shutil.copy2(path, twin, follow_symlinks=False)
        elif path.is_dir():
            twin.mkdir()
