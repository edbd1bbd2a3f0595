"""The screen that comes before a track: Digibot explains it."""

from functools import cache

from bbs.ansi import Box, Colour, Screen, Theme, block_letters, panel, read_picture, wrap
from bbs.doors.digibot.puzzle import Puzzle, campaign
from bbs.doors.digibot.view.listing import indented, write_code
from bbs.doors.digibot.view.medals import marks_in_words
from bbs.doors.digibot.view.tiles import ART
from bbs.doors.kit import Marks, counted
from bbs.ui import Block, Content, Heading, Medium, Paragraph, Section, Styled, Tone, Words

_BUBBLE = Box(0, 3, 55, 20)
_TEXT = _BUBBLE.inset(2, 1)
_SIDE = Box(56, 0, 24, 23)
_LETTERS = (Colour.WHITE, Colour.BRIGHT_CYAN, Colour.CYAN)
_LINES_PER_PAGE = _TEXT.height - 2
# Not on the border, which a window of 23 rows leaves out only if it holds no words.
_FOOT_ROW = _TEXT.y + _TEXT.height - 1


@cache
def mascot() -> Screen:
    """Digibot's portrait."""
    return read_picture((ART / "mascot.pic").read_text("utf-8"))


def lesson_pages(puzzle: Puzzle) -> list[list[str]]:
    """A lesson's lines, wrapped and split into pages."""
    lines = wrap(puzzle.lesson.text_in(Medium.CELLS), _TEXT.width)
    return [lines[at : at + _LINES_PER_PAGE] for at in range(0, len(lines), _LINES_PER_PAGE)]


def lesson_content(puzzle: Puzzle, marks: Marks | None, medium: Medium) -> Content:
    """The whole lesson, since only cells need pages."""
    paragraphs = puzzle.lesson.text_in(medium).split("\n\n")
    blocks = [Paragraph(_prose(each, coded=puzzle.is_ours), Tone.STRONG) for each in paragraphs]
    if aim := f"{marks_in_words(marks)} statements" if marks else _aim(puzzle, marks):
        blocks.append(Paragraph(aim, Tone.HEADING))
    content: list[Block] = [Heading(puzzle.lesson.topic), Section(puzzle.caption, blocks)]
    if example := puzzle.lesson.example.strip():
        content.append(
            Section("Like this", [Paragraph("\n".join(indented(example)), look="typed")])
        )
    return content


def draw_lesson(screen: Screen, puzzle: Puzzle, lines: list[str], marks: Marks | None) -> None:
    """Draws one page of a lesson."""
    screen.clear()
    screen.paste(block_letters(puzzle.lesson.topic, _LETTERS), 1, 0)
    panel(screen, _BUBBLE, puzzle.caption)
    for row, line in enumerate(lines, _TEXT.y + 1):
        _write_prose(screen, row, line, coded=puzzle.is_ours)
    screen.write(_TEXT.x, _FOOT_ROW, _aim(puzzle, marks), Theme.HEADING)
    if puzzle.number:
        place = f"Lesson {puzzle.number} of {len(campaign())}"
        screen.write(_TEXT.x + _TEXT.width - len(place), _FOOT_ROW, place, Theme.LABEL)
    example = indented(puzzle.lesson.example.strip()) if puzzle.lesson.example else []
    _draw_side(screen, example)


def _aim(puzzle: Puzzle, marks: Marks | None) -> str:
    if marks:
        # A campaign track's number takes the room that the unit would.
        return marks_in_words(marks) + ("" if puzzle.number else " statements")
    return f"Par: {counted(puzzle.par, 'statement')}" if puzzle.par else ""


def _parts(text: str, *, coded: bool) -> list[str]:
    """In our own lessons, `backquotes` go round words of the language: every second part."""
    return text.split("`") if coded else [text]


def _prose(text: str, *, coded: bool) -> Words:
    parts = enumerate(_parts(text, coded=coded))
    return tuple(Styled(part, Tone.HEADING) if index % 2 else part for index, part in parts)


def _write_prose(screen: Screen, row: int, line: str, *, coded: bool) -> None:
    x = _TEXT.x
    for index, part in enumerate(_parts(line, coded=coded)):
        x = screen.write(x, row, part, Theme.HEADING if index % 2 else Theme.STRONG)


def _draw_side(screen: Screen, example: list[str]) -> None:
    height = len(example) + 2 if example else 0
    top = (_SIDE.height - height - mascot().height + 1) // 2
    screen.paste(mascot(), _SIDE.x, top)
    screen.write(_BUBBLE.width - 1, max(top + 6, _TEXT.y), "├─", Theme.FRAME)
    if example:
        box = Box(_SIDE.x, _SIDE.height - height, _SIDE.width, height)
        inside = panel(screen, box, "Like this")
        for row, line in enumerate(example, inside.y):
            write_code(screen, inside.x, row, line)
