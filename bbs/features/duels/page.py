"""Two scores side by side, and how each one grew: before a try, and after it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from typing_extensions import override

from bbs.ansi import Box, Colour, Screen, Theme, block_letters, clip, panel
from bbs.ansi.pixels import half_blocks
from bbs.board.pages import Page
from bbs.board.play.board import Board
from bbs.ui import (
    Binding,
    Content,
    Handle,
    Heading,
    Paragraph,
    Picture,
    Section,
    Tone,
    draw_heading,
    mentioning,
)

_SIDES = (Box(0, 3, 40, 8), Box(40, 3, 40, 8))
_RACE = Box(0, 11, 80, 12)
_COLOURS = (Colour.CYAN, Colour.YELLOW)
_ABOUT = """
You get the same game as whoever sent it, and one try, with their running
score beside yours. It enters no table, and they hear how it went.
"""


class Side(NamedTuple):
    """One member's game. It has no score before it is played, or if it was given up."""

    handle: str
    words: str
    score: int | None = None
    running: Sequence[int] = ()


@dataclass
class Scoreboard(Page[Board]):
    """The sender is on the left. Any of `ways` closes it, and is then in `chosen`."""

    heading: str
    game: str
    sides: tuple[Side, Side]
    verdict: str
    ways: dict[str, str]
    """The label of each key."""
    title = "Beat my game"
    about = _ABOUT
    chosen = ""

    @override
    def bindings(self) -> list[Binding]:
        return [Binding({key: key}, label, self._choose) for key, label in self.ways.items()]

    def _choose(self, key: str) -> None:
        self.chosen = key
        self.close()

    @override
    def content(self) -> Content:
        sides = [Section(Handle(side.handle), [Paragraph(side.words)]) for side in self.sides]
        verdict = mentioning(self.verdict, *(side.handle for side in self.sides))
        has_race = any(len(side.running) > 1 and max(side.running) > 0 for side in self.sides)
        race = [Picture(area=_RACE.inset(2, 2)._replace(height=7))] if has_race else []
        return [
            Heading(self.heading),
            Section("", sides, look="grid"),
            Section(self.game, [*race, Paragraph(verdict, Tone.HEADING)]),
        ]

    @override
    def draw(self) -> None:
        screen = self.screen
        draw_heading(screen, self.heading)
        for side, box, colour in zip(self.sides, _SIDES, _COLOURS, strict=True):
            x, y, width, _ = panel(screen, box, side.handle)
            figure = "?" if side.score is None else str(side.score)
            letters = block_letters(figure, (Colour(colour | Colour.DARK_GREY),))
            if letters.width <= width:
                screen.paste(letters, x + (width - letters.width) // 2, y + 1)
            screen.write(x, y + 5, clip(side.words, width).center(width), Theme.STRONG)
        x, y, width, height = panel(screen, _RACE, self.game)
        raced = _draw_race(screen, Box(x, y, width, height - 2), self.sides)
        screen.centre(y + (height - 1 if raced else 4), clip(self.verdict, width), Theme.HEADING)


def _draw_race(screen: Screen, area: Box, sides: Sequence[Side]) -> bool:
    """The sender's score as a hill, and the caller's as a line. False if there is none to draw."""
    steps = max(len(side.running) for side in sides)
    top = max((score for side in sides for score in side.running), default=0)
    if steps < 2 or top <= 0:
        return False
    pixels = 2 * area.height
    for column in range(area.width):
        step = column * (steps - 1) // (area.width - 1)
        hill, line = (
            max(0, side.running[step]) * (pixels - 1) // top if step < len(side.running) else -1
            for side in sides
        )
        inks = [_COLOURS[0] if level <= hill else Colour.BLACK for level in range(pixels)]
        if line >= 0:
            inks[line] = _COLOURS[1]
        for row in range(area.height):
            cell = half_blocks(inks[-2 * row - 1], inks[-2 * row - 2])
            screen.put(area.x + column, area.y + row, cell)
    screen.write(area.x, area.y, "The score, from start to finish", Theme.LABEL)
    return True
