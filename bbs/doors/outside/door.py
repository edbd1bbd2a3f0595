"""Puts an outside program on the menu, and connects it to a caller."""

import asyncio
import logging
from contextlib import closing
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from bbs.doors.kit import Door, Refused, Setup, Table, Visit, tell
from bbs.doors.outside.display import Display, leave_last_screen_up, pass_keys
from bbs.doors.outside.dropfiles import Call
from bbs.doors.outside.process import first_of
from bbs.doors.outside.program import Program
from bbs.doors.outside.run import Run
from bbs.doors.outside.score_file import read_score
from bbs.doors.outside.settings import Settings
from bbs.runtime.clock import Clock

log = logging.getLogger(__name__)

_WARNING_SECONDS = 60


def outside_door(
    name: str, setup: Setup, *, board_name: str, sysop_name: str, data_folder: Path, clock: Clock
) -> Door:
    """The door for a `[doors.NAME]` table that has a `command`. Raises Refused."""
    settings = setup.settings(Settings)
    settings.check()
    program = Program(
        name=name,
        settings=settings,
        board_name=board_name,
        sysop_name=sysop_name,
        data_folder=data_folder.resolve(),
        clock=clock,
    )
    try:
        program.find()
    except Refused as missing:
        # One uninstalled game should not keep the whole board down.
        setup.complain(str(missing))
    title = settings.title or name
    table = Table(name="scores", title=title, unit=settings.score_unit, low_wins=settings.low_wins)
    return Door(
        name=name,
        title=title,
        blurb=settings.blurb,
        position=settings.position,
        play=Host(program, table if settings.scores else None),
        tables=[table] if settings.scores else [],
        raw=True,
    )


@dataclass(frozen=True)
class Host:
    """An outside door's `play`."""

    program: Program
    table: Table | None

    async def __call__(self, visit: Visit) -> None:
        call = self.program.call(visit.handle, visit.member_id, visit.node, visit.minutes_left)
        call = replace(call, calls=visit.calls, last_call=visit.last_call)
        try:
            with self.program.node_folder(call) as folder, closing(Display(visit)) as display:
                run = Run(self.program, call, folder, display.update)
                try:
                    async with run:
                        in_time = await self._converse(visit, run, call)
                finally:
                    # A door may write its score as it saves, after the caller has gone.
                    await self._take_score(visit, folder)
        except Refused as problem:
            log.error("door %s: %s", self.program.name, problem)
            await tell(visit, "Sorry", "This door won't open. The sysop's log says why.")
        else:
            await self._see_out(visit, run, in_time)

    async def _converse(self, visit: Visit, run: Run, call: Call) -> bool:
        """Pass keys on until the program exits, and say whether it did so in the time allowed."""
        clock, seconds = self.program.clock, call.minutes_left * 60
        warning = clock.call_later(seconds - _WARNING_SECONDS, partial(_warn, visit))
        keys = asyncio.create_task(pass_keys(visit, run.view))
        exited = asyncio.create_task(run.process.exited())
        try:
            in_time = await first_of(keys, exited, seconds=seconds, clock=clock)
            if keys.done():
                keys.result()
            return in_time
        finally:
            warning.cancel()
            keys.cancel()
            exited.cancel()

    async def _take_score(self, visit: Visit, folder: Path) -> None:
        try:
            if self.table and (score := read_score(folder)) is not None:
                await visit.finish(self.table, score)
        except Refused as problem:
            log.warning("door %s: no score for %s: %s", self.program.name, visit.handle, problem)

    async def _see_out(self, visit: Visit, run: Run, in_time: bool) -> None:
        status = run.process.status
        if run.errors or (status and in_time):
            log.warning("door %s ended with status %s: %r", self.program.name, status, run.errors)
        visit.screen.cursor = None
        visit.typed_ahead()
        if not in_time:
            await tell(visit, "Time is up", "Your time in this door is over for this visit.")
        elif run.view.screen.text().strip():
            await leave_last_screen_up(visit, run.view.screen)
        elif status:
            await tell(visit, "Sorry", "This door stopped early. The sysop's log says why.")


def _warn(visit: Visit) -> None:
    visit.notice("One minute left in this door.")
    visit.show()
