"""The 80x24 grid that everything is drawn on. A cell is `style << 8 | CP437 code`."""

from array import array
from typing import NamedTuple, TypeAlias

from bbs.ansi.colours import Colour
from bbs.ansi.glyphs import GLYPHS, codes

WIDTH, HEIGHT = 80, 24

Row: TypeAlias = "array[int]"


def cell(glyph: str, style: int = Colour.GREY) -> int:
    """Pack one cell. Pack ahead of time whatever is drawn on every tick."""
    return style << 8 | codes(glyph)[0]


BLANK = cell(" ")


class Box(NamedTuple):
    x: int
    y: int
    width: int
    height: int

    def inset(self, columns: int = 1, rows: int = 1) -> "Box":
        x, y, width, height = self
        return Box(x + columns, y + rows, width - 2 * columns, height - 2 * rows)

    @staticmethod
    def centred(width: int, height: int) -> "Box":
        return Box((WIDTH - width) // 2, (HEIGHT - 1 - height) // 2, width, height)


class Screen:
    """Columns and rows count from 0. Whatever falls outside is clipped.

    A screen of another size serves as a prepared background, to `paste` from.
    """

    __slots__ = ("cursor", "height", "rows", "width")

    def __init__(self, width: int = WIDTH, height: int = HEIGHT) -> None:
        self.width, self.height = width, height
        self.rows: list[Row] = [array("H", [BLANK]) * width for _ in range(height)]
        self.cursor: tuple[int, int] | None = None
        """Where the caller is typing. While it shows, `?` is text and not a call for help."""

    def put(self, x: int, y: int, packed: int) -> None:
        if 0 <= x < self.width and 0 <= y < self.height:
            self.rows[y][x] = packed

    def write(self, x: int, y: int, text: str, style: int = Colour.GREY) -> int:
        """Draw `text` as glyphs, whatever it holds, and return the column after it."""
        start, stop = max(x, 0), min(x + len(text), self.width)
        if 0 <= y < self.height and start < stop:
            high = style << 8
            visible = codes(text[start - x : stop - x])
            self.rows[y][start:stop] = array("H", [high | code for code in visible])
        return x + len(text)

    def centre(self, y: int, text: str, style: int = Colour.GREY) -> None:
        self.write((self.width - len(text)) // 2, y, text, style)

    def fill(self, box: Box, glyph: str = " ", style: int = Colour.GREY) -> None:
        start, stop = max(box.x, 0), min(box.x + box.width, self.width)
        if start < stop:
            run = array("H", [cell(glyph, style)]) * (stop - start)
            for y in range(max(box.y, 0), min(box.y + box.height, self.height)):
                self.rows[y][start:stop] = run

    def clear(self) -> None:
        self.fill(Box(0, 0, self.width, self.height))
        self.cursor = None

    def paste(self, source: "Screen", x: int = 0, y: int = 0, part: Box | None = None) -> None:
        """Copy `source`, or a `part` of it, so that its top left corner lands on x, y."""
        left, top, width, height = part or (0, 0, source.width, source.height)
        first = max(0, -x, -left)
        last = min(width, self.width - x, source.width - left)
        if first >= last:
            return
        for row in range(max(0, -y, -top), min(height, self.height - y, source.height - top)):
            run = source.rows[top + row][left + first : left + last]
            self.rows[y + row][x + first : x + last] = run

    def copy(self) -> "Screen":
        twin = Screen(self.width, 0)
        twin.height, twin.cursor = self.height, self.cursor
        twin.rows = [row[:] for row in self.rows]
        return twin

    def glyph_at(self, x: int, y: int) -> str:
        return GLYPHS[self.rows[y][x] & 0xFF]

    def style_at(self, x: int, y: int) -> int:
        return self.rows[y][x] >> 8

    def text(self) -> str:
        lines = ("".join(GLYPHS[packed & 0xFF] for packed in row) for row in self.rows)
        return "\n".join(line.rstrip() for line in lines)
