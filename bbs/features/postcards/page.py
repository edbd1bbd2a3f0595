"""The wall, the map and single cards, as a caller moves among them."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from typing_extensions import override

from bbs.board.pages import Company, Page, Records
from bbs.features.postcards import cards, view
from bbs.features.postcards.atlas.gazetteer import CREDIT
from bbs.features.postcards.atlas.places import home_of, point_of
from bbs.features.postcards.cards import Facts
from bbs.features.postcards.content import cards_so_far, postcard, world_map
from bbs.features.postcards.view import ACROSS, ON_A_PAGE, Summary
from bbs.features.postcards.writing import OUTBOXES, write_postcard
from bbs.store.community import postcards as stored
from bbs.ui import Binding, Content, Heading, Paragraph

MAX_PINS = 500

_ABOUT = f"""

Steve Leonard's manual for Rush Hour asked for a postcard, since he wondered
how far from Rochester, NY the game would get. This is where we keep ours.

Say no more about where you are than you want everyone to know: a city
nearby will do. A place that we can't find is kept, without a distance.

Only you see your card, marked as waiting, until the sysop has read it.

{{K}}{CREDIT}
"""

_NO_CARDS = "No card has come yet. Write one, and put the first pin on the map."
_WALL_STEPS = {"left": -1, "right": 1, "up": -ACROSS, "down": ACROSS}
_WALL_STEPS |= {"pgup": -ON_A_PAGE, "pgdn": ON_A_PAGE, "space": ON_A_PAGE}
_WALL_STEPS |= {"home": -stored.MAX_ON_WALL, "end": stored.MAX_ON_WALL}
_STEPS = {"left": -1, "right": 1, "space": 1, "pgdn": 1, "up": -1, "down": 1}


class Wall(Page[Company]):
    """Six cards to a page, of which only those showing are loaded."""

    title = "Postcards"
    about = _ABOUT
    activity = "Reading postcards"

    @override
    async def load(self) -> None:
        caller = self.node.caller
        self.summary = await read_summary(self.board)
        self.ids = await self.board.store.read(
            stored.on_wall, caller.member_id, OUTBOXES[caller].sent
        )
        self.index = 0
        self._first = -1
        await self._move(0)

    async def _move(self, step: int) -> None:
        self.index = max(0, min(self.index + step, len(self.ids) - 1))
        if self._first != (first := self.index - self.index % ON_A_PAGE):
            self._showing = await read_facts(self.board, self.summary, self.ids[first:][:ON_A_PAGE])
            self._first = first

    @override
    def bindings(self) -> list[Binding]:
        return [
            *(self._moves() if self.is_cells else self._page_turns()),
            Binding("w", "write", self._write, "Write one, about the board or a door"),
            Binding("m", "map", partial(_Map, self.board, self.node, self.summary)),
        ]

    def _moves(self) -> list[Binding]:
        return [
            Binding(_WALL_STEPS, "move", self._move, "Move; PgUp and PgDn turn pages", self.ids),
            Binding("enter", "read", self._read, "Turn a card over, and read it", self.ids),
        ]

    def _page_turns(self) -> list[Binding]:
        """The other views give both sides of every card, so there is none to pick."""
        has_older = self._first + ON_A_PAGE < len(self.ids)
        return [
            Binding("n", "newer", partial(self._move, -ON_A_PAGE), hinted=self._first > 0),
            Binding("o", "older", partial(self._move, ON_A_PAGE), hinted=has_older),
        ]

    async def _read(self) -> None:
        if self.ids:
            await (reader := _Reader(self.board, self.node, self.summary, self.ids, self.index))
            await self._move(reader.index - self.index)

    async def _write(self) -> None:
        if await write_postcard(self.board, self.node):
            await self.load()

    @override
    def content(self) -> Content:
        showing = [postcard(facts) for facts in self._showing if facts]
        last = self._first + len(self._showing)
        place = f"Cards {self._first + 1} to {last} of {len(self.ids)}"
        return [
            Heading("Postcards", cards_so_far(self.summary)),
            Paragraph(place if self.ids else _NO_CARDS, look="facts opened"),
            *showing,
        ]

    @override
    def draw(self) -> None:
        view.draw_wall(self.screen, self.summary, self._showing, self.index, len(self.ids))

    @override
    def offer_targets(self) -> None:
        for slot in range(len(self._showing)):
            self.screen.target(view.place_of(slot), partial(self._click, self._first + slot))

    def _click(self, index: int) -> str:
        self.index = index
        return "enter"


async def read_summary(board: Records) -> Summary:
    """How many cards there are, and which came farthest."""
    home = home_of(board.config)
    far = await board.store.read(stored.farthest, home.point)
    count = await board.store.read(stored.count_approved)
    return Summary(home, count, Facts.of(board, far, far) if far else None)


async def read_facts(board: Records, summary: Summary, ids: Sequence[int]) -> list[Facts | None]:
    """For each id, with None for a card that has been taken down."""
    found = await board.store.read(stored.showing, ids)
    farthest = summary.farthest.card if summary.farthest else None
    return [Facts.of(board, found[each], farthest) if each in found else None for each in ids]


@dataclass
class _Reader(Page[Records]):
    """Leafs through the backs of cards."""

    summary: Summary
    ids: Sequence[int]
    index: int = 0
    title = "Postcards"
    about = _ABOUT

    @override
    async def load(self, step: int = 0) -> None:
        self.index = (self.index + step) % len(self.ids)
        (self._card,) = await read_facts(self.board, self.summary, [self.ids[self.index]])
        if not self._card:
            self.node.notice("That card has been taken down.")
            self.close()

    @override
    def bindings(self) -> list[Binding]:
        place = f"card {self.index + 1} of {len(self.ids)}"
        turn = Binding(_STEPS, "card" if self.is_html else place, self.load)
        return [turn, Binding("enter", "", self.close, hinted=False)]

    @override
    def content(self) -> Content:
        return [postcard(self._card)] if self._card else []

    @override
    def draw(self) -> None:
        if self._card:
            cards.draw_back(self.screen, self._card)


@dataclass
class _Map(Page[Records]):
    """Its pins run from the farthest to the nearest."""

    summary: Summary
    title = "Postcards"
    about = _ABOUT
    index = 0

    @override
    async def load(self) -> None:
        home = self.summary.home
        caller = self.node.caller
        self._own = caller.member_id, OUTBOXES[caller].sent
        self.pins = await self.board.store.read(stored.pins, MAX_PINS, *self._own)
        far = self.summary.farthest and self.summary.farthest.card.writing
        if far and (point := point_of(far)) and point not in map(view.point_of_pin, self.pins):
            self.pins.append(stored.Pin(far.place, *point, 1))
        self.pins.sort(key=lambda pin: -home.point.km_to(view.point_of_pin(pin)))
        self._pinned = view.pinned_map(home, self.pins)

    @override
    def bindings(self) -> list[Binding]:
        return [
            Binding(
                _STEPS,
                "place" if self.is_html else "farther or nearer",
                self._move,
                hinted=self.pins,
            ),
            Binding("enter", "read", self._read, hinted=self.pins),
            Binding("m", "", self.close, hinted=False),
        ]

    def _move(self, step: int) -> None:
        self.index = (self.index + step) % max(1, len(self.pins))

    async def _read(self) -> None:
        pin = self.pins[self.index] if self.pins else None
        if pin and (ids := await self.board.store.read(stored.at_pin, pin, *self._own)):
            await _Reader(self.board, self.node, self.summary, ids)

    @override
    def content(self) -> Content:
        if not self.pins:
            return [world_map(self.summary)]
        pin = self.pins[self.index]
        chosen = Paragraph(pin.place + view.about_pin(self.summary.home, pin))
        return [world_map(self.summary), chosen]

    @override
    def draw(self) -> None:
        pin = self.pins[self.index] if self.pins else None
        view.draw_map(self.screen, self.summary, self._pinned, pin)
