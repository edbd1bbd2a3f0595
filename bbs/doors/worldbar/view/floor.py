"""The room in play. What is settled fades, and a guest has a label only while it matters."""

from collections.abc import Iterator
from functools import lru_cache

from bbs.ansi import Box, Screen, Theme
from bbs.doors.worldbar.pointer import Offer, Pointer
from bbs.doors.worldbar.rules import (
    CHAIRS,
    STOOLS,
    TABLES,
    Chair,
    Country,
    Guest,
    Room,
    RuleSet,
    Seating,
    Swap,
    Table,
    ToBar,
    Turn,
)
from bbs.doors.worldbar.view.cards import (
    ARROW,
    BADGES,
    FREE,
    LIT,
    POINTED,
    WARNING,
    face,
    points_style,
)
from bbs.doors.worldbar.view.furniture import TableState, chair_picture, empty_room, table_picture
from bbs.doors.worldbar.view.layout import BAR, CHAIR_SLOTS, STOOL_SLOTS, TABLE_BOXES
from bbs.doors.worldbar.view.scene import Scene


def draw_floor(screen: Screen, scene: Scene) -> None:
    """Draws the room, with the last turns and the present choices marked."""
    flags = {guest.country for guest in scene.game.waiters[scene.viewer].hand}
    room, flagged_tables = _occupied(scene.turn.room, scene.game.rules)
    screen.paste(room)
    for country, box, picture in flagged_tables:
        if country in flags:
            screen.paste(picture, box.x, box.y)
    for waiter, turn in marked_turns(scene):
        for served in turn.served:
            if isinstance(served.move, ToBar):
                stool = STOOL_SLOTS[len(turn.room.bar) - 1]
                screen.write(stool.x + 2, stool.y, *BADGES[waiter])
            else:
                screen.write(*_badge_at(CHAIR_SLOTS[served.move.chair]), *BADGES[waiter])
    if scene.pointer:
        _light_up(screen, scene.pointer)


def spoils_a_bonus(room: Room, rules: RuleSet, chair: Chair) -> bool:
    """Whether the chair's guest keeps an unfinished table from being of one country."""
    guest = room.guest_on(chair)
    if not (guest and rules.hands_shrink):
        return False
    unfinished = (table for table in chair.tables if not room.is_full(table))
    return any(table.country is not guest.country for table in unfinished)


@lru_cache(maxsize=128)
def _occupied(room: Room, rules: RuleSet) -> tuple[Screen, list[tuple[Country, Box, Screen]]]:
    """The room as every waiter sees it, and each table as one who has its guest in hand does.

    Most keys only move the pointer, in a room that was drawn a moment ago.
    """
    screen = empty_room().copy()
    flagged_tables = []
    for table in TABLES:
        state = _state(room, rules, table)
        box = TABLE_BOXES[table]
        screen.paste(table_picture(table.country, state, flag=False), box.x, box.y)
        flagged_tables.append((table.country, box, table_picture(table.country, state, flag=True)))
    for chair in CHAIRS:
        if guest := room.guest_on(chair):
            _draw_guest(screen, room, rules, chair, guest)
        else:
            screen.paste(chair_picture(chair), *_seat_at(CHAIR_SLOTS[chair]))
    for slot, guest in zip(STOOL_SLOTS, room.bar, strict=False):
        screen.fill(slot)
        screen.paste(face(guest, Theme.FAINT), slot.x + 3, slot.y)
    if len(room.bar) < len(STOOLS):
        slot = STOOL_SLOTS[len(room.bar)]
        value = STOOLS[len(room.bar)]
        screen.write(slot.x, slot.y, f"{value:>+3}", points_style(value))
    return screen, flagged_tables


def _state(room: Room, rules: RuleSet, table: Table) -> TableState:
    if not room.is_full(table):
        return TableState.OPEN
    has_free_guest = any(guest.free for guest in filter(None, map(room.guest_on, table.chairs)))
    return TableState.FULL_BUT_FOR_A_SWAP if rules.swaps and has_free_guest else TableState.FULL


def _draw_guest(screen: Screen, room: Room, rules: RuleSet, chair: Chair, guest: Guest) -> None:
    slot = CHAIR_SLOTS[chair]
    settled = all(map(room.is_full, chair.tables))
    screen.paste(face(guest, Theme.FAINT if settled else None), *_seat_at(slot))
    if guest.free and rules.swaps:
        screen.write(*_label_at(slot), "*", FREE)
    elif spoils_a_bonus(room, rules, chair):
        screen.write(*_label_at(slot), guest.code[:3].upper(), Theme.TEXT)


def _seat_at(slot: Box) -> tuple[int, int]:
    """Where the two cells of a chair, or of its guest's face, begin."""
    return (slot.x, slot.y + 1) if slot.height > 1 else (slot.x + 1, slot.y)


def _label_at(slot: Box) -> tuple[int, int]:
    """Three cells over a narrow slot's seat, or after a wide one's."""
    return (slot.x, slot.y) if slot.height > 1 else (slot.x + 3, slot.y)


def _badge_at(slot: Box) -> tuple[int, int]:
    return (slot.x + 2, slot.y + 1) if slot.height > 1 else (slot.x, slot.y)


def marked_turns(scene: Scene) -> Iterator[tuple[int, Turn]]:
    """Each opponent's last turn, and the one under way."""
    for number, waiter in enumerate(scene.game.waiters):
        if number == scene.game.serving and scene.turn.served:
            yield number, scene.turn
        elif number != scene.viewer and waiter.last_turn:
            yield number, waiter.last_turn


def _light_up(screen: Screen, pointer: Pointer) -> None:
    # Backwards, so that a free guest's best country has the last word on a shared chair.
    for offer in reversed(pointer.lit):
        _draw_offer(screen, pointer, offer)
    target = pointer.target
    if not isinstance(target, Offer):
        return
    if isinstance(target.move, Seating):
        for table in target.move.chair.tables:
            picture = table_picture(table.country, TableState.POINTED_AT, flag=True)
            screen.paste(picture, TABLE_BOXES[table].x, TABLE_BOXES[table].y)
    x, y, width, _ = _draw_offer(screen, pointer, target)
    screen.write(x - 1, y, "►", ARROW)
    screen.write(x + width, y, "◄", ARROW)


def _draw_offer(screen: Screen, pointer: Pointer, offer: Offer) -> Box:
    """Returns what arrows should go around."""
    style = offer_style(pointer, offer)
    move = offer.move
    if isinstance(move, ToBar):
        slot = STOOL_SLOTS[len(pointer.turn.room.bar)]
        value = STOOLS[len(pointer.turn.room.bar)]
        screen.target(BAR)
        screen.write(slot.x, slot.y, f"{value:>+3}", style)
        return slot
    slot = CHAIR_SLOTS[move.chair]
    screen.target(slot)
    if isinstance(move, Swap):
        screen.write(*_label_at(slot), "↔", style)
        return slot
    screen.fill(slot, " ", style)
    screen.paste(chair_picture(move.chair, style), *_seat_at(slot))
    after = screen.write(*_label_at(slot), offer_label(pointer, offer), style)
    return slot._replace(width=max(slot.width, after - slot.x))


def offer_style(pointer: Pointer, offer: Offer) -> int:
    """Green for a place that can be taken, and red for one that costs or would be refused."""
    if not offer.outcome or offer.outcome.points < 0:
        return WARNING
    return POINTED if offer is pointer.target else LIT


def offer_label(pointer: Pointer, offer: Offer) -> str:
    """What is written on a chair that is offered."""
    if not offer.outcome:
        return "no"
    return f"{offer.outcome.points:+}" if pointer.priced else "ok"
