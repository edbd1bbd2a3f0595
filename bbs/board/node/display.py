"""What a caller is looking at. Pages and doors stack up on it with `cover`."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field

from bbs.ansi import Screen
from bbs.board.node.feed import Feed
from bbs.ui import Binding, Content
from bbs.ui.stage import OpenPage


@dataclass(slots=True)
class Display:
    """The top of the stack. Each `cover` holds what lay under it, and puts that back."""

    screen: Screen = field(default_factory=Screen)
    overlay: Screen | None = None
    """Shown in place of `screen`, to the caller alone."""
    bindings: Sequence[Binding] = ()
    page: OpenPage | None = None
    """The newest that is open. A door or an overlay may be covering it."""
    description: Callable[[], Content] | None = None
    """What a door says that `screen` holds."""
    help: Sequence[str] = ()
    activity: str = "Logging in"
    """What who's on says."""
    door: str | None = None
    feed: Feed | None = None
    raw: bool = False
    """Whether a door gets the keys that are otherwise the board's."""
    needs_screen: bool = False
    """Whether what is going on can't be followed in plain text."""
    to_share: str = ""
    """What a browser offers to copy or to share."""
    in_console: bool = False
    occupied: bool = False
    """Watching or transferring, and so not idle however long no key comes."""

    @contextmanager
    def cover(self, **changes: object) -> Iterator[None]:
        """Changes the named fields for the length of a `with` block."""
        under = {name: getattr(self, name) for name in changes}
        try:
            self._set(changes)
            yield
        finally:
            self._set(under)

    @property
    def page_in_view(self) -> OpenPage | None:
        """The page that the caller is looking at, if it is a page."""
        page = self.page
        return page if page and page.screen is (self.overlay or self.screen) else None

    def _set(self, fields: dict[str, object]) -> None:
        for name, value in fields.items():
            setattr(self, name, value)


class OnDisplay:
    """Gives a class the attributes of a `Session`, which live on a `Display`."""

    display: Display

    @property
    def screen(self) -> Screen:
        """The picture that pages and doors draw on."""
        return self.display.screen

    @screen.setter
    def screen(self, screen: Screen) -> None:
        self.display.screen = screen

    @property
    def overlay(self) -> Screen | None:
        """A window that covers the screen, and that watchers don't see."""
        return self.display.overlay

    @overlay.setter
    def overlay(self, overlay: Screen | None) -> None:
        self.display.overlay = overlay

    @property
    def bindings(self) -> Sequence[Binding]:
        """The keys that work now."""
        return self.display.bindings

    @bindings.setter
    def bindings(self, bindings: Sequence[Binding]) -> None:
        self.display.bindings = bindings

    @property
    def page(self) -> OpenPage | None:
        """The newest page that is open."""
        return self.display.page

    @page.setter
    def page(self, page: OpenPage | None) -> None:
        self.display.page = page

    @property
    def description(self) -> Callable[[], Content] | None:
        """What a door says that `screen` holds."""
        return self.display.description

    @description.setter
    def description(self, description: Callable[[], Content] | None) -> None:
        self.display.description = description

    @property
    def help(self) -> Sequence[str]:
        """The pages that the help key opens here."""
        return self.display.help

    @help.setter
    def help(self, pages: Sequence[str]) -> None:
        self.display.help = pages
