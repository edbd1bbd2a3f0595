"""`bbs users list`. Scripts run it often, so it loads none of the acts and none of the console."""

from collections.abc import Iterator
from functools import partial
from pkgutil import resolve_name

import click

from bbs.store import Db
from bbs.store import users as store
from bbs.store.people.users import MemberRow
from bbs.sysop.actor import Setup
from bbs.sysop.command_line import LazyGroup, data_option
from bbs.sysop.commands import Value, timestamp
from bbs.sysop.commands.report import Report


def _rows(db: Db, setup: Setup, part: str = "", limit: int = -1) -> Iterator[MemberRow]:
    return store.listing(db, part, limit)


def _values(setup: Setup, user: MemberRow) -> list[Value]:
    number, handle, sysop, locked, calls, joined_at, last_call_at, level = user
    joined = timestamp(joined_at)
    last_call = timestamp(last_call_at)
    return [number, handle, bool(sysop), bool(locked), calls, joined, last_call, level]


REPORT = Report(
    about="List the members, or those with PART in their handle.",
    rows=_rows,
    filters=[click.Argument(["part"], default="")],
    fields=("id", "handle", "sysop", "locked", "calls", "joined", "last_call", "level"),
    values=_values,
)
users = LazyGroup(
    "users",
    [REPORT.command()],
    help="List, add and change members.",
    modules={"import": "bbs.sysop.moving_in.command:import_"},
    others=partial(resolve_name, "bbs.sysop.lists.members:COMMANDS"),
)
data_option(users)
