"""Outside doors' own folders in backups. Each is under `outside/NAME` in the zip."""

import contextlib
import os
import shutil
import stat
import tempfile
import zipfile
from collections.abc import Iterator
from pathlib import Path

from bbs.board.setup.catalog import Catalog, load_catalog
from bbs.board.setup.config import load_config
from bbs.board.setup.data_folder import DataFolder
from bbs.doors.outside import programs
from bbs.doors.outside.program import Program
from bbs.runtime.clock import Clock
from bbs.text import Refused

IN_ARCHIVE = "outside"


def left_out(data: DataFolder, catalog: Catalog) -> list[str]:
    """The doors whose files are in no backup."""
    return [
        each.name
        for each in programs(catalog.doors.values())
        if each.own_folder
        and not (each.settings.backup or each.own_folder.is_relative_to(data.doors.resolve()))
    ]


def _wanted(data: DataFolder) -> Iterator[tuple[Program, Path]]:
    """Settings that can't be read have their own caution."""
    with contextlib.suppress(Refused):
        for each in programs(load_catalog(data, load_config(data), Clock()).doors.values()):
            folder = each.own_folder
            if each.settings.backup and folder and not folder.is_relative_to(data.doors.resolve()):
                yield each, folder


def add_door_folders(data: DataFolder, archive: zipfile.ZipFile) -> list[str]:
    """Returns cautions. No door's fault stops the backup: the members matter more."""
    cautions = []
    for program, folder in _wanted(data):
        if data.folder.resolve().is_relative_to(folder) or not folder.is_dir():
            cautions.append(f"door {program.name} is left out: {folder} is no folder of its own")
            continue
        if not program.state.is_empty():
            cautions.append(f"door {program.name} was in use, so its files may be of two moments")
        cautions += _add(archive, folder, Path(IN_ARCHIVE, program.name))
    return cautions


def _add(archive: zipfile.ZipFile, folder: Path, prefix: Path) -> Iterator[str]:
    """By descriptor, so that a door can't swap in a link to the board's own files meanwhile."""
    unlisted: list[OSError] = []
    for parent, folders, files, descriptor in os.fwalk(folder, onerror=unlisted.append):
        archive.mkdir(str(place := prefix / Path(parent).relative_to(folder)))
        links = [name for name in folders if Path(parent, name).is_symlink()]
        for name in sorted(files + links):
            try:
                flags = os.O_RDONLY | os.O_NOFOLLOW | os.O_NONBLOCK
                file = os.fdopen(os.open(name, flags, dir_fd=descriptor), "rb")
            except FileNotFoundError:
                continue
            except OSError as error:
                cause = "it is a link" if Path(parent, name).is_symlink() else error.strerror
                yield f"{Path(parent, name)} is left out: {cause}"
                continue
            with file:
                if not str(place / name).isprintable():
                    yield f"{str(Path(parent, name))!r} is left out: its name is not text"
                elif stat.S_ISREG(os.fstat(file.fileno()).st_mode):
                    archive.write(f"/dev/fd/{file.fileno()}", place / name)
    yield from (f"a folder {error.filename} is left out: {error.strerror}" for error in unlisted)


def put_back(data: DataFolder, aside_suffix: str, *, replacing: bool) -> list[str]:
    """Move restored door folders from the data folder to where the restored settings have them.

    Unless a board is being replaced, one that exists is spared: it may be a live board's, and
    this only a trial of the backup. Returns what the sysop should know.
    """
    notes, unpacked = [], data.folder / IN_ARCHIVE
    for program, folder in _wanted(data):
        if not (restored := unpacked / program.name).is_dir():
            continue
        try:
            if folder.exists() and any(folder.iterdir()):
                if not replacing or data.folder.resolve().is_relative_to(folder):
                    continue
                aside = tempfile.mkdtemp(dir=folder.parent, prefix=f"{folder.name}.{aside_suffix}")
                folder.replace(aside)
                notes.append(f"What door {program.name} had is in {aside}.")
            shutil.copytree(restored, folder, dirs_exist_ok=True)
            shutil.rmtree(restored)
            notes.append(f"Door {program.name} is back in {folder}.")
        except OSError as error:
            notes.append(f"{folder} can't be replaced: {error.strerror or error}.")
    for rest in sorted(unpacked.glob("*")):
        notes.append(f"Door {rest.name} was not put back. The backup's copy is in {rest}.")
    with contextlib.suppress(OSError):
        unpacked.rmdir()
    return notes
