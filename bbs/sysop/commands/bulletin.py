"""`bbs bulletin`."""

import click

from bbs.doors.kit import Refused, at_once
from bbs.store import bulletins, letters
from bbs.sysop.bulletin import formats, job
from bbs.sysop.bulletin.edition import ONE_DAY, Edition
from bbs.sysop.commands.output import print_rows, with_format
from bbs.sysop.commands.site import Site, with_site


@click.group()
def bulletin() -> None:
    """Write and read the nightly bulletins."""


@bulletin.command()
@click.option("--date", "day", metavar="YYYY-MM-DD", help="Yesterday, unless given.")
@with_site
def run(site: Site, day: str | None) -> None:
    """Write a day's bulletin now, in place of any that it has.

    Today's is a preview: it settles no challenge, and tonight's run replaces it.
    """
    config, now = site.config, site.now()
    when = job.read_day(day) if day else job.today(config, now) - ONE_DAY
    edition = Edition(config, site.catalog, when, now)
    site.act(job.order, edition)
    written, verdicts = site.database.read(job.draft, edition)
    site.database.write(letters.send_once, verdicts, now)
    site.database.write(bulletins.put, written, now)
    files = at_once(formats.files(written, config.board))
    job.save(site.home.bulletins, files)
    site.database.write(bulletins.mark_published, written)
    for name in files:
        click.echo(site.home.bulletins / name)


def _days(site: Site) -> dict[str, bool]:
    return site.database.read(bulletins.days, str(job.today(site.config, site.now())))


@bulletin.command("list")
@with_format
@with_site
def list_(site: Site, form: str | None) -> None:
    """List the days that have one, the newest first."""
    print_rows(form, ("date", "final"), _days(site).items())


@bulletin.command()
@click.option("--date", "day", metavar="YYYY-MM-DD", help="The latest, unless given.")
@with_site
def show(site: Site, day: str | None) -> None:
    """Print a bulletin as text."""
    name = str(job.read_day(day)) if day else max(_days(site), default="")
    if not (found := site.database.read(bulletins.get, name)):
        raise Refused(f"there is no bulletin{f' for {day}' if day else ''}; try `bbs bulletin run`")
    click.echo(formats.as_text(found, site.config.board), nl=False)
