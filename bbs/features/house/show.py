"""One bot's game, shared by all who watch it.

It has no task of its own. Whichever viewer wakes first after a frame is due moves the game on, so
it costs the same for one viewer as for a hundred, and nothing while there is none.
"""

import asyncio
import logging
from collections import deque

from bbs.ansi import Screen
from bbs.board.pages import Node
from bbs.board.play.board import Board
from bbs.doors.kit import Bot, BotGame, Door
from bbs.runtime.slices import Work, in_slices
from bbs.text import Refused

log = logging.getLogger(__name__)

SPEEDS = (1, 2, 4)
_MAX_FRAME_SECONDS = 2


class Show:
    """The game is worked out one frame ahead of what is shown."""

    def __init__(self, board: Board, door: Door, bot: Bot) -> None:
        assert door.house
        played = door.house.games[0]
        self.door = door
        self.bot = bot
        self.viewers: set[Node] = set()
        self.speed = SPEEDS[0]
        self.ending = ""
        """Its score, once it is over."""
        self.due_at = 0.0
        self._clock = board.clock
        self._table = played.table
        self._frames: deque[tuple[Screen, float]] = deque()
        self._game = BotGame(bot, board.new_seed(), played.variants[0], on_frame=self._keep_frame)
        self._work = played.play(self._game)
        self._advancing = asyncio.Lock()
        self.screen = self._game.screen

    def change_speed(self) -> None:
        """Goes to the next speed, for all who watch."""
        self.speed = SPEEDS[(SPEEDS.index(self.speed) + 1) % len(SPEEDS)]

    async def catch_up(self) -> None:
        """Move on to the next frame, if it is due. Raises Refused if the door fails."""
        async with self._advancing:
            if self.ending or self._clock.monotonic() < self.due_at:
                return
            try:
                for _ in range(self.speed):
                    await self._advance()
            except Exception:
                self.ending = "no score"
                log.exception("the house's %s failed in %s", self.bot.name, self.door.name)
                title = self.door.title
                raise Refused(f"Sorry: {title} went wrong, and the sysop's log has it.") from None
        for viewer in self.viewers:
            viewer.wake()

    def _keep_frame(self, screen: Screen, seconds: float) -> None:
        self._frames.append((screen.copy(), seconds))

    async def _advance(self) -> None:
        await in_slices(self._until_a_frame())
        self.screen, seconds = self._frames.popleft() if self._frames else (self._game.screen, 0)
        self.due_at = self._clock.monotonic() + min(seconds, _MAX_FRAME_SECONDS)

    def _until_a_frame(self) -> Work[None]:
        while not (self._frames or self.ending):
            try:
                next(self._work)
            except StopIteration as done:
                self.ending = self._table.describe(*done.value) if done.value else "no score"
            yield


class Shows(dict[str, Show]):
    """The game that is on in each door, by the door's name."""

    def join(self, board: Board, door: Door, bot: Bot) -> Show:
        """A game that has ended gives way to a new one, as does one from before a reload."""
        show = self.get(door.name)
        if show is None or show.ending or show.door is not door:
            show = self[door.name] = Show(board, door, bot)
        return show
