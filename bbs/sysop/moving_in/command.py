"""bbs users import"""

import sys
from typing import Any, BinaryIO

import click

from bbs.store.people.password_codes import GOOD_FOR_DAYS
from bbs.sysop.commands import Command, CommandContext, plain, print_rows, with_format
from bbs.sysop.moving_in.plan import Plan, carry_out, make_plan
from bbs.sysop.moving_in.roll import ROLL, Field, Roll, read_roll
from bbs.text import Refused, counted
from bbs.text.tables.table import MAX_BYTES

MAX_MEMBERS = 10_000
"""They go in by one transaction, for which a running board's writes must wait."""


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
@click.option("--new-codes", is_flag=True, help="Renew the unused codes of those in FILE.")
@click.option("--dry-run", is_flag=True, help="Show what it would do, and change nothing.")
@click.option("--yes", "-y", is_flag=True, help="Don't ask first.")
@with_format
def import_(context: CommandContext, file: BinaryIO, new_codes: bool, **given: Any) -> None:
    """Add the members in a CSV file, and print a code for each that sets their password once.

    It is all or nothing. Only the codes go to standard output.
    """
    try:
        chosen = ROLL.read_map(given["columns"])
        roll = read_roll(file.read(MAX_BYTES + 1), chosen, given["date_format"])
        if len(roll.newcomers) > MAX_MEMBERS:
            raise Refused(f"the file has over {MAX_MEMBERS:,} members; {ROLL.if_too_big}")
    except Refused as refused:
        raise Refused(f"{refused}. Nothing was imported.") from None
    plan = context.database.read(make_plan, roll, context.calendar, new_codes)
    _show(roll, plan)
    if plan.mistakes:
        raise Refused(f"mend {counted(len(plan.mistakes), 'line')} first. Nothing was imported.")
    if given["dry_run"]:
        _say(f"This was a dry run. It would {_summary(plan)}.")
        return
    codes = {}
    if plan.added or plan.new_codes:
        if not given["yes"]:
            _ask(plan)
        codes = context.act(carry_out, roll, new_codes, plan)
    print_rows(given["form"], ("handle", "code"), codes.items())
    renewals = f" Renewed {counted(len(plan.new_codes), 'code')}." if plan.new_codes else ""
    _say(f"Added {counted(len(plan.added), 'member')}.{renewals}")
    if codes:
        _say(f"Send each their code. It is shown only now, and lapses in {GOOD_FOR_DAYS} days.")


def _show(roll: Roll, plan: Plan) -> None:
    sources = [f"{field} from {heading!r}" for field, heading in roll.headings.items()]
    _say(f"Reading {', '.join(sources)}, below line {roll.headings_line}.")
    if roll.unread_headings:
        _say(f"Not reading {', '.join(map(repr, roll.unread_headings))}; --map picks a column.")
    for remark in sorted(plan.mistakes or plan.remarks):
        _say(f"line {remark.line}: {remark.text}")


def _summary(plan: Plan) -> str:
    renewals = f" and renew {counted(len(plan.new_codes), 'code')}" if plan.new_codes else ""
    return f"add {counted(len(plan.added), 'member')}{renewals}"


def _ask(plan: Plan) -> None:
    _say(f"{_summary(plan).capitalize()}? [y/N]")
    # click.confirm would write a space among the codes, on standard output.
    if sys.stdin.readline().strip().lower() not in ("y", "yes"):
        raise Refused("nothing was imported. Answer y, or give --yes.")


def _say(text: str) -> None:
    click.echo(plain(text), err=True)
