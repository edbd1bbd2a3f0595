"""Copies a door's files out of a zip or a folder. Neither is trusted."""

import os
import re
import shutil
import stat
import time
import zipfile
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from bbs.text import Refused

MAX_BYTES = 256 << 20
MAX_FILES = 20_000
MAX_DEPTH = 16

_LITTER = {"__MACOSX", ".DS_Store", ".git"}
_IS_ENCRYPTED = 0x1
_UNIX_SYSTEMS = (3, 19)
# Python unpacks bzip2 and LZMA with no bound on memory, and PKZIP 1's methods not at all.
_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError)


def parts_of(name: str) -> tuple[str, ...]:
    """A path with either kind of slash. Raises Refused unless it stays inside its folder."""
    parts = tuple(part for part in re.split(r"[/\\]", name) if part not in ("", "."))
    if ".." in parts or re.match(r"[/\\]|[A-Za-z]:", name):
        raise Refused(f"{name!r} leads out of the door's folder")
    if not name.isprintable():
        raise Refused(f"the name {name!r} is not text")
    if len(parts) > MAX_DEPTH:
        raise Refused(f"{name!r} is more than {MAX_DEPTH} folders deep")
    return parts


@dataclass
class Unpacker:
    """Counts what one door has brought, so that zips inside its zip share the limits."""

    size: int = 0
    files: int = 0

    def unzip(self, archive: Path, folder: Path) -> None:
        """Checks every entry before it writes one. Files that `folder` has already are kept."""
        if archive.stat().st_size > MAX_BYTES:
            raise Refused(f"{archive.name} is larger than {MAX_BYTES >> 20} MiB")
        try:
            with zipfile.ZipFile(archive) as opened:
                for entry, parts in list(self._entries(opened)):
                    _extract(opened, entry, folder.joinpath(*parts))
        except _DAMAGE as error:
            raise Refused(f"{archive.name} is damaged: {error}") from None
        except (FileExistsError, NotADirectoryError):
            raise Refused(f"{archive.name} has a file and a folder of one name") from None

    def copy_folder(self, source: Path, folder: Path) -> None:
        """Checks every file before it copies one."""
        for path in list(self._contents(source, source)):
            twin = folder / path.relative_to(source)
            if path.is_dir():
                twin.mkdir()
            else:
                _copy(path, twin)

    def copy_file(self, source: Path, folder: Path) -> None:
        """For a door that is one file."""
        parts_of(source.name)
        self._admit(source.name, source.stat().st_mode, source.stat().st_size)
        _copy(source, folder / source.name)

    def _entries(
        self, opened: zipfile.ZipFile
    ) -> Iterator[tuple[zipfile.ZipInfo, tuple[str, ...]]]:
        for entry in opened.infolist():
            parts = parts_of(entry.filename)
            if entry.header_offset < 0:
                raise zipfile.BadZipFile("its start is missing")
            # An entry is never unpacked past the size that it states.
            self._admit(entry.filename, _mode_of(entry), entry.file_size)
            if entry.flag_bits & _IS_ENCRYPTED:
                raise Refused(f"{entry.filename} has a password; unzip it, and add the folder")
            if entry.compress_type not in _METHODS:
                method = "is packed by a method other than deflate"
                raise Refused(f"{entry.filename} {method}; unzip it, and add the folder")
            if parts and _LITTER.isdisjoint(parts):
                yield entry, parts

    def _contents(self, folder: Path, source: Path) -> Iterator[Path]:
        """Outer ones first."""
        for path in folder.iterdir():
            if path.name in _LITTER:
                continue
            name = str(path.relative_to(source))
            parts_of(name)
            facts = path.lstat()
            self._admit(name, facts.st_mode, facts.st_size)
            yield path
            if path.is_dir():
                yield from self._contents(path, source)

    def _admit(self, name: str, mode: int, size: int) -> None:
        if stat.S_ISLNK(mode):
            raise Refused(f"{name} is a link, which could lead out of the door's folder")
        # A zip need not give a kind.
        if stat.S_IFMT(mode) not in (0, stat.S_IFREG, stat.S_IFDIR):
            raise Refused(f"{name} is neither a file nor a folder")
        self.size += size
        self.files += 1
        if self.size > MAX_BYTES:
            raise Refused(f"its files come to more than {MAX_BYTES >> 20} MiB")
        if self.files > MAX_FILES:
            raise Refused(f"it has more than {MAX_FILES:,} files")


def _mode_of(entry: zipfile.ZipInfo) -> int:
    """PKZIP for DOS leaves junk where Unix has a file's mode."""
    return entry.external_attr >> 16 if entry.create_system in _UNIX_SYSTEMS else 0


def _extract(opened: zipfile.ZipFile, entry: zipfile.ZipInfo, target: Path) -> None:
    if entry.filename.endswith(("/", "\\")):
        target.mkdir(parents=True, exist_ok=True)
        return
    if target.is_file():
        return
    target.parent.mkdir(parents=True, exist_ok=True)
    with opened.open(entry) as packed, target.open("xb") as file:
        shutil.copyfileobj(packed, file)
    _stamp(target, _mode_of(entry), time.mktime((*entry.date_time, 0, 0, -1)))


def _copy(source: Path, target: Path) -> None:
    shutil.copyfile(source, target)
    facts = source.stat()
    _stamp(target, facts.st_mode, facts.st_mtime)


def _stamp(path: Path, mode: int, changed_at: float) -> None:
    """Of its mode, a file keeps only whether it can be run. Some games go by a file's date."""
    path.chmod(0o700 if mode & stat.S_IXUSR else 0o600)
    os.utime(path, (changed_at, changed_at))
