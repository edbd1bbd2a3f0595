"""bbs status"""

import json

import click

from bbs.store import StoreError
from bbs.sysop import health
from bbs.sysop.commands.context import Command, CommandContext
from bbs.sysop.commands.output import plain, timestamp
from bbs.sysop.lock import is_running
from bbs.text import Refused


@click.command(cls=Command)
@click.option("--json", "as_json", is_flag=True, help="The same, as one object.")
def status(context: CommandContext, as_json: bool) -> None:
    """Say whether the board is well. Exits 1 if something needs the sysop."""
    running = is_running(context.data)
    found = _examine(context)
    problems = found.problems if running else ["the board is not running", *found.problems]
    backup = timestamp(found.backup_at)
    nightly = timestamp(found.nightly_at)
    if as_json:
        calls = {str(day): count for day, count in found.calls.items()}
        facts = {"running": running, "last_backup": backup, "last_nightly_run": nightly}
        click.echo(json.dumps({"ok": not problems, **facts, "calls": calls, "problems": problems}))
    else:
        click.echo(f"Last good backup: {backup or 'none yet'}")
        click.echo(f"Last nightly run: {nightly or 'none yet'}")
        click.echo(f"Calls by day, ending today: {' '.join(map(str, found.calls.values()))}")
        click.echo("\n".join(f"Problem: {plain(each)}" for each in problems) or "All is well.")
    if problems:
        raise click.exceptions.Exit(1)


def _examine(context: CommandContext) -> health.Health:
    """A monitor needs its answer most when the board can't be read at all."""
    try:
        if not context.data.has_database:
            raise Refused(f"there is no board in {context.data.folder}")
        return context.database.read(health.examine, context.data, context.calendar)
    except (Refused, StoreError, OSError) as error:
        return health.Health(None, None, {}, [str(error)])
