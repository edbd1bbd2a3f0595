"""What a page is shown on. The board's nodes and the kit's visits are both sessions."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from enum import Enum, auto
from typing import Protocol

from typing_extensions import override

from bbs.ansi import Key, Screen, Sound
from bbs.ui.bindings import Binding
from bbs.ui.content import Content


class Medium(Enum):
    """The view that a caller has."""

    CELLS = auto()
    HTML = auto()
    LINES = auto()


class OpenPage(Protocol):
    """What a view asks of the page that is showing."""

    screen: Screen

    @property
    def is_ticking(self) -> bool:
        """Whether the clock draws it again, unasked."""
        return False

    def content(self) -> Content:
        """What it holds now."""

    def offer_targets(self) -> None:
        """A click has come, so say where on `screen` one counts."""
        return


class Stage(Protocol):
    """One caller's screen and speaker. Draw at will: a frame goes out whenever the door waits."""

    screen: Screen
    """Rows 0 to 22 are the door's. Watchers and replays get this."""
    overlay: Screen | None
    """While set, the caller sees this in place of `screen`, and nobody else does."""
    bindings: Sequence[Binding]
    """The keys that work now. To change them, assign a new list."""
    help: Sequence[str]
    """The pages that `?` and F1 open. They start as the door's own."""
    description: Callable[[], Content] | None
    """What `screen` holds, while no page or overlay covers it. It is called only for a caller who
    isn't shown cells, and must change nothing."""

    @property
    def medium(self) -> Medium:
        """How the caller is shown all this. It can change at any key, or when they call back."""

    def say(self, text: str) -> None:
        """Tell a caller who isn't shown cells what has just happened, or answer their command."""

    def notice(self, text: str) -> None:
        """Cover the bottom row for a few seconds."""

    def play(self, sounds: Iterable[Sound]) -> None:
        """Play these with the next frame, or drop those that would be late."""


class Session(Stage, Protocol):
    """A stage with a keyboard. Pages and dialogs take one."""

    page: OpenPage | None
    """The newest page that is open. Pages set this themselves."""

    async def key(self) -> Key:
        """Wait for a key, with the game's clock stopped."""

    def typed_ahead(self) -> list[Key]:
        """Take every key that is waiting, to handle them in bulk or to discard them."""


def copy_of_view(stage: Stage) -> Screen:
    """What the caller sees now, for a window to be drawn over."""
    copy = (stage.overlay or stage.screen).copy()
    copy.cursor = None
    return copy


@contextmanager
def overlaid(stage: Stage, overlay: Screen | None, bindings: Sequence[Binding]) -> Iterator[None]:
    """Show these, and afterwards put back what they covered."""
    overlay_before = stage.overlay
    bindings_before = stage.bindings
    stage.overlay = overlay
    stage.bindings = bindings
    try:
        yield
    finally:
        stage.overlay = overlay_before
        stage.bindings = bindings_before


@dataclass
class _Description(OpenPage):
    """Stands for a page, where a door draws its screen and reads its keys by itself."""

    screen: Screen
    blocks: Content

    @override
    def content(self) -> Content:
        return self.blocks


@contextmanager
def described(session: Session, content: Content) -> Iterator[None]:
    """Say what the screen holds meanwhile. With no content, its own lettering has to do."""
    before = session.page
    session.page = _Description(session.overlay or session.screen, content) if content else None
    try:
        yield
    finally:
        session.page = before
