"""What a node's display comes to in plain mode."""

from bbs.ansi import TextField
from bbs.board.node.display import Display
from bbs.ui import LEAVE, Content, Field, Layer, Page, Paragraph
from bbs.ui.narrator import Scene

_STRANDED = "This needs a screen. Type menu to leave it, or screen if you have one."


def scene_of(display: Display, content: Content, talk: TextField | None) -> Scene:
    """`content` is what is in view, and `talk` a line that is being typed to a match."""
    if needs_screen(display):
        return Scene(display, [Paragraph(_STRANDED)], [LEAVE])
    page = display.page_in_view
    screen = display.overlay or display.screen
    owner = page if isinstance(page, Page) else screen
    if talk:
        return Scene(owner, [Field("Say", talk), *content], ())
    if page:
        return Scene(owner, content, display.bindings, is_ticking=page.is_ticking)
    if display.description and display.overlay is None:
        return Scene(owner, content, display.bindings)
    # All that is known is the screen's lettering, whose figures may well be a clock's.
    return Scene(owner, content, display.bindings, is_ticking=True, takes_text=bool(screen.cursor))


def needs_screen(display: Display) -> bool:
    """Whether what is in view can't be followed in lines. A caller gets there by calling back."""
    page = display.page_in_view
    # Leaving a match asks a question.
    is_question = isinstance(page, Page) and page.layer is Layer.WINDOW
    return display.needs_screen and not is_question
