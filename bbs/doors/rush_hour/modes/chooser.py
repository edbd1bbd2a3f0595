"""The list of maps, with the highlighted one spread out behind it."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import partial

from typing_extensions import override

from bbs.ansi import Box, Key, Theme
from bbs.doors.kit import Visit, in_slices
from bbs.doors.rush_hour.maps.files import read_layout
from bbs.doors.rush_hour.maps.stock import CITY, MAPS, stock_source
from bbs.doors.rush_hour.modes.playing import play_game, practise_then_play
from bbs.doors.rush_hour.results.tables import TOP_15
from bbs.doors.rush_hour.rules.morning import Morning
from bbs.doors.rush_hour.uploads import MAP_UPLOADS
from bbs.doors.rush_hour.view.close_up import STREETS
from bbs.doors.rush_hour.view.preparing import prepare
from bbs.doors.rush_hour.view.streets import draw_streets
from bbs.doors.rush_hour.view.zoom import draw_zoom
from bbs.ui import (
    HELP,
    Binding,
    Content,
    Handle,
    Layer,
    ListPage,
    Picture,
    Section,
    Subheading,
    TableRow,
)

_MAX_ROWS = 7


@dataclass(frozen=True)
class Offer:
    """A map in the list."""

    title: str
    source: str
    author: str = ""


async def offers(visit: Visit) -> list[Offer]:
    """The stock maps, and then those that members have had approved."""
    sources = [stock_source(name) for name in (*MAPS, CITY)]
    return [Offer(read_layout(source).title, source) for source in sources] + [
        Offer(upload.title, upload.text, upload.author)
        for upload in await visit.library(MAP_UPLOADS)
    ]


async def choose_a_map(visit: Visit) -> None:
    """List the maps, and then play or practise the one that is picked."""
    chooser = _MapChooser(visit)
    await chooser
    if chooser.way_to_play:
        await chooser.way_to_play(visit, chooser.chosen.source)


class _MapChooser(ListPage[Offer]):
    """The stock maps, the city, and then the members'."""

    session: Visit
    layer = Layer.PUBLIC
    back = ""
    way_to_play: Callable[[Visit, str], Awaitable[None]] | None = None

    @override
    async def load(self) -> None:
        self.adopt(await offers(self.session))
        await self._spread_out()

    @override
    async def press(self, key: Key) -> None:
        await super().press(key)
        await self._spread_out()

    async def _spread_out(self) -> None:
        await in_slices(prepare(self.chosen.source))
        self._game = Morning.start(self.chosen.source, seed=0)

    @override
    def row(self, item: Offer) -> TableRow:
        return TableRow([(item.title, " by ", Handle(item.author)) if item.author else item.title])

    @override
    def content(self) -> Content:
        layout = self._game.town.layout
        width = 50 if any(each.author for each in self.rows) else 28
        height = min(len(self.rows), _MAX_ROWS)
        box = Box(79 - width, 21 - height, width, height + 2)
        title = f"Map {self.picker.index + 1} of {len(self.rows)}"
        # The list is drawn over the map, so a page shows the part that is above it.
        view = Picture(area=STREETS._replace(height=box.y - STREETS.y))
        maps = Section(title, [self.table()], box=box)
        return [view, Subheading(layout.title, layout.about), maps]

    @override
    def draw(self) -> None:
        screen = self.screen
        layout = self._game.town.layout
        draw_map = draw_zoom if layout.is_city else draw_streets
        draw_map(screen, self._game)
        screen.fill(Box(0, 0, 80, 1), " ", Theme.CHOSEN)
        after = screen.write(1, 0, layout.title.upper(), Theme.FIELD)
        screen.write(after + 2, 0, layout.about, Theme.CHOSEN)
        super().draw()

    @override
    def bindings(self) -> list[Binding]:
        visit = self.session
        title = self.chosen.title
        return [
            self.moves("map"),
            Binding("enter", "play", partial(self._go, play_game)),
            Binding("p", "practice", partial(self._go, practise_then_play)),
            Binding("h", "top 15", partial(visit.show_scores, TOP_15, title)),
            Binding("d", "download", partial(visit.download, MAP_UPLOADS, title)),
            Binding("q esc", "back", self.close),
            HELP,
        ]

    def _go(self, way_to_play: Callable[[Visit, str], Awaitable[None]]) -> None:
        self.way_to_play = way_to_play
        self.close()
