"""The one key loop. A page says what it holds and which keys it has, and awaiting it runs it."""

from collections.abc import Generator, Sequence
from enum import Enum, auto
from typing import Any

from bbs.ansi import Key, Screen
from bbs.text import Cancelled, Refused
from bbs.ui.bindings import HELP, Binding, help_for, help_for_buttons, remark, run_binding
from bbs.ui.cells import draw_content
from bbs.ui.content import Content
from bbs.ui.hint_row import ROOM, hint_text
from bbs.ui.stage import Medium, Session, copy_of_view, overlaid
from bbs.ui.typed_keys import help_in_lines

MAX_DEPTH = 30
"""Pages that are open over each other. A table leads to a card, and that to a table, for ever."""


class Layer(Enum):
    """What a page draws on."""

    PRIVATE = auto()
    """A blank screen that only its caller sees."""
    WINDOW = auto()
    """The same, but it starts as a copy of what was showing."""
    PUBLIC = auto()
    """The door's own screen, which watchers and replays get."""


class Page:
    """Override `content` and `bindings`. A page that is art overrides `draw` as well.

    It is drawn again after every key. An action that raises Refused has its reason shown.
    """

    session: Session
    screen: Screen
    layer = Layer.PRIVATE
    title = ""
    """The heading of its own help. With none, the help stays as it was."""
    about = ""
    """The help's markup, above the keys."""
    back = "back"
    """The label of Q and Esc. If empty, they don't close the page."""
    is_open = True
    _depth = 1
    declared: Sequence[Binding] | None = None
    """What `bindings` last returned. Returning it again saves a busy page some work."""

    def __init__(self, session: Session) -> None:
        self.session = session

    @property
    def is_ticking(self) -> bool:
        """Whether the clock draws it again. Plain lines then pass over figures that change."""
        return False

    def content(self) -> Content:
        """What the page holds now, for every view."""
        raise NotImplementedError

    def bindings(self) -> Sequence[Binding]:
        """The keys that work now."""
        return ()

    def draw(self) -> None:
        """Put the page on `screen`."""
        draw_content(self.screen, self.content())

    def offer_targets(self) -> None:
        """Say what can be clicked. It is called when a click comes, which is rarer than a frame."""

    def status(self) -> str:
        """A few words that go before the hints."""
        return ""

    def help_pages(self, bindings: Sequence[Binding]) -> Sequence[str] | None:
        """What `?` opens, or None to leave that as it was."""
        if not self.title:
            return None
        if self.session.medium is Medium.LINES:
            at_a_field = bool(self.screen.cursor)
            return [help_in_lines(self.title, self.about, bindings, at_a_field=at_a_field)]
        write = help_for_buttons if self.session.medium is Medium.HTML else help_for
        return [write(self.title, self.about, bindings)]

    async def load(self) -> None:
        """Read what the page shows, as it opens."""

    async def next_key(self) -> Key | None:
        """Wait for a key. None stands for anything else that calls for a new frame."""
        return await self.session.key()

    async def press(self, key: Key) -> None:
        """Run the binding that takes `key`, or else `press_unbound`."""
        if not await run_binding(self._keys, key):
            await self.press_unbound(key)

    async def press_unbound(self, key: Key) -> None:
        """Take a key that no binding has, such as a letter that is being typed."""

    async def refuse(self, reason: str) -> None:
        """Tell the caller why an action was not done."""
        self.session.notice(reason)

    def close(self) -> None:
        """End the page, once the key that it is dealing with is done."""
        self.is_open = False

    def __await__(self) -> Generator[Any, None, None]:
        return self.run().__await__()

    async def run(self) -> None:
        """Show the page until it closes, and then put back what it covered."""
        session = self.session
        page_before = session.page
        if isinstance(page_before, Page):
            self._depth = page_before._depth + 1
        if self._depth > MAX_DEPTH:
            raise Refused("Too many pages are open. Go back from some, or to the main menu.")
        help_before = session.help
        self.screen = self._own_screen()
        self._keys: list[Binding] = []
        with overlaid(session, None if self.layer is Layer.PUBLIC else self.screen, ()):
            session.page = self
            try:
                await self.load()
                while self.is_open:
                    await self._take_a_key()
            finally:
                session.page = page_before
                session.help = help_before
                # They refer back to the page, which would keep an ended call in memory.
                self.declared = None
                self._keys = []
                self._offered: list[Binding] = []

    def offer_keys(self) -> None:
        """Bring the session's bindings and help up to date."""
        declared = self.bindings()
        status = self.status()
        if declared is not self.declared or status != self._status:
            self.declared = declared
            self._status: str = status
            self._arrange_keys(declared, status)
        self.session.bindings = self._offered

    def _arrange_keys(self, declared: Sequence[Binding], status: str) -> None:
        closing = [Binding("q esc", self.back, self.close)] if self.back else []
        self._keys = [*declared, *closing]
        pages = self.help_pages(self._keys)
        if pages is not None:
            self.session.help = pages
        # Where text is being typed, so is a question mark.
        asking = [HELP] if pages and not self.screen.cursor else []
        first = [remark(status)] if status else []
        offered = [*first, *declared, *asking, *closing]
        # Every page has the last two, so they are the first to make room.
        for usual in *closing, *asking:
            if usual.label in ("back", "help") and len(hint_text(offered)) > ROOM:
                offered[offered.index(usual)] = usual._replace(hinted=False)
        self._offered = offered

    def _own_screen(self) -> Screen:
        if self.layer is Layer.PUBLIC:
            return self.session.screen
        return copy_of_view(self.session) if self.layer is Layer.WINDOW else Screen()

    async def _take_a_key(self) -> None:
        self.screen.targets.clear()
        self.draw()
        self.offer_keys()
        try:
            key = await self.next_key()
            if key is not None and self.is_open:
                await self.press(key)
        except Refused as refused:
            await self.refuse(str(refused))
        except Cancelled:
            pass
