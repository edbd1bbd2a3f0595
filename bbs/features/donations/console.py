"""The console's page for pledges, donations and the plea."""

from functools import partial

from bbs.ansi import Box, Theme, clip
from bbs.board.pages import Binding, Form, ask, confirm, draw_heading, tell
from bbs.features.donations import acts as donations
from bbs.features.donations.ledger import money_of
from bbs.store import donations as stored
from bbs.store import texts, users
from bbs.store.community.donations import Donation, Terms
from bbs.sysop.console.listing import MAX_ROWS, Listing, RowAction
from bbs.sysop.session import ConsoleSession
from bbs.text import Refused
from bbs.text.money import Money, read_gift

_MAX_AMOUNT_LENGTH = 20
_SHEET = Box(1, 5, 78, 16)


async def review(session: ConsoleSession) -> None:
    total = ""

    async def load() -> list[Donation]:
        nonlocal total
        total = await session.read(donations.received)
        return await session.read(stored.listing, limit=MAX_ROWS)

    await Listing(
        session,
        session.node,
        title="Donations",
        columns=f"{'Status':<11}{'Day':<12}{'From':<24}{'Amount':>16}  Thanked",
        fetch=load,
        describe=_line,
        detail=lambda donation: f"In all, {total}\n{_detail(donation)}",
        actions=[
            RowAction("c", "confirm", partial(_confirm, session)),
            Binding("n", "new", partial(_enter, session)),
            RowAction("t", "thank or hide", partial(_switch_thanks, session)),
            RowAction("d", "delete", partial(_delete, session)),
            Binding("p", "write the plea", partial(_PleaForm, session, session.node)),
        ],
        empty="Nothing yet. Callers can pledge once you have written a plea: press P.",
    )


def _line(donation: Donation) -> str:
    terms, donor = donation.terms, clip(donation.donor or "(nobody)", 23)
    thanked = "by name" if terms.public else "anonymous"
    return f"{donation.status:<11}{terms.day:<12}{donor:<24}{money_of(terms)!s:>16}  {thanked}"


def _detail(donation: Donation) -> str:
    facts = (f"#{donation.id}", "imported" * donation.imported, donation.terms.name)
    return f"{', '.join(filter(None, facts))}\n{donation.terms.note}"


async def _ask_amount(session: ConsoleSession, title: str, usual: Money) -> Money | None:
    prompt = f"How much arrived? Enter alone means {usual}."
    typed = await ask(session.node, title, prompt, _MAX_AMOUNT_LENGTH)
    if typed is None:
        return None
    return read_gift(typed, usual.currency) if typed else usual


async def _confirm(session: ConsoleSession, donation: Donation) -> None:
    if donation.status is not stored.Status.PLEDGED:
        raise Refused("That one is already confirmed.")
    if money := await _ask_amount(session, f"From {donation.donor}", money_of(donation.terms)):
        await session.act(donations.confirm, donation.id, money)


async def _enter(session: ConsoleSession) -> None:
    node, board, title = session.node, session.board, "New donation"
    name = await ask(
        node, title, "From whom? A handle, a name, or nothing.", donations.MAX_NAME_LENGTH
    )
    if name is None or not (
        money := await _ask_amount(session, title, board.config.suggested_donation)
    ):
        return
    member = await session.read(users.by_handle, name)
    public = bool(name) and await confirm(node, title, f"Does {name} want to be thanked by name?")
    user_id, name = (member.id, "") if member else (None, name)
    terms = Terms(user_id, name, money.minor, money.currency, str(board.calendar.today()), public)
    await session.act(donations.enter, terms)


async def _switch_thanks(session: ConsoleSession, donation: Donation) -> None:
    question = f"Put {donation.donor} on the thanks list, for every caller to see?"
    if (
        donation.terms.public
        or not donation.donor
        or await confirm(session.node, "Thanks", question)
    ):
        await session.act(donations.set_public, donation.id, not donation.terms.public)


async def _delete(session: ConsoleSession, donation: Donation) -> None:
    question = f"Delete {money_of(donation.terms)} from {donation.donor or 'nobody'} for good?"
    if await confirm(session.node, "Delete", question):
        await session.act(donations.delete, donation.id)


class _PleaForm(Form[ConsoleSession]):
    """An empty plea stops donations."""

    sheet, limit, paragraphs, verb = _SHEET, donations.MAX_PLEA_LENGTH, True, "save"

    edits_stored_text = True

    async def load(self) -> None:
        self.start((await self.board.read(texts.get, stored.PLEA)).text)
        draw_heading(self.screen, "The plea", "Sysop")
        advice = "Say why you ask, and how to pay. Leave it empty to take no donations."
        self.screen.write(_SHEET.x + 1, _SHEET.y - 1, advice, Theme.TEXT)

    async def refuse(self, reason: str) -> None:
        await tell(self.node, "Not saved", reason)

    async def send(self, text: str) -> None:
        await self.board.act(donations.set_plea, text)
        self.node.notice("The plea is saved." if text else "No donations are being taken.")
        self.close()
