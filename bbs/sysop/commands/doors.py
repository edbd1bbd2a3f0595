"""bbs doors"""

from collections.abc import Iterator

import click

from bbs.doors.kit import Refused
from bbs.store import door_states
from bbs.store.door_states import DoorState
from bbs.sysop import acts
from bbs.sysop.commands.door_check import check
from bbs.sysop.commands.output import Value, print_rows, with_format
from bbs.sysop.commands.site import Site, data_option, with_site

_name = click.argument("name", type=str.lower)


@click.group(commands=[check])
@data_option
def doors() -> None:
    """List, check, close, open and cap doors."""


def _known(site: Site, name: str) -> str:
    if name not in site.catalog.doors:
        raise Refused(f"there is no door {name}; there are {', '.join(site.catalog.doors)}")
    return name


@doors.command("list")
@with_format
@with_site
def list_doors(site: Site, form: str | None) -> None:
    """List the doors, in the menu's order."""

    def rows() -> Iterator[tuple[Value, ...]]:
        for name, door in site.catalog.doors.items():
            state = states.get(name, DoorState())
            cap = state.nodes or site.catalog.caps.get(name)
            yield name, door.title, door.matches is not None, not state.closed, cap

    states = site.database.read(door_states.by_door)
    print_rows(form, ("name", "title", "multi_node", "open", "nodes"), rows())
    for complaint in site.catalog.complaints:
        click.echo(f"Warning: {complaint}", err=True)


@doors.command()
@_name
@with_site
def close(site: Site, name: str) -> None:
    """Let no new game start. Those under way go on."""
    site.act(acts.set_closed, _known(site, name), True)
    click.echo(f"{name} is closed.")


@doors.command("open")
@_name
@with_site
def open_door(site: Site, name: str) -> None:
    """Open a closed door."""
    site.act(acts.set_closed, _known(site, name), False)
    click.echo(f"{name} is open.")


@doors.command()
@_name
@click.argument("nodes", type=int)
@with_site
def cap(site: Site, name: str, nodes: int) -> None:
    """Let at most NODES callers in at a time. 0 takes the cap off."""
    site.act(acts.cap_door, _known(site, name), nodes)
    click.echo(f"{name} takes {nodes} at a time." if nodes else f"The cap on {name} is off.")
