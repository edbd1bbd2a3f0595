"""The review queue. Each function is one transaction, for the board, console and commands alike."""

from collections.abc import Sequence
from dataclasses import dataclass

from bbs.doors.kit import Checked, UploadKind
from bbs.store import Db, notifications, users
from bbs.store.games import uploads
from bbs.store.games.uploads import Content, Entry, Status
from bbs.sysop.actor import Actor
from bbs.text import Refused

MAX_WAITING_EACH = 5
"""For each member and kind."""
MAX_WAITING = 500
MAX_REASON_LENGTH = 120


@dataclass(frozen=True)
class Shelf:
    """A kind with its stock, which is read beforehand so that no door's code runs in the store."""

    kind: UploadKind
    stock: Sequence[Checked]

    @staticmethod
    def of(kind: UploadKind) -> "Shelf":
        """The shelf of a kind, with its stock items. Slow, so keep it."""
        return Shelf(kind, tuple(kind.stock()))

    def stock_item(self, title: str) -> Checked | None:
        """The stock item that has this title, in any case."""
        return next(
            (item for item in self.stock if item.title.casefold() == title.casefold()), None
        )


def submit(db: Db, shelf: Shelf, checked: Checked, member_id: int, at: int) -> Entry:
    """Queue a member's upload, within their limits."""
    member = users.by_id(db, member_id)
    if not member or member.locked:
        raise Refused("your account is closed")
    earlier = uploads.of_member(db, shelf.kind.name, member_id)
    for entry in earlier:
        if entry.status is Status.REJECTED and entry.content.text == checked.text:
            raise Refused(f"the sysop has already rejected this: {entry.reason}")
    _refuse_clash(db, shelf, _content(checked))
    if sum(entry.status is Status.WAITING for entry in earlier) >= MAX_WAITING_EACH:
        raise Refused(
            f"you have {MAX_WAITING_EACH} {shelf.kind.name} waiting, which is the most; "
            "withdraw one, or wait for the sysop"
        )
    if uploads.count_waiting(db) >= MAX_WAITING:
        raise Refused("the sysop's queue is full; please try again another day")
    return _entry(db, uploads.add(db, shelf.kind.name, member_id, _content(checked), at))


def bring_in(db: Db, actor: Actor, shelf: Shelf, checked: Checked, member_id: int | None) -> Entry:
    """Queue what a sysop imports, to which no member's limits apply."""
    _refuse_clash(db, shelf, _content(checked))
    entry = _entry(db, uploads.add(db, shelf.kind.name, member_id, _content(checked), actor.at))
    actor.did(db, f"import {shelf.kind.noun}", checked.title, member_id)
    return entry


def approve(db: Db, actor: Actor, shelf: Shelf, upload_id: int) -> Entry:
    """Publishes an upload and tells its author. Refused if it clashes with another."""
    entry = _entry(db, upload_id)
    noun = shelf.kind.noun
    if entry.status is Status.APPROVED:
        return entry
    _refuse_clash(db, shelf, entry.content, entry.id)
    uploads.approve(db, entry.id)
    actor.did(db, f"approve {noun}", entry.content.title, entry.user_id)
    _tell_author(
        db, entry, f'Your {noun} "{entry.content.title}" is approved. Thank you!', actor.at
    )
    return _entry(db, upload_id)


def reject(db: Db, actor: Actor, kind: UploadKind, upload_id: int, reason: str) -> Entry:
    """Turn down a waiting upload, or take an approved one out of its door."""
    entry = _entry(db, upload_id)
    reason = " ".join(reason.split())
    if not reason:
        raise Refused("give the author a reason")
    if len(reason) > MAX_REASON_LENGTH or not reason.isprintable():
        raise Refused(f"a reason is plain text of at most {MAX_REASON_LENGTH} characters")
    title = entry.content.title
    uploads.reject(db, entry, reason)
    actor.did(db, f"reject {kind.noun}", f"{title}: {reason}", entry.user_id)
    _tell_author(db, entry, f'Your {kind.noun} "{title}" was rejected: {reason}', actor.at)
    return _entry(db, upload_id)


def _refuse_clash(db: Db, shelf: Shelf, content: Content, own_id: int | None = None) -> None:
    kind = shelf.kind
    for item in shelf.stock:
        if item.fingerprint == content.fingerprint:
            raise Refused(f'this is a duplicate of the stock {kind.noun} "{item.title}"')
    twin = uploads.twin(db, kind.name, content)
    if twin and twin.id != own_id:
        title = twin.content.title
        raise Refused(f'this is a duplicate of "{title}" by {twin.author}, which is {twin.status}')
    if shelf.stock_item(content.title) or uploads.title_taken(db, kind.name, content):
        raise Refused(f'the title "{content.title}" is taken; choose another')


def _content(checked: Checked) -> Content:
    return Content(
        checked.title, checked.fingerprint, checked.remark, checked.text, checked.public_text
    )


def _entry(db: Db, upload_id: int) -> Entry:
    entry = uploads.by_id(db, upload_id)
    if not entry:
        raise Refused("its author has withdrawn it")
    return entry


def _tell_author(db: Db, entry: Entry, text: str, at: int) -> None:
    if entry.user_id is not None:
        notifications.send(db, entry.user_id, text, at)
