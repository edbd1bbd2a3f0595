"""The one score service: stores a result, tells the rival, and keeps the replay."""

import logging
from collections import deque
from collections.abc import Hashable, Iterable
from dataclasses import dataclass, replace
from typing import TypeVar

from bbs.board.pages import Board, Node
from bbs.board.play.save_slots import Changes, OpenSaves, SaveSlots, not_saved
from bbs.board.services.pending import PendingWrite
from bbs.doors.kit import Standing, Table, Trace
from bbs.store import Db, StoreError, dailies, letters, saves, scores, users
from bbs.store.games.scores import TOP, Entry, Placed, TableKey

log = logging.getLogger(__name__)
T = TypeVar("T")

MAX_SCORE = 1 << 62
MAX_GUEST_RESULTS = 30
MAX_WAITING_REPLAYS = 30
"""Once this many results wait for the disk, later ones wait without their replays."""


@dataclass(frozen=True)
class Result:
    """How a game ended, on its way to a table."""

    key: TableKey
    table: Table
    score: int | None
    """None for a game that ended without one."""
    second: int = 0
    replay: bytes = b""
    trace: Trace | None = None

    def __post_init__(self) -> None:
        if abs(self.score or 0) > MAX_SCORE or abs(self.second) > MAX_SCORE:
            raise ValueError("a score must fit in 63 bits")


class GuestResults(deque[Result]):
    """A guest's results, which signing up keeps."""

    def __init__(self) -> None:
        super().__init__(maxlen=MAX_GUEST_RESULTS)


@dataclass(frozen=True)
class ScoreStored:
    """A member's result has been committed."""

    result: Result
    placed: Placed


async def keep_replay(board: Board, stored: ScoreStored) -> None:
    placed, replay = stored.placed, stored.result.replay
    if replay and placed.best.result_id == placed.result_id and placed.best.rank <= TOP:
        await board.replays.keep(placed.result_id, replay)
        board.tasks.spawn(board.replays.prune(board.store))


def standing(entry: Entry) -> Standing:
    return Standing(entry.rank, entry.handle, entry.score, entry.second)


def daily_try(door: str, day: str, member_id: int | None) -> Hashable:
    """Names one try, for `PendingWrites.ends`."""
    return "daily", door, day, member_id


async def hand_in(board: Board, node: Node, result: Result, slots: SaveSlots) -> Entry | None:
    """Store a member's result with their saves, and return their best. A guest's waits."""
    if result.score is not None:
        slots.count_game()
    if not (member := node.caller.member):
        _keep_for_sign_up(node.caller.parts[GuestResults], result)
        return None
    placed = await write_or_wait(board, [node], _pending(board, node, member.id, result, slots))
    return placed.best if placed else None


async def write_or_wait(board: Board, nodes: Iterable[Node], write: PendingWrite[T]) -> T | None:
    """Commit `write`. If the disk refuses, `nodes` are told, and it is tried again later."""
    try:
        return await board.pending.write(write)
    except StoreError as error:
        log.error("a result was not stored yet: %s", error)
        for node in nodes:
            node.notice(not_saved(error))
        return None


def _keep_for_sign_up(results: GuestResults, result: Result) -> None:
    if result.score is None:
        return
    # Only the newest keeps its replay, which may be a megabyte.
    if results:
        results[-1] = replace(results[-1], replay=b"")
    results.append(result)


def _pending(
    board: Board, node: Node, member_id: int, result: Result, slots: SaveSlots
) -> PendingWrite[Placed | None]:
    key = result.key
    title = board.catalog.title(key)
    finished_at = board.calendar.now()
    if len(board.pending) >= MAX_WAITING_REPLAYS:
        result = replace(result, replay=b"")

    async def attempt() -> Placed | None:
        with slots.writing() as changes:
            return await board.store.write(_commit, member_id, result, changes, title, finished_at)

    async def tell(placed: Placed | None) -> None:
        if placed:
            await board.events.publish(ScoreStored(result, placed))
        elif key.day and result.score is not None:
            node.notice("Not counted: only a first try is, finished before the day is settled.")

    ends = daily_try(key.door, key.day, member_id) if key.day else None
    return PendingWrite(attempt=attempt, then=tell, member_ids=[member_id], ends=ends)


async def flush_caller(board: Board, node: Node) -> None:
    """Store whatever of a member's the disk has yet to take. Raises StoreError."""
    caller = node.caller
    if not caller.member:
        return
    # Those are from before they signed up.
    results = caller.parts[GuestResults]
    while results:
        result = results.popleft()
        slots = caller.parts[OpenSaves][result.key.door]
        board.pending.add(_pending(board, node, caller.member.id, result, slots))
    if board.pending.has_any_of(caller.member.id):
        await board.pending.flush()
    for slots in list(caller.parts[OpenSaves].values()):
        await slots.flush()


def _commit(
    db: Db, member_id: int, result: Result, changes: Changes, title: str, at: int
) -> Placed | None:
    key = result.key
    saves.store(db, member_id, key.door, changes)
    counts = not key.day or dailies.end(db, key.day, key.door, member_id)
    if result.score is None or not counts or not users.by_id(db, member_id):
        return None
    low_wins = result.table.low_wins
    placed = scores.add(db, key, member_id, result.score, result.second, at, low_wins=low_wins)
    tell_rival(db, placed, result.table, title, at)
    return placed


def tell_rival(db: Db, placed: Placed, table: Table, title: str, at: int) -> None:
    """Write to whoever has just lost a place in the top 15."""
    best = placed.best
    if placed.displaced and best.rank <= TOP:
        place = "your record" if best.rank == 1 else f"your place, number {best.rank},"
        score = table.describe(best.score, best.second)
        text = f"{best.handle} took {place} in {title}, with {score}."
        letters.send(db, placed.displaced.user_id, text, at, best.user_id, placed.table_id)
