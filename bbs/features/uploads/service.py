"""Checks and queues uploads for the running board, whichever way they arrive."""

import asyncio
import logging
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass

from typing_extensions import override

from bbs.board.pages import Allowance, Company
from bbs.board.services.extensions import UploadHost
from bbs.doors.kit import Upload, UploadKind
from bbs.features.uploads import review
from bbs.features.uploads.checking import check
from bbs.features.uploads.review import Shelf
from bbs.net.gate import DropBox, Verdict
from bbs.runtime.rates import Rate
from bbs.runtime.slices import in_slices
from bbs.store import StoreError
from bbs.store.games import uploads
from bbs.store.games.uploads import Entry, Status
from bbs.text import Refused, span

log = logging.getLogger(__name__)

CHECKS = Allowance("uploads", Rate(burst=20, per_second=1 / 15))
"""For each member."""
CHECKS_AT_ONCE = 2
"""For the whole board, since each takes a slice from every turn of the loop."""

MEMBERS_ONLY = "only members can upload; sign up and it will carry your name"


@dataclass(frozen=True)
class UploadQueued:
    """A member's file has passed its check, whichever way it came."""

    member_id: int


class Uploads(UploadHost):
    """The board's one queue of uploads. `UploadPages` adds the screens."""

    def __init__(self, board: Company) -> None:
        self._catalog = board.catalog
        self.throttle = board.chatter.throttle(CHECKS)
        self._store = board.store
        self._calendar = board.calendar
        self._events = board.events
        self._shelves: dict[str, Shelf] = {}
        self._turns = asyncio.Semaphore(CHECKS_AT_ONCE)
        # Reading a stock would stall a tick later on. One that is broken fails where it is used.
        for kind in self.kinds.values():
            with suppress(Exception):
                self.shelf(kind)

    @property
    def kinds(self) -> dict[str, UploadKind]:
        """Every door's kinds of upload, by name."""
        return self._catalog.upload_kinds

    def shelf(self, kind: UploadKind) -> Shelf:
        """A kind's shelf, which is made again only after a reload has changed it."""
        if kind.name not in self._shelves or self._shelves[kind.name].kind != kind:
            self._shelves[kind.name] = Shelf.of(kind)
        return self._shelves[kind.name]

    @override
    async def submit(self, kind: UploadKind, member_id: int | None, data: bytes) -> str:
        """Check `data`, queue it for review and return a line that says so. Raises Refused."""
        if member_id is None:
            raise Refused(MEMBERS_ONLY)
        if wait := self.throttle.take(member_id):
            raise Refused(f"too many uploads at once; try again in {span(wait)}")
        async with self._turns:
            checked = await in_slices(check(kind, data))
        now = self._calendar.now()
        try:
            await self._store.write(review.submit, self.shelf(kind), checked, member_id, now)
        except StoreError as error:
            log.error("an upload could not be stored: %s", error)
            raise Refused("the board could not store it; please try again later") from error
        self._events.signal(UploadQueued(member_id))
        return (
            f'"{checked.title}" passed the check and waits for the sysop. {checked.remark}'.strip()
        )

    @override
    async def library(self, kind: UploadKind) -> list[Upload]:
        approved = await self._store.read(uploads.of_kind, kind.name, Status.APPROVED)
        return [Upload(entry.content.title, entry.author, entry.content.text) for entry in approved]

    async def public_text(self, kind: UploadKind, title: str) -> str:
        """What anyone may download of a stock or approved item. Raises Refused."""
        if item := self.shelf(kind).stock_item(title):
            return item.public_text
        entry = await self._store.read(uploads.by_title, kind.name, title)
        if not entry or entry.status is not Status.APPROVED:
            raise Refused(f'there is no {kind.noun} called "{title}" to download')
        return entry.content.public_text

    async def sent_by(self, kind: UploadKind, member_id: int) -> list[Entry]:
        """A member's own uploads of one kind."""
        return await self._store.read(uploads.of_member, kind.name, member_id)

    async def withdraw(self, upload_id: int, member_id: int) -> bool:
        """Deletes a member's own upload. False if it can no longer be withdrawn."""
        return await self._store.write(uploads.withdraw, upload_id, member_id)

    @override
    def drop_box(self, member_id: int) -> DropBox:
        return _MemberBox(self, member_id)


@dataclass(frozen=True)
class _MemberBox:
    """One member's `DropBox`."""

    service: Uploads
    member_id: int

    @property
    def folders(self) -> Mapping[str, int]:
        return {name: kind.max_bytes for name, kind in self.service.kinds.items()}

    async def accept(self, folder: str, data: bytes) -> Verdict:
        kind = self.service.kinds[folder]
        try:
            return Verdict(True, await self.service.submit(kind, self.member_id, data))
        except Refused as refusal:
            return Verdict(False, str(refusal))
