"""The kit's `Keeper`: runs a world's rules as transactions, and records its replays."""

from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from functools import partial
from typing import Any, TypeVar

from typing_extensions import override

from bbs.board.play.board import Board
from bbs.board.replays.recorder import GameTime
from bbs.board.services.pending import PendingWrite
from bbs.doors.kit import Book, Door, Keeper, OnFrame, World
from bbs.features.worlds.book import StoredBook
from bbs.store import Db
from bbs.store.database import as_refusal

S = TypeVar("S")
T = TypeVar("T")


def door_of(board: Board, world: str) -> Door | None:
    """None while the sysop has the world off, or its door hidden."""
    if world in board.config.worlds_off:
        return None
    doors = board.catalog.shown.values()
    return next((door for door in doors if door.world and door.world.name == world), None)


def keepers(board: Board) -> list["BoardKeeper[Any]"]:
    """One for each world that is on."""
    doors = (door_of(board, name) for name in board.catalog.worlds)
    return [BoardKeeper(board, door, door.world) for door in doors if door and door.world]


class BoardKeeper(Keeper[S]):
    """It holds nothing itself, so there may be any number for one world."""

    def __init__(self, board: Board, door: Door, world: World[S]) -> None:
        self.board = board
        self.door = door
        self.world = world

    @property
    @override
    def seed(self) -> int:
        return self.board.new_seed()

    @override
    async def read(self, rule: Callable[[Book[S]], T]) -> T:
        with as_refusal("That can't be read"):
            return await self.board.store.read(lambda db: rule(self._book(db)))

    @override
    async def change(self, rule: Callable[[Book[S]], T]) -> T:
        with as_refusal("Nothing was changed"):
            await self.board.pending.flush()
            return await self._commit(rule)

    @override
    def insist(self, rule: Callable[[Book[S]], object]) -> None:
        self.board.pending.add(PendingWrite(attempt=partial(self._commit, rule)))

    @contextmanager
    @override
    def recording(self, replay: int, *, resumed: bool = False) -> Iterator[OnFrame]:
        clock = GameTime()
        archive = self.board.replays
        with closing(archive.recorder(clock, enabled=True)) as recorder:
            recorder.move_to(archive.world_path(replay), resumed=resumed)
            yield partial(clock.record, recorder)

    async def move_in(self, member_id: int, welcome: str = "") -> int | None:
        """A member's number here, or None if they can't be read. Raises StoreError."""

        def transaction(db: Db) -> int | None:
            book = self._book(db)
            is_new = book.open(member_id)
            resident = book.member(member_id)
            if resident and is_new and welcome:
                book.tell(resident, welcome)
            return resident.id if resident else None

        return await self.board.store.write(transaction)

    def _book(self, db: Db) -> StoredBook[S]:
        return StoredBook(db, self.board.calendar, self.door.name, self.world)

    async def _commit(self, rule: Callable[[Book[S]], T]) -> T:
        def transaction(db: Db) -> tuple[T, bool]:
            book = self._book(db)
            book.open()
            outcome = rule(book)
            book.close()
            return outcome, book.has_news

        outcome, has_news = await self.board.store.write(transaction)
        if has_news:
            # Apart, since its failure must not pass for the transaction's and have that run again.
            self.board.tasks.spawn(self.board.cache.renew())
        return outcome
