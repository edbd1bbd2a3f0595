"""Finding out who is calling: by what the line has proved, or by asking."""

import contextlib

from bbs.board.call.arrival import arrive, check_standing
from bbs.board.call.login_prompts import Done, Prompts
from bbs.board.call.login_rules import check_may_log_in, check_may_sign_up, why_wrong
from bbs.board.call.passwords import ask_the_sysop, use_code
from bbs.board.call.plain_offer import answer_plain
from bbs.board.call.welcome import show_welcome
from bbs.board.node.caller import GUEST
from bbs.board.node.keyboard import ToMenu
from bbs.board.pages import Node
from bbs.board.pages.signup import ASKED_TO_JOIN, NOTE_ADVICE, choose_password, join
from bbs.board.play.board import Board
from bbs.board.services.accounts import tidy_handle
from bbs.net.connection import Barred
from bbs.net.line import Account, Claim, Line
from bbs.store import users
from bbs.store.people import password_codes
from bbs.store.people.users import User
from bbs.text import Cancelled, Refused
from bbs.text.decoding import sent_text

_ADVICE = "{w}Type your handle, or a new one to join. {C}guest{w} just looks around."
_ADVICE_IF_CLOSED = "{w}Type your handle. {C}guest{w} just looks around."
_HELP_IN_LINES = "Type a handle to log in or to join, guest to look around, or ? for more."
_WHY_JOIN = "{w}Members keep their games and make the hiscore tables."
_HOW_TO_JOIN = "{w}The sysop approves each new member. You choose a password and leave a note."


async def log_in(board: Board, node: Node, line: Line) -> bool:
    """Whether the call goes on on this node, and not on the one that the member had left."""
    prompts = Prompts(board, node)
    try:
        account = line.credentials.proved
        if isinstance(account, Account):
            member = await board.store.read(users.by_id, account.member_id)
            if member is None or member.password_hash != account.stamp:
                raise Barred("That account has just been changed. Call again.")
            return await arrive(board, node, member)
        if line.claim and (member := await _claimed_member(board, line, line.claim)):
            return await arrive(board, node, member)
        if line.login_name.lower() == GUEST:
            return await arrive(board, node, None)
        return await arrive(board, node, await _identify(prompts))
    finally:
        prompts.close()


async def _claimed_member(board: Board, line: Line, claim: Claim) -> User | None:
    """A listed board's caller, or else a member whose terminal has sent a password and handle."""
    if board.needs.visitors and (visitor := await board.needs.visitors.identify(line, claim)):
        return visitor
    member = await board.store.read(users.by_spelling, sent_text(claim.second).strip())
    if not (member and claim.first) or member.board:
        return None
    if member.sysop and not board.config.admits_sysop(line.credentials):
        return None
    check_standing(board, line.address, member)
    right = await board.accounts.verify(member, sent_text(claim.first), line.address)
    return member if right else None


async def _identify(prompts: Prompts) -> User | None:
    """The member, or None for a guest."""
    board = prompts.board
    with contextlib.suppress(ToMenu):
        await show_welcome(board, prompts.node)
    problem = ""
    news = ""
    while True:
        if prompts.node.plain:
            # Listening takes longer than looking.
            prompts.allow_more_time()
        advice = _ADVICE_IF_CLOSED if board.config.board.signups == "closed" else _ADVICE
        try:
            handle = tidy_handle(await prompts.handle(news or advice, problem))
            if news := await answer_plain(board, prompts.node, handle):
                problem = ""
                continue
            if handle.lower() == GUEST:
                return None
            member = await board.store.read(users.by_spelling, handle)
            if prompts.node.plain and handle.lower() == "help" and not member:
                raise Refused(_HELP_IN_LINES)
            return await (_verify(prompts, member) if member else _sign_up(prompts, handle))
        except Done as done:
            news = f"{{G}}{done}"
            problem = ""
        except Refused as refused:
            problem = str(refused)
            prompts.node.drop_lines_ahead()
        except (Cancelled, ToMenu):
            problem = ""


async def _verify(prompts: Prompts, member: User) -> User:
    board = prompts.board
    node = prompts.node
    check_may_log_in(board, node.credentials, node.address, member)
    if await board.store.read(password_codes.has_one, member.id):
        return await use_code(prompts, member)
    advice = f"{{w}}Welcome back, {{Y}}{member.handle}{{w}}. Not you? {{C}}Esc"
    advice += "{w}. Forgot it? Just {C}Enter"
    if node.plain:
        advice = f"Welcome back, {member.handle}. Not you? Type /back. Forgot it? Just Enter."
    problem = ""
    while True:
        password = await prompts.secret("Password:", advice, problem, may_be_empty=True)
        if not password:
            await ask_the_sysop(prompts, member, "Forgotten it?")
            continue
        # The sysop may have reset or deleted the account while the prompt was up.
        current = await board.store.read(users.by_id, member.id)
        if current and await board.accounts.verify(current, password, node.address):
            return current
        prompts.count_wrong_guess()
        usually = "That is wrong. Try again, or just press Enter if you have forgotten it."
        problem = await why_wrong(board, member, usually)


async def _sign_up(prompts: Prompts, handle: str) -> User:
    board = prompts.board
    address = prompts.node.address
    await check_may_sign_up(board, handle, address)
    nobody = f"Nobody here is called {handle}."
    advice = _HOW_TO_JOIN if board.config.board.signups == "approved" else _WHY_JOIN
    if not await prompts.agrees(f"{nobody} Sign up?", advice, "sign up", usually=True):
        raise Cancelled

    async def ask_note() -> str:
        prompts.allow_more_time()
        return await prompts.note(f"{{w}}{NOTE_ADVICE}")

    password = await choose_password(prompts.secret)
    if member := await join(board, handle, password, address, ask_note):
        return member
    raise Done(ASKED_TO_JOIN)
