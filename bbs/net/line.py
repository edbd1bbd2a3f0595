"""One connection with a terminal at its far end, whatever carries it."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Protocol

from bbs.net.addresses import Address
from bbs.net.connection import Connection
from bbs.net.terminal_types import Traits, shows_only_lines

_MAX_TERMINAL_NAME_LENGTH = 40


@dataclass(frozen=True)
class Account:
    """A member, as far as a transport must know them to check a login."""

    member_id: int
    stamp: str
    """Changes with the password, so that a login can't outlive a reset."""
    public_keys: frozenset[bytes] = frozenset()
    """In SSH's wire form."""
    sign_in_id: int | None = None
    """Of the browser that is calling, if it stays signed in."""
    is_remembered: bool = False
    """Whether that browser's cookie is all the proof there is."""


@dataclass(frozen=True)
class BoardAccount:
    """Another board's SSH login. It may only forward its callers' rlogin."""

    tag: str
    password: str = field(repr=False)
    public_keys: frozenset[bytes]
    max_connections: int = field(compare=False)


@dataclass(frozen=True, repr=False)
class Claim:
    """The first two fields of rlogin. Either may be a password, and alone they prove nothing."""

    first: bytes
    second: bytes


class Proved(Enum):
    """Whom a line has proved, if not a member or a board."""

    NOBODY = auto()
    OWNER = auto()
    """The user who owns the board's folder."""


@dataclass(frozen=True, kw_only=True)
class Credentials:
    """What a line states about itself. Rights come only from these, so none has a default."""

    transport: str
    """Its name in who's on and in the record of calls."""
    encrypted: bool
    proved: Account | BoardAccount | Proved

    @property
    def sign_in_id(self) -> int | None:
        """Of the browser that is calling, if it stays signed in."""
        return self.proved.sign_in_id if isinstance(self.proved, Account) else None

    @property
    def is_remembered(self) -> bool:
        """Whether a cookie is all the proof there is. That never gives a sysop's rights."""
        return isinstance(self.proved, Account) and self.proved.is_remembered


@dataclass(frozen=True)
class DoorRequest:
    """A line's wish for one door straight after login. The name is as the caller gave it."""

    name: str
    hang_up: bool
    """Whether leaving the door ends the call. If not, it leads to the menu."""
    daily: bool = False
    """Whether it is for the door's daily challenge. With no name, it is for Today."""


class StrayHello:
    """Drops rlogin's first words if they come to telnet's port, where they would be typed."""

    def __init__(self) -> None:
        self._nuls_to_come: int | None = None

    def filter(self, data: bytes) -> bytes:
        """The bytes, less an rlogin hello that came first on a telnet line."""
        if self._nuls_to_come is None and data:
            self._nuls_to_come = 4 if data[0] == 0 else 0
        while self._nuls_to_come and data:
            _, nul, data = data.partition(b"\0")
            self._nuls_to_come -= len(nul)
        return data


class Listener(Protocol):
    """Whatever reads a line: a terminal, or a file transfer."""

    def received(self, data: bytes) -> None:
        """Takes bytes that the caller typed."""

    def changed(self) -> None:
        """The line has drained, or its terminal's name or size is newly known."""

    def hung_up(self) -> None:
        """Hears that the line has gone."""


class Line(ABC):
    """A terminal's stream of bytes. A transport supplies `write`, and calls the rest."""

    def __init__(self, connection: Connection, credentials: Credentials) -> None:
        self.connection = connection
        self.credentials = credentials
        self.address: Address = connection.address
        self.listener: Listener | None = None
        self.terminal_name = ""
        self.name_due = False
        """Whether the terminal has been asked for its name, and has yet to answer."""
        self.traits: Traits | None = None
        """What a MUD client has said of itself."""
        self.traits_due = False
        """Whether it has been asked, and has yet to answer."""
        self.size = (0, 0)
        """Columns and rows as the terminal claims them, or zeros."""
        self.login_name = ""
        """The name given to SSH. It proves nothing."""
        self.claim: Claim | None = None
        self.wanted_door: DoorRequest | None = None
        self.resumable = False
        """Whether its transport can bring even a guest back to their node, if it drops."""
        self.open = True
        self._stray = StrayHello() if credentials.transport == "telnet" else None

    @abstractmethod
    def write(self, data: bytes) -> None:
        """Send all of `data`. Whoever writes much must heed `congested`."""

    @property
    def congested(self) -> bool:
        """Whether so much is unsent that frames should be skipped."""
        return self.connection.congested

    @property
    def wants_lines(self) -> bool:
        """Whether its terminal can't show a screen, or is read aloud."""
        is_read_aloud = self.traits is not None and Traits.SCREEN_READER in self.traits
        return is_read_aloud or shows_only_lines(self.terminal_name)

    @property
    def edits_lines(self) -> bool:
        """Whether the far end echoes what is typed, and sends it a line at a time."""
        return False

    def use_lines(self, in_use: bool) -> None:
        """Hears that plain mode starts or ends. Only telnet has anything to agree."""
        return

    def hide_typing(self, is_hidden: bool) -> None:
        """Asks a far end that echoes to stop, or to go on."""
        return

    def end_prompt(self) -> None:
        """Marks the unfinished line that was just written as a prompt."""
        return

    def close(self) -> None:
        """Hangs up, after sending what is left."""
        self.connection.close()

    def receive(self, data: bytes) -> None:
        """Passes the caller's bytes to whoever listens."""
        if self._stray:
            data = self._stray.filter(data)
        if self.listener and data:
            self.listener.received(data)

    def notify(self) -> None:
        """Tells whoever listens that something about the line has changed."""
        if self.listener:
            self.listener.changed()

    def name_terminal(self, name: str) -> None:
        """Notes the terminal's name, cut down to a short, printable, lower-case one."""
        kept = (char for char in name[:_MAX_TERMINAL_NAME_LENGTH] if " " < char <= "~")
        self.terminal_name = "".join(kept).lower()
        self.name_due = False
        self.notify()

    def resize(self, columns: int, rows: int) -> None:
        """Notes the size of the caller's window."""
        self.size = (columns, rows)
        self.notify()

    def lose(self) -> None:
        """Marks the line as gone, and tells its listener once."""
        was_open = self.open
        self.open = False
        listener = self.listener
        self.listener = None
        if was_open and listener:
            listener.hung_up()
