"""A caller reads the plea, records a pledge, and chooses whether to be thanked by name."""

from bbs.board.board import Board
from bbs.board.donations import ledger, view
from bbs.board.donations.ledger import Standing, money_of
from bbs.board.donations.money import Money, read_gift
from bbs.board.node import Node
from bbs.board.screens.page import BACK, page
from bbs.board.screens.signup import offer_signup
from bbs.doors.kit import Refused, ask, choose, confirm, tell
from bbs.store.database import StoreError
from bbs.store.donations import Terms

_HELP = """
{Y}Donations{w}

Rush Hour was shareware. Its author asked for $5, and offered to tell whoever
sent it how many donations he had had. This board keeps the same promise.

The board handles no payments, and never asks for a card or account number.
Pay the way the sysop's note says, with your handle in the payment's message.
Then record it here. Once the sysop has seen the money, you get a letter.

  {C}P{w}        Record a pledge
  {C}W{w}        Withdraw a pledge that is still waiting
  {C}A{w}        Go on the thanks list, or come off it and stay anonymous
  {C}T{w}        The whole thanks list
  {C}Up Down{w}  Scroll the sysop's note
  {C}Q{w}        Back

Only the sysop sees how much anyone gave.
"""

_LONGEST_AMOUNT = 20
_SCROLL = {"up": -1, "down": 1, "pgup": -view.PLEA_ROWS, "pgdn": view.PLEA_ROWS}


async def donations(board: Board, node: Node) -> None:
    # Who's on mustn't give away a donor who wants to stay anonymous.
    with page(node, node.activity, "", _HELP) as screen:
        standing, top = await board.store.read(ledger.standing, node.caller.member_id), 0
        while True:
            about = board.config.board
            view.draw(screen, standing, about.sysop, board.config.suggested_donation, top)
            node.hints = _hints(standing)
            key = await _key_or_letter(node)
            if key in BACK:
                return
            if key in _ACTIONS:
                await _attempt(board, node, standing, key)
            if key in _ACTIONS or not key:
                standing = await board.store.read(ledger.standing, node.caller.member_id)
            last = len(view.plea_lines(standing)) - view.PLEA_ROWS
            top = max(0, min(top + _SCROLL.get(key, 0), last))


async def _key_or_letter(node: Node) -> str:
    """A key in lower case, or nothing if a letter has come, which may confirm a pledge."""
    letters = node.caller.letters
    while node.caller.letters is letters:
        if key := await node.event(1):
            return key.lower()
    return ""


def _hints(standing: Standing) -> str:
    offered = {
        "P pledge": standing.plea,
        "W withdraw": standing.pledges,
        "A be anonymous" if standing.public else "A be named": standing.own,
        "T thanks list": standing.thanked,
    }
    return "  ".join([*filter(offered.get, offered), "? help", "Q back"])


async def _attempt(board: Board, node: Node, standing: Standing, key: str) -> None:
    try:
        await _ACTIONS[key](board, node, standing)
    except Refused as refused:
        await tell(node, "Donations", str(refused))
    except StoreError:
        await tell(node, "Not saved", "The board can't save just now. Try again in a moment.")


async def _pledge(board: Board, node: Node, standing: Standing) -> None:
    if not standing.plea:
        return node.notice("No donations are being taken.")
    if not node.caller.member:
        await offer_signup(board, node, "Pledges are for members, so that we can write back.")
    if not node.caller.member or not (money := await _ask_amount(board, node)):
        return None
    ways = [f"Thank me as {node.caller.handle}", "Let me stay anonymous"]
    way = await choose(node, f"Pledge {money}", ways, int(bool(standing.own) > standing.public))
    if way is not None and board.chatter.pledges.take(node):
        day = board.today().isoformat()
        terms = Terms(node.caller.member_id, "", money.minor, money.currency, day, public=way == 0)
        await board.store.write(ledger.pledge, terms)
        node.notice("Pledge recorded. You will get a letter once the sysop has seen the money.")
    return None


async def _ask_amount(board: Board, node: Node) -> Money | None:
    suggested = board.config.suggested_donation
    question = f"How much are you sending? Enter alone means {suggested}."
    prompt = question
    while (typed := await ask(node, "Pledge", prompt, _LONGEST_AMOUNT)) is not None:
        try:
            return read_gift(typed, suggested.currency) if typed else suggested
        except Refused as refused:
            prompt = f"Sorry: {refused}.\n\n{question}"
    return None


async def _withdraw(board: Board, node: Node, standing: Standing) -> None:
    for pledge in standing.pledges:
        question = f"Withdraw your pledge of {money_of(pledge.terms)}, made on {pledge.terms.day}?"
        if node.caller.member and await confirm(node, "Pledge", question):
            await board.store.write(ledger.withdraw, node.caller.member.id, pledge.id)
            return


async def _switch_anonymity(board: Board, node: Node, standing: Standing) -> None:
    if node.caller.member:
        await board.store.write(ledger.choose_thanks, node.caller.member.id, not standing.public)


async def _list_thanks(board: Board, node: Node, standing: Standing) -> None:
    if standing.thanked:
        await choose(node, "With thanks to", [donor.name for donor in standing.thanked])


_ACTIONS = {"p": _pledge, "w": _withdraw, "a": _switch_anonymity, "t": _list_thanks}
