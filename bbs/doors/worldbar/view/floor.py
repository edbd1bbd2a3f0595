"""The room: tables, chairs, the bar, and the queue in the street."""

from collections.abc import Iterator
from functools import cache
from pathlib import Path

from bbs.ansi import Colour, Screen, Theme, cell, read_picture
from bbs.doors.kit import Dice
from bbs.doors.worldbar.pointer import Offer, Pointer
from bbs.doors.worldbar.rules import CHAIRS, STOOLS, TABLES, Chair, Move, Seating, Swap, ToBar, Turn
from bbs.doors.worldbar.view.cards import ARROW, BADGES, LOOKS, POINTED, card, points_style
from bbs.doors.worldbar.view.scene import Scene

_LEFT, _TOP, _CELL_WIDTH = 1, 3, 5
_FIRST_STOOL, _STOOLS_TO_A_ROW = (5, 4), 5
_QUEUE_LEFT, _QUEUE_TOP, _QUEUE_WIDTH, _QUEUE_ROWS = 69, 6, 10, 9
_QUEUE_COUNT_AT = (68, 4)

# No open card is yellow, so a lit chair is never taken for a guest.
_LIT = Colour.YELLOW
_FACES = [
    cell(face, colour)
    for face in "☺☻"
    for colour in (Colour.BROWN, Colour.YELLOW, Colour.GREY, Colour.BRIGHT_RED, Colour.CYAN)
]


def draw_floor(screen: Screen, scene: Scene) -> None:
    room = scene.turn.room
    screen.paste(_empty_room())
    screen.paste(_queue(len(scene.game.outside)), _QUEUE_LEFT, _QUEUE_TOP)
    screen.write(*_QUEUE_COUNT_AT, f"{len(scene.game.outside):>3}", Theme.HEADING)
    for chair, guest in zip(CHAIRS, room.seated, strict=True):
        if guest:
            screen.paste(card(guest), *chair_at(chair))
    for stool, guest in enumerate(room.bar):
        screen.paste(card(guest), *stool_at(stool))
    if len(room.bar) < len(STOOLS):
        value = STOOLS[len(room.bar)]
        screen.write(*stool_at(len(room.bar)), f"{value:>+3}", points_style(value))
    for waiter, turn in _marked_turns(scene):
        for served in turn.served:
            x, y = _move_at(served.move, len(turn.room.bar) - 1)
            screen.write(x + 4, y, *BADGES[waiter])
    if scene.pointer:
        _light_up(screen, scene.pointer)


def chair_at(chair: Chair) -> tuple[int, int]:
    return _cell_at(chair.row, chair.column)


def stool_at(stool: int) -> tuple[int, int]:
    rows, columns = divmod(stool, _STOOLS_TO_A_ROW)
    return _cell_at(_FIRST_STOOL[0] + rows, _FIRST_STOOL[1] + columns)


def _cell_at(row: int, column: int) -> tuple[int, int]:
    return _LEFT + column * _CELL_WIDTH, _TOP + row


def _move_at(move: Move, stool: int) -> tuple[int, int]:
    return stool_at(stool) if isinstance(move, ToBar) else chair_at(move.chair)


def _marked_turns(scene: Scene) -> Iterator[tuple[int, Turn]]:
    """Each opponent's last turn, and the one under way."""
    for number, waiter in enumerate(scene.game.waiters):
        if number == scene.game.serving and scene.turn.served:
            yield number, scene.turn
        elif number != scene.viewer and waiter.last_turn:
            yield number, waiter.last_turn


def _light_up(screen: Screen, pointer: Pointer) -> None:
    stool = len(pointer.turn.room.bar)
    # Backwards, so that a free guest's best country has the last word on a shared chair.
    for offer in reversed(pointer.lit):
        x, y = _move_at(offer.move, stool)
        if isinstance(offer.move, Swap):
            screen.write(x + 4, y, "↔", Theme.GOOD)
        elif offer.outcome:
            points = offer.outcome.points
            style = _LIT if isinstance(offer.move, Seating) else points_style(points)
            screen.write(x, y, f"({points:+})", style)
        elif pointer.picking_place:
            screen.write(x, y, " xx ", Theme.BAD)
    if isinstance(offer_pointed_at := pointer.target, Offer):
        _draw_pointer(screen, *_move_at(offer_pointed_at.move, stool), offer_pointed_at)


def _draw_pointer(screen: Screen, x: int, y: int, offer: Offer) -> None:
    if not isinstance(offer.move, Swap):
        label = f"{offer.outcome.points:+}" if offer.outcome else "xx"
        screen.write(x, y, f"{label:^4}", POINTED)
    screen.write(x - 1, y, "►", ARROW)
    screen.write(x + 4, y, "◄", ARROW)


@cache
def _empty_room() -> Screen:
    room = read_picture(Path(__file__).with_name("room.pic").read_text("utf-8"))
    for table in TABLES:
        x, y = _cell_at(table.row, table.column)
        room.write(x - 1, y, "▐    ▌", Colour.BROWN)
        room.write(x, y, table.country.name, Colour.BLACK.on(Colour.BROWN))
        room.write(x + 3, y, "■", LOOKS[table.country].bright.on(Colour.BROWN))
    for chair in CHAIRS:
        _draw_chair(room, chair)
    for stool, value in enumerate(STOOLS):
        x, y = stool_at(stool)
        x = room.write(x, y, f"{value:>+3}", Colour.GREEN if value > 0 else Colour.GREY)
        room.write(x, y, "╥", Colour.RED)
    return room


def _draw_chair(room: Screen, chair: Chair) -> None:
    x, y = chair_at(chair)
    room.write(x + 1, y, "[", LOOKS[chair.tables[0].country].chair_style)
    room.write(x + 2, y, "]", LOOKS[chair.tables[-1].country].chair_style)


@cache
def _queue(waiting: int) -> Screen:
    """A face for each guest outside. The faces are decoration, and give nothing away."""
    street, dice = Screen(_QUEUE_WIDTH, _QUEUE_ROWS), Dice(0)
    for place in range(waiting):
        y, x = divmod(place, _QUEUE_WIDTH)
        street.put(x, y, dice.choice(_FACES))
    return street
