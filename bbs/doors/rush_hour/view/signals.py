"""A traffic light: its sign, and for each lane a stop line and a green arrow or its queue."""

from array import array
from collections.abc import Iterable, Sequence, Set
from typing import NamedTuple

from bbs.ansi import Box, Colour, Row, Sprite, sprite
from bbs.doors.rush_hour.maps.plan import Heading, Plan, Spot, on_map
from bbs.doors.rush_hour.rules.town import LANE_CELLS, Axis, Junction, Town
from bbs.doors.rush_hour.view.scenery import TILE_WIDTH, TOP, tile_box
from bbs.doors.rush_hour.view.vehicles import ARROWS, TILES

Stroke = tuple[int, slice, Sprite]
"""A row, its columns and what goes there. Nothing is quicker to draw."""
Corner = tuple[int, slice, frozenset[int]]
"""Where the count of a lane at red goes, and the lane's cells."""

_MAX_QUEUE_SHOWN = 99
_QUEUE_FROM = 3
"""Fewer cars are seen at a glance, and their count would change at nearly every move."""
_QUEUES = [
    sprite(f"{count:>2}" if count >= _QUEUE_FROM else "  ", Colour.WHITE.on(Colour.RED))
    for count in range(_MAX_QUEUE_SHOWN + 1)
]
_SIGNS = {None: "   ", Axis.ACROSS: "◄ ►", Axis.UP_AND_DOWN: "▲ ▼"}
_KERBS = {
    Heading.EAST: (-2, 2),
    Heading.WEST: (4, -1),
    Heading.SOUTH: (-2, -1),
    Heading.NORTH: (4, 2),
}
"""From a junction's top left to the corner on a driver's right."""
LINES = [TILES.sprite(f"{kind}-{way.name.lower()}") for kind in ("stop", "go") for way in Heading]


def light_sign_at(plan: Plan, spot: Spot) -> Spot:
    """Where a light's three-character sign stands: by a corner of its junction, off the street."""
    x, y, width, height = tile_box(spot)
    labelled = {
        (left + offset // TILE_WIDTH, top)
        for (left, top), text in plan.labels
        for offset in range(len(text) + 1)
    }
    for dy, row in ((-1, y - 2), (1, y + height + 1)):
        for dx, column in ((-1, x - 4), (1, x + width + 1)):
            corner = spot[0] + dx, spot[1] + dy
            built_on = plan.lanes(corner) or plan.tile(corner).isalpha()
            if on_map(corner) and not built_on and corner not in labelled:
                return column, row
    return x - 4, y - 2


class Look(NamedTuple):
    """A light in one state."""

    lamps: list[Stroke]
    """The sign, and the corners: green arrows, or a red block."""
    lines: list[Stroke]
    corners: list[Corner]


class Signal:
    """Every look of one light, worked out ahead."""

    def __init__(self, town: Town, junction: Junction) -> None:
        plan = town.layout.plans[junction.place.district]
        spot = junction.place.spot
        self.index = junction.light or 0
        self.number = junction.number
        x, y, _, _ = tile_box(spot)
        self._x, self._y = x, TOP + y
        self.sign_at = light_sign_at(plan, spot)
        self.target = Box(x - 4, self._y - 2, 12, 6)
        self._lanes: dict[Heading, frozenset[int]] = {}
        """The cells of each lane that comes in."""
        for way, ((dx, dy), _) in LANE_CELLS.items():
            line = town.cell(junction.place, (dx - way.dx, dy - way.dy))
            if line in town.stop_lines:
                self._lanes[way] = frozenset(town.lane_before(line)[:_MAX_QUEUE_SHOWN])
        self.looks = {
            (green, walking): self._look(green, walking)
            for green in _SIGNS
            for walking in (False, True)
        }

    def longest_queue(self, green: Axis | None, walking: bool, stopped: Set[int]) -> int:
        """The highest count on its corners, or 0 if they show none."""
        corners = self.looks[green, walking].corners
        longest = max((len(stopped & lane) for _, _, lane in corners), default=0)
        return longest if longest >= _QUEUE_FROM else 0

    def _look(self, green: Axis | None, walking: bool) -> Look:
        x, y = self.sign_at
        glyphs = "☺ ☺" if walking and green is not None else _SIGNS[green]
        sign = array("H", sprite(glyphs, Colour.BRIGHT_GREEN.on(Colour.BLUE)))
        sign[1:2] = sprite(str(self.number), Colour.YELLOW.on(Colour.BLUE))
        look = Look([(TOP + y, slice(x, x + 3), sign)], [], [])
        if green is not None:
            for way, lane in self._lanes.items():
                go = not walking and bool(way.dx) == (green is Axis.ACROSS)
                (dx, dy), _ = LANE_CELLS[way]
                x = self._x + 2 * dx
                picture = TILES.sprite(f"{'go' if go else 'stop'}-{way.name.lower()}")
                look.lines.append((self._y + dy, slice(x, x + 2), picture))
                x = self._x + _KERBS[way][0]
                y = self._y + _KERBS[way][1]
                lamp = sprite(ARROWS[way] * 2, Colour.BRIGHT_GREEN) if go else _QUEUES[0]
                look.lamps.append((y, slice(x, x + 2), lamp))
                if not go:
                    look.corners.append((y, slice(x, x + 2), lane))
        return look


def draw_strokes(rows: Sequence[Row], strokes: Iterable[Stroke]) -> None:
    """Copies prepared runs of cells into the screen's rows."""
    for y, span, picture in strokes:
        rows[y][span] = picture


def draw_counts(rows: Sequence[Row], corners: Iterable[Corner], stopped: Set[int]) -> None:
    """On corners that are blank. `stopped` has the cells of the cars that are waiting."""
    for y, span, lane in corners:
        if (count := len(stopped & lane)) >= _QUEUE_FROM:
            rows[y][span] = _QUEUES[count]
