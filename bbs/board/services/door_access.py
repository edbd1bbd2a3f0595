"""Which doors the sysop has closed or capped."""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple
from weakref import WeakSet

from bbs.board.node.node import Node
from bbs.board.services.query_cache import QueryCache
from bbs.board.setup.catalog import Catalog
from bbs.board.setup.config import Config
from bbs.doors.kit import Bot, Door
from bbs.store.games.door_states import DoorState, by_door
from bbs.text import Refused


@dataclass
class DoorAccess:
    """What was set from the console or a command comes before bbs.toml."""

    catalog: Catalog
    cache: QueryCache
    occupancy: "defaultdict[str, Occupancy]" = field(default_factory=lambda: defaultdict(Occupancy))
    """By the door's name, so that it outlives a reload."""

    def is_closed(self, door: Door) -> bool:
        """Whether the sysop has closed this door."""
        return (state := self.cache[by_door].get(door.name)) is not None and state.closed

    def check_open(self, door: Door) -> None:
        """Raises Refused if the door is closed, or has gone since a reload."""
        if self.is_closed(door) or door.name not in self.catalog.doors:
            raise Refused(f"The sysop has closed {door.title} for now.")

    def cap(self, door: Door) -> int | None:
        """How many callers the door takes at once, or None for any number."""
        return cap_of(door, self.cache[by_door].get(door.name, DoorState()), self.catalog)

    def open_doors(self) -> list[Door]:
        """The doors that are not closed, in the menu's order."""
        return [door for door in self.catalog.doors.values() if not self.is_closed(door)]


def cap_of(door: Door, state: DoorState, catalog: Catalog) -> int | None:
    """The most callers at once: the sysop's cap, or the door's own limit if that is lower."""
    sysops_cap = state.nodes or catalog.caps.get(door.name)
    return min(filter(None, (sysops_cap, door.admission.nodes)), default=None)


def house_bots(config: Config, catalog: Catalog) -> list[tuple[Door, Bot]]:
    """Every door's bots, unless the sysop has turned the house off."""
    if not config.board.house:
        return []
    doors = catalog.doors.values()
    return [(door, bot) for door in doors if door.house for bot in door.house.bots]


class Stay(NamedTuple):
    """One caller's time in a door."""

    entered_at: int
    number: int
    """The node that the door is told that they are on."""


@dataclass
class Occupancy:
    """Who is in a door, and who has found it full."""

    stays: dict[Node, Stay] = field(default_factory=dict)
    waiting: WeakSet[Node] = field(default_factory=WeakSet)
