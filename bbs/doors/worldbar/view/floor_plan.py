"""The whole floor in 39 cells by 13, which fit across a small phone at their full size."""

from collections.abc import Mapping, Sequence

from bbs.ansi import Box, Colour, Screen, Theme
from bbs.doors.kit import counted
from bbs.doors.worldbar.rules import CHAIRS, STOOLS, TABLES, Chair, Guest, Swap, Table, ToBar, Turn
from bbs.doors.worldbar.view.cards import BADGES, FREE, LIT, card, face, points_style
from bbs.doors.worldbar.view.floor import marked_turns, spoils_a_bonus
from bbs.doors.worldbar.view.furniture import chair_picture
from bbs.doors.worldbar.view.scene import Scene

_SQUARES = 13
_SQUARE_WIDTH = 3
_MIDDLE = Box(9, 4, 21, 4)
_SIGN = "═╡WORLD BAR╞═"
_CARD_PITCH = 6
_CARDS_TO_A_ROW = 5


def floor_plan(scene: Scene, letters: Mapping[tuple[Table, ...], str]) -> Screen:
    """A chair is a seat and a mark. One that is offered shows the letter of its tables."""
    plan = Screen(_SQUARES * _SQUARE_WIDTH, _SQUARES)
    for table in TABLES:
        _draw_table(plan, scene.turn, table)
    for waiter, marked in marked_turns(scene):
        for served in marked.served:
            if not isinstance(served.move, ToBar):
                x, y = _cell(served.move.chair)
                plan.write(x + 2, y, *BADGES[waiter])
    for chair in CHAIRS:
        _draw_chair(plan, scene.turn, chair)
    _light_up(plan, scene, letters)
    _draw_middle(plan, scene)
    return plan


def row_of_cards(guests: Sequence[Guest]) -> Screen:
    """In reading order, five to a row."""
    rows = [guests[at : at + _CARDS_TO_A_ROW] for at in range(0, len(guests), _CARDS_TO_A_ROW)]
    picture = Screen(_CARDS_TO_A_ROW * _CARD_PITCH - 1, max(1, len(rows)))
    for y, row in enumerate(rows):
        for place, guest in enumerate(row):
            picture.paste(card(guest), place * _CARD_PITCH, y)
    return picture


def _cell(place: Chair | Table) -> tuple[int, int]:
    return place.column * _SQUARE_WIDTH, place.row


def _draw_table(plan: Screen, turn: Turn, table: Table) -> None:
    guests = filter(None, map(turn.room.guest_on, table.chairs))
    if not turn.room.is_full(table):
        plan.write(*_cell(table), table.country.name, Colour.WHITE.on(Colour.BROWN))
    elif turn.rules.swaps and any(guest.free for guest in guests):
        plan.write(*_cell(table), table.country.name, Colour.GREY)
    else:
        plan.write(*_cell(table), "░░░", Theme.FAINT)


def _draw_chair(plan: Screen, turn: Turn, chair: Chair) -> None:
    x, y = _cell(chair)
    guest = turn.room.guest_on(chair)
    if not guest:
        plan.paste(chair_picture(chair), x, y)
        return
    settled = all(map(turn.room.is_full, chair.tables))
    plan.paste(face(guest, Theme.FAINT if settled else None), x, y)
    if guest.free and turn.rules.swaps:
        plan.write(x + 2, y, "*", FREE)
    elif spoils_a_bonus(turn.room, turn.rules, chair) and plan.glyph_at(x + 2, y) == " ":
        plan.write(x + 2, y, "x", Theme.TEXT)


def _light_up(plan: Screen, scene: Scene, letters: Mapping[tuple[Table, ...], str]) -> None:
    pointer = scene.pointer
    if not pointer or pointer.card is None:
        return
    # Backwards, so that a free guest's best country has the last word on a shared chair.
    for move, outcome, _ in reversed(pointer.offers(pointer.card, pointer.country)):
        if not outcome or isinstance(move, ToBar):
            continue
        x, y = _cell(move.chair)
        if isinstance(move, Swap):
            plan.write(x + 2, y, "↔", LIT)
        else:
            unlettered = f"{outcome.points:+}" if pointer.priced else "ok"
            label = letters.get(move.chair.tables, unlettered)
            plan.write(x, y, label.center(_SQUARE_WIDTH), LIT)


def _draw_middle(plan: Screen, scene: Scene) -> None:
    x, y, width, _ = _MIDDLE
    plan.write(x + (width - len(_SIGN)) // 2, y, _SIGN, Colour.BRIGHT_MAGENTA)
    if left := STOOLS[len(scene.turn.room.bar) :]:
        stools = f"{counted(len(left), 'stool')}, next {left[0]:+}"
        plan.write(x, y + 1, stools.center(width), points_style(left[0]))
    plan.write(x, y + 2, f"{len(scene.game.outside)} outside".center(width), Theme.TEXT)
    plan.write(x, y + 3, scene.target(scene.total).center(width), Theme.LABEL)
