"""The console's front page: the board as it waits for callers."""

import contextlib
from functools import cached_property, partial

from bbs.ansi import Key
from bbs.board.node.keyboard import ToMenu
from bbs.board.pages import Binding, Board, Node, confirm, tell
from bbs.net.line import Proved
from bbs.store import Db, StoreError
from bbs.sysop import acts, health, nightly, reloading
from bbs.sysop.console import audit, bans, callers, doors, front_view, members
from bbs.sysop.console.front_view import Tally
from bbs.sysop.console.listing import ConsoleList
from bbs.sysop.feature import ConsolePage, Features
from bbs.sysop.session import ConsoleSession


async def _back_up(session: ConsoleSession) -> None:
    if await confirm(session.node, "Backup", "Make a backup now, in the backups folder?"):
        await session.act(acts.note, "backup")
        calendar = session.calendar
        name = f"console-{calendar.local(calendar.now()):%Y-%m-%d-%H%M%S}.zip"
        await nightly.back_up(session.board, name)
        session.node.notice(f"Backed up to backups/{name}.")


async def _reload(session: ConsoleSession) -> None:
    await session.act(acts.note, "reload")
    if notes := await reloading.reload(session.board):
        await tell(session.node, "Reloaded", "\n\n".join(notes))
    else:
        session.node.notice("Reloaded the settings, art and doors.")


_PAGES = (
    ConsolePage(10, "u", "Users", "Search, lock, promote, rename, reset, delete", members.manage),
    ConsolePage(20, "b", "Bans", "Bans, and addresses that are told to wait", bans.manage),
    ConsolePage(40, "g", "Games", "Close, open or cap a door", doors.manage),
    ConsolePage(110, "a", "Audit log", "Where all of this is recorded", audit.read),
    ConsolePage(130, "z", "Backup", "Make a backup", _back_up),
    ConsolePage(140, "f", "Reload files", "Apply changed settings, art and doors", _reload),
)


async def console(board: Board, node: Node) -> None:
    # On the local socket there is no main menu, so Ctrl+X leads to the front page.
    ignored = [ToMenu] if node.credentials.proved is Proved.OWNER else []
    with node.display.cover(in_console=True):
        while True:
            with contextlib.suppress(*ignored):
                return await _FrontPage(ConsoleSession(board, node), node)


class _FrontPage(ConsoleList[Node]):
    """Its rows are the nodes."""

    title, about = "The console", "A number beside a page is how many things wait there."
    area, back, renew_seconds, tally = (
        front_view.NODE_ROWS,
        "leave",
        1,
        Tally(health.Health(None, None, {}, []), {}),
    )

    @cached_property
    def pages(self) -> list[ConsolePage]:
        features = self.board.board.parts[Features]
        return sorted([*_PAGES, *(page for feature in features for page in feature.console)])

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
        return Tally(health.examine(db, board.data, board.calendar, board.parts[Features]), waiting)

    async def load(self) -> None:
        with contextlib.suppress(StoreError, OSError):
            self.tally = await self.board.read(self._count)

    async def next_key(self) -> Key | None:
        await self.load()
        self.draw()
        return await super().next_key()

    def line(self, row: Node) -> str:
        return front_view.node_line(row)

    def draw(self) -> None:
        self.adopt(list(self.board.board.nodes), follow=True)
        front_view.draw(self.screen, self.board.board, self.tally, self.pages)
        self.draw_rows()
