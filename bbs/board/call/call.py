"""One call, from the ring to the hang-up."""

import asyncio
import logging

from bbs.board.call.direct import open_wanted_door
from bbs.board.call.goodbye import draw_goodbye
from bbs.board.call.login import log_in
from bbs.board.call.menu import main_menu
from bbs.board.call.plain_offer import choose_view
from bbs.board.call.upkeep import keep_preferences
from bbs.board.node.keyboard import ToMenu
from bbs.board.node.life import SAVED
from bbs.board.pages import Node
from bbs.board.play.board import Board
from bbs.board.play.results import flush_caller
from bbs.board.play.save_slots import OPEN_SAVES
from bbs.doors.outside.files.member_folders import MemberFolders
from bbs.net.connection import Barred
from bbs.net.line import Proved
from bbs.store import StoreError, calls, users

log = logging.getLogger(__name__)

MAX_UNSAVED_CALLS = 500


async def take_call(board: Board, node: Node) -> None:
    """Runs a call to its end, and tidies up however it ends."""
    node.life.begin()
    farewell = ""
    try:
        if not node.life.closing:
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
    # Once it is closing, nothing cancels this task.
    node.life.end(farewell)
    try:
        farewell = await _save_and_say_so(board, node, node.life.farewell or farewell)
        if node.number:
            draw_goodbye(board, node)
        node.hang_up(farewell)
        if node.number:
            await _record_end(board, node)
    finally:
        node.hang_up("")
        # These refer back to the node, which would keep its screens and saves in memory.
        node.bottom.close()
        board.lobby.invitations.pop(node.caller, None)
        if node not in board.unsaved_calls.values():
            OPEN_SAVES.pop(node.caller, None)
        board.nodes.remove(node)


async def _save_and_say_so(board: Board, node: Node, farewell: str) -> str:
    try:
        board.messenger.keep_unseen_pages(node)
        await flush_caller(board, node)
    except StoreError as error:
        log.error("the saves of node %d are not written: %s", node.number, error)
        sorry = f" Sorry: your latest games could not be saved, as {error.trouble}."
        if not board.closing and len(board.unsaved_calls) < MAX_UNSAVED_CALLS:
            board.unsaved_calls[node.caller.member_id or 0] = node
            sorry += " The board keeps trying."
        else:
            sorry += " Any that it had saved before go on from there."
        # Whatever follows that promise, such as a match going on, rests on it.
        return farewell.partition(SAVED)[0].rstrip() + sorry
    return farewell if node.caller.member else farewell.replace(SAVED, "")


async def _visit(board: Board, node: Node) -> None:
    assert node.terminal
    line = node.terminal.line
    await choose_view(board, node, line)
    if line.credentials.proved is Proved.OWNER:
        line.connection.allow(None)
        await board.menu.console(node)
    elif await log_in(board, node, line):
        await open_wanted_door(board, node, line.wanted_door)
        await main_menu(board, node)


async def _record_end(board: Board, node: Node) -> None:
    log.info("node %d hung up", node.number)
    member = node.caller.member
    if member and not await board.store.read(users.by_id, member.id):
        # Their game went on recording and saving for a moment after they were deleted.
        board.replays.forget_member(member.id, [])
        await asyncio.to_thread(MemberFolders(board.data.folder).delete, member.id)
    await keep_preferences(board, node)
    if node.caller.usage.call_id:
        await board.store.write(calls.end, node.caller.usage.call_id, node.caller.usage.seconds_on)
