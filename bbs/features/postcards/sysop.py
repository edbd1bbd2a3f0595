"""The sysop's list of postcards."""

from dataclasses import dataclass

import click
from typing_extensions import override

from bbs.ansi import Key
from bbs.board.pages import Page
from bbs.board.play.board import Board
from bbs.features.postcards import acts
from bbs.features.postcards.atlas.gazetteer import MAX_NAME_LENGTH
from bbs.features.postcards.atlas.places import find_place, home_of, km_from
from bbs.features.postcards.cards import Facts, draw_back
from bbs.features.postcards.content import postcard, writer_of
from bbs.store.community import postcards as stored
from bbs.store.community.postcards import Postcard, Status
from bbs.sysop.actor import Setup
from bbs.sysop.admin import Act, AdminList, Answer, Confirm, ConsoleKey, Report, numbered
from bbs.sysop.commands import (
    NUMBER,
    Command,
    CommandContext,
    Value,
    timestamp,
)
from bbs.sysop.session import ConsoleSession
from bbs.ui import Binding, Column, Content, Words


def _values(setup: Setup, card: Postcard) -> tuple[Value, ...]:
    home = home_of(setup.config)
    writing = card.writing
    handle = card.writer if card.user_id else None
    row = (card.id, card.status.value, handle, timestamp(card.at), writing.door or None)
    words = (writing.place, km_from(home, writing), writing.message, card.reply)
    return (*row, *words, writing.latitude, writing.longitude)


@click.command(cls=Command)
@click.argument("card_id", metavar="ID", type=NUMBER)
def show(context: CommandContext, card_id: int) -> None:
    """Print one postcard in full."""
    card = context.database.read(acts.find, card_id)
    click.echo(f"From {card.writer}, {card.writing.place} ({card.status})\n{card.writing.message}")
    if card.reply:
        click.echo(f"Reply: {card.reply}")


def _cells(board: Board, card: Postcard) -> list[Words]:
    facts = Facts.of(board, card)
    km = "?" if facts.km is None else f"{facts.km:,}"
    return [card.status, writer_of(card), card.writing.place, km, f" {facts.sent:%Y-%m-%d}"]


def _detail(board: Board, card: Postcard) -> str:
    """Every word that approving it would publish."""
    reply = f"\nReply: {card.reply}" if card.reply else ""
    return f"{card.writing.place}: {card.writing.message}{reply}"


@dataclass
class _CardPage(Page[ConsoleSession]):
    """The back of one card. Any key closes it."""

    facts: Facts
    back = ""

    @override
    def content(self) -> Content:
        return [postcard(self.facts)]

    @override
    def draw(self) -> None:
        draw_back(self.screen, self.facts)

    @override
    def bindings(self) -> list[Binding]:
        return [Binding("enter", "back", self.close)]

    @override
    async def press_unbound(self, key: Key) -> None:
        self.close()


async def _view(session: ConsoleSession, card: Postcard) -> None:
    await _CardPage(session, session.node, Facts.of(session.board, card))


POSTCARDS = AdminList[Postcard](
    name="postcards",
    about="Review callers' postcards.",
    reports=[
        Report(
            about="List postcards: those that wait, and then the newest.",
            rows=lambda db, setup, status=None, limit=-1: stored.each_card(
                db, Status(status) if status else None, limit
            ),
            filters=[click.Option(["--status"], type=click.Choice([*map(str, Status)]))],
            fields=("id", "status", "handle", "sent", "door", "place", "km", "message", "reply"),
            extra_fields=("latitude", "longitude"),
            values=_values,
        )
    ],
    actions=[
        ConsoleKey("enter", "view", _view),
        Act(
            name="approve",
            about="Hang a postcard on the wall.",
            key="a",
            label="approve",
            run=acts.approve,
            subject=numbered(),
        ),
        Act(
            name="reject",
            about="Keep a postcard off the wall, or take it down.",
            key="x",
            label="reject",
            run=acts.reject,
            subject=numbered(),
            questions=[
                Answer(
                    click.Option(["--reason"], default="", help="For the letter to its writer."),
                    "Keep this card off the wall? Give {row.writer} a reason, if you like.",
                    acts.MAX_REPLY_LENGTH,
                    may_be_empty=True,
                )
            ],
        ),
        Act(
            name="reply",
            about="Write a reply on a postcard. An empty TEXT removes it.",
            key="r",
            label="reply",
            run=acts.reply,
            subject=numbered(),
            questions=[
                Answer(
                    click.Argument(["text"]),
                    "Your reply goes on the card, for all who read it.",
                    acts.MAX_REPLY_LENGTH,
                    initial="{row.reply}",
                    may_be_empty=True,
                )
            ],
        ),
        Act(
            name="place",
            about='Correct a postcard\'s place. WHERE is a town, or "Name @ latitude, longitude".',
            key="p",
            label="place",
            run=acts.move,
            subject=numbered(),
            questions=[
                Answer(
                    click.Argument(["where"]),
                    "A town, or a name and position: Hilton, NY @ 43.29, -77.79",
                    MAX_NAME_LENGTH + 20,
                    initial="{row.writing.place}",
                    read=find_place,
                )
            ],
        ),
        Act(
            name="delete",
            about="Delete a postcard for good.",
            key="d",
            label="delete",
            run=acts.delete,
            subject=numbered(),
            questions=[Confirm("Delete the card from {row.writer} for good?")],
        ),
    ],
    title="Postcards",
    columns=(
        Column("Status", 9, spoken=""),
        Column("From", 15),
        Column("Place", 28),
        Column("km", 7, right=True),
        Column(" Sent"),
    ),
    cells=_cells,
    detail=_detail,
    detail_rows=7,
    empty="The letter box is empty.",
)
