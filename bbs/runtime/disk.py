"""Making files: for their owner alone, and so that a crash leaves no half of one, and no litter."""

import fcntl
import os
import shutil
import tempfile
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path


def keep_files_private() -> None:
    """From now on, whatever this process or its children make is for their user alone."""
    os.umask(0o077)


@contextmanager
def scratch_folder(parent: Path, prefix: str, label: str = "") -> Iterator[Path]:
    """A temporary folder. Those with this `prefix` that a killed process left are cleared first."""
    clear_scratch(parent, prefix)
    with (
        tempfile.TemporaryDirectory("", prefix + label, parent, ignore_cleanup_errors=True) as name,
        locked_folder(Path(name)),
    ):
        yield Path(name)


def clear_scratch(parent: Path, prefix: str) -> None:
    """A scratch folder is locked while it is in use, and the lock ends with its process."""
    for folder in parent.glob(f"{prefix}*"):
        with suppress(OSError):
            # An empty one may have been made this moment, and not be locked yet.
            if folder.lstat().st_uid == os.geteuid() and any(folder.iterdir()):
                with locked_folder(folder, fcntl.LOCK_EX | fcntl.LOCK_NB):
                    shutil.rmtree(folder)


@contextmanager
def locked_folder(folder: Path, how: int = fcntl.LOCK_EX) -> Iterator[None]:
    """Waits until no other process has locked the folder, and holds it during a `with` block."""
    descriptor = os.open(folder, os.O_RDONLY | os.O_DIRECTORY | os.O_NOFOLLOW)
    try:
        fcntl.flock(descriptor, how)
        yield
    finally:
        os.close(descriptor)


def put_in_place(draft: Path, target: Path) -> None:
    """Flushes a finished file to the disk, and then renames it over the target."""
    with draft.open("rb") as file:
        # On macOS, fsync leaves the data in the drive's cache.
        if hasattr(fcntl, "F_FULLFSYNC"):
            fcntl.fcntl(file, fcntl.F_FULLFSYNC)
        else:
            os.fsync(file)
    draft.replace(target)


def write_whole(target: Path, data: bytes) -> None:
    """Writes a file so that it is either as it was or complete."""
    # Two threads may write the same file, and each needs a draft of its own.
    draft = target.with_name(f".{target.name}.{threading.get_native_id()}")
    try:
        draft.write_bytes(data)
        put_in_place(draft, target)
    finally:
        draft.unlink(missing_ok=True)
