"""A few plain lines for a terminal that says it understands no escape codes."""

import asyncio

from bbs.net.connection import Barred
from bbs.net.line import Line

_OFFER = (
    b"\r\nThis board draws its screens with ANSI escape codes, in 80 columns by 24 rows.\r\n"
    b"Your terminal says that it is 'dumb', so it may show those codes as rubbish.\r\n"
    b"SyncTERM, PuTTY, xterm and most other terminals will do.\r\n\r\n"
    b"Press Y or Enter to go on anyway, or N to hang up: "
)


class _Answer:
    """Reads the line until it has a yes or a no."""

    def __init__(self, line: Line) -> None:
        self._terminal = line.listener
        self.yes: asyncio.Future[bool] = asyncio.get_running_loop().create_future()

    def received(self, data: bytes) -> None:
        key = next((key for key in data.lower() if key in b"y\r\nnq\x03\x04"), None)
        if key is not None and not self.yes.done():
            self.yes.set_result(key in b"y\r\n")

    def changed(self) -> None:
        """Nothing is drawn that could be drawn again."""

    def hung_up(self) -> None:
        if self._terminal:
            self._terminal.hung_up()


async def offer_to_go_on(line: Line) -> None:
    """Raises Barred if the caller would rather not."""
    line.write(_OFFER)
    terminal = line.listener
    answer = _Answer(line)
    line.listener = answer
    try:
        yes = await answer.yes
    finally:
        line.listener = terminal if line.open else None
    line.write(b"\r\n" if yes else b"\r\nGoodbye.\r\n")
    if not yes:
        raise Barred("")
