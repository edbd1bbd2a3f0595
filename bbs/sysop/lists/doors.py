"""The doors, and closing or capping one."""

from collections.abc import Iterator
from functools import partial
from operator import attrgetter
from typing import NamedTuple

import click

from bbs.board.node.caller import GUEST
from bbs.board.play.board import Board
from bbs.board.services.door_access import cap_of
from bbs.doors.kit import Door
from bbs.store import Db, door_states
from bbs.store.games.door_states import DoorState
from bbs.store.people import door_visits
from bbs.store.people.door_visits import DoorVisit
from bbs.sysop import acts
from bbs.sysop.actor import Setup
from bbs.sysop.admin import Act, AdminList, Answer, Confirm, Report, Search, Subject
from bbs.sysop.admin.questions import whole_number
from bbs.sysop.commands import (
    NUMBER,
    Value,
    timestamp,
)
from bbs.ui import Column

_NAME = Subject(click.Argument(["name"], type=str.lower), attrgetter("door.name"))
_STATE_FIELDS = "name", "title", "multi_node", "open", "nodes"
_OPTION_FIELDS = "key", "section", "hidden", "level", "daily_minutes"


class _Row(NamedTuple):
    """A door, and what the sysop has set for it."""

    door: Door
    is_open: bool
    cap: int | None


def _rows(db: Db, setup: Setup, part: str | None = None, limit: int = -1) -> Iterator[_Row]:
    states = door_states.by_door(db)
    wanted = (part or "").casefold()
    for name, door in (setup.catalog.shown | setup.catalog.doors).items():
        words = name, door.title, setup.catalog.options_of(name).section
        if any(wanted in each.casefold() for each in words):
            state = states.get(name, DoorState())
            yield _Row(door, not state.closed, cap_of(door, state, setup.catalog))


def _cells(board: Board, row: _Row) -> list[str]:
    options = board.catalog.options_of(row.door.name)
    state = "open" if row.is_open else "closed"
    inside = board.nodes.in_door(row.door.name)
    figures = str(inside), str(row.cap or "none"), str(options.level or "")
    return [row.door.title, row.door.name, state, *figures, "hidden" if options.hidden else ""]


def _values(setup: Setup, row: _Row) -> list[Value]:
    door = row.door
    options = setup.catalog.options_of(door.name)
    state = door.name, door.title, door.matches is not None, row.is_open, row.cap
    listing = setup.catalog.keys.get(door.name), options.section or None, options.hidden
    return [*state, *listing, options.level, options.daily_minutes or None]


def _complaints(db: Db, setup: Setup, part: str | None) -> list[str]:
    return [f"Warning: {each}" for each in setup.catalog.complaints]


def _visits(
    db: Db, setup: Setup, door: str | None, handle: str | None, limit: int | None
) -> Iterator[DoorVisit]:
    return door_visits.each_visit(db, door, handle, limit or -1)


def _visit_values(setup: Setup, visit: DoorVisit) -> list[Value]:
    seconds = None if visit.left_at is None else visit.left_at - visit.entered_at
    who = visit.handle or GUEST
    return [
        timestamp(visit.entered_at),
        visit.door,
        who,
        visit.node,
        seconds,
        visit.ending or "inside",
    ]


def _visit_warnings(db: Db, setup: Setup, door: str | None, **others: object) -> Iterator[str]:
    if door and door not in setup.catalog.doors:
        yield f"There is no door {door!r} now; `bbs doors list` has their names."


DOORS = AdminList[_Row](
    name="doors",
    about="Add, list, check, close, open, cap and look after doors.",
    reports=[
        Report(
            about="List the doors, in the menu's order. PART is of a name, title or section.",
            rows=_rows,
            filters=[click.Argument(["part"], required=False)],
            fields=(*_STATE_FIELDS, *_OPTION_FIELDS),
            values=_values,
            warnings=_complaints,
        ),
        Report(
            name="visits",
            about="List who was in which door, when, and how it ended, newest first.",
            rows=_visits,
            filters=[
                click.Argument(["door"], type=str.lower, required=False),
                click.Option(["--user", "handle"], help="Only this member's."),
                click.Option(["--limit"], type=NUMBER, help="At most this many."),
            ],
            fields=("at", "door", "handle", "node", "seconds", "ending"),
            values=_visit_values,
            warnings=_visit_warnings,
        ),
    ],
    actions=[
        Act(
            name="close",
            about="Let no new game start. Those under way go on.",
            key="c",
            label="close",
            run=partial(acts.set_closed, closed=True),
            subject=_NAME,
            questions=[
                Confirm("Close {row.door.title}? Games under way go on, and no new one starts.")
            ],
        ),
        Act(
            name="open",
            about="Open a closed door.",
            key="o",
            label="open",
            run=partial(acts.set_closed, closed=False),
            subject=_NAME,
        ),
        Act(
            name="cap",
            about="Let at most NODES callers in at a time. 0 takes the cap off.",
            key="n",
            label="cap its nodes",
            run=acts.cap_door,
            subject=_NAME,
            questions=[
                Answer(
                    click.Argument(["nodes"], type=int),
                    "How many callers at a time? (0 for no cap)",
                    limit=4,
                    read=whole_number,
                )
            ],
        ),
    ],
    title="Games",
    columns=(
        Column("Door", 24, spoken=""),
        Column("Name", 17),
        Column("State", 7, spoken=""),
        Column("In", 4, right=True),
        Column("Cap", 5, right=True),
        Column("Level", 5, right=True),
        Column(),
    ),
    cells=_cells,
    search=Search("part", "Part of a name or section:"),
    empty="No door matches.\nF, then Enter, shows them all.",
)
