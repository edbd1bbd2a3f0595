"""The tables [boards.TAG] in bbs.toml: the other boards whose callers may visit."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from ipaddress import ip_network
from itertools import permutations
from typing import Annotated

from msgspec import Meta

from bbs.board.setup.settings_file import SettingsFile
from bbs.net.addresses import Address, Network, parse_address
from bbs.net.line import BoardAccount
from bbs.text import Refused

MAX_BOARDS = 200
DEFAULT_NODES = 20
DEFAULT_NEW_VISITORS = 50
LOGIN_PREFIX = "board."
"""With its tag, a board's SSH user name. No handle has a dot and no @, so none is mistaken."""

_TAG = re.compile("[A-Za-z0-9]{1,8}")
_SPARE_CONNECTIONS = 8


@dataclass(frozen=True)
class _Entry:
    """One table, as it is written."""

    name: Annotated[str, Meta(max_length=40)] = ""
    addresses: tuple[str, ...] = ()
    secret: Annotated[str, Meta(max_length=128)] = ""
    ssh_password: Annotated[str, Meta(max_length=128)] = ""
    ssh_keys: tuple[str, ...] = ()
    nodes: Annotated[int, Meta(ge=1, le=5000)] = DEFAULT_NODES
    new_visitors: Annotated[int, Meta(ge=0, le=1_000_000)] = DEFAULT_NEW_VISITORS


@dataclass(frozen=True)
class ListedBoard:
    """Another board, how it is known, and what it may use."""

    tag: str
    name: str
    networks: tuple[Network, ...]
    secret: str = field(repr=False)
    account: BoardAccount
    nodes: int
    new_visitors: int
    """In a day."""

    def calls_from(self, address: Address) -> bool:
        """Whether an address is one of this board's."""
        return any(address in network for network in self.networks)

    @property
    def has_ssh_login(self) -> bool:
        """Whether it has a password or a key to log in with."""
        return bool(self.account.password or self.account.public_keys)


def read_tag(text: str) -> str:
    """A tag in capitals. Refused unless it is 1 to 8 letters or digits."""
    if not _TAG.fullmatch(text):
        raise Refused("a board's tag is 1 to 8 letters or digits, such as XA")
    return text.upper()


def read_boards(file: SettingsFile) -> dict[str, ListedBoard]:
    """By tag, in capitals. Raises Refused, naming the setting and its line."""
    boards: dict[str, ListedBoard] = {}
    if len(file.table("boards")) > MAX_BOARDS:
        raise file.mistake(("boards",), f"at most {MAX_BOARDS} boards can be listed")
    for typed in file.table("boards"):
        board = _read_board(file, typed)
        if boards.setdefault(board.tag, board) is not board:
            raise file.mistake(("boards", typed), "it is given twice, in different letter case")
    for one, other in permutations(boards.values(), 2):
        shared = any(a.overlaps(b) for a in one.networks for b in other.networks)
        if shared and one.secret in ("", other.secret):
            cause = f"it shares an address with {other.tag}, so it needs a secret of its own"
            raise file.mistake(("boards", one.tag), cause)
    return boards


def _read_board(file: SettingsFile, typed: str) -> ListedBoard:
    entry = file.read(_Entry, "boards", typed)
    where = ("boards", typed)
    setting: tuple[str, ...] = ()
    try:
        tag = read_tag(typed)
        setting = ("addresses",)
        networks = tuple(map(_read_network, entry.addresses))
        setting = ("ssh_keys",)
        keys = frozenset(map(_read_key, entry.ssh_keys))
    except Refused as refused:
        raise file.mistake((*where, *setting), str(refused)) from None
    if not (networks or keys or entry.ssh_password):
        raise file.mistake(where, "it needs addresses, ssh_keys or an ssh_password to be known by")
    if not (entry.name + entry.secret + entry.ssh_password).isprintable():
        raise file.mistake(where, "a name, secret or password can't hold a control character")
    # A caller may take two: the SSH login, and a channel in it.
    account = BoardAccount(tag, entry.ssh_password, keys, 2 * entry.nodes + _SPARE_CONNECTIONS)
    name = entry.name.strip() or tag
    return ListedBoard(tag, name, networks, entry.secret, account, entry.nodes, entry.new_visitors)


def _read_key(line: str) -> bytes:
    # asyncssh takes a tenth of a second to import, and most commands have no other use for it.
    from bbs.net.ssh.host_keys import read_public_key

    return read_public_key(line)


def _read_network(text: str) -> Network:
    try:
        return ip_network(text.strip() if "/" in text else parse_address(text.strip()), False)
    except ValueError:
        raise Refused(
            f"{text!r} is no IP address or network, such as 192.0.2.7 or 192.0.2.0/24; "
            "a board whose address changes can log in by SSH"
        ) from None


def cautions(boards: Mapping[str, ListedBoard]) -> Iterator[str]:
    """What works as written, but lets in more than the sysop may think."""
    for board in boards.values():
        if not board.secret:
            for network in board.networks:
                if network.is_loopback:
                    who = "any user or program on this machine"
                elif network.num_addresses > 1:
                    who = f"anyone in {network}"
                else:
                    continue
                kind = "a loopback address" if network.is_loopback else "a whole network"
                danger = f"{who} can be any of its callers"
                yield f"board {board.tag} has {kind} and no secret, so {danger}"
                break
