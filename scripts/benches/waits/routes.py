"""Times each address that the site declares, and each kind of query that its pages link to."""

import asyncio
import gzip
import html
import itertools
import re
from collections.abc import Iterator
from datetime import timedelta
from urllib.parse import parse_qs, urlencode, urlsplit

from typing_extensions import override

from bbs.board.pages.routes import LiveRoute
from bbs.web.app import AT_ONCE, PAGES
from scripts.benches.rig import PASSWORD
from scripts.benches.waits.boards import OUTSIDE
from scripts.benches.waits.callers import THROUGH_A_PROXY, UPGRADE, InCells
from scripts.benches.waits.meter import REPEATS, Cost, MeteredBoard

_PART = re.compile(r"\{(\w+)(?::(?:[^{}]|\{[^{}]*\})*)?\}")
_LINK_WITH_QUERY = re.compile(r'href="(/[^"#]*\?[^"#]*)"')
_NAMES = {"/art": "welcome", "/static": "site.css", "/bulletins": "champion"}
"""What {name} stands for, by the first part of the address."""


class _Reader(asyncio.Protocol):
    def __init__(self) -> None:
        self.received = bytearray()

    @override
    def data_received(self, data: bytes) -> None:
        self.received += data


def _addresses(board: MeteredBoard) -> Iterator[str]:
    routes = board.server.additions.routes
    paths = [*PAGES, *AT_ONCE, *(route.path for route in routes)]
    paths += [f"{route.path}/frames" for route in routes if isinstance(route, LiveRoute)]
    samples = {
        "door": [name for name in board.inner.catalog.shown if not name.startswith(OUTSIDE)],
        "day": [str(board.inner.calendar.today() - timedelta(1))],
        "handle": ["user0"],
        "size": ["512"],
        "slug": ["rules"],
    }
    replays = [path.stem for path in board.inner.data.replays.glob("*.lkr")][:1]
    for path in paths:
        named = samples | {"name": [_NAMES.get("/" + path.split("/")[1], "1")]}
        if replays and path.startswith("/replays"):
            named["number"] = replays
        choices = [named.get(part, ["1"]) for part in _PART.findall(path)]
        for values in itertools.product(*choices):
            yield _PART.sub("{}", path).format(*values)


async def _fetch(board: MeteredBoard, address: str, **form: str) -> tuple[Cost, str]:
    loop = asyncio.get_running_loop()
    line, reader = await loop.create_connection(_Reader, "127.0.0.1", board.inner.ports["http"])
    body = urlencode(form)
    head = f"{'POST' if form else 'GET'} {address} HTTP/1.1\r\n{THROUGH_A_PROXY}"
    if address.endswith(("/frames", "/telnet")):
        head += UPGRADE
    if form:
        head += "Content-Type: application/x-www-form-urlencoded\r\n"
        head += f"Content-Length: {len(body)}\r\n"
    await board.settle()
    cost = await board.measure(lambda: line.write(f"{head}\r\n{body}".encode()))
    line.abort()
    await board.pass_time()
    headers, _, page = reader.received.partition(b"\r\n\r\n")
    if b"Content-Encoding: gzip" in headers:
        page = bytearray(gzip.decompress(page))
    return cost, (headers + page).decode(errors="replace")


def _named(request: str, answer: str) -> str:
    status = answer[9:12] or "no answer"
    return request if status in ("101", "200", "303") else f"{request} (refused: {status})"


async def costs(board: MeteredBoard) -> dict[str, Cost]:
    player = InCells(board, 0)
    await player.log_in()
    await player.go(("1", "enter"))
    found = {}
    addresses = [*_addresses(board)]
    kinds = set()
    for address in addresses:
        tries = [await _fetch(board, address) for _ in range(REPEATS)]
        answer = tries[-1][1]
        found[_named(f"GET {address}", answer)] = Cost.median([cost for cost, _ in tries])
        for link in map(html.unescape, _LINK_WITH_QUERY.findall(answer)):
            parts = urlsplit(link)
            query = parse_qs(parts.query)
            if (kind := (parts.path, *query, *query.get("period", ()))) not in kinds:
                kinds.add(kind)
                addresses.append(link)
    for address, handle in ("/login", "user1"), ("/signup", "newcomer"), ("/logout", ""):
        form = {"handle": handle, "password": PASSWORD, "again": PASSWORD, "stay": "on"}
        cost, answer = await _fetch(board, address, **form)
        found[_named(f"POST {address}", answer)] = cost
    return found
