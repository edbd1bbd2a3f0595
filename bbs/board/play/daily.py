"""Starting a daily challenge: one seed for everybody, and only the first try counts."""

import hmac
from datetime import date, timedelta

from bbs.board.pages import Board, Node, confirm, offer_signup
from bbs.board.play.results import Unclaimed
from bbs.board.play.save_slots import SaveSlots
from bbs.board.play.visit import Challenge
from bbs.doors.kit import Daily, Door
from bbs.store import Db, dailies, texts
from bbs.store.games.dailies import Try
from bbs.text import span

_WARNING_SECONDS = 3600


def daily_seed(secret: str, day: date, door: str) -> int:
    digest = hmac.digest(secret.encode(), f"{day} {door}".encode(), "sha256")
    return int.from_bytes(digest[:8]) >> 1


def daily_of(db: Db, door: Door, day: str) -> Daily:
    """The rules of that day's challenge: those of its first try, or else the newest."""
    assert door.daily
    editions, tried = door.daily.editions, dailies.edition(db, day, door.name)
    return editions[tried] if tried is not None and tried < len(editions) else door.daily


async def accept_challenge(
    board: Board, node: Node, door: Door, slots: SaveSlots
) -> Challenge | None:
    """Today's challenge, once the try has been recorded, or None if the caller backs out."""
    if not node.caller.member:
        await offer_signup(board, node, "The daily challenge is for members.")
    if not node.caller.member:
        return None
    day = board.calendar.today()
    which = day.isoformat(), door.name, node.caller.member.id
    daily = await board.store.read(daily_of, door, day.isoformat())
    seed = daily_seed(await board.store.write(texts.secret), day, door.name)
    challenge = Challenge(daily.table, daily.play, seed, f"daily:{day}:", day)
    for slot in slots.names:
        if slot.startswith("daily:") and not slot.startswith(challenge.slot_prefix):
            slots.discard(slot)
    state = await board.store.read(dailies.state, *which)
    if state is Try.NONE:
        question = "Everybody gets the same game today, and only your first try counts."
        if (
            left := board.calendar.nightly_run(day + timedelta(1)) - board.calendar.now()
        ) < _WARNING_SECONDS:
            question += f" It must be finished within {span(left)}, when the day is settled."
        if not await confirm(node, "Daily challenge", f"{question} Start it?"):
            return None
        if board.calendar.today() != day:
            return await accept_challenge(board, node, door, slots)
        await board.store.write(dailies.begin, *which, len(daily.editions) - 1)
    # A try that is open with nothing saved was broken by the board, so it starts again.
    elif state is Try.ENDED or is_handed_in(node, door, day):
        question = "You have had today's try, and only that one counts. Play again, for fun?"
        if not await confirm(node, "Daily challenge", question):
            return None
    return challenge


def is_handed_in(node: Node, door: Door, day: date) -> bool:
    """Whether the try's result waits for the disk. Storing it is what ends the try."""
    waiting = [(result.key.door, result.key.day) for result in node.caller.parts[Unclaimed]]
    return (door.name, day.isoformat()) in waiting


def has_saved_try(slots: SaveSlots, challenge: Challenge) -> bool:
    return any(slot.startswith(challenge.slot_prefix) for slot in slots.names)
