"""What the board does each night, and at start for the nights that it missed."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from datetime import timedelta
from pathlib import Path
from typing import NoReturn

from bbs.board.board import Board
from bbs.board.upkeep import refresh
from bbs.store import calls
from bbs.sysop.backup import make_backup
from bbs.sysop.bulletin import catch_up

log = logging.getLogger(__name__)

# The wall clock can jump, by a suspend or a correction, so a long sleep would miss its time.
_LOOK_SECONDS = 30
RETRY_SECONDS = 1800


def next_run(board: Board) -> int:
    today = board.today()
    tonight = board.nightly_run(today)
    return tonight if tonight > board.now() else board.nightly_run(today + timedelta(1))


async def keep_watch(board: Board) -> NoReturn:
    await _attempt(board, with_backup=False)
    due = next_run(board)
    while True:
        await board.clock.sleep(min(_LOOK_SECONDS, max(0, due - board.now())))
        if board.now() >= due:
            done = await _attempt(board, with_backup=True)
            due = next_run(board) if done else min(next_run(board), board.now() + RETRY_SECONDS)


async def _attempt(board: Board, *, with_backup: bool) -> bool:
    """Run every job, whatever becomes of the others, and say whether they all worked."""
    done = True
    jobs: list[Callable[[Board], Awaitable[None]]] = [_bulletins, refresh, _tidy]
    for job in [*jobs, _nightly_backup] if with_backup else jobs:
        try:
            await job(board)
        except Exception:
            log.exception("the nightly job %s failed", job.__name__)
            done = False
    return done


async def _bulletins(board: Board) -> None:
    today = board.today()
    await catch_up(board, today - timedelta(1 if board.now() >= board.nightly_run(today) else 2))


async def _tidy(board: Board) -> None:
    await board.store.write(calls.forget_old, board.now())
    await board.replays.prune(board.store, thoroughly=True)


async def _nightly_backup(board: Board) -> None:
    if keep := board.config.nightly.backups:
        await back_up(board, f"nightly-{board.today()}.zip")
        for old in sorted(board.home.backups.glob("nightly-*.zip"))[:-keep]:
            old.unlink()


async def back_up(board: Board, name: str) -> Path:
    board.home.backups.mkdir(mode=0o700, exist_ok=True)
    # On a thread: SQLite and zlib do nearly all of it, and they let the loop run meanwhile.
    backup = await asyncio.to_thread(make_backup, board.home, board.home.backups / name)
    log.info("backed up to %s", name)
    for caution in backup.cautions:
        log.warning("%s: %s", name, caution)
    return board.home.backups / name
