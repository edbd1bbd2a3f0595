"""Makes a track and its solution out of a file's bytes."""

from dataclasses import dataclass

from bbs.doors.digibot.rules.track import MAX_DESCRIPTION_LENGTH, MAX_TITLE_LENGTH, Track
from bbs.doors.digibot.track_file.grid import read_grid
from bbs.doors.digibot.track_file.labels import Field
from bbs.doors.digibot.track_file.lines import Line, split_lines
from bbs.doors.digibot.track_file.sections import Sections, sort_lines
from bbs.doors.digibot.track_file.solution import read_solution
from bbs.doors.digibot.track_file.start import has_heading, read_start
from bbs.doors.kit import Refused, Work, tidying

MAX_BYTES = 64 * 1024


@dataclass(frozen=True)
class TrackFile:
    """A track with its author's solution."""

    track: Track
    solution: str
    solution_lines: tuple[int, ...]
    """Where in the file each line of the solution stands."""


def read_track(data: bytes) -> Work[TrackFile]:
    """Raises Refused, with the line if one is to blame. The solution is not run."""
    if len(data) > MAX_BYTES:
        raise Refused(f"a track file is at most {MAX_BYTES // 1024} KiB")
    text = tidying.tidy_file(data)
    yield
    sheet = yield from split_lines(text)
    if not sheet.lines:
        raise Refused("the file is empty")
    sections = yield from sort_lines(sheet)
    grid = yield from read_grid(sections.rows)
    title = _prose(Field.TITLE, _lines(sections, Field.TITLE)[:1], MAX_TITLE_LENGTH)
    about = _prose(Field.DESCRIPTION, _lines(sections, Field.DESCRIPTION), MAX_DESCRIPTION_LENGTH)
    track = Track(title, about, grid, *read_start(_start(sections), grid))
    solution = yield from read_solution(_lines(sections, Field.SOLUTION), sheet.delimiter)
    code = "\n".join(line.text for line in solution)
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
    """The direction may be a field of its own, or on the next line."""
    start, *below = _lines(sections, Field.START)
    if Field.DIRECTION in sections.fields:
        below = _lines(sections, Field.DIRECTION)
    elif has_heading(start.text):
        return start
    return Line(start.number, f"{start.text} {below[0].text}") if below else start
