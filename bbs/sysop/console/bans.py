"""The console's page of bans, and of callers whom a rate limit is holding back."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from bbs.ansi import clip
from bbs.board.wording import span
from bbs.doors.kit import ask, confirm
from bbs.store import bans, users
from bbs.sysop import acts
from bbs.sysop.console.desk import Desk
from bbs.sysop.console.listing import MOST_ROWS, Listing, PageAction, RowAction, browse


@dataclass(frozen=True)
class _Row:
    target: str
    ends: str
    reason: str
    lift_limit: Callable[[], None] | None = None
    member_id: int | None = None


async def ask_and_ban(desk: Desk, target: str) -> None:
    node = desk.node
    length = await ask(node, "Ban", f"Ban {target} for how long? (30m, 12h, 7d, forever)", 12, "7d")
    if length is None:
        return
    seconds = acts.read_length(length)
    reason = await ask(node, "Ban", "The reason, which they are shown:", acts.LONGEST_REASON)
    if reason is not None and await confirm(node, "Ban", f"Ban {target}, and end their calls?"):
        node.notice(await desk.act(acts.ban, target, seconds, reason))


async def _held_back(desk: Desk) -> list[_Row]:
    board = desk.board
    throttles = board.accounts.throttles | board.chatter.throttles
    throttles["uploads"] = board.uploads.throttle
    blocked = [(what, limit, key) for what, limit in throttles.items() for key in limit.blocked()]
    # A key is a member's id or an address.
    members = await desk.read(users.by_ids, [key for *_, key in blocked if isinstance(key, int)])
    rows = []
    for what, limit, key in blocked[:MOST_ROWS]:
        member = members.get(key) if isinstance(key, int) else None
        who, ends = member.handle if member else str(key), f"in {span(limit.wait(key))}"
        lift = partial(limit.lift, key)
        rows.append(_Row(who, ends, f"rate limit: {what}", lift, member.id if member else None))
    return rows


async def manage(desk: Desk) -> None:
    board = desk.board

    async def load() -> list[_Row]:
        now = board.now()
        rows = [
            _Row(ban.target, f"in {span(ban.until - now)}" if ban.until else "never", ban.reason)
            for ban in await desk.read(bans.in_force, now)
        ]
        return rows + await _held_back(desk)

    async def add() -> None:
        if target := await ask(desk.node, "Ban", "A handle, address or network:", 50):
            await ask_and_ban(desk, target)

    async def lift(row: _Row) -> None:
        if row.lift_limit:
            detail = "" if row.member_id else row.target
            await desk.act(acts.note, "lift rate limit", detail, row.member_id)
            row.lift_limit()
        else:
            await desk.act(acts.lift_ban, row.target)

    await browse(
        desk,
        Listing(
            heading="Bans",
            columns=f"{'Who':<27}{'Ends':<15}Why",
            load=load,
            line=lambda row: f"{clip(row.target, 26):<27}{row.ends:<15}{row.reason}",
            actions=[PageAction("a", "add a ban", add), RowAction("l", "lift", lift)],
            empty="Nobody is banned or being held back.",
        ),
    )
