"""The browsers in which a member stays signed in."""

from typing_extensions import override

from bbs.board.node.life import SAVED
from bbs.board.pages import List, Node, Records
from bbs.store.people import sign_ins
from bbs.store.people.sign_ins import GOOD_FOR_DAYS, MAX_PER_MEMBER, SignIn
from bbs.text import ago
from bbs.ui import BODY, Binding, Column, Content, Heading, Section, Styled, TableRow, Tone, confirm

_NONE = 'No browser is signed in.\nTick "Stay signed in" when you log in on the site.'


async def manage_sign_ins(board: Records, node: Node) -> None:
    """Lets a member see their browsers, and sign any of them out."""
    await SignIns(board, node)


class SignIns(List[Records, SignIn]):
    """The most recently used is first."""

    title = "Signed-in browsers"
    about = f"""
A browser that is listed here calls as you, with no password. It stays for
{GOOD_FOR_DAYS} days after its last use, and you can have {MAX_PER_MEMBER}.
A new password signs all of them out.
"""
    columns = Column("Browser", spoken=""), Column("Last used", 16), Column("Since", 12)

    @override
    async def load(self) -> None:
        now = self.board.calendar.now()
        found = await self.board.store.read(sign_ins.of_member, self.node.caller.member_id or 0)
        self.adopt([each for each in found if not each.has_lapsed(now)])

    @override
    def bindings(self) -> list[Binding]:
        return [
            self.moves(),
            self.on_row("enter delete", "sign it out", self._end)._replace(hinted=self.rows),
            Binding("a", "sign all out", self._end_all, hinted=len(self.rows) > 1),
        ]

    def _is_calling(self, sign_in: SignIn) -> bool:
        return sign_in.id == self.node.credentials.sign_in_id

    async def _end(self, sign_in: SignIn) -> None:
        if await self._agrees(f"Sign out {sign_in.label}?", [sign_in]):
            await self.board.store.write(sign_ins.end, sign_in.id)
            await self._finish([sign_in])

    async def _end_all(self) -> None:
        ended = list(self.rows)
        if ended and await self._agrees("Sign out every browser?", ended):
            await self.board.store.write(sign_ins.end_all_of, self.node.caller.member_id or 0)
            await self._finish(ended)

    async def _agrees(self, question: str, ended: list[SignIn]) -> bool:
        if any(map(self._is_calling, ended)):
            question += " That ends this call."
        return await confirm(self.node, self.title, question)

    async def _finish(self, ended: list[SignIn]) -> None:
        if any(map(self._is_calling, ended)):
            self.node.life.end(f"You have logged out. {SAVED}")
        else:
            self.node.notice("Signed out. It takes your password to get in again.")
            await self.load()

    @override
    def row(self, item: SignIn) -> TableRow:
        calendar = self.board.calendar
        mark = Styled(" (this one)", Tone.GOOD) if self._is_calling(item) else ""
        used = ago(max(0, calendar.now() - item.used_at))
        return TableRow([(item.label, mark), used, f"{calendar.local(item.made_at):%d %b %Y}"])

    @override
    def content(self) -> Content:
        footer = f"Each stays signed in for {GOOD_FOR_DAYS} days after its last use."
        return [
            Heading("Browsers", self.node.caller.handle),
            Section("Signed in", [self.table(_NONE)], box=BODY, footer=footer),
        ]
