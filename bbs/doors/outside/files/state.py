"""What the board keeps about one door, in `door-state/NAME` of the data folder.

It is all in files, so that a command in another process and a door rebuilt by a reload see the
same. The locks are flocks, which the system releases however their holder ends.
"""

import fcntl
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import IO

import msgspec

from bbs.doors.kit import Refused
from bbs.doors.outside.files.dropfiles import Call


class InUse(Refused):
    """Somebody else has the door."""


@dataclass(frozen=True)
class DoorState:
    """Callers share the door. Other work first shuts its gate, and then has it alone."""

    folder: Path

    @classmethod
    def of(cls, data_folder: Path, name: str) -> "DoorState":
        """The state of the door with this name."""
        return cls(data_folder / "door-state" / name)

    @contextmanager
    def visiting(self) -> Iterator[None]:
        """Raises InUse, with the reason, while the gate is shut."""
        with ExitStack() as stack:
            with self._lock("gate", fcntl.LOCK_SH):
                stack.enter_context(self._lock("inside", fcntl.LOCK_SH))
            yield

    @contextmanager
    def gate_shut(self, reason: str) -> Iterator[None]:
        """Lets no more callers in. Raises InUse if it is shut already."""
        with self._lock("gate", fcntl.LOCK_EX) as gate:
            gate.write(reason)
            gate.flush()
            try:
                yield
            finally:
                gate.truncate(0)

    def is_empty(self) -> bool:
        """Whether nobody is in the door, from this process or any other."""
        try:
            with self._lock("inside", fcntl.LOCK_EX):
                return True
        except InUse:
            return False

    @contextmanager
    def alone(self, reason: str) -> Iterator[None]:
        """Raises InUse unless the door is free now."""
        with self.gate_shut(reason):
            if not self.is_empty():
                raise InUse("a caller is inside")
            yield

    @property
    def last_night(self) -> int | None:
        """When `nightly` last began."""
        text = self._night.read_text("ascii", "replace") if self._night.exists() else ""
        return int(text) if text.isdecimal() else None

    def note_night(self, at: int) -> None:
        """Notes when `nightly` last ran."""
        self.path("nightly").write_text(str(at))

    def note_running(self, call: Call) -> None:
        """The note outlives a board that dies, and then tells of a cleanup that is owed."""
        self.path(f"node{call.node}.running").write_bytes(msgspec.json.encode(call))

    def note_ended(self, call: Call) -> None:
        """Notes that a call has been cleaned up after."""
        self.path(f"node{call.node}.running").unlink(missing_ok=True)

    def unended(self) -> Iterator[Call]:
        """The calls that began and have not been cleaned up after."""
        for path in sorted(self.folder.glob("node*.running")):
            try:
                yield msgspec.json.decode(path.read_bytes(), type=Call)
            except msgspec.DecodeError:  # it was cut short, before the door had started
                path.unlink()

    def path(self, name: str) -> Path:
        """A file in the door's state folder, which is made if need be."""
        self.folder.mkdir(parents=True, exist_ok=True)
        return self.folder / name

    @property
    def _night(self) -> Path:
        return self.folder / "nightly"

    @contextmanager
    def _lock(self, name: str, kind: int) -> Iterator[IO[str]]:
        with self.path(f"{name}.lock").open("a+", encoding="utf-8") as file:
            try:
                fcntl.flock(file, kind | fcntl.LOCK_NB)
            except BlockingIOError:
                file.seek(0)
                raise InUse(file.read() or "it is busy") from None
            file.truncate(0)
            yield file
