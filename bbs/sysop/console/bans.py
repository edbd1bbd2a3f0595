"""The console's page of bans, and of callers whom a rate limit is holding back."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from bbs.ansi import clip
from bbs.board.pages import Binding, ask, confirm
from bbs.store import bans, users
from bbs.sysop import acts
from bbs.sysop.console.listing import MAX_ROWS, Listing, RowAction
from bbs.sysop.session import ConsoleSession
from bbs.text import span


@dataclass(frozen=True)
class _Row:
    """A ban, or a rate limit that is holding somebody back."""

    target: str
    ends: str
    reason: str
    lift_limit: Callable[[], None] | None = None
    member_id: int | None = None


async def ask_and_ban(session: ConsoleSession, target: str) -> None:
    node = session.node
    length = await ask(node, "Ban", f"Ban {target} for how long? (30m, 12h, 7d, forever)", 12, "7d")
    if length is None:
        return
    seconds = acts.read_length(length)
    reason = await ask(node, "Ban", "The reason, which they are shown:", acts.MAX_REASON_LENGTH)
    if reason is not None and await confirm(node, "Ban", f"Ban {target}, and end their calls?"):
        node.notice(await session.act(acts.ban, target, seconds, reason))


async def _held_back(session: ConsoleSession) -> list[_Row]:
    board = session.board
    throttles = board.accounts.throttles | board.chatter.throttles
    blocked = [(what, limit, key) for what, limit in throttles.items() for key in limit.blocked()]
    # A key is a member's id or an address.
    members = await session.read(users.by_ids, [key for *_, key in blocked if isinstance(key, int)])
    rows = []
    for what, limit, key in blocked[:MAX_ROWS]:
        member = members.get(key) if isinstance(key, int) else None
        who, ends = member.handle if member else str(key), f"in {span(limit.wait(key))}"
        lift = partial(limit.lift, key)
        rows.append(_Row(who, ends, f"rate limit: {what}", lift, member.id if member else None))
    return rows


async def manage(session: ConsoleSession) -> None:
    board = session.board

    async def load() -> list[_Row]:
        now = board.calendar.now()
        rows = [
            _Row(ban.target, f"in {span(ban.until - now)}" if ban.until else "never", ban.reason)
            for ban in await session.read(bans.in_force, now)
        ]
        return rows + await _held_back(session)

    async def add() -> None:
        if target := await ask(session.node, "Ban", "A handle, address or network:", 50):
            await ask_and_ban(session, target)

    async def lift(row: _Row) -> None:
        if row.lift_limit:
            detail = "" if row.member_id else row.target
            await session.act(acts.note, "lift rate limit", detail, row.member_id)
            row.lift_limit()
        else:
            await session.act(acts.lift_ban, row.target)

    await Listing(
        session,
        session.node,
        title="Bans",
        columns=f"{'Who':<27}{'Ends':<15}Why",
        fetch=load,
        describe=lambda row: f"{clip(row.target, 26):<27}{row.ends:<15}{row.reason}",
        actions=[Binding("a", "add a ban", add), RowAction("l", "lift", lift)],
        empty="Nobody is banned or being held back.",
    )
