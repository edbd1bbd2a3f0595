"""Those who watch a game or a replay on the site. Each has a guest's node, with no number."""

import asyncio
import contextlib
import logging
from collections.abc import Awaitable, Callable, Sequence

import msgspec
from aiohttp import web
from typing_extensions import override

from bbs.ansi import Sound
from bbs.ansi.screen import Row
from bbs.ansi.sound import SoundMode
from bbs.board.node.node import Node
from bbs.board.play.board import Board
from bbs.net.connection import Barred
from bbs.store import StoreError
from bbs.text import Refused
from bbs.web.http.context import Context
from bbs.web.lines import messages
from bbs.web.lines.messages import Seek, Speed
from bbs.web.lines.sockets import Socket, check_origin
from bbs.web.lines.terminal import CellTerminal

log = logging.getLogger(__name__)

MAX_VIEWERS = 100
VIEWING_SECONDS = 3 * 3600
HANDLE = "A web visitor"
_STEERING_COST = 2048
"""Bytes of the input budget, which allows eight seeks a second."""


class _ViewerTerminal(CellTerminal):
    """The page hides the bottom row, since none of its keys work. Its first words are said."""

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._board = context.board
        self._bans = context.board.bans
        self._said = ""
        self._was_on = False

    @override
    def show(
        self,
        rows: Sequence[Row],
        cursor: tuple[int, int] | None,
        sounds: Sequence[Sound] = (),
        mode: SoundMode = SoundMode.OFF,
    ) -> None:
        node = self.owner
        if not isinstance(node, Node):
            return
        # The board applies a new ban only to numbered nodes.
        if self._bans is not self._board.bans:
            try:
                self._board.bans.check(self._board.calendar.now(), node.address)
            except Barred as barred:
                # This may be the viewer's own task, which can't cancel itself.
                asyncio.get_running_loop().call_soon(node.life.end, str(barred))
                return
            self._bans = self._board.bans
        super().show(rows, None, sounds, mode)
        status = next((each.label for each in node.bindings if not each.keys), "")
        if status != self._said and not self.behind:
            self._said = status
            self.tell("say", text=status)
        is_on = node.display.occupied
        if self._was_on and not is_on:
            self.tell("over")
        self._was_on = is_on


async def view(
    context: Context,
    show: Callable[[Node, CellTerminal], Awaitable[None]],
    steer: Callable[[Seek | Speed], None] = lambda message: None,
) -> web.StreamResponse:
    """Run `show` until it ends, is refused, or the viewer leaves."""
    check_origin(context)
    board = context.board
    socket = Socket(context)
    terminal = _ViewerTerminal(context)
    try:
        await socket.open()
        if len(context.viewers) >= MAX_VIEWERS:
            raise Barred(f"{MAX_VIEWERS} are watching on the site, which is the limit.")
        context.connection.allow(VIEWING_SECONDS)
        node = Node(board.clock, terminal)
        node.caller.handle = HANDLE
        context.viewers.add(node)
        board.nodes.arriving[node] = None
        board.tasks.spawn(_run(board, context.viewers, node, terminal, show))
        async with contextlib.aclosing(socket.messages()) as incoming:
            async for message in incoming:
                if context.connection.charge(_STEERING_COST):
                    steer(messages.STEERING.decode(message.data))
                    node.wake()
    except Barred as barred:
        terminal.end(str(barred))
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        context.connection.cut("a malformed message")
    return await socket.finish()


async def _run(
    board: Board,
    viewers: set[Node],
    node: Node,
    terminal: CellTerminal,
    show: Callable[[Node, CellTerminal], Awaitable[None]],
) -> None:
    node.life.begin()
    try:
        if not node.life.closing:
            await show(node, terminal)
    except asyncio.CancelledError:
        pass
    except Refused as refused:
        node.life.end(str(refused))
    except StoreError as error:
        log.error("the database failed: %s", error)
        node.life.end(f"Sorry: {error.trouble}.")
    except Exception:
        log.exception("a viewer's show failed")
        node.life.end("Sorry: something went wrong. It has been logged.")
    finally:
        terminal.end(node.life.farewell)
        node.bottom.close()
        board.nodes.remove(node)
        viewers.discard(node)
