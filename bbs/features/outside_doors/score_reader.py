"""Brings each door's own score file into the database: after a visit, at start, and each night.

A line of a log is marked as counted in the transaction that stores its game, and a list replaces
the last one. So any file can be read again after any failure, and nothing counts twice.
"""

import asyncio
import logging
from collections import defaultdict

from bbs.board.play.board import Board
from bbs.board.services.events import Reloaded
from bbs.board.services.visit_log import LeftDoor
from bbs.doors.outside import programs
from bbs.doors.outside.files.own_scores import Batch, Found, Place, ScoreFile
from bbs.doors.outside.program import Program
from bbs.features.outside_doors.owners import Owners, is_passed_over
from bbs.store import Db, StoreError
from bbs.store.games import door_scores
from bbs.store.games.door_scores import Reading, Score, Source
from bbs.text import Refused

log = logging.getLogger(__name__)

RETRY_SECONDS = 10
# A game may note its end, and write the line only once the player has read the last screen.
_LATE_LINE_SECONDS = 3600


class ScoreReader:
    """Reads one file at a time for each door."""

    def __init__(self, board: Board) -> None:
        self._board = board
        self._turns: defaultdict[str, asyncio.Lock] = defaultdict(asyncio.Lock)
        self._retrying: set[str] = set()
        board.events.listen(LeftDoor, lambda left: self._read(left.door))
        board.events.listen(Reloaded, self._reloaded)

    async def door_scores(self, board: Board) -> None:
        """The nightly job, which also runs at start."""
        for program in programs(board.catalog.doors.values()):
            if program.score_file:
                await self._read(program.name)
                now = await board.uptime.now()
                await board.store.write(door_scores.forget_old, source_of(program), now)

    async def _reloaded(self, _: Reloaded) -> None:
        for program in programs(self._board.catalog.doors.values()):
            if program.score_file:
                self._board.tasks.spawn(self._read(program.name))

    async def _read(self, name: str) -> None:
        door = self._board.catalog.doors.get(name)
        for program in programs([door] if door else []):
            if file := program.score_file:
                try:
                    async with self._turns[name]:
                        await self._catch_up(program, file)
                except (Refused, OSError) as problem:
                    log.warning("door %s: its scores were not read: %s", name, problem)
                except StoreError as error:
                    log.error("door %s: its scores were not stored yet: %s", name, error)
                    self._retry_later(name)

    def _retry_later(self, name: str) -> None:
        def retry() -> None:
            self._retrying.discard(name)
            if not self._board.closing:
                self._board.tasks.spawn(self._read(name))

        if name not in self._retrying:
            self._retrying.add(name)
            self._board.clock.call_later(RETRY_SECONDS, retry)

    async def _catch_up(self, program: Program, file: ScoreFile) -> None:
        board = self._board
        began_at = board.calendar.now()
        last = await board.store.read(door_scores.last_reading, program.name)
        place = Place(last.position, last.digest) if last else Place()
        while True:
            batch = await asyncio.to_thread(file.read, place)
            # Whoever wrote those lines must be on record before they are looked at.
            await board.visits.flush()
            await board.store.write(_store, program, batch, last, began_at, board.calendar.now())
            if not (batch and batch.has_more) or board.closing:
                return
            place = batch.place


def source_of(program: Program) -> Source:
    """Which stored scores are this door's."""
    return Source(program.name, bool(program.settings.score_log), program.settings.low_wins)


def _store(
    db: Db, program: Program, batch: Batch | None, last: Reading | None, began_at: int, now: int
) -> None:
    door = program.name
    if batch is None:
        door_scores.note_reading(db, door, Reading(began_at))
        return
    has_handles = program.settings.score_handles
    owners = Owners(db, door, last.at if last and has_handles else None)
    # What was there before the board first looked is not today's news.
    undated_at = now if last else min(now, batch.written_at)

    def is_wanted(found: Found) -> bool:
        return not is_passed_over(db, found.name, has_handles=has_handles)

    def as_score(found: Found) -> Score:
        at = undated_at if found.at is None else min(now, found.at)
        is_recent = last is not None and at >= last.at - _LATE_LINE_SECONDS
        return Score(found.name, owners.of(found.name) if is_recent else None, found.score, at)

    if program.settings.score_log:
        for found in batch.found:
            if door_scores.is_new_line(db, door, found.digest) and is_wanted(found):
                door_scores.add(db, door, as_score(found), from_log=True)
    else:
        door_scores.put_list(db, door, map(as_score, filter(is_wanted, batch.found)))
    if not batch.has_more:
        door_scores.note_reading(db, door, Reading(began_at, *batch.place))
