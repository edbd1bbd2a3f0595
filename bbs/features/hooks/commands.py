"""bbs hook"""

import asyncio

import click

from bbs.board.services.events import Joined
from bbs.features.hooks import facts, failures
from bbs.features.hooks.facts import Facts
from bbs.features.hooks.running import command_of, run
from bbs.sysop.commands import Command, CommandContext
from bbs.text import Refused

_TRIAL = "This is a trial of the hook."


@click.command(cls=Command)
@click.argument("name", type=click.Choice(facts.NAMES))
def hook(context: CommandContext, name: str) -> None:
    """Try one of the commands under [hooks] now, with sample facts."""
    if not (command := command_of(context.config, name)):
        raise Refused(f"the {name} hook isn't set, under [hooks] in {context.data.settings}")
    told = facts.common(name, context.calendar, trial=True) | _sample(context, name)
    failure = asyncio.run(run(command, told, context.data.folder, context.calendar))
    context.database.write(failures.note, name, failure, context.now())
    if failure:
        raise Refused(f"the {name} hook failed: {failure}")
    click.echo(f"The {name} hook worked.")


def _sample(context: CommandContext, name: str) -> Facts:
    match name:
        case "backup":
            backups = list(context.data.backups.glob("*.zip"))
            if not backups:
                raise Refused(
                    f"{context.data.backups} has no backup yet; the console's Z makes one"
                )
            return facts.of_backup(max(backups, key=lambda path: path.stat().st_mtime))
        case "bulletin":
            return facts.of_bulletin(
                str(context.calendar.today()), _TRIAL, context.config.board.url
            )
        case "problem":
            return facts.of_problems([_TRIAL])
    return facts.of_signup(Joined("guest", note=_TRIAL))
