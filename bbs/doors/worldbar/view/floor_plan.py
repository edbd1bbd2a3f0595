"""The whole floor in 32 cells by 13, which a phone can show with letters that can be read."""

from bbs.ansi import Box, Colour, Screen, Theme
from bbs.doors.worldbar.rules import CHAIRS, STOOLS, TABLES, Chair, Table, ToBar, Turn
from bbs.doors.worldbar.view.cards import BADGES, FREE, LIT, points_style
from bbs.doors.worldbar.view.floor import marked_turns, spoils_a_bonus
from bbs.doors.worldbar.view.scene import Scene

_WIDTH = 32
_HEIGHT = 13
_MIDDLE = Box(8, 5, 16, 3)
_FACES = (("♂", Colour.WHITE), ("♀", Colour.BRIGHT_MAGENTA))


def floor_plan(scene: Scene) -> Screen:
    """A table is its country's code, and a chair is two cells: its guest, and a mark."""
    plan = Screen(_WIDTH, _HEIGHT)
    turn = scene.turn
    for table in TABLES:
        _draw_table(plan, turn, table)
    for chair in CHAIRS:
        _draw_chair(plan, turn, chair)
    for waiter, marked in marked_turns(scene):
        for served in marked.served:
            if not (isinstance(served.move, ToBar) or served.guest.free):
                x, y = _cell(served.move.chair)
                plan.write(x + 1, y, *BADGES[waiter])
    _light_up(plan, scene)
    _draw_middle(plan, scene)
    return plan


def _cell(place: Chair | Table) -> tuple[int, int]:
    return place.column // 2 * 5 + place.column % 2 * 2, place.row


def _draw_table(plan: Screen, turn: Turn, table: Table) -> None:
    guests = filter(None, map(turn.room.guest_on, table.chairs))
    if not turn.room.is_full(table):
        plan.write(*_cell(table), table.country.name, Colour.WHITE.on(Colour.BROWN))
    elif turn.rules.swaps and any(guest.free for guest in guests):
        plan.write(*_cell(table), table.country.name, Theme.FAINT)
    else:
        plan.write(*_cell(table), "░░░", Theme.FAINT)


def _draw_chair(plan: Screen, turn: Turn, chair: Chair) -> None:
    x, y = _cell(chair)
    guest = turn.room.guest_on(chair)
    if not guest:
        plan.write(x, y, "[]", Colour.GREY)
        return
    face, style = _FACES[guest.sex]
    plan.write(x, y, face, Theme.FAINT if all(map(turn.room.is_full, chair.tables)) else style)
    if guest.free and turn.rules.swaps:
        plan.write(x + 1, y, "*", FREE)
    elif spoils_a_bonus(turn.room, turn.rules, chair):
        plan.write(x + 1, y, "x", Theme.TEXT)


def _light_up(plan: Screen, scene: Scene) -> None:
    pointer = scene.pointer
    if not pointer or pointer.card is None:
        return
    for move, outcome, _ in reversed(pointer.offers(pointer.card, pointer.country)):
        if not outcome or isinstance(move, ToBar):
            continue
        x, y = _cell(move.chair)
        if pointer.turn.room.guest_on(move.chair):
            plan.write(x + 1, y, "↔", LIT)
        else:
            plan.write(x, y, f"{outcome.points:+}"[-2:] if pointer.priced else "ok", LIT)


def _draw_middle(plan: Screen, scene: Scene) -> None:
    x, y, width, _ = _MIDDLE
    plan.write(x, y, "═╡WORLD BAR╞═".center(width), Colour.MAGENTA)
    if left := STOOLS[len(scene.turn.room.bar) :]:
        plan.write(x, y + 1, f"Stool {left[0]:+}".center(width), points_style(left[0]))
    plan.write(x, y + 2, f"{len(scene.game.outside)} outside".center(width), Theme.LABEL)
