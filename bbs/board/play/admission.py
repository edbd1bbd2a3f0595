"""Who may go into a door, and telling those who found it full that it is free."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count

from bbs.board.pages import Caller, Node
from bbs.board.play.door_history import is_out_of_time, seconds_left
from bbs.board.play.door_time import time_is_up, timed_visit
from bbs.board.services.accounts import NO_SIGNUPS
from bbs.board.services.board import BoardServices
from bbs.board.services.door_access import Stay
from bbs.doors.kit import Door
from bbs.text import Refused, counted, span

_ROW_WIDTH = 78


def check_entry(board: BoardServices, caller: Caller, door: Door) -> None:
    """Raises Refused, with the reason for the caller, if they may not start a game there now."""
    board.doors.check_open(door)
    if not (door.admission.guests or caller.member):
        advice = NO_SIGNUPS if board.config.board.signups == "closed" else "Press U to sign up."
        raise Refused(f"{door.title} is for members. {advice}")
    board.doors.check_level(caller.member, door.name)
    if is_out_of_time(board, caller, door):
        raise Refused(time_is_up(door))


@contextmanager
def admitted(board: BoardServices, node: Node, door: Door) -> Iterator[None]:
    """Raises Refused, with the reason for the caller."""
    inside = board.doors.occupancy[door.name].stays
    waiting = board.doors.occupancy[door.name].waiting
    check_entry(board, node.caller, door)
    if node in inside:
        # A door's hiscores lead to cards, and a card to a game by post.
        yield
        return
    cap = board.doors.cap(door)
    if cap and len(inside) >= cap:
        waiting.add(node)
        raise Refused(_in_use(board, node, door))
    waiting.discard(node)
    # An old door has a set-up file for each of its nodes, which it numbers from 1.
    taken = {stay.number for stay in inside.values()}
    number = next(number for number in count(1 if cap else node.number) if number not in taken)
    inside[node] = Stay(board.calendar.now(), number)
    try:
        with timed_visit(board, node, door), board.nodes.inside(node, door.name):
            yield
    finally:
        del inside[node]
        for other in waiting:
            other.bottom.message(f"{door.title} is free now.")
        waiting.clear()


def node_in_door(board: BoardServices, node: Node, door: Door) -> int:
    """The kit's `Visit.node_in_door`, for a caller who has been admitted."""
    return board.doors.occupancy[door.name].stays[node].number


def _in_use(board: BoardServices, node: Node, door: Door) -> str:
    """As much as fits the bottom row."""
    inside = board.doors.occupancy[door.name].stays
    first = next(iter(inside))
    who = first.caller.handle
    if len(inside) > 1:
        who += f" and {counted(len(inside) - 1, 'other')}"
    seconds = _longest_wait(board, first, door)
    limit = "" if seconds is None else f", {span(max(1, seconds))} at most"
    request = node.wanted_door
    promise = (
        "Call again later." if request and request.hang_up else "You'll be told when it's free."
    )
    wordings = (
        f"{door.title} is in use by {who}{limit}. {promise}",
        f"It's in use by {who}{limit}. {promise}",
        f"It's in use by {who}. {promise}",
    )
    return next((text for text in wordings if len(text) <= _ROW_WIDTH), wordings[-1])


def _longest_wait(board: BoardServices, node: Node, door: Door) -> int | None:
    """The seconds until a caller who is inside must leave, if they ever must."""
    calendar = board.calendar
    now = calendar.now()
    limits = []
    if minutes := door.admission.minutes:
        limits.append(board.doors.occupancy[door.name].stays[node].entered_at + minutes * 60 - now)
    left_today = seconds_left(board, node.caller, door)
    # At midnight the daily minutes begin afresh.
    midnight = calendar.end_of(calendar.today())
    if left_today is not None and now + left_today < midnight:
        limits.append(left_today)
    return min(limits, default=None)
