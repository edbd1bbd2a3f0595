"""One call, from the ring to the hang-up."""

import asyncio
import logging

from bbs.board.board import Board
from bbs.board.node import SAVED, Node, ToMenu
from bbs.board.play.results import write_arrears
from bbs.board.screens.goodbye import draw_goodbye
from bbs.board.screens.login import log_in
from bbs.board.screens.menu import main_menu
from bbs.board.upkeep import keep_preferences
from bbs.net.gate import Barred
from bbs.net.line import Transport
from bbs.store import calls, users
from bbs.store.database import StoreError

log = logging.getLogger(__name__)

MOST_LEFTOVERS = 500


async def take_call(board: Board, node: Node) -> None:
    node.task, farewell = asyncio.current_task(), ""
    try:
        if node.farewell is None:
            await _visit(board, node)
    except (asyncio.CancelledError, ToMenu):
        pass
    except Barred as barred:
        farewell = str(barred)
    except StoreError as error:
        log.error("the database failed: %s", error)
        farewell = f"Sorry: {error.trouble}. Call again soon."
    except Exception:
        log.exception("the call on node %d failed", node.number)
        farewell = "Sorry: something went wrong on the board. It has been logged."
    # From here on nothing may cancel the task, which `end` sees by the farewell.
    node.farewell = node.farewell or farewell
    try:
        node.farewell = await _save_and_say_so(board, node, node.farewell)
        if node.number:
            draw_goodbye(board, node)
        node.hang_up(node.farewell)
        if node.number:
            await _close_books(board, node)
    finally:
        node.hang_up("")
        # These two refer back to the node, which would leave its screens and saves as garbage.
        node.bottom.close()
        if node not in board.leftovers.values():
            node.caller.lockers.clear()
        board.nodes.remove(node)


async def _save_and_say_so(board: Board, node: Node, farewell: str) -> str:
    try:
        await write_arrears(board, node)
    except StoreError as error:
        log.error("the saves of node %d are not written: %s", node.number, error)
        sorry = f" Sorry: your latest games could not be saved, as {error.trouble}."
        if not board.closing and len(board.leftovers) < MOST_LEFTOVERS:
            board.leftovers[node.caller.member_id or 0] = node
            sorry += " The board keeps trying."
        return farewell.replace(SAVED, "") + sorry
    return farewell if node.caller.member else farewell.replace(SAVED, "")


async def _visit(board: Board, node: Node) -> None:
    assert node.terminal
    line = node.terminal.line
    await node.terminal.detect()
    if line.transport is Transport.LOCAL:
        line.wire.allow(None)
        await board.console(board, node)
    elif await log_in(board, node, line):
        await main_menu(board, node)


async def _close_books(board: Board, node: Node) -> None:
    log.info("node %d hung up", node.number)
    member = node.caller.member
    if member and not await board.store.read(users.by_id, member.id):
        # Their game went on recording for a moment after they were deleted.
        board.replays.forget_member(member.id, [])
    await keep_preferences(board, node)
    if node.caller.call_id:
        await board.store.write(calls.end, node.caller.call_id, node.caller.seconds_on)
