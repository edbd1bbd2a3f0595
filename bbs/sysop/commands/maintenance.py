"""bbs check, backup and restore"""

import os
import re
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import click

from bbs.board.setup import listed_boards
from bbs.board.setup.config import Config
from bbs.board.setup.data_folder import DataFolder
from bbs.board.setup.pictures import Pictures
from bbs.board.setup.postings import complaints_about
from bbs.net.ssh.host_keys import HOST_KEYS, BadHostKey, read_host_key
from bbs.store import StoreError
from bbs.store.database import check_file, check_sqlite, read_if_current
from bbs.sysop import acts
from bbs.sysop.backup import make_backup, restore_backup, settings_cautions
from bbs.sysop.commands.context import Command, CommandContext
from bbs.sysop.commands.output import caution
from bbs.sysop.door_folders import Doors, left_out
from bbs.sysop.health import backup_failure
from bbs.text import Refused, counted


@click.command(cls=Command)
def check(context: CommandContext) -> None:
    """Check the settings, doors, art, host keys and database. Changes nothing."""
    check_sqlite()
    catalog = context.catalog
    data = context.data
    if data.folder.exists() and not os.access(data.folder, os.W_OK):
        raise Refused(f"the folder {data.folder} is read-only for this user")
    context.features.check(context.config)
    Pictures(data.art, context.config, catalog)
    problems = [*catalog.complaints, *_network_problems(context.config), *_key_problems(data)]
    problems += signs_of_loss(data) + backup_failure(data)
    problems += complaints_about(data.bulletins)
    if data.has_database:
        try:
            problems += [f"database: {problem}" for problem in check_file(data.database)]
            in_the_data = partial(context.features.examine, config=context.config)
            problems += read_if_current(data.database, in_the_data)
        except StoreError as error:
            problems.append(f"the database can't be used: {error}")
    caution(listed_boards.cautions(context.config.boards))
    for problem in problems:
        click.echo(problem)
    caution(left_out(data, catalog))
    if problems:
        raise Refused(f"{counted(len(problems), 'problem')} in {data.folder}")
    database = "sound" if data.has_database else f"not made yet in {data.folder}"
    click.echo(
        f"OK: the settings read, {len(catalog.doors)} doors load, the database is {database}."
    )


def _network_problems(config: Config) -> Iterator[str]:
    """Not refused on reading, since the options of `serve` may override them."""
    network = config.network
    file = config.file
    if network.telnet_port == network.ssh_port != 0:
        yield str(file.mistake(("network", "ssh_port"), "telnet has that port too"))
    if network.rlogin_port and network.rlogin_port in (network.telnet_port, network.ssh_port):
        yield str(file.mistake(("network", "rlogin_port"), "telnet or SSH has that port too"))
    if re.fullmatch(r"[^:]+:\d+", network.host):
        yield str(file.mistake(("network", "host"), "the port goes in telnet_port or ssh_port"))


def _key_problems(data: DataFolder) -> Iterator[str]:
    for path in filter(Path.exists, (data.folder / name for name in HOST_KEYS)):
        try:
            read_host_key(path)
        except BadHostKey as error:
            yield str(error)


def signs_of_loss(data: DataFolder) -> list[str]:
    """A warning if the folder has backups but no database."""
    if data.has_database or not any(data.backups.glob("*.zip")):
        return []
    return [f"{data.database} is missing or empty; `bbs restore` takes a file from {data.backups}"]


@click.command(cls=Command)
@click.argument("file", type=click.Path(path_type=Path))
def backup(context: CommandContext, file: Path) -> None:
    """Copy the whole board to FILE, a zip. The board may be running."""
    made = make_backup(context.data, file)
    click.echo(
        f"Backed up to {file}: {context.data.folder}, with {counted(made.members, 'member')}."
    )
    caution(each.text for each in made.cautions)


@click.command(cls=Command)
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--replace-doors", is_flag=True, help="Replace doors' folders, whoever's they are.")
@click.option("--leave-doors", is_flag=True, help="Touch no door's folder, as in a trial.")
def restore(context: CommandContext, file: Path, replace_doors: bool, leave_doors: bool) -> None:
    """Check the backup FILE, and then put it in place of a stopped board."""
    if replace_doors and leave_doors:
        raise Refused("give --replace-doors or --leave-doors, and not both")
    if replace_doors:
        doors = Doors.REPLACE
    elif leave_doors:
        doors = Doors.LEAVE
    else:
        doors = Doors.IF_OURS
    restored = restore_backup(context.data, file, context.clock.now(), doors)
    context.act(acts.note, "restore", file.name)
    click.echo(" ".join([f"Restored {file}.", *restored.notes]))
    caution(settings_cautions(context.data))
    if (owner := context.data.folder.stat().st_uid) != os.geteuid():
        mend = f"chown -R {owner} {context.data.folder}"
        caution([f"the files are now yours and not the folder's owner's; `{mend}` mends that"])
    if restored.failures:
        raise Refused(" ".join(["the board is restored, but not every door.", *restored.failures]))
