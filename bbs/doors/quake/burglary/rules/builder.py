"""Spending money sensibly: what to buy next, and where a piece does most good."""

from collections.abc import Callable, Iterator, Set
from dataclasses import replace
from itertools import islice

from bbs.doors.kit import Dice, Work
from bbs.doors.quake.burglary.rules import lot
from bbs.doors.quake.burglary.rules.check import DEAR_FROM, check
from bbs.doors.quake.burglary.rules.lot import Place
from bbs.doors.quake.burglary.rules.plan import (
    Fault,
    Offer,
    Piece,
    Plan,
    can_stand,
    extended,
    level_of,
    offers,
    why_not_for_sale,
    with_box_at,
    with_piece,
    without_piece,
    worth,
)
from bbs.doors.quake.burglary.rules.trial import trial
from bbs.doors.quake.burglary.rules.wares import GUARDS, Ware
from bbs.doors.quake.burglary.rules.ways import EVERYWHERE, Ways

SHIFT = 8
"""Things bought for a dear house at one asking. The check of each takes a dozen whole raids."""
MORE_TO_DO = "The builders' shift is over. Ask again to spend more."

_PLACES_TRIED = 6
"""For one piece, on the way to the box and again off it."""
_BUDGET_SHARES = {
    Ware.WALL: 0.35,
    Ware.ALCOVE: 1.5,
    Ware.DECOY: 1.5,
    Ware.LAVA: 0.5,
    Ware.DOOR: 2.0,
    Ware.WATCHMAN: 4.0,
    Ware.BOUNCER: 5.0,
    Ware.CAPTAIN: 6.0,
    Ware.ROOM: 3.0,
    Ware.FRONT: 1.5,
}
"""What each ware is worth paying, beside the others."""
_SETTLES_FOR = 1.5
"""How much worse than the best buy is still bought, or small change would all go on walls."""
_BUILDING_ORDER = (
    *(Ware.ROOM, Ware.ALCOVE, Ware.DECOY, *reversed(GUARDS)),
    *(Ware.DOOR, Ware.LAVA, Ware.WALL, Ware.FRONT),
)


def spend(plan: Plan, cash: int, seed: int, *, one_shift: bool = False) -> Work[Plan]:
    """An accepted plan with at most `cash` more spent on it. Only the cashbox may have moved.

    It is the same plan if the money is better saved, or buys nothing that the check accepts.
    With `one_shift` it stops after one shift, for a caller who is waiting.
    """
    before = plan
    dice = Dice(seed)
    unplaceable: set[Ware] = set()
    while basket := (yield from _basket(plan, cash, unplaceable)):
        for ware in basket:
            # A guard may have been counting on a room that was refused.
            if ware in unplaceable or why_not_for_sale(plan, ware):
                continue
            price = ware.price(plan.owned(ware))
            try:
                plan = yield from place_well(plan, ware, dice)
                cash -= price
            except Fault:
                unplaceable.add(ware)
            if one_shift and fills_a_shift(before, plan):
                return plan
    return plan


def fills_a_shift(old: Plan, new: Plan) -> bool:
    """Whether the builders stop here, whatever money is left."""
    things = sum(new.owned(ware) - old.owned(ware) for ware in Ware)
    return worth(new) >= DEAR_FROM and things >= SHIFT


def why_unspent(plan: Plan, cash: int) -> str:
    """A sentence for when `spend` has bought nothing."""
    if not offers(plan):
        return "Your house has everything that money buys."
    for ware, price in _by_value(plan):
        if price > cash:
            return f"Better to save: {ware.counted(1)} is ${price}, and you have ${cash}."
    return "Nothing more was found that the check accepts. Try moving some pieces."


def best_buy(plan: Plan, cash: int) -> Offer | None:
    """What is most worth saving for. A wall or lava is too small to look forward to."""
    goals = (offer for offer in _by_value(plan) if offer.ware not in (Ware.WALL, Ware.LAVA))
    return next((offer for offer in goals if offer.price > cash), None)


def _by_value(plan: Plan) -> list[Offer]:
    return sorted(offers(plan), key=_dearness)


def _dearness(offer: Offer) -> float:
    return offer.price / _BUDGET_SHARES[offer.ware]


def _basket(plan: Plan, cash: int, passed_over: set[Ware]) -> Work[list[Ware]]:
    """The best value that the money buys."""
    basket: list[Ware] = []
    while True:
        yield
        wanted = [offer for offer in _by_value(plan) if offer.ware not in passed_over]
        near_best = [o for o in wanted if _dearness(o) <= _SETTLES_FOR * _dearness(wanted[0])]
        affordable = [offer for offer in near_best if offer.price <= cash]
        if not affordable:
            return sorted(basket, key=_BUILDING_ORDER.index)
        ware, price = affordable[0]
        basket.append(ware)
        cash -= price
        plan = on_order(plan, ware)


def on_order(plan: Plan, ware: Ware) -> Plan:
    """A plan that is good only for its prices."""
    if not ware.is_piece:
        return extended(plan, ware)
    return replace(plan, pieces=(*plan.pieces, Piece(ware, lot.FRONT_DOOR)))


def place_well(plan: Plan, ware: Ware, dice: Dice) -> Work[Plan]:
    """An accepted plan with one more of `ware`. Raises Fault if none is found.

    A new alcove takes the cashbox, if that is in the open or the alcove is much further in.
    """
    for built in _proposals(plan, ware, dice):
        yield
        if _walls_nothing_off(plan, built) and (yield from check(built)).accepted:
            return built
    raise Fault(f"With {ware.counted(1)} more, the check would refuse the house as it stands.")


def move_box(plan: Plan, seed: int) -> Work[Plan]:
    """An accepted plan with the cashbox in another alcove, or else in a far corner.

    It is the first that is not much weaker, or else the strongest. It is the same plan if the check
    accepts none of the places that are tried.
    """
    survey = _Survey(plan, bold=True)
    before = yield from trial(plan)
    weaker: dict[Plan, int] = {}
    for place in survey.hideouts(Dice(seed))[: 2 * _PLACES_TRIED]:
        moved = _with_hideout_at(plan, place)
        if (yield from check(moved)).accepted:
            after = yield from trial(moved)
            if not after.is_much_weaker_than(before):
                return moved
            weaker[moved] = after.strength
    return max(weaker, key=weaker.__getitem__, default=plan)


def _with_hideout_at(plan: Plan, place: Place) -> Plan:
    """The cashbox takes its alcove along, rather than stand in the open."""
    moved = with_box_at(plan, place)
    if plan.at(place) or not plan.at(plan.box):
        return moved
    return with_piece(without_piece(moved, Piece(Ware.ALCOVE, plan.box)), Ware.ALCOVE, place)


def _proposals(plan: Plan, ware: Ware, dice: Dice) -> Iterator[Plan]:
    """First on the way to the box, and then off it."""
    if not ware.is_piece:
        yield extended(plan, ware)
        return
    for bold in True, False:
        survey = _Survey(plan, bold)
        appeal = survey.appeal_for(ware)
        places = sorted(survey.steps, key=lambda place: -appeal(place) - 4 * dice.fraction())
        free = (place for place in places if can_stand(plan, ware, place))
        for place in islice(free, _PLACES_TRIED):
            built = with_piece(plan, ware, place)
            if ware is Ware.ALCOVE and bold and survey.is_a_better_hideout(place):
                yield with_box_at(built, place)
            yield built


def _walls_nothing_off(before: Plan, after: Plan) -> bool:
    """Whether all that was paid for can still be reached."""
    lost = _reached(before) - _reached(after)
    wanted = [*after.places(Ware.ALCOVE, Ware.DECOY, Ware.DOOR), *lot.doorways(after.rooms)]
    return lost.isdisjoint(place.tile for place in wanted)


def _reached(plan: Plan) -> Set[int]:
    return Ways(level_of(plan), (), lot.DOORMAT.tile, EVERYWHERE).steps.keys()


class _Survey:
    """What a builder sees in a plan."""

    def __init__(self, plan: Plan, bold: bool) -> None:
        self._plan = plan
        self._bold = bold
        doors = frozenset(place.tile for place in plan.places(Ware.DOOR))
        self._level = level_of(plan)
        ways = Ways(self._level, (), lot.DOORMAT.tile, EVERYWHERE)
        self.steps = {lot.place_of(tile): steps for tile, steps in ways.steps.items()}
        """From the front door, to each place that can be reached."""
        quickest = Ways(level_of(plan, doors), doors, lot.DOORMAT.tile, EVERYWHERE)
        self._route = {lot.place_of(tile) for tile in quickest.to(plan.box.tile)}
        self._doorways = lot.doorways(plan.rooms)
        self._alcoves = plan.places(Ware.ALCOVE)
        self._hideouts = [plan.box, *self._alcoves, *plan.places(Ware.DECOY)]
        self._posts = plan.places(*GUARDS)

    def is_a_better_hideout(self, place: Place) -> bool:
        box = self._plan.box
        if self._plan.at(place):
            return False
        return box not in self._alcoves or self.steps[place] > self.steps.get(box, 0) + 8

    def hideouts(self, dice: Dice) -> list[Place]:
        """Other places for the cashbox, the best first. Luck counts, or a thief could guess."""
        plan = self._plan
        free = [place for place in self.steps if place != plan.box]
        alcoves = [place for place in free if plan.at(place) == [Ware.ALCOVE]]
        alcoves.sort(key=lambda place: -self.steps[place] * dice.fraction())
        bare = [
            place for place in free if can_stand(plan, Ware.DECOY, place) and not plan.at(place)
        ]
        bare.sort(key=lambda place: -self._for_the_box(place) - 4 * dice.fraction())
        return alcoves + bare

    def _for_the_box(self, place: Place) -> float:
        """A corner that a guard watches."""
        is_guarded = lot.room_at(place) in map(lot.room_at, self._posts)
        return self._for_an_alcove(place) + 8 * is_guarded

    def appeal_for(self, ware: Ware) -> Callable[[Place], float]:
        appeals = {
            Ware.WALL: self._for_a_wall,
            Ware.ALCOVE: self._for_an_alcove,
            Ware.DECOY: self._for_a_decoy,
            Ware.LAVA: self._for_lava,
            Ware.DOOR: self._for_a_door,
        }
        return appeals.get(ware, self._for_a_guard)

    def _on_the_route(self, place: Place) -> int:
        if place not in self._route:
            return 0
        return 1 if self._bold else -5

    def _walls_round(self, place: Place) -> int:
        return sum(near.tile in self._level.walls for near in place.neighbours())

    def _for_an_alcove(self, place: Place) -> float:
        """A far corner, away from the others."""
        if place in self._doorways:
            return -100
        apart = min((place.steps_to(other) for other in self._alcoves), default=0)
        depth = self.steps[place] if self._bold else 0
        return 4 * self._walls_round(place) + min(apart, 10) + depth / 3

    def _for_a_decoy(self, place: Place) -> float:
        """In the open, where it draws a raider far from the box and under a guard's gun."""
        if place in self._doorways:
            return -100
        apart = min(place.steps_to(other) for other in self._hideouts)
        return 3 * self._walls_round(place) + min(apart, 6) + place.steps_to(self._plan.box) / 2

    def _for_a_guard(self, place: Place) -> float:
        """Close by the way in, since a gun does most harm there, and near another guard."""
        to_the_route = min(map(place.steps_to, self._route), default=0)
        to_a_mate = min(map(place.steps_to, self._posts), default=0)
        exposure = -3 * abs(to_the_route - 1) if self._bold else to_the_route
        return exposure - to_a_mate - place.steps_to(self._plan.box) / 2

    def _for_a_door(self, place: Place) -> float:
        """In a doorway or another gap, best on the way to the box."""
        north, east, south, west = (near.tile in self._level.walls for near in place.neighbours())
        is_a_gap = (north and south) != (east and west) and self._walls_round(place) == 2
        return 30 * is_a_gap + 10 * self._on_the_route(place)

    def _for_lava(self, place: Place) -> float:
        """Round a guard, so that a raider has to hook or go round under his fire."""
        to_a_guard = min(map(place.steps_to, self._posts), default=0)
        return 3 * self._on_the_route(place) - to_a_guard - self._walls_round(place)

    def _for_a_wall(self, place: Place) -> float:
        """A spur from another wall, which screens a hiding place or lengthens the way."""
        to_a_hideout = min(map(place.steps_to, self._hideouts))
        is_a_spur = self._walls_round(place) == 1
        return 6 * is_a_spur + 3 * self._on_the_route(place) - to_a_hideout
