"""Answers a call's first message: who is calling, on which node, and where they want to go."""

from dataclasses import replace

from bbs.ansi import Key
from bbs.board.node.caller import GUEST
from bbs.board.node.life import SAVED
from bbs.board.node.node import Node
from bbs.board.pages.signup import make_member
from bbs.net.connection import Barred
from bbs.net.line import DoorRequest
from bbs.store import users
from bbs.web.http.context import Context
from bbs.web.lines.messages import Hello
from bbs.web.lines.terminal import CellTerminal
from bbs.web.lines.tokens import Tokens
from bbs.web.signin.cookies import browser_of
from bbs.web.signin.proofs import Proof, Proofs

_TODAY = DoorRequest("", hang_up=False, daily=True)
_ON_ELSEWHERE = "You are on from somewhere else. Call again to bring your visit here."
_CALL_HAS_ENDED = (
    "Your last call has ended: you were away too long or called from elsewhere,"
    " or the board was restarted."
)


async def answer_hello(
    context: Context, tokens: Tokens, proofs: Proofs, terminal: CellTerminal, hello: Hello
) -> None:
    """A form that was just filled counts first, then the tab's token, then the lasting cookie.

    Raises Barred.
    """
    browser = browser_of(context, hello.browser)
    if proof := proofs.redeem_pass(context, browser):
        await _leave_earlier_call(context, tokens.node_of(hello.token), proof)
    else:
        # Asked for even where the token will do, since any call is a use of the cookie.
        proof = await proofs.remembered(context, browser)
        earlier = tokens.node_of(hello.token)
        # A guest who has since signed in, in another tab, is a guest no longer.
        if proof and earlier and not earlier.caller.member:
            earlier.life.end("")
        elif node := await tokens.resume(hello.token, terminal):
            _lead_on(node, hello)
            return
    if proof and await _join_own_node(context, tokens, terminal, hello, proof):
        return
    if terminal.line.open and not context.gate.closed:
        _start_call(context, tokens, terminal, hello, proof)


def introduction(node: Node, tokens: Tokens) -> dict[str, object]:
    """What the page is told once somebody is on: its token, and which member that is, if any."""
    member = node.caller.member
    return {
        "token": tokens.token_for(node),
        "member": member.handle if member else "",
        "stays": node.credentials.sign_in_id is not None,
    }


def _wanted(hello: Hello) -> DoorRequest | None:
    if hello.daily is not None:
        return DoorRequest(hello.daily, hang_up=False, daily=True)
    return DoorRequest(hello.door, hang_up=False) if hello.door else None


async def _leave_earlier_call(context: Context, node: Node | None, proof: Proof) -> None:
    """A guest who has signed up keeps their call. Anybody else's in this tab is ended."""
    board = context.board
    if not node or node.caller.member_id == proof.account.member_id:
        return
    member = await board.store.read(users.by_id, proof.account.member_id)
    can_keep = proof.is_new and not node.caller.member and not node.life.closing
    if member and can_keep and not board.nodes.of_member(member.id):
        await make_member(board, node, member)
    else:
        node.life.end(f"You have logged in as somebody else. {SAVED}")


async def _join_own_node(
    context: Context, tokens: Tokens, terminal: CellTerminal, hello: Hello, proof: Proof
) -> bool:
    """Gives the line its proof, and then the member's node if they have one."""
    line = terminal.line
    line.credentials = replace(line.credentials, proved=proof.account)
    if proof.notice:
        terminal.tell("say", text=proof.notice)
    node = context.board.nodes.of_member(proof.account.member_id)
    if not node or node.life.closing:
        return False
    # A page that calls by itself must not take the call from whatever the member is using.
    if hello.unasked and node.terminal and proof.account.is_remembered:
        raise Barred(_ON_ELSEWHERE)
    if not await tokens.take_over(node, terminal, proof.account.stamp):
        return False
    _lead_on(node, hello)
    return True


def _lead_on(node: Node, hello: Hello) -> None:
    """Follows the link that brought a caller back to their node, if one did."""
    if hello.daily is None and hello.door in (None, node.display.door):
        return
    if node.terminal:
        node.terminal.line.wanted_door = _wanted(hello)
    # To the main menu, which opens the door. A match asks first. An outside door takes two.
    presses = 2 if node.display.raw else 1
    node.pressed([Key("ctrl+x")] * presses)


def _start_call(
    context: Context, tokens: Tokens, terminal: CellTerminal, hello: Hello, proof: Proof | None
) -> None:
    line = terminal.line
    line.wanted_door = _wanted(hello)
    if proof:
        if hello.door is None and hello.daily is None:
            line.wanted_door = _TODAY
    else:
        if hello.door is not None:
            line.login_name = GUEST
        terminal.tell("token", token="")
        if hello.token:
            terminal.tell("say", text=_CALL_HAS_ENDED)
    tokens.make_room(line.address)
    context.gate.take(terminal)
