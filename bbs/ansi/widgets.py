"""The pieces that menus, doors and the console share. They draw and take keys, and never wait."""

import textwrap
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache, partial

from bbs.ansi.colours import Colour, Theme
from bbs.ansi.glyphs import drawable
from bbs.ansi.keys import Key, Wheel
from bbs.ansi.screen import Box, Screen


def panel(screen: Screen, box: Box, title: str = "", style: int | None = None) -> Box:
    """Draw the board's frame around a cleared `box`, and return the space for text inside."""
    if style is None:
        style = Theme.FRAME
    screen.paste(_empty_panel(box.width, box.height, title, style, Theme.HEADING), box.x, box.y)
    return box.inset(2, 1)


@lru_cache(maxsize=128)
def _empty_panel(width: int, height: int, title: str, style: int, title_style: int) -> Screen:
    frame = Screen(width, height)
    whole = Box(0, 0, width, height)
    frame.fill(whole, "│", style)
    frame.fill(whole.inset())
    frame.write(0, 0, "╒" + "═" * (width - 2) + "╕", style)
    frame.write(0, height - 1, "└" + "─" * (width - 2) + "┘", style)
    if title:
        after = frame.write(2, 0, "╡", style)
        after = frame.write(after, 0, f" {clip(title, width - 8)} ", title_style)
        frame.write(after, 0, "╞", style)
    return frame


def popup(screen: Screen, width: int, height: int, title: str = "") -> Box:
    """A centred panel with a shadow, and the `width` by `height` space for text inside it."""
    box = Box.centred(width + 4, height + 2)
    screen.fill(Box(box.x + 2, box.y + 1, box.width, box.height), "░", Theme.FAINT)
    return panel(screen, box, title)


def clip(text: str, width: int) -> str:
    """`text` as it will be drawn, in at most `width` cells."""
    text = drawable(text)
    return text if len(text) <= width else text[: max(0, width - 2)] + ".."[:width]


def wrap(text: str, width: int) -> list[str]:
    """Break `text`, as it will be drawn, into lines. Its own line breaks are kept."""
    parts = drawable(text).split("\n")
    return [line for part in parts for line in textwrap.wrap(part, width) or [""]]


def meter(screen: Screen, x: int, y: int, width: int, share: float, colour: Colour) -> None:
    """A bar filled to `share`, from 0 to 1, in half cells."""
    full, half = divmod(round(max(0.0, min(1.0, share)) * width * 2), 2)
    screen.write(x, y, "·" * width, Theme.FAINT)
    screen.write(x, y, "█" * full + "▌" * half, colour)


@dataclass
class TextField:
    """One line of typing, of at most `limit` characters."""

    limit: int
    text: str = ""
    secret: bool = False

    def __post_init__(self) -> None:
        self.at = len(self.text)

    def clear(self) -> None:
        """Empties the field."""
        self.fill("")

    def fill(self, text: str) -> None:
        """Puts `text` in place of what was typed. It must be within the limit."""
        self.text = text
        self.at = len(text)

    def press(self, key: Key) -> None:
        """Applies a key that types, deletes or moves. Others are ignored."""
        text = self.text
        at = min(self.at, len(self.text))
        if key.printable and len(text) < self.limit:
            self.text = text[:at] + key + text[at:]
            at = at + 1
        elif key == "delete" and at < len(text):
            self.text = text[:at] + text[at + 1 :]
        # At the end of the line Delete can only mean Backspace: some terminals swap them.
        elif key in ("backspace", "delete") and at:
            self.text = text[: at - 1] + text[at:]
            at = at - 1
        elif key == "ctrl+u":
            self.text = ""
            at = 0
        else:
            at = {"left": at - 1, "right": at + 1, "home": 0, "end": len(text)}.get(key, at)
        self.at = max(0, min(at, len(self.text)))

    def draw(self, screen: Screen, x: int, y: int, width: int, style: int | None = None) -> None:
        """Draw the part that holds the cursor, and put the screen's cursor there."""
        if style is None:
            style = Theme.FIELD
        shown = "*" * len(self.text) if self.secret else drawable(self.text)
        cursor = self.at if self.secret else len(drawable(self.text[: self.at]))
        first = max(0, cursor - width + 1)
        screen.write(x, y, shown[first : first + width].ljust(width), style)
        screen.cursor = (x + cursor - first, y)


@dataclass
class Picker:
    """A highlight that moves through `count` rows, of which `height` show at once."""

    count: int
    height: int
    index: int = 0

    def __post_init__(self) -> None:
        self._top = 0

    def press(self, key: Key) -> bool:
        """Move the highlight if `key` does that, and say whether it did."""
        last = max(0, self.count - 1)
        targets = {
            "up": self.index - 1 if self.index else last,
            "down": self.index + 1 if self.index < last else 0,
            "pgup": max(0, self.index - self.height),
            "pgdn": min(last, self.index + self.height),
            "home": 0,
            "end": last,
        }
        if isinstance(key, Wheel):
            # A wheel is spun, so it stops at the ends.
            targets = {"up": max(0, self.index - 1), "down": min(last, self.index + 1)}
        self.index = targets.get(key, self.index)
        return key in targets

    def visible(self) -> Iterator[tuple[int, int]]:
        """Each showing row's offset from the top, and its index."""
        self.index = max(0, min(self.index, self.count - 1))
        self._top = max(0, self.index - self.height + 1, min(self._top, self.index))
        return enumerate(range(self._top, min(self.count, self._top + self.height)))

    def target(
        self, screen: Screen, box: Box, *, at_once: bool = False, key: str = "enter"
    ) -> None:
        """Let the showing rows be clicked: once to highlight one, and again to press `key`.

        They share the height of `box`. With `at_once`, the first click presses it too.
        """
        lines = max(1, box.height // max(1, self.height))
        for offset, index in self.visible():
            row = Box(box.x, box.y + offset * lines, box.width, lines)
            screen.target(row, partial(self._click, index, at_once, key))

    def target_row(self, screen: Screen, box: Box, index: int, *, at_once: bool = False) -> None:
        """The same for one row, wherever it is drawn."""
        screen.target(box, partial(self._click, index, at_once, "enter"))

    def _click(self, index: int, at_once: bool, key: str) -> str:
        was = self.index
        self.index = max(0, min(index, self.count - 1))
        return key if index < self.count and (at_once or was == index) else ""

    def draw_arrow(self, screen: Screen, box: Box, offset: int, index: int) -> None:
        """Mark the first or last row that shows, if there are more beyond it."""
        if offset == self.height - 1 and index < self.count - 1:
            screen.write(box.x + box.width - 1, box.y + offset, "▼", Theme.KEY)
        elif offset == 0 < index:
            screen.write(box.x + box.width - 1, box.y, "▲", Theme.KEY)
