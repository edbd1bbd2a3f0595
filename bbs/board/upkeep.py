"""What the board does each second: idlers, time limits, held nodes, and changes by commands."""

import logging
from dataclasses import dataclass
from typing import NoReturn

from bbs.board.bans import Bans
from bbs.board.board import Board
from bbs.board.node import SAVED, Node
from bbs.board.play.results import write_arrears
from bbs.board.wording import span
from bbs.net.gate import Barred
from bbs.store import bans, bulletins, database, door_states, letters, texts, users, wall
from bbs.store.database import Db, StoreError
from bbs.store.users import User

log = logging.getLogger(__name__)

IDLE_WARNING_SECONDS = 60
TIME_WARNINGS = (300, 60)
_STORE_RETRY_SECONDS = 10


async def watch_nodes(board: Board) -> NoReturn:
    while True:
        day = board.today()
        await board.clock.sleep(1)
        new_day = board.today() != day
        for node in board.nodes:
            if new_day:
                node.caller.seconds_earlier_today = -node.caller.seconds_on
            _check_time(board, node)


def _check_time(board: Board, node: Node) -> None:
    limits, now = board.config.limits, board.clock.monotonic()
    if node.dropped_at is not None:
        if now - node.dropped_at >= limits.hold_minutes * 60:
            node.end("")
        return
    node.caller.seconds_on += 1
    left = board.seconds_left(node)
    if left == 0:
        node.end(f"Your time for today is up. Call again tomorrow. {SAVED}")
    elif left in TIME_WARNINGS:
        node.bottom.message(f"You have {span(left)} left today.")
    grace = limits.idle_minutes * 60 - (0 if node.occupied else now - node.active_at)
    if grace <= 0:
        node.end(f"You were idle for {span(limits.idle_minutes * 60)}. {SAVED}")
    elif grace < min(IDLE_WARNING_SECONDS, limits.idle_minutes * 60 / 3):
        node.notice(f"Still there? Press a key, or the board hangs up in {span(grace)}.")
        node.show()


async def watch_store(board: Board) -> NoReturn:
    """Commands write straight to the database, so this is how the board hears of them."""
    version = None
    while True:
        await board.clock.sleep(1)
        try:
            if version != (seen := await board.store.read(database.data_version)):
                await refresh(board)
                version = seen
            await deliver_letters(board)
            await write_leftovers(board)
            for node in board.nodes:
                await write_arrears(board, node)
                await keep_preferences(board, node)
        except StoreError as error:
            log.error("the database failed: %s", error)
            await board.clock.sleep(_STORE_RETRY_SECONDS)


async def write_leftovers(board: Board) -> None:
    for member_id, node in list(board.leftovers.items()):
        await write_arrears(board, node)
        if board.leftovers.get(member_id) is node:
            del board.leftovers[member_id]


async def keep_preferences(board: Board, node: Node) -> None:
    caller = node.caller
    if caller.member and (chosen := caller.preferences) is not caller.stored_preferences:
        await board.store.write(users.set_preferences, caller.member.id, chosen.encode())
        caller.stored_preferences = chosen


async def deliver_letters(board: Board) -> None:
    new = await board.store.read(letters.after, board.newest_letter)
    nodes = {node.caller.member_id: node for node in board.nodes} if new else {}
    for member_id, letter in new:
        if letter.id <= board.newest_letter:
            continue
        board.newest_letter = letter.id
        node = nodes.get(member_id)
        if node and letter not in node.caller.letters:
            node.caller.letters = [*node.caller.letters, letter][-letters.KEPT :]
            node.bottom.message(letter.text)


@dataclass(frozen=True)
class _Snapshot:
    bans: list[bans.Ban]
    door_states: dict[str, door_states.DoorState]
    news: texts.Text
    newest_bulletin: str
    members: dict[int, User]


def _snapshot(db: Db, now: int, member_ids: list[int]) -> _Snapshot:
    return _Snapshot(
        bans.in_force(db, now),
        door_states.by_door(db),
        texts.get(db, texts.NEWS),
        bulletins.newest_day(db),
        users.by_ids(db, member_ids),
    )


async def refresh(board: Board) -> None:
    """Renew the board's copies of what a sysop can change, and act on them."""
    on = {node: node.caller.member for node in board.nodes}
    fresh = await board.store.read(_snapshot, board.now(), [m.id for m in on.values() if m])
    board.bans, board.door_states = Bans(fresh.bans), fresh.door_states
    board.news, board.newest_bulletin = fresh.news, fresh.newest_bulletin
    await renew_one_liners(board)
    for node, member in on.items():
        try:
            if member:
                _renew_member(node, member, fresh.members.get(member.id))
            # A sysop who bans their own network must be able to take it back.
            if not (member and member.sysop):
                board.bans.check(board.now(), node.address, node.caller.handle)
        except Barred as barred:
            node.end(str(barred))


async def renew_one_liners(board: Board) -> None:
    board.one_liners = await board.store.read(wall.latest, 6)


def _renew_member(node: Node, was: User, member: User | None) -> None:
    if member is None:
        raise Barred("Your account has been deleted.")
    if member.locked:
        raise Barred("The sysop has locked your account.")
    if node.caller.member is was:
        if member.password_hash != was.password_hash:
            raise Barred("The sysop has reset your password.")
        node.caller.member, node.caller.handle = member, member.handle
    if node.in_console and not member.sysop:
        node.send_to_menu()
