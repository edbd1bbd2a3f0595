"""The kit's `Visit`, on a node."""

from collections.abc import (
    AsyncIterator,
    Callable,
    Iterable,
    Iterator,
    Sequence,
)
from contextlib import contextmanager
from datetime import date
from typing import TypeVar

from typing_extensions import override

from bbs.ansi import Key, Sound
from bbs.board.node.display import OnDisplay
from bbs.board.pages import Node
from bbs.board.play.board import Board
from bbs.board.play.broadcast import Broadcast
from bbs.board.play.caller_in_door import CallerInDoor
from bbs.board.play.challenge import Challenge
from bbs.board.play.door_history import HISTORY
from bbs.board.play.ending import Ending
from bbs.board.play.feats import Happened, announce, award, party_of
from bbs.board.play.game_clock import GameClock
from bbs.board.play.matches.seating import play_match
from bbs.board.play.results import Result, standing, submit_result
from bbs.board.play.save_slots import SaveSlots
from bbs.doors.kit import (
    Badge,
    Door,
    Goal,
    Rival,
    Spread,
    Standing,
    Table,
    Tick,
    Trace,
    Upload,
    UploadKind,
)
from bbs.doors.kit.visit import Upgrade
from bbs.store import scores
from bbs.store.games.scores import TableKey
from bbs.store.people.door_visits import VisitEnd
from bbs.ui import Medium

T = TypeVar("T")


class NodeVisit(OnDisplay, CallerInDoor):
    """One caller in one door. It joins the game to the board's saves, scores and uploads."""

    def __init__(
        self,
        board: Board,
        node: Node,
        door: Door,
        slots: SaveSlots,
        challenge: Challenge | None,
        *,
        watchable: bool,
    ) -> None:
        super().__init__(board, node, door)
        self.display = node.display
        self._slots = slots
        self._challenge = challenge
        self._broadcast = Broadcast(board, node, door, watchable=watchable)
        self._recorder = self._broadcast.recorder
        self._clock = GameClock(board, node, self._broadcast, can_pause=not door.raw)
        self._game_slot: str | None = None
        self.unshown: Ending | None = None
        """A result that the caller has yet to see."""

    @property
    def had_input(self) -> bool:
        """Whether the door has been given a key, or has got through a tick."""
        return self._clock.had_input

    @override
    def note_failure(self) -> None:
        HISTORY[self._node.caller].ending = VisitEnd.FAILED

    @override
    def note_time_up(self) -> None:
        HISTORY[self._node.caller].ending = VisitEnd.TIME_UP

    @property
    @override
    def seed(self) -> int:
        return self._challenge.seed if self._challenge else self._board.new_seed()

    @property
    @override
    def daily(self) -> date | None:
        return self._challenge.day if self._challenge else None

    @property
    @override
    def rival(self) -> Rival | None:
        return self._challenge.rival if self._challenge else None

    @property
    @override
    def games_played(self) -> int:
        return self._slots.games_played

    @override
    def award(self, badge: Badge) -> None:
        award(self._board, self._node, self._door, badge)

    @override
    def announce(self, text: str, *, weight: int = 1) -> None:
        who = party_of(self._node.caller)
        announce(self._board, Happened(self._door.name, text, who, weight=weight))

    @override
    def notice(self, text: str) -> None:
        self._node.notice(text)

    @property
    @override
    def medium(self) -> Medium:
        return self._node.medium

    @override
    def say(self, text: str) -> None:
        self._node.say(text)

    @override
    def play(self, sounds: Iterable[Sound]) -> None:
        if heard := list(sounds):
            self._node.play(self._recorder.hear(heard))

    @override
    def typed_ahead(self) -> list[Key]:
        return self._node.typed_ahead()

    @override
    def pace(self, ticks_per_second: float) -> None:
        self._clock.pace(ticks_per_second)

    @override
    def show(self) -> None:
        self._node.show()
        self._broadcast.publish()

    @override
    async def key(self) -> Key:
        return await self._clock.key()

    @override
    def events(self) -> AsyncIterator[Key | Tick]:
        return self._clock.events()

    @override
    async def resume(
        self,
        kind: type[T],
        new: Callable[[], T],
        *,
        slot: str = "game",
        version: int = 1,
        upgrade: Upgrade | None = None,
    ) -> T:
        if self._game_slot:
            self._slots.put_back(self._game_slot)
        self._game_slot = slot = (self._challenge.slot_prefix if self._challenge else "") + slot
        if self.member_id:
            spool = self._board.replays.spool(self.member_id, self._door.name, slot)
            self._recorder.move_to(spool, resumed=slot in self._slots.names)
        return self._slots.take(kind, new, slot, version, upgrade)

    @override
    async def remember(
        self,
        kind: type[T],
        new: Callable[[], T],
        *,
        slot: str,
        version: int = 1,
        upgrade: Upgrade | None = None,
    ) -> T:
        return self._slots.take(kind, new, slot, version, upgrade)

    @override
    async def save(self) -> None:
        await self._slots.save()

    @override
    async def finish(
        self,
        table: Table,
        score: int | None,
        second: int = 0,
        *,
        variant: str = "",
        trace: Trace | None = None,
        hint: str = "",
    ) -> Standing | None:
        self._broadcast.record(final=True)
        replay = b"" if score is None else self._recorder.so_far()
        result = Result(self._key(table, variant), table, score, second, replay, trace)
        self._recorder.start_afresh()
        slot = self._game_slot
        self._game_slot = None
        if slot:
            self._slots.discard(slot)
        self._slots.note_changes()
        if self._challenge and self._challenge.settle:
            await self._challenge.settle(result, self._slots)
            return None
        if score is not None:
            self.unshown = Ending(result.key, self.goal(table, variant), score, hint)
        best = await submit_result(self._board, self._node, result, self._slots)
        return standing(best) if best else None

    @override
    def goal(self, table: Table, variant: str = "") -> Goal:
        if self._challenge:
            return Goal(table, self._challenge.marks)
        return self._board.marks.goal(self._key(table, variant), table)

    @override
    async def send_game(self) -> None:
        self._clock.interrupt()
        await self._board.needs.dares.send(self._node, TableKey(self._door.name, ""))

    @contextmanager
    @override
    def attempt(self, table: Table, variant: str = "") -> Iterator[None]:
        self._recorder.start_afresh()
        hidden = table.spoilers or self.daily
        activity = f"{self._door.title}: {variant}" if variant else self.display.activity
        spoiler = self._key(table, variant) if hidden else None
        with self.display.cover(activity=activity), self._broadcast.on_air(spoiler):
            yield

    @override
    async def leaders(self, table: Table, variant: str = "") -> Sequence[Standing]:
        ranking = await self._board.store.read(scores.ranking, self._key(table, variant))
        return [standing(entry) for entry in ranking.top]

    @override
    async def spread(self, table: Table, variant: str = "") -> Spread:
        return Spread(*await self._board.store.read(scores.spread, self._key(table, variant)))

    @override
    async def show_scores(self, table: Table, variant: str = "") -> None:
        self.unshown = None
        self._clock.interrupt()
        await self._slots.save()
        await self._board.needs.scores.open(self._node, self._key(table, variant))

    @override
    async def join_match(self) -> None:
        match = self._board.lobby.quick(self._door, self._node)
        self.unshown = await play_match(
            self._board, self._board.lobby, self._node, match, self._slots
        )

    @override
    async def library(self, kind: UploadKind) -> Sequence[Upload]:
        return await self._board.needs.uploads.library(kind)

    @override
    async def submit(self, kind: UploadKind, text: str) -> str:
        return await self._board.needs.uploads.submit(kind, self.member_id, text.encode())

    @override
    async def upload(self, kind: UploadKind) -> None:
        await self._board.needs.uploads.upload(self._node, kind)

    @override
    async def download(self, kind: UploadKind, title: str) -> None:
        await self._board.needs.uploads.download(self._node, kind, title)

    @contextmanager
    def running(self) -> Iterator[None]:
        """Around the door's play: watchers, the replay, and the pause when the line drops."""
        in_the_open = self.daily or not any(table.spoilers for table in self._door.tables)
        try:
            with self._node.on_line_change(self._line_changed):
                if in_the_open:
                    with self._broadcast.on_air(self._daily_key):
                        yield
                else:
                    yield
        finally:
            self._clock.stop()
            self._recorder.close()

    @property
    def _daily_key(self) -> TableKey | None:
        return self._key(self._challenge.table, "") if self._challenge and self.daily else None

    def _key(self, table: Table, variant: str) -> TableKey:
        if day := self.daily:
            return TableKey(self._door.name, table.name, day=day.isoformat())
        return TableKey(self._door.name, table.name, variant)

    def _line_changed(self) -> None:
        self._clock.pause()
        if self._node.terminal is None:
            self._board.tasks.spawn(self._slots.save())
