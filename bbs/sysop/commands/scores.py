"""bbs scores"""

from typing import TextIO

import click

from bbs.board.replays.archive import Archive
from bbs.board.replays.asciicast import asciicast_lines
from bbs.board.replays.tape import Tape
from bbs.doors.kit import Refused
from bbs.store import scores as store
from bbs.sysop import acts
from bbs.sysop.commands.output import NUMBER, print_rows, timestamp, with_format
from bbs.sysop.commands.site import Site, data_option, with_site

_COLUMNS = ("id", "door", "table", "variant", "day", "handle", "score", "second", "at", "struck")
_result_id = click.argument("result_id", metavar="ID", type=NUMBER)


@click.group()
@data_option
def scores() -> None:
    """List, strike and restore results, and export replays."""


@scores.command("list")
@click.option("--door", help="Only this door's, by the name in `bbs doors list`.")
@click.option("--user", "handle", help="Only this member's.")
@click.option("--limit", type=NUMBER, help="At most this many.")
@with_format
@with_site
def list_scores(
    site: Site, door: str | None, handle: str | None, limit: int | None, form: str | None
) -> None:
    """List results, newest first."""
    results = site.database.stream(store.each_result, door=door, handle=handle, limit=limit or -1)
    if (
        door
        and not site.database.read(store.results, door=door, limit=1)
        and door not in site.catalog.doors
    ):
        click.echo(f"There is no door {door!r}; `bbs doors list` has their names.", err=True)
    rows = (
        (r.id, r.key.door, r.key.name, r.key.variant, r.key.day or None, r.handle, r.score,
         r.second, timestamp(r.at), r.struck)
        for r in results
    )  # fmt: skip
    print_rows(form, _COLUMNS, rows)


@scores.command()
@_result_id
@with_site
def strike(site: Site, result_id: int) -> None:
    """Take a result off the tables. It is kept, and can be restored."""
    site.act(acts.set_struck, result_id, True)
    click.echo(f"Struck score {result_id}.")


@scores.command()
@_result_id
@with_site
def restore(site: Site, result_id: int) -> None:
    """Put a struck result back."""
    site.act(acts.set_struck, result_id, False)
    click.echo(f"Restored score {result_id}.")


@scores.command()
@_result_id
@click.argument("file", type=click.File("w", "utf-8", lazy=True), required=False)
@with_site
def replay(site: Site, result_id: int, file: TextIO | None) -> None:
    """Write a result's replay as an asciicast: to FILE, to - for the output, or to ID.cast."""
    result = site.database.read(acts.result_numbered, result_id)
    path = Archive(site.home.replays, 0).path(result_id)
    if not path.exists():
        raise Refused(f"score {result_id} has no replay; they are kept for each all-time top 15")
    title = f"{result.handle}, {site.catalog.title(result.key)}"
    lines = asciicast_lines(Tape(path.read_bytes()), title, result.at)
    with file or click.open_file(f"{result_id}.cast", "w", "utf-8") as out:
        out.writelines(line + "\n" for line in lines)
    if not file:
        click.echo(f"Wrote {result_id}.cast.")
