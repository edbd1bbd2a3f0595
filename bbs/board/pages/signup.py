"""Choosing a password, and a guest's sign-up in the middle of a call."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from bbs.board.node.node import Node
from bbs.board.services.accounts import (
    MAX_HANDLE_LENGTH,
    MAX_PASSWORD_LENGTH,
    MIN_PASSWORD_LENGTH,
    NO_SIGNUPS,
    check_handle,
    check_password,
    tidy_handle,
)
from bbs.board.services.board import Membership
from bbs.board.services.events import Joined
from bbs.board.services.requests import MAX_NOTE_LENGTH, ask_to_join, check_free
from bbs.net.addresses import Address
from bbs.net.connection import Barred
from bbs.store import calls
from bbs.store.people.users import User
from bbs.text import Cancelled, Refused
from bbs.ui import ask, confirm, tell

NOTE_ADVICE = "Tell the sysop who you are, or how you heard of the board."
ASKED_TO_JOIN = "The sysop has your request. You can log in once it is approved."

AskSecret = Callable[[str, str, str], Awaitable[str]]
"""Takes a label, advice and the last try's problem. Backing out raises Cancelled."""


@dataclass(frozen=True)
class SignedUp:
    """A guest has become a member in mid-call, and keeps their games and results."""

    node: Node


async def choose_password(ask_secret: AskSecret) -> str:
    """Asks for a new password twice, until it is good and the two agree."""
    problem = ""
    while True:
        advice = (
            f"Choose one of at least {MIN_PASSWORD_LENGTH} characters, that you use nowhere else."
        )
        password = await ask_secret("Password:", advice, problem)
        try:
            check_password(password)
        except Refused as refused:
            problem = str(refused)
            continue
        if await ask_secret("Password again:", "Once more, to be sure.", "") == password:
            return password
        problem = "Those two differ. Start again."


def in_a_window(node: Node, title: str) -> AskSecret:
    """A way to ask for a secret in a window. Esc raises Cancelled."""

    async def ask_secret(label: str, advice: str, problem: str) -> str:
        prompt = f"{problem or advice}\n\n{label}"
        typed = await ask(node, title, prompt, MAX_PASSWORD_LENGTH, secret=True)
        if typed is None:
            raise Cancelled
        return typed

    return ask_secret


async def join(
    board: Membership,
    handle: str,
    password: str,
    address: Address,
    ask_note: Callable[[], Awaitable[str]],
) -> User | None:
    """The new member, or None if they must wait for the sysop. Raises Refused."""
    if board.config.board.signups == "approved":
        await ask_to_join(board, handle, password, await ask_note(), address)
        return None
    member = await board.accounts.create(handle, password, address)
    await board.events.publish(Joined(member.handle))
    return member


async def offer_signup(board: Membership, node: Node, why: str) -> None:
    """Says why a guest should sign up, and signs them up if they agree."""
    signups = board.config.board.signups
    takes = "the sysop's approval" if signups == "approved" else "a handle and a password"
    if signups == "closed":
        await tell(node, "Members only", f"{why} {NO_SIGNUPS}")
    elif await confirm(node, "Sign up", f"{why} Sign up now? It takes {takes}."):
        await sign_up(board, node)


async def sign_up(board: Membership, node: Node) -> None:
    """Makes a guest a member without ending their call, or else leaves their request."""

    async def ask_note() -> str:
        note = await ask(node, "Sign up", f"{NOTE_ADVICE}\n\nNote:", MAX_NOTE_LENGTH)
        if note is None:
            raise Cancelled
        return note

    try:
        board.accounts.check_signup(node.address)
        handle = await _choose_handle(board, node)
        password = await choose_password(in_a_window(node, "Sign up"))
        member = await join(board, handle, password, node.address, ask_note)
        if not member:
            await tell(node, "Sign up", f"{ASKED_TO_JOIN} Until then you are a guest.")
            return
        await make_member(board, node, member)
    except Cancelled:
        pass
    except Refused as refused:
        await tell(node, "Sign up", str(refused))


async def make_member(board: Membership, node: Node, member: User) -> None:
    """Makes a guest's call that of the account which they have just made."""
    node.caller.become(member)
    call_id = node.caller.usage.call_id or 0
    await board.store.write(calls.claim, call_id, member.id, board.calendar.now())
    await board.events.publish(SignedUp(node))
    node.notice(f"Welcome, {member.handle}. Your games and scores are yours to keep.")


async def _choose_handle(board: Membership, node: Node) -> str:
    problem = "2 to 20 letters, digits, spaces or . _ -"
    while typed := await ask(node, "Sign up", f"{problem}\n\nHandle:", MAX_HANDLE_LENGTH):
        handle = tidy_handle(typed)
        try:
            check_handle(handle)
            board.bans.check(board.calendar.now(), node.address, handle)
            await board.store.read(check_free, handle)
        except (Refused, Barred) as refused:
            problem = str(refused)
        else:
            return handle
    raise Cancelled
