"""The bans in force, kept in memory so that turning a caller away costs no query."""

from collections.abc import Iterable
from ipaddress import ip_network

from bbs.net.addresses import Address, Network
from bbs.net.connection import Barred
from bbs.store.people.bans import Ban
from bbs.text import span


def as_network(target: str) -> Network | None:
    """A ban's target as a network, or None if it is a handle or a board."""
    try:
        return ip_network(target, strict=False)
    except ValueError:
        return None


class Bans:
    """Each ban, with its network if it is not on a handle or a board."""

    def __init__(self, bans: Iterable[Ban] = ()) -> None:
        self._bans = [(ban, as_network(ban.target)) for ban in bans]

    def check(self, now: int, address: Address, handle: str = "") -> None:
        """Raises Barred if a ban covers this address, this handle or its board."""
        for ban, network in self._bans:
            if network:
                who = "Your address"
                applies = address in network
            elif ban.target.startswith("@"):
                who = "Your board"
                applies = handle.lower().endswith(ban.target.lower())
            else:
                who = "That handle"
                applies = ban.target.lower() == handle.lower()
            if applies and (ban.until is None or ban.until > now):
                length = "" if ban.until is None else f" for another {span(ban.until - now)}"
                why = f": {ban.reason}" if ban.reason else "."
                raise Barred(f"{who} is banned{length}{why}")
