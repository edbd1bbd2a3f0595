"""The editor's traffic schedule."""

from dataclasses import dataclass, replace

from typing_extensions import override

from bbs.ansi import Key
from bbs.doors.kit import Refused, ask
from bbs.doors.rush_hour.editor.draft import Draft
from bbs.doors.rush_hour.editor.view import draw_schedule, schedule_content
from bbs.doors.rush_hour.maps.files import MAX_SPELLS, MAX_SURGES, read_surge, read_time
from bbs.doors.rush_hour.maps.plan import Spell, time_of_day
from bbs.doors.rush_hour.shift.practice_windows import press_vector_key
from bbs.doors.rush_hour.shift.windows import Window
from bbs.ui import Binding, Content, key_group, key_range


@dataclass(eq=False)
class SchedulePage(Window):
    """A row of ten vectors for each time, and the surges and walkers."""

    draft: Draft
    _row = 0
    _column = 0

    @override
    def content(self) -> Content:
        return schedule_content(self.draft.plan, self._row, self._column)

    @override
    def draw(self) -> None:
        draw_schedule(self.screen, self.draft.plan, self._row, self._column)

    @override
    def bindings(self) -> list[Binding]:
        return [
            Binding(key_group("up down left right"), "move"),
            Binding(key_range("0", "9"), "cars"),
            Binding("a", "add a time", self._add_time),
            Binding("x delete", "remove it", self._remove_time),
            Binding("s", "surge", self._add_surge),
            Binding("w", "walkers", self._set_walkers),
            Binding("enter esc", "done", self.close),
        ]

    @override
    async def press_unbound(self, key: Key) -> None:
        spells = list(self.draft.plan.schedule)
        vectors, self._column = press_vector_key(key, spells[self._row].vectors, self._column)
        spells[self._row] = Spell(spells[self._row].minute, tuple(vectors))
        self._keep(spells, self._row + {"up": -1, "down": 1}.get(key, 0))

    def _keep(self, spells: list[Spell], row: int) -> None:
        self._row = max(0, min(row, len(spells) - 1))
        self.draft.change(replace(self.draft.plan, schedule=tuple(spells)))

    async def _add_time(self) -> None:
        """Split the spell that holds a time."""
        plan = self.draft.plan
        if len(plan.schedule) == MAX_SPELLS:
            raise Refused(f"A schedule has at most {MAX_SPELLS} times.")
        typed = await ask(self.session, "Add a time", "From what time, such as 8:15?", 8)
        if not typed:
            return
        minute, _ = read_time(typed)
        spell = Spell(minute, plan.vectors_at(minute))
        if spell in plan.schedule:
            raise Refused(f"{time_of_day(minute)} is in the schedule already.")
        spells = sorted([*plan.schedule, spell])
        self._keep(spells, spells.index(spell))

    def _remove_time(self) -> None:
        if self._row == 0:
            raise Refused("The schedule has to start at 7:00.")
        spells = list(self.draft.plan.schedule)
        del spells[self._row]
        self._keep(spells, self._row)

    async def _add_surge(self) -> None:
        plan = self.draft.plan
        prompt = (
            "Its time, minutes and percentage of new cars, as 8:05 9 60. Nothing removes them all."
        )
        typed = await ask(self.session, "Surge", prompt, 14)
        if typed is None:
            return
        if typed and len(plan.surges) == MAX_SURGES:
            raise Refused(f"A map has at most {MAX_SURGES} surges.")
        surges = sorted([*plan.surges, read_surge(typed, plan.surges)]) if typed else []
        self.draft.change(replace(plan, surges=tuple(surges)))

    async def _set_walkers(self) -> None:
        prompt = "From what time do walkers stop the cars at working lights? Nothing means never."
        typed = await ask(self.session, "Walkers", prompt, 8)
        if typed is not None:
            walkers = read_time(typed)[0] if typed else None
            self.draft.change(replace(self.draft.plan, walkers=walkers))
