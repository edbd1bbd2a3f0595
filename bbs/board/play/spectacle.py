"""A page that shows somebody else's game: a replay, a caller's or a bot's."""

from collections.abc import Sequence
from typing import NamedTuple

from typing_extensions import override

from bbs.ansi import Box, Click, Key
from bbs.board.pages.page import B, Page
from bbs.ui import Choice, Content, Paragraph, Picture, Words, close_up
from bbs.ui.content import text_of
from bbs.ui.plain import lettering_of

STOP_WATCHING = Choice("Stop", "esc", "watching")
_GAME = Box(0, 0, 80, 23)
_ENLARGED_COLUMNS = 36
_ENLARGED_ROWS = 12
_HOW_TO_ENLARGE = "Upright, tap the picture to zoom."


class Remote(NamedTuple):
    """What a phone has in place of the bottom row."""

    figures: Sequence[tuple[str, Words]]
    keys: Sequence[Choice]


class Spectacle(Page[B]):
    """On a phone it is a close-up. No door names the part that matters, so a tap does."""

    _area = _GAME

    def billing(self) -> Words:
        """Whose game it is."""
        raise NotImplementedError

    def remote(self) -> Remote:
        """The figures and the buttons that apply now."""
        raise NotImplementedError

    @override
    def content(self) -> Content:
        billing = self.billing()
        if not self.is_html:
            return [Paragraph(billing), Picture(lettering_of(self.screen))]
        words = text_of(billing)
        figures, keys = self.remote()
        news = f"{words.rstrip('.')}. {_HOW_TO_ENLARGE}"
        return close_up(words, self._area, figures, news, keys=keys, glides=True)

    @override
    def offer_targets(self) -> None:
        if self.is_html:
            self.screen.target(_GAME)

    @override
    async def press_unbound(self, key: Key) -> None:
        if not isinstance(key, Click):
            return
        left = key.x - _ENLARGED_COLUMNS // 2
        top = key.y - _ENLARGED_ROWS // 2
        around = Box(left, top, _ENLARGED_COLUMNS, _ENLARGED_ROWS)
        self._area = around if self._area == _GAME else _GAME
