"""Runs each door's `nightly` once a night, with nobody inside."""

import logging
from contextlib import suppress
from datetime import timedelta

from bbs.board.play.board import Board
from bbs.doors.outside import programs
from bbs.doors.outside.chores import MAINTENANCE, copy_bulletin, run_nightly
from bbs.doors.outside.files.state import InUse
from bbs.doors.outside.program import Program
from bbs.text import Refused

log = logging.getLogger(__name__)

_LOOK_SECONDS = 5


async def door_maintenance(board: Board) -> None:
    """A door that is free is done before the backup. One that is in use holds nothing up."""
    failures = []
    for program in programs(board.catalog.doors.values()):
        copy_bulletin(program)
        try:
            if _is_due(board, program):
                with program.state.alone(MAINTENANCE):
                    await _run(program)
        except InUse:
            board.tasks.spawn(_when_free(board, program))
        except Refused as problem:
            failures.append(str(problem))
    if failures:
        raise Refused("; ".join(failures))


def _is_due(board: Board, program: Program) -> bool:
    """Never twice in a night, even if it failed: a game's day may turn each time."""
    if not program.settings.nightly:
        return False
    calendar = board.calendar
    last = program.state.last_night
    now = calendar.now()
    today = calendar.today()
    # A door that is new here, or a clock that was put back, has missed no night.
    if last is None or last > now:
        program.state.note_night(now)
        return False
    return any(last < calendar.nightly_run(today - timedelta(back)) <= now for back in (0, 1))


async def _run(program: Program) -> None:
    await run_nightly(program)
    log.info("door %s: nightly has run", program.name)


async def _when_free(board: Board, program: Program) -> None:
    """Whoever is inside may finish, and nobody else goes in."""
    try:
        while not board.closing and _is_due(board, program):
            with suppress(InUse), program.state.gate_shut(MAINTENANCE):
                while not (program.state.is_empty() or board.closing):
                    await board.clock.sleep(_LOOK_SECONDS)
                if not board.closing:
                    await _run(program)
                return
            await board.clock.sleep(_LOOK_SECONDS)
    except Refused as problem:
        log.error("%s", problem)
