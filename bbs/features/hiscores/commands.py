"""bbs scores"""

import heapq
from itertools import islice
from typing import TextIO

import click

from bbs.board.replays.archive import Archive
from bbs.board.replays.asciicast import asciicast_lines
from bbs.board.replays.tape import Tape
from bbs.features.hiscores import acts
from bbs.store import scores as store
from bbs.store.games import house
from bbs.sysop.commands import (
    NUMBER,
    CommandContext,
    Group,
    print_rows,
    timestamp,
    with_format,
)
from bbs.text import Refused

_COLUMNS = ("id", "door", "table", "variant", "day", "handle", "score", "second", "at", "struck")
_result_id = click.argument("result_id", metavar="ID", type=NUMBER)


scores = Group("scores", "List, strike and restore results, and export replays.")


@scores.command("list")
@click.option("--door", help="Only this door's, by the name in `bbs doors list`.")
@click.option("--user", "handle", help="Only this member's.")
@click.option("--limit", type=NUMBER, help="At most this many.")
@click.option(
    "--house", "with_house", is_flag=True, help="The bots' bests too, and a column that marks them."
)
@with_format
def list_scores(
    context: CommandContext,
    door: str | None,
    handle: str | None,
    limit: int | None,
    with_house: bool,
    form: str | None,
) -> None:
    """List results, newest first."""
    results = context.database.stream(
        store.each_result, door=door, handle=handle, limit=limit or -1
    )
    if (
        door
        and not context.database.read(store.results, door=door, limit=1)
        and door not in context.catalog.doors
    ):
        click.echo(f"There is no door {door!r}; `bbs doors list` has their names.", err=True)
    rows = (
        (r.id, r.key.door, r.key.name, r.key.variant, r.key.day or None, r.handle, r.score,
         r.second, timestamp(r.at), r.struck)
        for r in results
    )  # fmt: skip
    if not with_house:
        return print_rows(form, _COLUMNS, rows)
    bot = handle and handle.removesuffix(house.MARK)
    bots = [
        (None, key.door, key.name, key.variant, key.day or None, best.handle, best.score,
         best.second, timestamp(best.at), False, True)
        for key, best in context.database.read(house.results, door, bot)
    ]  # fmt: skip
    members = ((*row, False) for row in rows)
    both = heapq.merge(members, bots, key=lambda row: row[8] or "", reverse=True)
    return print_rows(form, (*_COLUMNS, "house"), islice(both, limit))


@scores.command()
@_result_id
def strike(context: CommandContext, result_id: int) -> None:
    """Take a result off the tables. It is kept, and can be restored."""
    context.act(acts.set_struck, result_id, True)
    click.echo(f"Struck score {result_id}.")


@scores.command()
@_result_id
def restore(context: CommandContext, result_id: int) -> None:
    """Put a struck result back."""
    context.act(acts.set_struck, result_id, False)
    click.echo(f"Restored score {result_id}.")


@scores.command()
@_result_id
@click.argument("file", type=click.File("w", "utf-8", lazy=True), required=False)
def replay(context: CommandContext, result_id: int, file: TextIO | None) -> None:
    """Write a result's replay as an asciicast: to FILE, to - for the output, or to ID.cast."""
    result = context.database.read(acts.result_numbered, result_id)
    path = Archive(context.data.replays, 0).path(result_id)
    if not path.exists():
        raise Refused(f"score {result_id} has no replay; they are kept for each all-time top 15")
    title = f"{result.handle}, {context.catalog.title(result.key)}"
    lines = asciicast_lines(Tape(path.read_bytes()), title, result.at)
    with file or click.open_file(f"{result_id}.cast", "w", "utf-8") as out:
        out.writelines(line + "\n" for line in lines)
    if not file:
        click.echo(f"Wrote {result_id}.cast.")
