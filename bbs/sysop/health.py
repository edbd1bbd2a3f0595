"""Whether the board is well, for the console's front page and `bbs status`.

It loads no feature. Each notes what it finds wrong in `store/community/problems.py`.
"""

import contextlib
import shutil
from dataclasses import dataclass
from datetime import date, timedelta

from bbs.board.setup.calendar import Calendar
from bbs.board.setup.data_folder import DataFolder
from bbs.store import Db, texts
from bbs.store.community.problems import standing
from bbs.store.people.traffic import calls_between

DAYS = 30
OVERDUE_SECONDS = 26 * 3600
"""A day, with time to spare for a change of clocks and for the run itself."""
MIN_FREE_BYTES = 100 << 20

_NIGHTLY = "last nightly run"
_STARTED = "last start"
_FIRST_START = "first start"
_CLOCK_SLACK_SECONDS = 3600


@dataclass(frozen=True)
class Health:
    """Times are None for what has never happened."""

    backup_at: int | None
    nightly_at: int | None
    calls: dict[date, int]
    """By day, ending with today."""
    problems: list[str]


def note_start(db: Db, at: int) -> None:
    """Notes when the board started, and when it first ever did."""
    if not texts.get(db, _FIRST_START).at:
        texts.put(db, _FIRST_START, "", texts.get(db, _STARTED).at or at)
    texts.put(db, _STARTED, "", at)


def note_nightly_run(db: Db, failures: list[str], at: int) -> None:
    """Notes when the nightly jobs ran, and which of them failed."""
    texts.put(db, _NIGHTLY, ", ".join(failures), at)


def is_backup_owed(db: Db, data: DataFolder, calendar: Calendar) -> bool:
    """Whether the last night's backup was missed, cut short, or made under a wrong clock."""
    now = calendar.now()
    today = calendar.today()
    night = today if calendar.nightly_run(today) <= now else today - timedelta(1)
    due_at = calendar.nightly_run(night)
    ran_at = texts.get(db, _NIGHTLY).at
    if ran_at > now or data.backup_failure.exists():
        return True
    first_start = texts.get(db, _FIRST_START).at
    if not first_start or due_at < first_start <= now:
        return False
    is_made = any(data.nightly_backup(day).exists() for day in (night, today))
    return ran_at < due_at or (calendar.config.nightly.backups > 0 and not is_made)


def backup_failure(data: DataFolder) -> list[str]:
    """A line on why the last backup failed, if it did."""
    with contextlib.suppress(OSError):
        return [f"the last backup failed: {data.backup_failure.read_text('utf-8')}"]
    return []


def backup_gaps(data: DataFolder) -> list[str]:
    """A line on what the last backup left out, if it left out anything."""
    with contextlib.suppress(OSError):
        return [f"the last backup is not whole: {data.backup_gaps.read_text('utf-8')}"]
    return []


def examine(db: Db, data: DataFolder, calendar: Calendar) -> Health:
    """Gathers the board's figures and its problems."""
    days = [calendar.today() + timedelta(n) for n in range(1 - DAYS, 2)]
    counts = calls_between(db, [calendar.start_of(day) for day in days])
    # Only a backup that has been checked is given this name.
    backups = [int(path.stat().st_mtime) for path in data.backups.glob("*.zip")]
    horizon = calendar.now() + _CLOCK_SLACK_SECONDS
    backup_at = max((at for at in backups if at <= horizon), default=None)
    nightly = texts.get(db, _NIGHTLY)
    started_at = texts.get(db, _STARTED).at
    problems = backup_failure(data) + backup_gaps(data) + standing(db)
    if nightly.at > horizon or (backups and not backup_at):
        problems.append("the last backup or nightly run is dated in the future; check the clock")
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
