"""`bbs bulletin`."""

import click

from bbs.board.setup.calendar import read_day
from bbs.features.bulletins import formats, job
from bbs.runtime.slices import at_once
from bbs.store import notifications
from bbs.store.community import bulletins
from bbs.sysop.commands import CommandContext, Group, print_rows, with_format
from bbs.sysop.edition import ONE_DAY, Edition
from bbs.text import Refused

bulletin = Group("bulletin", "Write and read the nightly bulletins.")


@bulletin.command()
@click.option("--date", "day", metavar="YYYY-MM-DD", help="Yesterday, unless given.")
def run(context: CommandContext, day: str | None) -> None:
    """Write a day's bulletin now, in place of any that it has.

    Today's is a preview: it settles no challenge, and tonight's run replaces it.
    """
    config = context.config
    now = context.now()
    when = read_day(day) if day else context.calendar.today() - ONE_DAY
    edition = Edition(context.calendar, context.catalog, when, context.features.stories)
    context.act(job.order, edition)
    written, verdicts = context.database.read(job.draft, edition)
    context.database.write(notifications.send_verdicts, verdicts, written.day, now)
    context.database.write(bulletins.put, written, now)
    files = at_once(formats.files(written, config.board, context.catalog))
    job.save(context.data.bulletins, files)
    context.database.write(bulletins.mark_published, written)
    for name in files:
        click.echo(context.data.bulletins / name)


def _days(context: CommandContext) -> dict[str, bool]:
    return context.database.read(bulletins.days, str(context.calendar.today()))


@bulletin.command("list")
@with_format
def list_(context: CommandContext, form: str | None) -> None:
    """List the days that have one, the newest first."""
    print_rows(form, ("date", "final"), _days(context).items())


@bulletin.command()
@click.option("--date", "day", metavar="YYYY-MM-DD", help="The latest, unless given.")
def show(context: CommandContext, day: str | None) -> None:
    """Print a bulletin as text."""
    name = str(read_day(day)) if day else max(_days(context), default="")
    if not (found := context.database.read(bulletins.get, name)):
        raise Refused(f"there is no bulletin{f' for {day}' if day else ''}; try `bbs bulletin run`")
    click.echo(formats.as_text(found, context.config.board), nl=False)
