"""Starting a daily challenge: one seed for everybody, and only the first try counts."""

from datetime import date, timedelta

from bbs.board.pages import Node, offer_signup
from bbs.board.play.board import Board
from bbs.board.play.challenge import Challenge
from bbs.board.play.daily_card import DailyCard
from bbs.board.play.results import daily_try
from bbs.board.play.save_slots import SaveSlots
from bbs.board.services.seeds import daily_seed
from bbs.doors.kit import Daily, Door
from bbs.store import Db, dailies, saves, texts
from bbs.store.games.dailies import Try
from bbs.store.games.scores import TableKey
from bbs.text import time_left

_WARNING_SECONDS = 3600
_SLOTS = "daily:"
_SAVES_KEPT_SECONDS = 2 * 86400


def daily_of(db: Db, door: Door, day: str) -> Daily:
    """The rules of that day's challenge: those of its first try, or else the newest."""
    editions = door.dailies_on(date.fromisoformat(day))
    tried = dailies.edition(db, day, door.name)
    return editions[tried] if tried is not None and tried < len(editions) else editions[-1]


def daily_key(door: Door, daily: Daily, day: date) -> TableKey:
    """The table of that day's challenge."""
    return TableKey(door.name, daily.table.name, day=day.isoformat())


def _slot_prefix(day: date) -> str:
    return f"{_SLOTS}{day}:"


def is_unfinished(db: Db, door: Door, day: date, member_id: int) -> bool:
    """Whether the member left that day's try open, with a stored game to come back to."""
    if dailies.state(db, str(day), door.name, member_id) is not Try.OPEN:
        return False
    return any(slot.startswith(_slot_prefix(day)) for slot in saves.load(db, member_id, door.name))


async def accept_challenge(
    board: Board, node: Node, door: Door, slots: SaveSlots
) -> Challenge | None:
    """The challenge to play, once the try has been recorded, or None if the caller backs out.

    It is today's, unless the caller left yesterday's unfinished and that day is not yet settled.
    """
    if not node.caller.member:
        await offer_signup(board, node, "The daily challenge is for members.")
    if not node.caller.member:
        return None
    await _discard_old_saves(board, slots)
    day = board.calendar.today()
    yesterday = day - timedelta(1)
    is_open = await board.store.read(is_unfinished, door, yesterday, node.caller.member.id)
    if is_open and not is_submitted(board, node, door, yesterday):
        left = board.calendar.nightly_run(day) - board.calendar.now()
        node.notice(f"Yesterday's try goes on, with {time_left(left)} left. Today's comes next.")
        return await _challenge_of(board, node, door, yesterday)
    which = day.isoformat(), door.name, node.caller.member.id
    state = await board.store.read(dailies.state, *which)
    if state is Try.NONE:
        question = "Everybody gets the same game today, and only your first try counts."
        left = board.calendar.nightly_run(day + timedelta(1)) - board.calendar.now()
        if left < _WARNING_SECONDS:
            question += f" It must be finished within {time_left(left)}, when the day is settled."
        if not await _is_accepted(board, node, door, day, f"{question} Start it?"):
            return None
        if board.calendar.today() != day:
            return await accept_challenge(board, node, door, slots)
        # Before the try is used, so that a line which drops meanwhile costs nothing.
        challenge = await _challenge_of(board, node, door, day)
        await board.store.write(dailies.begin, *which, len(door.dailies_on(day)) - 1)
        return challenge
    # A try that is open with nothing saved was broken by the board, so it starts again.
    if state is Try.ENDED or is_submitted(board, node, door, day):
        question = "You have had today's try, and only that one counts. Play again, for fun?"
        if not await _is_accepted(board, node, door, day, question):
            return None
    return await _challenge_of(board, node, door, day)


async def _is_accepted(board: Board, node: Node, door: Door, day: date, question: str) -> bool:
    daily = await board.store.read(daily_of, door, day.isoformat())
    await (card := DailyCard(board, node, door, daily, daily_key(door, daily, day), question))
    return card.is_accepted


async def _challenge_of(board: Board, node: Node, door: Door, day: date) -> Challenge:
    daily = await board.store.read(daily_of, door, day.isoformat())
    seed = daily_seed(await board.store.write(texts.secret), day, door.name)
    key = daily_key(door, daily, day)
    if board.marks.work_out(key, daily):
        node.notice("The marks are being worked out.")
        node.show()
    goal = await board.marks.daily_goal(key, daily)
    return Challenge(daily.table, daily.play, seed, _slot_prefix(day), day, marks=goal.marks)


async def _discard_old_saves(board: Board, slots: SaveSlots) -> None:
    cutoff = await board.uptime.cutoff(_SAVES_KEPT_SECONDS)
    # The slots' names sort by their days.
    oldest_kept = f"{_SLOTS}{board.calendar.local(cutoff).date()}"
    for slot in slots.names:
        if slot.startswith(_SLOTS) and slot < oldest_kept:
            slots.discard(slot)


def is_submitted(board: Board, node: Node, door: Door, day: date) -> bool:
    """Whether the try's result waits for the disk. Storing it is what ends the try."""
    return board.pending.ends(daily_try(door.name, day.isoformat(), node.caller.member_id))
