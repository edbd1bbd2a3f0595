"""The kit's `Visit`, on a node."""

import math
from collections.abc import (
    AsyncIterator,
    Awaitable,
    Callable,
    Iterable,
    Iterator,
    Sequence,
)
from contextlib import closing, contextmanager
from dataclasses import dataclass
from datetime import UTC, date, datetime
from typing import TypeVar

from typing_extensions import override

from bbs.ansi import Key, Sound, Theme
from bbs.board.node.display import OnDisplay
from bbs.board.node.feed import Feed
from bbs.board.pages import Node
from bbs.board.play.admission import node_in_door
from bbs.board.play.board import Board
from bbs.board.play.door_history import HISTORY, seconds_left
from bbs.board.play.ending import Ending
from bbs.board.play.feats import Happened, announce, award, party_of
from bbs.board.play.matches.seating import play_match
from bbs.board.play.results import Result, standing, submit_result
from bbs.board.play.save_slots import SaveSlots
from bbs.doors.kit import (
    Badge,
    Door,
    Goal,
    Marks,
    Play,
    Rival,
    Spread,
    Standing,
    Table,
    Tick,
    Trace,
    Upload,
    UploadKind,
    Visit,
)
from bbs.doors.kit.visit import Upgrade
from bbs.runtime.ticker import Ticker
from bbs.store import scores
from bbs.store.games.scores import TableKey
from bbs.store.people import door_names
from bbs.store.people.door_visits import VisitEnd
from bbs.text.aliases import door_alias
from bbs.ui import Binding, Medium, remark

T = TypeVar("T")

_TICK = Tick()
_PAUSED = remark("Paused: your game waited for you."), Binding("space", "carries on")
# At this pace a replay takes only the ticks' frames, so that a key's can't crowd one out.
_BRISK_TICKS_PER_SECOND = 3
_COUNTDOWN_SECONDS = 3


@dataclass(frozen=True)
class Challenge:
    """A single try on a given seed: a day's challenge, or a game that a member has sent."""

    table: Table
    play: Play
    seed: int
    slot_prefix: str
    day: date | None = None
    rival: Rival | None = None
    settle: Callable[[Result, SaveSlots], Awaitable[None]] | None = None
    """Takes the result, in place of the score tables."""
    marks: Marks | None = None


class NodeVisit(OnDisplay, Visit):
    """One caller in one door: its clock, saves, replay and watchers."""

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
        self._board = board
        self._node = node
        self._door = door
        self.display = node.display
        self._slots = slots
        self._challenge = challenge
        self._ticker = Ticker(board.clock, node.wake, board.punctuality)
        self._watchable = watchable
        records = watchable and bool(door.tables)
        self._recorder = board.replays.recorder(board.clock, enabled=records)
        self._game_slot: str | None = None
        self._paused = False
        self._clock_stopped = False
        self.had_input = False
        self.unshown: Ending | None = None
        """A result that the caller has yet to see."""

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
        self._ticker.pace(ticks_per_second)

    @override
    def show(self) -> None:
        self._node.show()
        self._publish()

    @override
    async def key(self) -> Key:
        self._publish()
        self._clock_stopped = True
        key = await self._node.key()
        self._paused = False
        self.had_input = True
        return key

    @override
    async def events(self) -> AsyncIterator[Key | Tick]:
        node = self._node
        ticked = True
        while True:
            if self._paused:
                await self._sit_out_pause()
            if self._clock_stopped:
                self._clock_stopped = False
                self._ticker.restart()
            if self._ticker.take():
                ticked = True
                yield _TICK
                self.had_input = True
                continue
            self._publish(record=ticked or self._ticker.rate < _BRISK_TICKS_PER_SECOND)
            helps = node.helps_read
            answers = node.pages_answered
            ticked = False
            key = await node.event()
            self._clock_stopped = helps != node.helps_read
            if answers != node.pages_answered:
                await self._count_down()
            if key is not None:
                self.had_input = True
                yield key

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
        self._record(final=True)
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
        self._clock_stopped = True
        await self._board.needs.dares.send(self._node, TableKey(self._door.name, ""))

    @contextmanager
    @override
    def attempt(self, table: Table, variant: str = "") -> Iterator[None]:
        self._recorder.start_afresh()
        hidden = table.spoilers or self.daily
        activity = f"{self._door.title}: {variant}" if variant else self.display.activity
        spoiler = self._key(table, variant) if hidden else None
        with self.display.cover(activity=activity), self._on_air(spoiler):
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
        self._clock_stopped = True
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
                    with self._on_air(self._daily_key):
                        yield
                else:
                    yield
        finally:
            self._ticker.stop()
            self._recorder.close()

    @property
    def _daily_key(self) -> TableKey | None:
        return self._key(self._challenge.table, "") if self._challenge and self.daily else None

    def _key(self, table: Table, variant: str) -> TableKey:
        if day := self.daily:
            return TableKey(self._door.name, table.name, day=day.isoformat())
        return TableKey(self._door.name, table.name, variant)

    @contextmanager
    def _on_air(self, spoiler: TableKey | None) -> Iterator[None]:
        node = self._node
        outer = self.display.feed
        # Watchers who already came under the same rule can stay.
        if not self._watchable or (outer and outer.spoiler == spoiler):
            yield
            return
        catalog = self._board.catalog
        name = self._door.name
        feed = Feed(
            lambda: node.screen,
            lambda: [node],
            spoiler,
            door_allows=lambda: catalog.doors[name].watchable,
        )
        with self.display.cover(feed=feed), closing(feed):
            yield

    def _publish(self, *, record: bool = True) -> None:
        if feed := self.display.feed:
            if record:
                self._record()
            feed.publish()

    def _record(self, *, final: bool = False) -> None:
        # In somebody else's door, a caller who forbids watching may be reading their letters.
        if self._door.raw and not self._node.caller.preferences.watchable:
            self._recorder.give_up()
        self._recorder.frame(self.screen, final=final)

    def _line_changed(self) -> None:
        self._paused = self._ticker.rate > 0 and not self._door.raw
        if self._node.terminal is None:
            self._board.tasks.spawn(self._slots.save())

    async def _sit_out_pause(self) -> None:
        with self.display.cover(bindings=_PAUSED):
            await self.key()

    async def _count_down(self) -> None:
        """Whoever has been typing needs a moment to find the game's keys again."""
        self._clock_stopped = True
        if self._door.raw or self._ticker.rate < _BRISK_TICKS_PER_SECOND:
            return
        clock = self._board.clock
        ends_at = clock.monotonic() + _COUNTDOWN_SECONDS
        while (left := ends_at - clock.monotonic()) > 0:
            second = math.ceil(left)
            # Not on the bottom row, which is saying that the answer has gone.
            view = self.screen.copy()
            view.centre(0, f"  Get ready: the game goes on in {second}  ", Theme.NOTICE)
            with self.display.cover(overlay=view):
                await self._node.event(left - second + 1)
