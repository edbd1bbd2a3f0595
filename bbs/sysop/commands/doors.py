"""bbs doors"""

from collections.abc import Iterator

import click

from bbs.board.services.door_access import cap_of
from bbs.store import door_states
from bbs.store.games.door_states import DoorState
from bbs.sysop import acts
from bbs.sysop.commands.context import CommandContext, Group
from bbs.sysop.commands.door_care import level, nightly, run
from bbs.sysop.commands.door_check import check
from bbs.sysop.commands.output import Value, print_rows, with_format
from bbs.text import Refused

_name = click.argument("name", type=str.lower)


doors = Group(
    "doors",
    "List, check, close, open, cap and look after doors.",
    commands=[check, run, nightly, level],
)


def _known(context: CommandContext, name: str) -> str:
    if name not in context.catalog.doors:
        raise Refused(f"there is no door {name}; there are {', '.join(context.catalog.doors)}")
    return name


@doors.command("list")
@with_format
def list_doors(context: CommandContext, form: str | None) -> None:
    """List the doors, in the menu's order."""

    def rows() -> Iterator[tuple[Value, ...]]:
        for name, door in context.catalog.doors.items():
            state = states.get(name, DoorState())
            cap = cap_of(door, state, context.catalog)
            yield name, door.title, door.matches is not None, not state.closed, cap

    states = context.database.read(door_states.by_door)
    print_rows(form, ("name", "title", "multi_node", "open", "nodes"), rows())
    for complaint in context.catalog.complaints:
        click.echo(f"Warning: {complaint}", err=True)


@doors.command()
@_name
def close(context: CommandContext, name: str) -> None:
    """Let no new game start. Those under way go on."""
    context.act(acts.set_closed, _known(context, name), True)
    click.echo(f"{name} is closed.")


@doors.command("open")
@_name
def open_door(context: CommandContext, name: str) -> None:
    """Open a closed door."""
    context.act(acts.set_closed, _known(context, name), False)
    click.echo(f"{name} is open.")


@doors.command()
@_name
@click.argument("nodes", type=int)
def cap(context: CommandContext, name: str, nodes: int) -> None:
    """Let at most NODES callers in at a time. 0 takes the cap off."""
    most = context.catalog.doors[_known(context, name)].admission.nodes
    if most and nodes > most:
        raise Refused(f"{name} takes {most} at a time; more need dosbox-x, and nodes in bbs.toml")
    context.act(acts.cap_door, name, nodes)
    most = cap_of(context.catalog.doors[name], DoorState(nodes=nodes), context.catalog)
    click.echo(f"{name} takes {most} at a time." if most else f"The cap on {name} is off.")
