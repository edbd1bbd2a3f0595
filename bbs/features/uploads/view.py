"""Draws a member's upload screen, and the board's answer to a file."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime, tzinfo
from functools import cache
from pathlib import Path

from bbs.ansi import (
    Box,
    Picker,
    Screen,
    Theme,
    block_letters,
    clip,
    panel,
    popup,
    read_picture,
    wrap,
    write_markup,
)
from bbs.doors.kit import UploadKind
from bbs.features.uploads.review import MAX_WAITING_EACH
from bbs.store.games.uploads import Entry, Status
from bbs.text import Refused, decode_text

LIST_ROWS = 6

BADGES = {
    Status.WAITING: ("∙ waiting", Theme.HEADING),
    Status.APPROVED: ("√ approved", Theme.GOOD),
    Status.REJECTED: ("x rejected", Theme.BAD),
}
_WINDOW_WIDTH = 68
_LINES_AROUND = 2


@cache
def _banner() -> Screen:
    banner = read_picture(Path(__file__).with_name("banner.pic").read_text("utf-8"))
    banner.paste(block_letters("Upload"), 23, 0)
    return banner


def draw_ways(screen: Screen, kind: UploadKind, scp_command: str | None, *, browser: bool) -> None:
    screen.clear()
    screen.paste(_banner())
    motto = f"Your {kind.noun}, for everyone to play"
    screen.write(38 - len(motto) // 2, 3, motto, Theme.STRONG)
    by_shell = "From a shell on your own computer:" if scp_command else "This board has no SSH."
    for box, title, lines in (
        (Box(0, 7, 19, 5), "Paste", ("Press {Wb} P {w}, then", "paste the text.", "Any terminal.")),
        (Box(19, 7, 21, 5), "A file", ("Press {Wb} F {w}, or", "drop it on", "this page."))
        if browser
        else (
            Box(19, 7, 21, 5),
            "ZMODEM",
            ("Press {Wb} Z {w}, then", "pick your files.", "SyncTERM, or sz."),
        ),
        (Box(40, 7, 40, 5), "scp or sftp", (by_shell,)),
    ):
        inside = panel(screen, box, title)
        if title in ("Paste", "ZMODEM"):
            screen.target(box, title[0].lower())
        for row, line in enumerate(lines):
            write_markup(screen, inside.x, inside.y + row, line)
    for row, line in enumerate(wrap(scp_command or "", inside.width)[:2], 1):
        screen.write(inside.x, inside.y + row, line, Theme.KEY)


def draw_list(
    screen: Screen, kind: UploadKind, entries: Sequence[Entry], picker: Picker, zone: tzinfo
) -> None:
    waiting = sum(entry.status is Status.WAITING for entry in entries)
    title = f"Your {kind.name}: {waiting} waiting, of at most {MAX_WAITING_EACH}"
    inside = panel(screen, Box(0, 12, 80, 11), title)
    if not entries:
        screen.centre(inside.y + 3, "Nothing yet.", Theme.STRONG)
        screen.centre(inside.y + 4, "A file is checked at once, and then the sysop looks it over.")
        screen.centre(inside.y + 5, "You will get a letter with the answer.")
        return
    for offset, index in picker.visible():
        entry = entries[index]
        sent = datetime.fromtimestamp(entry.at, zone)
        text = f"{clip(entry.content.title, 46):<48}{sent:%Y-%m-%d}"
        picker.draw_row(screen, inside._replace(width=63), offset, index, text)
        screen.write(inside.x + 65, inside.y + offset, *BADGES[entry.status])
    screen.write(inside.x, inside.y + LIST_ROWS, "─" * inside.width, Theme.FAINT)
    for row, line in enumerate(wrap(_fate(entries[picker.index]), inside.width)[:2]):
        screen.write(inside.x, inside.y + LIST_ROWS + 1 + row, line, Theme.STRONG)


def _fate(entry: Entry) -> str:
    match entry.status:
        case Status.WAITING:
            return f"The sysop has yet to look at it.\n{entry.content.remark}"
        case Status.APPROVED:
            return "It is in the game, under your name."
        case Status.REJECTED:
            return f"The sysop says: {entry.reason}"


def draw_answer(screen: Screen, name: str, answer: str | Refused, data: bytes) -> None:
    """A window with the answer to one file and, if it names a line, that part of the file."""
    refused = isinstance(answer, Refused)
    lines = wrap(str(answer), _WINDOW_WIDTH)[:8]
    at_fault = answer.line if isinstance(answer, Refused) else None
    excerpt = _excerpt(data, at_fault) if at_fault else []
    height = 2 + len(lines) + len(excerpt) + bool(excerpt)
    inside = popup(screen, _WINDOW_WIDTH, height, name)
    heading = ("x Not accepted", Theme.BAD) if refused else ("√ Accepted", Theme.GOOD)
    screen.write(inside.x, inside.y, *heading)
    write_markup(screen, inside.x + inside.width - 11, inside.y, "{C}Enter{w} go on")
    for row, line in enumerate(lines, 2):
        screen.write(inside.x, inside.y + row, line, Theme.STRONG)
    for row, (number, line) in enumerate(excerpt, 3 + len(lines)):
        mark, style = ("►", Theme.FIELD) if number == at_fault else (" ", Theme.TEXT)
        shown = clip(f"{mark}{number:>4}  {line}", inside.width).ljust(inside.width)
        screen.write(inside.x, inside.y + row, shown, style)


def _excerpt(data: bytes, at_fault: int) -> list[tuple[int, str]]:
    with suppress(Refused):
        lines = enumerate(decode_text(data).removesuffix("\n").expandtabs(4).split("\n"), 1)
        return [(number, line) for number, line in lines if abs(number - at_fault) <= _LINES_AROUND]
    return []


def draw_transfer(screen: Screen, title: str, advice: str) -> None:
    # A terminal that has no ZMODEM prints the first header, which must not scroll the screen.
    screen.cursor = (0, 22)
    lines = wrap(advice, 56)
    inside = popup(screen, 56, len(lines) + 2, title)
    for row, line in enumerate(lines):
        screen.write(inside.x, inside.y + row, line, Theme.STRONG)
    write_markup(
        screen, inside.x, inside.y + len(lines) + 1, "If nothing happens, press {C}Esc{w}."
    )


def draw_checking(screen: Screen, kind: UploadKind) -> None:
    words = f"Checking your {kind.noun}..."
    inside = popup(screen, len(words), 1)
    screen.write(inside.x, inside.y, words, Theme.STRONG)
