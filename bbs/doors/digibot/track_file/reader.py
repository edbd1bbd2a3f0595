"""Makes a track and its solution out of a file's bytes."""

import re
from dataclasses import dataclass

from bbs.doors.digibot.rules.track import LONGEST_DESCRIPTION, LONGEST_TITLE, Track
from bbs.doors.digibot.rules.words import SENSES
from bbs.doors.digibot.track_file.grid import read_grid
from bbs.doors.digibot.track_file.lines import LINES_PER_SLICE, Line, split_lines
from bbs.doors.digibot.track_file.sections import Field, Sections
from bbs.doors.digibot.track_file.start import read_start
from bbs.doors.kit import Refused, Work, decode_text

MOST_BYTES = 64 * 1024
MOST_SOLUTION_LINES = 1000

_PART_OF_STATEMENT = re.compile(rf"(?:\d+|not|{'|'.join(SENSES)})\b", re.IGNORECASE)


@dataclass(frozen=True)
class TrackFile:
    track: Track
    solution: str
    solution_lines: tuple[int, ...]
    """Where in the file each line of the solution stands."""


def read_track(data: bytes) -> Work[TrackFile]:
    """Raises Refused, with the line if one is to blame. The solution is not run."""
    if len(data) > MOST_BYTES:
        raise Refused(f"a track file is at most {MOST_BYTES // 1024} KiB")
    text = decode_text(data)
    yield
    lines, delimiter = yield from split_lines(text)
    if not lines:
        raise Refused("the file is empty")
    sections = Sections(delimiter)
    for count, line in enumerate(lines):
        sections.add(line)
        if count % LINES_PER_SLICE == 0:
            yield
    grid = read_grid(sections.rows)
    yield
    title = _prose(Field.TITLE, _lines(sections, Field.TITLE)[:1], LONGEST_TITLE)
    about = _prose(Field.DESCRIPTION, _lines(sections, Field.DESCRIPTION), LONGEST_DESCRIPTION)
    track = Track(title, about, grid, *read_start(_start(sections), grid))
    solution = _lines(sections, Field.SOLUTION)
    if len(solution) > MOST_SOLUTION_LINES:
        raise Refused(f"a solution has at most {MOST_SOLUTION_LINES:,} lines", solution[0].number)
    code = "\n".join(_statements(line.text, delimiter) for line in solution)
    return TrackFile(track, code, tuple(line.number for line in solution))


def _lines(sections: Sections, field: Field) -> list[Line]:
    if field not in sections.fields:
        raise Refused(f'the {field.lower()} is missing. Add a line that begins "{field}:"')
    label, *rest = sections.fields[field]
    if not label.text and not rest:
        raise Refused(f"the {field.lower()} is empty", label.number)
    return [label, *rest] if label.text else rest


def _prose(field: Field, lines: list[Line], longest: int) -> str:
    text = " ".join(word for line in lines for word in line.text.split())
    if len(text) > longest:
        cause = f"the {field.lower()} has {len(text):,} characters, and may have {longest:,}"
        raise Refused(cause, lines[0].number)
    if not text.isprintable():
        raise Refused(f"the {field.lower()} has a control character in it", lines[0].number)
    return text


def _start(sections: Sections) -> Line:
    start = _lines(sections, Field.START)[0]
    if Field.DIRECTION not in sections.fields:
        return start
    return Line(start.number, f"{start.text} {_lines(sections, Field.DIRECTION)[0].text}")


def _statements(text: str, delimiter: str) -> str:
    """A spreadsheet may have made cells of the statements, or of their words."""
    code, hash_mark, comment = text.partition("#")
    if not delimiter or delimiter not in code:
        return text
    first, *cells = [cell.strip() for cell in code.split(delimiter) if cell.strip()] or [""]
    parts = [first]
    for cell in cells:
        goes_on = parts[-1].lower() == "to" or _PART_OF_STATEMENT.match(cell)
        parts += [" " if goes_on else "; ", cell]
    return f"{''.join(parts)} {hash_mark}{comment}".strip()
