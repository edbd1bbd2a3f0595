"""Puts an outside program on the menu, and connects it to a caller."""

import asyncio
import logging
from collections.abc import Iterable
from contextlib import closing, suppress
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from bbs.doors.kit import Door, Refused, Setup, Table, Visit, tell
from bbs.doors.kit.door import Admission
from bbs.doors.outside.chores import catch_up_if_empty, tidied_after
from bbs.doors.outside.display import Display, leave_last_screen_up, show_loading
from bbs.doors.outside.files.dropfiles import Call
from bbs.doors.outside.files.own_scores import OwnTable
from bbs.doors.outside.files.score_file import read_score
from bbs.doors.outside.files.state import InUse
from bbs.doors.outside.process import first_of
from bbs.doors.outside.program import Program
from bbs.doors.outside.run import Run
from bbs.doors.outside.settings import Settings
from bbs.runtime.clock import Clock

log = logging.getLogger(__name__)

_WARNING_SECONDS = 60


def outside_door(
    spelling: str,
    setup: Setup,
    *,
    board_name: str,
    sysop_name: str,
    data_folder: Path,
    zone: str,
    clock: Clock,
) -> Door:
    """The door for a `[doors.NAME]` table that has `command` or `dos`. Raises Refused.

    `data_folder` has been resolved, once for all the doors.
    """
    name = spelling.lower()
    settings = setup.settings(Settings)
    settings.check()
    program = Program(
        name=name,
        settings=settings,
        board_name=board_name,
        sysop_name=sysop_name,
        data_folder=data_folder,
        zone=zone,
        clock=clock,
    )
    try:
        program.check()
        program.check_emulator()
    except Refused as missing:
        # One uninstalled game should not keep the whole board down.
        setup.complain(str(missing))
    title = settings.title or spelling
    table = _table(settings, title)
    return Door(
        name=name,
        title=title,
        blurb=settings.blurb,
        position=settings.position,
        play=Host(program, title, table if settings.scores else None),
        tables=[table] if table else [],
        raw=True,
        watchable=settings.watchable,
        admission=Admission(
            guests=settings.admits_guests,
            nodes=_most_nodes(program, setup),
            minutes=settings.minutes,
        ),
    )


def programs(doors: Iterable[Door]) -> list[Program]:
    """Those of the outside doors among `doors`."""
    return [door.play.program for door in doors if isinstance(door.play, Host)]


def _table(settings: Settings, title: str) -> Table | None:
    unit = settings.score_unit
    low_wins = settings.low_wins
    if settings.score_list or settings.score_log:
        from_log = bool(settings.score_log)
        return OwnTable(name="own", title=title, unit=unit, low_wins=low_wins, from_log=from_log)
    if settings.scores:
        return Table(name="scores", title=title, unit=unit, low_wins=low_wins)
    return None


def _most_nodes(program: Program, setup: Setup) -> int | None:
    """Two copies of plain DOSBox would write over each other's changes."""
    settings = program.settings
    if not settings.dos:
        return None
    if settings.shares_files:
        with suppress(Refused):
            if program.emulator.is_x:
                return None
            setup.complain("it takes one caller at a time: more need the locks of dosbox-x")
    return 1


@dataclass(frozen=True)
class Host:
    """An outside door's `play`."""

    program: Program
    title: str
    table: Table | None

    async def __call__(self, visit: Visit) -> None:
        """Runs the program for one caller, and tells them if it could not be run."""
        try:
            show_loading(visit, self.title)
            await catch_up_if_empty(self.program)
            with self.program.state.visiting():
                run, in_time = await self._run(visit)
        except InUse as reason:
            visit.screen.clear()
            await tell(visit, "Closed", f"{self.title} is closed: {reason}. Try again soon.")
        except (Refused, OSError) as problem:
            log.error("door %s: %s", self.program.name, problem)
            visit.note_failure()
            visit.screen.clear()
            await tell(visit, "Sorry", "This door won't open. The sysop's log says why.")
        else:
            await self._see_out(visit, run, in_time)

    async def _run(self, visit: Visit) -> tuple[Run, bool]:
        program = self.program
        name = await visit.door_name()
        call = program.call(name, visit.member_id, visit.node_in_door, visit.minutes_left)
        call = replace(call, calls=visit.calls, last_call=visit.last_call)
        call = replace(call, level=visit.security_level)
        with program.node_folder(call) as folder, closing(Display(visit)) as display:
            run = Run(program, call, folder, display.update)
            display.connect(run.view)
            try:
                async with tidied_after(program, call, run), run:
                    return run, await self._converse(visit, display, run, call)
            finally:
                # A door may write its score as it saves, after the caller has gone.
                await self._take_score(visit, folder)

    async def _converse(self, visit: Visit, display: Display, run: Run, call: Call) -> bool:
        """Pass keys on until the program exits, and say whether it did so in the time allowed."""
        clock = self.program.clock
        seconds = call.minutes_left * 60
        warning = clock.call_later(seconds - _WARNING_SECONDS, partial(_warn, visit))
        keys = asyncio.create_task(display.pass_keys())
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
            log.warning("door %s: no score on node %d: %s", self.program.name, visit.node, problem)

    async def _see_out(self, visit: Visit, run: Run, in_time: bool) -> None:
        status = run.process.status
        name = self.program.name
        # A DOS door has no status to give, so one that said nothing is taken to have failed.
        is_mute = bool(self.program.settings.dos and not run.bytes_read)
        failed = in_time and bool(status or is_mute or run.crashed)
        if failed:
            visit.note_failure()
            log.warning("door %s ended with status %s: %r", name, status, run.for_log(run.errors))
        elif run.errors and not self.program.settings.dos:
            log.info("door %s wrote: %r", name, run.for_log(run.errors))
        visit.screen.paste(run.view.screen)
        visit.screen.cursor = None
        visit.typed_ahead()
        if not in_time:
            visit.note_time_up()
            await tell(visit, "Time is up", "Your time in this door is over for this visit.")
        elif run.view.screen.text().strip():
            await leave_last_screen_up(visit, run.view)
        elif failed:
            await tell(visit, "Sorry", "This door stopped early. The sysop's log says why.")


def _warn(visit: Visit) -> None:
    visit.notice("One minute left in this door.")
    visit.show()
