"""The description of a game in real time: the part of its screen that matters now, and its figures.

It is ordinary content, so every view can show it. A phone that is given it keeps its pads and
shows the cells, since a page of HTML can't be played against the clock.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from bbs.ansi import Box
from bbs.ansi.screen import HEIGHT, WIDTH
from bbs.ui.content import Choice, Choices, Content, Details, Paragraph, Picture, Words

MAX_FIGURES = 6
MAX_KEYS = 6
_DOORS_ROWS = Box(0, 0, WIDTH, HEIGHT - 1)


@dataclass(frozen=True)
class ActionPicture(Picture):
    """The picture in a close-up."""

    within: Box = _DOORS_ROWS
    glides: bool = False


def close_up(
    words: str,
    area: Box,
    figures: Sequence[tuple[str, Words]] = (),
    news: Words = "",
    *,
    keys: Sequence[Choice] = (),
    within: Box = _DOORS_ROWS,
    glides: bool = False,
) -> Content:
    """What a game in real time returns from its `description`. It is asked for at every frame.

    An upright phone shows `area` as large as fits, and fills any spare room with what is around it,
    as far as the edges of `within`. `figures` go above it and `news` below. `words` stand for it.
    `keys` are the row of buttons under the thumbs, each with a note that may change. With `glides`
    the view moves smoothly to a new area, which suits a screen that doesn't scroll by itself.
    """
    if len(figures) > MAX_FIGURES or len(keys) > MAX_KEYS:
        raise ValueError(f"a close-up has at most {MAX_FIGURES} figures and {MAX_KEYS} keys")
    picture = ActionPicture(words, area=_moved_into(area, within), within=within, glides=glides)
    return [picture, Details(figures), Paragraph(news), Choices(keys)]


def is_close_up(content: Content) -> bool:
    """Whether `content` was made by `close_up`."""
    return bool(content) and isinstance(content[0], ActionPicture)


def _moved_into(area: Box, within: Box) -> Box:
    width = max(1, min(area.width, within.width))
    height = max(1, min(area.height, within.height))
    x = max(within.x, min(area.x, within.x + within.width - width))
    y = max(within.y, min(area.y, within.y + within.height - height))
    return Box(x, y, width, height)
