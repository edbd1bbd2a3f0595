"""Puts a caller who has proved who they are on a node: a new one, or the one they left."""

import asyncio
import logging
from dataclasses import replace

from bbs.board.board import Board
from bbs.board.node import Node
from bbs.board.play.results import write_arrears
from bbs.board.preferences import Preferences
from bbs.net.addresses import Address, household
from bbs.net.gate import Barred
from bbs.store import calls, letters, wall
from bbs.store.database import Db, StoreError
from bbs.store.users import User

log = logging.getLogger(__name__)


def check_standing(board: Board, address: Address, member: User) -> None:
    if member.locked:
        raise Barred("The sysop has locked that account.")
    board.bans.check(board.now(), address, member.handle)


async def arrive(board: Board, node: Node, member: User | None) -> bool:
    """Whether the call goes on here. If not, its line has moved to the member's waiting node."""
    if member:
        check_standing(board, node.address, member)
        await _load(board, node, member)
        while (waiting := board.nodes.of_member(member.id)) and waiting.task:
            if waiting.farewell is None:
                _lift_deadline(node)
                waiting.take_line(node)
                log.info("node %d resumed from %s", waiting.number, node.address)
                return False
            # It is saving its games, which this call must find.
            await asyncio.wait([waiting.task])
        if board.config.board.daily_minutes:
            midnight = board.start_of(board.today())
            used = await board.store.read(calls.seconds_since, member.id, midnight)
            node.caller.seconds_earlier_today = used
            if board.nodes.of_member(member.id):
                return await arrive(board, node, member)
    board.nodes.admit(node, member)
    _lift_deadline(node)
    node.caller.member = member
    node.caller.handle = member.handle if member else f"guest#{node.number}"
    if board.seconds_left(node) == 0:
        raise Barred("Your time for today is up. Call again tomorrow.")
    who = f"member {member.id}" if member else "a guest"
    log.info("node %d: %s by %s from %s", node.number, who, node.transport, node.address)
    board.spawn(_record_call(board, node))
    return True


async def enrol(board: Board, node: Node, member: User) -> None:
    """A guest has signed up in mid-call, and keeps their games and results."""
    caller = node.caller
    caller.member, caller.handle = member, member.handle
    board.spawn(_record_call(board, node))
    await write_arrears(board, node)


def _lift_deadline(node: Node) -> None:
    if node.terminal:
        node.terminal.line.wire.allow(None)


def _belongings(db: Db, member_id: int) -> tuple[list[letters.Letter], dict[int, str]]:
    return letters.of_member(db, member_id), wall.muted(db, member_id)


async def _load(board: Board, node: Node, member: User) -> None:
    caller = node.caller
    caller.letters, caller.muted = await board.store.read(_belongings, member.id)
    stored = caller.stored_preferences = Preferences.decode(member.preferences)
    # What was chosen at the prompt a moment ago counts for more than what was stored.
    chosen = caller.preferences
    merged = replace(
        stored, charsets=stored.charsets | chosen.charsets, sound=chosen.sound or stored.sound
    )
    node.prefer(stored if merged == stored else merged)


async def _record_call(board: Board, node: Node) -> None:
    try:
        node.caller.call_id = await board.store.write(
            calls.begin, node.caller.member_id, household(node.address), node.transport, board.now()
        )
    except StoreError as error:
        log.error("a call was not recorded: %s", error)
