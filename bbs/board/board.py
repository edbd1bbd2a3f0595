"""The parts of a running board, which every screen is handed."""

import asyncio
import logging
import secrets
from collections.abc import Awaitable, Callable, Coroutine
from datetime import date, datetime, time
from typing import Any

from bbs.board.accounts import Accounts
from bbs.board.bans import Bans
from bbs.board.catalog import Catalog
from bbs.board.chatter import Chatter
from bbs.board.config import Config
from bbs.board.home import Home
from bbs.board.node import Node
from bbs.board.nodes import Nodes
from bbs.board.pictures import Pictures
from bbs.board.play.lobby import Lobby
from bbs.board.play.ticker import Punctuality
from bbs.board.replays.archive import Archive
from bbs.board.uploads import Uploads
from bbs.clock import Clock
from bbs.doors.kit import Door, Refused
from bbs.net.line import Transport
from bbs.store.database import Store, StoreError
from bbs.store.door_states import DoorState
from bbs.store.texts import Text
from bbs.store.wall import OneLiner

log = logging.getLogger(__name__)

Screenful = Callable[["Board", Node], Awaitable[None]]


class Board:
    def __init__(
        self,
        home: Home,
        config: Config,
        catalog: Catalog,
        clock: Clock,
        store: Store,
        console: Screenful,
    ) -> None:
        self.home, self.config, self.catalog = home, config, catalog
        self.clock, self.store, self.console = clock, store, console
        self.ssh_port = config.network.ssh_port
        self.pictures = Pictures(home.art, catalog.doors.values(), catalog.complaints)
        self.nodes = Nodes(config)
        self.accounts = Accounts(config, clock, store)
        self.chatter = Chatter(clock)
        self.uploads = Uploads(store, clock, catalog.upload_kinds.values())
        self.lobby = Lobby(self)
        self.replays = Archive(home.replays, config.limits.replay_megabytes << 20)
        self.punctuality = Punctuality()
        self.new_seed: Callable[[], int] = lambda: secrets.randbits(63)
        self.closing = False
        self.leftovers: dict[int, Node] = {}
        """By member, ended calls whose saves or results the disk has yet to take."""
        self.tasks: set[asyncio.Task[Any]] = set()
        # Copies of what is in the database, which `upkeep.refresh` renews.
        self.bans = Bans()
        self.door_states: dict[str, DoorState] = {}
        self.news = Text("", 0)
        self.newest_bulletin = ""
        self.newest_letter = 0
        self.one_liners: list[OneLiner] = []

    def now(self) -> int:
        return int(self.clock.now().timestamp())

    def local(self, at: int) -> datetime:
        return datetime.fromtimestamp(at, self.config.zone)

    def today(self) -> date:
        return self.local(self.now()).date()

    def start_of(self, day: date) -> int:
        return int(datetime.combine(day, time(), self.config.zone).timestamp())

    def nightly_run(self, day: date) -> int:
        return int(datetime.combine(day, self.config.nightly_time, self.config.zone).timestamp())

    def carries_sysop(self, transport: Transport) -> bool:
        return transport is not Transport.TELNET or self.config.network.sysop_over_telnet

    def seconds_left(self, node: Node) -> int | None:
        """Of the daily limit, if there is one. Sysops have none."""
        caller, limit = node.caller, self.config.board.daily_minutes * 60
        if not limit or (caller.member and caller.member.sysop):
            return None
        return max(0, limit - caller.seconds_earlier_today - caller.seconds_on)

    def is_closed(self, door: Door) -> bool:
        return door.name in self.door_states and self.door_states[door.name].closed

    def check_open(self, door: Door) -> None:
        if self.is_closed(door):
            raise Refused(f"The sysop has closed {door.title} for now.")

    def door_cap(self, name: str) -> int | None:
        return self.door_states.get(name, DoorState()).nodes or self.catalog.caps.get(name)

    def spawn(self, work: Coroutine[Any, Any, Any]) -> asyncio.Task[Any]:
        """Run `work` in the background. A failure is logged, and shutdown waits for it."""
        task = asyncio.create_task(work)
        self.tasks.add(task)
        task.add_done_callback(self._finished)
        return task

    def _finished(self, task: asyncio.Task[Any]) -> None:
        self.tasks.discard(task)
        error = None if task.cancelled() else task.exception()
        if isinstance(error, StoreError):
            log.error("the database failed: %s", error)
        elif error:
            log.error("a background task failed", exc_info=error)
