"""The room in play: its guests, the places on offer, and the queue in the street."""

from collections.abc import Iterator
from functools import cache

from bbs.ansi import Colour, Screen, Theme, cell
from bbs.doors.kit import Dice
from bbs.doors.worldbar.pointer import Offer, Pointer
from bbs.doors.worldbar.rules import CHAIRS, STOOLS, TABLES, Move, Seating, Swap, ToBar, Turn
from bbs.doors.worldbar.view.cards import ARROW, BADGES, POINTED, card, points_style
from bbs.doors.worldbar.view.furniture import Setting, chair_at, draw_table, empty_room, stool_at
from bbs.doors.worldbar.view.scene import Scene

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
    screen.paste(empty_room())
    _set_tables(screen, scene)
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


def _set_tables(screen: Screen, scene: Scene) -> None:
    """Full tables fade, and those at which the pointer's chair would count stand out."""
    for table in TABLES:
        if scene.turn.room.heads(table) == len(table.chairs):
            draw_table(screen, table, Setting.FULL)
    match scene.pointer and scene.pointer.target:
        case Offer(move=Seating(chair=chair)):
            for table in chair.tables:
                draw_table(screen, table, Setting.POINTED_AT)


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
def _queue(waiting: int) -> Screen:
    """A face for each guest outside. The faces are decoration, and give nothing away."""
    street, dice = Screen(_QUEUE_WIDTH, _QUEUE_ROWS), Dice(0)
    for place in range(waiting):
        y, x = divmod(place, _QUEUE_WIDTH)
        street.put(x, y, dice.choice(_FACES))
    return street
