"""Backups: a zip of the board's folder, with a consistent copy of its database."""

import contextlib
import os
import shutil
import tempfile
import zipfile
import zlib
from collections.abc import Iterator
from datetime import datetime
from pathlib import Path, PurePosixPath

from bbs.board.home import Home
from bbs.board.settings_file import SettingsFile
from bbs.doors.kit import Refused
from bbs.net.ssh import HOST_KEYS
from bbs.store import database
from bbs.store.database import StoreError
from bbs.sysop.lock import board_lock

_DATABASE = "bbs.db"
_FILES = ("bbs.toml", *HOST_KEYS)
_FOLDERS = ("art", "doors", "bulletins", "replays")
_DATABASE_SIDE_FILES = ("bbs.db-wal", "bbs.db-shm")


def make_backup(home: Home, target: Path) -> None:
    """Safe while the board runs. `target` appears only once it is whole."""
    if not home.database.exists():
        raise Refused(f"there is no board in {home.folder}")
    if target.is_dir() or not target.parent.is_dir():
        raise Refused(f"{target} must be a file's name, in a folder that exists")
    if target.exists() and target.stat().st_size and not _is_backup(target):
        raise Refused(f"{target} exists and is not a backup; choose another name")
    with tempfile.TemporaryDirectory(dir=target.parent, prefix=".backup-") as scratch:
        copy, unfinished = Path(scratch, _DATABASE), Path(scratch, "backup.zip")
        database.copy_file(home.database, copy)
        unfinished.touch(0o600)
        with zipfile.ZipFile(unfinished, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as out:
            out.write(copy, _DATABASE)
            for path in _belongings(home):
                # A replay may be pruned between the listing and now.
                with contextlib.suppress(FileNotFoundError):
                    out.write(path, path.relative_to(home.folder))
        with unfinished.open("rb") as file:
            os.fsync(file.fileno())
        unfinished.replace(target)


def _is_backup(path: Path) -> bool:
    with contextlib.suppress(zipfile.BadZipFile), zipfile.ZipFile(path) as archive:
        return _DATABASE in archive.namelist()
    return False


def _belongings(home: Home) -> Iterator[Path]:
    yield from (home.folder / name for name in _FILES)
    for name in _FOLDERS:
        for path in sorted((home.folder / name).rglob("*")):
            if path.is_file() and path.parent != home.replays / "spool":
                yield path


def restore_backup(home: Home, source: Path, now: datetime) -> Path | None:
    """Check `source`, and then put it in place. Returns where what it replaced has been moved."""
    home.folder.mkdir(parents=True, exist_ok=True)
    with board_lock(home), tempfile.TemporaryDirectory(dir=home.folder, prefix=".restore-") as new:
        _unpack(source, Path(new))
        names = (_DATABASE, *_DATABASE_SIDE_FILES, *_FILES, *_FOLDERS)
        present = [home.folder / name for name in names if (home.folder / name).exists()]
        aside = None
        if present:
            prefix = f"before-restore-{now:%Y-%m-%d}-"
            aside = Path(tempfile.mkdtemp(dir=home.folder, prefix=prefix))
            for path in present:
                shutil.move(path, aside)
        for path in Path(new).iterdir():
            shutil.move(path, home.folder)
        return aside


def _unpack(source: Path, folder: Path) -> None:
    try:
        with zipfile.ZipFile(source) as archive:
            _check_listing(archive, shutil.disk_usage(folder).free)
            archive.extractall(folder)
        for name in _DATABASE, *HOST_KEYS:
            with contextlib.suppress(FileNotFoundError):
                (folder / name).chmod(0o600)
        SettingsFile(Home(folder).settings)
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
        if ".." in parts or not parts or parts[0] not in (_DATABASE, *_FILES, *_FOLDERS):
            raise Refused(f"it holds {name!r}, which is no part of a board")
    if sum(entry.file_size for entry in archive.infolist()) > room:
        raise Refused("there is not enough room on the disk")
