"""The console's page for reviewing postcards."""

from functools import partial

from bbs.ansi import clip
from bbs.board.postcards.cards import Facts, draw_back
from bbs.board.postcards.gazetteer import LONGEST_NAME
from bbs.board.postcards.places import find_place, home_of
from bbs.doors.kit import ask, confirm, private
from bbs.store import postcards as stored
from bbs.store.postcards import Postcard
from bbs.sysop import postcards
from bbs.sysop.console.desk import Desk
from bbs.sysop.console.listing import MOST_ROWS, Listing, RowAction, browse


async def review(desk: Desk) -> None:
    listing = Listing(
        heading="Postcards",
        columns=f"{'Status':<10}{'From':<16}{'Place':<29}{'km':>7}  Sent",
        load=partial(desk.read, stored.listing, limit=MOST_ROWS),
        line=partial(_line, desk),
        detail=_detail,
        detail_rows=7,
        actions=[
            RowAction("enter", "view", partial(_view, desk)),
            RowAction("a", "approve", partial(_approve, desk)),
            RowAction("x", "reject", partial(_reject, desk)),
            RowAction("r", "reply", partial(_reply, desk)),
            RowAction("p", "place", partial(_place, desk)),
            RowAction("d", "delete", partial(_delete, desk)),
        ],
        empty="The letter box is empty.",
    )
    await browse(desk, listing)


def _line(desk: Desk, card: Postcard) -> str:
    facts = Facts.of(desk.board, card)
    km = "?" if facts.km is None else f"{facts.km:,}"
    writer, place = clip(card.writer, 15), clip(card.writing.place, 29)
    return f"{card.status:<10}{writer:<16}{place:<29}{km:>7}  {facts.sent:%Y-%m-%d}"


def _detail(card: Postcard) -> str:
    """Every word that approving it would publish."""
    reply = f"\nReply: {card.reply}" if card.reply else ""
    return f"{card.writing.place}: {card.writing.message}{reply}"


async def _view(desk: Desk, card: Postcard) -> None:
    with private(desk.node, "Enter back") as screen:
        draw_back(screen, Facts.of(desk.board, card))
        await desk.node.key()


async def _approve(desk: Desk, card: Postcard) -> None:
    await desk.act(postcards.approve, card.id, home_of(desk.board.config))
    desk.node.notice(f"The card from {card.writer} is on the wall.")


async def _reject(desk: Desk, card: Postcard) -> None:
    question = f"Keep this card off the wall? Give {card.writer} a reason, if you like."
    if (reason := await ask(desk.node, "Reject", question, postcards.LONGEST_REPLY)) is not None:
        await desk.act(postcards.reject, card.id, reason)


async def _reply(desk: Desk, card: Postcard) -> None:
    prompt = "Your reply goes on the card, for all who read it."
    text = await ask(desk.node, "Reply", prompt, postcards.LONGEST_REPLY, card.reply)
    if text is not None:
        await desk.act(postcards.reply, card.id, text)


async def _place(desk: Desk, card: Postcard) -> None:
    prompt = "A town, or a name and position: Hilton, NY @ 43.29, -77.79"
    if typed := await ask(desk.node, "Place", prompt, LONGEST_NAME + 20, card.writing.place):
        await desk.act(postcards.move, card.id, find_place(typed))


async def _delete(desk: Desk, card: Postcard) -> None:
    if await confirm(desk.node, "Delete", f"Delete the card from {card.writer} for good?"):
        await desk.act(postcards.delete, card.id)
