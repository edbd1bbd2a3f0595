"""The one score service: stores a result, tells the rival, and keeps the replay."""

import logging
from collections import deque
from collections.abc import Mapping
from dataclasses import dataclass, replace
from itertools import permutations

from bbs.board.pages import Board, Node
from bbs.board.play.save_slots import Changes, OpenSaves, SaveSlots, not_saved
from bbs.doors.kit import Standing, Table, Trace
from bbs.store import Db, StoreError, dailies, letters, saves, scores, users
from bbs.store.games.scores import TOP, Entry, Placed, TableKey

log = logging.getLogger(__name__)

FIRST_RATING, RATING_STEP = 1200, 32
MAX_SCORE, MAX_UNCLAIMED = 1 << 62, 30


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


class Unclaimed(deque[Result]):
    """Results not stored yet: a guest's, which signing up keeps, or those that the disk refused."""

    def __init__(self) -> None:
        super().__init__(maxlen=MAX_UNCLAIMED)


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


async def _post(board: Board, member_id: int, result: Result, changes: Changes) -> Entry | None:
    """Commit `result` with the `changes` to saves, and return the member's best. May raise."""
    title = board.catalog.title(result.key)
    placed = await board.store.write(
        _commit, member_id, result, changes, title, board.calendar.now()
    )
    if placed is None:
        return None
    await board.events.publish(ScoreStored(result, placed))
    return placed.best


async def hand_in(board: Board, node: Node, result: Result, slots: SaveSlots) -> Entry | None:
    """Store a member's result with their saves. A guest's, or one that fails, waits on the node."""
    if result.score is not None:
        slots.count_game()
    if member := node.caller.member:
        try:
            with slots.writing() as changes:
                best = await _post(board, member.id, result, changes)
        except StoreError as error:
            log.error("a result in %s was not stored: %s", result.key.door, error)
            node.notice(not_saved(error))
        else:
            _explain_if_uncounted(node, result, best)
            return best
    unclaimed = node.caller.parts[Unclaimed]
    if result.score is not None or result.key.day:
        # Only the newest keeps its replay, which may be a megabyte.
        if unclaimed:
            unclaimed[-1] = replace(unclaimed[-1], replay=b"")
        unclaimed.append(result)
    return None


def _explain_if_uncounted(node: Node, result: Result, best: Entry | None) -> None:
    if result.key.day and result.score is not None and best is None:
        node.notice("Not counted: only a first try is, finished before the day is settled.")


async def write_arrears(board: Board, node: Node) -> None:
    """Store the results and saves that wait on a member's node. Raises StoreError."""
    caller = node.caller
    while caller.member and caller.parts[Unclaimed]:
        result = caller.parts[Unclaimed].popleft()
        try:
            _explain_if_uncounted(node, result, await _post(board, caller.member.id, result, {}))
        except StoreError:
            caller.parts[Unclaimed].appendleft(result)
            raise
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
    _tell_rival(db, placed, result.table, title, at)
    return placed


def _tell_rival(db: Db, placed: Placed, table: Table, title: str, at: int) -> None:
    best = placed.best
    if placed.displaced and best.rank <= TOP:
        place = "your record" if best.rank == 1 else f"your place, number {best.rank},"
        score = table.describe(best.score, best.second)
        text = f"{best.handle} took {place} in {title}, with {score}."
        letters.send(db, placed.displaced.user_id, text, at, best.user_id, placed.table_id)


def new_ratings(ratings: Mapping[int, int], points: Mapping[int, int | None]) -> dict[int, int]:
    """Elo, with each pair of players as one game. Whoever has no points was absent, and lost."""
    gains = dict.fromkeys(ratings, 0.0)
    for player, other in permutations(ratings, 2):
        own, theirs = points[player], points[other]
        if own is None or theirs is None:
            outcome = float(own is not None)
        else:
            outcome = 0.5 if own == theirs else float(own > theirs)
        expected = 1 / (1 + 10 ** ((ratings[other] - ratings[player]) / 400))
        gains[player] += RATING_STEP * (outcome - expected) / (len(ratings) - 1)
    return {player: ratings[player] + round(gain) for player, gain in gains.items()}


def rate_members(
    db: Db, key: TableKey, table: Table, title: str, points: Mapping[int, int | None], at: int
) -> dict[int, tuple[int, int]]:
    """Move these members on a ladder, and return each one's rating before and after."""
    before = {}
    for member_id in users.by_ids(db, list(points)):
        best = scores.best_of(db, key, member_id)
        before[member_id] = best.score if best else FIRST_RATING
    if len(before) < 2:
        return {}
    after = new_ratings(before, points)
    # The highest first, so that nobody holds a rank for a moment and is told they lost it.
    for member_id in sorted(after, key=lambda member_id: -after[member_id]):
        placed = scores.add(db, key, member_id, after[member_id], 0, at, rating=True)
        _tell_rival(db, placed, table, title, at)
    return {member_id: (before[member_id], after[member_id]) for member_id in after}
