"""bbs check, backup and restore"""

import os
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

import click

from bbs.board.config import Config
from bbs.board.home import Home
from bbs.board.pictures import Pictures
from bbs.board.postcards.places import home_of
from bbs.doors.kit import Refused, counted
from bbs.net.host_keys import HOST_KEYS, BadHostKey, read_host_key
from bbs.store.database import StoreError, check_file, check_sqlite
from bbs.sysop import acts
from bbs.sysop.backup import backup_failure, make_backup, restore_backup, settings_cautions
from bbs.sysop.commands.site import Site, with_site


@click.command()
@with_site
def check(site: Site) -> None:
    """Check the settings, doors, art, host keys and database. Changes nothing."""
    check_sqlite()
    catalog, home = site.catalog, site.home
    if home.folder.exists() and not os.access(home.folder, os.W_OK):
        raise Refused(f"the folder {home.folder} is read-only for this user")
    home_of(site.config)
    problems = [*catalog.complaints, *_network_problems(site.config), *_key_problems(home)]
    problems += signs_of_loss(home) + backup_failure(home)
    Pictures(home.art, catalog.doors.values(), problems)
    if home.has_database:
        try:
            problems += [f"database: {problem}" for problem in check_file(home.database)]
        except StoreError as error:
            problems.append(f"the database can't be used: {error}")
    for problem in problems:
        click.echo(problem)
    if problems:
        raise Refused(f"{counted(len(problems), 'problem')} in {home.folder}")
    database = "sound" if home.has_database else f"not made yet in {home.folder}"
    click.echo(
        f"OK: the settings read, {len(catalog.doors)} doors load, the database is {database}."
    )


def _network_problems(config: Config) -> Iterator[str]:
    """Not refused on reading, since the options of `serve` may override them."""
    network, file = config.network, config.file
    if network.telnet_port == network.ssh_port != 0:
        yield str(file.mistake(("network", "ssh_port"), "telnet has that port too"))
    if re.fullmatch(r"[^:]+:\d+", network.host):
        yield str(file.mistake(("network", "host"), "the port goes in telnet_port or ssh_port"))


def _key_problems(home: Home) -> Iterator[str]:
    for path in filter(Path.exists, (home.folder / name for name in HOST_KEYS)):
        try:
            read_host_key(path)
        except BadHostKey as error:
            yield str(error)


def signs_of_loss(home: Home) -> list[str]:
    if home.has_database or not any(home.backups.glob("*.zip")):
        return []
    return [f"{home.database} is missing or empty; `bbs restore` takes a file from {home.backups}"]


def caution(problems: Iterable[str]) -> None:
    for problem in problems:
        click.echo(f"Warning: {problem}", err=True)


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
@with_site
def backup(site: Site, file: Path) -> None:
    """Copy the whole board to FILE, a zip. The board may be running."""
    made = make_backup(site.home, file)
    click.echo(f"Backed up to {file}: {site.home.folder}, with {counted(made.members, 'member')}.")
    caution(made.cautions)


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@with_site
def restore(site: Site, file: Path) -> None:
    """Check the backup FILE, and then put it in place of a stopped board."""
    aside = restore_backup(site.home, file, site.clock.now())
    site.act(acts.note, "restore", file.name)
    click.echo(f"Restored {file}." + (f" What was there is in {aside}." if aside else ""))
    caution(settings_cautions(site.home))
    if (owner := site.home.folder.stat().st_uid) != os.geteuid():
        mend = f"chown -R {owner} {site.home.folder}"
        caution([f"the files are now yours and not the folder's owner's; `{mend}` mends that"])
