"""What a caller sees of somebody else's door, from "Loading" to its last screen."""

import asyncio
from collections.abc import AsyncIterator, Sequence

from bbs.ansi import Screen, Sound, Theme, clip
from bbs.ansi.lettering import block_letters
from bbs.ansi.markup import write_markup
from bbs.doors.kit import Visit
from bbs.doors.outside.dos.screen_view import DosView
from bbs.doors.outside.lines import DoorLines
from bbs.doors.outside.pc_keyboard import PREFIX
from bbs.doors.outside.scrollback import ScrollbackPage
from bbs.doors.outside.view import DoorView
from bbs.ui import Binding, Medium, wait_for

_FRAME_SECONDS = 1 / 30
_DOS_KEYS = "Ctrl+X again leaves. Or A-Z: Alt+key  1-0: F1-F10  Up: top row  Space: Ctrl+X"
_AFTER_PREFIX = "Ctrl+X again leaves this door. Up shows the lines that have scrolled off."
_OVERFLOWED = "Some lines have scrolled off. PgUp shows them, and so does Ctrl+X and then Up."
_DISK = (
    "{B}█▀{w}▄▄▄▄▄▄▄▄▄{B}▀█▄ ",
    "{B}█ {w}██████ ██{B} ███",
    "{B}█▄{w}▀▀▀▀▀▀▀▀▀{B}▄███",
    "{B}██▀▀▀▀▀▀▀▀▀▀▀██",
    "{B}██ {Y}═════════{B} ██",
    "{B}██ {W}─────────{B} ██",
    "{B}▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀",
)
_DISK_WIDTH = 15


class Display:
    """Shows a change at once after a lull, and otherwise with the next frame."""

    def __init__(self, visit: Visit) -> None:
        self._visit = visit
        self._lines: DoorLines | None = None
        self._changed = False
        self._next_frame: asyncio.TimerHandle | None = None

    def connect(self, view: DoorView | DosView) -> None:
        """Call it before the door prints anything."""
        self._view = view
        self._lines = DoorLines(self._visit, view)

    async def pass_keys(self) -> None:
        """Sends the caller's keys to the door, until it is cancelled."""
        assert self._lines
        if isinstance(self._view, DosView):
            await _pass_to_dos(self._visit, self._view, self._lines.keys())
        else:
            await _pass_or_scroll_back(self._visit, self._view, self._lines.keys())

    def update(self, screen: Screen, sounds: Sequence[Sound]) -> None:
        """Takes the door's newest screen, and sends it when the next frame is due."""
        self._visit.screen.paste(screen)
        self._visit.screen.cursor = screen.cursor
        self._visit.play(sounds)
        self._changed = True
        if self._lines:
            self._lines.note_output()
        if not self._next_frame:
            self._send()

    def close(self) -> None:
        """Cancels the frame that was due."""
        if self._lines:
            self._lines.close()
        if self._next_frame:
            self._next_frame.cancel()

    def _send(self) -> None:
        changed = self._changed
        self._changed = False
        self._next_frame = None
        if changed:
            self._visit.show()
            # This paces the wire and not the game, so it is the loop's time and not the board's.
            self._next_frame = asyncio.get_running_loop().call_later(_FRAME_SECONDS, self._send)


def show_loading(visit: Visit, title: str, doing: str = "") -> None:
    """Stays up until the door draws over it."""
    screen = visit.screen
    letters = block_letters(title)
    screen.clear()
    if letters.width <= screen.width:
        screen.paste(letters, (screen.width - letters.width) // 2, 3)
    for y, line in enumerate(_DISK, 8):
        write_markup(screen, (screen.width - _DISK_WIDTH) // 2, y, line)
    doing = doing or f"Loading {title}..."
    screen.centre(17, clip(doing, screen.width), Theme.STRONG)
    if visit.medium is Medium.LINES:
        visit.say(doing)
    visit.show()


async def _pass_to_dos(visit: Visit, view: DosView, keys: AsyncIterator[str]) -> None:
    async for key in keys:
        view.press(key)
        if key == PREFIX:
            visit.notice(_DOS_KEYS)


async def _pass_or_scroll_back(visit: Visit, view: DoorView, keys: AsyncIterator[str]) -> None:
    """Ctrl+X and Up is the way back that a phone has. PgUp is the door's, but after an overflow."""
    scrollback = view.scrollback

    def tell_once() -> None:
        # The notice covers the door's prompt.
        if view.has_overflowed and visit.medium is not Medium.LINES:
            visit.notice(_OVERFLOWED)
            scrollback.on_overflow = lambda: None

    scrollback.on_overflow = tell_once
    previous = ""
    is_prefix_held = False
    async for key in keys:
        is_asked = previous == PREFIX and key in ("up", "pgup") and bool(scrollback.lines)
        if is_asked or (key == "pgup" and view.has_overflowed):
            is_prefix_held = False
            await ScrollbackPage(visit, scrollback, view.screen)
        elif key == PREFIX and view.has_overflowed:
            # Up is likely to follow, and Ctrl+X would spoil the line that the door is reading.
            is_prefix_held = True
        else:
            if is_prefix_held:
                view.press(PREFIX)
            is_prefix_held = False
            view.press(key)
        if key == PREFIX and scrollback.lines:
            visit.notice(_AFTER_PREFIX)
        previous = key


async def leave_last_screen_up(visit: Visit, view: DoorView | DosView) -> None:
    """Programs print their last words and exit, expecting a shell's screen to keep them."""
    screen = view.screen
    if not screen.text().endswith("\n"):
        visit.screen.paste(screen, y=-1)
    leave = Binding("enter esc space", "back to the board")
    if visit.medium is Medium.LINES or not (isinstance(view, DoorView) and view.scrollback.lines):
        visit.notice("The door has closed. Press Enter.")
        await wait_for(visit, [leave])
        return
    visit.notice("The door has closed. Press Enter, or Up for the lines that have scrolled off.")
    scroll_back = Binding("up pgup", "scroll back")
    while scroll_back.takes(await wait_for(visit, [leave, scroll_back])):
        await ScrollbackPage(visit, view.scrollback, screen)
