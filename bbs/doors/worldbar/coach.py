"""What the coach points out, beyond the points on each chair."""

from bbs.doors.worldbar.pointer import Offer, Pointer
from bbs.doors.worldbar.rules import STOOLS, Game, Seating, ToBar

COACHED_GAMES = 3
"""A caller has the coach unasked until they have finished this many."""
_CLOSING_STOOLS = 3
_CLOSING_QUEUE = 10


def advice(game: Game, pointer: Pointer) -> str:
    """The most pressing thing, in two lines of 28 letters."""
    return _bar_warning(pointer) or _swap(pointer) or _closing(game, pointer) or _routine(pointer)


def _next_stool(pointer: Pointer) -> int:
    return STOOLS[len(pointer.turn.room.bar)]


def _seatable(pointer: Pointer) -> list[int]:
    """The cards that have a chair, the best paid first."""
    bests = (pointer.best(card) for card, guest in enumerate(pointer.turn.hand) if guest)
    seatings = [best for best in bests if best and isinstance(best.move, Seating)]
    return [best.move.card for best in sorted(seatings, key=lambda best: -best.points)]


def _bar_warning(pointer: Pointer) -> str:
    target = pointer.target
    cost = -_next_stool(pointer)
    if not (isinstance(target, Offer) and isinstance(target.move, ToBar) and cost > 0):
        return ""
    if cards := _seatable(pointer):
        return f"Careful! This stool costs {cost}. Guest {cards[0] + 1} has a chair."
    return f"This stool costs {cost}. Send a guest you can't use."


def _swap(pointer: Pointer) -> str:
    swap = next(pointer.turn.swaps(), None)
    return f"Guest {swap.card + 1} can swap for a free guest, at the ↔." if swap else ""


def _closing(game: Game, pointer: Pointer) -> str:
    rules = game.rules
    stools_left = len(STOOLS) - len(game.room.bar)
    if not rules.guest_penalty or pointer.turn.served:
        return ""
    if stools_left > _CLOSING_STOOLS and len(game.outside) > _CLOSING_QUEUE:
        return ""
    if any(guest and guest.free for guest in pointer.turn.hand):
        return f"Closing soon! A free guest left in hand costs {rules.free_guest_penalty}."
    return f"Closing soon! Each guest left in hand costs {rules.guest_penalty}."


def _routine(pointer: Pointer) -> str:
    stool = _next_stool(pointer)
    cards = _seatable(pointer)
    if pointer.turn.lonely:
        return "Now a partner, of the other sex, at that table."
    if pointer.turn.served:
        return "A second guest is more points, and a new card."
    if not cards:
        return f"No chair for anyone. The bar {'pays' if stool > 0 else 'costs'} {abs(stool)}."
    points = best.points if (best := pointer.best(cards[0])) else 0
    if not points:
        return "Start a table: seat a man and a woman together."
    if stool >= points:
        return f"The bar pays {stool} now. From stool six on, it costs."
    bar = f"The bar costs {-stool} now." if stool < 0 else f"The bar pays only {stool}."
    return f"Guest {cards[0] + 1} has the best chair. {bar}"
