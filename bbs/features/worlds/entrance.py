"""A world from the main menu: its key, its lines on the doormat, and a caller's stay in it."""

import asyncio
from collections.abc import Iterator
from functools import partial
from typing import Any, TypeVar

from typing_extensions import override

from bbs.board.pages import Caller, Node
from bbs.board.pages.notifications import mark_seen
from bbs.board.play.board import Board
from bbs.board.play.entrance import enter_game
from bbs.board.replays.tape import Tape
from bbs.board.services.events import Reloaded
from bbs.board.services.extensions import MenuEntry, ReplayPlayer
from bbs.doors.kit import Door, Stay, Visit, World
from bbs.features.worlds.book import topic_of
from bbs.features.worlds.keeper import BoardKeeper, door_of
from bbs.store import StoreError
from bbs.store.people.notifications import WORLD, Notification
from bbs.store.worlds import replays, residents
from bbs.text import Refused

S = TypeVar("S")

MAX_NOTICES = 2


class Needs:
    """What this feature needs of the others."""

    player: ReplayPlayer


def menu_entry(board: Board, needs: Needs, world: World[Any]) -> MenuEntry:
    """It comes and goes as the sysop turns the world on and off."""
    enter = partial(_enter, board, needs, world.name)
    return MenuEntry(
        world.key.lower(), world.title, enter, lambda: door_of(board, world.name) is not None
    )


def notices(board: Board, caller: Caller) -> Iterator[tuple[str, str]]:
    """The worlds' newest unread lines, which leave the doormat room for another."""
    unread = [each for each in caller.inbox.unread if each.topic.startswith(WORLD)]
    for notification in unread[::-1][:MAX_NOTICES]:
        if (door := door_of(board, notification.topic.removeprefix(WORLD))) and door.world:
            yield door.world.key.upper(), notification.text


def _unread(caller: Caller, world: str) -> list[Notification]:
    return [each for each in caller.inbox.unread if each.topic == topic_of(world)]


async def _enter(board: Board, needs: Needs, name: str, node: Node) -> None:
    door = door_of(board, name)
    if not (door and door.world):
        raise Refused("The sysop has closed that.")
    world = door.world

    async def play(visit: Visit) -> None:
        stay = _NodeStay(board, door, world, needs, node)
        await stay.arrive()
        mark_seen(board, node.caller, _unread(node.caller, name))
        with node.display.cover(activity=world.title):
            await world.visit(visit, stay)

    def leave_if_off(_: object) -> None:
        if name in board.config.worlds_off:
            node.bottom.message(f"{world.title} has been turned off by the sysop.")
            node.send_to_menu()

    with board.events.watching([Reloaded], leave_if_off):
        await enter_game(board, node, door, play, watchable=False)


class _NodeStay(BoardKeeper[S], Stay[S]):
    """The kit's `Stay`, on a node."""

    def __init__(self, board: Board, door: Door, world: World[S], needs: Needs, node: Node) -> None:
        super().__init__(board, door, world)
        self._needs = needs
        self._node = node
        self._resident_id: int | None = None

    @property
    @override
    def resident_id(self) -> int | None:
        return self._resident_id

    async def arrive(self) -> None:
        """Move a member in. One who lives here already can look round even if the disk is full."""
        member_id = self._node.caller.member_id
        if member_id is None:
            return
        try:
            await self.board.pending.flush()
            self._resident_id = await self.move_in(member_id)
        except StoreError:
            store = self.board.store
            self._resident_id = await store.read(residents.id_of_member, self.world.name, member_id)
            if self._resident_id is None:
                raise
        if self._resident_id is None:
            raise Refused("What is yours there can't be read. It has been kept for the sysop.")

    @override
    async def watch(self, replay: int, handle: str) -> None:
        may_see = await self.board.store.read(replays.may_see, replay, self._resident_id)
        if may_see is False:
            raise Refused("That replay is private to the two who were in it.")
        path = self.board.replays.world_path(replay)
        try:
            tape = Tape(await asyncio.to_thread(path.read_bytes) if may_see else b"")
        except OSError:
            tape = Tape(b"")
        if not tape.chunks:
            raise Refused("The board has no replay of that.")
        await self._needs.player.play(self._node, tape, handle)
