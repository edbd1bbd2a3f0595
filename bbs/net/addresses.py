"""Where a call comes from, and the PROXY protocol header that a listed proxy puts first."""

import struct
from ipaddress import (
    IPv4Address,
    IPv4Network,
    IPv6Address,
    IPv6Network,
    ip_address,
    ip_network,
)

from proxyprotocol import ProxyProtocolIncompleteError
from proxyprotocol.detect import ProxyProtocolDetect

Address = IPv4Address | IPv6Address
Network = IPv4Network | IPv6Network

LOCAL = (IPv4Address("127.0.0.1"), IPv6Address("::1"))

_PROXY_STARTS = (b"PROXY ", b"\r\n\r\n\0\r\nQUIT\n")
_MAX_TEXT_HEADER_LENGTH = 107
_MAX_BINARY_HEADER_LENGTH = 2048


def parse_address(text: str) -> Address:
    """An IP address, without its zone. IPv4 mapped into IPv6 comes back as IPv4."""
    address = ip_address(text.partition("%")[0])
    return (isinstance(address, IPv6Address) and address.ipv4_mapped) or address


def address_group(address: Address) -> str:
    """What limits are counted by: one IPv4 address, or the /64 that one IPv6 caller holds."""
    return str(address if address.version == 4 else ip_network((address, 64), strict=False))


def read_proxy_header(data: bytes, proxy: Address) -> tuple[Address, bytes] | None:
    """The caller's address and the bytes after the header, or None if more must arrive.

    A proxy's own health check gets the proxy's address. Raises ValueError for anything else.
    """
    if not any(start.startswith(data[: len(start)]) for start in _PROXY_STARTS):
        raise ValueError("no PROXY header")
    end = 0
    while end <= len(data):
        try:
            source = ProxyProtocolDetect().unpack(data[:end]).peername
        except ProxyProtocolIncompleteError as incomplete:
            wanted = incomplete.want_read
            end += wanted.want_bytes or 1
            if end > (_MAX_TEXT_HEADER_LENGTH if wanted.want_line else _MAX_BINARY_HEADER_LENGTH):
                raise ValueError("PROXY header too long") from None
        except (ValueError, struct.error):
            raise ValueError("malformed PROXY header") from None
        else:
            return parse_address(source[0]) if isinstance(source, tuple) else proxy, data[end:]
    return None
