"""`bbs tracks`, `bbs maps`, and the like for every kind of upload that a door declares."""

import json
from pathlib import Path

import click

from bbs.board.setup.catalog import installed_doors
from bbs.doors.kit import Checked, UploadKind
from bbs.features.uploads import review
from bbs.features.uploads.checking import check
from bbs.features.uploads.review import Shelf
from bbs.features.uploads.sysop import (
    UPLOADS,
    command_kind,
    command_shelf,
    find,
    remember_kind,
    report_on,
)
from bbs.runtime.slices import at_once
from bbs.store import Db, users
from bbs.store.games.uploads import Entry
from bbs.sysop.actor import Actor
from bbs.sysop.commands import (
    Command,
    CommandContext,
    plain,
)
from bbs.text import Refused

_FILE = click.Path(dir_okay=False, allow_dash=True, path_type=Path)


def _upload_kinds() -> dict[str, UploadKind]:
    return {kind.name: kind for door in installed_doors([]).values() for kind in door.uploads}


def upload_groups() -> dict[str, click.Command]:
    """A group of commands for each kind of upload, by its name."""
    return {name: _group(kind) for name, kind in _upload_kinds().items()}


def _group(kind: UploadKind) -> click.Group:
    return click.Group(
        kind.name,
        [_check, _import, _export, *UPLOADS.commands()],
        callback=lambda: remember_kind(kind),
        help=f"Check, import and review members' {kind.name}.",
    )


def _checked(kind: UploadKind, path: Path) -> Checked:
    with click.open_file(path, "rb") as file:
        data = file.read(kind.max_bytes + 1)
    return at_once(check(kind, data))


@click.command("check", cls=Command)
@click.argument("file", type=_FILE)
@click.option("--json", "as_json", is_flag=True, help="The title and figures, as an object.")
def _check(context: CommandContext, file: Path, as_json: bool) -> None:
    """Run the door's check on FILE, and store nothing."""
    try:
        checked = _checked(command_kind(), file)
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
    shelf = command_shelf(context)
    member_id = member.id if member else None
    failed = False
    for file in files:
        try:
            entry = context.act(_bring_in, shelf, _checked(shelf.kind, file), member_id, approve)
        except (Refused, OSError) as error:
            cause = error.strerror if isinstance(error, OSError) else error
            click.echo(plain(f"{file}: {cause}"), err=True)
            failed = True
        else:
            click.echo(plain(report_on(shelf.kind, entry)))
    if failed:
        raise click.exceptions.Exit(1)


@click.command("export", cls=Command)
@click.argument("item")
@click.argument("file", type=_FILE, default="-")
@click.option("--public", is_flag=True, help="As callers download it, without its secrets.")
def _export(context: CommandContext, item: str, file: Path, public: bool) -> None:
    """Write out ITEM, an id or a title, to a new FILE or to standard output."""
    shelf = command_shelf(context)
    found = shelf.stock_item(item) or context.database.read(find, shelf, item).content
    with click.open_file(file, "wb" if str(file) == "-" else "xb") as output:
        output.write((found.public_text if public else found.text).encode())
