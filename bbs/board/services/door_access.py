"""Which doors the sysop has closed or capped."""

from dataclasses import dataclass

from bbs.board.services.copies import Copies
from bbs.board.setup.catalog import Catalog
from bbs.doors.kit import Door
from bbs.store.games.door_states import DoorState, by_door
from bbs.text import Refused


@dataclass
class DoorAccess:
    """What was set from the console or a command comes before bbs.toml."""

    catalog: Catalog
    copies: Copies

    def is_closed(self, door: Door) -> bool:
        return (state := self.copies[by_door].get(door.name)) is not None and state.closed

    def check_open(self, door: Door) -> None:
        if self.is_closed(door) or door.name not in self.catalog.doors:
            raise Refused(f"The sysop has closed {door.title} for now.")

    def cap(self, door: Door) -> int | None:
        return cap_of(door, self.copies[by_door].get(door.name, DoorState()), self.catalog)

    def open_doors(self) -> list[Door]:
        return [door for door in self.catalog.doors.values() if not self.is_closed(door)]


def cap_of(door: Door, state: DoorState, catalog: Catalog) -> int | None:
    """The most callers at once: the sysop's cap, or the door's own limit if that is lower."""
    sysops_cap = state.nodes or catalog.caps.get(door.name)
    return min(filter(None, (sysops_cap, door.admission.nodes)), default=None)
