"""Writes each day's bulletin once, whenever the board gets the chance, and then its files."""

import asyncio
import logging
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from datetime import date, datetime
from pathlib import Path

from bbs.board.board import Board
from bbs.board.config import Config
from bbs.disk import write_whole
from bbs.doors.kit import Refused, in_slices
from bbs.store import bulletins, letters, texts
from bbs.store.bulletins import Bulletin
from bbs.store.database import Db
from bbs.sysop.actor import Actor
from bbs.sysop.bulletin import challenges, formats, stories
from bbs.sysop.bulletin.edition import ONE_DAY, Edition

log = logging.getLogger(__name__)

MOST_DAYS_BEHIND = 366
EARLIEST = date(1987, 9, 9)

_FIRST_DAY = "first bulletin"
_LETTERS_AT_A_TIME = 100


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
    first = date.fromisoformat(texts.get(db, _FIRST_DAY).text)
    if first > today(config, now):
        # One of the two clocks is wrong. Either way, last night gets its bulletin.
        first = max(last_day, EARLIEST)
    written = bulletins.days(db, str(last_day))
    lately = (last_day - ONE_DAY * back for back in range(MOST_DAYS_BEHIND))
    days = {day for day in lately if day >= first} | set(map(date.fromisoformat, written))
    return sorted(day for day in days if not written.get(str(day)))


def draft(db: Db, edition: Edition) -> tuple[Bulletin, list[tuple[int, str]]]:
    """The day's bulletin and, with its first final one, the letters that settle its challenges."""
    played = challenges.challenges(db, edition)
    earlier = bulletins.get(db, str(edition.day))
    settles = edition.final and not (earlier and earlier.final)
    bulletin = Bulletin(str(edition.day), edition.final, stories.compose(db, edition, played))
    return bulletin, list(challenges.verdicts(edition, played)) if settles else []


async def write(board: Board, edition: Edition) -> None:
    """Write the day's bulletin, in place of any other, with callers' queries going first."""
    bulletin, verdicts = await board.store.study(draft, edition)
    for at in range(0, len(verdicts), _LETTERS_AT_A_TIME):
        batch = verdicts[at : at + _LETTERS_AT_A_TIME]
        await board.store.write(letters.send_once, batch, edition.now)
    await board.store.write(bulletins.put, bulletin, edition.now)


def order(db: Db, actor: Actor, edition: Edition) -> None:
    """A sysop asks for a run. Today's is a preview, which the night's run replaces."""
    if edition.day > today(edition.config, edition.now):
        raise Refused(f"{edition.day} hasn't begun yet in {edition.config.zone}")
    if edition.day < EARLIEST:
        raise Refused(f"{edition.day} is before {EARLIEST}, when Rush Hour came out")
    actor.did(db, "run bulletin", str(edition.day))


def save(folder: Path, files: Mapping[str, bytes]) -> None:
    """A web server never sees half a file."""
    folder.mkdir(exist_ok=True)
    for name, data in files.items():
        write_whole(folder / name, data)


async def catch_up(board: Board, last_day: date) -> None:
    """Write whatever is due. Days that fail don't hold up the rest, and are raised at the end."""
    failures: list[Exception] = []
    for early in await board.store.write(bulletins.reopen, str(board.today())):
        for path in board.home.bulletins.glob(f"{early}.*"):
            path.unlink()
    for day in await board.store.write(due_days, board.config, last_day, board.now()):
        if day >= board.today():
            break  # The clock was put back meanwhile.
        with _noting(failures, str(day)):
            await write(board, Edition(board.config, board.catalog, day, board.now()))
            log.info("wrote the bulletin for %s", day)
    for name in await board.store.read(bulletins.unpublished, str(board.today())):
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
