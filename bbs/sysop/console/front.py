"""The console's front page: the board as it waits for callers."""

import contextlib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from typing_extensions import override

from bbs.ansi import Key
from bbs.board.node.keyboard import ToMenu
from bbs.board.pages import Node
from bbs.board.play.board import Board
from bbs.net.line import Proved
from bbs.store import Db, StoreError
from bbs.store.people import requests
from bbs.sysop import acts, health, nightly
from bbs.sysop.console import callers, front_view
from bbs.sysop.console.front_view import Tally
from bbs.sysop.feature import ConsolePage, Features
from bbs.sysop.lists.audit import AUDIT
from bbs.sysop.lists.bans import BANS
from bbs.sysop.lists.doors import DOORS
from bbs.sysop.lists.members import MEMBERS
from bbs.sysop.lists.requests import REQUESTS
from bbs.sysop.reloading import Reloader
from bbs.sysop.session import ConsoleList, ConsoleSession
from bbs.ui import Binding, Column, Content, Handle, Incidental, TableRow, confirm, tell


async def _back_up(session: ConsoleSession) -> None:
    if await confirm(session.node, "Backup", "Make a backup now, in the backups folder?"):
        await session.act(acts.note, "backup")
        calendar = session.calendar
        name = f"console-{calendar.local(calendar.now()):%Y-%m-%d-%H%M%S}.zip"
        session.node.notice("Backing up...")
        session.node.show()
        await nightly.back_up(session.board, name)
        session.node.notice(f"Backed up to backups/{name}.")


async def _reload(reloader: Reloader, session: ConsoleSession) -> None:
    await session.act(acts.note, "reload")
    session.node.notice("Reloading...")
    session.node.show()
    if notes := await reloader.reload():
        await tell(session.node, "Reloaded", "\n\n".join(notes))
    else:
        session.node.notice("Reloaded the settings, art and doors.")


OWN_PAGES = (
    ConsolePage(10, "u", "Users", "Search, lock, promote, rename, reset, delete", MEMBERS.open),
    ConsolePage(
        15,
        "w",
        "Waiting",
        "Sign-ups and forgotten passwords",
        REQUESTS.open,
        requests.count_waiting,
        "request",
    ),
    ConsolePage(20, "b", "Bans", "Bans, and addresses that are told to wait", BANS.open),
    ConsolePage(40, "g", "Games", "Close, open or cap a door", DOORS.open),
    ConsolePage(110, "a", "Audit log", "Where all of this is recorded", AUDIT.open),
    ConsolePage(130, "z", "Backup", "Make a backup", _back_up),
)


async def console(board: Board, features: Features, reloader: Reloader, node: Node) -> None:
    """Run the console on a node whose caller has been found to be a sysop."""
    about = "Apply changed settings, art and doors"
    reload = ConsolePage(140, "f", "Reload files", about, partial(_reload, reloader))
    pages = sorted([*OWN_PAGES, reload, *features.console_pages])
    session = ConsoleSession(board, node, features.stories)
    # On the local socket there is no main menu, so Ctrl+X leads to the front page.
    ignored = [ToMenu] if node.credentials.proved is Proved.OWNER else []
    with node.display.cover(in_console=True):
        while True:
            with contextlib.suppress(*ignored):
                return await _FrontPage(session, node, pages)


@dataclass
class _FrontPage(ConsoleList[Node]):
    """Its rows are the nodes."""

    pages: Sequence[ConsolePage]
    title = "The console"
    about = "A number with a page's name is how many things wait there."
    back = "leave"
    renew_seconds = 1
    columns = (
        Column("No.", 3, right=True),
        Column("Handle", 12, spoken=""),
        Column("Doing", 21, spoken=""),
        Column("From"),
    )
    tally = Tally(health.Health(None, None, {}, []), {})

    @override
    def bindings(self) -> list[Binding]:
        session = self.board
        return [
            self.moves("node"),
            self.on_row("m", "message", partial(callers.message, session)),
            self.on_row("k", "kick", partial(callers.kick, session)),
            self.on_row("x", "ban", partial(callers.ban, session)),
            Binding("e", "tell everyone", partial(callers.broadcast, session)),
            *(Binding(p.key, "", partial(p.open, session), p.about, False) for p in self.pages),
        ]

    def _count(self, db: Db) -> Tally:
        waiting = {page.key: page.waiting(db) for page in self.pages if page.waiting}
        board = self.board.board
        return Tally(health.examine(db, board.data, board.calendar), waiting)

    @override
    async def load(self) -> None:
        with contextlib.suppress(StoreError, OSError):
            self.tally = await self.board.read(self._count)

    @override
    async def next_key(self) -> Key | None:
        await self.load()
        self.draw()
        return await super().next_key()

    @override
    def row(self, item: Node) -> TableRow:
        doing = Incidental(item.doing)
        return TableRow([str(item.number), Handle(item.caller.handle), doing, str(item.address)])

    @override
    def content(self) -> Content:
        nodes = self.table("Waiting for a caller")
        return front_view.content(self.board.board, nodes, self.tally, self.pages)

    @override
    def draw(self) -> None:
        self.adopt(list(self.board.board.nodes), follow=True)
        super().draw()
        front_view.draw_chart_and_counts(self.screen, self.tally, self.pages)
