"""What the board does each second: idlers, time limits, held nodes, and changes by commands."""

import contextlib
import logging
from functools import partial
from typing import NoReturn

from bbs.board.call.arrival import with_rights_of
from bbs.board.call.fanfares import play_tunes
from bbs.board.node.life import SAVED
from bbs.board.pages import Node, Records
from bbs.board.pages.signup import SignedUp
from bbs.board.play.board import Board
from bbs.board.play.matches.resuming import restore_matches
from bbs.board.play.results import ScoreStored, flush_caller, keep_replay
from bbs.board.play.save_slots import OPEN_SAVES
from bbs.board.services.bans import Bans
from bbs.board.services.events import NewDay, Refreshed
from bbs.net.connection import Barred
from bbs.store import StoreError, bans, database, texts, users
from bbs.store.people.users import User
from bbs.text import span, time_left

log = logging.getLogger(__name__)

IDLE_WARNING_SECONDS = 60
TIME_WARNINGS = (300, 60)
_STORE_RETRY_SECONDS = 10


async def start_up(board: Board) -> None:
    """Before the first call."""
    board.events.listen(ScoreStored, partial(keep_replay, board))
    play_tunes(board)
    board.events.listen(SignedUp, lambda event: flush_caller(board, event.node))
    board.replays.clear_scratch()
    board.uptime.on_outage.append(bans.make_up_for_outage)
    renumbering = await board.store.read(texts.get, texts.BOTS_RENUMBERED_BY)
    board.replays.renumber_bots_replays(renumbering.at)
    await board.marks.load()
    await restore_matches(board, board.lobby)
    # A disk that is full must not keep the board from starting. `watch_store` tries these again.
    with contextlib.suppress(StoreError):
        await board.uptime.now()
        await board.pending.flush()
    await board.messenger.start()
    board.tasks.spawn(board.marks.mark_stored_tables())
    await refresh(board)


async def watch_nodes(board: Board) -> NoReturn:
    """Checks every node's time once a second, and signals midnight."""
    while True:
        day = board.calendar.today()
        await board.clock.sleep(1)
        new_day = board.calendar.today() != day
        if new_day:
            board.events.signal(NewDay())
        for node in board.nodes:
            if new_day:
                node.caller.usage.seconds_earlier_today = -node.caller.usage.seconds_on
            _check_time(board, node)


def _check_time(board: Board, node: Node) -> None:
    limits = board.config.limits
    life = node.life
    hold_minutes = limits.hold_minutes if node.caller.member else min(1, limits.hold_minutes)
    if life.held and life.quiet_seconds >= hold_minutes * 60:
        life.end("")
    if life.held or life.closing:
        return
    node.caller.usage.seconds_on += 1
    left = node.caller.seconds_left(board.config.board.daily_minutes)
    if left == 0:
        node.life.end(f"Your time for today is up. Call again tomorrow. {SAVED}")
    elif left in TIME_WARNINGS:
        node.bottom.message(f"You have {span(left)} left today.")
    grace = limits.idle_minutes * 60 - (0 if node.display.occupied else life.quiet_seconds)
    if grace <= 0:
        node.life.end(f"You were idle for {span(limits.idle_minutes * 60)}. {SAVED}")
    elif grace < min(IDLE_WARNING_SECONDS, limits.idle_minutes * 60 / 3):
        node.notice(f"Still there? Press a key, or the board hangs up in {time_left(grace)}.")
        node.show()


async def watch_store(board: Board) -> NoReturn:
    """Commands write straight to the database, so this is how the board hears of them."""
    version = None
    while True:
        await board.clock.sleep(1)
        try:
            with contextlib.suppress(StoreError):
                await board.uptime.keep_up()
            # Only on the writer's connection does this leave out the board's own changes.
            changes = await board.store.read_after_writes(database.data_version)
            if version != (seen := (changes, board.uptime.outages_recorded)):
                await refresh(board)
                version = seen
            await board.messenger.deliver_notifications()
            await flush_pending(board)
            for node in board.nodes:
                await flush_caller(board, node)
                await keep_preferences(board, node)
        except StoreError as error:
            log.error("the database failed: %s", error)
            await board.clock.sleep(_STORE_RETRY_SECONDS)


async def flush_pending(board: Board) -> None:
    """Store what the disk has refused so far: results, visits, and the saves of ended calls."""
    await board.pending.flush()
    await board.marks.flush()
    await board.visits.flush()
    for member_id, node in list(board.unsaved_calls.items()):
        await flush_caller(board, node)
        if board.unsaved_calls.get(member_id) is node:
            del board.unsaved_calls[member_id]
            OPEN_SAVES.pop(node.caller, None)


async def keep_preferences(board: Records, node: Node) -> None:
    """Stores a member's settings, if they have changed."""
    caller = node.caller
    if caller.member and (chosen := caller.preferences) is not caller.stored_preferences:
        await board.store.write(users.set_preferences, caller.member.id, chosen.encode())
        caller.stored_preferences = chosen


async def refresh(board: Board) -> None:
    """Renew the board's copies of what a sysop can change, and act on them."""
    on = {node: node.caller.member for node in board.nodes}
    member_ids = [member.id for member in on.values() if member]
    members = await board.store.read_after_writes(users.by_ids, member_ids)
    board.bans = Bans(await board.store.read(bans.in_force, board.calendar.now()))
    await board.cache.renew()
    board.events.signal(Refreshed())
    for node, member in on.items():
        try:
            if member:
                _renew_member(node, member, members.get(member.id))
            # A sysop who bans their own network must be able to take it back.
            if not (member and member.sysop):
                board.bans.check(board.calendar.now(), node.address, node.caller.handle)
        except Barred as barred:
            node.life.end(str(barred))


def _renew_member(node: Node, was: User, member: User | None) -> None:
    if member is None:
        raise Barred("Your account has been deleted.")
    if member.locked:
        raise Barred("The sysop has locked your account.")
    if node.caller.member is was:
        if member.password_hash != was.password_hash:
            raise Barred("The sysop has reset your password.")
        node.caller.become(with_rights_of(node.credentials, member))
    if node.display.in_console and not member.sysop:
        node.send_to_menu()
