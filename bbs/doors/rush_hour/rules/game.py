"""One rush hour: the clock, the queues and the score."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple, Self

from bbs.doors.kit import Dice, Refused
from bbs.doors.rush_hour.maps.plan import FIRST_MINUTE, LAST_MINUTE, Heading
from bbs.doors.rush_hour.rules.orders import (
    Change,
    Drive,
    Happening,
    Look,
    Order,
    Redirect,
    SetTimer,
    Tow,
    TurnOff,
)
from bbs.doors.rush_hour.rules.surges import WARNING_MINUTES, PortSurge, deal_surges
from bbs.doors.rush_hour.rules.town import HABITS, Axis, Entry, Junction, Town, town_of
from bbs.doors.rush_hour.rules.traffic import Car, Light, gridlocked, move_cars

MOVES_A_MINUTE = 25
MOVES_A_REAL_SECOND = 3.4
LIGHTS_FORCED_ON = 7 * 60 + 41
CHANGER_FAILS = 8 * 60 + 1
LIGHTS_MAY_GO_OFF = 8 * 60 + 46
MINUTES_A_BAR = 5
WALKING_MOVES = 11
"""Walkers cross in the last moves of each minute."""

WAITING_A_POINT = 10
TOW_PENALTY = 20
HONKING_FROM = 3
QUEUE_WARNING = 10
MAX_QUEUE = 45
LAST_WAITING = 4
LAST_ON_SCREEN = 20
"""The most that each map may have left at 9:01."""
MAX_TIMER = 99
CITY_TIMER = 8
MAX_QUEUED = 999

_MOVES_A_HONK = 7
_MILESTONES = {
    LIGHTS_FORCED_ON: Happening.LIGHTS_FORCED_ON,
    CHANGER_FAILS: Happening.CHANGER_FAILED,
    LIGHTS_MAY_GO_OFF: Happening.LIGHTS_MAY_GO_OFF,
}


class Outcome(StrEnum):
    """How a game ended."""

    WON = "won"
    BACKED_UP = "backed up"
    STILL_WAITING = "still waiting"
    STILL_DRIVING = "still driving"


@dataclass(slots=True)
class Queue:
    """The cars outside an entry."""

    cars: int = 0
    posted: int = 0
    """Their number when the game minute began, which is all that the player is told."""
    redirect: int | None = None


class Bar(NamedTuple):
    """One reading for the density graph."""

    moving: int
    waiting: int


@dataclass
class Practice:
    """What only Practice lets a player alter."""

    vectors: dict[int, list[int]] = field(default_factory=dict)
    """By district, in place of its schedule."""
    closed_ports: set[int] = field(default_factory=set)
    closed_goals: set[int] = field(default_factory=set)


@dataclass
class Game:
    """The whole state of a morning. It is a stored format."""

    source: str
    """The map's whole file, so that a save outlives any change to it."""
    dice: Dice
    lights: list[Light]
    queues: list[Queue]
    trucks: list[int]
    """One for each map."""
    practice: Practice | None = None
    cars: list[Car] = field(default_factory=list)
    moves: int = 0
    district: int = 0
    """The map in view."""
    entered: int = 0
    delivered: int = 0
    towed: int = 0
    waiting_points: int = 0
    bars: list[Bar] = field(default_factory=list)
    outcome: Outcome | None = None
    surges: list[PortSurge] = field(default_factory=list)
    longest_queue: int = 0
    """The most ever posted at a port."""

    def __post_init__(self) -> None:
        """A save that doesn't fit its own map fails here, and the board sets it aside."""
        town = self.town
        if (len(self.lights), len(self.queues)) != (len(town.lights), len(town.entries)):
            raise ValueError("the lights or the ports are not the map's")
        if any(not 0 <= surge.port < len(town.ports) for surge in self.surges):
            raise ValueError("a surge comes in by a port that the map lacks")

    @classmethod
    def start(cls, source: str, seed: int, *, practice: bool = False) -> Self:
        """A new game on a map, at the first minute."""
        town = town_of(source)
        dice = Dice(seed)
        green, timer = (Axis.ACROSS, CITY_TIMER) if town.layout.is_city else (None, 0)
        return cls(
            source,
            dice,
            lights=[Light(green, timer) for _ in town.lights],
            queues=[Queue() for _ in town.entries],
            trucks=[town.depot(district) or 0 for district in range(len(town.layout.plans))],
            practice=Practice() if practice else None,
            surges=deal_surges(town, dice),
        )

    @cached_property
    def town(self) -> Town:
        """The lanes and junctions of the game's map."""
        return town_of(self.source)

    @property
    def minute(self) -> int:
        """The game's time, in minutes since midnight."""
        return FIRST_MINUTE + self.moves // MOVES_A_MINUTE

    @property
    def is_new(self) -> bool:
        """Whether no move has been made."""
        return not self.moves

    @property
    def stopped(self) -> int:
        """How many cars on the streets are standing still."""
        return len([car for car in self.cars if car.stopped])

    @property
    def queued(self) -> int:
        """How many cars are waiting to come on to the map."""
        return sum([queue.cars for queue in self.queues])

    @property
    def waiting(self) -> int:
        """All the cars that are not moving, on the map or off it."""
        return self.stopped + self.queued

    @property
    def score(self) -> int:
        """The points for waiting and towing. Fewer is better."""
        return self.waiting_points + self.towed * TOW_PENALTY

    @property
    def last_waiting(self) -> int:
        """The most cars that may still be waiting when the game is won."""
        return LAST_WAITING * len(self.town.layout.plans)

    @property
    def last_on_screen(self) -> int:
        """The most cars that may still be on the streets when the game is won."""
        return LAST_ON_SCREEN * len(self.town.layout.plans)

    @property
    def changer_failed(self) -> bool:
        """Whether the time has come at which the automatic changer fails."""
        return not self.practice and self.minute >= CHANGER_FAILS

    @property
    def has_timers(self) -> bool:
        """Whether any light has a timer set."""
        return any(light.timer for light in self.lights)

    @property
    def may_turn_off(self) -> bool:
        """Whether lights may be turned off yet."""
        return bool(self.practice) or self.minute >= LIGHTS_MAY_GO_OFF

    @property
    def walking(self) -> bool:
        """Whether people on foot hold up the next move at every working light."""
        crossing = self.moves % MOVES_A_MINUTE >= MOVES_A_MINUTE - WALKING_MOVES
        return crossing and self.minute >= self.town.walkers_from

    def surges_within(self, minutes: int) -> list[PortSurge]:
        """Those that are on, or will start in that many minutes."""
        now = self.minute
        return [surge for surge in self.surges if surge.starts - minutes <= now < surge.ends]

    def obstacles(self) -> list[int]:
        """The cells that no car can enter."""
        return self.trucks

    def vectors(self, district: int) -> Sequence[int]:
        """A district's probability vectors now, or those set in Practice."""
        if self.practice and district in self.practice.vectors:
            return self.practice.vectors[district]
        return self.town.layout.plans[district].vectors_at(self.minute)

    def gridlocks(self) -> list[Junction]:
        """The fullest first."""
        return gridlocked(self.town, self.cars, self.lights)

    def lights_in_view(self) -> dict[int, Light]:
        """By the number that works each."""
        pairs = zip(self.town.lights, self.lights, strict=True)
        found = {at.number: light for at, light in pairs if at.place.district == self.district}
        return dict(sorted(found.items()))

    def step(self) -> list[Happening]:
        """One game second."""
        if self.outcome:
            return []
        crowds = self._release_crowds() if self.moves % MOVES_A_MINUTE == 0 else []
        self._run_timers()
        before = len(self.cars)
        town = self.town
        taken = bytearray(town.width * town.height)
        for cell in self.obstacles():
            taken[cell] = 1
        self.cars = move_cars(town, self.cars, self.lights, taken, walking=self.walking)
        self.delivered += before - len(self.cars)
        self._bring_cars(self._arrival_dice())
        self._let_cars_in(taken)
        self.moves += 1
        happenings = crowds
        if self.moves % _MOVES_A_HONK == 0 and self.stopped >= HONKING_FROM:
            happenings.append(Happening.HONK)
        if self.moves % MOVES_A_MINUTE == 0:
            happenings += self._end_minute()
        return happenings

    def obey(self, order: Order) -> Happening:
        """Raises Refused, and changes nothing, when the rules forbid it."""
        match order:
            case Change(number):
                return self._change(self._light(number))
            case SetTimer(number, seconds):
                return self._set_timer(self._light(number), seconds)
            case TurnOff(number):
                return self._turn_off(self.lights if number is None else [self._light(number)])
            case Drive(heading):
                return self._drive(heading)
            case Tow(heading):
                return self._tow(heading)
            case Look(heading):
                return self._look(heading)
            case Redirect(port, to):
                return self._redirect(port, to)

    def check_changer(self) -> None:
        """Raises Refused if timers can no longer be set."""
        if self.changer_failed and not self.town.layout.is_city:
            raise Refused("The automatic changer failed at 8:01. Use the keys 1 to 5.")

    def check_turning_off(self) -> None:
        """Raises Refused if lights can't be turned off yet."""
        if not self.may_turn_off:
            raise Refused("Lights can't be turned off before 8:46.")

    def _run_timers(self) -> None:
        failed_in = self.district if self.changer_failed else None
        for index, light in enumerate(self.lights):
            light.held += 1
            due = 0 < light.timer <= light.held and light.green is not None
            if due and self.town.lights[index].place.district != failed_in:
                light.change()

    def _release_crowds(self) -> list[Happening]:
        town = self.town
        happenings = []
        for gate, queue in zip(town.gates, self.queues[len(town.ports) :], strict=True):
            for minute, letter, cars in town.layout.plans[gate.place.district].crowds:
                if (minute, letter) == (self.minute, gate.name):
                    queue.cars = min(queue.cars + cars, MAX_QUEUED)
                    happenings.append(Happening.CROWD)
        return happenings

    def _arrival_dice(self) -> Dice:
        return self.dice

    def _bring_cars(self, dice: Dice) -> None:
        now = self.minute
        for district, ports in enumerate(self.town.ports_by_share):
            for _ in range(dice.choice(self.vectors(district)) if ports else 0):
                for surge in self.surges:
                    is_on = surge.starts <= now < surge.ends and surge.port in ports
                    if is_on and dice.below(100) < surge.percent:
                        port = surge.port
                        break
                else:
                    port = dice.choice(ports)
                if self.practice and port in self.practice.closed_ports:
                    continue
                redirect = self.queues[port].redirect
                queue = self.queues[port if redirect is None else redirect]
                queue.cars = min(queue.cars + 1, MAX_QUEUED)

    def _let_cars_in(self, taken: bytearray) -> None:
        entries = self.town.entries
        for number, queue in enumerate(self.queues):
            if queue.cars and not taken[cell := entries[number].cell]:
                queue.cars -= 1
                if goals := self._open_trips(number):
                    self._enter(cell, self.dice.choice(goals))
                    taken[cell] = 1

    def _enter(self, cell: int, goal: int) -> Car:
        self.entered += 1
        self.cars.append(Car(self.entered, cell, goal * HABITS + self.entered % HABITS))
        return self.cars[-1]

    def _open_trips(self, entry: int) -> list[int]:
        trips = self.town.trips(entry)
        if self.practice and self.practice.closed_goals:
            return [goal for goal in trips if goal not in self.practice.closed_goals]
        return trips

    def _waiting_cost(self) -> int:
        return self.waiting // WAITING_A_POINT

    def _end_minute(self) -> Iterator[Happening]:
        self.waiting_points += self._waiting_cost()
        for queue in self.queues:
            queue.posted = queue.cars
        self.longest_queue = max(self.longest_queue, self.worst_queue)
        if self.minute % MINUTES_A_BAR == 0:
            self.bars.append(Bar(len(self.cars) - self.stopped, self.waiting))
        if self.worst_queue > QUEUE_WARNING:
            yield Happening.PORT_BACKED_UP
        if any(surge.starts - WARNING_MINUTES == self.minute for surge in self.surges):
            yield Happening.SURGE_COMING
        if self.minute == self.town.walkers_from:
            yield Happening.WALKERS_OUT
        if self.gridlocks():
            yield Happening.GRIDLOCK
        if not self.practice:
            yield from self._keep_the_rules()
        elif self.minute == LAST_MINUTE:
            self.moves = 0
            self.waiting_points = 0
            self.towed = 0
            self.bars = []

    @property
    def worst_queue(self) -> int:
        """The longest posted at a port. A crowd at a gate costs points, but can't end the game."""
        return max((queue.posted for queue in self.queues[: len(self.town.ports)]), default=0)

    @property
    def worst_port(self) -> Entry:
        """The port with the longest queue posted."""
        return self.town.ports[[queue.posted for queue in self.queues].index(self.worst_queue)]

    def _keep_the_rules(self) -> Iterator[Happening]:
        self.outcome = self._judge()
        if self.outcome:
            yield Happening.WON if self.outcome is Outcome.WON else Happening.LOST
        elif self.minute in _MILESTONES:
            yield _MILESTONES[self.minute]
        if self.minute == LIGHTS_FORCED_ON:
            for light in self.lights:
                if light.green is None:
                    light.change()

    def _judge(self) -> Outcome | None:
        if self.worst_queue > MAX_QUEUE:
            return Outcome.BACKED_UP
        if self.minute < LAST_MINUTE:
            return None
        if self.waiting > self.last_waiting:
            return Outcome.STILL_WAITING
        return Outcome.STILL_DRIVING if len(self.cars) > self.last_on_screen else Outcome.WON

    def _light(self, number: int) -> Light:
        for junction, light in zip(self.town.lights, self.lights, strict=True):
            if junction.number == number and junction.place.district == self.district:
                return light
        raise Refused(f"This map has no light {number}.")

    def _change(self, light: Light) -> Happening:
        was_off = light.green is None
        light.change()
        return Happening.LIGHT_ON if was_off else Happening.LIGHT_CHANGED

    def _set_timer(self, light: Light, seconds: int) -> Happening:
        self.check_changer()
        if not 0 <= seconds <= MAX_TIMER:
            raise Refused(f"A timer takes 0 to {MAX_TIMER} game seconds.")
        light.timer = seconds
        if seconds and light.green is None:
            light.change()
        return Happening.TIMER_SET

    def _turn_off(self, lights: Sequence[Light]) -> Happening:
        self.check_turning_off()
        for light in lights:
            light.green = None
        return Happening.LIGHT_OFF

    def _car_at(self, cell: int | None) -> Car | None:
        return next((car for car in self.cars if car.cell == cell), None)

    def _drive(self, heading: Heading) -> Happening:
        cell = self.town.beside(self.trucks[self.district], heading)
        if self._car_at(cell) or cell in self.obstacles():
            raise Refused("A car is in the way. A, S, W and Z tow left, right, up and down.")
        if cell is None or not self.town.is_open(cell):
            raise Refused("The tow truck keeps to the streets and open ground of its map.")
        self.trucks[self.district] = cell
        return Happening.DROVE

    def _tow(self, heading: Heading) -> Happening:
        car = self._car_at(self.town.beside(self.trucks[self.district], heading))
        if not car:
            raise Refused("There is no car on that side of the tow truck. Arrows drive it.")
        self.cars.remove(car)
        self.towed += 1
        return Happening.TOWED

    def _look(self, heading: Heading) -> Happening:
        district = self.town.layout.neighbour(self.district, heading)
        if district is None:
            raise Refused(f"There is no map to the {heading.name.lower()}.")
        self.district = district
        return Happening.LOOKED

    def _redirect(self, port: int, to: int) -> Happening:
        for end in (port, to):
            if self.queues[end].redirect is not None:
                raise Refused(f"Port {self.town.ports[end].name} is redirected already, for good.")
        if port == to:
            raise Refused("A port can only be redirected to another.")
        for number, queue in enumerate(self.queues):
            if port in (number, queue.redirect):
                queue.redirect = to
        return Happening.REDIRECTED
