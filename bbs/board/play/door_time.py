"""Times a caller's visit to a door: it is recorded, and ended when their daily minutes run out."""

from collections.abc import Iterator
from contextlib import contextmanager

from bbs.ansi import Key, clip
from bbs.board.node.keyboard import ToMenu
from bbs.board.pages import Node
from bbs.board.play.door_history import HISTORY, last_midnight, seconds_left
from bbs.board.services.board import BoardServices
from bbs.doors.kit import Door
from bbs.runtime.clock import Timer
from bbs.store.people.door_visits import VisitEnd
from bbs.text import Refused

WARNING_SECONDS = 60


def time_is_up(door: Door) -> str:
    """What a caller is told once they have used a door's daily minutes."""
    return f"Your time in {clip(door.title, 30)} is up for today. Come back tomorrow."


@contextmanager
def timed_visit(board: BoardServices, node: Node, door: Door) -> Iterator[None]:
    """Around a caller's time in a door."""
    history = HISTORY[node.caller]
    # One door's hiscores can lead into another, and the first one's clock then stands still.
    if outer := history.inside:
        history.leave(board.calendar.now(), last_midnight(board))
    history.enter(door.name, board.calendar.now())
    end = board.visits.begin(node, door.name)
    alarm = _Alarm(board, node, door)
    ending = VisitEnd.FAILED
    try:
        yield
        ending = VisitEnd.FINISHED
    except (ToMenu, Refused):
        ending = VisitEnd.LEFT
        raise
    finally:
        alarm.stop()
        if node.life.closing:
            ending = VisitEnd.BOARD_STOPPED if board.closing else VisitEnd.HUNG_UP
        if alarm.has_rung:
            ending = VisitEnd.TIME_UP
            node.bottom.message(time_is_up(door))
        end(history.ending or ending)
        history.leave(board.calendar.now(), last_midnight(board))
        if outer:
            history.enter(outer[0], board.calendar.now())


class _Alarm:
    """It works the time out afresh whenever it wakes, since midnight may have passed."""

    def __init__(self, board: BoardServices, node: Node, door: Door) -> None:
        self._board = board
        self._node = node
        self._door = door
        self._timer: Timer | None = None
        self.has_rung = False
        self._wake()

    def stop(self) -> None:
        if self._timer:
            self._timer.cancel()

    def _wake(self) -> None:
        node = self._node
        left = seconds_left(self._board, node.caller, self._door)
        if left is None:
            return
        if left > WARNING_SECONDS:
            self._timer = self._board.clock.call_later(left - WARNING_SECONDS, self._wake)
        elif left:
            node.bottom.message("One minute left in this door today.")
            self._timer = self._board.clock.call_later(left, self._wake)
        else:
            self.has_rung = True
            node.send_to_menu()
            if node.display.raw:
                node.keys.add([Key("ctrl+x")])
