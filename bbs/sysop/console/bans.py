"""The console's page of bans, and of addresses that a rate limit is holding back."""

from dataclasses import dataclass

from bbs.ansi import clip
from bbs.board.wording import span
from bbs.doors.kit import ask, confirm
from bbs.store import bans
from bbs.sysop import acts
from bbs.sysop.console.desk import Desk
from bbs.sysop.console.listing import Listing, PageAction, RowAction, browse


@dataclass(frozen=True)
class _Row:
    target: str
    ends: str
    reason: str
    throttled: bool = False


async def ask_and_ban(desk: Desk, target: str) -> None:
    node = desk.node
    length = await ask(node, "Ban", f"Ban {target} for how long? (30m, 12h, 7d, forever)", 12, "7d")
    if length is None:
        return
    seconds = acts.read_length(length)
    reason = await ask(node, "Ban", "The reason, which they are shown:", acts.LONGEST_REASON)
    if reason is not None and await confirm(node, "Ban", f"Ban {target}, and end their calls?"):
        node.notice(await desk.act(acts.ban, target, seconds, reason))


async def manage(desk: Desk) -> None:
    board = desk.board

    async def load() -> list[_Row]:
        now = board.now()
        rows = [
            _Row(ban.target, f"in {span(ban.until - now)}" if ban.until else "never", ban.reason)
            for ban in await desk.read(bans.in_force, now)
        ]
        why = "too many passwords or sign-ups"
        return rows + [_Row(home, "soon", why, True) for home in board.accounts.throttled()]

    async def add() -> None:
        if target := await ask(desk.node, "Ban", "A handle, address or network:", 50):
            await ask_and_ban(desk, target)

    async def lift(row: _Row) -> None:
        if row.throttled:
            await desk.act(acts.note, "lift rate limit", row.target)
            board.accounts.lift(row.target)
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
