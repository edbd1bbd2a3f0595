"""Tells the bulletin hook of each night's bulletin, once."""

from datetime import date

from bbs.board.play.board import Board
from bbs.features.hooks import facts
from bbs.features.hooks.queues import Hooks
from bbs.store import Db, texts
from bbs.store.community import bulletins
from bbs.store.community.bulletins import Bulletin
from bbs.sysop.edition import ONE_DAY

_ANNOUNCED = "last bulletin announced"


async def announce(board: Board, hooks: Hooks) -> None:
    """Only yesterday's, so that a board that has been off doesn't post a week of old news."""
    if not board.config.hooks.bulletin:
        return
    yesterday = board.calendar.today() - ONE_DAY
    if bulletin := await board.store.write(_take, yesterday, board.calendar.now()):
        url = board.config.board.url
        hooks.fire("bulletin", facts.of_bulletin(bulletin.day, bulletin.headline, url))


def _take(db: Db, day: date, now: int) -> Bulletin | None:
    bulletin = bulletins.get(db, str(day))
    if not (bulletin and bulletin.final) or texts.get(db, _ANNOUNCED).text == bulletin.day:
        return None
    texts.put(db, _ANNOUNCED, bulletin.day, now)
    return bulletin
