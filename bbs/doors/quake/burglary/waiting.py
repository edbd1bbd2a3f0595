"""An answer at once, for a key whose work takes many trial raids."""

from collections.abc import Iterator
from contextlib import contextmanager

from bbs.ansi import Theme, popup
from bbs.doors.kit import Visit, private
from bbs.ui import Medium, Paragraph, described

BUILDING = "The builders are in..."
HIDING = "Looking for a hiding place..."
TRYING = "Burglars are trying the house..."


@contextmanager
def saying(visit: Visit, words: str) -> Iterator[None]:
    """Keeps the words up in a window meanwhile."""
    with private(visit, ()) as screen, described(visit, [Paragraph(words)]):
        inside = popup(screen, len(words), 1)
        screen.write(inside.x, inside.y, words, Theme.STRONG)
        if visit.medium is Medium.LINES:
            visit.say(words)
        visit.show()
        yield
