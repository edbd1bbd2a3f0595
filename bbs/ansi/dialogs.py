"""Questions and messages in a window. They are private, and stop the game's clock."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Protocol

from bbs.ansi.colours import Theme
from bbs.ansi.keys import Key, Pasted
from bbs.ansi.markup import write_markup
from bbs.ansi.screen import Box, Screen
from bbs.ansi.sound import Sound
from bbs.ansi.widgets import Picker, TextField, panel, popup, wrap

_WIDTH = 56
_MAX_ROWS = 17
_WORTH_COUNTING = 40


class Stage(Protocol):
    """One caller's screen and speaker. Draw at will: a frame goes out whenever the door waits."""

    screen: Screen
    """Rows 0 to 22 are the door's. Watchers and replays get this."""
    overlay: Screen | None
    """While set, the caller sees this in place of `screen`, and nobody else does."""
    hints: str
    """The bottom row, such as "Enter play  ? help": two spaces part one entry from the next."""
    help: Sequence[str]
    """The pages that `?` and F1 open. They start as the door's own."""

    def notice(self, text: str) -> None:
        """Cover the bottom row for a few seconds."""

    def play(self, sounds: Iterable[Sound]) -> None:
        """Play these with the next frame, or drop those that would be late."""


class Session(Stage, Protocol):
    """A stage with a keyboard. The dialogs take one."""

    async def key(self) -> Key:
        """Wait for a key, with the game's clock stopped."""

    def typed_ahead(self) -> list[Key]:
        """Take every key that is waiting, to handle them in bulk or to discard them."""


@contextmanager
def private(stage: Stage, hints: str) -> Iterator[Screen]:
    """An overlay that starts as a copy of what the caller sees, and is put away afterwards."""
    before = stage.overlay, stage.hints
    overlay = (stage.overlay or stage.screen).copy()
    overlay.cursor = None
    stage.overlay, stage.hints = overlay, hints
    try:
        yield overlay
    finally:
        stage.overlay, stage.hints = before


def _message(screen: Screen, title: str, text: str, spare_rows: int) -> Box:
    """Draw `text` in a window, and return the spare rows under it."""
    lines = wrap(text, _WIDTH)[:_MAX_ROWS]
    inside = popup(screen, _WIDTH, len(lines) + 1 + spare_rows, title)
    for row, line in enumerate(lines):
        screen.write(inside.x, inside.y + row, line, Theme.STRONG)
    return Box(inside.x, inside.y + len(lines) + 1, _WIDTH, spare_rows)


def _button(screen: Screen, x: int, y: int, key: str, label: str) -> int:
    after = screen.write(screen.write(x, y, key, Theme.KEY), y, f" {label}", Theme.TEXT)
    screen.target(Box(x, y, after - x, 1), key.lower())
    return after


async def tell(session: Session, title: str, text: str) -> None:
    with private(session, "Enter go on") as screen:
        below = _message(screen, title, text, 1)
        _button(screen, below.x, below.y, "Enter", "go on")
        while await session.key() not in ("enter", "esc", " "):
            pass


async def confirm(session: Session, title: str, question: str) -> bool:
    """Only a Y that is typed means yes."""
    with private(session, "Y yes  N no") as screen:
        below = _message(screen, title, question, 1)
        _button(screen, _button(screen, below.x, below.y, "Y", "yes") + 3, below.y, "N", "no")
        while True:
            key = await session.key()
            if key.lower() in ("y", "n", "esc", "enter") and not isinstance(key, Pasted):
                return key.lower() == "y"


async def ask(
    session: Session, title: str, prompt: str, limit: int, text: str = "", *, secret: bool = False
) -> str | None:
    """One typed line of at most `limit` characters, or None after Esc."""
    field = TextField(limit, text, secret)
    with private(session, "Enter done  Esc cancel") as screen:
        below = _message(screen, title, prompt, 1)
        while True:
            # The cursor after a full line may stand in the window's margin.
            field.draw(screen, below.x, below.y, min(limit, below.width) + 1)
            if limit >= _WORTH_COUNTING and not secret:
                room = f"{limit - len(field.text)} left"
                screen.write(below.x, below.y - 1, room.rjust(below.width), Theme.LABEL)
            key = await session.key()
            if isinstance(key, Pasted) and not key.printable:
                # Or the rest of the paste would be typed at whatever comes next.
                field.press(Key("" if secret else " "))
            elif key == "enter":
                return field.text if secret else field.text.strip()
            elif key == "esc":
                return None
            else:
                field.press(key)


async def choose(session: Session, title: str, items: Sequence[str], index: int = 0) -> int | None:
    """The index of the item picked, or None after Esc."""
    picker = Picker(len(items), min(len(items), _MAX_ROWS), index)
    width = min(72, max(len(title) + 4, *(len(item) + 4 for item in items), 24))
    with private(session, "Up/Down move  Enter choose  Esc back") as screen:
        inside = popup(screen, width, picker.height, title)
        while True:
            for offset, at in picker.visible():
                picker.draw_row(screen, inside, offset, at, items[at])
            picker.target(screen, inside, at_once=True)
            key = await session.key()
            if key == "enter" and items:
                return picker.index
            if key.lower() in ("esc", "q"):
                return None
            picker.press(key)


async def read_pages(session: Session, title: str, pages: Sequence[str]) -> None:
    """Full-screen pages of markup. The key that closes them does nothing else."""
    with private(session, "") as screen:
        page = 0
        while 0 <= page < len(pages):
            number = f", page {page + 1} of {len(pages)}" if len(pages) > 1 else ""
            inside = panel(screen, Box(0, 0, 80, 23), title + number)
            for row, line in enumerate(pages[page].strip("\n").split("\n")[: inside.height]):
                write_markup(screen, inside.x, inside.y + row, line)
            screen.target(Box(0, 0, 80, 23), " ")
            more = page < len(pages) - 1
            session.hints = "Space next page  Left back  Esc close" if more else "Esc close"
            key = await session.key()
            if key in ("left", "up", "pgup"):
                page = max(0, page - 1)
            elif key in (" ", "right", "down", "pgdn", "enter"):
                page += 1
            else:
                break
