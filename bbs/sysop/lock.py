"""One running board for each folder. The system releases the lock however the process ends."""

import fcntl
import socket
from collections.abc import Iterator
from contextlib import contextmanager

from bbs.board.setup.data_folder import DataFolder
from bbs.net.listening import short_name
from bbs.text import Refused


def is_running(data: DataFolder) -> bool:
    """By its console's socket, since taking the lock could stop a board that is starting."""
    with socket.socket(socket.AF_UNIX) as probe, short_name(data.socket) as name:
        return probe.connect_ex(name) == 0


@contextmanager
def board_lock(data: DataFolder) -> Iterator[None]:
    """Holds the folder during a `with` block. Refused if a board is running in it."""
    with data.lock.open("a") as file:
        try:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise Refused(f"the board in {data.folder} is running; stop it first") from None
        yield
