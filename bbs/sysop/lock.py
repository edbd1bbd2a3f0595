"""One running board for each folder. The system releases the lock however the process ends."""

import fcntl
from collections.abc import Iterator
from contextlib import contextmanager

from bbs.board.setup.data_folder import DataFolder
from bbs.text import Refused


@contextmanager
def board_lock(data: DataFolder) -> Iterator[None]:
    with data.lock.open("a") as file:
        try:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise Refused(f"the board in {data.folder} is running; stop it first") from None
        yield
