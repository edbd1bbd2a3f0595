"""A line that asks for one door, and goes there without seeing the menu."""

import logging
from contextlib import suppress

from bbs.ansi import clip
from bbs.board.node.keyboard import ToMenu
from bbs.board.pages import Node
from bbs.board.play.board import Board
from bbs.board.play.door_history import is_out_of_time
from bbs.board.play.door_time import time_is_up
from bbs.board.play.entrance import enter_daily, enter_door
from bbs.doors.kit import Door
from bbs.net.connection import Barred
from bbs.net.line import DoorRequest
from bbs.store import StoreError
from bbs.text import Refused

log = logging.getLogger(__name__)

_MAX_NAME_LENGTH = 32
_MAX_LIST_LENGTH = 400
_TODAY_KEY = "t"


async def open_wanted_door(board: Board, node: Node, request: DoorRequest | None) -> None:
    """Returns if the call goes on to the menu."""
    if request is None:
        return
    if node.terminal and not request.hang_up:
        node.terminal.line.wanted_door = None
    problem = ""
    try:
        await _enter(board, node, request)
    except Refused as refused:
        problem = str(refused)
    except StoreError as error:
        log.error("the database failed: %s", error)
        problem = f"That wasn't saved or loaded: {error.trouble}."
    # Another line may have taken the node over meanwhile, and its wish is the one that counts.
    latest = node.wanted_door if node.terminal else request
    if latest and latest.hang_up:
        raise Barred(problem)
    if problem:
        node.notice(problem)


async def _enter(board: Board, node: Node, request: DoorRequest) -> None:
    if request.daily:
        await _enter_challenge(board, node, request)
        return
    door = _find_door(board, request)
    with suppress(ToMenu):
        await enter_door(board, node, door)
    # The menu would have said this, and such a call never gets there.
    if request.hang_up and is_out_of_time(board, node.caller, door):
        raise Refused(time_is_up(door))


async def _enter_challenge(board: Board, node: Node, request: DoorRequest) -> None:
    """Opens the door's daily challenge, if one is named, and then Today, if the board has it."""
    with suppress(ToMenu):
        if request.name:
            await enter_daily(board, node, _find_door(board, request))
        for entry in board.menu.entries:
            if entry.key == _TODAY_KEY and entry.key not in board.config.menu.hidden:
                await entry.open(node)


async def follow_link(board: Board, node: Node) -> None:
    """A browser that has come back to its node by a door's link goes on to that door."""
    while (request := node.wanted_door) and not request.hang_up:
        # The keys that led here were not meant for the door.
        node.keys.replace([])
        await open_wanted_door(board, node, request)


def keep_from_menu(node: Node) -> None:
    """A line that came for one door may have taken over a node that entered it from the menu."""
    if (request := node.wanted_door) and request.hang_up:
        raise Barred


def wants_another_door(board: Board, node: Node, waiting: Node) -> bool:
    """Whether `node`'s line has asked for a door, and its caller's `waiting` node is not in it."""
    request = node.wanted_door
    # An unknown name is refused here, before it can cost the caller their place.
    if request and request.hang_up:
        try:
            return _find_door(board, request).name != waiting.display.door
        except Refused as refused:
            raise Barred(str(refused)) from None
    return False


def _find_door(board: Board, request: DoorRequest) -> Door:
    name = request.name.strip()[: _MAX_NAME_LENGTH + 1].lower()
    if door := board.catalog.doors.get(name):
        return door
    shown = "".join(char if " " <= char <= "~" else "?" for char in name)
    names = clip(", ".join(board.catalog.shown), _MAX_LIST_LENGTH)
    raise Refused(f'There is no door called "{shown}". There are {names}.')
