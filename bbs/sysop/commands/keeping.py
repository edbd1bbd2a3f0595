"""bbs check, backup and restore"""

from pathlib import Path

import click

from bbs.board.pictures import Pictures
from bbs.board.postcards.places import home_of
from bbs.doors.kit import Refused, counted
from bbs.store.database import check_file
from bbs.sysop import acts
from bbs.sysop.backup import make_backup, restore_backup
from bbs.sysop.commands.site import Site, with_site


@click.command()
@with_site
def check(site: Site) -> None:
    """Check the settings, doors, art and database. Changes nothing."""
    catalog, home = site.catalog, site.home
    home_of(site.config)
    problems = list(catalog.complaints)
    Pictures(home.art, catalog.doors.values(), problems)
    if home.database.exists():
        problems += [f"database: {problem}" for problem in check_file(home.database)]
    for problem in problems:
        click.echo(problem)
    if problems:
        raise Refused(f"{counted(len(problems), 'problem')} in {home.folder}")
    database = "sound" if home.database.exists() else f"not made yet in {home.folder}"
    click.echo(
        f"OK: the settings read, {len(catalog.doors)} doors load, the database is {database}."
    )


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
@with_site
def backup(site: Site, file: Path) -> None:
    """Copy the whole board to FILE, a zip. The board may be running."""
    make_backup(site.home, file)
    click.echo(f"Backed up to {file}.")


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@with_site
def restore(site: Site, file: Path) -> None:
    """Check the backup FILE, and then put it in place of a stopped board."""
    aside = restore_backup(site.home, file, site.clock.now())
    site.act(acts.note, "restore", file.name)
    click.echo(f"Restored {file}." + (f" What was there is in {aside}." if aside else ""))
