"""`bbs talk`."""

import click

from bbs.features.talk import acts
from bbs.store.community import chat
from bbs.store.people import mail
from bbs.sysop.commands import (
    NUMBER,
    CommandContext,
    Group,
    print_rows,
    timestamp,
    with_format,
)
from bbs.text import counted

talk = Group("talk", "Moderate the chat room and reported letters.")
_number = click.argument("number", metavar="ID", type=NUMBER)


@talk.command("list")
@with_format
def list_lines(context: CommandContext, form: str | None) -> None:
    """List the chat room's lines, newest first. Only a guest's has an address."""
    found = reversed(context.database.read(chat.recent))
    rows = ((x.id, x.handle, x.address_group or None, timestamp(x.at), x.text) for x in found)
    print_rows(form, ("id", "handle", "address", "at", "text"), rows)


@talk.command("delete")
@_number
def delete_line(context: CommandContext, number: int) -> None:
    """Delete a line from the chat room."""
    context.act(acts.delete_line, number)
    click.echo(f"Deleted line {number}.")


@talk.command("reports")
@with_format
def list_reports(context: CommandContext, form: str | None) -> None:
    """List the letters that their readers have reported."""
    found = context.database.read(mail.reported)
    rows = ((x.id, x.writer, x.reader, timestamp(x.at), x.text) for x in found)
    print_rows(form, ("id", "from", "to", "at", "text"), rows)


@talk.command("settle")
@_number
@click.option("--delete", is_flag=True, help="Delete the letter too.")
def settle_report(context: CommandContext, number: int, delete: bool) -> None:
    """Take a letter off the list of reports."""
    context.act(acts.settle_report, number, delete=delete)
    click.echo(f"{'Deleted' if delete else 'Kept'} letter {number}.")


@talk.command("purge")
@click.argument("who", metavar="HANDLE_OR_ADDRESS")
def purge(context: CommandContext, who: str) -> None:
    """Delete a member's chat lines and letters, or the lines of the guests at an address."""
    click.echo(f"Deleted {counted(context.act(acts.purge, who), 'message')}.")
