"""A caller reads the plea, records a pledge, and chooses whether to be thanked by name."""

from collections.abc import Awaitable, Callable
from functools import partial

from typing_extensions import override

from bbs.board.pages import POSTS, Allowance, Membership, Node, Text, offer_signup
from bbs.board.services.events import Reached, Refreshed
from bbs.features.donations import ledger, view
from bbs.features.donations.ledger import Standing, money_of
from bbs.store import StoreError
from bbs.store.community.donations import Terms
from bbs.text import Refused
from bbs.text.money import Money, read_gift
from bbs.ui import Binding, Content, ask, choose, confirm, tell

_PLEDGES = Allowance("pledges", POSTS)
_ABOUT = """

Rush Hour was shareware. Its author asked for $5, and offered to tell whoever
sent it how many donations he had had. This board keeps the same promise.

The board handles no payments, and never asks for a card or account number.
Pay the way the sysop's note says, with your handle in the payment's message.
Then record it here. Once the sysop has seen the money, you get a letter.

Only the sysop sees how much anyone gave.
"""

_MAX_AMOUNT_LENGTH = 20


class Donations(Text[Membership]):
    """It sets no activity, since who's on mustn't give away a donor who stays anonymous."""

    title = "Donations"
    about = _ABOUT
    height = view.PLEA_ROWS
    stale_after = Reached, Refreshed

    @override
    async def load(self) -> None:
        self.standing = await self.board.store.read(ledger.standing, self.node.caller.member_id)
        self.length = len(view.plea_lines(self.standing))
        self.scroll(0)

    @override
    def bindings(self) -> list[Binding]:
        standing = self.standing
        do = self._do
        everyone = "The whole thanks list"
        naming = "be anonymous" if standing.public else "be named"
        return [
            Binding("p", "pledge", partial(do, _pledge), "Record a pledge", standing.plea),
            Binding("w", "withdraw", partial(do, _withdraw), "Withdraw a pledge", standing.pledges),
            Binding("a", naming, partial(do, _switch_anonymity), "Be named, or not", standing.own),
            Binding("t", "thanks list", partial(do, _list_thanks), everyone, standing.thanked),
            self.scrolls(hinted=False),
        ]

    async def _do(self, action: Callable[[Membership, Node, Standing], Awaitable[None]]) -> None:
        try:
            await action(self.board, self.node, self.standing)
        except Refused as refused:
            await tell(self.node, "Donations", str(refused))
        except StoreError:
            await tell(
                self.node, "Not saved", "The board can't save just now. Try again in a moment."
            )
        await self.load()

    @override
    def content(self) -> Content:
        config = self.board.config
        return view.content(self.standing, config.board.sysop, config.suggested_donation, self.top)


async def _pledge(board: Membership, node: Node, standing: Standing) -> None:
    if not standing.plea:
        return node.notice("No donations are being taken.")
    if not node.caller.member:
        await offer_signup(board, node, "Pledges are for members, so that we can write back.")
    if not node.caller.member or not (money := await _ask_amount(board, node)):
        return None
    ways = [f"Thank me as {node.caller.handle}", "Let me stay anonymous"]
    way = await choose(node, f"Pledge {money}", ways, int(bool(standing.own) > standing.public))
    if way is not None and board.chatter.allows(node, _PLEDGES):
        day = board.calendar.today().isoformat()
        terms = Terms(node.caller.member_id, "", money.minor, money.currency, day, public=way == 0)
        await board.store.write(ledger.pledge, terms)
        node.notice("Pledge recorded. You will get a letter once the sysop has seen the money.")
    return None


async def _ask_amount(board: Membership, node: Node) -> Money | None:
    suggested = board.config.suggested_donation
    question = f"How much are you sending? Enter alone means {suggested}."
    prompt = question
    while (typed := await ask(node, "Pledge", prompt, _MAX_AMOUNT_LENGTH)) is not None:
        try:
            return read_gift(typed, suggested.currency) if typed else suggested
        except Refused as refused:
            prompt = f"Sorry: {refused}.\n\n{question}"
    return None


async def _withdraw(board: Membership, node: Node, standing: Standing) -> None:
    for pledge in standing.pledges:
        question = f"Withdraw your pledge of {money_of(pledge.terms)}, made on {pledge.terms.day}?"
        if node.caller.member and await confirm(node, "Pledge", question):
            await board.store.write(ledger.withdraw, node.caller.member.id, pledge.id)
            return


async def _switch_anonymity(board: Membership, node: Node, standing: Standing) -> None:
    if node.caller.member:
        await board.store.write(ledger.choose_thanks, node.caller.member.id, not standing.public)


async def _list_thanks(board: Membership, node: Node, standing: Standing) -> None:
    if standing.thanked:
        await choose(node, "With thanks to", [donor.name for donor in standing.thanked])
