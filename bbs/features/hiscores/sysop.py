"""The sysop's list of results."""

from collections.abc import Iterator
from functools import partial
from typing import TextIO

import click

from bbs.board.play.board import Board
from bbs.board.replays.archive import Archive
from bbs.board.replays.asciicast import asciicast_lines
from bbs.board.replays.tape import Tape
from bbs.store import Db
from bbs.store import scores as store
from bbs.store.games.scores import Result
from bbs.sysop.actor import Actor, Setup
from bbs.sysop.admin import Act, AdminList, Confirm, Report, numbered
from bbs.sysop.admin.admin_list import Search
from bbs.sysop.commands import (
    NUMBER,
    Command,
    CommandContext,
    Value,
    timestamp,
)
from bbs.text import Refused
from bbs.ui import Column, Handle, Words


def _result_numbered(db: Db, result_id: int) -> Result:
    if found := store.results(db, result_id=result_id):
        return found[0]
    raise Refused(f"there is no score number {result_id}")


def set_struck(db: Db, actor: Actor, result_id: int, struck: bool) -> str:
    """Take a member's result off the tables, or put it back."""
    result = _result_numbered(db, result_id)
    store.set_struck(db, result_id, struck)
    actor.did(db, "strike score" if struck else "restore score", str(result_id), result.user_id)
    return f"{'Struck' if struck else 'Restored'} score {result_id}."


def _rows(
    db: Db,
    setup: Setup,
    limit: int | None,
    door: str | None = None,
    handle: str | None = None,
    with_house: bool = False,
) -> Iterator[Result]:
    return store.each_result(db, door=door, handle=handle, limit=limit or -1, bots=with_house)


def _warnings(db: Db, setup: Setup, door: str | None, **others: object) -> Iterator[str]:
    if door and not store.results(db, door=door, limit=1) and door not in setup.catalog.doors:
        yield f"There is no door {door!r}; `bbs doors list` has their names."


def _values(setup: Setup, result: Result) -> list[Value]:
    key = result.key
    is_bot = not result.user_id
    # No command takes a bot's id.
    which = None if is_bot else result.id, key.door, key.name, key.variant, key.day or None
    what = result.handle, result.score, result.second, timestamp(result.at)
    return [*which, *what, result.struck, is_bot]


def _score(board: Board, result: Result) -> str:
    return board.catalog.table(result.key).describe(result.score, result.second)


def _cells(board: Board, result: Result) -> list[Words]:
    table = board.catalog.title(result.key)
    struck = "struck" if result.struck else ""
    return [str(result.id), Handle(result.handle), table, _score(board, result), struck]


def _detail(board: Board, result: Result) -> str:
    when = f"{board.calendar.local(result.at):%Y-%m-%d %H:%M}"
    return f"{result.handle}: {_score(board, result)}, {when}\n{board.catalog.title(result.key)}"


def _really_striking(board: Board, result: Result) -> str:
    return f"Strike {result.handle}'s {_score(board, result)} from the tables?"


SCORES = AdminList[Result](
    name="scores",
    about="List, strike and restore results, and export replays.",
    reports=[
        Report(
            about="List results, newest first.",
            rows=_rows,
            filters=[
                click.Option(["--door"], help="Only this door's, by the name in `bbs doors list`."),
                click.Option(["--user", "handle"], help="Only this member's."),
                click.Option(["--limit"], type=NUMBER, help="At most this many."),
                click.Option(
                    ["--house", "with_house"],
                    is_flag=True,
                    help="The bots' bests too, and a column that marks them.",
                ),
            ],
            fields=(
                *("id", "door", "table", "variant", "day"),
                *("handle", "score", "second", "at", "struck"),
            ),
            extra_fields=["house"],
            wants_extra=lambda form, filters: filters["with_house"],
            values=_values,
            warnings=_warnings,
        )
    ],
    actions=[
        Act(
            name="strike",
            about="Take a result off the tables. It is kept, and can be restored.",
            key="s",
            label="strike",
            run=partial(set_struck, struck=True),
            subject=numbered(),
            questions=[Confirm(_really_striking)],
        ),
        Act(
            name="restore",
            about="Put a struck result back.",
            key="r",
            label="restore",
            run=partial(set_struck, struck=False),
            subject=numbered(),
        ),
    ],
    title="Scores",
    columns=(
        Column("No.", 7, right=True),
        Column("Handle", 13, spoken=""),
        Column("Table", spoken=""),
        Column("Score", 16, right=True),
        Column("", 6),
    ),
    cells=_cells,
    detail=_detail,
    detail_rows=2,
    search=Search("handle", "Whose scores?"),
    empty="No scores.",
)


@click.command(cls=Command)
@click.argument("result_id", metavar="ID", type=NUMBER)
@click.argument("file", type=click.File("w", "utf-8", lazy=True), required=False)
def replay(context: CommandContext, result_id: int, file: TextIO | None) -> None:
    """Write a result's replay as an asciicast: to FILE, to - for the output, or to ID.cast."""
    result = context.database.read(_result_numbered, result_id)
    path = Archive(context.data.replays, 0).path(result_id)
    if not path.exists():
        raise Refused(f"score {result_id} has no replay; they are kept for each all-time top 15")
    title = f"{result.handle}, {context.catalog.title(result.key)}"
    lines = asciicast_lines(Tape(path.read_bytes()), title, result.at)
    with file or click.open_file(f"{result_id}.cast", "w", "utf-8") as out:
        out.writelines(line + "\n" for line in lines)
    if not file:
        click.echo(f"Wrote {result_id}.cast.")
