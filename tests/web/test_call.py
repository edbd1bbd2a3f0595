import asyncio
import logging
import re
import socket
from dataclasses import replace

import aiohttp
import pytest
from markupsafe import Markup

from bbs.store import StoreError
from bbs.web.http.connection import TEXT
from tests.support.board import MENU, PASSWORD
from tests.support.doors import BEEP, COUNTER, TOYS
from tests.web.client import BEHIND_A_PROXY, WEB, forwarded


async def counting(line):
    await line.type("1\r++")
    await line.sees("count 2")
    return line


async def test_a_door_in_the_address_is_opened_for_a_guest_with_sound(site):
    line = await site.dial(door="counter")
    await line.sees("A counter by nobody")
    await line.type("\r+")
    await line.sees("count 1")
    assert BEEP in line.frames[-1].sounds
    await line.send("mute")
    await line.type("+")
    await line.sees("count 2")
    assert not line.frames[-1].sounds
    assert line.told["state"]["sound"] is False


async def test_a_token_goes_back_to_the_same_screen_and_is_never_logged(site, caplog):
    caplog.set_level(logging.DEBUG)
    first = await counting(await site.member("ann"))
    await site.drop(first)
    await site.board.skip(200)
    second = await site.dial(token=first.token)
    await second.sees("count 2")
    assert len(site.board.inner.nodes) == 1
    assert len(first.token) > 40
    assert first.token not in caplog.text


async def test_a_token_takes_over_from_a_line_that_has_not_dropped_yet(site):
    first = await counting(await site.guest())
    await (await site.dial(token=first.token)).sees("count 2")
    await first.hangs_up()
    assert "bye" in first.told


async def test_a_token_with_a_door_keeps_the_member_and_goes_there(site):
    first = await counting(await site.member("ann"))
    await (await site.dial(token=first.token, door="riddle")).sees("R again")
    assert [(n.caller.handle, n.display.door) for n in site.board.inner.nodes] == [
        ("ann", "riddle")
    ]


async def test_a_token_s_link_reaches_any_door_or_says_that_there_is_none(start_site):
    doors = [replace(COUNTER, name=f"door{n}", credit=f"Number {n}.") for n in range(12)]
    site = await start_site(doors=doors)
    token = (await site.guest()).token
    await (line := await site.dial(token=token, door="door11")).sees("Number 11.")
    await line.type("q")
    await line.sees(MENU)
    await (await site.dial(token=token, door="DOOR10")).sees("Number 10.")
    await (await site.dial(token=token, door="")).sees(MENU)
    await (await site.dial(token=token, door="nope")).sees('no door called "nope"')
    assert len(site.board.inner.nodes) == 1


async def test_a_password_prompt_offers_no_keys_that_would_be_typed_into_it(site):
    line = await site.dial()
    await line.type("newcomer\r")
    await line.sees("Y sign up")
    await line.type("y")
    await line.sees("Password:")
    state = line.told["state"]
    assert state["secret"]
    assert not state["controls"]["groups"]


@pytest.mark.parametrize(("seconds", "shown"), [(55, "count 2"), (62, "Handle:")])
async def test_a_guest_is_held_for_a_minute(site, seconds, shown):
    await site.drop(first := await counting(await site.guest()))
    await site.board.skip(seconds)
    await (await site.dial(token=first.token)).sees(shown)


@pytest.mark.parametrize("event", ["goodbye", "takeover", "web takeover", "ban", "reset"])
async def test_a_token_dies(site, event):
    board = site.board
    first = await site.member("ann")
    if event == "goodbye":
        await first.type("g")
        await first.hangs_up()
    elif event == "takeover":
        (await board.member("ann")).drop()
    elif event == "web takeover":
        assert (await site.member("ann")).token != first.token
    elif event == "ban":
        assert (await board.command("bans", "add", "ann")).exit_code == 0
        await board.advance(1)
    else:
        words = "users", "reset", "ann", "--password-stdin"
        assert (await board.command(*words, stdin="another one\n")).exit_code == 0
    await (await site.dial(token=first.token)).sees("Handle:")


async def test_a_token_opens_only_its_own_node_and_only_while_that_is_held(site):
    ann = await counting(await site.member("ann"))
    guest = await site.guest()
    assert ann.token != guest.token
    await (await site.dial(token=ann.token[:-1])).sees("Handle:")
    await (await site.dial(token=guest.token)).sees(MENU)
    await site.drop(ann)
    await site.board.skip(site.board.inner.config.limits.hold_minutes * 60 + 1)
    await (await site.dial(token=ann.token)).sees("Handle:")


async def test_a_token_is_no_way_in_from_a_banned_address(start_site):
    site = await start_site(BEHIND_A_PROXY, doors=TOYS)
    line = await site.member("ann", forwarded("192.0.2.1"))
    await site.board.command("bans", "add", "192.0.2.2")
    await site.board.advance(1)
    with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
        await site.dial(forwarded("192.0.2.2"), token=line.token)


async def test_a_token_outlives_a_moment_of_trouble_in_the_database(site, monkeypatch, caplog):
    async def fail(*args):
        raise StoreError("locked")

    await site.drop(first := await counting(await site.member("ann")))
    with monkeypatch.context() as patch:
        patch.setattr(site.board.store, "read", fail)
        await (second := await site.dial(token=first.token)).hangs_up()
    assert "Sorry" in second.text
    assert "bye" not in second.told
    assert "the database failed" in caplog.text
    caplog.clear()
    await (await site.dial(token=first.token)).sees("count 2")


async def test_a_sysop_needs_an_encrypted_line_to_log_in_and_to_come_back(start_site):
    site = await start_site(BEHIND_A_PROXY, doors=TOYS)
    secure = forwarded("192.0.2.1")
    plain = forwarded("192.0.2.1", "http")
    await site.member("boss", plain, sysop=True, lands_on="A sysop logs in by", password="")
    line = await site.member("boss", secure)
    await (await site.dial(plain, token=line.token)).sees("Handle:")
    await (await site.dial(secure, token=line.token)).sees(MENU)


async def test_a_stranger_s_forwarding_headers_are_not_believed_and_lose_the_exemption(start_site):
    site = await start_site(WEB + "[limits]\nnodes_per_address = 1", doors=TOYS)
    await site.member(
        "boss", forwarded("192.0.2.1"), sysop=True, lands_on="A sysop logs in by", password=""
    )
    for _ in range(2):
        await site.guest()
    await site.guest(forwarded("192.0.2.1"))
    for headers in forwarded("192.0.2.2"), {"Forwarded": "for=192.0.2.3"}, {"X-Real-IP": "::1"}:
        await (await site.dial(headers, door="")).sees("callers on already")


@pytest.mark.parametrize(
    ("origin", "address"),
    [
        (None, "127.0.0.1"),
        ("http://localhost:8000", "127.0.0.1"),
        ("http://localhost.example.org", "127.0.0.2"),
        ("null", "127.0.0.2"),
    ],
)
async def test_a_stranger_s_page_in_the_sysop_s_browser_is_not_exempt(site, origin, address):
    async with site.session.ws_connect(site.url + "/telnet", origin=origin) as line:
        await line.receive_bytes()
        (node,) = site.board.inner.nodes.arriving
        assert str(node.address) == address


async def test_wrong_passwords_are_throttled_across_calls(start_site):
    site = await start_site(BEHIND_A_PROXY, doors=TOYS)
    await site.board.add_member("ann")
    for _ in range(12):
        line = await site.dial(forwarded("192.0.2.1"))
        await line.type("ann\rwrong\rwrong\rwrong\r")
        await line.hangs_up()
        if "If you have forgotten" not in line.text:
            break
    line = await site.member("ann", forwarded("192.0.2.1"), lands_on="wrong passwords")
    assert MENU not in line.text
    await site.member("ann", forwarded("192.0.2.2"))


async def test_limits_and_bans_follow_the_address_that_the_proxy_gives(start_site):
    site = await start_site(BEHIND_A_PROXY + "[limits]\nconnections_per_address = 2", doors=TOYS)
    for hearsay in "10.0.0.1", "10.0.0.2":
        line = await site.guest(forwarded(f"{hearsay}, 192.0.2.1"))
    await (await site.dial(forwarded("192.0.2.1"))).sees("2 connections open")
    await site.guest(forwarded("192.0.2.2"))
    await site.board.command("bans", "add", "192.0.2.1")
    await site.board.advance(1)
    await line.sees("banned")
    assert "banned" in await site.get("/scores", 403, headers=forwarded("192.0.2.1"))
    await site.get("/scores", 400, headers=forwarded("nonsense"))


async def test_dropped_guests_give_way_to_new_calls_from_their_address(start_site):
    site = await start_site(BEHIND_A_PROXY + "[limits]\nnodes_per_address = 2", doors=TOYS)
    for _ in range(5):
        await site.drop(await site.guest(forwarded("192.0.2.1")))
    assert len(site.board.inner.nodes) == 2


async def test_a_token_is_no_way_round_the_limit_for_an_address(start_site):
    site = await start_site(BEHIND_A_PROXY + "[limits]\nnodes_per_address = 1", doors=TOYS)
    await site.guest(forwarded("192.0.2.1"))
    other = await site.guest(forwarded("192.0.2.2"))
    await (await site.dial(forwarded("192.0.2.1"), token=other.token)).sees("on already")


@pytest.mark.parametrize("origin", [None, "null", "http://127.0.0.1:1", "https://example.org"])
@pytest.mark.parametrize("path", ["/call", "/watch/1/frames"])
async def test_only_the_board_s_own_pages_open_its_sockets(site, origin, path):
    with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
        await site.session.ws_connect(site.url + path, origin=origin)


@pytest.mark.parametrize(
    "message",
    [
        "",
        "[" * 100_000,
        '{"type": "press", "key": "click"}',
        '{"type": "press", "key": "\\ud800"}',
        '{"type": "point", "x": 80, "y": 0}',
        '{"type": "hello"}',
        '{"type": "paste", "text": "%s"}' % ("x" * 70_000),
        "x" * 300_000,
    ],
    ids=lambda message: message[:36],
)
async def test_a_malformed_or_huge_message_ends_only_that_call(site, message):
    line = await site.guest()
    await line.socket.send_str(message)
    await line.hangs_up()
    await site.guest()


async def test_control_characters_are_never_keys(site):
    line = await site.dial()
    await line.type("a\x1b\x00b")
    await line.send("paste", text="c\x18\x07d")
    await line.sees("abcd")


async def test_a_flood_is_cut_off(site, caplog):
    line = await site.guest()
    with pytest.raises(ConnectionError):  # noqa: PT012
        for _ in range(20_000):
            await line.socket.send_str('{"type": "release", "key": "a"}')
            await asyncio.sleep(0)
    assert "flooding" in caplog.text


async def test_a_socket_that_says_nothing_meets_the_deadline(site):
    line = await site.open("/call")
    await site.board.skip(151)
    await line.hangs_up()


async def test_a_stalled_browser_skips_frames_and_then_gets_the_newest(site):
    with socket.socket() as narrow:
        narrow.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
        narrow.connect(("127.0.0.1", site.port))
        narrow.setblocking(False)
        hello = b'{"type": "hello", "door": ""}'
        narrow.send(
            b"GET /call HTTP/1.1\r\nHost: b\r\nOrigin: http://b\r\nUpgrade: websocket\r\n"
            b"Connection: upgrade\r\nSec-WebSocket-Version: 13\r\n"
            b"Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n"
            + bytes([TEXT, 0x80 | len(hello), 0, 0, 0, 0])
            + hello
        )
        await site.board.until(lambda: len(site.board.inner.nodes))
        (node,) = site.board.inner.nodes
        showing = node.display.overlay or node.screen
        for number in range(2000):
            showing.write(0, number % 23, f"{number:8}" * 10, number % 100)
            node.show()
        assert node.terminal.behind
        assert node.terminal.connection.transport.get_write_buffer_size() < 8000
        while node.terminal.behind:
            await asyncio.get_running_loop().sock_recv(narrow, 4096)


async def test_a_shutdown_says_goodbye(site):
    line = await site.member("ann")
    await site.board.stop()
    await line.sees("shutting down")


async def test_telnet_over_a_websocket_takes_any_origin(site):
    await site.board.add_member("ann")
    offered = ("binary", "base64", "plain")
    async with site.session.ws_connect(
        site.url + "/telnet", origin="https://example.org", protocols=offered
    ) as line:
        assert line.protocol == "binary"
        await line.send_bytes(b"\xff\xfb\x18\xff\xfa\x18\0sync")
        await line.send_bytes(b"term\xff\xf0" + f"ann\r{PASSWORD}\r".encode())
        received = b""
        while b"Main" not in received:
            received += await line.receive_bytes()
        assert received.startswith(b"\xff\xfb\x01")
        (node,) = site.board.inner.nodes
        assert (node.terminal.name, node.credentials.encrypted) == ("syncterm", False)
    await site.board.until(lambda: node.life.held)


async def spoken(line):
    """The words of the page view, with what its field holds."""
    line.told.pop("page", None)
    await line.send("view", html=True)
    await line.until(lambda: "page" in line.told)
    marked = re.sub(r'<\w+ [^>]*data-text="([^"]*)"[^>]*>', r" \1", line.told["page"]["html"])
    return Markup(marked.replace("<", " <")).striptags()


async def test_a_screen_reader_is_told_what_is_typed_but_no_password(site):
    await site.board.add_member("ann")
    line = await site.dial()
    await line.type("ann")
    await line.sees("Handle: ann")
    assert re.search("Handle:? ann", await spoken(line))
    await line.type("\rswordfish")
    await line.sees("*********")
    assert "swordfish" not in str([await spoken(line), line.told])


@pytest.mark.parametrize(
    ("keys", "shown", "said"),
    [
        ("c", "600 left", "sysop"),
        ("3", "richest wins", "the richest wins"),
        ("1p ", "Control panel", "1 off none"),
        ("1p p7", "[0]", "Vector 2"),
        ("1et", "Traffic schedule", "Walkers none"),
    ],
)
async def test_a_screen_reader_is_told_what_the_screen_shows(start_site, keys, shown, said):
    site = await start_site()
    line = await site.guest()
    for key in keys:
        await line.type(key)
        await site.board.advance(0.2)
    await line.sees(shown)
    assert said in await spoken(line)
