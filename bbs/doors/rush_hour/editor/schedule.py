"""The editor's traffic schedule."""

from dataclasses import replace

from bbs.doors.kit import Refused, Visit, ask, private
from bbs.doors.rush_hour.editor.draft import Draft
from bbs.doors.rush_hour.editor.view import draw_schedule
from bbs.doors.rush_hour.maps.files import MAX_SPELLS, MAX_SURGES, read_surge, read_time
from bbs.doors.rush_hour.maps.plan import Plan, Spell, time_of_day
from bbs.doors.rush_hour.shift.control_panel import press_vector_key
from bbs.doors.rush_hour.shift.windows import refuse

_HINTS = "Arrows move  0-9 cars  A add a time  X remove it  S surge  W walkers  Enter done"


async def edit_schedule(visit: Visit, draft: Draft) -> None:
    row = column = 0
    with private(visit, _HINTS) as screen:
        while True:
            plan = draft.plan
            draw_schedule(screen, plan, row, column)
            key = await visit.key()
            spells = list(plan.schedule)
            if key in ("enter", "esc"):
                return
            vectors, column = press_vector_key(key, spells[row].vectors, column)
            spells[row] = Spell(spells[row].minute, tuple(vectors))
            try:
                if key.lower() == "a":
                    row = await _add(visit, plan, spells, row)
                elif key.lower() in ("x", "delete"):
                    _remove(spells, row)
                elif key.lower() == "s":
                    plan = await _add_surge(visit, plan)
                elif key.lower() == "w":
                    plan = await _set_walkers(visit, plan)
            except Refused as refusal:
                refuse(visit, refusal)
            row = max(0, min(row + (key == "down") - (key == "up"), len(spells) - 1))
            draft.change(replace(plan, schedule=tuple(spells)))


async def _add(visit: Visit, plan: Plan, spells: list[Spell], row: int) -> int:
    """Split the spell that holds a time, and return the row that is then chosen."""
    if len(spells) == MAX_SPELLS:
        raise Refused(f"A schedule has at most {MAX_SPELLS} times.")
    typed = await ask(visit, "Add a time", "From what time, such as 8:15?", 8)
    if not typed:
        return row
    minute, _ = read_time(typed)
    spell = Spell(minute, plan.vectors_at(minute))
    if spell in spells:
        raise Refused(f"{time_of_day(minute)} is in the schedule already.")
    spells[:] = sorted([*spells, spell])
    return spells.index(spell)


async def _add_surge(visit: Visit, plan: Plan) -> Plan:
    prompt = "Its time, minutes and percentage of new cars, as 8:05 9 60. Nothing removes them all."
    typed = await ask(visit, "Surge", prompt, 14)
    if not typed:
        return plan if typed is None else replace(plan, surges=())
    if len(plan.surges) == MAX_SURGES:
        raise Refused(f"A map has at most {MAX_SURGES} surges.")
    return replace(plan, surges=tuple(sorted([*plan.surges, read_surge(typed, plan.surges)])))


async def _set_walkers(visit: Visit, plan: Plan) -> Plan:
    prompt = "From what time do walkers stop the cars at working lights? Nothing means never."
    typed = await ask(visit, "Walkers", prompt, 8)
    return plan if typed is None else replace(plan, walkers=read_time(typed)[0] if typed else None)


def _remove(spells: list[Spell], row: int) -> None:
    if row == 0:
        raise Refused("The schedule has to start at 7:00.")
    del spells[row]
