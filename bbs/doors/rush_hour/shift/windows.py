"""The windows that stop the clock, other than the control panel."""

from dataclasses import dataclass
from functools import partial

from typing_extensions import override

from bbs.ansi import Click, Key
from bbs.doors.kit import Refused, Visit, private
from bbs.doors.rush_hour.results.tables import table_of
from bbs.doors.rush_hour.rules.game import Game
from bbs.doors.rush_hour.rules.orders import Redirect
from bbs.doors.rush_hour.sounds import REFUSED, SOUNDS
from bbs.doors.rush_hour.view import panels
from bbs.doors.rush_hour.view.close_up import STREETS
from bbs.ui import (
    LEAVE,
    Binding,
    Column,
    Content,
    Layer,
    ListPage,
    Medium,
    Page,
    Paragraph,
    Picture,
    Section,
    TableRow,
    Tone,
    draw_content,
    remark,
    wait_for,
)

ANY_KEY = Binding("enter esc", "go on"), remark("So does any other key."), LEAVE
_LOOK_ROUND = remark("Paused, so look round.")


@dataclass(eq=False)
class Window(Page):
    """A window over the streets. A refusal there is heard as well as shown."""

    session: Visit
    layer = Layer.WINDOW
    back = ""

    @override
    async def refuse(self, reason: str) -> None:
        refuse(self.session, Refused(reason))


def _how_to_go_on(visit: Visit) -> str:
    return "The clock has stopped." if visit.medium is Medium.HTML else "Any key goes on."


async def pause(visit: Visit, news: str = "") -> None:
    """Stop the clock until the next key."""
    text = f"{news} {_how_to_go_on(visit)}".strip()
    with private(visit, ()) as screen:
        panels.draw_pause(screen, text)
        await wait_for(visit, ANY_KEY, [Section("Paused", [Paragraph(text)])], any_key=True)


async def look_round(visit: Visit) -> None:
    """Stop the clock until the next key, with the streets in full view."""
    content = [Picture(area=STREETS), Paragraph(f"Look at the streets. {_how_to_go_on(visit)}")]
    with private(visit, ()):
        await wait_for(visit, (_LOOK_ROUND, *ANY_KEY), content, any_key=True)


async def show_graph(visit: Visit, game: Game) -> None:
    """The score so far, and how dense the traffic has been."""
    with private(visit, ()) as screen:
        panels.draw_graph(screen, game)
        await wait_for(visit, ANY_KEY, panels.graph_content(game), any_key=True)


async def show_top_15(visit: Visit, game: Game) -> None:
    """The table that this game is played for."""
    table, variant = table_of(game)
    leaders = await visit.leaders(table, variant)
    top_15 = partial(
        panels.top_15, variant or table.title, leaders, visit.handle, low_wins=table.low_wins
    )
    with private(visit, ()) as screen:
        draw_content(screen, top_15(padded=True))
        await wait_for(visit, ANY_KEY, top_15(padded=False), any_key=True)


async def redirect(visit: Visit, game: Game) -> None:
    """Let the caller send one port's new cars to another."""
    if len(game.town.ports) < 2:
        refuse(visit, Refused("Redirection needs a map with two ports or more."))
    else:
        await _Redirection(visit, game)


@dataclass(eq=False)
class _Redirection(Window, ListPage[int]):
    """Its rows are the ports' numbers. It opens on the one with the longest queue."""

    game: Game
    columns = Column(width=22), Column()
    _skip = 0
    """How far down the list of the nearest open ports the chosen port's cars would go."""

    @override
    async def load(self) -> None:
        queues = self.game.queues
        self.adopt(range(len(self.game.town.ports)))
        self.picker.index = max(self.rows, key=lambda port: queues[port].posted)

    @override
    def row(self, item: int) -> TableRow:
        ports = self.game.town.ports
        queue = self.game.queues[item]
        port = f"Port {ports[item].name:<3} {queue.posted:>3} waiting"
        if queue.redirect is not None:
            return TableRow([port, f"REDIRECTED to {ports[queue.redirect].name}"])
        return TableRow([port, f"send its cars to ◄ {ports[self._detour(item)].name} ►"])

    @override
    def content(self) -> Content:
        blocks = [
            Paragraph("Redirect a port's new cars to another port."),
            Paragraph("It lasts for the rest of the game.\n", Tone.BAD),
            self.table(),
        ]
        return [Section("Redirection control", blocks)]

    @override
    def bindings(self) -> list[Binding]:
        return [
            self.moves("port")._replace(action=self._choose_port),
            Binding({"left": -1, "right": 1}, "new port", self._choose_detour),
            Binding("r", "redirect", self._redirect),
            Binding("esc", "back", self.close),
        ]

    @override
    def offer_targets(self) -> None:
        if self.picker.area:
            self.picker.target(self.screen, self.picker.area, key="")

    @override
    async def press_unbound(self, key: Key) -> None:
        if isinstance(key, Click):
            self._skip = 0
        else:
            self.close()

    def _choose_port(self, key: Key) -> None:
        self.picker.press(key)
        self._skip = 0

    def _choose_detour(self, step: int) -> None:
        self._skip += step

    def _detour(self, port: int) -> int:
        town = self.game.town
        y, x = divmod(town.ports[port].cell, town.width)

        def distance(other: int) -> int:
            to_y, to_x = divmod(town.ports[other].cell, town.width)
            return abs(x - to_x) + abs(y - to_y)

        others = [n for n in self.rows if n != port and self.game.queues[n].redirect is None]
        skip = self._skip if port == self.chosen else 0
        return sorted(others, key=distance)[skip % len(others)] if others else port

    def _redirect(self) -> None:
        order = Redirect(self.chosen, self._detour(self.chosen))
        self.session.play([SOUNDS[self.game.obey(order)]])
        old, new = (self.game.town.ports[end].name for end in (order.port, order.to))
        self.session.notice(f"Cars for port {old} now come in by {new}.")
        self.close()


def refuse(visit: Visit, refusal: Refused) -> None:
    """Says why an order was refused, with a sound."""
    visit.notice(str(refusal))
    visit.play([REFUSED])
