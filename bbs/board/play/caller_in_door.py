"""What a door may know of its caller."""

from datetime import UTC, datetime

from typing_extensions import override

from bbs.board.pages import Node
from bbs.board.play.admission import node_in_door
from bbs.board.play.board import Board
from bbs.board.play.door_history import seconds_left
from bbs.doors.kit import Door, Visit
from bbs.store.people import door_names
from bbs.text.aliases import door_alias


class CallerInDoor(Visit):
    """The part of a `Visit` that says who is calling, and for how long they may stay."""

    def __init__(self, board: Board, node: Node, door: Door) -> None:
        self._board = board
        self._node = node
        self._door = door

    @property
    @override
    def handle(self) -> str:
        return self._node.caller.handle

    @property
    @override
    def member_id(self) -> int | None:
        return self._node.caller.member_id

    @property
    @override
    def security_level(self) -> int:
        return self._board.doors.level_of(self._node.caller.member)

    @property
    @override
    def calls(self) -> int:
        return self._node.caller.usage.earlier_calls + 1

    @property
    @override
    def last_call(self) -> datetime | None:
        at = self._node.caller.usage.last_call_at
        return None if at is None else datetime.fromtimestamp(at, UTC)

    @property
    @override
    def node(self) -> int:
        return self._node.number

    @property
    @override
    def node_in_door(self) -> int:
        return node_in_door(self._board, self._node, self._door)

    @override
    async def door_name(self) -> str:
        member = self._node.caller.member
        if not member or member.board:
            return door_alias(self.handle, self.member_id)
        store = self._board.store
        known = await store.read(door_names.of_member, member.id)
        return known or await store.write(door_names.assign, member.id)

    @property
    @override
    def minutes_left(self) -> int | None:
        caller = self._node.caller
        on_the_board = caller.seconds_left(self._board.config.board.daily_minutes)
        in_the_door = seconds_left(self._board, caller, self._door)
        limits = [seconds for seconds in (on_the_board, in_the_door) if seconds is not None]
        return min(limits) // 60 if limits else None
