"""One connection with a terminal at its far end, whatever carries it."""

from abc import ABC, abstractmethod
from enum import StrEnum
from typing import TYPE_CHECKING, Protocol

from bbs.net.addresses import Address

if TYPE_CHECKING:
    from bbs.net.gate import Account
    from bbs.net.wire import Wire

_LONGEST_TERMINAL_NAME = 40


class Transport(StrEnum):
    TELNET = "telnet"
    SSH = "ssh"
    LOCAL = "local"


class Listener(Protocol):
    def received(self, data: bytes) -> None: ...

    def changed(self) -> None:
        """The line has drained, or its terminal's name or size is newly known."""

    def hung_up(self) -> None: ...


class Line(ABC):
    transport: Transport

    def __init__(self, wire: "Wire") -> None:
        self.wire = wire
        self.address: Address = wire.address
        self.listener: Listener | None = None
        self.terminal_name = ""
        self.size = (0, 0)
        """Columns and rows as the terminal claims them, or zeros."""
        self.login_name = ""
        """The name given to SSH. It proves nothing."""
        self.account: Account | None = None
        """The member whose password or key SSH has checked."""
        self.open = True

    @abstractmethod
    def write(self, data: bytes) -> None:
        """Send all of `data`. Whoever writes much must heed `congested`."""

    @property
    def congested(self) -> bool:
        return self.wire.congested

    def close(self) -> None:
        self.wire.close()

    def receive(self, data: bytes) -> None:
        if self.listener:
            self.listener.received(data)

    def notify(self) -> None:
        if self.listener:
            self.listener.changed()

    def name_terminal(self, name: str) -> None:
        kept = (char for char in name[:_LONGEST_TERMINAL_NAME] if " " < char <= "~")
        self.terminal_name = "".join(kept).lower()
        self.notify()

    def resize(self, columns: int, rows: int) -> None:
        self.size = (columns, rows)
        self.notify()

    def lose(self) -> None:
        was_open, self.open = self.open, False
        listener, self.listener = self.listener, None
        if was_open and listener:
            listener.hung_up()
