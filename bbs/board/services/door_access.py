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

    def cap(self, name: str) -> int | None:
        return self.copies[by_door].get(name, DoorState()).nodes or self.catalog.caps.get(name)
