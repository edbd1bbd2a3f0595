"""The members."""

import re
import shlex
import sys
from collections.abc import Mapping, Sequence
from functools import partial
from operator import attrgetter
from typing import Any

import click
from typing_extensions import override

from bbs.board.pages.signup import choose_password, in_a_window
from bbs.board.play.board import Board
from bbs.board.services.accounts import (
    MAX_HANDLE_LENGTH,
    MAX_PASSWORD_LENGTH,
    hash_password,
)
from bbs.store import users as store
from bbs.store.people import door_names
from bbs.store.people.users import MemberRow
from bbs.sysop import acts
from bbs.sysop.admin import Act, AdminList, Answer, Confirm, ConsoleKey, Search, Subject
from bbs.sysop.admin.questions import Question, whole_number
from bbs.sysop.commands.context import Command, CommandContext
from bbs.sysop.lists.bans import BAN
from bbs.sysop.lists.member_report import REPORT
from bbs.sysop.session import ConsoleSession
from bbs.text import Refused, ago
from bbs.text.aliases import door_alias
from bbs.text.decoding import decode_exactly
from bbs.ui import Column, Handle, Words

_HANDLE = Subject(click.Argument(["handle"]), attrgetter("handle"))
_PASSWORD_STDIN = click.Option(
    ["--password-stdin"], is_flag=True, help="Read the password from standard input, and don't ask."
)


def _first_line(data: bytes) -> str:
    return re.split("[\r\n]", decode_exactly(data))[0]


def _new_password_hash(from_stdin: bool) -> str:
    if from_stdin:
        return hash_password(_first_line(sys.stdin.buffer.read(8 * MAX_PASSWORD_LENGTH)))
    try:
        return hash_password(click.prompt("Password", hide_input=True, confirmation_prompt=True))
    except click.Abort:
        if sys.stdin.isatty():
            raise
        raise Refused("no password was typed; a script can use --password-stdin") from None


class _NewPassword(Question):
    """Typed twice, or read from standard input. The act is given its hash."""

    @property
    @override
    def parameters(self) -> Sequence[click.Parameter]:
        return [_PASSWORD_STDIN]

    @override
    def from_command(self, subject: object, given: Mapping[str, Any]) -> Sequence[object]:
        return [_new_password_hash(given["password_stdin"])]

    @override
    async def from_console(self, session: ConsoleSession, title: str, row: Any) -> Sequence[object]:
        password = await choose_password(in_a_window(session.node, title))
        return [await session.board.accounts.hash(password)]


@click.command(cls=Command, params=[_HANDLE.argument, _PASSWORD_STDIN])
@click.option("--sysop", is_flag=True, help="Give them the console.")
def add(context: CommandContext, handle: str, sysop: bool, password_stdin: bool) -> None:
    """Add a member."""
    if context.database.read(store.by_handle, handle):
        advice = f"; `bbs users promote {shlex.quote(handle)}` makes them a sysop" if sysop else ""
        raise Refused(f"the handle {handle} is taken{advice}")
    context.database.read(acts.check_free, handle)
    context.act(acts.add_member, handle, _new_password_hash(password_stdin), sysop)
    click.echo(f"Added {handle}, a sysop." if sysop else f"Added {handle}.")


@click.command("door-name", cls=Command, params=[_HANDLE.argument])
@click.argument("name", required=False)
@click.option("--yes", "-y", is_flag=True, help="Don't ask before taking it from another member.")
def door_name(context: CommandContext, handle: str, name: str | None, yes: bool) -> None:
    """Show the name that outside and remote doors know a member by, or give them NAME.

    They then have whatever those doors keep under NAME, even if it was somebody else's.
    """
    member = context.database.read(acts.member_called, handle)
    if name:
        holder_id = context.database.read(door_names.holder, name)
        holder = context.database.read(store.by_id, holder_id or 0)
        if holder and holder != member and not yes:
            question = (
                f"{holder.handle} has that name, and would start afresh in every door. Go on?"
            )
            click.confirm(question, abort=True)
        context.act(acts.give_door_name, handle, name)
    known = context.database.read(door_names.of_member, member.id)
    if member.board:
        known = door_alias(member.handle, member.id)
    if known:
        click.echo(f"Doors know {member.handle} as {known}.")
    else:
        click.echo(f"No outside or remote door knows {member.handle} yet.")


def _cells(board: Board, user: MemberRow) -> list[Words]:
    joined = f"{board.calendar.local(user.joined_at):%Y-%m-%d}"
    last = ago(board.calendar.now() - user.last_call_at) if user.last_call_at else "never"
    marks = [mark for mark, is_so in (("sysop", user.sysop), ("locked", user.locked)) if is_so]
    return [
        Handle(user.handle),
        joined,
        str(user.level),
        str(user.calls),
        f" {last}",
        " ".join(marks),
    ]


_ACTIONS: list[Act | ConsoleKey] = [
    Act(
        name="lock",
        about="Keep a member out, and end their call.",
        key="l",
        label="lock",
        applies=lambda user: not user.locked,
        run=partial(acts.set_locked, locked=True),
        subject=_HANDLE,
        questions=[Confirm("Lock {row.handle} out?")],
    ),
    Act(
        name="unlock",
        about="Let a locked member in again.",
        key="l",
        run=partial(acts.set_locked, locked=False),
        subject=_HANDLE,
    ),
    Act(
        name="promote",
        about="Make a member a sysop.",
        key="s",
        label="sysop",
        applies=lambda user: not user.sysop,
        run=partial(acts.set_sysop, sysop=True),
        subject=_HANDLE,
        questions=[Confirm("Make {row.handle} a sysop?")],
    ),
    Act(
        name="demote",
        about="Take a sysop's rights, at once.",
        key="s",
        run=partial(acts.set_sysop, sysop=False),
        subject=_HANDLE,
        questions=[Confirm("Take {row.handle}'s sysop rights?")],
    ),
    Act(
        name="rename",
        about="Change a member's handle.",
        key="r",
        label="rename",
        run=acts.rename_member,
        subject=_HANDLE,
        questions=[
            Answer(click.Argument(["new_handle"]), "New handle:", MAX_HANDLE_LENGTH, "{row.handle}")
        ],
    ),
    Act(
        name="level",
        about="Set a member's security level, from 0 to 255. It is 50 unless you do.",
        key="v",
        label="level",
        run=acts.set_level,
        subject=_HANDLE,
        questions=[
            Answer(
                click.Argument(["level"], type=int),
                "Level, from 0 to 255:",
                limit=3,
                initial="{row.level}",
                read=whole_number,
            )
        ],
    ),
    Act(
        name="reset",
        about="Give a member a new password, and remove their SSH keys.",
        key="p",
        label="password",
        run=acts.reset_password,
        subject=_HANDLE,
        check=partial(acts.local_member, what="have a password"),
        questions=[
            Confirm("Give {row.handle} a new password, and remove their SSH keys?"),
            _NewPassword(),
        ],
    ),
    ConsoleKey("b", "ban", lambda session, user: BAN.from_console(session, user.handle)),
    Act(
        name="delete",
        about="Delete a member and their personal data. On a terminal it asks first.",
        key="d",
        label="delete",
        run=acts.delete_member,
        subject=_HANDLE,
        check=acts.member_called,
        questions=[
            Confirm(
                "Delete {row.handle}, with their scores, saves and writings, for good?",
                on_a_terminal="Delete {subject}, with their scores, saves and writings?",
            )
        ],
    ),
]
MEMBERS = AdminList[MemberRow](
    reports=[REPORT],
    actions=_ACTIONS,
    title="Users",
    columns=(
        Column("Handle", 21, spoken=""),
        Column("Joined", 11),
        Column("Level", 5, right=True),
        Column("Calls", 6, right=True),
        Column(" Last call", 12),
        Column(),
    ),
    cells=_cells,
    search=Search("part", "Part of a handle:"),
    empty="No member matches.\nF, then Enter, shows them all.",
)
COMMANDS = [*MEMBERS.commands(), add, door_name]
