"""Watching the bots. Their games are played there and then, and enter no table."""

from collections.abc import Iterator
from dataclasses import dataclass

from typing_extensions import override

from bbs.ansi import Key
from bbs.board.pages import Caller, Node
from bbs.board.play.board import Board
from bbs.board.play.spectacle import STOP_WATCHING, Remote, Spectacle
from bbs.doors.kit import Bot, Door
from bbs.features.house.show import SPEEDS, Show, Shows
from bbs.store.games.scores import MARK
from bbs.text import Refused
from bbs.ui import Binding, Choice, Handle, Words

_SECONDS_ON_THE_BILL = 600
_MIN_WAIT = 0.05
_ABOUT = """
The house is the doors' own computer players. This game is being played as you
watch, and enters no table. Their scores are in the hiscores, marked (bot).
"""


def _bill(board: Board, caller: Caller) -> list[tuple[Door, Bot]]:
    """Each door's best bot, in turn. A puzzle would be spoiled, so it is never shown."""
    if not board.config.board.house:
        return []
    bill = [
        (door, max(house.bots, key=lambda bot: bot.level))
        for door in board.doors.open_to(caller)
        if (house := door.house) and house.bots and house.games
        if not house.games[0].table.spoilers
    ]
    first = board.calendar.now() // _SECONDS_ON_THE_BILL % max(1, len(bill))
    return bill[first:] + bill[:first]


def activity_feed(board: Board, caller: Caller) -> Iterator[tuple[str, str]]:
    """Offers a lone caller a bot's game to watch."""
    if len(board.nodes) == 1 and (bill := _bill(board, caller)):
        door, bot = bill[0]
        yield "X", f"Nobody else is on. Watch {bot.name}{MARK} play {door.title}."


async def watch(board: Board, shows: Shows, node: Node) -> None:
    """Shows the bots' games one after another, until the caller leaves."""
    if not (bill := _bill(board, node.caller)):
        raise Refused("The house has no game to show on this board.")
    at = 0
    with node.looking_on("Watching the house"):
        while True:
            show = shows.join(board, *bill[at % len(bill)])
            show.viewers.add(node)
            try:
                await (page := _Exhibition(board, node, show))
            finally:
                show.viewers.remove(node)
                show.speed = SPEEDS[0]
            if not page.step:
                return
            at += page.step


@dataclass
class _Exhibition(Spectacle[Board]):
    """One viewer of a show."""

    show: Show
    title = "The house"
    about = _ABOUT
    back = "stop watching"
    step = 0
    """Which way along the bill to go, once it has closed."""

    @override
    async def load(self) -> None:
        await self.show.catch_up()

    @override
    def billing(self) -> Words:
        return Handle(self.show.bot.name + MARK), f" plays {self.show.door.title}"

    @override
    def remote(self) -> Remote:
        show = self.show
        figure = ("Result", show.ending) if show.ending else ("Speed", f"{show.speed}x")
        keys = [Choice("Previous", "left", "game"), Choice("Next", "right", "game"), STOP_WATCHING]
        return Remote([figure], keys)

    @override
    def draw(self) -> None:
        self.screen.paste(self.show.screen)

    @override
    def status(self) -> str:
        show = self.show
        name = show.bot.name + MARK
        return f"{name}: {show.ending}" if show.ending else f"{name} {show.speed}x"

    @override
    def bindings(self) -> list[Binding]:
        another = Binding({"left": -1, "right": 1, "enter": 1}, "another", self._go)
        if self.show.ending or len(self.show.viewers) > 1:
            return [another]
        return [Binding("space", "speed", self.show.change_speed), another]

    def _go(self, step: int) -> None:
        self.step = step
        self.close()

    @override
    async def next_key(self) -> Key | None:
        show = self.show
        self.node.display.occupied = not show.ending
        if show.ending:
            return await self.node.event()
        key = await self.node.event(max(_MIN_WAIT, show.due_at - self.board.clock.monotonic()))
        self.node.life.stir()
        await show.catch_up()
        return key
