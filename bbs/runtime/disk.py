"""Writing files so that a crash or a power cut leaves the old one or the new, and never half."""

import fcntl
import os
from pathlib import Path


def put_in_place(draft: Path, target: Path) -> None:
    with draft.open("rb") as file:
        # On macOS, fsync leaves the data in the drive's cache.
        if hasattr(fcntl, "F_FULLFSYNC"):
            fcntl.fcntl(file, fcntl.F_FULLFSYNC)
        else:
            os.fsync(file)
    draft.replace(target)


def write_whole(target: Path, data: bytes, mode: int = 0o666) -> None:
    draft = target.with_name(f".{target.name}.{os.getpid()}")
    try:
        draft.touch(mode)
        draft.write_bytes(data)
        put_in_place(draft, target)
    finally:
        draft.unlink(missing_ok=True)
