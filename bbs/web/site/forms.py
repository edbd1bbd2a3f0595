"""/login, /signup and /logout. The rules are the board's, as at its prompts."""

import logging
import re
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Annotated

import msgspec
from aiohttp import web
from msgspec import Meta

from bbs.board.call.login_rules import check_may_log_in, check_may_sign_up, why_wrong
from bbs.board.node.life import SAVED
from bbs.board.pages.signup import ASKED_TO_JOIN, join
from bbs.board.services.accounts import MAX_HANDLE_LENGTH, check_password, tidy_handle
from bbs.board.services.requests import MAX_NOTE_LENGTH, check_free
from bbs.net.connection import Barred
from bbs.net.line import Account
from bbs.store import Db, StoreError, users
from bbs.store.database import as_refusal
from bbs.store.people import password_codes, sign_ins
from bbs.store.people.sign_ins import Browser
from bbs.store.people.users import User
from bbs.text import Refused
from bbs.web.http.context import Context
from bbs.web.lines.tokens import Tokens
from bbs.web.signin.cookies import LASTING, PASS, browser_of, label_of
from bbs.web.signin.proofs import Proof, Proofs
from bbs.web.site.rendering import render

log = logging.getLogger(__name__)

MAX_FORM_BYTES = 4096
_ONWARD = re.compile(r"/today(/[A-Za-z0-9_-]{1,32})?")
"""Where a form may lead, besides the front page."""
_Secret = Annotated[str, Meta(max_length=64)]


class _Form(msgspec.Struct):
    """The fields of all three forms."""

    handle: str = ""
    password: str = ""
    again: str = ""
    note: str = ""
    stay: str = ""
    next: str = ""
    browser: _Secret = ""
    token: _Secret = ""


async def _read_form(context: Context) -> _Form:
    request = context.request
    if not context.is_from_own_page:
        raise web.HTTPForbidden(text="Only the board's own pages may send this form.")
    if request.content_type != "application/x-www-form-urlencoded":
        raise web.HTTPUnsupportedMediaType(text="That is not one of the board's forms.")
    try:
        return msgspec.convert(dict(await request.post()), _Form)
    except (ValueError, LookupError, msgspec.ValidationError):
        raise web.HTTPBadRequest(text="That form can't be read.") from None


def _onward(address: str) -> str:
    return address if _ONWARD.fullmatch(address) else "/"


def _form_page(context: Context, form: _Form, problem: str = "", status: int = 200) -> web.Response:
    """What was typed is shown again, but for the password."""
    typed = {
        "handle": form.handle[: MAX_HANDLE_LENGTH + 1],
        "note": form.note[:MAX_NOTE_LENGTH],
        "stay": form.stay,
    }
    template = f"{context.request.path[1:]}.html"
    onward = _onward(form.next)
    query = "" if onward == "/" else f"?next={onward}"
    values = {"typed": typed, "problem": problem, "onward": onward, "onward_query": query}
    return render(context, template, status=status, **values)


async def blank_form(context: Context) -> web.Response:
    """The page that has a form to itself."""
    return _form_page(context, _Form(next=context.request.query.get("next", "")))


async def _checked_member(context: Context, form: _Form) -> User:
    board = context.board
    address = context.visitor.address
    handle = tidy_handle(form.handle)[: MAX_HANDLE_LENGTH + 1]
    if not (handle and form.password):
        raise Refused("Give your handle and your password.")
    if not (member := await board.store.read(users.by_spelling, handle)):
        # This tells one who waits for approval that they do.
        await board.store.read(check_free, handle)
        raise Refused(f"Nobody here is called {handle}.")
    check_may_log_in(board, context.visitor.credentials("web"), address, member)
    if await board.store.read(password_codes.has_one, member.id):
        raise Refused("You have a code in place of a password. Give it at the prompt: see below.")
    if not await board.accounts.verify(member, form.password, address):
        raise Refused(await why_wrong(board, member, "That password is wrong."))
    return member


async def _new_member(context: Context, form: _Form) -> User | None:
    board = context.board
    address = context.visitor.address
    handle = tidy_handle(form.handle)
    note = " ".join(form.note.split())

    async def give_note() -> str:
        if not (0 < len(note) <= MAX_NOTE_LENGTH and note.isprintable()):
            raise Refused(f"A note for the sysop has 1 to {MAX_NOTE_LENGTH} printable characters.")
        return note

    await check_may_sign_up(board, handle, address)
    check_password(form.password)
    if form.password != form.again:
        raise Refused("Those two passwords differ.")
    return await join(board, handle, form.password, address, give_note)


def _start_sign_in(db: Db, member: User, browser: Browser, label: str, at: int) -> tuple[int, str]:
    current = users.by_id(db, member.id)
    if not current or current.locked or current.password_hash != member.password_hash:
        raise Refused("That account has just been changed. Try again.")
    return sign_ins.add(db, member.id, browser, label, at)


@dataclass
class Forms:
    """Takes the filled forms."""

    proofs: Proofs
    tokens: Tokens

    @property
    def handlers(self) -> dict[str, Callable[[Context], Awaitable[web.Response]]]:
        """By the address that each form is sent to."""
        return {"/login": self.log_in, "/signup": self.sign_up, "/logout": self.log_out}

    async def log_in(self, context: Context) -> web.Response:
        """Sends a member on to their call, or shows the form again with what was wrong."""
        form = await _read_form(context)
        try:
            return await self._admit(context, form, await _checked_member(context, form))
        except (Refused, Barred) as refusal:
            return _form_page(context, form, str(refusal), 403)

    async def sign_up(self, context: Context) -> web.Response:
        """As `log_in`, for a newcomer. They may have to wait for the sysop."""
        form = await _read_form(context)
        try:
            if member := await _new_member(context, form):
                return await self._admit(context, form, member, is_new=True)
        except (Refused, Barred) as refusal:
            return _form_page(context, form, str(refusal), 403)
        return render(context, "problem.html", title="Thank you", cause=ASKED_TO_JOIN)

    async def log_out(self, context: Context) -> web.Response:
        """Ends this browser's sign-in, and its call."""
        form = await _read_form(context)
        with as_refusal("You are still signed in"):
            await self._forget_browser(context)
        if node := self.tokens.node_of(form.token):
            node.life.end(f"You have logged out. {SAVED}")
        self.proofs.withdraw_pass(context)
        response = _redirect("/")
        LASTING.set(context, response, "")
        PASS.set(context, response, "")
        return response

    async def _forget_browser(self, context: Context, but_for: User | None = None) -> None:
        """Its call is ended too, in whichever tab, unless it is `but_for`'s."""
        board = context.board
        cookie = LASTING.read(context)
        ended = await board.store.read(sign_ins.by_cookie, cookie)
        if not ended:
            return
        await board.store.write(sign_ins.end, ended.id)
        for node in board.nodes:
            is_spared = but_for and node.caller.member_id == but_for.id
            if node.credentials.sign_in_id == ended.id and not is_spared:
                node.life.end(f"You have logged out. {SAVED}")

    async def _admit(
        self, context: Context, form: _Form, member: User, *, is_new: bool = False
    ) -> web.Response:
        board = context.board
        browser = browser_of(context, form.browser)
        sign_in_id = None
        cookie = ""
        notice = ""
        try:
            await self._forget_browser(context, but_for=member)
            if form.stay:
                sign_in_id, cookie = await board.store.write(
                    _start_sign_in, member, browser, label_of(context), board.calendar.now()
                )
        except StoreError as error:
            log.error("a sign-in was not stored: %s", error)
            notice = f"You won't stay signed in, as {error.trouble}."
        account = Account(member.id, member.password_hash, sign_in_id=sign_in_id)
        response = _redirect(_onward(form.next))
        PASS.set(context, response, self.proofs.issue_pass(Proof(account, is_new, notice), browser))
        if cookie or LASTING.read(context):
            LASTING.set(context, response, cookie)
        return response


def _redirect(address: str) -> web.Response:
    return web.Response(status=303, headers={"Location": address, "Cache-Control": "no-store"})
