"""The console's page of members."""

from bbs.board.pages import Binding, ask, confirm
from bbs.board.pages.signup import choose_password, in_a_window
from bbs.board.services.accounts import MAX_HANDLE_LENGTH
from bbs.store import users
from bbs.store.people.users import User
from bbs.sysop import acts
from bbs.sysop.console.bans import ask_and_ban
from bbs.sysop.console.listing import MAX_ROWS, Listing, RowAction
from bbs.sysop.session import ConsoleSession
from bbs.text import ago


class _Members:
    """The page's search, and its actions."""

    def __init__(self, session: ConsoleSession) -> None:
        self._session, self._node = session, session.node
        self._wanted = ""

    async def load(self) -> list[User]:
        return await self._session.read(users.search, self._wanted, MAX_ROWS)

    def line(self, user: User) -> str:
        board = self._session.board
        last = ago(board.calendar.now() - user.last_call_at) if user.last_call_at else "never"
        marks = " ".join(["sysop"] * user.sysop + ["locked"] * user.locked)
        joined = f"{board.calendar.local(user.joined_at):%Y-%m-%d}"
        return f"{user.handle:<22}{joined:<12}{user.calls:>6}  {last:<12}{marks}"

    async def find(self) -> None:
        self._wanted = await ask(self._node, "Find", "Part of a handle:", MAX_HANDLE_LENGTH) or ""

    async def lock(self, user: User) -> None:
        if user.locked or await confirm(self._node, "Lock", f"Lock {user.handle} out?"):
            await self._session.act(acts.set_locked, user.handle, not user.locked)

    async def promote(self, user: User) -> None:
        question = (
            f"Take {user.handle}'s sysop rights?" if user.sysop else f"Make {user.handle} a sysop?"
        )
        if await confirm(self._node, "Sysop", question):
            await self._session.act(acts.set_sysop, user.handle, not user.sysop)

    async def rename(self, user: User) -> None:
        if handle := await ask(self._node, "Rename", "New handle:", MAX_HANDLE_LENGTH, user.handle):
            await self._session.act(acts.rename_member, user.handle, handle)

    async def reset(self, user: User) -> None:
        question = f"Give {user.handle} a new password, and remove their SSH keys?"
        if await confirm(self._node, "Reset", question):
            password = await choose_password(in_a_window(self._node, "Reset"))
            password_hash = await self._session.board.accounts.hash(password)
            await self._session.act(acts.reset_password, user.handle, password_hash)
            self._node.notice(f"{user.handle} has a new password.")

    async def delete(self, user: User) -> None:
        question = f"Delete {user.handle}, with their scores, saves and writings, for good?"
        if await confirm(self._node, "Delete", question):
            await self._session.act(acts.delete_member, user.handle, self._session.board.replays)


async def manage(session: ConsoleSession) -> None:
    members = _Members(session)
    await Listing(
        session,
        session.node,
        title="Users",
        columns=f"{'Handle':<22}{'Joined':<12}{'Calls':>6}  Last call",
        fetch=members.load,
        describe=members.line,
        actions=[
            Binding("f", "find", members.find),
            RowAction("l", "lock", members.lock),
            RowAction("s", "sysop", members.promote),
            RowAction("r", "rename", members.rename),
            RowAction("p", "password", members.reset),
            RowAction("b", "ban", lambda user: ask_and_ban(session, user.handle)),
            RowAction("d", "delete", members.delete),
        ],
        empty="No member matches. F, then Enter, shows them all.",
    )
