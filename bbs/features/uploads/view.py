"""What a member's upload screen holds, and the board's answer to a file."""

from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path

from bbs.ansi import (
    Box,
    Screen,
    Theme,
    block_letters,
    clip,
    read_picture,
    wrap,
)
from bbs.doors.kit import UploadKind
from bbs.features.uploads.review import MAX_WAITING_EACH
from bbs.store.games.uploads import Entry, Status
from bbs.text import Refused
from bbs.text.decoding import decode_text
from bbs.ui import (
    Content,
    DataTable,
    Heading,
    Markup,
    Paragraph,
    Picture,
    Section,
    Styled,
    Tone,
    draw_content,
)

STATUSES = {
    Status.WAITING: Styled("∙ waiting", Tone.HEADING),
    Status.APPROVED: Styled("√ approved", Tone.GOOD),
    Status.REJECTED: Styled("x rejected", Tone.BAD),
}
NOTHING_YET = (
    "Nothing yet.\n"
    "A file is checked at once, and then the sysop looks it over.\n"
    "You will get a letter with the answer."
)
PASTE_BOX = Box(0, 7, 19, 5)
FILE_BOX = Box(19, 7, 21, 5)
_SHELL_BOX = Box(40, 7, 40, 5)
_BANNER = Box(0, 0, 80, 7)
_LIST = Box(0, 12, 80, 11)
_FATE = Box(0, 19, 80, 4)
_WINDOW_WIDTH = 68
_LINES_AROUND = 2


@cache
def _banner(motto: str) -> Screen:
    banner = read_picture(Path(__file__).with_name("banner.pic").read_text("utf-8"))
    banner.paste(block_letters("Upload"), 23, 0)
    banner.write(38 - len(motto) // 2, 3, motto, Theme.STRONG)
    return banner


def ways(kind: UploadKind, scp_command: str | None, *, browser: bool) -> Content:
    """The banner, and the three ways to send a file."""
    motto = _motto(kind)
    by_paste = Markup("Press {Wb} P {w}, then\npaste the text.\nAny terminal.")
    by_zmodem = Markup("Press {Wb} Z {w}, then\npick your files.\nSyncTERM, or sz.")
    by_browser = Markup("Press {Wb} F {w}, or\ndrop it on\nthis page.")
    by_shell = [Paragraph("This board has no SSH.")]
    if scp_command:
        by_shell = [
            Paragraph("From a shell on your own computer:"),
            Paragraph(scp_command, Tone.KEY),
        ]
    return [
        Picture(motto, _banner(motto), _BANNER),
        Section("Paste", [by_paste], box=PASTE_BOX),
        Section(
            "A file" if browser else "ZMODEM", [by_browser if browser else by_zmodem], box=FILE_BOX
        ),
        Section("scp or sftp", by_shell, box=_SHELL_BOX),
    ]


def ways_in_lines(kind: UploadKind, scp_command: str | None) -> Content:
    """The keys name the other two ways."""
    by_shell = f"From a shell on your own computer: {scp_command}" if scp_command else ""
    return [Heading("Upload", _motto(kind)), Paragraph(by_shell)]


def _motto(kind: UploadKind) -> str:
    return f"Your {kind.noun}, for everyone to play"


def own_uploads(
    kind: UploadKind, entries: Sequence[Entry], table: DataTable, chosen: Entry | None
) -> Content:
    """`table` lists `entries`. Under it is what became of the chosen one."""
    waiting = sum(entry.status is Status.WAITING for entry in entries)
    title = f"Your {kind.name}: {waiting} waiting, of at most {MAX_WAITING_EACH}"
    if not chosen:
        return [Section(title, [table], box=_LIST)]
    return [
        Section(title, [table], box=_LIST._replace(height=_LIST.height - _FATE.height)),
        Section("", [Paragraph(_fate(chosen), Tone.STRONG)], box=_FATE),
    ]


def _fate(entry: Entry) -> str:
    match entry.status:
        case Status.WAITING:
            return f"The sysop has yet to look at it.\n{entry.content.remark}"
        case Status.APPROVED:
            return "It is in the game, under your name."
        case Status.REJECTED:
            return f"The sysop says: {entry.reason}"


def answer(name: str, verdict: str | Refused, data: bytes) -> Section:
    """A window with the answer to one file and, if it names a line, that part of the file."""
    words = Paragraph("\n".join(["", *wrap(str(verdict), _WINDOW_WIDTH)[:8]]), Tone.STRONG)
    if not isinstance(verdict, Refused):
        return Section(name, [Paragraph("√ Accepted", Tone.GOOD), words], width=_WINDOW_WIDTH)
    blocks = [Paragraph("x Not accepted", Tone.BAD), words]
    if excerpt := _excerpt(data, verdict.line) if verdict.line else []:
        blocks.append(Paragraph(""))
    for number, line in excerpt:
        is_at_fault = number == verdict.line
        margin = f"{'►' if is_at_fault else ' '}{number:>4}  "
        shown = clip(line, _WINDOW_WIDTH - len(margin))
        blocks.append(Paragraph(shown, Tone.HEADING if is_at_fault else Tone.PLAIN, margin))
    return Section(name, blocks, width=_WINDOW_WIDTH)


def _excerpt(data: bytes, at_fault: int) -> list[tuple[int, str]]:
    with suppress(Refused):
        lines = enumerate(decode_text(data).removesuffix("\n").expandtabs(4).split("\n"), 1)
        return [(number, line) for number, line in lines if abs(number - at_fault) <= _LINES_AROUND]
    return []


def draw_transfer(screen: Screen, title: str, advice: str) -> None:
    """Draws what to do in the terminal while the board waits for a file."""
    # A terminal that has no ZMODEM prints the first header, which must not scroll the screen.
    screen.cursor = (0, 22)
    way_out = Markup("If nothing happens, press {C}Esc{w}.")
    draw_content(screen, [Section(title, [Paragraph(f"{advice}\n", Tone.STRONG), way_out])])


def draw_checking(screen: Screen, kind: UploadKind) -> None:
    """Draws the window that stays up while a file is checked."""
    words = f"Checking your {kind.noun}..."
    draw_content(screen, [Section("", [Paragraph(words, Tone.STRONG)], width=len(words))])
