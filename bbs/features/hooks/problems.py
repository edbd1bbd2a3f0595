"""Tells the problem hook what `bbs status` would say, and of the errors in the log."""

import re

from bbs.board.play.board import Board
from bbs.features.hooks import facts
from bbs.features.hooks.queues import Hooks
from bbs.store import StoreError
from bbs.sysop import health, logbook

LOOK_SECONDS = 60
REMINDER_SECONDS = 86400
MAX_IN_A_DAY = 50


class ProblemWatch:
    """Looks once a minute, and tells of each problem at most once a day."""

    def __init__(self, board: Board, hooks: Hooks) -> None:
        self._board = board
        self._hooks = hooks
        self._told_at: dict[str, float] = {}
        """By a problem's words without its figures, which change while it lasts."""
        board.clock.call_later(LOOK_SECONDS, self._tick)

    def _tick(self) -> None:
        board = self._board
        if board.closing:
            return
        board.clock.call_later(LOOK_SECONDS, self._tick)
        errors = logbook.take_errors()
        if board.config.hooks.problem:
            board.tasks.spawn(self._look(errors))

    async def _look(self, errors: list[str]) -> None:
        found = [*await self._standing_problems(), *errors]
        now = self._board.clock.monotonic()
        told = {gist: at for gist, at in self._told_at.items() if now - at < REMINDER_SECONDS}
        news = []
        for problem in found:
            gist = re.sub(r"\d+", "", problem)
            if gist not in told and len(told) < MAX_IN_A_DAY:
                told[gist] = now
                news.append(problem)
        self._told_at = told
        if news:
            self._hooks.fire("problem", facts.of_problems(news))

    async def _standing_problems(self) -> list[str]:
        board = self._board
        try:
            found = await board.store.read_in_background(health.examine, board.data, board.calendar)
        except (StoreError, OSError) as error:
            return [f"the board can't be examined: {error}"]
        # Running it again to say that it failed would go round in a circle.
        return [each for each in found.problems if not each.startswith("the problem hook")]
