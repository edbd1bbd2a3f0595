"""Keeps the overall rank up to date: at once on a small board, and now and then on a big one."""

from bbs.board.play.board import Board
from bbs.store import Db, texts
from bbs.store.games import overall

LOOK_SECONDS = 10
RESULTS_A_SECOND = 2000
"""Working it out reads every best, so it then rests a second for so many results."""
_RANKED_UP_TO = "ranked up to"
_CHANGES_AT_A_TIME = 500


class Ranker:
    """It also looks by itself, for what a sysop's command or a rating has changed."""

    def __init__(self, board: Board) -> None:
        self._board = board
        self._busy = False
        self._stale = False
        self._rested_at = 0.0
        board.clock.call_later(0, self._look)

    async def score_stored(self, event: object) -> None:
        """Hears of a new result, after which the rank must be worked out again."""
        self._stale = True
        self._begin()

    def _look(self) -> None:
        if not self._board.closing:
            self._board.clock.call_later(LOOK_SECONDS, self._look)
            self._stale = True
            self._begin()

    def _begin(self) -> None:
        board = self._board
        resting = board.clock.monotonic() < self._rested_at
        if self._stale and not (self._busy or resting or board.closing):
            self._busy = True
            self._stale = False
            board.tasks.spawn(self._rank())

    async def _rank(self) -> None:
        board = self._board
        doors = list(self._board.catalog.doors)
        try:
            if not (mark := await board.store.read(_new_mark, doors)):
                return
            changes = await board.store.read_in_background(overall.changes, doors)
            for at in range(0, len(changes), _CHANGES_AT_A_TIME):
                await board.store.write(overall.apply, changes[at : at + _CHANGES_AT_A_TIME])
            await board.store.write(
                texts.put, _RANKED_UP_TO, str((mark, doors)), board.calendar.now()
            )
            self._rested_at = board.clock.monotonic() + mark[0] // RESULTS_A_SECOND
        finally:
            self._busy = False
            self._begin()


def _new_mark(db: Db, doors: list[str]) -> tuple[int, int] | None:
    mark = overall.fingerprint(db)
    return mark if mark[0] and texts.get(db, _RANKED_UP_TO).text != str((mark, doors)) else None
