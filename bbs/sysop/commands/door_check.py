"""`bbs doors check`."""

import asyncio
import re

import click

from bbs.ansi import Screen
from bbs.doors.outside.door import Host
from bbs.doors.outside.program import Program
from bbs.doors.outside.trial import advise, try_out
from bbs.sysop.commands.context import Command, CommandContext
from bbs.text import Refused


@click.command(cls=Command)
@click.argument("name", type=str.lower)
@click.option(
    "--seconds",
    type=click.FloatRange(0.1, 120),
    default=5,
    show_default=True,
    help="How long to wait for an outside door's first screen.",
)
def check(context: CommandContext, name: str, seconds: float) -> None:
    """Try a door as a pretend caller, and explain what is wrong with it."""
    catalog = context.catalog
    about_it = re.compile(f"door {re.escape(name)}[: ]")
    if complaints := list(filter(about_it.match, catalog.complaints)):
        raise Refused("\n".join(complaints))
    if not (door := catalog.doors.get(name)):
        raise Refused(f"there is no door {name}; there are {', '.join(catalog.doors)}")
    if isinstance(door.play, Host):
        asyncio.run(_check_program(door.play.program, seconds))
    else:
        click.echo(f"{name} is a Python door, and it loaded as {door.title}.")


async def _check_program(program: Program, seconds: float) -> None:
    trial = await try_out(program, seconds)
    _print_screen(trial.screen)
    if trial.errors:
        click.echo(f"It also wrote this, which callers don't see:\n{trial.errors}\n")
    if trial.score is not None:
        click.echo(f"It reported a score of {trial.score}.")
    for problem in trial.problems:
        click.echo(problem)
    if trial.failure:
        click.echo(await advise(program, trial, seconds))
    if trial.problems:
        raise Refused(f"door {program.name} is not ready for callers")
    click.echo(f"{program.name} started, drew its first screen and kept running.")


def _print_screen(screen: Screen) -> None:
    if text := screen.text().rstrip():
        rule = "─" * screen.width
        click.echo(f"{rule}\n{text}\n{rule}")
