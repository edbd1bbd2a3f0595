"""The console's page of members."""

from bbs.board.accounts import LONGEST_HANDLE
from bbs.board.screens.signup import choose_password, in_a_window
from bbs.board.wording import ago
from bbs.doors.kit import ask, confirm
from bbs.store import users
from bbs.store.users import User
from bbs.sysop import acts
from bbs.sysop.console.bans import ask_and_ban
from bbs.sysop.console.desk import Desk
from bbs.sysop.console.listing import MOST_ROWS, Listing, PageAction, RowAction, browse


class _Members:
    def __init__(self, desk: Desk) -> None:
        self._desk, self._node = desk, desk.node
        self._wanted = ""

    async def load(self) -> list[User]:
        return await self._desk.read(users.search, self._wanted, MOST_ROWS)

    def line(self, user: User) -> str:
        board = self._desk.board
        last = ago(board.now() - user.last_call_at) if user.last_call_at else "never"
        marks = " ".join(["sysop"] * user.sysop + ["locked"] * user.locked)
        joined = f"{board.local(user.joined_at):%Y-%m-%d}"
        return f"{user.handle:<22}{joined:<12}{user.calls:>6}  {last:<12}{marks}"

    async def find(self) -> None:
        self._wanted = await ask(self._node, "Find", "Part of a handle:", LONGEST_HANDLE) or ""

    async def lock(self, user: User) -> None:
        if user.locked or await confirm(self._node, "Lock", f"Lock {user.handle} out?"):
            await self._desk.act(acts.set_locked, user.handle, not user.locked)

    async def promote(self, user: User) -> None:
        question = (
            f"Take {user.handle}'s sysop rights?" if user.sysop else f"Make {user.handle} a sysop?"
        )
        if await confirm(self._node, "Sysop", question):
            await self._desk.act(acts.set_sysop, user.handle, not user.sysop)

    async def rename(self, user: User) -> None:
        if handle := await ask(self._node, "Rename", "New handle:", LONGEST_HANDLE, user.handle):
            await self._desk.act(acts.rename_member, user.handle, handle)

    async def reset(self, user: User) -> None:
        question = f"Give {user.handle} a new password, and remove their SSH keys?"
        if await confirm(self._node, "Reset", question):
            password = await choose_password(in_a_window(self._node, "Reset"))
            password_hash = await self._desk.board.accounts.hash(password)
            await self._desk.act(acts.reset_password, user.handle, password_hash)
            self._node.notice(f"{user.handle} has a new password.")

    async def delete(self, user: User) -> None:
        question = f"Delete {user.handle}, with their scores, saves and writings, for good?"
        if await confirm(self._node, "Delete", question):
            await self._desk.act(acts.delete_member, user.handle, self._desk.board.replays)


async def manage(desk: Desk) -> None:
    members = _Members(desk)
    await browse(
        desk,
        Listing(
            heading="Users",
            columns=f"{'Handle':<22}{'Joined':<12}{'Calls':>6}  Last call",
            load=members.load,
            line=members.line,
            actions=[
                PageAction("f", "find", members.find),
                RowAction("l", "lock", members.lock),
                RowAction("s", "sysop", members.promote),
                RowAction("r", "rename", members.rename),
                RowAction("p", "password", members.reset),
                RowAction("b", "ban", lambda user: ask_and_ban(desk, user.handle)),
                RowAction("d", "delete", members.delete),
            ],
            empty="No member matches. F, then Enter, shows them all.",
        ),
    )
