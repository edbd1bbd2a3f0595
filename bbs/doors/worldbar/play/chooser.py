"""The page on which an opponent is chosen."""

from typing_extensions import override

from bbs.doors.kit import Refused, Visit
from bbs.doors.worldbar.opponents import IN_ORDER, Opponent
from bbs.doors.worldbar.view.lineup import draw_lineup, lineup_content
from bbs.ui import HELP, Binding, Content, Layer, Medium, Page

_NUMBERS = {str(at + 1): at for at in range(len(IN_ORDER))}


class OpponentChooser(Page):
    """They must be beaten in order, and `beaten` of them have been."""

    layer = Layer.PUBLIC
    back = ""

    def __init__(self, visit: Visit, beaten: int) -> None:
        super().__init__(visit)
        self._beaten = beaten
        self._at = min(beaten, len(IN_ORDER) - 1)
        self.opponent: Opponent | None = None
        """The one to play, once the page has closed."""

    @override
    def content(self) -> Content:
        return lineup_content(self._beaten, self._at)

    @override
    def draw(self) -> None:
        draw_lineup(self.screen, self._beaten, self._at)

    @override
    def bindings(self) -> list[Binding]:
        has_cells = self.session.medium is Medium.CELLS
        return [
            Binding("enter space", "play", self._play),
            Binding({"left": -1, "right": 1}, "choose", self._move, hinted=has_cells),
            Binding(_NUMBERS, "choose", self._pick, hinted=False),
            HELP,
            Binding("q esc", "back", self.close),
        ]

    def _move(self, step: int) -> None:
        self._at = (self._at + step) % len(IN_ORDER)

    def _pick(self, at: int) -> None:
        """A number chooses its opponent, and a second press plays them."""
        if at == self._at:
            self._play()
        self._at = at

    def _play(self) -> None:
        if self._at > self._beaten:
            raise Refused(f"Beat {IN_ORDER[self._beaten].name} first.")
        self.opponent = IN_ORDER[self._at]
        self.close()
