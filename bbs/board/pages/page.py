"""The pages of `bbs.ui` on a node, where they also hear of time passing and of events."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar, Generic, Protocol, TypeVar

from typing_extensions import override

from bbs import ui
from bbs.ansi import Key
from bbs.board.node.node import Node
from bbs.board.services.events import Events


class _HasEvents(Protocol):
    """The least that a page needs of the board."""

    events: Events


B = TypeVar("B", bound=_HasEvents)
T = TypeVar("T")


@dataclass(eq=False)
class Page(ui.Page, Generic[B]):
    """One of the board's own screens. `B` is what it needs of the board."""

    board: B
    node: Node

    activity = ""
    """For who's on. If empty, that goes on saying what it did."""
    renew_seconds = 0.0
    """How often to draw it again unasked, if ever."""
    stale_after: ClassVar[tuple[type, ...]] = ()
    """The events that call for `reload`. One with a `member_id` counts only for that member."""
    _is_stale = False

    def __post_init__(self) -> None:
        self.session = self.node

    @property
    @override
    def is_ticking(self) -> bool:
        return self.renew_seconds > 0

    @property
    def is_html(self) -> bool:
        """Whether the caller taps rows and choices, and so needs no button that does the same."""
        return self.node.medium is ui.Medium.HTML

    @property
    def is_lines(self) -> bool:
        """Whether the caller is in plain text."""
        return self.node.medium is ui.Medium.LINES

    @property
    def is_cells(self) -> bool:
        """Whether the caller is shown `screen`, and not the content."""
        return self.node.medium is ui.Medium.CELLS

    @override
    def help_pages(self, bindings: Sequence[ui.Binding]) -> Sequence[str] | None:
        return super().help_pages(bindings) or ()

    async def reload(self) -> None:
        """Read again what an event has made stale."""
        await self.load()

    @override
    async def next_key(self) -> Key | None:
        if not self._is_stale:
            return await self.node.event(self.renew_seconds or None)
        self._is_stale = False
        await self.reload()
        return None

    @override
    async def run(self) -> None:
        display = self.node.display
        with (
            display.cover(help=(), activity=self.activity or display.activity),
            self.board.events.watching(self.stale_after, self._note),
        ):
            await super().run()

    def _note(self, event: object) -> None:
        own_id = self.node.caller.member_id
        if getattr(event, "member_id", own_id) == own_id:
            self._is_stale = True
            self.node.wake()


class List(Page[B], ui.ListPage[T], Generic[B, T]):
    """Rows, of which one is chosen."""


class Menu(Page[B], ui.MenuPage):
    """Entries that each have a key."""


class Text(Page[B], ui.TextPage):
    """A long text that scrolls."""


class Form(Page[B], ui.FormPage):
    """A few lines to type and send."""
