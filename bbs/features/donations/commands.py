"""The commands that enter and import donations, add them up, and set the plea."""

from typing import Any, BinaryIO

import click

from bbs.board.setup.calendar import read_day
from bbs.features.donations import acts
from bbs.features.donations.importing import booking
from bbs.features.donations.importing.columns import Field, read_map
from bbs.features.donations.importing.statement import (
    NOT_UNDERSTOOD,
    Options,
    Statement,
    read_statement,
)
from bbs.features.donations.ledger import money_of
from bbs.store import texts, users
from bbs.store.community import donations as stored
from bbs.store.community.donations import Status, Terms
from bbs.sysop.commands import Command, CommandContext
from bbs.text import Refused, counted
from bbs.text.currencies import read_currency
from bbs.text.money import read_gift
from bbs.text.tables.table import MAX_BYTES
from bbs.text.tidying import tidy_prose
from bbs.text.words import key_of

_MARKS = {"point": ".", "comma": ","}


@click.command(cls=Command)
def total(context: CommandContext) -> None:
    """Print how many donations have come in, and their sum in each currency."""
    click.echo(context.database.read(acts.received))


@click.command(cls=Command)
@click.argument("amount")
@click.option("--handle", help="The member who gave it. They get a letter of thanks.")
@click.option("--name", default="", help="A donor who is no member.")
@click.option("--date", "day", metavar="YYYY-MM-DD", help="Today, unless given.")
@click.option("--note", default="", help="For your eyes only.")
@click.option("--public", is_flag=True, help="Put the donor on the thanks list.")
def add(
    context: CommandContext,
    amount: str,
    handle: str | None,
    name: str,
    day: str | None,
    note: str,
    public: bool,
) -> None:
    """Enter a donation that has arrived. AMOUNT is like 5, '$12.50' or '4,50 EUR'."""
    money = read_gift(amount, context.config.suggested_donation.currency)
    member = context.database.read(users.by_handle, handle) if handle else None
    if handle and not member:
        raise Refused(f"there is no member {handle!r}; for anyone else use --name")
    when = read_day(day) if day else context.calendar.today()
    user_id = member.id if member else None
    terms = Terms(user_id, name.strip(), money.minor, money.currency, str(when), public, note)
    click.echo(context.act(acts.enter, terms))


@click.command(cls=Command)
@click.argument("file", type=click.File("rb"), required=False)
@click.option("--clear", is_flag=True, help="Stop taking donations.")
def plea(context: CommandContext, file: BinaryIO | None, clear: bool) -> None:
    """Print the plea, or set it from FILE (- is standard input)."""
    if file and clear:
        raise Refused("give either a FILE or --clear")
    text = tidy_prose(file.read(MAX_BYTES)) if file else ""
    if file and not text.strip():
        raise Refused("the file is empty; to stop taking donations, use --clear")
    if file or clear:
        context.act(acts.set_plea, text)
    click.echo(
        context.database.read(texts.get, stored.PLEA).text or "No donations are being taken."
    )


@click.command("import", cls=Command)
@click.argument("file", type=click.File("rb"))
@click.option(
    "--map",
    "columns",
    multiple=True,
    metavar="FIELD=HEADING",
    help=f"A column by its heading or number. The fields: {', '.join(Field)}.",
)
@click.option("--date-format", help="dmy, mdy, ymd, or a pattern such as %d/%m/%Y.")
@click.option("--decimal", type=click.Choice(list(_MARKS)), help="The decimal mark.")
@click.option("--currency", help="For amounts that name none. The board's, unless given.")
@click.option("--public", is_flag=True, help="Thank donors by name where the file doesn't say.")
@click.option(
    "--accept",
    multiple=True,
    metavar="LINE|LABEL",
    help="Book a row that was left out, or all with this type or status.",
)
@click.option("--dry-run", is_flag=True, help="Report, and change nothing.")
def import_(context: CommandContext, file: BinaryIO, dry_run: bool, **given: Any) -> None:
    """Enter the donations in a payment service's or a spreadsheet's CSV file.

    It is all or nothing, and what was imported before is not added again.
    """
    usual = context.config.suggested_donation.currency
    options = Options(
        currency=read_currency(given["currency"] or usual, usual),
        columns=read_map(given["columns"]),
        date_format=given["date_format"],
        decimal_mark=_MARKS.get(given["decimal"]),
        thank=given["public"],
        accepted={
            key_of(each) or each.strip() for option in given["accept"] for each in option.split(",")
        },
    )
    try:
        statement = read_statement(file.read(MAX_BYTES + 1), options)
    except Refused as refused:
        raise Refused(f"{refused}. Nothing was imported.") from None
    if dry_run:
        _print_outcome(statement, context.database.read(booking.plan, statement))
        click.echo("This was a dry run: nothing has changed.")
    else:
        _print_outcome(statement, context.act(booking.book, statement))


COMMANDS = total, add, plea, import_


def _print_outcome(statement: Statement, outcome: booking.Outcome) -> None:
    notes = [(each.line, f"left out: {each.reason}") for each in statement.left_out]
    for gift in outcome.added:
        notes.append(
            (gift.line, f"added {gift.money} on {gift.day} from {gift.name or 'nobody named'}")
        )
    for gift, earlier in outcome.matched:
        verb = "confirms pledge" if earlier.status is Status.PLEDGED else "is donation"
        notes.append((gift.line, f"{gift.money} {verb} {earlier.id}, from {earlier.donor}"))
    for line, earlier in outcome.refunded:
        books = f"the books still have {money_of(earlier.terms)} as donation {earlier.id}"
        notes.append((line, f"refunded since an earlier import, but {books}"))
    for line, note in sorted(notes):
        click.echo(f"line {line}: {note}")
    if any(each.reason.startswith(NOT_UNDERSTOOD) for each in statement.left_out):
        click.echo(
            "If a row that was not understood is a gift, add --accept with its line or label."
        )
    added = counted(len(outcome.added), "donation")
    left_out = counted(len(statement.left_out), "row")
    repeats = f"{len(outcome.matched):,} matched, {len(outcome.known):,} imported before"
    click.echo(f"{added} added, {repeats}, {left_out} left out.")
