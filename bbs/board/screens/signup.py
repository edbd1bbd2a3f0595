"""Choosing a password, and a guest's sign-up in the middle of a call."""

from collections.abc import Awaitable, Callable

from bbs.board.accounts import (
    LONGEST_HANDLE,
    LONGEST_PASSWORD,
    SHORTEST_PASSWORD,
    check_handle,
    check_password,
)
from bbs.board.arrival import enrol
from bbs.board.board import Board
from bbs.board.node import Node
from bbs.doors.kit import Refused, ask, confirm, tell
from bbs.net.gate import Barred
from bbs.store import users

AskSecret = Callable[[str, str, str], Awaitable[str]]
"""Takes a label, advice and the last try's problem. Backing out raises Refused with no text."""


async def choose_password(ask_secret: AskSecret) -> str:
    problem = ""
    while True:
        advice = (
            f"Choose one of at least {SHORTEST_PASSWORD} characters, that you use nowhere else."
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
    async def ask_secret(label: str, advice: str, problem: str) -> str:
        prompt = f"{problem or advice}\n\n{label}"
        typed = await ask(node, title, prompt, LONGEST_PASSWORD, secret=True)
        if typed is None:
            raise Refused("")
        return typed

    return ask_secret


async def offer_signup(board: Board, node: Node, why: str) -> None:
    if await confirm(node, "Sign up", f"{why} Sign up now? It takes a handle and a password."):
        await sign_up(board, node)


async def sign_up(board: Board, node: Node) -> None:
    try:
        board.accounts.check_signup(node.address)
        handle = await _choose_handle(board, node)
        password = await choose_password(in_a_window(node, "Sign up"))
        await enrol(board, node, await board.accounts.create(handle, password, node.address))
    except Refused as refused:
        if str(refused):
            await tell(node, "Sign up", str(refused))
    else:
        node.notice(f"Welcome, {handle}. Your games and scores are yours to keep.")


async def _choose_handle(board: Board, node: Node) -> str:
    problem = "2 to 20 letters, digits, _ or -."
    while handle := await ask(node, "Sign up", f"{problem}\n\nHandle:", LONGEST_HANDLE):
        try:
            check_handle(handle)
            board.bans.check(board.now(), node.address, handle)
            if not await board.store.read(users.by_handle, handle):
                return handle
            problem = f"Somebody is called {handle} already."
        except (Refused, Barred) as refused:
            problem = str(refused)
    raise Refused("")
