"""The picture that goes with a link to the site, when it is pasted elsewhere."""

from dataclasses import replace

from bbs.ansi import Box, Screen, block_letters, clip, panel
from bbs.ansi.glyphs import GLYPHS
from bbs.board.pages.routes import Image
from bbs.ui import Section, draw_heading
from bbs.ui.cells import draw_content

_ROWS = 21
"""With 80 columns, that is the shape to which other sites cut such a picture."""
_SECONDS = 600
_HEADING_WIDTH = 70
_PICTURE = Box(0, 3, 34, _ROWS - 3)
_WORDS = Box(34, 3, 46, _ROWS - 3)


def poster(board_name: str, heading: str, picture: Screen, words: Section) -> Image:
    """A heading, and under it a small picture at twice its size, beside a section."""
    screen = Screen()
    fits = block_letters(heading).width <= _HEADING_WIDTH
    draw_heading(screen, heading if fits else "")
    inside = panel(screen, _PICTURE, clip(board_name, _PICTURE.width - 8))
    large = _doubled(picture)
    x = inside.x + (inside.width - large.width) // 2
    y = inside.y + (inside.height - large.height) // 2
    screen.paste(large, x, y)
    draw_content(screen, [replace(words, box=_WORDS)])
    return as_poster(screen)


def as_poster(screen: Screen) -> Image:
    """The top of a screen."""
    top = Screen(height=_ROWS)
    top.paste(screen)
    return Image(top, _SECONDS)


def _doubled(picture: Screen) -> Screen:
    """For a picture of half blocks."""
    large = Screen(picture.width * 2, picture.height * 2)
    for y, row in enumerate(picture.rows):
        for x, cell in enumerate(row):
            style, code = divmod(cell, 256)
            ink = style & 15
            paper = style >> 4 & 7
            large.write(x * 2, y * 2, "██", ink if GLYPHS[code] in "▀█" else paper)
            large.write(x * 2, y * 2 + 1, "██", ink if GLYPHS[code] in "▄█" else paper)
    return large
