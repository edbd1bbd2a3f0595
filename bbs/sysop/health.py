"""Whether the board is well, for the console's front page and `bbs status`."""

import shutil
from dataclasses import dataclass
from datetime import date, timedelta

from bbs.board.setup.calendar import Calendar
from bbs.board.setup.data_folder import DataFolder
from bbs.store import Db, texts
from bbs.store.people.traffic import calls_between
from bbs.sysop.backup import backup_failure

DAYS = 30
OVERDUE_SECONDS = 26 * 3600
"""A day, with time to spare for a change of clocks and for the run itself."""
MIN_FREE_BYTES = 100 << 20

_NIGHTLY, _STARTED = "last nightly run", "last start"


@dataclass(frozen=True)
class Health:
    """Times are None for what has never happened."""

    backup_at: int | None
    nightly_at: int | None
    calls: dict[date, int]
    """By day, ending with today."""
    problems: list[str]


def note_start(db: Db, at: int) -> None:
    texts.put(db, _STARTED, "", at)


def note_nightly_run(db: Db, failures: list[str], at: int) -> None:
    texts.put(db, _NIGHTLY, ", ".join(failures), at)


def examine(db: Db, data: DataFolder, calendar: Calendar) -> Health:
    days = [calendar.today() + timedelta(n) for n in range(1 - DAYS, 2)]
    counts = calls_between(db, [calendar.start_of(day) for day in days])
    # Only a backup that has been checked is given this name.
    backup_at = max((int(p.stat().st_mtime) for p in data.backups.glob("*.zip")), default=None)
    nightly, started_at = texts.get(db, _NIGHTLY), texts.get(db, _STARTED).at
    problems = backup_failure(data)
    if nightly.text:
        problems.append(f"the last nightly run failed in: {nightly.text}; see {data.log.name}")
    if started_at and calendar.now() - max(nightly.at, started_at) > OVERDUE_SECONDS:
        problems.append("there has been no nightly run for over a day")
    elif (
        backup_at
        and calendar.config.nightly.backups
        and calendar.now() - backup_at > 2 * OVERDUE_SECONDS
    ):
        problems.append("the last backup is over two days old")
    if (free := shutil.disk_usage(data.folder).free) < MIN_FREE_BYTES:
        problems.append(f"the disk has only {free >> 20} MiB free")
    return Health(backup_at, nightly.at or None, dict(zip(days, counts, strict=False)), problems)
