"""Writes each day's bulletin once, whenever the board gets the chance, and then its files."""

import asyncio
import logging
import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from datetime import date, datetime
from pathlib import Path

from bbs.board.board import Board
from bbs.board.config import Config
from bbs.doors.kit import Refused, in_slices
from bbs.store import bulletins, texts
from bbs.store.bulletins import Bulletin
from bbs.store.database import Db
from bbs.sysop.actor import Actor
from bbs.sysop.bulletin import challenges, formats, stories
from bbs.sysop.bulletin.edition import ONE_DAY, Edition

log = logging.getLogger(__name__)

MOST_DAYS_BEHIND = 366
EARLIEST = date(1987, 9, 9)

_FIRST_DAY = "first bulletin"


def today(config: Config, now: int) -> date:
    return datetime.fromtimestamp(now, config.zone).date()


def read_day(text: str) -> date:
    try:
        return date.fromisoformat(text)
    except ValueError:
        raise Refused(f"{text!r} is not a date as YYYY-MM-DD") from None


def due_days(db: Db, config: Config, last_day: date, now: int) -> list[date]:
    """The days up to `last_day` that have no bulletin, since the board first ran."""
    if not texts.get(db, _FIRST_DAY).text:
        texts.put(db, _FIRST_DAY, str(today(config, now)), now)
    first, written = date.fromisoformat(texts.get(db, _FIRST_DAY).text), bulletins.days(db)
    days = (last_day - ONE_DAY * back for back in reversed(range(MOST_DAYS_BEHIND)))
    return [day for day in days if day >= first and not written.get(str(day))]


def write(db: Db, edition: Edition) -> Bulletin:
    """Write the day's bulletin, in place of any other. Only its first final one sends letters."""
    played = challenges.challenges(db, edition)
    earlier = bulletins.get(db, str(edition.day))
    if edition.final and not (earlier and earlier.final):
        challenges.settle(db, edition, played)
    bulletin = Bulletin(str(edition.day), edition.final, stories.compose(db, edition, played))
    bulletins.put(db, bulletin, edition.now)
    return bulletin


def run(db: Db, actor: Actor, edition: Edition) -> Bulletin:
    """A sysop's run. Today's is a preview, which the night's run replaces."""
    if edition.day > today(edition.config, edition.now):
        raise Refused(f"{edition.day} hasn't begun yet in {edition.config.zone}")
    if edition.day < EARLIEST:
        raise Refused(f"{edition.day} is before {EARLIEST}, when Rush Hour came out")
    actor.did(db, "run bulletin", str(edition.day))
    return write(db, edition)


def save(folder: Path, files: Mapping[str, bytes]) -> None:
    """A web server never sees half a file."""
    folder.mkdir(exist_ok=True)
    for name, data in files.items():
        draft = folder / f".{name}.{os.getpid()}"
        try:
            with draft.open("wb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(folder / name)
        finally:
            draft.unlink(missing_ok=True)


async def catch_up(board: Board, last_day: date) -> None:
    """Write whatever is due. Days that fail don't hold up the rest, and are raised at the end."""
    failures: list[Exception] = []
    for day in await board.store.write(due_days, board.config, last_day, board.now()):
        with _noting(failures, str(day)):
            await board.store.write(write, Edition(board.config, board.catalog, day, board.now()))
            log.info("wrote the bulletin for %s", day)
    for name in await board.store.read(bulletins.unpublished):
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
    if bulletin := await board.store.read(bulletins.get, day):
        files = await in_slices(formats.files(bulletin, board.config.board))
        await asyncio.to_thread(save, board.home.bulletins, files)
        await board.store.write(bulletins.mark_published, bulletin)
