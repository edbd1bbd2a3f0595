"""`bbs postcards`."""

import click

from bbs.features.postcards import acts
from bbs.features.postcards.atlas.globe import Place
from bbs.features.postcards.atlas.places import find_place, home_of, km_from
from bbs.store import postcards as stored
from bbs.store.community.postcards import Postcard, Status
from bbs.sysop.commands import (
    CommandContext,
    Group,
    Value,
    print_rows,
    timestamp,
    with_format,
)

_COLUMNS = ("id", "status", "handle", "sent", "door", "place", "km", "message", "reply")
_POSITION = ("latitude", "longitude")

_card = click.argument("card_id", metavar="ID", type=click.IntRange(1, 1 << 62))


postcards = Group("postcards", "Review callers' postcards.")


@postcards.command("list")
@click.option("--status", type=click.Choice([status.value for status in Status]))
@with_format
def list_(context: CommandContext, status: str | None, form: str | None) -> None:
    """List postcards: those that wait, and then the newest."""
    home, columns = home_of(context.config), _COLUMNS + _POSITION if form else _COLUMNS
    cards = context.database.stream(stored.each_card, Status(status) if status else None)
    print_rows(form, columns, (_row(card, home)[: len(columns)] for card in cards))


def _row(card: Postcard, home: Place) -> tuple[Value, ...]:
    writing, handle = card.writing, card.writer if card.user_id else None
    row = (card.id, card.status.value, handle, timestamp(card.at), writing.door or None)
    words = (writing.place, km_from(home, writing), writing.message, card.reply)
    return (*row, *words, writing.latitude, writing.longitude)


@postcards.command()
@_card
def show(context: CommandContext, card_id: int) -> None:
    """Print one postcard in full."""
    card = context.database.read(acts.find, card_id)
    click.echo(f"From {card.writer}, {card.writing.place} ({card.status})\n{card.writing.message}")
    if card.reply:
        click.echo(f"Reply: {card.reply}")


@postcards.command()
@_card
def approve(context: CommandContext, card_id: int) -> None:
    """Hang a postcard on the wall."""
    card = context.act(acts.approve, card_id, home_of(context.config))
    click.echo(f"Postcard {card.id}, from {card.writer}, is on the wall.")


@postcards.command()
@_card
@click.option("--reason", default="", help="For the letter to its writer.")
def reject(context: CommandContext, card_id: int, reason: str) -> None:
    """Keep a postcard off the wall, or take it down."""
    card = context.act(acts.reject, card_id, reason)
    click.echo(f"Postcard {card.id}, from {card.writer}, is rejected.")


@postcards.command()
@_card
@click.argument("text")
def reply(context: CommandContext, card_id: int, text: str) -> None:
    """Write a reply on a postcard. An empty TEXT removes it."""
    card = context.act(acts.reply, card_id, text)
    click.echo(f"Postcard {card.id} has {'your' if card.reply else 'no'} reply on it.")


@postcards.command()
@_card
@click.argument("where")
def place(context: CommandContext, card_id: int, where: str) -> None:
    """Correct a postcard's place. WHERE is a town, or "Name @ latitude, longitude"."""
    writing = context.act(acts.move, card_id, find_place(where)).writing
    km = km_from(home_of(context.config), writing)
    click.echo(f"Postcard {card_id} is from {writing.place}, {km:,} km away.")


@postcards.command()
@_card
def delete(context: CommandContext, card_id: int) -> None:
    """Delete a postcard for good."""
    context.act(acts.delete, card_id)
    click.echo(f"Postcard {card_id} is deleted.")
