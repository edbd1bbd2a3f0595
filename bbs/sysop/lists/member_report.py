"""`bbs users list`. Scripts run it often, so it loads none of the acts and none of the console."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from pkgutil import resolve_name

import click

from bbs.runtime.security_levels import MEMBER_LEVEL
from bbs.store import Db
from bbs.store import users as store
from bbs.store.people import levels
from bbs.store.people.users import User
from bbs.sysop.actor import Setup
from bbs.sysop.command_line import LazyGroup, data_option
from bbs.sysop.commands import Value, timestamp
from bbs.sysop.commands.report import Report


@dataclass(frozen=True)
class MemberRow(User):
    """A member, with their security level."""

    level: int = MEMBER_LEVEL


def _rows(db: Db, setup: Setup, part: str = "", limit: int = -1) -> Iterator[MemberRow]:
    given = levels.by_member(db)
    for user in store.each_member(db, part, limit):
        yield MemberRow(**vars(user), level=given.get(user.id, MEMBER_LEVEL))


def _values(setup: Setup, user: MemberRow) -> list[Value]:
    times = timestamp(user.joined_at), timestamp(user.last_call_at)
    return [user.id, user.handle, user.sysop, user.locked, user.calls, *times, user.level]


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
    others=partial(resolve_name, "bbs.sysop.lists.members:COMMANDS"),
)
data_option(users)
