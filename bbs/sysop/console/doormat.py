"""Tells a sysop on the main menu what waits in the console."""

from collections.abc import Iterator

from bbs.board.call.menu_extras import MemberCopy
from bbs.board.pages import Board, Caller
from bbs.store import Db
from bbs.sysop.feature import Features
from bbs.text import counted

_RENEW_SECONDS = 5


class _Waiting(MemberCopy[dict[str, int]]):
    """How many things of each kind wait in the console."""


def notices(board: Board, caller: Caller) -> Iterator[tuple[str, str]]:
    """One line for all that waits: reported letters, comments, uploads and the rest."""
    if not (caller.member and caller.member.sysop):
        return
    pages = [page for feature in board.parts[Features] for page in feature.console]

    def count(db: Db) -> dict[str, int]:
        return {page.waits_as: page.waiting(db) for page in pages if page.waiting}

    period = board.calendar.now() // _RENEW_SECONDS
    counts = caller.parts[_Waiting].get(board, caller.member.id, period, count) or {}
    if waiting := [counted(number, noun) for noun, number in counts.items() if number]:
        yield "!", f"In the console: {', '.join(waiting)}."
