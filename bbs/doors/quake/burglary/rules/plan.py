"""A house as it is stored, what it is worth, and the changes that its owner can make."""

from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple

from bbs.doors.kit import Refused, listed
from bbs.doors.quake.burglary.rules import lot
from bbs.doors.quake.burglary.rules.lot import Place
from bbs.doors.quake.burglary.rules.wares import GUARDS, Ware
from bbs.doors.quake.rules.level import Level, Style

VERSION = 1
GUARDS_APART = 7
"""In steps, so that nobody walks into the fire of four at once."""

_FIRST_HIDING_PLACE = Place(7, 7)


class Piece(NamedTuple):
    """Something that was bought, and where it stands."""

    ware: Ware
    place: Place


@dataclass(frozen=True)
class Plan:
    """It is stored for ever. To change its meaning, raise `VERSION` and go on reading this one."""

    version: int = VERSION
    rooms: int = lot.FIRST_ROOMS
    front: int = 0
    """An index of `FRONTS`."""
    box: Place = _FIRST_HIDING_PLACE
    pieces: tuple[Piece, ...] = ()

    def owned(self, ware: Ware) -> int:
        """How many have been bought."""
        if ware is Ware.ROOM:
            return self.rooms - lot.FIRST_ROOMS
        return self.front if ware is Ware.FRONT else len(self.places(ware))

    def places(self, *wares: Ware) -> list[Place]:
        """Where the pieces of these kinds stand."""
        return [piece.place for piece in self.pieces if piece.ware in wares]

    def at(self, place: Place) -> list[Ware]:
        """The pieces on a tile, an alcove last."""
        wares = [piece.ware for piece in self.pieces if piece.place == place]
        return sorted(wares, key=lambda ware: ware is Ware.ALCOVE)


BARE = Plan()


class Offer(NamedTuple):
    """The next of a ware."""

    ware: Ware
    price: int


class Fault(Refused):
    """What is wrong with a plan, and where."""

    def __init__(self, cause: str, place: Place | None = None) -> None:
        super().__init__(cause)
        self.place = place


@lru_cache(maxsize=256)
def worth(plan: Plan) -> int:
    """The dollars that were spent on it."""
    return sum(ware.price(owned) for ware in Ware for owned in range(plan.owned(ware)))


def why_not_for_sale(plan: Plan, ware: Ware) -> str:
    """Empty if the house can take one more."""
    if plan.owned(ware) >= ware.most:
        return f"A house can buy at most {ware.counted(ware.most)}."
    if ware in GUARDS and len(plan.places(*GUARDS)) >= plan.rooms - 1:
        return "Each guard needs a room, other than the hall. Buy a room first."
    return ""


def offers(plan: Plan) -> list[Offer]:
    """What can be bought next, the cheapest first."""
    wares = [ware for ware in Ware if not why_not_for_sale(plan, ware)]
    found = [Offer(ware, ware.price(plan.owned(ware))) for ware in wares]
    return sorted(found, key=lambda offer: offer.price)


def bought(old: Plan, new: Plan) -> str:
    """Such as "2 walls, an alcove and a room", or "nothing"."""
    gains = {ware: new.owned(ware) - old.owned(ware) for ware in Ware}
    return listed([ware.counted(gain) for ware, gain in gains.items() if gain > 0] or ["nothing"])


def extended(plan: Plan, ware: Ware) -> Plan:
    """With one more room, or the next front."""
    if ware is Ware.ROOM:
        return replace(plan, rooms=plan.rooms + 1)
    return replace(plan, front=plan.front + 1)


def with_piece(plan: Plan, ware: Ware, place: Place) -> Plan:
    """Raises Fault if it can't stand there."""
    _check_place(plan, ware, place)
    return replace(plan, pieces=(*plan.pieces, Piece(ware, place)))


def can_stand(plan: Plan, ware: Ware, place: Place) -> bool:
    """Whether `with_piece` would put it there."""
    try:
        _check_place(plan, ware, place)
    except Fault:
        return False
    return True


def without_piece(plan: Plan, piece: Piece) -> Plan:
    """Only as half of a move, since nothing is ever sold."""
    return replace(plan, pieces=tuple(other for other in plan.pieces if other != piece))


def with_box_at(plan: Plan, place: Place) -> Plan:
    """Raises Fault if it can't stand there."""
    _check_floor(plan, place)
    if others := [ware for ware in plan.at(place) if ware is not Ware.ALCOVE]:
        raise Fault(f"There is {others[0].counted(1)} at {place.name}.", place)
    return replace(plan, box=place)


def _check_floor(plan: Plan, place: Place) -> None:
    if place in (lot.FRONT_DOOR, lot.DOORMAT):
        raise Fault("The front door and its mat must stay clear.", place)
    if place not in lot.floor(plan.rooms):
        raise Fault("That is no part of your floor.", place)


def _check_place(plan: Plan, ware: Ware, place: Place) -> None:
    _check_floor(plan, place)
    if place == plan.box and ware is not Ware.ALCOVE:
        raise Fault(f"Your cashbox is at {place.name}.", place)
    for other in plan.at(place):
        if {ware, other} != {Ware.ALCOVE, Ware.DECOY}:
            raise Fault(f"There is {other.counted(1)} at {place.name}.", place)
    if ware not in GUARDS:
        return
    room = lot.room_at(place)
    if room == lot.HALL:
        raise Fault("No guard stands in the hall.", place)
    for post in plan.places(*GUARDS):
        if lot.room_at(post) == room:
            raise Fault(f"That room has a guard already, at {post.name}.", place)
        if place.steps_to(post) < GUARDS_APART:
            why = f"Guards stand {GUARDS_APART} steps apart or more, and one is at {post.name}."
            raise Fault(why, place)


def check_form(plan: Plan) -> None:
    """Raises Fault unless the changes above could have made it. Its size is checked first."""
    if plan.version != VERSION:
        raise Fault(f"This plan is of version {plan.version}, and the board reads {VERSION}.")
    for ware in Ware:
        if not 0 <= plan.owned(ware) <= ware.most:
            raise Fault(f"A house can buy at most {ware.counted(ware.most)}.")
    rebuilt = with_box_at(replace(plan, pieces=()), plan.box)
    for ware, place in plan.pieces:
        if not ware.is_piece:
            raise Fault(f"A {ware} is no piece.")
        rebuilt = with_piece(rebuilt, ware, place)


@lru_cache(maxsize=32)
def level_of(plan: Plan, shut: frozenset[int] = frozenset()) -> Level:
    """The house as a level of the arena, in which the doors on the `shut` tiles are wall."""

    def tiles(ware: Ware) -> frozenset[int]:
        return frozenset(place.tile for place in plan.places(ware))

    ground = {place.tile for place in (*lot.floor(plan.rooms), lot.DOORMAT, lot.FRONT_DOOR)}
    clear = frozenset(ground - tiles(Ware.WALL) - shut)
    # One more row walls in the front door.
    height = lot.ROWS + 1
    return Level(
        name="house",
        title="",
        style=Style.BRICK,
        width=lot.COLUMNS,
        height=height,
        walls=frozenset(range(lot.COLUMNS * height)) - clear,
        footing=clear - tiles(Ware.LAVA),
        dark=tiles(Ware.ALCOVE),
        lava=tiles(Ware.LAVA),
        chasm=frozenset(),
        starts=(lot.DOORMAT.tile,),
        items={},
    )
