"""The room in play: its guests, the places on offer, and the queue in the street."""

from collections.abc import Iterator
from functools import cache, lru_cache
from math import ceil

from bbs.ansi import Box, Colour, Screen, Theme
from bbs.doors.kit import Dice
from bbs.doors.worldbar.pointer import Offer, Pointer
from bbs.doors.worldbar.rules import STOOLS, TABLES, Move, Room, Seating, Swap, ToBar, Turn
from bbs.doors.worldbar.view.cards import ARROW, BADGES, POINTED, TILES, card, points_style
from bbs.doors.worldbar.view.furniture import TableState, draw_chair, draw_table, empty_room
from bbs.doors.worldbar.view.layout import BAR, CHAIR_SLOTS, STOOL_SLOTS
from bbs.doors.worldbar.view.scene import Scene

_QUEUE = Box(67, 1, 13, 1)
_QUEUE_COUNT_AT = (67, 0)
_GUESTS_TO_A_FIGURE = 7
_COATS = (Colour.BROWN, Colour.GREY, Colour.CYAN, Colour.RED, Colour.GREEN)

# No open card is yellow, so a lit chair is never taken for a guest.
_LIT = Colour.YELLOW


def draw_floor(screen: Screen, scene: Scene) -> None:
    """Draws the room, with the last turns and the present choices marked."""
    screen.paste(_occupied(scene.turn.room))
    waiting = len(scene.game.outside)
    screen.paste(_queue(ceil(waiting / _GUESTS_TO_A_FIGURE)), _QUEUE.x, _QUEUE.y)
    screen.write(*_QUEUE_COUNT_AT, f"{waiting:>3} ", Colour.YELLOW.on(Colour.BLUE))
    for waiter, turn in _marked_turns(scene):
        for served in turn.served:
            screen.write(*_corner(_slot(served.move, len(turn.room.bar) - 1)), *BADGES[waiter])
    if scene.pointer:
        _light_up(screen, scene.pointer)


@lru_cache(maxsize=128)
def _occupied(room: Room) -> Screen:
    """Most keys only move the pointer, in a room that was drawn a moment ago."""
    screen = empty_room().copy()
    for table in TABLES:
        if room.heads(table) == len(table.chairs):
            draw_table(screen, table, TableState.FULL)
    places = [*zip(CHAIR_SLOTS.values(), room.seated, strict=True)]
    for slot, guest in [*places, *zip(STOOL_SLOTS, room.bar, strict=False)]:
        if guest:
            screen.paste(card(guest, upright=slot.height > 1), slot.x, slot.y)
    if len(room.bar) < len(STOOLS):
        slot = STOOL_SLOTS[len(room.bar)]
        value = STOOLS[len(room.bar)]
        screen.write(slot.x, slot.y, f"{value:>+3}", points_style(value))
    return screen


def _slot(move: Move, stool: int) -> Box:
    return STOOL_SLOTS[stool] if isinstance(move, ToBar) else CHAIR_SLOTS[move.chair]


def _corner(slot: Box) -> tuple[int, int]:
    """The free cell beside a guest's face."""
    return slot.x + (2 if slot.height > 1 else slot.width), slot.y


def _marked_turns(scene: Scene) -> Iterator[tuple[int, Turn]]:
    """Each opponent's last turn, and the one under way."""
    for number, waiter in enumerate(scene.game.waiters):
        if number == scene.game.serving and scene.turn.served:
            yield number, scene.turn
        elif number != scene.viewer and waiter.last_turn:
            yield number, waiter.last_turn


def _light_up(screen: Screen, pointer: Pointer) -> None:
    # Backwards, so that a free guest's best country has the last word on a shared chair.
    for offer in reversed(pointer.lit):
        if offer.outcome or pointer.picking_place:
            _draw_offer(screen, pointer, offer)
    target = pointer.target
    if isinstance(target, Offer):
        if isinstance(target.move, Seating):
            for table in target.move.chair.tables:
                draw_table(screen, table, TableState.POINTED_AT)
        left, y, width = _draw_offer(screen, pointer, target, POINTED)
        screen.write(left - 1, y, "►", ARROW)
        screen.write(left + width, y, "◄", ARROW)


def _draw_offer(
    screen: Screen, pointer: Pointer, offer: Offer, style: int | None = None
) -> tuple[int, int, int]:
    """Returns the column, row and width of what arrows should go around."""
    move = offer.move
    outcome = offer.outcome
    x, y, width, height = slot = _slot(move, len(pointer.turn.room.bar))
    screen.target(BAR if isinstance(move, ToBar) else slot)
    if isinstance(move, Swap):
        if pointer.coached or pointer.picking_place:
            screen.write(*_corner(slot), "↔", style or Theme.GOOD)
    elif isinstance(move, ToBar):
        screen.paste(TILES.picture("stool", _LIT), x + 3, y)
        if outcome:
            screen.write(x, y, f"{outcome.points:>+3}", style or points_style(outcome.points))
    else:
        draw_chair(screen, move.chair, _LIT if outcome else Colour.DARK_GREY)
        if not outcome:
            label = "no"
        elif pointer.coached:
            label = f"{outcome.points:+}"
        else:
            label = "ok"
        ink = style or (_LIT if outcome else Theme.BAD)
        if height > 1:
            screen.write(x, y, label.rjust(3), ink)
        else:
            return x + 1, y, screen.write(x + 3, y, label, ink) - x - 1
    return x, y, width


@cache
def _queue(figures: int) -> Screen:
    """The figures are decoration, and give nothing away."""
    street = Screen(_QUEUE.width, 1)
    dice = Dice(3)
    for x in range(figures):
        street.paste(TILES.picture(dice.choice(("him", "her")), dice.choice(_COATS)), x, 0)
    return street
