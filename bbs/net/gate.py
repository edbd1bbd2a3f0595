"""What the network needs from the board."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Protocol

from bbs.net.addresses import Address
from bbs.net.drop_folder import DropBox
from bbs.net.line import Line

if TYPE_CHECKING:
    from bbs.net.wire import Turnstile, Wire


class Barred(Exception):
    """The caller may not go on. The text says why, and is shown to them."""


@dataclass(frozen=True)
class Account:
    member_id: int
    stamp: str
    """Changes with the password, so that a login can't outlive a reset."""
    public_keys: frozenset[bytes]
    """In SSH's wire form."""


class Gate(Protocol):
    turnstile: "Turnstile"

    def is_proxy(self, address: Address) -> bool: ...

    def admit(self, wire: "Wire") -> None:
        """Count a new connection, or raise Barred."""

    def release(self, wire: "Wire") -> None:
        """An admitted connection has gone."""

    def answer(self, line: Line) -> None:
        """Take the call, and set the line's listener."""

    async def account(self, name: str, address: Address) -> Account | None:
        """None for a name that is no member's, which gets the Handle prompt. Raises Barred."""

    async def check_password(self, member_id: int, password: str, address: Address) -> bool:
        """Raises Barred after too many wrong guesses."""

    def drop_box(self, member_id: int) -> DropBox:
        """What takes this member's uploads by scp or sftp."""
