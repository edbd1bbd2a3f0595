"""The replays folder: one file for each ranked result, and the spools of unfinished games."""

import asyncio
import contextlib
import hashlib
import logging
from itertools import count
from pathlib import Path

from bbs.board.replays.recorder import Recorder
from bbs.runtime.clock import Clock
from bbs.store import Store, scores, users

log = logging.getLogger(__name__)


class Archive:
    """Names, keeps and prunes the replay files."""

    def __init__(self, folder: Path, most_bytes: int) -> None:
        self._folder, self._spools, self._most_bytes = folder, folder / "spool", most_bytes
        self._scratch_numbers = count()
        self._added = 0
        self._disk = asyncio.Lock()

    @property
    def busy(self) -> bool:
        return self._disk.locked()

    def path(self, result_id: int) -> Path:
        return self._folder / f"{result_id}.lkr"

    def spool(self, member_id: int, door: str, slot: str) -> Path:
        digest = hashlib.sha256(slot.encode()).hexdigest()[:16]
        return self._spools / f"{member_id}-{door}-{digest}.lkr"

    def recorder(self, clock: Clock, *, enabled: bool) -> Recorder:
        scratch = self._spools / f"scratch-{next(self._scratch_numbers)}.lkr"
        return Recorder(clock, scratch, enabled and self._most_bytes > 0)

    def clear_scratch(self) -> None:
        """What a killed server left behind."""
        _delete(list(self._spools.glob("scratch-*")))

    def forget_member(self, member_id: int, result_ids: list[int]) -> None:
        _delete([*self._spools.glob(f"{member_id}-*"), *map(self.path, result_ids)])

    async def keep(self, result_id: int, replay: bytes) -> None:
        self._added += len(replay)
        try:
            async with self._disk:
                await asyncio.to_thread(self.path(result_id).write_bytes, replay)
        except OSError as error:
            log.warning("the replay of result %d was not kept: %s", result_id, error)

    async def prune(self, store: Store, *, thoroughly: bool = False) -> None:
        """Delete replays that have left their top 15, and then the oldest, down to the limit.

        Weighing every file is slow, so it waits until a fiftieth of the limit has been added.
        """
        async with self._disk:
            kept = await asyncio.to_thread(self._kept)
            ranked = await store.study(scores.ranked_ids, kept)
            await asyncio.to_thread(_delete, [self.path(n) for n in kept if n not in ranked])
            if thoroughly:
                spools = {path: int(path.name.split("-")[0]) for path in self._members_spools()}
                members = await store.read(users.by_ids, list(set(spools.values())))
                _delete([path for path, owner in spools.items() if owner not in members])
            if thoroughly or self._added > self._most_bytes / 50:
                self._added = 0
                await asyncio.to_thread(self._trim)

    def _members_spools(self) -> list[Path]:
        return [path for path in self._spools.glob("*-*") if path.name.split("-")[0].isdecimal()]

    def _kept(self) -> list[int]:
        return [int(path.stem) for path in self._folder.glob("*.lkr") if path.stem.isdecimal()]

    def _trim(self) -> None:
        files = []
        for path in self._folder.rglob("*.lkr"):
            with contextlib.suppress(OSError):
                status = path.stat()
                files.append((status.st_mtime, status.st_size, path))
        excess = sum(size for _, size, _ in files) - self._most_bytes
        for _, size, path in sorted(files):
            if excess > 0:
                _delete([path])
                excess -= size


def _delete(paths: list[Path]) -> None:
    for path in paths:
        with contextlib.suppress(OSError):
            path.unlink()
