"""A field of several lines, wrapped as it is typed on a sheet of paper."""

from bbs.ansi import Box, Colour, Screen, TextField, Theme
from bbs.ansi.glyphs import drawable

BREAK = "¶"
"""A `TextField` holds one line, so this glyph stands in it for a line break."""
_PAPER = Colour.BLACK.on(Colour.GREY)


def move_by_lines(field: TextField, sheet: Box, step: int) -> None:
    """Move the cursor down by `step` lines, keeping its column where the line is long enough."""
    starts = _line_starts(field.text, sheet.width - 2)
    row = _cursor_row(field, starts)
    to = max(0, min(row + step, len(starts) - 1))
    end = starts[to + 1] - 1 if to + 1 < len(starts) else len(field.text)
    field.at = min(starts[to] + field.at - starts[row], end)


def draw_sheet(screen: Screen, sheet: Box, field: TextField) -> None:
    """Draw the lines around the cursor, and under them how much room is left."""
    starts = _line_starts(field.text, sheet.width - 2)
    row = _cursor_row(field, starts)
    top = max(0, row - sheet.height + 1)
    screen.fill(sheet, " ", _PAPER)
    spans = list(zip(starts, [*starts[1:], len(field.text)], strict=True))
    for y, (start, stop) in enumerate(spans[top : top + sheet.height]):
        screen.write(sheet.x + 1, sheet.y + y, field.text[start:stop].rstrip(BREAK), _PAPER)
    room = f"{field.limit - len(field.text)} left".rjust(12)
    screen.write(sheet.x + sheet.width - len(room), sheet.y + sheet.height, room, Theme.LABEL)
    column = len(drawable(field.text[starts[row] : field.at]))
    screen.cursor = sheet.x + 1 + column, sheet.y + row - top


def _cursor_row(field: TextField, starts: list[int]) -> int:
    return sum(start <= field.at for start in starts) - 1


def _line_starts(text: str, width: int) -> list[int]:
    starts = [0]
    while True:
        line = text[starts[-1] : starts[-1] + width]
        # A letter that is spelt in Latin ones may take several cells.
        while len(line) > 1 and len(drawable(line)) > width:
            line = line[:-1]
        is_last = starts[-1] + len(line) == len(text) and len(drawable(line)) < width
        if BREAK not in line and is_last:
            return starts
        starts.append(starts[-1] + (line.find(BREAK) + 1 or line.rfind(" ") + 1 or len(line)))
