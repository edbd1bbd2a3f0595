"""A bot's game to watch. It is played there and then, at its own pace, and enters no table."""

import logging
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass

from bbs.ansi import Key, Screen
from bbs.board.pages import Binding, Board, Caller, Node, Page
from bbs.doors.kit import Bot, BotGame, Door, Work, in_slices
from bbs.store.games.house import MARK
from bbs.text import Refused

log = logging.getLogger(__name__)

_SECONDS_ON_THE_BILL = 600
_MIN_WAIT, _MAX_WAIT = 0.05, 2
_SPEEDS = (1, 2, 4)
_ABOUT = """
The house is the doors' own computer players. This game is being played as you
watch, and enters no table. Their scores are in the hiscores, marked (bot).
"""


def _bill(board: Board) -> list[tuple[Door, Bot]]:
    """Each door's best bot, in turn. A puzzle would be spoiled, so it is never shown."""
    if not board.config.board.house:
        return []
    bill = [
        (door, max(house.bots, key=lambda bot: bot.level))
        for door in board.catalog.doors.values()
        if (house := door.house) and house.bots and house.games
        if not (house.games[0].table.spoilers or board.doors.is_closed(door))
    ]
    first = board.calendar.now() // _SECONDS_ON_THE_BILL % max(1, len(bill))
    return bill[first:] + bill[:first]


def gossip(board: Board, caller: Caller) -> Iterator[tuple[str, str]]:
    for door, bot in _bill(board)[:1] if len(board.nodes) == 1 else ():
        yield "X", f"Nobody else is on. Watch {bot.name}{MARK} play {door.title}."


async def watch(board: Board, node: Node) -> None:
    if not (bill := _bill(board)):
        raise Refused("The house has no game to show on this board.")
    at = 0
    with node.occupied_with("Watching the house"):
        while True:
            await (page := _Exhibition(board, node, *bill[at % len(bill)]))
            if not page.step:
                return
            at += page.step


@dataclass
class _Exhibition(Page[Board]):
    """The game is worked out one frame ahead of what is shown."""

    door: Door
    bot: Bot
    title, about, back = "The house", _ABOUT, "stop watching"
    step = _gear = 0
    """`step` is which way along the bill to go, once it has closed."""
    _ending = ""

    async def load(self) -> None:
        assert self.door.house
        played = self.door.house.games[0]
        self._table, self._frames = played.table, deque[tuple[Screen, float]]()
        self._game = BotGame(self.bot, self.board.new_seed(), played.variants[0])
        self._game.on_frame = lambda screen, seconds: self._frames.append((screen.copy(), seconds))
        self._work = played.play(self._game)
        await self._advance()

    def draw(self) -> None:
        self.screen.paste(self._frames[0][0] if self._frames else self._game.screen)

    def status(self) -> str:
        return f"{self.bot.name}{MARK}{self._ending or f' {_SPEEDS[self._gear]}x'}"

    def bindings(self) -> list[Binding]:
        return [
            Binding("space", "speed", self._shift, hinted=not self._ending),
            Binding({"left": -1, "right": 1, "enter": 1}, "another", self._go),
        ]

    def _shift(self) -> None:
        self._gear = (self._gear + 1) % len(_SPEEDS)

    def _go(self, step: int) -> None:
        self.step = step
        self.close()

    async def next_key(self) -> Key | None:
        self.node.display.occupied = not self._ending
        if self._ending:
            return await self.node.event()
        clock = self.board.clock
        key = await self.node.event(max(_MIN_WAIT, self._due_at - clock.monotonic()))
        self.node.life.stir()
        if clock.monotonic() >= self._due_at:
            for _ in range(_SPEEDS[self._gear]):
                await self._advance()
        return key

    async def _advance(self) -> None:
        if self._frames:
            self._frames.popleft()
        try:
            await in_slices(self._until_a_frame())
        except Exception:
            self.close()
            log.exception("the house's %s failed in %s", self.bot.name, self.door.name)
            raise Refused(
                f"Sorry: {self.door.title} went wrong, and the sysop's log has it."
            ) from None
        seconds = self._frames[0][1] if self._frames else 0
        self._due_at = self.board.clock.monotonic() + min(seconds, _MAX_WAIT)

    def _until_a_frame(self) -> Work[None]:
        while not (self._frames or self._ending):
            try:
                next(self._work)
            except StopIteration as done:
                self._ending = (
                    f": {self._table.describe(*done.value) if done.value else 'no score'}"
                )
            yield
