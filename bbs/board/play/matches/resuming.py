"""What becomes of the matches that a stopped board left under way."""

from dataclasses import replace
from functools import partial

from bbs.board.play.matches.lobby import Lobby
from bbs.board.play.matches.match_save import deletion
from bbs.board.services.board import BoardServices
from bbs.board.services.pending import PendingWrite
from bbs.store import users
from bbs.store.games import stored_matches
from bbs.store.games.stored_matches import StoredMatch

WAIT_SECONDS = 3 * 86400
"""How long an interrupted match waits for its members."""


async def restore_matches(board: BoardServices, lobby: Lobby) -> None:
    """Before the first call: each match waits for its members, or they are told that it ended."""
    for key, stored in (await board.store.read(stored_matches.by_key)).items():
        door = board.catalog.doors.get(stored.door)
        member_ids = [seat.member_id for seat in stored.seats if seat.member_id]
        members = await board.store.read(users.by_ids, member_ids)
        if not (door and door.matches and stored.state and members):
            _end(board, key, stored)
            continue
        if stored.stopped_at is None:
            stored = replace(stored, stopped_at=board.calendar.now())
            attempt = partial(board.store.write, stored_matches.put, key, stored)
            board.pending.add(PendingWrite(attempt=attempt))
        lobby.restore(door, key, stored, members)


async def close_abandoned_matches(board: BoardServices, lobby: Lobby) -> None:
    """Give up on the interrupted matches that nobody has come back to."""
    cutoff = await board.uptime.cutoff(WAIT_SECONDS)
    for match in list(lobby.matches):
        stored = match.interrupted
        if stored and (stored.stopped_at or 0) < cutoff and not match.nodes():
            match.close()


def _end(board: BoardServices, key: str, stored: StoredMatch) -> None:
    door = board.catalog.doors.get(stored.door)
    game = f"{door.title} {door.matches.noun}" if door and door.matches else f"{stored.door} match"
    member_ids = [seat.member_id for seat in stored.seats if seat.member_id]
    notification = f"Your {game} ended when the board stopped."
    board.pending.add(deletion(board, key, member_ids, notification))
