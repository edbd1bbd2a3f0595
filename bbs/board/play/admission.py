"""Who may go into a door, and telling those who found it full that it is free."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from weakref import WeakSet

from bbs.board.pages import Board, Node
from bbs.doors.kit import Door
from bbs.text import Refused, counted, span

_ROW_WIDTH = 78


class _Occupancy:
    """By the door's name, so that it outlives a reload."""

    def __init__(self) -> None:
        self.entered_at: defaultdict[str, dict[Node, int]] = defaultdict(dict)
        self.waiting: defaultdict[str, WeakSet[Node]] = defaultdict(WeakSet)


@contextmanager
def admitted(board: Board, node: Node, door: Door) -> Iterator[None]:
    """Raises Refused, with the reason for the caller."""
    occupancy = board.parts[_Occupancy]
    inside, waiting = occupancy.entered_at[door.name], occupancy.waiting[door.name]
    board.doors.check_open(door)
    if not (door.admission.guests or node.caller.member):
        raise Refused(f"{door.title} is for members. Press U to sign up.")
    cap = min(filter(None, (board.doors.cap(door.name), door.admission.nodes)), default=None)
    if cap and len(inside) >= cap:
        waiting.add(node)
        raise Refused(_in_use(door, inside, board.calendar.now()))
    waiting.discard(node)
    inside[node] = board.calendar.now()
    try:
        with board.nodes.inside(node, door.name):
            yield
    finally:
        del inside[node]
        for other in waiting:
            other.bottom.message(f"{door.title} is free now.")
        waiting.clear()


def _in_use(door: Door, inside: dict[Node, int], now: int) -> str:
    """As much as fits the bottom row."""
    first, minutes = next(iter(inside)), door.admission.minutes
    who = first.caller.handle
    who += f" and {counted(len(inside) - 1, 'other')}" if len(inside) > 1 else ""
    limit = f", {span(max(1, inside[first] + minutes * 60 - now))} at most" if minutes else ""
    promise = "You'll be told when it's free."
    wordings = (
        f"{door.title} is in use by {who}{limit}. {promise}",
        f"It's in use by {who}{limit}. {promise}",
        f"It's in use by {who}. {promise}",
    )
    return next((text for text in wordings if len(text) <= _ROW_WIDTH), wordings[-1])
