"""The console's page of listed boards, and each one's calls."""

from dataclasses import dataclass

from bbs.ansi import clip
from bbs.board.setup.listed_boards import ListedBoard
from bbs.features.boards.overview import Overview, known_by, overviews
from bbs.store.people import visitors
from bbs.sysop import acts
from bbs.sysop.console.bans import ask_and_ban
from bbs.sysop.console.listing import MAX_ROWS, Listing, RowAction
from bbs.sysop.session import ConsoleSession
from bbs.text import ago, counted, span


async def manage(session: ConsoleSession) -> None:
    await _BoardsPage(session).show()


@dataclass
class _BoardsPage:
    """The list, and what its keys do."""

    session: ConsoleSession

    async def show(self) -> None:
        session, board = self.session, self.session.board
        await Listing(
            session,
            session.node,
            title="Boards",
            columns=f"{'Tag':<9}{'Name':<22}{'On now':>9}{'Calls today':>13}{'Visitors':>10}",
            fetch=lambda: session.read(overviews, board.config, board.calendar),
            describe=self._describe,
            detail=self._detail,
            actions=[
                RowAction("enter", "calls", lambda row: self._calls(row.listed)),
                RowAction("b", "ban", lambda row: ask_and_ban(session, f"@{row.listed.tag}")),
                RowAction("l", "lift", lambda r: session.act(acts.lift_ban, f"@{r.listed.tag}")),
            ],
            empty="No board is listed. `bbs boards add TAG` lists one.",
        )

    def _describe(self, row: Overview) -> str:
        listed, traffic = row.listed, row.traffic
        here = sum(node.caller.board == listed.tag for node in self.session.board.nodes)
        on = f"{here}/{listed.nodes}"
        figures = f"{on:>9}{traffic.calls_today:>13,}{traffic.visitors:>10,}"
        return f"{listed.tag:<9}{clip(listed.name, 21):<22}{figures}  {'banned' * row.banned}"

    def _detail(self, row: Overview) -> str:
        traffic, now = row.traffic, self.session.board.calendar.now()
        last = "never" if traffic.last_call_at is None else ago(now - traffic.last_call_at)
        return (
            f"{counted(traffic.calls, 'call')} in 90 days. The last: {last}.\n"
            f"New visitors today: {traffic.new_today:,} of {row.listed.new_visitors:,}.\n"
            f"Known by: {known_by(row.listed)}."
        )

    async def _calls(self, listed: ListedBoard) -> None:
        session, calendar = self.session, self.session.board.calendar

        def describe(call: visitors.VisitorCall) -> str:
            length = span(call.seconds) if call.seconds else ""
            return f"{calendar.local(call.at):%Y-%m-%d %H:%M}  {call.handle:<23}{length}"

        await Listing(
            session,
            session.node,
            title=f"{listed.tag} calls",
            columns=f"{'When':<18}{'Who':<23}For",
            fetch=lambda: session.read(visitors.latest_calls, listed.tag, MAX_ROWS),
            describe=describe,
            actions=[RowAction("b", "ban", lambda call: ask_and_ban(session, call.handle))],
            empty=f"Nobody has called from {listed.name} yet.",
        )
