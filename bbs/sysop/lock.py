"""One running board for each folder. The system releases the lock however the process ends."""

import fcntl
from collections.abc import Iterator
from contextlib import contextmanager

from bbs.board.home import Home
from bbs.doors.kit import Refused


@contextmanager
def board_lock(home: Home) -> Iterator[None]:
    with home.lock.open("a") as file:
        try:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise Refused(f"the board in {home.folder} is running; stop it first") from None
        yield
