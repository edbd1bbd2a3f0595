"""Seeded nonsense on every socket and at every address. Nothing may raise or log an error."""

import contextlib
import json
import logging
import os
import random
import re

import pytest
from yarl import URL

from bbs.web import app
from tests.support.board import MENU
from tests.support.doors import TOYS
from tests.web.client import BEHIND_A_PROXY, score, send_postcard

ROUNDS = int(os.environ.get("BBS_MONKEY_BURSTS", "60"))
KEYS = [*"abcdehlmnpstwy0123456789?+ é░😀\x00\x1b\u202e", "enter", "enter", "esc", "tab", "up"]
KEYS += ["down", "left", "right", "backspace", "centre", "f1", "f12", "ctrl+g", "ctrl+o", "ctrl+z"]
ODD = [None, True, -1, 0, 0.5, 1e308, 5e-324, 1 << 70, "", "x" * 65, "\ud800", [], {}, "enter"]
WORDS = ["1", "0", "-1", "9" * 15, "ann", "ANN", "counter", "points", "week", "welcome", "x" * 3000]
WORDS += ["2026-03-11", "%00", "%ff", "%2F", "..%2F..", "%F0%9F%98%80", "%27%22%3Cb%3E", "%20"]
HEADERS = {
    "Host": ["", "[::1]", "[", "a:b:c", '"><b>', "xn--"],
    "X-Forwarded-For": ["", ",", "::1", "fe80::1%eth0", "192.0.2.1:80", "127.0.0.1, 192.0.2.9"],
    "X-Forwarded-Proto": ["https", "", "https, http"],
    "Accept-Encoding": ["identity", "gzip"],
    "If-None-Match": ["*", '"'],
    "Origin": ["null", "://", "http://["],
    "Upgrade": ["websocket"],
}


@pytest.fixture
def dice(request, caplog):
    yield random.Random(request.node.name + os.environ.get("BBS_MONKEY_SEED", ""))
    assert not [each for each in caplog.get_records("call") if each.levelno >= logging.ERROR]


def well_formed(dice):
    key = dice.choice(KEYS)
    flag = dice.random() < 0.3
    return dice.choice(
        [
            *[{"type": "press", "key": key, "held": flag}] * 6,
            {"type": "release", "key": key},
            {"type": "paste", "text": "".join(dice.choices([*KEYS, "\r\n", "\t"], k=9))},
            {"type": "point", "x": dice.randrange(80), "y": dice.randrange(24), "finger": flag},
            {"type": "point", "x": dice.randrange(80), "y": 23, "right": flag},
            {"type": "mute"},
        ]
    )


def steering(dice):
    return dice.choice(
        [
            {"type": "seek", "at": dice.choice([0, 1, 1500, 1 << 40])},
            {"type": "speed", "times": dice.choice([0, 5e-324, 0.5, 16])},
        ]
    )


async def send(line, dice, message):
    """Now and then with one field spoiled, or as bytes."""
    if dice.random() < 0.02:
        message[dice.choice(list(message))] = dice.choice(ODD)
    with contextlib.suppress(ConnectionError):
        if dice.random() < 0.02:
            await line.socket.send_bytes(dice.choice([b"", b"\xff\n"]) + dice.randbytes(30))
        else:
            await line.socket.send_str(json.dumps(message))


@pytest.mark.parametrize("door", ["", "rush-hour", "worldbar", "quake", "zombie", "digibot"])
async def test_no_message_breaks_a_call(start_site, dice, door):
    site = await start_site()
    line = await site.member("monkey")
    token = line.token
    for turn in range(ROUNDS):
        if not turn or line.ended or dice.random() < 0.1:
            line = await site.dial(token=token, door=dice.choice([door, door, None]))
            await line.until(lambda line=line: line.ended or "state" in line.told)
        for _ in range(dice.randint(1, 10)):
            await send(line, dice, well_formed(dice))
        await site.board.advance(dice.choice([0, 0.1, 0.5]))
    await (await site.dial(door="")).sees(MENU)


async def test_no_message_breaks_a_viewer(site, dice):
    player = await score(site.board, "ann", 3)
    player.press("ctrl+x", "1", "enter")
    await player.sees("count 0")
    for path in "/replays/1/frames", "/watch/1/frames":
        line = await site.open(path)
        for _ in range(ROUNDS):
            line = await site.open(path) if line.ended else line
            await send(line, dice, steering(dice))
            await site.board.advance(0.2)
        await (await site.open(path)).sees("count 0")


async def test_no_address_or_header_breaks_a_page(start_site, dice):
    site = await start_site(BEHIND_A_PROXY, doors=TOYS)
    await score(site.board, "ann", 2)
    await send_postcard(site.board, "Hello")
    await site.board.command("bulletin", "run")
    answered = set()
    added = [route.path for route in site.board.server.additions.routes]
    for route in [*app.PAGES, *app.AT_ONCE, *added, "/call", "/watch/house/frames"] * (ROUNDS // 6):
        path = re.sub(r"\{(?:[^{}]|\{.*?\})*\}", lambda _: dice.choice(WORDS), route)
        names = dice.sample(["name", "variant", "day", "period", "door"], 2)
        query = "&".join(f"{name}={dice.choice(WORDS)}" for name in names)
        headers = {name: dice.choice(HEADERS[name]) for name in dice.sample(list(HEADERS), 2)}
        url = URL(f"{site.url}{path}?{query}", encoded=True)
        method = dice.choice(["GET", "GET", "GET", "HEAD"])
        async with site.session.request(method, url, headers=headers) as response:
            assert response.status < 500, (url, headers)
            assert b"<b>" not in re.sub(rb"<b>[^<]*</b>", b"", await response.read()), url
            answered.add(response.status)
        site.board.clock.jump(0.2)
    assert answered >= {200, 400, 403, 404}
