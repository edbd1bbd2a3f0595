"""The console's page for reviewing postcards."""

from functools import partial

from bbs.ansi import clip
from bbs.board.pages import ask, confirm, private
from bbs.features.postcards import acts as postcards
from bbs.features.postcards.atlas.gazetteer import MAX_NAME_LENGTH
from bbs.features.postcards.atlas.places import find_place, home_of
from bbs.features.postcards.cards import Facts, draw_back
from bbs.store import postcards as stored
from bbs.store.community.postcards import Postcard
from bbs.sysop.console.listing import MAX_ROWS, Listing, RowAction
from bbs.sysop.session import ConsoleSession


async def review(session: ConsoleSession) -> None:
    await Listing(
        session,
        session.node,
        title="Postcards",
        columns=f"{'Status':<10}{'From':<16}{'Place':<29}{'km':>7}  Sent",
        fetch=partial(session.read, stored.listing, limit=MAX_ROWS),
        describe=partial(_line, session),
        detail=_detail,
        detail_rows=7,
        actions=[
            RowAction("enter", "view", partial(_view, session)),
            RowAction("a", "approve", partial(_approve, session)),
            RowAction("x", "reject", partial(_reject, session)),
            RowAction("r", "reply", partial(_reply, session)),
            RowAction("p", "place", partial(_place, session)),
            RowAction("d", "delete", partial(_delete, session)),
        ],
        empty="The letter box is empty.",
    )


def _line(session: ConsoleSession, card: Postcard) -> str:
    facts = Facts.of(session.board, card)
    km = "?" if facts.km is None else f"{facts.km:,}"
    writer, place = clip(card.writer, 15), clip(card.writing.place, 29)
    return f"{card.status:<10}{writer:<16}{place:<29}{km:>7}  {facts.sent:%Y-%m-%d}"


def _detail(card: Postcard) -> str:
    """Every word that approving it would publish."""
    reply = f"\nReply: {card.reply}" if card.reply else ""
    return f"{card.writing.place}: {card.writing.message}{reply}"


async def _view(session: ConsoleSession, card: Postcard) -> None:
    with private(session.node, "Enter back") as screen:
        draw_back(screen, Facts.of(session.board, card))
        await session.node.key()


async def _approve(session: ConsoleSession, card: Postcard) -> None:
    await session.act(postcards.approve, card.id, home_of(session.board.config))
    session.node.notice(f"The card from {card.writer} is on the wall.")


async def _reject(session: ConsoleSession, card: Postcard) -> None:
    question = f"Keep this card off the wall? Give {card.writer} a reason, if you like."
    if (
        reason := await ask(session.node, "Reject", question, postcards.MAX_REPLY_LENGTH)
    ) is not None:
        await session.act(postcards.reject, card.id, reason)


async def _reply(session: ConsoleSession, card: Postcard) -> None:
    prompt = "Your reply goes on the card, for all who read it."
    text = await ask(session.node, "Reply", prompt, postcards.MAX_REPLY_LENGTH, card.reply)
    if text is not None:
        await session.act(postcards.reply, card.id, text)


async def _place(session: ConsoleSession, card: Postcard) -> None:
    prompt = "A town, or a name and position: Hilton, NY @ 43.29, -77.79"
    if typed := await ask(session.node, "Place", prompt, MAX_NAME_LENGTH + 20, card.writing.place):
        await session.act(postcards.move, card.id, find_place(typed))


async def _delete(session: ConsoleSession, card: Postcard) -> None:
    if await confirm(session.node, "Delete", f"Delete the card from {card.writer} for good?"):
        await session.act(postcards.delete, card.id)
