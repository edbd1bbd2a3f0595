"""The window on the map. It follows in jumps, since every scroll repaints the whole of it."""

from dataclasses import dataclass, field

from bbs.ansi import Box, Screen, Sprite
from bbs.doors.quake.rules.level import Direction, Level
from bbs.doors.quake.view.sprites import stamp

COLUMNS, ROWS = 30, 20
FIELD = Box(0, 0, 2 * COLUMNS, ROWS)

_MARGIN_ACROSS = 7
_MARGIN_DOWN = 5
_LEAD = 0.25
"""A jump goes past the centre by this share of the room, to show more of what lies ahead."""


def _follow(first: int | None, at: int, shown: int, margin: int, size: int) -> int:
    if size <= shown:
        return (size - shown) // 2
    if first is not None and margin <= at - first < shown - margin:
        return first
    wanted = at - shown // 2
    if first is not None:
        wanted += round((shown - 2 * margin) * _LEAD) * (1 if wanted > first else -1)
    # A jump that would leave a sliver of map beyond the window goes all the way.
    last = size - shown
    if wanted <= 1 or wanted >= last - 1:
        return 0 if wanted < last - wanted else last
    return wanted


@dataclass
class Camera:
    """The part of the level that is on the screen."""

    level: Level
    left: int = 0
    top: int = 0
    _placed: bool = False
    _window: Screen = field(default_factory=lambda: Screen(FIELD.width, FIELD.height))
    _window_shows: tuple[Screen, int, int] | None = None

    def follow(self, tile: int) -> None:
        """Moves the window if a tile has come too near its edge."""
        level = self.level
        (x, y) = self.level.place(tile)
        left, top = (self.left, self.top) if self._placed else (None, None)
        self.left = _follow(left, x, COLUMNS, _MARGIN_ACROSS, level.width)
        self.top = _follow(top, y, ROWS, _MARGIN_DOWN, level.height)
        self._placed = True

    def locate(self, tile: int) -> tuple[int, int] | None:
        """The tile's column and row in the window, if it is there."""
        x = tile % self.level.width - self.left
        y = tile // self.level.width - self.top
        return (x, y) if 0 <= x < COLUMNS and 0 <= y < ROWS else None

    def edge_towards(self, tile: int) -> tuple[int, int, Direction]:
        """The window's nearest column and row to a tile outside it, and the way from there."""
        x = tile % self.level.width - self.left
        y = tile // self.level.width - self.top
        column = min(max(x, 0), COLUMNS - 1)
        row = min(max(y, 0), ROWS - 1)
        return column, row, Direction.towards(x - column, y - row)

    def show(self, screen: Screen, picture: Screen) -> None:
        """Fill the window from a picture of the whole map, which must never change."""
        if self._window_shows != (picture, self.left, self.top):
            self._window_shows = picture, self.left, self.top
            self._window.paste(picture, -2 * self.left, -self.top)
        screen.paste(self._window)

    def stamp(self, screen: Screen, tile: int, picture: Sprite) -> None:
        """Draws a sprite on a tile, if the tile is in the window."""
        if place := self.locate(tile):
            stamp(screen, *place, picture)

    def runs(self, tiles: int) -> list[tuple[int, int, int]]:
        """Those of `tiles`, one bit each, that are in the window: row, first column and end."""
        level = self.level
        found = []
        first = max(0, self.left)
        end = min(level.width, self.left + COLUMNS)
        for y in range(max(0, self.top), min(level.height, self.top + ROWS)):
            bits = tiles >> level.tile(first, y) & (1 << end - first) - 1
            while bits:
                lowest = bits & -bits
                carried = bits + lowest
                after = carried & -carried
                found.append((y, first + lowest.bit_length() - 1, first + after.bit_length() - 1))
                bits &= carried
        return found
