"""What the network needs from the board."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Protocol

from bbs.net.addresses import Address
from bbs.net.connection import Admissions, Connection
from bbs.net.line import Account, BoardAccount, Line


@dataclass(frozen=True)
class Verdict:
    """The answer to a dropped file."""

    accepted: bool
    message: str


class DropBox(Protocol):
    """Where one member's files go."""

    @property
    def folders(self) -> Mapping[str, int]:
        """Each folder's name, and the most bytes that a file in it may have."""

    async def accept(self, folder: str, data: bytes) -> Verdict:
        """Checks and queues a file that was put in one of the folders."""


class Gate(Admissions, Protocol):
    """The board, as a transport sees it."""

    def answer(self, line: Line) -> None:
        """Take the call, and set the line's listener."""

    async def account(self, name: str, address: Address) -> Account | None:
        """None for a name that is no member's, which gets the Handle prompt. Raises Barred."""

    async def check_password(self, member_id: int, password: str, address: Address) -> bool:
        """Raises Barred after too many wrong guesses."""

    def board_account(self, name: str, address: Address) -> BoardAccount | None:
        """None unless `name` is a listed board's SSH user name. Raises Barred."""

    def check_board_password(self, board: BoardAccount, password: str, address: Address) -> bool:
        """Raises Barred after too many wrong guesses."""

    def count_for_board(self, connection: Connection, board: BoardAccount) -> None:
        """Count it against the board that it has proved, and not its address. Raises Barred."""

    def drop_box(self, member_id: int) -> DropBox:
        """What takes this member's uploads by scp or sftp."""
