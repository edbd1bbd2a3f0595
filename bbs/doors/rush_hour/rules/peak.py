"""Peak: the worst five real minutes of the morning, with incidents that the radio calls ahead.

Incidents and arrivals have dice of their own, which nothing that the player does can touch. So
two players with one seed meet the same morning.
"""

from dataclasses import dataclass, field
from enum import StrEnum

from typing_extensions import override

from bbs.doors.kit import Dice, Refused
from bbs.doors.rush_hour.maps.plan import FIRST_MINUTE, Heading
from bbs.doors.rush_hour.maps.stock import PEAK_MAP, stock_source
from bbs.doors.rush_hour.rules.game import (
    MAX_QUEUE,
    MOVES_A_MINUTE,
    TOW_PENALTY,
    Game,
    Outcome,
)
from bbs.doors.rush_hour.rules.orders import Happening
from bbs.doors.rush_hour.rules.surges import WARNING_MINUTES
from bbs.doors.rush_hour.rules.town import Town

STARTS = 7 * 60 + 55
ENDS = 8 * 60 + 36
WAITING_A_POINT = 3
MAX_WAITING_COST = 20
"""The cost has a ceiling, or the last minutes of a jam would wipe out all that went before."""
AMBULANCE_BONUS = 60
LOST_A_STOP = 3
WRECK_BONUS = 30
WRECK_MINUTES = 3
FINISH_BONUS = 100
MOVES_A_READING = 5

_WARM_UP_MINUTES = 2
_TIMERS = (5, 6, 7, 8, 9)
_INCIDENT_MINUTES = range(8 * 60 + 2, 8 * 60 + 33, 5)
_WRECK_FROM_THE_LIGHT = 4


class Kind(StrEnum):
    """What the radio can warn of."""

    SHIFT = "shift"
    BREAKDOWN = "breakdown"
    AMBULANCE = "ambulance"


class Stage(StrEnum):
    """How far an incident has got."""

    DUE = "due"
    ON = "on"
    HANDLED = "handled"
    """A wreck was towed, or an ambulance got through."""
    OVER = "over"


_MIX = (*[Kind.SHIFT] * 2, *[Kind.BREAKDOWN] * 2, *[Kind.AMBULANCE] * 3)


@dataclass(slots=True)
class Incident:
    """One thing that goes wrong."""

    kind: Kind
    minute: int
    where: int
    """The entry that a shift or an ambulance comes in by, or the cell where a car breaks down."""
    stage: Stage = Stage.DUE
    goal: int = 0
    """An ambulance's."""
    car: int = 0
    """An ambulance's number."""
    stops: int = 0
    """The moves for which an ambulance has been held up."""

    @property
    def worth(self) -> int:
        """The bonus for handling it. An ambulance loses some at each stop."""
        if self.kind is Kind.AMBULANCE:
            return max(0, AMBULANCE_BONUS - LOST_A_STOP * self.stops)
        return WRECK_BONUS


@dataclass
class Peak(Game):
    """A game of Peak, in which the highest score wins. It is a stored format."""

    seed: int = 0
    arrivals: Dice = field(default_factory=lambda: Dice(0))
    incidents: list[Incident] = field(default_factory=list)
    running: list[int] = field(default_factory=list)
    """The score every MOVES_A_READING moves, for whoever races this game."""

    @classmethod
    def deal(cls, seed: int) -> "Peak":
        """A new Peak, with its incidents dealt and its streets already busy."""
        game = cls.start(stock_source(PEAK_MAP), seed)
        game.seed = seed
        game.arrivals = Dice(game.dice.below(1 << 63))
        game.incidents = _deal_incidents(game.town, game.dice)
        for light, seconds in zip(game.lights, _TIMERS, strict=True):
            light.timer = seconds
            light.change()
        game.moves = (STARTS - _WARM_UP_MINUTES - FIRST_MINUTE) * MOVES_A_MINUTE
        while game.minute < STARTS:
            game.step()
        game.delivered = 0
        game.waiting_points = 0
        game.bars = []
        game.running = [0]
        return game

    @property
    @override
    def is_new(self) -> bool:
        return self.moves == (STARTS - FIRST_MINUTE) * MOVES_A_MINUTE

    @property
    def bonus(self) -> int:
        """The points for incidents handled, and for lasting to the end."""
        earned = sum(each.worth for each in self.incidents if each.stage is Stage.HANDLED)
        return earned + FINISH_BONUS if self.outcome is Outcome.WON else earned

    @property
    @override
    def score(self) -> int:
        return max(0, self.delivered + self.bonus - self.waiting_points - self.towed * TOW_PENALTY)

    def under_way(self, kind: Kind) -> list[Incident]:
        """The incidents of one kind that are happening now."""
        return [each for each in self.incidents if each.stage is Stage.ON and each.kind is kind]

    def announced(self) -> list[Incident]:
        """Those that the radio has called, and that aren't over. The latest is last."""
        soon = self.minute + WARNING_MINUTES
        live = (Stage.DUE, Stage.ON)
        return [each for each in self.incidents if each.minute <= soon and each.stage in live]

    @override
    def obstacles(self) -> list[int]:
        return self.trucks + [wreck.where for wreck in self.under_way(Kind.BREAKDOWN)]

    @override
    def check_turning_off(self) -> None:
        raise Refused("The lights stay on all through Peak.")

    @override
    def step(self) -> list[Happening]:
        if self.outcome:
            return []
        happenings = super().step()
        for incident in self.announced():
            if self.moves == (incident.minute - WARNING_MINUTES - FIRST_MINUTE) * MOVES_A_MINUTE:
                happenings.append(Happening.RADIO)
            elif self.minute >= incident.minute and (happening := self._unfold(incident)):
                happenings.append(happening)
        if self.moves % MOVES_A_READING == 0:
            self.running.append(self.score)
        return happenings

    def _unfold(self, incident: Incident) -> Happening | None:
        match incident.kind:
            case Kind.SHIFT:
                return self._let_shift_out(incident)
            case Kind.BREAKDOWN:
                return self._break_down(incident)
            case Kind.AMBULANCE:
                return self._run_ambulance(incident)

    def _let_shift_out(self, shift: Incident) -> Happening | None:
        queue = self.queues[shift.where]
        letter = self.town.entries[shift.where].name
        if shift.stage is Stage.DUE:
            crowds = self.town.layout.plans[0].crowds
            queue.cars += next(crowd.cars for crowd in crowds if crowd.letter == letter)
            shift.stage = Stage.ON
            return Happening.CROWD
        if not queue.cars:
            shift.stage = Stage.OVER
        return None

    def _break_down(self, wreck: Incident) -> Happening | None:
        if self.minute >= wreck.minute + WRECK_MINUTES:
            wreck.stage = Stage.OVER
        elif wreck.stage is Stage.DUE and wreck.where not in self.trucks:
            # Whoever is there is the one who breaks down.
            self.cars = [car for car in self.cars if car.cell != wreck.where]
            wreck.stage = Stage.ON
            return Happening.BROKE_DOWN
        return None

    def _run_ambulance(self, run: Incident) -> Happening | None:
        if run.stage is Stage.DUE:
            cell = self.town.entries[run.where].cell
            if cell in self.obstacles():
                return None
            if ahead := self._car_at(cell):
                # It passes the queue outside, and the car in its way backs out to join that.
                self.cars.remove(ahead)
                self.queues[run.where].cars += 1
            run.stage = Stage.ON
            run.car = self._enter(cell, run.goal).number
            return Happening.SIREN
        if car := next((car for car in self.cars if car.number == run.car), None):
            run.stops += bool(car.stopped)
            return None
        run.stage = Stage.HANDLED
        return Happening.AMBULANCE_THROUGH

    @override
    def _release_crowds(self) -> list[Happening]:
        """The map's crowds give the shifts their sizes. Their times are dealt."""
        return []

    @override
    def _arrival_dice(self) -> Dice:
        return self.arrivals

    @override
    def _waiting_cost(self) -> int:
        return min(self.waiting // WAITING_A_POINT, MAX_WAITING_COST)

    @override
    def _judge(self) -> Outcome | None:
        if self.worst_queue > MAX_QUEUE:
            return Outcome.BACKED_UP
        return Outcome.WON if self.minute >= ENDS else None

    @override
    def _tow(self, heading: Heading) -> Happening:
        cell = self.town.beside(self.trucks[0], heading)
        for wreck in self.under_way(Kind.BREAKDOWN):
            if wreck.where == cell:
                wreck.stage = Stage.HANDLED
                return Happening.WRECK_TOWED
        car = self._car_at(cell)
        happening = super()._tow(heading)
        for run in self.under_way(Kind.AMBULANCE):
            if car and car.number == run.car:
                run.stage = Stage.OVER
        return happening


def _deal_incidents(town: Town, dice: Dice) -> list[Incident]:
    kinds = list(_MIX)
    places = {
        Kind.SHIFT: list(range(len(town.ports), len(town.entries))),
        Kind.BREAKDOWN: _wreck_sites(town),
        Kind.AMBULANCE: list(range(len(town.ports))),
    }
    dice.shuffle(kinds)
    for choices in places.values():
        dice.shuffle(choices)
    timed = zip(kinds, _INCIDENT_MINUTES, strict=True)
    incidents = [Incident(kind, minute, places[kind].pop()) for kind, minute in timed]
    for run in incidents:
        if run.kind is Kind.AMBULANCE:
            edge = town.ports[run.where].edge
            exits = [(n, goal) for n, goal in enumerate(town.goals) if goal.is_exit]
            run.goal = dice.choice([n for n, goal in exits if goal.heading.opposite is edge])
    return incidents


def _wreck_sites(town: Town) -> list[int]:
    """A little before a stop line, on the streets that run from one light to another."""
    sites = []
    for cell in town.stop_lines:
        lane = town.lane_before(cell)
        before = town.behind.get(lane[-1], ())
        if len(lane) > _WRECK_FROM_THE_LIGHT and town.junction_cells.intersection(before):
            sites.append(lane[_WRECK_FROM_THE_LIGHT - 1])
    return sites
