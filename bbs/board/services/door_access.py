"""Which doors the sysop has closed or capped, and whose level lets them in."""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple
from weakref import WeakSet

from bbs.board.node.caller import Caller
from bbs.board.node.node import Node
from bbs.board.services.query_cache import QueryCache
from bbs.board.setup.catalog import Catalog
from bbs.board.setup.config import Config
from bbs.doors.kit import Bot, Door
from bbs.runtime.security_levels import GUEST_LEVEL, MEMBER_LEVEL
from bbs.store.games.door_states import DoorState, by_door
from bbs.store.people import levels
from bbs.store.people.users import User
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

    def level_of(self, member: User | None) -> int:
        """The security level of a member, or with None of a guest."""
        return self.cache[levels.by_member].get(member.id, MEMBER_LEVEL) if member else GUEST_LEVEL

    def has_level(self, member: User | None, name: str) -> bool:
        """Whether their level is enough to play or watch the door of this name. A sysop's is."""
        needed = self.catalog.options_of(name).level
        return not needed or bool(member and member.sysop) or self.level_of(member) >= needed

    def check_level(self, member: User | None, name: str) -> None:
        """Raises Refused, in words for that caller, unless their level is enough."""
        if not self.has_level(member, name):
            needed = self.catalog.options_of(name).level
            title = self.catalog.doors[name].title
            if member is None and needed <= MEMBER_LEVEL:
                raise Refused(f"{title} is for members. U on the main menu signs you up.")
            raise Refused(f"{title} needs level {needed}, and yours is {self.level_of(member)}.")

    def check_level_of_other(self, member: User, name: str) -> None:
        """The same, in words for somebody who wants to play with them."""
        if not self.has_level(member, name):
            title = self.catalog.doors[name].title
            raise Refused(f"{member.handle} doesn't have the level that {title} needs.")

    def may_watch(self, member: User | None, name: str) -> bool:
        """Whether somebody outside the door of this name may see its games and replays."""
        return not self.catalog.options_of(name).hidden and self.has_level(member, name)

    def doing(self, node: Node) -> str:
        """A caller's activity as others are told it, which names no hidden door."""
        is_hidden = self.catalog.options_of(node.display.door or "").hidden
        return node.doing.replace(node.display.activity, "In a door") if is_hidden else node.doing

    def cap(self, door: Door) -> int | None:
        """How many callers the door takes at once, or None for any number."""
        return cap_of(door, self.cache[by_door].get(door.name, DoorState()), self.catalog)

    def open_doors(self) -> list[Door]:
        """The doors that are neither closed nor hidden, in the menu's order."""
        return [door for door in self.catalog.shown.values() if not self.is_closed(door)]

    def open_to(self, caller: Caller) -> list[Door]:
        """Those of the open doors that this caller's level lets them into."""
        return [door for door in self.open_doors() if self.has_level(caller.member, door.name)]


def cap_of(door: Door, state: DoorState, catalog: Catalog) -> int | None:
    """The most callers at once: the sysop's cap, or the door's own limit if that is lower."""
    sysops_cap = state.nodes or catalog.options_of(door.name).nodes
    return min(filter(None, (sysops_cap, door.admission.nodes)), default=None)


def house_bots(config: Config, catalog: Catalog) -> list[tuple[Door, Bot]]:
    """Every door's bots, unless the sysop has turned the house off."""
    if not config.board.house:
        return []
    doors = catalog.shown.values()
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
