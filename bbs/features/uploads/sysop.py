"""The sysop's list of uploads. The console has every kind, and each kind has its own commands."""

import re
from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

import click

from bbs.ansi import wrap
from bbs.board.play.board import Board
from bbs.doors.kit import UploadKind
from bbs.features.uploads import review
from bbs.features.uploads.preview import Preview
from bbs.features.uploads.review import Shelf
from bbs.store import Db
from bbs.store.games import uploads
from bbs.store.games.uploads import Entry, Status
from bbs.sysop.actor import Actor, Setup
from bbs.sysop.admin import MAX_ROWS, Act, AdminList, Answer, Confirm, ConsoleKey, Report, Subject
from bbs.sysop.commands import Value, plain, timestamp
from bbs.sysop.session import ConsoleSession
from bbs.text import Refused
from bbs.ui import Column, Handle, Words, choose

_STOCK = "stock"
_FIELDS = ("id", "title", "author", "status", "at", "remark", "reason")
_TEXT_WIDTH = 68


class _Item(NamedTuple):
    """An upload: by its id from the console, or as it was typed to a command."""

    kind_name: str
    name: int | str


class _ShelvedItem(NamedTuple):
    """The same, with the stock that it may not clash with."""

    shelf: Shelf
    name: int | str


def remember_kind(kind: UploadKind) -> None:
    """The kinds share their commands, so each kind's group says which is meant."""
    click.get_current_context().meta[__name__] = kind


def command_kind() -> UploadKind:
    """The kind of the command that is running, as its door declares it."""
    kind: UploadKind = click.get_current_context().meta[__name__]
    return kind


def command_shelf(setup: Setup) -> Shelf:
    """That kind as this board has set up its door, which may have changed the stock."""
    return Shelf.of(setup.catalog.upload_kinds.get(command_kind().name, command_kind()))


def _shelved(setup: Setup, item: _Item) -> _ShelvedItem:
    return _ShelvedItem(Shelf.of(_kind_called(setup, item.kind_name)), item.name)


def _id_of(db: Db, item: _ShelvedItem) -> int:
    return item.name if isinstance(item.name, int) else find(db, item.shelf, item.name).id


def find(db: Db, shelf: Shelf, name: str) -> Entry:
    """The upload with this id or title. Raises Refused."""
    kind = shelf.kind
    by_id = uploads.by_id(db, int(name)) if re.fullmatch("[0-9]{1,18}", name) else None
    if by_id and by_id.kind == kind.name:
        return by_id
    if by_title := uploads.by_title(db, kind.name, name):
        return by_title
    if shelf.stock_item(name):
        raise Refused(f'"{plain(name)}" is a stock {kind.noun}, which is not up for review')
    raise Refused(f'no {kind.noun} has the id or title "{plain(name)}"; see `bbs {kind.name} list`')


def report_on(kind: UploadKind, entry: Entry) -> str:
    """A sentence on where an upload stands."""
    said = f'{kind.noun.capitalize()} {entry.id}, "{entry.content.title}", is {entry.status}.'
    if entry.status is Status.WAITING:
        said += f" `bbs {kind.name} approve {entry.id}` puts it in the game."
    return said


def _kind_called(setup: Setup, name: str) -> UploadKind:
    if name not in setup.catalog.upload_kinds:
        raise Refused(f"No door on this board takes {name} any more.")
    return setup.catalog.upload_kinds[name]


def _approve(db: Db, actor: Actor, item: _ShelvedItem) -> str:
    return report_on(item.shelf.kind, review.approve(db, actor, item.shelf, _id_of(db, item)))


def _reject(db: Db, actor: Actor, item: _ShelvedItem, reason: str) -> str:
    kind = item.shelf.kind
    return report_on(kind, review.reject(db, actor, kind, _id_of(db, item), reason))


def _rows(db: Db, setup: Setup, status: str | None) -> Iterator[tuple[Value, ...]]:
    shelf = command_shelf(setup)
    stock: list[tuple[Value, ...]] = [
        (None, item.title, None, _STOCK, None, item.remark, "") for item in shelf.stock
    ]
    rows = chain(stock, map(_values, uploads.each_of_kind(db, shelf.kind.name)))
    return (row for row in rows if status in (None, row[_FIELDS.index("status")]))


def _values(entry: Entry) -> tuple[Value, ...]:
    title = entry.content.title
    remark = entry.content.remark
    return entry.id, title, entry.author, entry.status, timestamp(entry.at), remark, entry.reason


def _cells(board: Board, entry: Entry) -> list[Words]:
    author = Handle(entry.author) if entry.user_id else entry.author
    sent = f"{board.calendar.local(entry.at):%Y-%m-%d}"
    return [entry.content.title, entry.kind, author, sent, entry.status]


def _detail(board: Board, entry: Entry) -> str:
    rejection = entry.reason and f"Rejected: {entry.reason}"
    lines = f'"{entry.content.title}" by {entry.author}', entry.content.remark, rejection
    return "\n".join(filter(None, lines))


def _really_taking_out(board: Board, entry: Entry) -> str:
    is_in_play = entry.status is Status.APPROVED
    return f'"{entry.content.title}" is in the game. Take it out?' if is_in_play else ""


async def _watch(session: ConsoleSession, entry: Entry) -> None:
    session.node.check_screen("Watching")
    await Preview(session, session.node, entry, _kind_called(session.board, entry.kind), _VERDICTS)


async def _read(session: ConsoleSession, entry: Entry) -> None:
    """Every word of it, since a preview may not show all that callers could download."""
    await choose(session.node, entry.content.title, wrap(entry.content.text, _TEXT_WIDTH))


_ITEM = Subject(
    click.Argument(["item"], callback=lambda context, _, name: _Item(command_kind().name, name)),
    lambda entry: _Item(entry.kind, entry.id),
    _shelved,
)
_VERDICTS = (
    Act(
        name="approve",
        about="Put ITEM, an id or a title, into the game, and tell its author.",
        key="a",
        label="approve",
        run=_approve,
        subject=_ITEM,
    ),
    Act(
        name="reject",
        about="Turn down ITEM, an id or a title, or take it out of the game.",
        key="x",
        label="reject",
        run=_reject,
        subject=_ITEM,
        questions=[
            Confirm(_really_taking_out),
            Answer(
                click.Option(["--reason"], required=True, help="What the author is told."),
                'Why is "{row.content.title}" rejected? Its author will read this.',
                review.MAX_REASON_LENGTH,
                initial="{row.reason}",
                may_be_empty=True,
            ),
        ],
    ),
)
UPLOADS = AdminList[Entry](
    reports=[
        Report(
            about="The stock, and then every upload, oldest first.",
            rows=_rows,
            filters=[click.Option(["--status"], type=click.Choice([_STOCK, *map(str, Status)]))],
            fields=_FIELDS,
            values=lambda setup, row: row,
        )
    ],
    actions=[ConsoleKey("enter", "watch", _watch), ConsoleKey("t", "text", _read), *_VERDICTS],
    title="Uploads",
    columns=(
        Column("Title", 29, spoken=""),
        Column("Kind", 7),
        Column("Author", 14),
        Column("Sent", 11),
        Column("Status", spoken=""),
    ),
    cells=_cells,
    fetch=lambda session: session.read(uploads.for_review, MAX_ROWS),
    detail=_detail,
    empty="Nobody has uploaded anything yet.",
)
