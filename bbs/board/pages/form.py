"""A few lines of typing on a sheet of paper, wrapped as they are typed."""

from collections.abc import Sequence

from bbs.ansi import Box, Colour, Key, Pasted, Screen, TextField, Theme
from bbs.ansi.dialogs import confirm
from bbs.ansi.glyphs import drawable
from bbs.board.pages.binding import Binding
from bbs.board.pages.page import B, Page

_PAPER = Colour.BLACK.on(Colour.GREY)
# The field holds one line, so this glyph stands in it for a line break.
_BREAK = "¶"


class Form(Page[B]):
    """Call `start` from `load`, and override `send`. A text that is refused stays to be mended."""

    sheet: Box
    limit: int
    paragraphs = False
    """Whether Enter starts a new line. Tab then sends."""
    edits_stored_text = False
    """Whether leaving it unchanged loses nothing. A draft that was taken up again would be lost."""
    verb, back = "send", ""

    async def send(self, text: str) -> None:
        """Call `close` once it has gone."""
        raise NotImplementedError

    def start(self, text: str) -> None:
        self.field = TextField(self.limit, text.replace("\n", _BREAK))
        self._first_text = text

    @property
    def text(self) -> str:
        return self.field.text.replace(_BREAK, "\n" if self.paragraphs else " ")

    def draw(self) -> None:
        _draw(self.screen, self.sheet, self.field)

    def bindings(self) -> Sequence[Binding]:
        sending = "tab" if self.paragraphs else "enter"
        return [
            Binding(sending, self.verb, lambda: self.send(self.text.strip())),
            Binding(
                "enter", "new line", lambda: self.field.press(Key(_BREAK)), "", self.paragraphs
            ),
            Binding({"up": -1, "down": 1}, "move", self._change_line, hinted=False),
            Binding("ctrl+u", "clear", self.field.clear, hinted=self.paragraphs),
            Binding("esc", "cancel", self.cancel),
        ]

    async def press(self, key: Key) -> None:
        if isinstance(key, Pasted) and not key.printable:
            key = Key(_BREAK if key == "enter" and self.paragraphs else " ")
        if not key.printable and any(each.takes(key) for each in self.bindings()):
            await super().press(key)
        else:
            self.field.press(key)

    async def cancel(self) -> None:
        is_stored = self.edits_stored_text and self.text == self._first_text
        is_safe = is_stored or not self.text.strip()
        if is_safe or await confirm(self.node, "Cancel", "Throw this away?"):
            self.close()

    def _change_line(self, step: int) -> None:
        field = self.field
        starts = _line_starts(field.text, self.sheet.width - 2)
        row = sum(start <= field.at for start in starts) - 1
        to = max(0, min(row + step, len(starts) - 1))
        end = starts[to + 1] - 1 if to + 1 < len(starts) else len(field.text)
        field.at = min(starts[to] + field.at - starts[row], end)


def _line_starts(text: str, width: int) -> list[int]:
    starts = [0]
    while True:
        line = text[starts[-1] : starts[-1] + width]
        # A letter that is spelt in Latin ones may take several cells.
        while len(line) > 1 and len(drawable(line)) > width:
            line = line[:-1]
        is_last = starts[-1] + len(line) == len(text) and len(drawable(line)) < width
        if _BREAK not in line and is_last:
            return starts
        starts.append(starts[-1] + (line.find(_BREAK) + 1 or line.rfind(" ") + 1 or len(line)))


def _draw(screen: Screen, sheet: Box, field: TextField) -> None:
    starts = _line_starts(field.text, sheet.width - 2)
    row = sum(start <= field.at for start in starts) - 1
    top = max(0, row - sheet.height + 1)
    screen.fill(sheet, " ", _PAPER)
    spans = list(zip(starts, [*starts[1:], len(field.text)], strict=True))
    for y, (start, stop) in enumerate(spans[top : top + sheet.height]):
        screen.write(sheet.x + 1, sheet.y + y, field.text[start:stop].rstrip(_BREAK), _PAPER)
    room = f"{field.limit - len(field.text)} left".rjust(12)
    screen.write(sheet.x + sheet.width - len(room), sheet.y + sheet.height, room, Theme.LABEL)
    column = len(drawable(field.text[starts[row] : field.at]))
    screen.cursor = sheet.x + 1 + column, sheet.y + row - top
