import struct
from ipaddress import ip_address

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bbs.net.addresses import address_group, parse_address, read_proxy_header

PROXY = ip_address("127.0.0.1")
V2 = b"\r\n\r\n\0\r\nQUIT\n"
HEADERS = {
    b"PROXY TCP4 203.0.113.9 192.0.2.1 4000 23\r\n": "203.0.113.9",
    b"PROXY TCP6 2001:db8::9 2001:db8::1 4000 23\r\n": "2001:db8::9",
    b"PROXY UNKNOWN\r\n": "127.0.0.1",
    V2 + struct.pack("!BBH4B8x", 0x21, 0x11, 12, 203, 0, 113, 9): "203.0.113.9",
    V2
    + struct.pack("!BBH", 0x21, 0x21, 40)
    + ip_address("2001:db8::9").packed
    + bytes(24): "2001:db8::9",
    V2 + struct.pack("!BBH", 0x20, 0, 0): "127.0.0.1",
}


@pytest.mark.parametrize("header", HEADERS)
def test_a_header_gives_the_callers_address_once_it_is_whole(header):
    assert [read_proxy_header(header[:n], PROXY) for n in range(len(header))] == [None] * len(
        header
    )
    assert read_proxy_header(header + b"hi", PROXY) == (ip_address(HEADERS[header]), b"hi")


@pytest.mark.parametrize(
    "data", [b"SSH-2.0", b"PROXY TCP4 x y 1 2\r\n", b"PROXY " + b"x" * 200, V2 + b"\x21\x11\0\1x"]
)
def test_anything_else_is_refused(data):
    with pytest.raises(ValueError, match=r"PROXY|address"):
        read_proxy_header(data, PROXY)


@given(st.sampled_from([b"", b"PROXY ", b"PROXY TCP4 ", V2]), st.binary())
def test_any_bytes_give_an_address_or_a_refusal(start, rest):
    try:
        found = read_proxy_header(start + rest, PROXY)
    except ValueError:
        return
    assert found is None or (start + rest).endswith(found[1])


def test_ipv6_counts_by_its_64_and_a_mapped_address_as_ipv4():
    assert address_group(parse_address("2001:db8:1:2:3::4")) == "2001:db8:1:2::/64"
    assert address_group(parse_address("::ffff:203.0.113.9")) == "203.0.113.9"
