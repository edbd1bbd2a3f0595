"""bbs news, comments, wall and audit"""

from typing import BinaryIO

import click

from bbs.doors.kit.tidying import tidy_prose
from bbs.store import audit as audit_store
from bbs.store import comments as comment_store
from bbs.store import texts
from bbs.store import wall as wall_store
from bbs.sysop import acts
from bbs.sysop.commands.output import NUMBER, plain, print_rows, timestamp, with_format
from bbs.sysop.commands.site import Site, data_option, with_site

_number = click.argument("number", metavar="ID", type=NUMBER)


@click.group()
@data_option
def news() -> None:
    """Show or write the news."""


@news.command()
@with_site
def show(site: Site) -> None:
    """Print the news."""
    for line in site.database.read(texts.get, texts.NEWS).text.split("\n"):
        click.echo(plain(line))


@news.command("set")
@click.argument("file", type=click.File("rb"))
@with_site
def set_news(site: Site, file: BinaryIO) -> None:
    """Take the news from a text FILE, or - for the input. An empty one takes it down."""
    site.act(acts.write_news, tidy_prose(file.read(1 << 20)))
    click.echo("The news has been changed.")


@click.group()
@data_option
def comments() -> None:
    """Read and answer callers' private comments."""


@comments.command("list")
@with_format
@with_site
def list_comments(site: Site, form: str | None) -> None:
    """List the comments, those that wait first."""
    found = site.database.stream(comment_store.each_comment)
    rows = ((c.id, c.handle, timestamp(c.at), c.answer is None, c.text, c.answer) for c in found)
    print_rows(form, ("id", "handle", "at", "waiting", "text", "answer"), rows)


@comments.command()
@_number
@click.argument("text", default="")
@with_site
def answer(site: Site, number: int, text: str) -> None:
    """Send TEXT to a comment's writer. With no TEXT, just mark it as read."""
    site.act(acts.answer_comment, number, text)
    click.echo(f"Comment {number} is {'answered' if text else 'read'}.")


@comments.command("delete")
@_number
@with_site
def delete_comment(site: Site, number: int) -> None:
    """Delete a comment."""
    site.act(acts.delete_comment, number)
    click.echo(f"Deleted comment {number}.")


@click.group()
@data_option
def wall() -> None:
    """List and delete one-liners."""


@wall.command("list")
@with_format
@with_site
def list_wall(site: Site, form: str | None) -> None:
    """List the one-liners, newest first."""
    found = site.database.read(wall_store.latest)
    rows = ((line.id, line.handle, timestamp(line.at), line.text) for line in found)
    print_rows(form, ("id", "handle", "at", "text"), rows)


@wall.command("delete")
@_number
@with_site
def delete_line(site: Site, number: int) -> None:
    """Delete a one-liner."""
    site.act(acts.delete_one_liner, number)
    click.echo(f"Deleted one-liner {number}.")


@click.group()
@data_option
def audit() -> None:
    """Read what sysops have done."""


@audit.command("list")
@with_format
@with_site
def list_audit(site: Site, form: str | None) -> None:
    """List the audit log, newest first."""
    found = site.database.stream(audit_store.each_deed)
    rows = ((timestamp(d.at), d.actor, d.action, d.handle or None, d.detail) for d in found)
    print_rows(form, ("at", "actor", "action", "handle", "detail"), rows)
