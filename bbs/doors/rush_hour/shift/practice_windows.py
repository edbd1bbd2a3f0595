"""The two windows that stand in the control panel's place, in which Practice alters the traffic."""

from collections.abc import Sequence
from dataclasses import dataclass

from typing_extensions import override

from bbs.ansi import Key, popup
from bbs.doors.kit import Refused, Visit, counted
from bbs.doors.rush_hour.maps.plan import VECTORS, time_of_day
from bbs.doors.rush_hour.rules.game import Practice
from bbs.doors.rush_hour.rules.morning import Morning
from bbs.doors.rush_hour.shift.windows import ANY_KEY, Window
from bbs.doors.rush_hour.view.panels import (
    ABOUT_VECTORS,
    average_of,
    draw_vectors,
    vectors_in_words,
)
from bbs.ui import (
    Binding,
    Column,
    Content,
    ListPage,
    Paragraph,
    Section,
    TableRow,
    Tone,
    key_group,
    key_range,
)

_WIDTH = 47


async def show_vectors(visit: Visit, game: Morning) -> None:
    """How many cars arrive each second. Only Practice can change that."""
    await _Vectors(visit, game)


async def close_paths(visit: Visit, game: Morning) -> None:
    """Let the caller close ports and destinations. Raises Refused outside Practice."""
    if not game.practice:
        raise Refused("Access paths can be closed only in Practice.")
    if not (paths := _paths(game, game.practice)):
        raise Refused("This map has no ports or destinations yet.")
    window = _AccessPaths(visit)
    window.adopt(paths)
    await window


def press_vector_key(key: Key, vectors: Sequence[int], chosen: int) -> tuple[list[int], int]:
    """The vectors after a key, and which is then chosen. A digit sets one and moves on."""
    altered = list(vectors)
    if key.printable and key in "0123456789":
        altered[chosen] = int(key)
        return altered, (chosen + 1) % VECTORS
    step = {"left": -1, "right": 1}.get(key, 0)
    return altered, (chosen + step) % VECTORS


class _InThePanelsPlace(Window):
    """It covers the streets, and doesn't pile on top of the panel."""

    @override
    async def load(self) -> None:
        self.screen.paste(self.session.screen)


@dataclass(eq=False)
class _Vectors(_InThePanelsPlace):
    """The ten numbers of the map in view."""

    game: Morning
    _chosen = 0

    @property
    def _heading(self) -> str:
        return f"Probability vectors at {time_of_day(self.game.minute)}"

    @property
    def _vectors(self) -> Sequence[int]:
        return self.game.vectors(self.game.district)

    @override
    def content(self) -> Content:
        chosen = self._chosen if self.game.practice else None
        blocks = [
            Paragraph(ABOUT_VECTORS),
            Paragraph(vectors_in_words(self._vectors, chosen), Tone.STRONG),
            Paragraph(average_of(self._vectors)),
        ]
        footer = ""
        if chosen is not None:
            footer = f"Vector {chosen + 1} is {counted(self._vectors[chosen], 'car')}"
        return [Section(self._heading, blocks, footer=footer)]

    @override
    def draw(self) -> None:
        inside = popup(self.screen, _WIDTH, 10, self._heading)
        draw_vectors(
            self.screen, inside, self._vectors, self._chosen if self.game.practice else None
        )

    @override
    def bindings(self) -> Sequence[Binding]:
        if not self.game.practice:
            return ANY_KEY
        return [
            Binding(key_group("left right"), "choose"),
            Binding(key_range("0", "9"), "cars"),
            Binding("s", "follow the schedule"),
            Binding("enter esc", "done", self.close),
        ]

    @override
    async def press_unbound(self, key: Key) -> None:
        practice = self.game.practice
        if not practice:
            self.close()
        elif key.lower() == "s":
            practice.vectors.pop(self.game.district, None)
        else:
            altered, self._chosen = press_vector_key(key, self._vectors, self._chosen)
            if altered != list(self._vectors):
                practice.vectors[self.game.district] = altered


@dataclass(frozen=True)
class _Path:
    """Streets that Practice can close."""

    name: str
    closed: set[int]
    members: frozenset[int]

    @property
    def is_closed(self) -> bool:
        return self.members <= self.closed

    def toggle(self) -> None:
        self.closed.symmetric_difference_update(self.members)


class _AccessPaths(_InThePanelsPlace, ListPage[_Path]):
    """Each way in and out, open or closed."""

    columns = Column(width=35), Column()

    @override
    def row(self, item: _Path) -> TableRow:
        return TableRow([item.name, "CLOSED" if item.is_closed else "open"])

    @override
    def content(self) -> Content:
        return [Section("Access paths", [self.table()], width=_WIDTH)]

    @override
    def bindings(self) -> list[Binding]:
        toggle = self.on_row("space", "open or close", _Path.toggle)
        return [self.moves("choose"), toggle, Binding("enter esc", "done", self.close)]

    @override
    def offer_targets(self) -> None:
        if self.picker.area:
            self.picker.target(self.screen, self.picker.area, at_once=True, key=" ")


def _paths(game: Morning, practice: Practice) -> list[_Path]:
    ways_in = [
        _Path(f"In by port {port.name}", practice.closed_ports, frozenset([number]))
        for number, port in enumerate(game.town.ports)
    ]
    goals: dict[str, set[int]] = {}
    for number, goal in enumerate(game.town.goals):
        name = f"Out to the {goal.name}" if goal.is_exit else f"To {goal.name}"
        goals.setdefault(f"{name} ({goal.letter})", set()).add(number)
    return ways_in + [
        _Path(name, practice.closed_goals, frozenset(members)) for name, members in goals.items()
    ]
