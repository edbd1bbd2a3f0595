"""A few lines of typing on a sheet of paper, wrapped as they are typed."""

from collections.abc import Callable

from bbs.ansi import Box, Colour, Key, Pasted, Screen, TextField, Theme
from bbs.doors.kit import Session, confirm

_PAPER = Colour.BLACK.on(Colour.GREY)
# The field holds one line, so this glyph stands in it for a line break.
_BREAK = "¶"
_WORTH_ASKING = 40


async def write_text(
    session: Session,
    screen: Screen,
    sheet: Box,
    limit: int,
    text: str = "",
    *,
    paragraphs: bool = False,
    keep: Callable[[str], None] | None = None,
) -> str | None:
    """What was typed, or None after Esc. Enter ends it; with `paragraphs`, Tab does.

    `keep` is given each draft, since Ctrl+X may end the writing at any key.
    """
    field = TextField(limit, text.replace("\n", _BREAK))
    while True:
        starts = _draw(screen, sheet, field)
        if keep:
            keep(field.text.replace(_BREAK, "\n"))
        key = await session.key()
        if isinstance(key, Pasted) and not key.printable:
            key = Key(_BREAK if key == "enter" else " ")
        if key == ("tab" if paragraphs else "enter"):
            return field.text.replace(_BREAK, "\n" if paragraphs else " ").strip()
        much = abs(len(field.text) - len(text)) > _WORTH_ASKING
        if key == "esc" and (not much or await confirm(session, "Cancel", "Throw this away?")):
            return None
        if key in ("up", "down"):
            row = sum(start <= field.at for start in starts) - 1
            to = max(0, min(row + (1 if key == "down" else -1), len(starts) - 1))
            end = starts[to + 1] - 1 if to + 1 < len(starts) else len(field.text)
            field.at = min(starts[to] + field.at - starts[row], end)
        field.press(Key(_BREAK) if key == "enter" else key)


def _line_starts(text: str, width: int) -> list[int]:
    starts = [0]
    while True:
        line = text[starts[-1] : starts[-1] + width]
        if _BREAK not in line and len(line) < width:
            return starts
        starts.append(starts[-1] + (line.find(_BREAK) + 1 or line.rfind(" ") + 1 or width))


def _draw(screen: Screen, sheet: Box, field: TextField) -> list[int]:
    starts = _line_starts(field.text, sheet.width - 2)
    row = sum(start <= field.at for start in starts) - 1
    top = max(0, row - sheet.height + 1)
    screen.fill(sheet, " ", _PAPER)
    spans = list(zip(starts, [*starts[1:], len(field.text)], strict=True))
    for y, (start, stop) in enumerate(spans[top : top + sheet.height]):
        screen.write(sheet.x + 1, sheet.y + y, field.text[start:stop].rstrip(_BREAK), _PAPER)
    room = f"{field.limit - len(field.text)} left".rjust(12)
    screen.write(sheet.x + sheet.width - len(room), sheet.y + sheet.height, room, Theme.LABEL)
    screen.cursor = sheet.x + 1 + field.at - starts[row], sheet.y + row - top
    return starts
