"""Who a request is from, and whether anybody could have listened in."""

import re
from dataclasses import dataclass
from ipaddress import IPv4Address

from aiohttp import web

from bbs.board.setup.config import Config
from bbs.net.addresses import LOCAL, Address, parse_address
from bbs.net.line import Credentials, Proved

FORWARDED_LOOPBACK = IPv4Address("127.0.0.2")
"""Stands for whoever reaches us through a proxy or a browser on this machine, from elsewhere.

It is exempt from nothing.
"""

_FORWARDING_HEADERS = ("x-forwarded-", "forwarded", "x-real-ip", "via")
_LOCAL_ORIGIN = re.compile(r"https?://(localhost|127\.0\.0\.1|\[::1\])(:\d+)?")


@dataclass(frozen=True)
class Visitor:
    """The far end of a request."""

    address: Address
    encrypted: bool

    def credentials(self, transport: str) -> Credentials:
        """What the board is told of a call from this visitor."""
        return Credentials(transport=transport, encrypted=self.encrypted, proved=Proved.NOBODY)


def is_web_proxy(config: Config, address: Address) -> bool:
    """Whether this address is trusted to say whom it forwards for."""
    return any(address in proxy for proxy in config.web_proxies)


def identify(config: Config, peer: Address, request: web.Request) -> Visitor:
    """Raises ValueError if a listed proxy names something that is no address."""
    address = peer
    encrypted = False
    if listed := is_web_proxy(config, peer):
        # Traefik says wss for a WebSocket.
        encrypted = _values(request, "X-Forwarded-Proto")[-1:] in (["https"], ["wss"])
        # Each proxy adds its own caller on the right. Left of the first stranger, all is hearsay.
        hops = _values(request, "X-Forwarded-For")
        while hops and is_web_proxy(config, address):
            address = parse_address(_without_port(hops.pop()))
    forwarded = listed or any(
        name.lower().startswith(_FORWARDING_HEADERS) for name in request.headers
    )
    # Any page that the sysop opens could otherwise guess passwords through /telnet, unthrottled.
    forwarded |= not all(map(_LOCAL_ORIGIN.fullmatch, _values(request, "Origin")))
    return Visitor(FORWARDED_LOOPBACK if forwarded and address in LOCAL else address, encrypted)


def _without_port(hop: str) -> str:
    """Some proxies write 192.0.2.7:51234, or [2001:db8::7]:51234."""
    found = re.fullmatch(r"\[(.*)\](?::[0-9]+)?|([^:]*):[0-9]+", hop)
    return found[found.lastindex or 0] if found else hop


def _values(request: web.Request, header: str) -> list[str]:
    lines = request.headers.getall(header, ())
    return [value.strip().lower() for line in lines for value in line.split(",")]
