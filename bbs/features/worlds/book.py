"""The kit's `Book`, on one transaction."""

import logging
from collections.abc import Iterable
from datetime import date, timedelta
from ipaddress import ip_network
from typing import Any, TypeVar

import msgspec
from typing_extensions import override

from bbs.board.node.nodes import is_limited
from bbs.board.setup.calendar import Calendar
from bbs.doors.kit import Book, Medal, News, Resident, World
from bbs.store import Db, notifications
from bbs.store.games import happenings
from bbs.store.games.happenings import Happened, Party
from bbs.store.games.scores import MARK
from bbs.store.worlds import ledger, replays, residents
from bbs.store.worlds.residents import StoredResident
from bbs.text import Refused

log = logging.getLogger(__name__)
S = TypeVar("S")

MAX_STATE_BYTES = 64 * 1024
MAX_LISTED = 500
MAX_AMOUNT = 10**9
MAX_BANNER = 9
BACK_PAY = timedelta(days=7)
"""How far back a new resident's medals pay."""
SHARED_ADDRESS_SECONDS = 30 * 86400
"""How long two members count as one household, after a call from the same address."""


def topic_of(world: str) -> str:
    """That of a world's notifications."""
    return notifications.WORLD + world


class StoredBook(Book[S]):
    """It notes each state as it was read, and `close` writes those that differ."""

    def __init__(self, db: Db, calendar: Calendar, door: str, world: World[S]) -> None:
        self._db = db
        self._calendar = calendar
        self._door = door
        self._world = world
        self._now = calendar.now()
        self._bots = {bot.name: bot for bot in world.bots if calendar.config.board.house}
        self._loaded: dict[int, Resident[S]] = {}
        self._rows: dict[int, StoredResident] = {}
        self.has_news = False

    @property
    @override
    def today(self) -> date:
        return self._calendar.local(self._now).date()

    @property
    @override
    def now(self) -> int:
        return self._now

    def open(self, newcomer_id: int | None = None) -> bool:
        """Before a change: move in the bots and this member, and pay for medals.

        Returns whether the member is new here.
        """
        name = self._world.name
        today = str(self.today)
        for bot in self._bots:
            residents.add_bot(self._db, name, bot, today)
        is_new = newcomer_id is not None and residents.add_member(
            self._db, name, newcomer_id, today, str(self.today - BACK_PAY)
        )
        medals = Medal.BRONZE, Medal.SILVER, Medal.GOLD
        rates = [self._world.wages.get(medal, 0) for medal in medals]
        ledger.pay_wages(self._db, name, rates, self._now)
        return is_new

    def close(self) -> None:
        """After a change. Raises ValueError for a state that is too big."""
        world = self._world
        for resident in self._loaded.values():
            state = msgspec.json.encode(resident.state)
            if len(state) > MAX_STATE_BYTES:
                raise ValueError(f"a state in {world.name} is over {MAX_STATE_BYTES} bytes")
            if state != self._rows[resident.id].state:
                value = world.value(resident.state)
                residents.put_state(self._db, resident.id, world.version, state, value)

    @override
    def resident(self, resident_id: int) -> Resident[S] | None:
        if resident_id in self._loaded:
            return self._loaded[resident_id]
        row = residents.by_id(self._db, self._world.name, resident_id)
        return next(iter(self._adopt([row] if row else [])), None)

    def member(self, member_id: int) -> Resident[S] | None:
        """By their number on the board."""
        resident_id = residents.id_of_member(self._db, self._world.name, member_id)
        return self.resident(resident_id) if resident_id else None

    @override
    def bots(self) -> list[Resident[S]]:
        rows = {row.name: row for row in residents.bots(self._db, self._world.name)}
        return self._adopt(rows[name] for name in self._bots if name in rows)

    @override
    def members(
        self, limit: int, *, near: int | None = None, called_since: date | None = None
    ) -> list[Resident[S]]:
        since = self._calendar.start_of(called_since) if called_since else None
        limit = max(0, min(limit, MAX_LISTED))
        return self._adopt(residents.members(self._db, self._world.name, limit, near, since))

    @override
    def barred(self, resident: Resident[S]) -> frozenset[int]:
        member_id = self._rows[resident.id].user_id
        if member_id is None:
            return frozenset()
        name = self._world.name
        since = self._now - SHARED_ADDRESS_SECONDS
        found = residents.muted_either_way(self._db, name, member_id)
        for household in residents.households(self._db, member_id, since):
            # As on the ladders, this machine's own address says nothing about who is calling.
            if is_limited(self._calendar.config, ip_network(household)[0]):
                found |= residents.at_household(self._db, name, household, since)
        return frozenset(found - {resident.id})

    @override
    def pay(
        self, payer: Resident[S] | None, payee: Resident[S] | None, amount: int, reason: str
    ) -> None:
        if not 0 <= amount <= MAX_AMOUNT or payer is payee:
            raise ValueError(f"a payment is from 0 to {MAX_AMOUNT:,}, between two: {amount}")
        if payer and amount > payer.money:
            raise Refused(f"That costs {amount:,}, and there is only {payer.money:,}.")
        if payer and payee and payee.id in self.barred(payer):
            raise Refused(f"No money can move between {payer.name} and {payee.name}.")
        payer_id = payer.id if payer else None
        payee_id = payee.id if payee else None
        ledger.move(self._db, self._world.name, payer_id, payee_id, amount, reason, self._now)
        if payer:
            payer.balance -= amount
        if payee:
            payee.balance += amount

    @override
    def tell(self, resident: Resident[S], text: str, about: Resident[S] | None = None) -> None:
        if member_id := self._rows[resident.id].user_id:
            about_id = self._rows[about.id].user_id if about else None
            topic = topic_of(self._world.name)
            notifications.send(self._db, member_id, text, self._now, about_id, topic=topic)

    @override
    def announce(self, news: News, who: Resident[S], whom: Resident[S] | None = None) -> None:
        happened = Happened(
            self._door,
            news.text,
            self._party(who),
            self._party(whom) if whom else happenings.NOBODY,
            max(1, min(news.weight, 3)),
            banner=news.banner[:MAX_BANNER],
            detail=news.detail,
        )
        happenings.add(self._db, happened, self._now)
        self.has_news = True

    @override
    def new_replay(self, one: Resident[S], other: Resident[S]) -> int:
        return replays.add(self._db, one.id, other.id, self._now)

    @override
    def set_public(self, replay: int, is_public: bool) -> None:
        replays.set_public(self._db, replay, is_public)

    def _party(self, resident: Resident[S]) -> Party:
        member_id = self._rows[resident.id].user_id
        return Party(member_id) if member_id else Party(name=resident.name + MARK)

    def _adopt(self, rows: Iterable[StoredResident]) -> list[Resident[S]]:
        found = []
        for row in rows:
            if row.id not in self._loaded and (resident := self._read(row)):
                self._loaded[row.id] = resident
                self._rows[row.id] = row
            if row.id in self._loaded:
                found.append(self._loaded[row.id])
        return found

    def _read(self, row: StoredResident) -> Resident[S] | None:
        """A state that can't be read is left as it is, since a mended door may yet read it."""
        bot = None if row.user_id else self._bots.get(row.name)
        if not (row.user_id or bot):
            return None
        try:
            state = self._decode(row)
        except Exception as error:
            # The door's own `upgrade` and `__post_init__` run here, and may raise anything.
            log.error("resident %d of %s can't be read: %s", row.id, row.world, error)
            return None
        called = row.last_call_at
        last_call = None if called is None else self._calendar.local(called).date()
        moved_in = date.fromisoformat(row.moved_in)
        return Resident(
            row.id, row.name, bot, moved_in, last_call, row.balance, row.trophies, state
        )

    def _decode(self, row: StoredResident) -> S:
        world = self._world
        if row.state is None:
            return world.new()
        if row.version == world.version:
            return msgspec.json.decode(row.state, type=world.state)
        if row.version < world.version and world.upgrade:
            today: Any = world.upgrade(row.version, msgspec.json.decode(row.state))
            return msgspec.json.decode(msgspec.json.encode(today), type=world.state)
        raise ValueError(f"it is version {row.version}, and the door reads {world.version}")
