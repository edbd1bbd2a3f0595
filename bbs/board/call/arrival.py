"""Puts a caller who has proved who they are on a node: a new one, or the one they left."""

import asyncio
import logging
from dataclasses import dataclass, replace

from bbs.board.call.direct import wants_another_door
from bbs.board.node.life import SAVED
from bbs.board.node.preferences import Preferences
from bbs.board.pages import Node
from bbs.board.play.board import Board
from bbs.board.play.door_history import load_history
from bbs.board.play.save_slots import OPEN_SAVES
from bbs.board.services.events import LoggedIn
from bbs.net.addresses import Address, address_group
from bbs.net.connection import Barred
from bbs.net.line import Credentials
from bbs.store import Db, StoreError, calls, notifications, users
from bbs.store.community import wall
from bbs.store.people.notifications import Notification
from bbs.store.people.users import User

log = logging.getLogger(__name__)


def check_standing(board: Board, address: Address, member: User) -> None:
    """Raises Barred if the member is locked, or they or their address are banned."""
    if member.locked:
        raise Barred("The sysop has locked that account.")
    board.bans.check(board.calendar.now(), address, member.handle)


def with_rights_of(line: Credentials, member: User) -> User:
    """The member as this line's call knows them. By a cookie alone, a sysop is any member."""
    return replace(member, sysop=False) if line.is_remembered else member


async def arrive(board: Board, node: Node, member: User | None) -> bool:
    """Whether the call goes on here. If not, its line has moved to the member's waiting node."""
    member = member and with_rights_of(node.credentials, member)
    board.accounts.count_call(member, node.address)
    if member and not await _welcome_back(board, node, member):
        return False
    visitors = board.needs.visitors
    if member and member.board and visitors and (held := visitors.check_room(member.board)):
        held.life.end("")
    board.nodes.admit(node, member)
    _lift_deadline(node)
    caller = node.caller
    caller.member = member
    caller.handle = member.handle if member else f"guest#{node.number}"
    if member and (earlier := board.unsaved_calls.pop(member.id, None)):
        OPEN_SAVES[caller] = OPEN_SAVES.pop(earlier.caller, {})
        for slots in OPEN_SAVES[caller].values():
            slots.node = node
    if caller.seconds_left(board.config.board.daily_minutes) == 0:
        raise Barred("Your time for today is up. Call again tomorrow.")
    who = f"member {member.id}" if member else "a guest"
    log.info(
        "node %d: %s by %s from %s", node.number, who, node.credentials.transport, node.address
    )
    board.tasks.spawn(_record_call(board, node))
    await load_history(board, caller)
    await board.events.publish(LoggedIn(node))
    return True


def may_resume(
    board: Board, known: Node, line: Credentials, address: Address, member: User | None
) -> bool:
    """Whether a line may take `known` over. Raises Barred if its caller is banned."""
    if known.life.closing or not known.number:
        return False
    is_sysop = member and with_rights_of(line, member).sysop
    if is_sysop and not board.config.admits_sysop(line):
        return False
    board.bans.check(board.calendar.now(), address, known.caller.handle)
    board.accounts.count_call(member, address)
    return True


def give_rights(board: Board, waiting: Node, line: Credentials, member: User) -> None:
    """Before `line` takes the member's node over. A door that it could not enter ends that node."""
    was_sysop = waiting.caller.member and waiting.caller.member.sysop
    waiting.caller.become(with_rights_of(line, member))
    door = waiting.display.door
    if was_sysop and door and not board.doors.has_level(waiting.caller.member, door):
        waiting.life.end(f"You have called from somewhere else. {SAVED}")


def hand_over(node: Node, waiting: Node) -> None:
    """Move `node`'s line to `waiting`, which carries on where it was."""
    _lift_deadline(node)
    waiting.take_line(node)
    log.info("node %d resumed from %s", waiting.number, node.address)


async def _welcome_back(board: Board, node: Node, member: User) -> bool:
    """Load what is the member's, or else hand the line to their waiting node and return False."""
    caller = node.caller
    while True:
        found = await board.store.read(
            _read_member_state, member.id, board.calendar.start_of(board.calendar.today())
        )
        # From here to taking a node nothing waits, so two calls at once can't both take one.
        if not found or found.member.password_hash != member.password_hash:
            raise Barred("That account has just been changed. Call again.")
        check_standing(board, node.address, found.member)
        waiting = board.nodes.of_member(member.id)
        if not (waiting and waiting.life.task):
            break
        if wants_another_door(board, node, waiting):
            waiting.life.end(f"You have called from somewhere else. {SAVED}")
        give_rights(board, waiting, node.credentials, found.member)
        if not waiting.life.closing:
            hand_over(node, waiting)
            return False
        # It is saving its games, which this call must find.
        await asyncio.wait([waiting.life.task])
    caller.inbox.notifications = found.notifications
    caller.inbox.muted = found.muted
    caller.usage.earlier_calls = found.member.calls
    caller.usage.last_call_at = found.member.last_call_at
    caller.usage.seconds_earlier_today = found.seconds_today
    caller.stored_preferences = Preferences.decode(found.member.preferences)
    node.prefer(caller.stored_preferences.overlaid(caller.preferences))
    return True


def _lift_deadline(node: Node) -> None:
    if node.terminal:
        node.terminal.line.connection.allow(None)


@dataclass(frozen=True)
class _MemberState:
    """What is loaded for a member as they log in."""

    member: User
    notifications: list[Notification]
    muted: dict[int, str]
    seconds_today: int


def _read_member_state(db: Db, member_id: int, midnight: int) -> _MemberState | None:
    if not (member := users.by_id(db, member_id)):
        return None
    used = calls.seconds_since(db, member_id, midnight)
    return _MemberState(
        member, notifications.of_member(db, member_id), wall.muted(db, member_id), used
    )


async def _record_call(board: Board, node: Node) -> None:
    try:
        node.caller.usage.call_id = await board.store.write(
            calls.begin,
            node.caller.member_id,
            address_group(node.address),
            node.credentials.transport,
            board.calendar.now(),
        )
    except StoreError as error:
        log.error("a call was not recorded: %s", error)
