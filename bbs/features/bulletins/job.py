"""Writes each day's bulletin once, whenever the board gets the chance, and then its files."""

import asyncio
import logging
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import date
from pathlib import Path

from bbs.board.play.board import Board
from bbs.board.setup.calendar import Calendar
from bbs.features.bulletins import challenges, formats, stories
from bbs.features.bulletins.news import gather
from bbs.runtime.disk import write_whole
from bbs.runtime.slices import in_slices
from bbs.store import Db, notifications, texts
from bbs.store.community import bulletins
from bbs.store.community.bulletins import Bulletin
from bbs.sysop.actor import Actor
from bbs.sysop.edition import ONE_DAY, Edition, Story
from bbs.text import Refused

log = logging.getLogger(__name__)

MAX_DAYS_BEHIND = 366
EARLIEST = date(1987, 9, 9)

_FIRST_DAY = "first bulletin"
_LETTERS_AT_A_TIME = 100


def due_days(db: Db, calendar: Calendar, last_day: date) -> list[date]:
    """The days up to `last_day` that have no bulletin, since the board first ran."""
    if not texts.get(db, _FIRST_DAY).text:
        texts.put(db, _FIRST_DAY, str(calendar.today()), calendar.now())
    first = date.fromisoformat(texts.get(db, _FIRST_DAY).text)
    if first > calendar.today():
        # One of the two clocks is wrong. Either way, last night gets its bulletin.
        first = max(last_day, EARLIEST)
    written = bulletins.days(db, str(last_day))
    lately = (last_day - ONE_DAY * back for back in range(MAX_DAYS_BEHIND))
    days = {day for day in lately if day >= first} | set(map(date.fromisoformat, written))
    return sorted(day for day in days if not written.get(str(day)))


def draft(db: Db, edition: Edition) -> tuple[Bulletin, list[tuple[int, str]]]:
    """The day's bulletin and, with its first final one, the letters that settle its challenges."""
    news = gather(db, edition)
    earlier = bulletins.get(db, str(edition.day))
    settles = edition.final and not (earlier and earlier.final)
    bulletin = Bulletin(str(edition.day), edition.final, stories.compose(db, edition, news))
    verdicts = challenges.verdicts(edition.day, news.challenges, news.streaks)
    return bulletin, list(verdicts) if settles else []


async def write(board: Board, edition: Edition) -> None:
    """Write the day's bulletin, in place of any other, with callers' queries going first."""
    bulletin, verdicts = await board.store.read_in_background(draft, edition)
    for at in range(0, len(verdicts), _LETTERS_AT_A_TIME):
        batch = verdicts[at : at + _LETTERS_AT_A_TIME]
        await board.store.write(
            notifications.send_verdicts, batch, bulletin.day, board.calendar.now()
        )
    await board.store.write(bulletins.put, bulletin, board.calendar.now())


def order(db: Db, actor: Actor, edition: Edition) -> None:
    """A sysop asks for a run. Today's is a preview, which the night's run replaces."""
    if edition.day > edition.calendar.today():
        raise Refused(f"{edition.day} hasn't begun yet in {edition.config.zone}")
    if edition.day < EARLIEST:
        raise Refused(f"{edition.day} is before {EARLIEST}, when Rush Hour came out")
    actor.did(db, "run bulletin", str(edition.day))


def save(folder: Path, files: Mapping[str, bytes]) -> None:
    """A web server never sees half a file."""
    folder.mkdir(exist_ok=True)
    for name, data in files.items():
        write_whole(folder / name, data)


async def catch_up(board: Board, all_stories: Sequence[Story]) -> None:
    """Write whatever is due. Days that fail don't hold up the rest, and are raised at the end."""
    # A day can't be settled while a result from it waits for the disk.
    await board.pending.flush()
    today = board.calendar.today()
    last_day = today - ONE_DAY * (
        1 if board.calendar.now() >= board.calendar.nightly_run(today) else 2
    )
    failures: list[Exception] = []
    for early in await board.store.write(bulletins.reopen, str(board.calendar.today())):
        for path in board.data.bulletins.glob(f"{early}.*"):
            path.unlink()
    for day in await board.store.write(due_days, board.calendar, last_day):
        if day >= board.calendar.today():
            break  # The clock was put back meanwhile.
        with _noting(failures, str(day)):
            await write(board, Edition(board.calendar, board.catalog, day, all_stories))
            log.info("wrote the bulletin for %s", day)
    for name in await board.store.read(bulletins.unpublished, str(board.calendar.today())):
        with _noting(failures, name):
            await publish(board, name)
    if failures:
        raise ExceptionGroup("some bulletins were not written", failures)


@contextmanager
def _noting(failures: list[Exception], day: str) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        error.add_note(f"in the bulletin for {day}")
        failures.append(error)


async def publish(board: Board, day: str) -> None:
    """Writes a stored bulletin's files, and marks it as published."""
    if bulletin := await board.store.read(bulletins.get, day):
        files = await in_slices(formats.files(bulletin, board.config.board, board.catalog))
        await asyncio.to_thread(save, board.data.bulletins, files)
        await board.store.write(bulletins.mark_published, bulletin)
