"""Which doors the sysop has closed or capped."""

from dataclasses import dataclass

from bbs.store.database import Db


@dataclass(frozen=True)
class DoorState:
    """What a sysop has set for a door."""

    closed: bool = False
    nodes: int | None = None


def by_door(db: Db) -> dict[str, DoorState]:
    """The state of each door for which the sysop has set one."""
    rows = db.execute("SELECT door, closed, nodes FROM door_states")
    return {door: DoorState(bool(closed), nodes) for door, closed, nodes in rows}


def put(db: Db, door: str, state: DoorState) -> None:
    """Replaces a door's state."""
    db.execute("REPLACE INTO door_states VALUES (?, ?, ?)", (door, state.closed, state.nodes))
