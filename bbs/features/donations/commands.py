"""`bbs donations`."""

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
from bbs.features.donations.importing.table import MAX_BYTES
from bbs.features.donations.ledger import money_of
from bbs.store import donations as stored
from bbs.store import texts, users
from bbs.store.community.donations import Donation, Status, Terms
from bbs.sysop.commands import CommandContext, Group, Value, print_rows, with_format
from bbs.text import Refused, counted
from bbs.text.money import read_currency, read_gift
from bbs.text.tidying import tidy_prose
from bbs.text.words import key_of

_COLUMNS = ("id", "status", "date", "handle", "name", "amount", "currency", "public", "note")
_FOR_PROGRAMS = ("minor_units", "imported")
_MARKS = {"point": ".", "comma": ","}

_donation = click.argument("donation_id", metavar="ID", type=click.IntRange(1, 1 << 62))


donations = Group("donations", "Keep the books. The board itself handles no payments.")


@donations.command("list")
@click.option("--status", type=click.Choice([Status.PLEDGED.value, Status.CONFIRMED.value]))
@with_format
def list_(context: CommandContext, status: str | None, form: str | None) -> None:
    """List pledges, and then donations, the newest first."""
    found = context.database.stream(stored.each_donation, Status(status) if status else None)
    columns = _COLUMNS + _FOR_PROGRAMS if form else _COLUMNS
    print_rows(form, columns, (_row(donation)[: len(columns)] for donation in found))


def _row(donation: Donation) -> tuple[Value, ...]:
    terms, handle = donation.terms, donation.handle or None
    who = (donation.id, donation.status.value, terms.day, handle, terms.name)
    what = (str(money_of(terms).amount), terms.currency, terms.public, terms.note)
    return (*who, *what, terms.minor_units, donation.imported)


@donations.command()
def total(context: CommandContext) -> None:
    """Print how many donations have come in, and their sum in each currency."""
    click.echo(context.database.read(acts.received))


@donations.command()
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
    _report(context, context.act(acts.enter, terms), "entered")


@donations.command()
@_donation
@click.option("--amount", help="What arrived, if it isn't what was pledged.")
def confirm(context: CommandContext, donation_id: int, amount: str | None) -> None:
    """Confirm that a pledge has been paid."""
    currency = context.database.read(acts.find, donation_id).terms.currency
    money = None if amount is None else read_gift(amount, currency)
    _report(context, context.act(acts.confirm, donation_id, money), "confirmed")


def _report(context: CommandContext, donation: Donation, done: str) -> None:
    in_all = context.database.read(acts.received)
    click.echo(f"Donation {donation.id}, {money_of(donation.terms)}, is {done}. In all, {in_all}.")


@donations.command()
@_donation
def thank(context: CommandContext, donation_id: int) -> None:
    """Put a donor on the thanks list."""
    click.echo(f"{context.act(acts.set_public, donation_id, True).donor} is on the thanks list.")


@donations.command()
@_donation
def hide(context: CommandContext, donation_id: int) -> None:
    """Make a donation anonymous."""
    context.act(acts.set_public, donation_id, False)
    click.echo(f"Donation {donation_id} is anonymous.")


@donations.command()
@_donation
def delete(context: CommandContext, donation_id: int) -> None:
    """Delete a pledge or a donation. No later import brings it back."""
    context.act(acts.delete, donation_id)
    click.echo(f"Donation {donation_id} is deleted.")


@donations.command()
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


@donations.command("import")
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
    added, left_out = (
        counted(len(outcome.added), "donation"),
        counted(len(statement.left_out), "row"),
    )
    repeats = f"{len(outcome.matched):,} matched, {len(outcome.known):,} imported before"
    click.echo(f"{added} added, {repeats}, {left_out} left out.")
