"""The console's page for pledges, donations and the plea."""

from functools import partial

from bbs.ansi import Box, Theme, clip
from bbs.board.donations.ledger import money_of
from bbs.board.donations.money import Money, read_gift
from bbs.board.screens.page import draw_heading
from bbs.board.screens.writing import write_text
from bbs.doors.kit import Refused, ask, confirm, private, tell
from bbs.store import donations as stored
from bbs.store import texts, users
from bbs.store.donations import Donation, Terms
from bbs.sysop import donations
from bbs.sysop.console.desk import Desk
from bbs.sysop.console.listing import MOST_ROWS, Listing, PageAction, RowAction, browse

_LONGEST_AMOUNT = 20
_SHEET = Box(1, 5, 78, 16)


async def review(desk: Desk) -> None:
    total = ""

    async def load() -> list[Donation]:
        nonlocal total
        total = await desk.read(donations.received)
        return await desk.read(stored.listing, limit=MOST_ROWS)

    listing = Listing(
        heading="Donations",
        columns=f"{'Status':<11}{'Day':<12}{'From':<24}{'Amount':>16}  Thanked",
        load=load,
        line=_line,
        detail=lambda donation: f"In all, {total}\n{_detail(donation)}",
        actions=[
            RowAction("c", "confirm", partial(_confirm, desk)),
            PageAction("n", "new", partial(_enter, desk)),
            RowAction("t", "thank or hide", partial(_switch_thanks, desk)),
            RowAction("d", "delete", partial(_delete, desk)),
            PageAction("p", "write the plea", partial(_write_plea, desk)),
        ],
        empty="Nothing yet. Callers can pledge once you have written a plea: press P.",
    )
    await browse(desk, listing)


def _line(donation: Donation) -> str:
    terms, donor = donation.terms, clip(donation.donor or "(nobody)", 23)
    thanked = "by name" if terms.public else "anonymous"
    return f"{donation.status:<11}{terms.day:<12}{donor:<24}{money_of(terms)!s:>16}  {thanked}"


def _detail(donation: Donation) -> str:
    facts = (f"#{donation.id}", "imported" * donation.imported, donation.terms.name)
    return f"{', '.join(filter(None, facts))}\n{donation.terms.note}"


async def _ask_amount(desk: Desk, title: str, usual: Money) -> Money | None:
    prompt = f"How much arrived? Enter alone means {usual}."
    typed = await ask(desk.node, title, prompt, _LONGEST_AMOUNT)
    if typed is None:
        return None
    return read_gift(typed, usual.currency) if typed else usual


async def _confirm(desk: Desk, donation: Donation) -> None:
    if donation.status is not stored.Status.PLEDGED:
        raise Refused("That one is already confirmed.")
    if money := await _ask_amount(desk, f"From {donation.donor}", money_of(donation.terms)):
        await desk.act(donations.confirm, donation.id, money)


async def _enter(desk: Desk) -> None:
    node, board, title = desk.node, desk.board, "New donation"
    name = await ask(
        node, title, "From whom? A handle, a name, or nothing.", donations.LONGEST_NAME
    )
    if name is None or not (
        money := await _ask_amount(desk, title, board.config.suggested_donation)
    ):
        return
    member = await desk.read(users.by_handle, name)
    public = bool(name) and await confirm(node, title, f"Does {name} want to be thanked by name?")
    user_id, name = (member.id, "") if member else (None, name)
    terms = Terms(user_id, name, money.minor, money.currency, str(board.today()), public)
    await desk.act(donations.enter, terms)


async def _switch_thanks(desk: Desk, donation: Donation) -> None:
    question = f"Put {donation.donor} on the thanks list, for every caller to see?"
    if donation.terms.public or not donation.donor or await confirm(desk.node, "Thanks", question):
        await desk.act(donations.set_public, donation.id, not donation.terms.public)


async def _delete(desk: Desk, donation: Donation) -> None:
    question = f"Delete {money_of(donation.terms)} from {donation.donor or 'nobody'} for good?"
    if await confirm(desk.node, "Delete", question):
        await desk.act(donations.delete, donation.id)


async def _write_plea(desk: Desk) -> None:
    node, text = desk.node, (await desk.read(texts.get, stored.PLEA)).text
    with private(node, "Tab save  Esc cancel  Ctrl+U clear") as screen:
        draw_heading(screen, "The plea", "Sysop")
        advice = "Say why you ask, and how to pay. Leave it empty to take no donations."
        screen.write(_SHEET.x + 1, _SHEET.y - 1, advice, Theme.TEXT)
        limit = donations.LONGEST_PLEA
        while (
            typed := await write_text(node, screen, _SHEET, limit, text, paragraphs=True)
        ) is not None:
            try:
                await desk.act(donations.set_plea, text := typed)
            except Refused as refused:
                await tell(node, "Not saved", str(refused))
            else:
                node.notice("The plea is saved." if text else "No donations are being taken.")
                return
