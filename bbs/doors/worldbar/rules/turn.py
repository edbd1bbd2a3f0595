"""One waiter's turn, move by move."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple, TypeAlias

from bbs.doors.kit import Refused
from bbs.doors.worldbar.rules.guests import Country, Guest
from bbs.doors.worldbar.rules.room import CHAIRS, STOOLS, Chair, Room, Table, chairs_for
from bbs.doors.worldbar.rules.rule_sets import RuleSet


@dataclass(frozen=True, slots=True)
class Seating:
    """Put a guest on a chair."""

    card: int
    chair: Chair
    country: Country | None = None
    """What a free guest is given."""


@dataclass(frozen=True, slots=True)
class Swap:
    """Take a seated guest's place."""

    card: int
    chair: Chair


@dataclass(frozen=True, slots=True)
class ToBar:
    """Send a guest to the bar."""

    card: int


Move: TypeAlias = Seating | Swap | ToBar

_BROKEN_RANKINGS = {
    (2, 0): "two men and no woman",
    (0, 2): "two women and no man",
    (3, 1): "three men and one woman",
    (1, 3): "one man and three women",
}


class Served(NamedTuple):
    """A move that was made, and what came of it."""

    move: Move
    guest: Guest
    points: int = 0
    one_country_tables: int = 0


class Turn(NamedTuple):
    """One waiter's moves so far."""

    rules: RuleSet
    room: Room
    hand: tuple[Guest | None, ...]
    """A card that was played leaves a gap, so that the others keep their numbers."""
    served: tuple[Served, ...] = ()

    @property
    def points(self) -> int:
        """What the turn's moves have earned."""
        return sum(served.points for served in self.served)

    @property
    def guests_served(self) -> str:
        """As they looked in the hand, such as "ITAm and ***w"."""
        return " and ".join(served.guest.posing_as(None).code for served in self.served)

    @property
    def lonely(self) -> Chair | None:
        """The chair of a first guest who scored nothing, and must now be joined."""
        if len(self.served) != 1 or self.served[0].points:
            return None
        move = self.served[0].move
        return move.chair if isinstance(move, Seating) else None

    @property
    def may_end(self) -> bool:
        """Whether a move has been made, and nobody is left sitting alone."""
        return bool(self.served) and not self.lonely

    @property
    def may_go_on(self) -> bool:
        """Whether the rules allow another move, if the hand has one."""
        if len(self.served) != 1:
            return not self.served
        seated = isinstance(self.served[0].move, Seating)
        return seated and (self.rules.second_guest or not self.served[0].points)

    @property
    def finished(self) -> bool:
        """Whether the turn may end, and nothing else is left to do."""
        return self.may_end and not any(self.seatings())

    def play(self, move: Move) -> "Turn":
        """The turn after `move`. Raises Refused, naming the rule."""
        guest = self.hand[move.card] if 0 <= move.card < len(self.hand) else None
        if not self.may_go_on:
            raise Refused("This turn is over.")
        if not guest:
            raise Refused(f"You hold no card {move.card + 1}.")
        match move:
            case Seating():
                return self._checked_seat(move, guest.posing_as(move.country))
            case Swap():
                self._check_swap(move.chair, guest)
            case ToBar():
                self._check_bar(guest)
        return self.after(move)

    def end(self) -> "Turn":
        """Returns the turn if it may end, and is Refused with the rule if not."""
        if self.lonely:
            raise Refused("Nobody may sit alone: a second guest must join the first.")
        if not self.served:
            raise Refused("You can't skip a turn: seat a guest, or send one to the bar.")
        return self

    def after(self, move: Move) -> "Turn":
        """Like `play`, for a move that is known to be legal."""
        room = self.room
        hand = list(self.hand)
        guest = hand[move.card]
        hand[move.card] = None
        assert guest
        match move:
            case Seating():
                guest = guest.posing_as(move.country)
                room = room.seat(guest, move.chair)
                served = self._score(move, guest, room)
            case Swap():
                hand[move.card] = Guest(None, guest.sex, free=True)
                room = room.seat(guest, move.chair)
                served = Served(move, guest)
            case ToBar():
                served = Served(move, guest, STOOLS[len(room.bar)])
                room = room._replace(bar=(*room.bar, guest))
        return Turn(self.rules, room, tuple(hand), (*self.served, served))

    def _score(self, move: Seating, guest: Guest, room: Room) -> Served:
        points = 0
        one_country_tables = 0
        for table in move.chair.tables:
            heads = room.heads(table)
            if heads == len(table.chairs) and room.of_one_country(table):
                points += self.rules.one_country_points
                one_country_tables += 1
            elif heads > 1:
                points += heads
        return Served(move, guest, points, one_country_tables)

    def _checked_seat(self, move: Seating, guest: Guest) -> "Turn":
        chair = move.chair
        if self.room.guest_on(chair):
            raise Refused("That chair is taken.")
        _check_country(chair, guest)
        if table := self.room.upset_by(guest.sex, chair):
            raise Refused(self._broken_ranking(table, guest))
        if self.lonely and chair not in _neighbours(self.lonely):
            raise Refused("Nobody may sit alone: the second guest must join the first.")
        if self.served and not self.room.has_company(chair):
            raise Refused("A second guest must score too, and would sit alone there.")
        turn = self.after(move)
        if turn.lonely and not any(turn.seatings()):
            raise Refused("Nobody may sit alone, and you hold no guest who could join there.")
        return turn

    def _broken_ranking(self, table: Table, guest: Guest) -> str:
        company = _BROKEN_RANKINGS[self.room.joined_by(guest.sex, table)]
        return f"Keep it mixed: that would put {company} at the {table.country.name} table."

    def _check_swap(self, chair: Chair, guest: Guest) -> None:
        sitter = self.room.guest_on(chair)
        if not self.rules.swaps:
            raise Refused(f"The {self.rules.name} rules have no swaps.")
        if self.served:
            raise Refused("A swap takes the whole turn.")
        if guest.free or not (sitter and sitter.free):
            raise Refused("A swap gives one of your other guests for a seated free guest.")
        _check_country(chair, guest)
        if guest.sex is not sitter.sex:
            raise Refused("A swap gives a man for a man, or a woman for a woman.")

    def _check_bar(self, guest: Guest) -> None:
        if guest.free:
            raise Refused("A free guest may never go to the bar.")
        if self.served:
            raise Refused("The bar is instead of seating: it takes the whole turn.")

    def seatings(self) -> Iterator[Seating]:
        """Every seating that can come next. One who would sit alone may yet lack a partner."""
        if not self.may_go_on:
            return
        room = self.room
        lonely = self.lonely
        for card, guest in enumerate(self.hand):
            if not guest:
                continue
            for chair in _chairs_to_try(guest.country, lonely):
                if room.seated[chair.number]:
                    continue
                if room.upset_by(guest.sex, chair) or (self.served and not room.has_company(chair)):
                    continue
                countries = chair.countries if guest.free else (None,)
                for country in countries:
                    yield Seating(card, chair, country)

    def swaps(self) -> Iterator[Swap]:
        """The ways to swap a card for a free guest who is seated."""
        if self.served or not self.rules.swaps:
            return
        for card, guest in enumerate(self.hand):
            if guest and not guest.free:
                for chair in chairs_for(guest.country):
                    sitter = self.room.guest_on(chair)
                    if sitter and sitter.free and sitter.sex is guest.sex:
                        yield Swap(card, chair)

    def moves(self) -> Iterator[Move]:
        """Every move that can be made next."""
        if not self.served:
            yield from (ToBar(card) for card, g in enumerate(self.hand) if g and not g.free)
        yield from self.swaps()
        yield from self.seatings()

    def endings(self) -> Iterator["Turn"]:
        """Every legal way to finish this turn."""
        if self.may_end:
            yield self
        for move in self.moves():
            yield from self.after(move).endings()


@cache
def _chairs_to_try(country: Country | None, lonely: Chair | None) -> tuple[Chair, ...]:
    """A free guest has no country yet, and so may try every chair."""
    chairs = chairs_for(country) if country else CHAIRS
    return tuple(chair for chair in chairs if not lonely or chair in _neighbours(lonely))


def _neighbours(chair: Chair) -> set[Chair]:
    return {other for table in chair.tables for other in table.chairs}


def _check_country(chair: Chair, guest: Guest) -> None:
    if guest.country not in chair.countries:
        raise Refused(f"That chair is for guests from {' or '.join(chair.countries)}.")
