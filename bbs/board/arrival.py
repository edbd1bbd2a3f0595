"""Puts a caller who has proved who they are on a node: a new one, or the one they left."""

import asyncio
import logging
from dataclasses import dataclass

from bbs.board.board import Board
from bbs.board.node import Node
from bbs.board.play.results import write_arrears
from bbs.board.preferences import Preferences
from bbs.net.addresses import Address, household
from bbs.net.gate import Barred
from bbs.store import calls, letters, users, wall
from bbs.store.database import Db, StoreError
from bbs.store.letters import Letter
from bbs.store.users import User

log = logging.getLogger(__name__)


def check_standing(board: Board, address: Address, member: User) -> None:
    if member.locked:
        raise Barred("The sysop has locked that account.")
    board.bans.check(board.now(), address, member.handle)


async def arrive(board: Board, node: Node, member: User | None) -> bool:
    """Whether the call goes on here. If not, its line has moved to the member's waiting node."""
    if member and not await _welcome_back(board, node, member):
        return False
    board.nodes.admit(node, member)
    _lift_deadline(node)
    node.caller.member = member
    if member and (earlier := board.leftovers.pop(member.id, None)):
        node.caller.unclaimed, node.caller.lockers = (
            earlier.caller.unclaimed,
            earlier.caller.lockers,
        )
        for locker in node.caller.lockers.values():
            locker.node = node
    node.caller.handle = member.handle if member else f"guest#{node.number}"
    if board.seconds_left(node) == 0:
        raise Barred("Your time for today is up. Call again tomorrow.")
    who = f"member {member.id}" if member else "a guest"
    log.info("node %d: %s by %s from %s", node.number, who, node.transport, node.address)
    board.spawn(_record_call(board, node))
    return True


async def enrol(board: Board, node: Node, member: User) -> None:
    """A guest has signed up in mid-call, and keeps their games and results."""
    node.caller.member, node.caller.handle = member, member.handle
    await board.store.write(calls.claim, node.caller.call_id or 0, member.id, board.now())
    await write_arrears(board, node)


async def _welcome_back(board: Board, node: Node, member: User) -> bool:
    """Load what is the member's, or else hand the line to their waiting node and return False."""
    caller = node.caller
    while True:
        found = await board.store.read(_belongings, member.id, board.start_of(board.today()))
        # From here to taking a node nothing waits, so two calls at once can't both take one.
        if not found or found.member.password_hash != member.password_hash:
            raise Barred("That account has just been changed. Call again.")
        check_standing(board, node.address, found.member)
        waiting = board.nodes.of_member(member.id)
        if not (waiting and waiting.task):
            break
        if waiting.farewell is None:
            _lift_deadline(node)
            waiting.take_line(node)
            log.info("node %d resumed from %s", waiting.number, node.address)
            return False
        # It is saving its games, which this call must find.
        await asyncio.wait([waiting.task])
    caller.letters, caller.muted = found.letters, found.muted
    caller.earlier_calls, caller.last_call_at = found.member.calls, found.member.last_call_at
    caller.seconds_earlier_today = found.seconds_today
    caller.stored_preferences = Preferences.decode(found.member.preferences)
    node.prefer(caller.stored_preferences.overlaid(caller.preferences))
    return True


def _lift_deadline(node: Node) -> None:
    if node.terminal:
        node.terminal.line.wire.allow(None)


@dataclass(frozen=True)
class _Belongings:
    member: User
    letters: list[Letter]
    muted: dict[int, str]
    seconds_today: int


def _belongings(db: Db, member_id: int, midnight: int) -> _Belongings | None:
    if not (member := users.by_id(db, member_id)):
        return None
    used = calls.seconds_since(db, member_id, midnight)
    return _Belongings(member, letters.of_member(db, member_id), wall.muted(db, member_id), used)


async def _record_call(board: Board, node: Node) -> None:
    try:
        node.caller.call_id = await board.store.write(
            calls.begin, node.caller.member_id, household(node.address), node.transport, board.now()
        )
    except StoreError as error:
        log.error("a call was not recorded: %s", error)
