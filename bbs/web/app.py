"""Serves the web port: its addresses, and the checks that every request goes through."""

import asyncio
import contextlib
import logging
import re
import socket
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from functools import partial
from typing import cast

from aiohttp import web

from bbs.board.call.gate import BoardGate
from bbs.board.node.nodes import is_limited
from bbs.board.pages import Node
from bbs.board.pages.routes import NUMBER, LiveRoute, Route
from bbs.board.play.board import Board
from bbs.net.addresses import address_group, parse_address
from bbs.net.connection import Barred
from bbs.net.listening import listen
from bbs.runtime.rates import Rate, Throttle
from bbs.store import StoreError
from bbs.text import Refused, span
from bbs.web.http.connection import REQUEST_SECONDS, HttpConnection, Readers
from bbs.web.http.context import Context
from bbs.web.http.forwarding import identify
from bbs.web.lines.call import call
from bbs.web.lines.telnet import telnet
from bbs.web.lines.tokens import Tokens
from bbs.web.signin.proofs import Proofs
from bbs.web.site import answering, art, assets, forms, front, installing, theme, watching
from bbs.web.site.rendering import prepare, problem

log = logging.getLogger(__name__)
# It logs the bytes of each malformed request, which could fill the log or hold a password.
logging.getLogger("aiohttp").setLevel(logging.CRITICAL)

Handler = Callable[[Context], Awaitable[web.StreamResponse]]

REQUESTS = Rate(burst=200, per_second=5)
"""For each address. The front page takes about twenty-five, the first time."""
MAX_LINE_BYTES = 8190
MAX_HEADERS = 50
PAGES_AT_ONCE = 2
_REQUEST_COST = 1024
"""Bytes of the input budget."""

_SLASHED = re.compile(r"(/[\w%.@~-]+)+/", re.ASCII)

PAGES: dict[str, Handler] = {
    "/": front.terminal,
    "/today": front.today,
    "/today/{door}": front.today,
    "/login": forms.blank_form,
    "/signup": forms.blank_form,
    "/who": front.who,
    f"/replays/{NUMBER}": watching.replay,
    f"/replays/{NUMBER}.png": watching.still,
    f"/watch/{NUMBER}": watching.live,
    "/art/{name}.png": art.picture,
    "/icons/{size:[0-9]{3}}.png": installing.icon,
}
"""These and the features' routes take work, so they wait their turn behind the games."""
AT_ONCE: dict[str, Handler] = {
    "/telnet": telnet,
    f"/replays/{NUMBER}/frames": watching.replay_frames,
    f"/watch/{NUMBER}/frames": watching.live_frames,
    "/static/{stamp}/{name:.+}": assets.static,
    "/theme.css": theme.styles,
    "/robots.txt": assets.robots,
    "/manifest.webmanifest": installing.manifest,
}
POLICY = (
    "default-src 'self'; object-src 'none'; base-uri 'none'; form-action 'self';"
    " frame-ancestors 'none'"
)
_HOST = re.compile(r"[A-Za-z0-9.-]+(:[0-9]+)?")
HEADERS = {
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Server": "Latchkey",
}


class _Site:
    """Checks each request, and turns whatever goes wrong into a page that says so."""

    def __init__(self, board: Board, gate: BoardGate, routes: Sequence[Route | LiveRoute]) -> None:
        self._routes = routes
        self._viewers: set[Node] = set()
        self._board = board
        self._gate = gate
        self._requests = Throttle(board.clock, REQUESTS)
        self._turns = asyncio.Semaphore(PAGES_AT_ONCE)

    def application(self) -> web.Application:
        app = web.Application(middlewares=[_charge], client_max_size=forms.MAX_FORM_BYTES)
        tokens = Tokens(self._board)
        proofs = Proofs(self._board)
        pages = dict(PAGES)
        at_once = AT_ONCE | {"/call": partial(call, tokens, proofs)}
        for route in self._routes:
            if isinstance(route, LiveRoute):
                pages[route.path] = partial(watching.show, route)
                at_once[f"{route.path}/frames"] = partial(watching.show_frames, route)
            else:
                pages[route.path] = partial(answering.answer, route)
        for path, page in pages.items():
            app.router.add_get(path, partial(self._handle, partial(self._in_turn, page)))
        for path, handler in at_once.items():
            app.router.add_get(path, partial(self._handle, handler))
        for path, handler in forms.Forms(proofs, tokens).handlers.items():
            app.router.add_post(path, partial(self._handle, handler))
        app.router.add_get("/{anything:.*}", partial(self._handle, _not_found))
        app.on_response_prepare.append(_add_headers)
        return app

    async def _in_turn(self, page: Handler, context: Context) -> web.StreamResponse:
        async with self._turns:
            await self._board.clock.wait_until_idle()
            if context.connection.closing:
                raise ConnectionResetError
            return await page(context)

    async def _handle(self, handler: Handler, request: web.Request) -> web.StreamResponse:
        context = self._admit(request)
        try:
            return await handler(context)
        except ConnectionError:
            return web.Response(status=400)
        except web.HTTPNotFound as missing:
            return problem(context, 404, "Nothing here", missing.text or "")
        except web.HTTPException:
            raise
        except Refused as refused:
            return problem(context, 403, "Not just now", str(refused))
        except StoreError as error:
            log.error("the database failed: %s", error)
            return problem(context, 503, "Sorry", f"Sorry: {error.trouble}. Try again soon.")
        except Exception:
            # By its route, since the path may hold a handle.
            log.exception("the page %r failed", request.match_info.route.resource)
            return problem(context, 500, "Sorry", "Something went wrong. It has been logged.")

    def _admit(self, request: web.Request) -> Context:
        board = self._board
        connection = _connection_of(request)
        connection.allow(REQUEST_SECONDS)
        try:
            peer = parse_address(connection.transport.get_extra_info("peername")[0])
            visitor = identify(board.config, peer, request)
            board.bans.check(board.calendar.now(), visitor.address)
        except ValueError:
            raise web.HTTPBadRequest(text="X-Forwarded-For holds no address.") from None
        except Barred as barred:
            raise web.HTTPForbidden(text=str(barred)) from None
        limited = is_limited(board.config, visitor.address)
        if limited and (wait := self._requests.take(address_group(visitor.address))):
            raise web.HTTPTooManyRequests(
                text=f"Too many requests. Wait {span(wait)}.", headers={"Retry-After": "1"}
            )
        return Context(board, self._gate, request, connection, visitor, self._routes, self._viewers)


def _connection_of(request: web.Request) -> HttpConnection:
    if request.transport is None or request.transport.is_closing():
        raise web.HTTPBadRequest
    return cast(HttpConnection, request.transport.get_protocol())


@web.middleware
async def _charge(
    request: web.Request, handler: Callable[[web.Request], Awaitable[web.StreamResponse]]
) -> web.StreamResponse:
    """Even what matches no address costs its sender, and a refusal ends the connection."""
    try:
        _connection_of(request).charge(_REQUEST_COST)
        return await handler(request)
    except web.HTTPException as refusal:
        refusal.force_close()
        raise


async def _not_found(context: Context) -> web.StreamResponse:
    """An address with a slash too many at its end leads to the one without."""
    url = context.request.rel_url
    if _SLASHED.fullmatch(url.raw_path):
        address = url.raw_path.rstrip("/")
        query = f"?{url.raw_query_string}" if url.raw_query_string else ""
        return web.Response(status=308, headers={"Location": address + query})
    raise web.HTTPNotFound(text="The board has no such page.")


async def _add_headers(request: web.Request, response: web.StreamResponse) -> None:
    policy = POLICY
    # Safari 15 doesn't take 'self' to cover a WebSocket.
    if _HOST.fullmatch(host := request.headers.get("Host", "")):
        policy += f"; connect-src 'self' ws://{host} wss://{host}"
    response.headers.update(HEADERS | {"Content-Security-Policy": policy})


@contextlib.asynccontextmanager
async def serving(
    board: Board, gate: BoardGate, routes: Sequence[Route | LiveRoute], listener: socket.socket
) -> AsyncIterator[None]:
    """Leaving drops those who read pages. Callers stay on, for the board to say goodbye to."""
    prepare()
    runner = web.AppRunner(
        _Site(board, gate, routes).application(),
        access_log=None,
        auto_decompress=False,
        max_line_size=MAX_LINE_BYTES,
        max_field_size=MAX_LINE_BYTES,
        max_headers=MAX_HEADERS,
    )
    await runner.setup()
    assert runner.server
    readers = Readers(board, gate.handshakes)
    accepting = listen(listener, partial(HttpConnection, readers, board.clock, runner.server))
    try:
        yield
    finally:
        accepting.cancel()
        await asyncio.wait([accepting])
        readers.disconnect_all()
