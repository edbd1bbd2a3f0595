"""The sysop's own bulletins: art and text files in the bulletins folder, and doors' score files."""

import asyncio
import re
from dataclasses import dataclass
from pathlib import Path

from bbs.ansi import Box, Screen, Theme, panel, wrap
from bbs.ansi.art.files import MAX_BYTES, MAX_ROWS, is_art, load_art
from bbs.ansi.glyphs import drawable
from bbs.text import Refused
from bbs.text.decoding import decode_text

MAX_POSTINGS = 100
_SUFFIXES = (".ans", ".utf8ans", ".asc", ".msg", ".txt", ".pic")
_NIGHTLY = re.compile(r"\d{4}-\d\d-\d\d")
_MARGIN = 2


@dataclass(frozen=True)
class Posting:
    """A file, which is read afresh each time that it is shown."""

    title: str
    path: Path
    encodings: tuple[str, ...] = ()
    """What its text is in, if a door's settings say."""

    @property
    def slug(self) -> str:
        """The title as part of a web address."""
        return "-".join(re.findall(r"[^\W_]+", self.title.lower())) or "untitled"

    async def picture(self) -> Screen:
        """Raises Refused if the file can't be shown."""
        try:
            return await asyncio.to_thread(self.read)
        except (OSError, ValueError, Refused) as error:
            raise Refused(f"{self.title} can't be shown: {_cause(error)}") from None

    def text(self) -> str | None:
        """Its words as they were written, or None if it is art."""
        with self.path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
        if self.path.suffix.lower() != ".txt" or len(data) > MAX_BYTES or is_art(data):
            return None
        return decode_text(data, self.encodings).rstrip()

    def read(self) -> Screen:
        """The file as a picture. Text is wrapped to fit."""
        if (text := self.text()) is None:
            return load_art(self.path)
        rows = [drawable(row).rstrip() for row in text.expandtabs().split("\n")]
        # Text that was laid out for all 80 columns keeps them, and goes without a frame.
        is_wide = any(80 - 2 * _MARGIN < len(row) <= 80 for row in rows)
        width = 80 if is_wide else 80 - 2 * _MARGIN
        lines = [part for row in rows for part in (wrap(row, width) if row[width:] else [row])]
        if len(lines) > MAX_ROWS:
            raise ValueError(f"it may be {MAX_ROWS} rows tall at most")
        sheet = Screen(80, len(lines))
        x = 0
        y = 0
        if width < 80:
            sheet = Screen(80, len(lines) + 4)
            x = _MARGIN
            y = _MARGIN
            panel(sheet, Box(0, 0, 80, sheet.height), self.title)
        for row, line in enumerate(lines, y):
            sheet.write(x, row, line, Theme.STRONG)
        return sheet


def _cause(error: Exception) -> str:
    return (error.strerror if isinstance(error, OSError) else None) or str(error)


def _own_files(folder: Path) -> list[Path]:
    """All but the nightly bulletins' files. 2 comes before 10, and letter case doesn't count."""

    def order(path: Path) -> list[tuple[int, str]]:
        parts = re.findall("([0-9]{1,9})|([^0-9]+)", path.stem.casefold())
        return [(int(digits), "") if digits else (1 << 32, words) for digits, words in parts]

    paths = sorted(folder.glob("[!.]*"))
    return sorted((path for path in paths if not _NIGHTLY.fullmatch(path.stem)), key=order)


def dropped_in(folder: Path) -> list[Posting]:
    """In order of name. A number in front sets the order, and is left out of the title."""
    own = [path for path in _own_files(folder) if path.suffix.lower() in _SUFFIXES]
    found = []
    for path in own[:MAX_POSTINGS]:
        title = re.sub("[_ -]+", " ", re.sub(r"^\d{1,3}[-_. ]+(?=\S)", "", path.stem))[:60]
        found.append(
            Posting(title.capitalize() if title.isupper() or title.islower() else title, path)
        )
    return found


def complaints_about(folder: Path) -> list[str]:
    """Why any file in `folder` is not shown."""
    complaints = []
    shown = {posting.path: posting for posting in dropped_in(folder)}
    for path in _own_files(folder):
        if path.is_file() and path.suffix.lower() not in _SUFFIXES:
            complaints.append(f"{path} isn't shown; a bulletin ends in {', '.join(_SUFFIXES)}")
        elif path.is_file() and path not in shown:
            complaints.append(f"{path} isn't shown; there is room for {MAX_POSTINGS} bulletins")
    for posting in shown.values():
        try:
            posting.read()
        except (OSError, ValueError, Refused) as error:
            complaints.append(f"{posting.path} can't be shown: {_cause(error)}")
    return complaints
