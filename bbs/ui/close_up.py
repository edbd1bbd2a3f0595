"""The description of a game in real time: the part of its screen that matters now, and its figures.

It is ordinary content, so every view can show it. A phone that is given it keeps its pads and
shows the cells, since a page of HTML can't be played against the clock.
"""

from collections.abc import Sequence

from bbs.ansi import Box
from bbs.ui.content import Content, Details, Paragraph, Picture, Words

_LOOK = "close-up"


def close_up(
    words: str, area: Box, figures: Sequence[tuple[str, Words]] = (), news: Words = ""
) -> Content:
    """What a game in real time returns from its `description`. It is asked for at every frame.

    An upright phone shows `area` as large as fits, with `figures` above it and a line of `news`
    below. `words` stand for the picture. Keep the area's size and the figures' labels steady.
    """
    return [Picture(words, area=area, look=_LOOK), Details(figures), Paragraph(news)]


def is_close_up(content: Content) -> bool:
    """Whether `content` was made by `close_up`."""
    return bool(content) and isinstance(content[0], Picture) and content[0].look == _LOOK
