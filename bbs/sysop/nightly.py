"""What the board does each night, and at start for the nights that it missed."""

import asyncio
import contextlib
import logging
import os
from collections.abc import Awaitable, Callable, Sequence
from datetime import timedelta
from pathlib import Path
from typing import NoReturn

from bbs.board.call.upkeep import refresh
from bbs.board.play.board import Board
from bbs.board.play.matches.resuming import close_abandoned_matches
from bbs.board.services.events import BackedUp
from bbs.store import StoreError, calls, outages
from bbs.store.people import door_visits, requests, sign_ins
from bbs.sysop import health
from bbs.sysop.backup import clear_litter, make_backup, rotate
from bbs.text import Refused

log = logging.getLogger(__name__)

# The wall clock can jump, by a suspend or a correction, so a long sleep would miss its time.
_LOOK_SECONDS = 30
RETRY_SECONDS = 1800
_SPARE_BACKUPS = 4
"""Kept while the clock may be wrong, so that what is made then pushes out no real night's."""
Jobs = Sequence[Callable[[Board], Awaitable[None]]]
"""The features' own. Each one's name is what the sysop is told if it fails."""


def next_run(board: Board) -> int:
    """The moment at which the nightly jobs are next due."""
    today = board.calendar.today()
    tonight = board.calendar.nightly_run(today)
    return (
        tonight
        if tonight > board.calendar.now()
        else board.calendar.nightly_run(today + timedelta(1))
    )


async def keep_watch(board: Board, jobs: Jobs) -> NoReturn:
    """`due` is settled before each run, so that a clock put back during the run is noticed."""
    due = next_run(board)
    hour = (board.config.nightly_time, board.config.zone)
    clear_litter(board.data)
    with contextlib.suppress(StoreError):
        await board.store.write(health.note_start, board.calendar.now())
    await _catch_up(board, jobs)
    while True:
        await board.clock.sleep(min(_LOOK_SECONDS, max(0, due - board.calendar.now())))
        if hour != (board.config.nightly_time, board.config.zone):
            hour = board.config.nightly_time, board.config.zone
            due = next_run(board)
        elif next_run(board) < due:
            log.warning(
                "the clock has gone back, to %s", board.calendar.local(board.calendar.now())
            )
            due = next_run(board)
            await _catch_up(board, jobs)
        elif board.calendar.now() >= due:
            due = next_run(board)
            retry = board.calendar.now() + RETRY_SECONDS
            if not await _attempt(board, jobs, with_backup=True):
                due = min(due, retry)


async def _catch_up(board: Board, jobs: Jobs) -> None:
    """Between nights: do what is overdue, which includes a backup that was never made."""
    is_owed = False
    with contextlib.suppress(StoreError):
        is_owed = await board.store.read(health.is_backup_owed, board.data, board.calendar)
    await _attempt(board, jobs, with_backup=is_owed)


async def _attempt(board: Board, jobs: Jobs, *, with_backup: bool) -> bool:
    """Run every job, whatever becomes of the others, and say whether they all worked."""
    failures = []
    due = [*jobs, _close_abandoned_matches, refresh, _tidy]
    if with_backup:
        due.append(_nightly_backup)
    for job in due:
        try:
            await job(board)
        except Refused as refused:
            log.error("%s", refused)
            failures.append(job.__name__)
        except Exception:
            log.exception("the nightly job %s failed", job.__name__)
            failures.append(job.__name__)
    if with_backup:
        with contextlib.suppress(StoreError):
            names = [name.replace("_", " ").strip() for name in failures]
            await board.store.write(health.note_nightly_run, names, board.calendar.now())
    return not failures


async def _close_abandoned_matches(board: Board) -> None:
    await close_abandoned_matches(board, board.lobby)


async def _tidy(board: Board) -> None:
    await board.store.write(calls.forget_old, await board.uptime.now())
    await board.store.write(door_visits.forget_old, await board.uptime.now())
    await board.store.write(requests.forget_old, await board.uptime.now())
    await board.store.write(sign_ins.forget_old, await board.uptime.now())
    await board.replays.prune(board.store, thoroughly=True)


async def _nightly_backup(board: Board) -> None:
    if keep := board.config.nightly.backups:
        made = await back_up(board, board.data.nightly_backup(board.calendar.today()).name)
        # One that is named for a day to come was made under a wrong clock, and is not the newest.
        nightly = board.data.backups.glob("nightly-*.zip")
        newest_first = sorted(nightly, key=lambda path: (path <= made, path), reverse=True)
        if await board.store.read(outages.has_just_lost_a_day, await board.uptime.now()):
            keep += _SPARE_BACKUPS
        await asyncio.to_thread(rotate, newest_first, keep)
        await board.events.publish(BackedUp(made))


async def back_up(board: Board, name: str) -> Path:
    """Makes a backup off the loop. A failure is noted for `bbs status`, and Refused."""
    board.data.backups.mkdir(exist_ok=True)
    # On a thread: SQLite and zlib do nearly all of it, and they let the loop run meanwhile.
    try:
        backup = await asyncio.to_thread(make_backup, board.data, board.data.backups / name)
    except (Refused, StoreError, OSError) as error:
        with contextlib.suppress(OSError):
            board.data.backup_failure.write_text(f"{error} ({board.calendar.today()})", "utf-8")
        raise Refused(f"the backup {name} failed: {error}") from None
    os.utime(board.data.backups / name, (board.calendar.now(),) * 2)
    board.data.backup_failure.unlink(missing_ok=True)
    board.data.backup_gaps.unlink(missing_ok=True)
    if gaps := [caution.text for caution in backup.cautions if caution.is_gap]:
        board.data.backup_gaps.write_text(gaps[0], "utf-8", "replace")
    log.info("backed up to %s", name)
    for caution in backup.cautions:
        log.warning("%s: %s", name, caution.text)
    return board.data.backups / name
