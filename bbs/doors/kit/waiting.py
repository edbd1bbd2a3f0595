"""An answer at once, for a key whose work takes a while."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager

from bbs.ansi import Theme, popup
from bbs.doors.kit.stage import private
from bbs.doors.kit.visit import Visit
from bbs.ui import Medium, Paragraph, described


@contextmanager
def saying(visit: Visit, words: str) -> Iterator[None]:
    """Keeps a few words up in a window meanwhile. Work that needs no wait shows nothing."""

    def show() -> None:
        if visit.medium is Medium.LINES:
            visit.say(words)
        visit.show()

    with private(visit, ()) as screen, described(visit, [Paragraph(words)]):
        inside = popup(screen, len(words), 1)
        screen.write(inside.x, inside.y, words, Theme.STRONG)
        showing = asyncio.get_running_loop().call_soon(show)
        try:
            yield
        finally:
            showing.cancel()
