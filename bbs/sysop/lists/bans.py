"""Bans, and in the console also the callers whom a rate limit is holding back."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import click

from bbs.store import bans, users
from bbs.store.people.bans import Ban
from bbs.sysop import acts
from bbs.sysop.admin import MAX_ROWS, Act, AdminList, Answer, Confirm, ConsoleKey, Report, Subject
from bbs.sysop.commands import timestamp
from bbs.sysop.session import ConsoleSession
from bbs.text import span
from bbs.ui import Column, ask

_MAX_TARGET_LENGTH = 50
_TARGET = Subject(click.Argument(["target"]), str)

BAN = Act(
    name="add",
    about="Ban TARGET: a handle, a board (@XA), an address, or a network (203.0.113.0/24).",
    label="ban",
    run=acts.ban,
    subject=_TARGET,
    questions=[
        Answer(
            click.Option(
                ["--for", "length"], default="forever", help="Such as 30m, 12h, 7d or 4w."
            ),
            "Ban {row} for how long? (30m, 12h, 7d, forever)",
            limit=12,
            initial="7d",
            may_be_empty=True,
            read=acts.read_length,
        ),
        Answer(
            click.Option(["--reason"], default="", help="Shown to whoever is turned away."),
            "The reason, which they are shown:",
            acts.MAX_REASON_LENGTH,
            may_be_empty=True,
        ),
        Confirm("Ban {row}, and end their calls?"),
    ],
)
LIFT = Act(name="remove", about="Lift a ban.", run=acts.lift_ban, subject=_TARGET)
"""Other pages do these two as well, with the target for their row."""


@dataclass(frozen=True)
class _Row:
    """A ban, or a rate limit that is holding somebody back."""

    target: str
    ends: str
    reason: str
    lift_limit: Callable[[], None] | None = None
    member_id: int | None = None


async def _fetch(session: ConsoleSession) -> list[_Row]:
    now = session.calendar.now()
    rows = [
        _Row(ban.target, f"in {span(ban.until - now)}" if ban.until else "never", ban.reason)
        for ban in await session.read(bans.in_force, now)
    ]
    return rows + await _held_back(session)


async def _held_back(session: ConsoleSession) -> list[_Row]:
    board = session.board
    throttles = board.accounts.throttles | board.chatter.throttles
    blocked = [(what, limit, key) for what, limit in throttles.items() for key in limit.blocked()]
    # A key is a member's id or an address.
    members = await session.read(users.by_ids, [key for *_, key in blocked if isinstance(key, int)])
    rows = []
    for what, limit, key in blocked[:MAX_ROWS]:
        member = members.get(key) if isinstance(key, int) else None
        who = member.handle if member else str(key)
        ends = f"in {span(limit.wait(key))}"
        lift = partial(limit.lift, key)
        rows.append(_Row(who, ends, f"rate limit: {what}", lift, member.id if member else None))
    return rows


async def _add(session: ConsoleSession) -> None:
    prompt = "A handle, address or network:"
    if target := await ask(session.node, "Ban", prompt, _MAX_TARGET_LENGTH):
        await BAN.from_console(session, target)


async def _lift(session: ConsoleSession, row: _Row) -> None:
    if row.lift_limit:
        detail = "" if row.member_id else row.target
        await session.act(acts.note, "lift rate limit", detail, row.member_id)
        row.lift_limit()
    else:
        await LIFT.from_console(session, row.target)


BANS = AdminList[_Row](
    name="bans",
    about="Ban handles, addresses and networks.",
    reports=[
        Report[Ban](
            about="List the bans in force.",
            rows=lambda db, setup: bans.in_force(db, setup.calendar.now()),
            fields=("target", "at", "until", "reason"),
            values=lambda setup, ban: (
                ban.target,
                timestamp(ban.at),
                timestamp(ban.until),
                ban.reason,
            ),
        )
    ],
    actions=[
        BAN,
        LIFT,
        ConsoleKey("a", "add a ban", _add, on_row=False),
        ConsoleKey("l", "lift", _lift),
    ],
    title="Bans",
    columns=(Column("Who", 26, spoken=""), Column("Ends", 14), Column("Why")),
    cells=lambda board, row: (row.target, row.ends, row.reason),
    fetch=_fetch,
    empty="Nobody is banned or being held back.",
)
ban_commands = BANS.group()
