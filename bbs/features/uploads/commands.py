"""`bbs tracks`, `bbs maps`, and the like for every kind of upload that a door declares."""

import json
import re
from itertools import chain
from pathlib import Path

import click

from bbs.board.setup.catalog import installed_doors
from bbs.doors.kit import Checked, UploadKind
from bbs.features.uploads import review
from bbs.features.uploads.checking import check
from bbs.features.uploads.review import Shelf
from bbs.runtime.slices import at_once
from bbs.store import Db, uploads, users
from bbs.store.games.uploads import Entry, Status
from bbs.sysop.actor import Actor
from bbs.sysop.commands import (
    Command,
    CommandContext,
    Value,
    plain,
    print_rows,
    timestamp,
    with_format,
)
from bbs.text import Refused

_STOCK = "stock"
_COLUMNS = ("id", "title", "author", "status", "at", "remark", "reason")
_FILE = click.Path(dir_okay=False, allow_dash=True, path_type=Path)


def _upload_kinds() -> dict[str, UploadKind]:
    return {kind.name: kind for door in installed_doors([]).values() for kind in door.uploads}


def upload_groups() -> dict[str, click.Command]:
    return {name: _group(kind) for name, kind in _upload_kinds().items()}


def _group(kind: UploadKind) -> click.Group:
    return click.Group(
        kind.name,
        [_check, _import, _export, _list, _approve, _reject],
        callback=lambda: _remember(kind),
        help=f"Check, import and review members' {kind.name}.",
    )


def _remember(kind: UploadKind) -> None:
    click.get_current_context().meta[__name__] = kind


def _kind() -> UploadKind:
    kind: UploadKind = click.get_current_context().meta[__name__]
    return kind


def _shelf(context: CommandContext) -> Shelf:
    """The kind as this board has set up its door, which may have changed the stock."""
    return Shelf.of(context.catalog.upload_kinds.get(_kind().name, _kind()))


def _checked(kind: UploadKind, path: Path) -> Checked:
    with click.open_file(path, "rb") as file:
        data = file.read(kind.max_bytes + 1)
    return at_once(check(kind, data))


def _find(context: CommandContext, shelf: Shelf, item: str) -> Entry:
    kind, read = shelf.kind, context.database.read
    by_id = read(uploads.by_id, int(item)) if re.fullmatch("[0-9]{1,18}", item) else None
    if by_id and by_id.kind == kind.name:
        return by_id
    if by_title := read(uploads.by_title, kind.name, item):
        return by_title
    if shelf.stock_item(item):
        raise Refused(f'"{plain(item)}" is a stock {kind.noun}, which is not up for review')
    raise Refused(f'no {kind.noun} has the id or title "{plain(item)}"; see `bbs {kind.name} list`')


@click.command("check", cls=Command)
@click.argument("file", type=_FILE)
@click.option("--json", "as_json", is_flag=True, help="The title and figures, as an object.")
def _check(context: CommandContext, file: Path, as_json: bool) -> None:
    """Run the door's check on FILE, and store nothing."""
    try:
        checked = _checked(_kind(), file)
    except Refused as refusal:
        raise Refused(plain(f"{file}: {refusal}")) from None
    if as_json:
        click.echo(json.dumps({"title": checked.title, **checked.facts}))
    else:
        click.echo(plain(f'"{checked.title}" passes the check. {checked.remark}').strip())


def _bring_in(
    db: Db, actor: Actor, shelf: Shelf, checked: Checked, member_id: int | None, approve: bool
) -> Entry:
    entry = review.bring_in(db, actor, shelf, checked, member_id)
    return review.approve(db, actor, shelf, entry.id) if approve else entry


@click.command("import", cls=Command)
@click.argument("files", type=_FILE, nargs=-1, required=True)
@click.option("--author", metavar="HANDLE", help="The member to credit. [default: the sysop]")
@click.option("--approve", is_flag=True, help="Put them straight into the game.")
def _import(
    context: CommandContext, files: tuple[Path, ...], author: str | None, approve: bool
) -> None:
    """Check FILES and queue them for review. A bad one doesn't stop the rest."""
    member = None if author is None else context.database.read(users.by_handle, plain(author))
    if author is not None and not member:
        raise Refused(f'no member has the handle "{plain(author)}"')
    shelf, member_id, failed = _shelf(context), member.id if member else None, False
    for file in files:
        try:
            entry = context.act(_bring_in, shelf, _checked(shelf.kind, file), member_id, approve)
        except (Refused, OSError) as error:
            cause = error.strerror if isinstance(error, OSError) else error
            click.echo(plain(f"{file}: {cause}"), err=True)
            failed = True
        else:
            _report(shelf.kind, entry)
    if failed:
        raise click.exceptions.Exit(1)


@click.command("export", cls=Command)
@click.argument("item")
@click.argument("file", type=_FILE, default="-")
@click.option("--public", is_flag=True, help="As callers download it, without its secrets.")
def _export(context: CommandContext, item: str, file: Path, public: bool) -> None:
    """Write out ITEM, an id or a title, to a new FILE or to standard output."""
    shelf = _shelf(context)
    found = shelf.stock_item(item) or _find(context, shelf, item).content
    with click.open_file(file, "wb" if str(file) == "-" else "xb") as output:
        output.write((found.public_text if public else found.text).encode())


@click.command("list", cls=Command)
@click.option("--status", type=click.Choice([_STOCK, *(status.value for status in Status)]))
@with_format
def _list(context: CommandContext, status: str | None, form: str | None) -> None:
    """The stock, and then every upload, oldest first."""
    shelf = _shelf(context)
    stock: list[tuple[Value, ...]] = [
        (None, item.title, None, _STOCK, None, item.remark, "") for item in shelf.stock
    ]
    rows = chain(stock, map(_row, context.database.stream(uploads.each_of_kind, shelf.kind.name)))
    wanted = (row for row in rows if status in (None, row[_COLUMNS.index("status")]))
    print_rows(form, _COLUMNS, wanted)


def _row(entry: Entry) -> tuple[Value, ...]:
    content, at = entry.content, timestamp(entry.at)
    return entry.id, content.title, entry.author, entry.status, at, content.remark, entry.reason


@click.command("approve", cls=Command)
@click.argument("item")
def _approve(context: CommandContext, item: str) -> None:
    """Put ITEM, an id or a title, into the game, and tell its author."""
    shelf = _shelf(context)
    _report(shelf.kind, context.act(review.approve, shelf, _find(context, shelf, item).id))


@click.command("reject", cls=Command)
@click.argument("item")
@click.option("--reason", required=True, help="What the author is told.")
def _reject(context: CommandContext, item: str, reason: str) -> None:
    """Turn down ITEM, an id or a title, or take it out of the game."""
    shelf = _shelf(context)
    _report(
        shelf.kind, context.act(review.reject, shelf.kind, _find(context, shelf, item).id, reason)
    )


def _report(kind: UploadKind, entry: Entry) -> None:
    said = f'{kind.noun.capitalize()} {entry.id}, "{entry.content.title}", is {entry.status}.'
    if entry.status is Status.WAITING:
        said += f" `bbs {kind.name} approve {entry.id}` puts it in the game."
    click.echo(plain(said))
