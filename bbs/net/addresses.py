"""Where a call comes from, and the PROXY protocol header that a listed proxy puts first."""

from ipaddress import (
    IPv4Address,
    IPv4Network,
    IPv6Address,
    IPv6Network,
    ip_address,
    ip_network,
)

Address = IPv4Address | IPv6Address
Network = IPv4Network | IPv6Network

LOCAL = (IPv4Address("127.0.0.1"), IPv6Address("::1"))

_V1_START, _V1_LONGEST = b"PROXY ", 107
_V2_START, _V2_FIXED, _V2_LONGEST = b"\r\n\r\n\0\r\nQUIT\n", 16, 2048
_V2_PROXY, _V2_LOCAL = 0x21, 0x20
_V2_ADDRESS_SIZES = {0x11: 4, 0x21: 16}


def parse_address(text: str | bytes) -> Address:
    address = ip_address(text.partition("%")[0] if isinstance(text, str) else text)
    return (isinstance(address, IPv6Address) and address.ipv4_mapped) or address


def household(address: Address) -> str:
    """What limits are counted by: one IPv4 address, or the /64 that one IPv6 caller holds."""
    return str(address if address.version == 4 else ip_network((address, 64), strict=False))


def read_proxy_header(data: bytes, proxy: Address) -> tuple[Address, bytes] | None:
    """The caller's address and the bytes after the header, or None if more must arrive.

    A proxy's own health check gets the proxy's address. Raises ValueError for anything else.
    """
    if data.startswith(_V1_START):
        return _read_text_header(data, proxy)
    if data.startswith(_V2_START):
        return _read_binary_header(data, proxy)
    if _V1_START.startswith(data) or _V2_START.startswith(data):
        return None
    raise ValueError("no PROXY header")


def _read_text_header(data: bytes, proxy: Address) -> tuple[Address, bytes] | None:
    header, ended, rest = data.partition(b"\r\n")
    if len(header) > _V1_LONGEST:
        raise ValueError("PROXY header too long")
    if not ended:
        return None
    match header.decode("ascii").split(" "):
        case [_, "TCP4" | "TCP6", source, _, _, _]:
            return parse_address(source), rest
        case [_, "UNKNOWN", *_]:
            return proxy, rest
    raise ValueError("malformed PROXY header")


def _read_binary_header(data: bytes, proxy: Address) -> tuple[Address, bytes] | None:
    if len(data) < _V2_FIXED:
        return None
    command, family, end = data[12], data[13], _V2_FIXED + int.from_bytes(data[14:16])
    size = _V2_ADDRESS_SIZES.get(family, 0) if command == _V2_PROXY else 0
    if command not in (_V2_PROXY, _V2_LOCAL) or not _V2_FIXED + size <= end <= _V2_LONGEST:
        raise ValueError("malformed PROXY header")
    if len(data) < end:
        return None
    return parse_address(data[_V2_FIXED : _V2_FIXED + size]) if size else proxy, data[end:]
