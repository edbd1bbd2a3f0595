"""The one key loop. A page says what it draws and which keys it has, and awaiting it runs it."""

from collections.abc import Generator, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from bbs.ansi import Key, Screen
from bbs.board.node.node import Node
from bbs.board.node.pointing import PageScreen
from bbs.board.pages.binding import Binding, help_for, hints_for
from bbs.board.pages.drawn_keys import offer_drawn_keys
from bbs.text import Cancelled, Refused

B = TypeVar("B")
_HINTS_WIDTH = 78


@dataclass(eq=False)
class Page(Generic[B]):
    """Override `draw` and `bindings`, and set the attributes. `B` is what it needs of the board.

    It is drawn again after every key. An action that raises Refused has its reason shown.
    """

    board: B
    node: Node

    title = about = ""
    """The heading of the help, and its markup above the keys. With no title there is no help."""
    activity = ""
    """For who's on. If empty, that goes on saying what it did."""
    back = "back"
    """The label of Q and Esc. If empty, they don't close the page."""
    renew_seconds = 0.0
    """How often to draw it again unasked, if ever."""
    is_open = True

    def draw(self) -> None:
        raise NotImplementedError

    def bindings(self) -> Sequence[Binding]:
        """The keys that work now."""
        return ()

    def offer_targets(self) -> None:
        """When a click comes: say what can be clicked, besides the hints."""

    def status(self) -> str:
        """Goes before the hints."""
        return ""

    def help_pages(self, bindings: Sequence[Binding]) -> Sequence[str]:
        return [help_for(self.title, self.about, bindings)] if self.title else []

    async def load(self) -> None:
        """Read what the page shows, as it opens."""

    async def next_key(self) -> Key | None:
        """None stands for anything else that calls for a new frame."""
        return await self.node.event(self.renew_seconds or None)

    async def refuse(self, reason: str) -> None:
        self.node.notice(reason)

    def close(self) -> None:
        self.is_open = False

    async def press(self, key: Key) -> None:
        name = "space" if key == " " else key.lower()
        if binding := next((each for each in self._keys if each.takes(name)), None):
            await binding.run(name)

    def __await__(self) -> Generator[Any, None, None]:
        return self._run().__await__()

    async def _run(self) -> None:
        display, screen = self.node.display, PageScreen()
        self.screen: Screen = screen
        screen.find_targets = self._find_targets
        self._keys: list[Binding] = []
        self.declared: Sequence[Binding] | None = None
        activity = self.activity or display.activity
        with display.cover(overlay=self.screen, hints="", help=(), activity=activity):
            try:
                await self.load()
                while self.is_open:
                    await self._take_a_key()
            finally:
                # They refer back to the page, which would keep an ended call in memory.
                self.declared, self._keys, screen.find_targets = None, [], None

    def _find_targets(self) -> None:
        if not self.node.display.occupied:
            offer_drawn_keys(self.screen, self._keys)
        self.offer_targets()

    async def _take_a_key(self) -> None:
        self.screen.targets.clear()
        self.draw()
        self.offer_keys()
        try:
            if (key := await self.next_key()) is not None and self.is_open:
                await self.press(key)
        except Refused as refused:
            await self.refuse(str(refused))
        except Cancelled:
            pass

    def offer_keys(self) -> None:
        """A page that is drawn often can return `declared` again, and skip most of this."""
        if (declared := self.bindings()) is not self.declared:
            closing = [Binding("q esc", self.back, self.close)] if self.back else []
            self.declared, self._keys = declared, [*declared, *closing]
            self.node.help = self.help_pages(self._keys)
            # Where text is being typed, so is a question mark.
            asking = ["? help"] if self.node.help and not self.screen.cursor else []
            self._hints = "  ".join([*hints_for(declared), *asking, *hints_for(closing)])
        display, hints = self.node.display, f"{self.status()}  {self._hints}".strip()
        # Every page has these two, so they are the first to make room.
        for usual in ("  Q back", "  ? help") if len(hints) > _HINTS_WIDTH else ():
            hints = hints.replace(usual, "") if len(hints) > _HINTS_WIDTH else hints
        display.hints = hints
