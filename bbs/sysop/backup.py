"""Backups: a zip of the board's folder, with a consistent copy of its database.

A backup that can't be restored is worse than none, since it pushes out one that can. So each is
made in a scratch folder, checked, and only then given its name, and `rotate` counts only those that
would restore. A restore likewise unpacks and checks everything first, and moves what was there
aside without deleting it.
"""

import contextlib
import os
import shutil
import tempfile
import time
import zipfile
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import Path, PurePosixPath

from bbs.board.setup.config import load_config
from bbs.board.setup.data_folder import DataFolder
from bbs.doors.outside.files import member_folders
from bbs.net.ssh.host_keys import HOST_KEYS
from bbs.runtime.disk import clear_scratch, put_in_place, scratch_folder
from bbs.store import StoreError, database
from bbs.store.people import door_names, sign_ins
from bbs.sysop import door_folders
from bbs.sysop.door_folders import Caution, Doors, Restored
from bbs.sysop.installer import installation
from bbs.sysop.lock import board_lock
from bbs.text import Refused, counted

_DATABASE = "bbs.db"
_FILES = ("bbs.toml", *HOST_KEYS)
_FOLDERS = ("art", "doors", "recipes", "bulletins", "replays")
_DOORS_FOLDERS = (door_folders.IN_ARCHIVE, member_folders.NAME)
"""Doors write in these, so they are read more warily than the board's own."""
_DATABASE_SIDE_FILES = ("bbs.db-wal", "bbs.db-shm")
_MAKING = ".backup-"
_CHECKING = ".check-"
_RESTORING = ".restore-"
"""How the names of scratch folders start."""


@dataclass(frozen=True)
class Backup:
    """What a finished backup holds, and lacks."""

    members: int
    cautions: list[Caution]


def make_backup(data: DataFolder, target: Path) -> Backup:
    """Safe while the board runs. `target` appears only once it is whole."""
    if not data.database.exists():
        raise Refused(f"there is no board in {data.folder}")
    if target.is_dir() or not target.parent.is_dir():
        raise Refused(f"{target} must be a file's name, in a folder that exists")
    if target.exists() and target.stat().st_size and not _is_backup(target):
        raise Refused(f"{target} exists and is not a backup; choose another name")
    with scratch_folder(target.parent, _MAKING) as scratch:
        copy = Path(scratch, _DATABASE)
        unfinished = Path(scratch, "backup.zip")
        database.copy_file(data.database, copy)
        _verify(copy, f"no backup was made, since the database {data.database}")
        database.change_file(copy, sign_ins.end_all)
        if not (members := database.members_in_file(copy)):
            _spare_a_fuller_backup(data, target)
        confined = door_folders.confined_in_doors(data)
        belongings = list(_files_to_keep(data, set(confined)))
        links = [path for path in belongings if path.is_symlink() and not path.is_file()]
        with zipfile.ZipFile(unfinished, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as out:
            # The usual level takes 2.5 times as long, to save 7%.
            out.write(copy, _DATABASE, compresslevel=1)
            for path in belongings:
                # A replay may be pruned between the listing and now.
                with contextlib.suppress(FileNotFoundError):
                    if path not in links:
                        out.write(path, path.relative_to(data.folder))
            about_doors = door_folders.add_door_folders(data, out)
            for folder in confined:
                about_doors += door_folders.add_without_links(data, folder, out)
            about_doors += door_folders.add_member_folders(data, copy, out)
        with zipfile.ZipFile(unfinished) as written:
            if damaged := written.testzip():
                raise Refused(f"no backup was made, since {damaged} was damaged on the disk")
        put_in_place(unfinished, target)
    left_out = [f"the link {link} is left out, with all that it leads to" for link in links]
    return Backup(
        members, [*map(Caution, left_out), *about_doors, *map(Caution, settings_cautions(data))]
    )


def clear_litter(data: DataFolder) -> None:
    """Delete what a backup, a restore or `bbs doors add` left behind when it was killed."""
    clear_scratch(data.backups, _MAKING)
    clear_scratch(data.backups, _CHECKING)
    clear_scratch(data.folder, _RESTORING)
    clear_scratch(data.folder, installation.SCRATCH)


def _verify(path: Path, subject: str) -> None:
    try:
        problems = database.check_file(path)
    except StoreError as error:
        problems = [str(error).removeprefix(f"{path}: ")]
    if problems:
        raise Refused(f"{subject} is damaged: {' '.join(problems[0].split())}")


def members_in_backup(path: Path) -> int | None:
    """None if it would not restore."""
    with scratch_folder(path.parent, _CHECKING) as scratch:
        try:
            _unpack(path, scratch)
        except Refused:
            return None
        return database.members_in_file(Path(scratch, _DATABASE))


def rotate(backups: Sequence[Path], keep: int) -> None:
    """Of `backups`, newest first, delete those after the `keep`th that would restore.

    An emptied database is sound, so one with no members pushes out none that has some.
    """
    good: list[int] = []
    for path in backups:
        if len(good) < keep:
            if (members := members_in_backup(path)) is not None:
                good.append(members)
        elif any(good) or not members_in_backup(path):
            path.unlink()


def settings_cautions(data: DataFolder) -> list[str]:
    """A slip in the settings stops no backup or restore: the members matter more."""
    try:
        load_config(data)
    except Refused as refused:
        return [f"the board won't start until this is mended: {refused}"]
    return []


def _spare_a_fuller_backup(data: DataFolder, target: Path) -> None:
    """A command run in the wrong folder makes an empty board there."""
    if target.exists() and (members := members_in_backup(target)):
        raise Refused(
            f"{target} holds {counted(members, 'member')}, and the board in {data.folder} "
            "has none; give the right folder with --data, or choose another name"
        )


def _is_backup(path: Path) -> bool:
    with contextlib.suppress(zipfile.BadZipFile), zipfile.ZipFile(path) as archive:
        return _DATABASE in archive.namelist()
    return False


def _files_to_keep(data: DataFolder, but_not_in: set[Path]) -> Iterator[Path]:
    yield from (data.folder / name for name in _FILES)
    for name in _FOLDERS:
        for path in sorted((data.folder / name).rglob("*")):
            kept = path.is_file() or path.is_dir() or path.is_symlink()
            is_elsewhere = not but_not_in.isdisjoint([path, *path.parents])
            if kept and not is_elsewhere and path.parent != data.replays / "spool":
                yield path


def restore_backup(data: DataFolder, source: Path, now: datetime, doors: Doors) -> Restored:
    """Check `source`, and then put it in place."""
    data.folder.mkdir(parents=True, exist_ok=True)
    with board_lock(data), scratch_folder(data.folder, _RESTORING) as new:
        _unpack(source, new)
        # The board's own backups have none, but a zip may have been made by hand.
        database.change_file(new / _DATABASE, sign_ins.end_all)
        names = (_DATABASE, *_DATABASE_SIDE_FILES, *_FILES, *_FOLDERS, *_DOORS_FOLDERS)
        present = [data.folder / name for name in names if (data.folder / name).exists()]
        had_a_board = data.has_database
        notes = _hand_on_names(data.database, new / _DATABASE) if had_a_board else []
        prefix = f"before-restore-{now:%Y-%m-%d}-"
        if present:
            aside = Path(tempfile.mkdtemp(dir=data.folder, prefix=prefix))
            notes.append(f"What was there is in {aside}.")
            for path in present:
                shutil.move(path, aside)
        for path in new.iterdir():
            shutil.move(path, data.folder)
        restored = door_folders.put_back(data, prefix, doors, had_a_board=had_a_board)
        return replace(restored, notes=notes + restored.notes)


def _hand_on_names(replaced: Path, restored: Path) -> list[str]:
    """Doors and other boards still know those who joined after the backup. Returns any caution."""
    try:
        given_out = database.read_file(replaced, door_names.given_out)
    except StoreError:
        return ["The old database can't be read, so names and numbers given out since may recur."]
    with contextlib.closing(database.Connection(restored)) as connection:
        connection.write(door_names.keep_given_out, given_out)
    return []


def _unpack(source: Path, folder: Path) -> None:
    try:
        with zipfile.ZipFile(source) as archive:
            _check_listing(archive, shutil.disk_usage(folder).free)
            for entry in archive.infolist():
                path = Path(archive.extract(entry, folder))
                # An outside door's program must still run. No other right comes from the archive.
                path.chmod(path.stat().st_mode | entry.external_attr >> 16 & 0o100)
                # Some doors tell from a file's date whether the day's maintenance is done.
                os.utime(path, (time.mktime((*entry.date_time, 0, 0, -1)),) * 2)
        if problems := database.check_file(folder / _DATABASE):
            raise Refused(f"its database is damaged: {problems[0]}")
    except (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, RuntimeError) as error:
        raise Refused(f"{source} is damaged or is not a backup: {error}") from None
    except (Refused, StoreError) as error:
        raise Refused(f"{source} can't be restored: {error}") from None


def _check_listing(archive: zipfile.ZipFile, room: int) -> None:
    if _DATABASE not in archive.namelist():
        raise Refused(f"it holds no {_DATABASE}")
    for name in archive.namelist():
        parts = PurePosixPath(name).parts
        if (
            ".." in parts
            or not parts
            or parts[0] not in (_DATABASE, *_FILES, *_FOLDERS, *_DOORS_FOLDERS)
        ):
            raise Refused(f"it holds {name!r}, which is no part of a board")
    if sum(entry.file_size for entry in archive.infolist()) > room:
        raise Refused("there is not enough room on the disk")
