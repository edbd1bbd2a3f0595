"""The map that a caller is working on, kept from visit to visit."""

from collections import deque
from dataclasses import dataclass
from functools import cached_property

from bbs.doors.rush_hour.editor.pens import empty_field
from bbs.doors.rush_hour.maps.files import read_layout, write_layout
from bbs.doors.rush_hour.maps.plan import Layout, Plan

_UNDOS = 200


@dataclass
class Draft:
    """Only `text` is saved. It is a map file, though perhaps of a map with faults."""

    text: str = write_layout(Layout.of(empty_field()))

    def __post_init__(self) -> None:
        self.plan = read_layout(self.text).plans[0]

    @cached_property
    def _earlier(self) -> deque[Plan]:
        return deque(maxlen=_UNDOS)

    def change(self, plan: Plan) -> None:
        """Replaces the plan, in a way that can be undone."""
        if plan != self.plan:
            self._earlier.append(self.plan)
            self.amend(plan)

    def amend(self, plan: Plan) -> None:
        """Change the plan as a part of the last change, to be undone with it."""
        self.plan = plan
        self.text = write_layout(Layout.of(plan))

    def undo(self) -> bool:
        """Goes back one change. False if there is none."""
        if not self._earlier:
            return False
        self.amend(self._earlier.pop())
        return True
