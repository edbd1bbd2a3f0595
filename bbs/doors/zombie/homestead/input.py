"""Homestead's keys. Each answers the stop, opens a card over it, or picks from that card."""

from dataclasses import dataclass, field

from bbs.doors.kit import Refused
from bbs.doors.zombie import hints
from bbs.doors.zombie.homestead import cards
from bbs.doors.zombie.homestead.cards import CARRY_ON, ROTATION_NAMES, Card, Choice
from bbs.doors.zombie.orders import Reply
from bbs.doors.zombie.rules.homestead import stops
from bbs.doors.zombie.rules.homestead.answers import Say, settle
from bbs.doors.zombie.rules.homestead.crops import Crop
from bbs.doors.zombie.rules.homestead.farm import Homestead
from bbs.doors.zombie.rules.homestead.improvements import Improvement
from bbs.doors.zombie.rules.homestead.records import Matter
from bbs.doors.zombie.rules.homestead.rotations import Rotation
from bbs.doors.zombie.rules.land import QUADS, Chore

STORE = "s"
_QUAD_KEYS = {str(quad): quad for quad in QUADS}
_CROP_KEYS = {crop[0]: crop for crop in Crop}
_CLOSE_KEYS = ("esc", "backspace", "delete", "enter")

Outcome = Chore | Reply


@dataclass
class HomesteadInput:
    """What is open over the stop, and the last remark. Neither is part of the save."""

    farm: Homestead
    opened: str = ""
    """The key that opened it."""
    remark: str = ""
    refused: bool = False
    report: list[str] = field(default_factory=list)
    """A line for each season since the last stop, for a caller who didn't see them go by."""
    _stops_card: Card | None = None
    """Kept from one key to the next, since its estimates take a millisecond."""
    _advice_given: set[str] = field(default_factory=set)

    @property
    def card(self) -> Card | None:
        """The card that is on top. There is none while the seasons roll."""
        if not self.farm.stop:
            return None
        if self.opened == STORE:
            return cards.of_store(self.farm)
        if self.opened:
            return cards.of_quad(self.farm, _QUAD_KEYS[self.opened])
        if not self._stops_card:
            self._stops_card = cards.of_stop(self.farm, self.farm.stop)
        return self._stops_card

    @property
    def is_rolling(self) -> bool:
        """Whether nothing holds the seasons up."""
        farm = self.farm
        return not (farm.stop or farm.raid or farm.over)

    @property
    def is_at_deed(self) -> bool:
        """Whether the seasons have yet to start."""
        return self._is_asked(Matter.DEED)

    def fresh_advice(self) -> str:
        """The stop's advice, unless it has been given before."""
        advice = hints.at_stop(self.farm) if self.farm.stop else ""
        if advice in self._advice_given:
            return ""
        self._advice_given.add(advice)
        return advice

    def press(self, key: str) -> Outcome | None:
        """Does what a key means now. A refusal becomes the remark on the screen."""
        self.remark = ""
        self.refused = False
        try:
            return self._obey(key.lower())
        except Refused as refusal:
            self.remark = refusal.cause
            self.refused = True
            return Reply.REFUSED

    def pass_season(self) -> None:
        """Lets a season go by. If it ends a contract, the remark says how."""
        farm = self.farm
        had_contract = farm.contract
        filled = farm.ledger.contracts_filled
        forfeits = farm.ledger.forfeits
        stops.advance(farm)
        if farm.ledger.contracts_filled > filled:
            self.remark = "The contract is filled, and paid in full."
        elif had_contract and not farm.contract:
            forfeit = farm.ledger.forfeits - forfeits
            self.remark = f"The contract fell short, and cost ${forfeit:,}."

    def _is_asked(self, matter: Matter) -> bool:
        return self.farm.stop is not None and self.farm.stop.matter is matter

    def _obey(self, key: str) -> Outcome | None:
        if not (card := self.card):
            return None
        for choice in card.choices:
            if choice.key == key:
                return self._choose(choice)
        if key == STORE and self.farm.terms.lease:
            raise Refused("A lease has no store.")
        if key == STORE or key in _QUAD_KEYS:
            self.opened = key
            return Reply.ASKED
        if self.opened and key in _CLOSE_KEYS:
            self.opened = ""
            return Reply.ASKED
        if key == CARRY_ON:
            return self._choose(card.choices[-1])
        if not self.opened and self._is_asked(Matter.FORECAST) and (crop := _CROP_KEYS.get(key)):
            raise Refused(f"You can't sow {crop}: {self.farm.why_not_sow(crop)}.")
        return None

    def _choose(self, choice: Choice) -> Outcome:
        farm = self.farm
        self._stops_card = None
        match choice.value:
            case Improvement() as item:
                farm.buy(item)
                self.remark = f"Bought: {item}, grade {farm.grades[item]}."
                return Reply.HIRED
            case Rotation() as rotation:
                farm.set_rotation(_QUAD_KEYS[self.opened], rotation)
                self.remark = f"Quad {self.opened} now grows {ROTATION_NAMES[rotation]}."
                self.opened = ""
                return Chore.PLOW
            case answer:
                settle(farm, answer)
                self.report = []
                return Reply.IDLED if answer is Say.NO else Chore.SEED
