"""One caller's saves for one door."""

import logging
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, TypeVar

import msgspec

from bbs.board.node import Node
from bbs.doors.kit.visit import Upgrade
from bbs.store import saves
from bbs.store.database import StoreError
from bbs.store.saves import Save

if TYPE_CHECKING:
    from bbs.board.board import Board

log = logging.getLogger(__name__)

T = TypeVar("T")
Changes = dict[str, Save | None]

MOST_SAVE_BYTES = 1 << 20
MOST_SLOTS = 1000
NOT_SAVED = "That wasn't saved: the disk failed. The board keeps trying while you're on."


class Locker:
    """It lasts for the call, so it holds a guest's games, and whatever a failing disk refused."""

    def __init__(self, board: "Board", node: Node, door: str, stored: dict[str, Save]) -> None:
        self._board, self._node, self._door = board, node, door
        self._stored = stored
        self._in_use: dict[str, tuple[Any, int]] = {}
        self._unwritten: Changes = {}

    @staticmethod
    async def open(board: "Board", node: Node, door: str) -> "Locker":
        caller = node.caller
        if door not in caller.lockers:
            stored = (
                await board.store.read(saves.load, caller.member.id, door) if caller.member else {}
            )
            caller.lockers[door] = Locker(board, node, door, stored)
        return caller.lockers[door]

    @property
    def slots(self) -> list[str]:
        return list(self._stored)

    def take(
        self, kind: type[T], new: Callable[[], T], slot: str, version: int, upgrade: Upgrade | None
    ) -> T:
        """What `slot` holds, which from now on is saved as it stands at each `save`."""
        if slot not in self._in_use:
            if slot not in self._stored and len(self._stored) >= MOST_SLOTS:
                raise ValueError(f"a door has at most {MOST_SLOTS} slots for each caller")
            value = self._decode(kind, slot, version, upgrade) if slot in self._stored else None
            self._in_use[slot] = new() if value is None else value, version
        held: T = self._in_use[slot][0]
        return held

    def put_back(self, slot: str) -> None:
        """Note what `slot` holds now, and stop following it."""
        self.note_changes()
        self._in_use.pop(slot, None)

    def discard(self, slot: str) -> None:
        """Delete `slot` with the next write."""
        self._in_use.pop(slot, None)
        self._stored.pop(slot, None)
        self._unwritten[slot] = None

    def abandon(self) -> None:
        """After a crash the objects can't be trusted, so the last good saves stand."""
        self._in_use.clear()

    @contextmanager
    def writing(self) -> Iterator[Changes]:
        """Yields what must be written, and takes it back if the write fails."""
        changes, self._unwritten = self._unwritten, {}
        try:
            yield changes
        except StoreError:
            self._unwritten |= {slot: self._stored.get(slot) for slot in changes}
            raise

    async def flush(self) -> None:
        if self._unwritten and (member := self._node.caller.member):
            with self.writing() as changes:
                await self._board.store.write(saves.store, member.id, self._door, changes)

    async def save(self) -> None:
        self.note_changes()
        try:
            await self.flush()
        except StoreError as error:
            log.error("a save in %s failed: %s", self._door, error)
            self._node.notice(NOT_SAVED)

    async def shut(self) -> None:
        """Save, and let go of the door's objects."""
        try:
            self.note_changes()
        finally:
            self._in_use.clear()
        await self.save()

    def _put(self, slot: str, save: Save) -> None:
        self._stored[slot] = self._unwritten[slot] = save

    def note_changes(self) -> None:
        for slot, (value, version) in self._in_use.items():
            save = Save(version, msgspec.json.encode(value))
            if len(save.data) > MOST_SAVE_BYTES:
                raise ValueError(f"the save {slot!r} is over {MOST_SAVE_BYTES} bytes")
            if save != self._stored.get(slot):
                self._put(slot, save)

    def _decode(self, kind: type[T], slot: str, version: int, upgrade: Upgrade | None) -> T | None:
        save = self._stored[slot]
        try:
            if save.version == version:
                return msgspec.json.decode(save.data, type=kind)
            if save.version < version and upgrade:
                today = upgrade(save.version, msgspec.json.decode(save.data))
                return msgspec.json.decode(msgspec.json.encode(today), type=kind)
            cause = f"it is version {save.version}, and the door reads {version}"
        except msgspec.DecodeError as error:
            cause = str(error)
        # Set aside, not overwritten: a mended door may yet read it.
        aside = f"unreadable:{slot}:{zlib.crc32(save.data):08x}"
        log.error("the save %r in %s was set aside as %r: %s", slot, self._door, aside, cause)
        self._put(aside, save)
        self._node.notice("Your saved game can't be read. It has been kept aside for the sysop.")
        return None
