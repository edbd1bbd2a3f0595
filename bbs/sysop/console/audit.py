"""The console's view of the audit log."""

from bbs.ansi import clip
from bbs.store import audit
from bbs.store.people.audit import Deed
from bbs.sysop.console.listing import MAX_ROWS, Listing
from bbs.sysop.session import ConsoleSession


async def read(session: ConsoleSession) -> None:
    def what(deed: Deed) -> str:
        return " ".join(filter(None, (deed.action, deed.handle, deed.detail)))

    def line(deed: Deed) -> str:
        when = session.calendar.local(deed.at)
        return f"{when:%Y-%m-%d %H:%M}  {clip(deed.actor, 13):<14}{what(deed)}"

    await Listing(
        session,
        session.node,
        title="Audit log",
        columns=f"{'When':<18}{'Who':<14}What",
        fetch=lambda: session.read(audit.latest, MAX_ROWS),
        describe=line,
        detail=what,
        detail_rows=2,
        actions=[],
        empty="Nothing has been done yet.",
    )
