"""A caller's way through one turn: a card, a country if the guest is free, then a place."""

from collections.abc import Iterator
from enum import Enum
from typing import NamedTuple, TypeAlias

from bbs.doors.kit import Refused
from bbs.doors.worldbar.rules import (
    Chair,
    Country,
    Move,
    Seating,
    Served,
    Swap,
    ToBar,
    Turn,
    chairs_for,
)
from bbs.doors.worldbar.tips import tip_for

_DIRECTIONS = {"up": (-1, 0), "down": (1, 0), "left": (0, -1), "right": (0, 1)}
_CARD_KEYS = {str(card + 1): card for card in range(5)}
# Where the arrows find what isn't a chair, as rows and columns of the floor plan.
_BAR_PLACE = (6, 6)
_BUTTON_PLACE = (20, 12)


class Button(Enum):
    """What can be pressed besides cards and chairs."""

    END_TURN = "End turn"
    TAKE_BACK = "Take back"
    PUT_BACK = "Put back"


class Offer(NamedTuple):
    """A place for the guest in hand, and what would come of it."""

    move: Move
    outcome: Served | None
    objection: str = ""


Target: TypeAlias = int | Country | Offer | Button
"""A number is a card."""


class Bar(Enum):
    """The bar, as a thing to click."""

    NEXT_STOOL = "The bar"


Clicked: TypeAlias = Chair | Country | Bar
Choosable: TypeAlias = Clicked | Move
"""What is chosen in one step: by a click, or by a command."""


class Pointer:
    """What the waiter is pointing at, and has picked up.

    It goes by the floor plan, coach or no coach, so the choosing is always the waiter's.
    """

    turn: Turn
    card: int | None
    """The card that has been picked up."""
    country: Country | None
    targets: list[Target]
    tip: tuple[Served, ...]
    """How the coach, if there is one, would finish the turn."""
    _at: int
    _offers: dict[int, list[Offer]]

    def __init__(
        self, start: Turn, *, coached: bool, priced: bool = False, so_far: Turn | None = None
    ) -> None:
        self._start = start
        self.coached = coached
        self.priced = priced or coached
        """Whether chairs show what they pay."""
        self.done = False
        self._begin(so_far or start)

    @property
    def target(self) -> Target:
        """The card, country or place that is pointed at."""
        return self.targets[self._at]

    @property
    def lit(self) -> list[Offer]:
        """The places that the guest who is in hand, or pointed at, can take."""
        return [offer for offer in self._in_view() if offer.outcome]

    @property
    def refused(self) -> list[Offer]:
        """The empty chairs of that guest's country that they can't take."""
        return [offer for offer in self._in_view() if not offer.outcome]

    def _in_view(self) -> list[Offer]:
        if self.card is None:
            return self.offers(self.target) if isinstance(self.target, int) else []
        country = self.target if isinstance(self.target, Country) else self.country
        return self.offers(self.card, country)

    def offers(self, card: int, country: Country | None = None) -> list[Offer]:
        """Legal chairs, then swaps, the bar, and chairs that would be refused."""
        return [
            offer
            for offer in self._offers[card]
            if not country or (isinstance(offer.move, Seating) and offer.move.country is country)
        ]

    @property
    def picking_country(self) -> bool:
        """Whether a free guest's country is being chosen."""
        return isinstance(self.targets[0], Country)

    @property
    def picking_place(self) -> bool:
        """Whether a chair or the bar is being chosen."""
        return isinstance(self.targets[0], Offer)

    def best(self, card: int, country: Country | None = None) -> Served | None:
        """The most that a card can do, or where chairs are not priced, its first legal move."""
        return next((offer.outcome for offer in self.offers(card, country)), None)

    def press(self, key: str | Choosable) -> None:
        """Raises Refused, having taken the turn back."""
        try:
            if isinstance(key, Move):
                self._select(Offer(key, None))
            elif isinstance(key, Clicked):
                self._click(key)
            else:
                self._obey(key.lower())
        except Refused:
            self._begin(self._start)
            raise

    def _click(self, thing: Clicked) -> None:
        """A place takes the guest who is in hand, or else the one pointed at."""
        card = self.target if self.card is None else self.card
        if isinstance(thing, Country):
            self._select(thing)
        elif isinstance(card, int):
            self._select(Offer(self._move_to(thing, card), None))

    def _move_to(self, place: Chair | Bar, card: int) -> Move:
        if isinstance(place, Bar):
            return ToBar(card)
        # A free guest whose country has not been chosen takes the one that is lit there.
        for move in (offer.move for offer in self.offers(card, self.country)):
            if not isinstance(move, ToBar) and move.chair is place:
                return move
        return Seating(card, place, self.country)

    def _obey(self, key: str) -> None:
        if key in (" ", "enter"):
            self._select(self.target)
        elif key == "a":
            self._select(Button.TAKE_BACK)
        elif key == "e" and self.turn.rules.second_guest:
            self._select(Button.END_TURN)
        elif key == "esc" and self.card is not None:
            self._select(Button.PUT_BACK)
        elif _CARD_KEYS.get(key) in self._offers:
            self._pick_up(_CARD_KEYS[key])
        elif key in _DIRECTIONS:
            self._steer(*_DIRECTIONS[key])
        else:
            self._at = (self._at + 1) % len(self.targets)

    def _select(self, target: Target) -> None:
        match target:
            case Button.END_TURN:
                self.turn = self.turn.end()
                self.done = True
            case Button.TAKE_BACK:
                self._begin(self._start)
            case Button.PUT_BACK:
                self._show_cards(self.card)
            case int():
                self._pick_up(target)
            case Country():
                self.country = target
                self._show_places()
            case Offer():
                self._begin(self.turn.play(target.move))
                self.done = self.turn.finished

    def _begin(self, turn: Turn) -> None:
        self.turn = turn
        self._offers = {
            card: sorted((_try(turn, move) for move in _moves(turn, card)), key=self._rank)
            for card, guest in enumerate(turn.hand)
            if guest
        }
        self.tip = tip_for(turn) if self.coached else ()
        # Were the pointer to start on the coach's guest, Enter alone would play nearly as well.
        if turn.may_end:
            self._show_cards(Button.END_TURN)
        else:
            self._show_cards(next((card for card in self._offers if self.best(card)), None))

    def _rank(self, offer: Offer) -> tuple[bool, int, int]:
        points = offer.outcome.points if offer.outcome and self.priced else 0
        return not offer.outcome, _kind(offer), -points

    def _show_cards(self, first: Target | None) -> None:
        self.card = None
        self.country = None
        buttons = [Button.END_TURN] if self.turn.may_end else []
        buttons += [Button.TAKE_BACK] * len(self.turn.served)
        self._point([*self._offers, *buttons], first)

    def _pick_up(self, card: int) -> None:
        self.card = card
        self.country = None
        if (guest := self.turn.hand[card]) and guest.free:
            usable = (country for country in Country if self.best(card, country))
            best = self.best(card) if self.coached else None
            first = best.guest.country if best else next(usable, None)
            self._point([*Country, Button.PUT_BACK], first)
        else:
            self._show_places()

    def _show_places(self) -> None:
        assert self.card is not None
        offers = self.offers(self.card, self.country)
        offers.sort(key=lambda offer: (not offer.outcome, _kind(offer), _place(offer)))
        self._point([*offers, Button.PUT_BACK])

    def _point(self, targets: list[Target], first: Target | None = None) -> None:
        self.targets = targets
        self._at = 0 if first is None else targets.index(first)

    def _steer(self, down: int, right: int) -> None:
        """Along a list, or across the floor to the nearest lit place that way."""
        if not self.picking_place:
            self._at = (self._at + down + right) % len(self.targets)
            return
        places = {
            at: _place(target)
            for at, target in enumerate(self.targets)
            if at == self._at or not isinstance(target, Offer) or target.outcome
        }
        self._at = _nearest(places, self._at, down, right)


def _moves(turn: Turn, card: int) -> Iterator[Move]:
    """Whatever a waiter might try with this card, legal or not."""
    guest = turn.hand[card]
    assert guest
    countries = Country if guest.free else (guest.country,)
    for country in countries:
        for chair in chairs_for(country):
            if not turn.room.guest_on(chair):
                yield Seating(card, chair, country if guest.free else None)
    yield from (swap for swap in turn.swaps() if swap.card == card)
    if not guest.free and not turn.served:
        yield ToBar(card)


def _try(turn: Turn, move: Move) -> Offer:
    try:
        return Offer(move, turn.play(move).served[-1])
    except Refused as refusal:
        return Offer(move, None, refusal.cause)


def _kind(offer: Offer) -> int:
    return (Seating, Swap, ToBar).index(type(offer.move))


def _nearest(places: dict[int, tuple[int, int]], start: int, down: int, right: int) -> int:
    """Each arrow has a quarter of the floor and prefers it, which leaves no place out of reach."""
    row, column = places[start]
    distances = {}
    for at, (other_row, other_column) in places.items():
        rows, columns = other_row - row, other_column - column
        if rows * down + columns * right > 0:
            upright = abs(rows) >= abs(columns)
            distances[at] = (upright != bool(down), rows**2 + columns**2)
    return min(distances, key=distances.__getitem__, default=start)


def _place(target: Target) -> tuple[int, int]:
    if not isinstance(target, Offer):
        return _BUTTON_PLACE
    move = target.move
    return _BAR_PLACE if isinstance(move, ToBar) else (move.chair.row, move.chair.column)
