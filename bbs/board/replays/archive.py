"""The replays folder: one file for each ranked result, and the spools of unfinished games."""

import asyncio
import contextlib
import hashlib
import logging
import time
from collections.abc import Mapping
from enum import IntEnum, auto
from itertools import count
from pathlib import Path

from bbs.board.replays.recorder import Recorder
from bbs.runtime.clock import Clock
from bbs.store import Store, scores, users
from bbs.store.worlds import replays as world_replays

log = logging.getLogger(__name__)


_SPOOL_IN_USE_SECONDS = 86400
_WORLD_PREFIX = "replay-"


class _Kind(IntEnum):
    """What a file holds. When the folder is full, the first of these goes first."""

    PAST_DAILY = auto()
    UNRANKED = auto()
    """A bot's game, a world's replay, or a result that has been struck."""
    GAME_LEFT = auto()
    NEWEST_DAILY = auto()
    ALL_TIME = auto()
    GAME_IN_PLAY = auto()
    RECORD = auto()


class Archive:
    """Names, keeps and prunes the replay files."""

    def __init__(self, folder: Path, most_bytes: int) -> None:
        self._folder = folder
        self._spools = folder / "spool"
        self._most_bytes = most_bytes
        self._scratch_numbers = count()
        self._added = 0
        self._disk = asyncio.Lock()

    def path(self, result_id: int) -> Path:
        """Where a result's replay is kept."""
        return self._folder / f"{result_id}.lkr"

    def world_path(self, replay_id: int) -> Path:
        """Where one of a lasting world's replays is kept."""
        return self._folder / "worlds" / f"{_WORLD_PREFIX}{replay_id}.lkr"

    async def prune_worlds(self, store: Store) -> None:
        """Deletes the files of the worlds' replays that the database has forgotten."""
        async with self._disk:
            # Listed first, so that one which is begun meanwhile is not taken for litter.
            files = await asyncio.to_thread(self._world_replays)
            kept = await store.read(world_replays.all_ids)
            await asyncio.to_thread(_delete, [*map(self.world_path, files - kept)])

    def _world_replays(self) -> set[int]:
        paths = self._folder.glob(f"worlds/{_WORLD_PREFIX}*.lkr")
        numbers = (path.stem.removeprefix(_WORLD_PREFIX) for path in paths)
        return {int(number) for number in numbers if number.isdecimal()}

    def spool(self, member_id: int, door: str, slot: str) -> Path:
        """Where the recording of a member's unfinished game is kept."""
        digest = hashlib.sha256(slot.encode()).hexdigest()[:16]
        return self._spools / f"{member_id}-{door}-{digest}.lkr"

    def recorder(self, clock: Clock, *, enabled: bool) -> Recorder:
        """A new recorder. It records nothing if the board keeps no replays."""
        scratch = self._spools / f"scratch-{next(self._scratch_numbers)}.lkr"
        return Recorder(clock, scratch, enabled and self._most_bytes > 0)

    def clear_scratch(self) -> None:
        """What a killed server left behind."""
        _delete(list(self._spools.glob("scratch-*")))

    def renumber_bots_replays(self, offset: int) -> None:
        """Finish schema 080, which changed the negative ids of the bots' results."""
        for path in self._folder.glob("-*.lkr"):
            with contextlib.suppress(OSError, ValueError):
                path.rename(self.path(offset - int(path.stem)))

    def forget_member(self, member_id: int, result_ids: list[int]) -> None:
        """Deletes a member's spools, and the replays of these results."""
        _delete([*self._spools.glob(f"{member_id}-*"), *map(self.path, result_ids)])

    async def keep(self, result_id: int, replay: bytes) -> None:
        """Writes a result's replay. A failure is logged, and the result stands."""
        self._added += len(replay)
        try:
            async with self._disk:
                await asyncio.to_thread(self.path(result_id).write_bytes, replay)
        except OSError as error:
            log.warning("the replay of result %d was not kept: %s", result_id, error)

    async def prune(self, store: Store, *, thoroughly: bool = False) -> None:
        """Delete replays that have left their top 15, and then the least missed, down to the limit.

        Weighing every file is slow, so it waits until a fiftieth of the limit has been added.
        """
        async with self._disk:
            kept = await asyncio.to_thread(self._kept)
            ranked = await store.read_in_background(scores.ranked_ids, kept)
            await asyncio.to_thread(_delete, [self.path(n) for n in kept if n not in ranked])
            if thoroughly:
                spools = {path: int(path.name.split("-")[0]) for path in self._members_spools()}
                members = await store.read(users.by_ids, list(set(spools.values())))
                _delete([path for path, owner in spools.items() if owner not in members])
            if thoroughly or self._added > self._most_bytes / 50:
                self._added = 0
                places = await store.read_in_background(scores.places_of, sorted(ranked))
                await asyncio.to_thread(self._trim, places)

    def _members_spools(self) -> list[Path]:
        return [path for path in self._spools.glob("*-*") if path.name.split("-")[0].isdecimal()]

    def _kept(self) -> list[int]:
        return [int(path.stem) for path in self._folder.glob("*.lkr") if path.stem.isdecimal()]

    def _trim(self, places: Mapping[int, tuple[str, int]]) -> None:
        newest_day = max((day for day, _ in places.values()), default="")
        files = []
        for path in self._folder.rglob("*.lkr"):
            with contextlib.suppress(OSError):
                status = path.stat()
                worth = _worth(path, status.st_mtime, places, newest_day)
                files.append(((*worth, status.st_mtime), status.st_size, path))
        room = self._most_bytes
        for _, size, path in sorted(files, reverse=True):
            if size <= room:
                room -= size
            else:
                _delete([path])


def _worth(
    path: Path, written_at: float, places: Mapping[int, tuple[str, int]], newest_day: str
) -> tuple[_Kind, str, int]:
    """The least goes first. `places` has each member's result's day, if any, and its rank."""
    if path.parent.name == "spool":
        is_in_use = time.time() - written_at < _SPOOL_IN_USE_SECONDS
        return _Kind.GAME_IN_PLAY if is_in_use else _Kind.GAME_LEFT, "", 0
    if not path.stem.isdecimal() or int(path.stem) not in places:
        return _Kind.UNRANKED, "", 0
    day, rank = places[int(path.stem)]
    if day:
        return _Kind.NEWEST_DAILY if day == newest_day else _Kind.PAST_DAILY, day, -rank
    return _Kind.RECORD if rank == 1 else _Kind.ALL_TIME, "", -rank


def _delete(paths: list[Path]) -> None:
    for path in paths:
        with contextlib.suppress(OSError):
            path.unlink()
