"""Whom a call's cookies prove."""

import secrets
from dataclasses import dataclass

from aiohttp import web

from bbs.board.play.board import Board
from bbs.net.line import Account
from bbs.store import users
from bbs.store.people import sign_ins
from bbs.store.people.sign_ins import Browser
from bbs.web.http.context import Context
from bbs.web.signin.cookies import LASTING, PASS, is_same_browser


@dataclass(frozen=True)
class Proof:
    """A member who is calling, and how that is known."""

    account: Account
    is_new: bool = False
    """Whether they have just signed up."""
    notice: str = ""
    """What they must be told on arrival."""


@dataclass(frozen=True)
class _Pass:
    """What one filled form has earned."""

    proof: Proof
    browser: Browser
    good_until: float


class Proofs:
    """Keeps the passes, in memory and one for each member, and checks the lasting cookies."""

    def __init__(self, board: Board) -> None:
        self._board = board
        self._passes: dict[str, _Pass] = {}

    def issue_pass(self, proof: Proof, browser: Browser) -> str:
        """The cookie for the call that follows a form."""
        now = self._board.clock.monotonic()
        self._passes = {
            cookie: each
            for cookie, each in self._passes.items()
            if each.good_until > now and each.proof.account.member_id != proof.account.member_id
        }
        cookie = secrets.token_urlsafe(32)
        self._passes[cookie] = _Pass(proof, browser, now + PASS.seconds)
        return cookie

    def withdraw_pass(self, context: Context) -> None:
        """Ends the request's pass, if it has one."""
        self._passes.pop(PASS.read(context), None)

    def redeem_pass(self, context: Context, browser: Browser) -> Proof | None:
        """What the request's pass proves. It is used up."""
        found = self._passes.get(PASS.read(context))
        if not (found and is_same_browser(found.browser, browser)):
            return None
        self.withdraw_pass(context)
        return found.proof if found.good_until > self._board.clock.monotonic() else None

    async def remembered(self, context: Context, browser: Browser) -> Proof | None:
        """What the request's lasting cookie proves. That counts as a use of it."""
        board = self._board
        if not (cookie := LASTING.read(context)):
            return None
        now = board.calendar.now()
        found = await board.store.read(sign_ins.by_cookie, cookie)
        if not found or found.has_lapsed(now) or not is_same_browser(found.browser, browser):
            return None
        member = await board.store.read(users.by_id, found.member_id)
        # A new password between those two reads has ended it.
        if not member or await board.store.read(sign_ins.by_cookie, cookie) is None:
            return None
        # The call neither waits for the disk nor fails with it.
        board.tasks.spawn(self._note_use(found.id, browser, now))
        return Proof(
            Account(member.id, member.password_hash, sign_in_id=found.id, is_remembered=True)
        )

    async def _note_use(self, sign_in_id: int, browser: Browser, now: int) -> None:
        await self._board.store.write(sign_ins.note_use, sign_in_id, browser, now)


def renew_cookies(context: Context, handshake: web.StreamResponse) -> None:
    """A call spends its pass, and starts the lasting cookie's time afresh in the browser."""
    if PASS.read(context):
        PASS.set(context, handshake, "")
    if cookie := LASTING.read(context):
        LASTING.set(context, handshake, cookie)
