"""The 80x24 grid that everything is drawn on.

A cell is `style << 8 | CP437 code`, or else part of a tile: see `tile_cells`.
"""

from array import array
from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import compress
from operator import ne
from typing import NamedTuple, TypeAlias

from bbs.ansi.colours import Colour
from bbs.ansi.glyphs import GLYPHS, codes, drawable
from bbs.ansi.tile_cells import STYLE_BYTE, stand_in, text_style, tiles_in

WIDTH, HEIGHT = 80, 24
PC_HEIGHT = 25

Row: TypeAlias = "array[int]"
Target: TypeAlias = str | Callable[[], str]
"""The key that a click presses, or what works that out. With no key, the click itself goes on."""

_ROWS = tuple(range(PC_HEIGHT))


@lru_cache(maxsize=4096)
def _packed(text: str, style: int) -> Row:
    """Most of what is drawn was drawn a moment ago. The result is shared: copy from it."""
    high = text_style(style) << 8
    return array("H", [high | code for code in codes(drawable(text))])


def cell(glyph: str, style: int = Colour.GREY) -> int:
    """Pack one cell. Pack ahead of time whatever is drawn on every tick."""
    return (_packed(glyph, style) or _packed("?", style))[0]


BLANK = cell(" ")


class Box(NamedTuple):
    """A rectangle of cells."""

    x: int
    y: int
    width: int
    height: int

    def inset(self, columns: int = 1, rows: int = 1) -> "Box":
        """The box that lies inside this one by so much on each side."""
        x, y, width, height = self
        return Box(x + columns, y + rows, width - 2 * columns, height - 2 * rows)

    def holds(self, x: int, y: int) -> bool:
        """Whether a cell is in the box."""
        return 0 <= x - self.x < self.width and 0 <= y - self.y < self.height

    @staticmethod
    def centred(width: int, height: int) -> "Box":
        """A box in the middle of the screen, above the bottom row."""
        return Box((WIDTH - width) // 2, (HEIGHT - 1 - height) // 2, width, height)


class Screen:
    """Columns and rows count from 0. Whatever falls outside is clipped.

    A screen of another size serves as a prepared background, to `paste` from.
    """

    __slots__ = ("cursor", "height", "releases", "rows", "targets", "width")

    def __init__(self, width: int = WIDTH, height: int = HEIGHT) -> None:
        self.width, self.height = width, height
        self.rows: list[Row] = [array("H", [BLANK]) * width for _ in range(height)]
        self.cursor: tuple[int, int] | None = None
        """Where the caller is typing. While it shows, `?` is text and not a call for help."""
        self.targets: dict[Box, Target] = {}
        """What can be clicked. Neither `paste` nor `copy` carries these."""
        self.releases = False
        """Whether keys come as `Held` and `Released`, from a terminal that reports release."""

    def target(self, box: Box, key: Target = "") -> None:
        """Until `clear`, a click in `box` presses `key`, or with no key comes as a `Click`."""
        self.targets.pop(box, None)
        self.targets[box] = key

    def put(self, x: int, y: int, packed: int) -> None:
        """Sets one packed cell. A place off the screen is ignored."""
        if 0 <= x < self.width and 0 <= y < self.height:
            self.rows[y][x] = packed

    def write(self, x: int, y: int, text: str, style: int = Colour.GREY) -> int:
        """Draw `text` as glyphs, whatever it holds, and return the column after it."""
        cells = _packed(text, style)
        stop = x + len(cells)
        if 0 <= y < self.height:
            if x >= 0 and stop <= self.width:
                self.rows[y][x:stop] = cells
            elif x < self.width and stop > 0:
                self.rows[y][max(x, 0) : min(stop, self.width)] = cells[max(-x, 0) : self.width - x]
        return stop

    def centre(self, y: int, text: str, style: int = Colour.GREY) -> None:
        """Writes text in the middle of a row."""
        self.write((self.width - len(drawable(text))) // 2, y, text, style)

    def fill(self, box: Box, glyph: str = " ", style: int = Colour.GREY) -> None:
        """Fills as much of a box as is on the screen."""
        start = max(box.x, 0)
        stop = min(box.x + box.width, self.width)
        if start < stop:
            run = _packed(glyph[0], style) * (stop - start)
            for row in self.rows[max(box.y, 0) : max(box.y + box.height, 0)]:
                row[start:stop] = run

    def clear(self) -> None:
        """Blanks the screen, hides the cursor and drops its click targets."""
        self.fill(Box(0, 0, self.width, self.height))
        self.cursor = None
        self.targets.clear()

    def paste(self, source: "Screen", x: int = 0, y: int = 0, part: Box | None = None) -> None:
        """Copy `source`, or a `part` of it, so that its top left corner lands on x, y."""
        if part is None and y >= 0 and 0 <= x <= self.width - source.width:
            # Nothing to cut off at the sides, which is most pastes. Naming `strict` would slow zip.
            covered = slice(x, x + source.width)
            for run, target in zip(source.rows, self.rows[y:]):  # noqa: B905
                target[covered] = run
            return
        left, top, width, height = part or (0, 0, source.width, source.height)
        first = max(0, -x, -left)
        last = min(width, self.width - x, source.width - left)
        if first >= last:
            return
        skipped = max(0, -y, -top)
        targets = self.rows[y + skipped : max(y + height, 0)]
        runs = source.rows[top + skipped :]
        if last - first < source.width:
            taken = slice(left + first, left + last)
            runs = [run[taken] for run in runs[: len(targets)]]
        covered = slice(x + first, x + last)
        for target, run in zip(targets, runs, strict=False):
            target[covered] = run

    def copy(self) -> "Screen":
        """A screen with the same cells and cursor, and no click targets."""
        twin = Screen(self.width, 0)
        twin.height = self.height
        twin.cursor = self.cursor
        twin.rows = [row[:] for row in self.rows]
        return twin

    def glyph_at(self, x: int, y: int) -> str:
        """The character in a cell. A tile gives its CP437 stand-in."""
        return GLYPHS[stand_in(self.rows[y][x]) & 0xFF]

    def style_at(self, x: int, y: int) -> int:
        """The colours of a cell. A tile gives those of its stand-in."""
        return stand_in(self.rows[y][x]) >> 8

    def text(self) -> str:
        """The screen's characters, a line to a row, without trailing spaces."""
        return "\n".join(_text_of(row).rstrip() for row in self.rows)


def _text_of(row: Row) -> str:
    cells = row.tobytes()
    if tiles_in(cells):
        return "".join(GLYPHS[stand_in(packed) & 0xFF] for packed in row)
    # Plain text reads every row that an outside door prints, so this has no loop.
    return cells[1 - STYLE_BYTE :: 2].decode("latin-1").translate(GLYPHS)


def changed_rows(rows: Sequence[Row], old: Sequence[Row]) -> list[int]:
    """The numbers of the rows that differ between two frames."""
    return list(compress(_ROWS, map(ne, rows, old)))
