"""What every way to play shares: the streets, their queues, the tow truck and the clock.

A `Game` has the verbs, and no rules of its own for when they are used. `Morning` and `Peak` each
make a game second out of them in `step`, and say in `obey` which orders they take.
"""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple, Self

from bbs.doors.kit import Dice, Refused
from bbs.doors.rush_hour.maps.plan import FIRST_MINUTE, Heading
from bbs.doors.rush_hour.rules.incidents import Incident, Kind, Stage
from bbs.doors.rush_hour.rules.orders import Happening, Order
from bbs.doors.rush_hour.rules.surges import WARNING_MINUTES, PortSurge
from bbs.doors.rush_hour.rules.town import HABITS, Entry, Junction, Town, town_of
from bbs.doors.rush_hour.rules.traffic import Car, Light, gridlocked, move_cars

MOVES_A_MINUTE = 25
MOVES_A_REAL_SECOND = 3.4
MINUTES_A_BAR = 5
MOVES_A_READING = 5
"""How often a game that can be raced notes its score."""
TOW_PENALTY = 20
HONKING_FROM = 3
QUEUE_WARNING = 10
MAX_QUEUE = 45
MAX_QUEUED = 999

_MOVES_A_HONK = 7


def move_at(minute: int) -> int:
    """The move with which a minute of the day begins."""
    return (minute - FIRST_MINUTE) * MOVES_A_MINUTE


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
class Game(ABC):
    """The state that every game has. It is a stored format."""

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
    incidents: list[Incident] = field(default_factory=list)

    def __post_init__(self) -> None:
        """A save that doesn't fit its own map fails here, and the board sets it aside."""
        town = self.town
        if (len(self.lights), len(self.queues)) != (len(town.lights), len(town.entries)):
            raise ValueError("the lights or the ports are not the map's")
        if any(not 0 <= surge.port < len(town.ports) for surge in self.surges):
            raise ValueError("a surge comes in by a port that the map lacks")

    @classmethod
    def empty(cls, source: str, seed: int) -> Self:
        """A map at the first minute, with no cars, and its lights off."""
        town = town_of(source)
        return cls(
            source,
            Dice(seed),
            lights=[Light() for _ in town.lights],
            queues=[Queue() for _ in town.entries],
            trucks=[town.depot(district) or 0 for district in range(len(town.layout.plans))],
        )

    @abstractmethod
    def step(self) -> list[Happening]:
        """One game second."""

    @abstractmethod
    def obey(self, order: Order) -> Happening:
        """Raises Refused, and changes nothing, when the rules forbid it."""

    @property
    @abstractmethod
    def score(self) -> int:
        """The points so far."""

    @property
    def first_minute(self) -> int:
        """When the player takes over."""
        return FIRST_MINUTE

    @property
    def is_new(self) -> bool:
        """Whether the player has yet to see a move."""
        return self.moves == move_at(self.first_minute)

    @property
    def walking(self) -> bool:
        """Whether people on foot hold up the next move at every working light."""
        return False

    @cached_property
    def town(self) -> Town:
        """The lanes and junctions of the game's map."""
        return town_of(self.source)

    @property
    def minute(self) -> int:
        """The game's time, in minutes since midnight."""
        return FIRST_MINUTE + self.moves // MOVES_A_MINUTE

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

    def surges_within(self, minutes: int) -> list[PortSurge]:
        """Those that are on, or will start in that many minutes."""
        now = self.minute
        return [surge for surge in self.surges if surge.starts - minutes <= now < surge.ends]

    def gridlocks(self) -> list[Junction]:
        """The fullest first."""
        return gridlocked(self.town, self.cars, self.lights)

    def lights_in_view(self) -> dict[int, Light]:
        """By the number that works each."""
        pairs = zip(self.town.lights, self.lights, strict=True)
        found = {at.number: light for at, light in pairs if at.place.district == self.district}
        return dict(sorted(found.items()))

    @property
    def worst_queue(self) -> int:
        """The longest posted at a port. A crowd at a gate costs points, but can't end the game."""
        return max((queue.posted for queue in self.queues[: len(self.town.ports)]), default=0)

    @property
    def worst_port(self) -> Entry:
        """The port with the longest queue posted."""
        return self.town.ports[[queue.posted for queue in self.queues].index(self.worst_queue)]

    def under_way(self, kind: Kind) -> list[Incident]:
        """The incidents of one kind that are happening now."""
        return [each for each in self.incidents if each.stage is Stage.ON and each.kind is kind]

    def announced(self) -> list[Incident]:
        """Those that the radio has called, and that aren't over. The latest is last."""
        soon = self.minute + WARNING_MINUTES
        live = (Stage.DUE, Stage.ON)
        return [each for each in self.incidents if each.minute <= soon and each.stage in live]

    def obstacles(self) -> list[int]:
        """The cells that no car can enter."""
        return self.trucks + [wreck.where for wreck in self.under_way(Kind.BREAKDOWN)]

    def car_at(self, cell: int | None) -> Car | None:
        """The car in a cell, if there is one."""
        return next((car for car in self.cars if car.cell == cell), None)

    def light_index(self, number: int) -> int:
        """Which of `lights` a key works. Raises Refused if the map in view has no such light."""
        for index, junction in enumerate(self.town.lights):
            if junction.number == number and junction.place.district == self.district:
                return index
        raise Refused(f"This map has no light {number}.")

    def move_traffic(self) -> bytearray:
        """Moves every car that can move. Returns a 1 for each cell that is now taken."""
        town = self.town
        before = len(self.cars)
        taken = bytearray(town.width * town.height)
        for cell in self.obstacles():
            taken[cell] = 1
        self.cars = move_cars(town, self.cars, self.lights, taken, walking=self.walking)
        self.delivered += before - len(self.cars)
        return taken

    def enter(self, cell: int, goal: int) -> Car:
        """Puts a new car on the streets."""
        self.entered += 1
        self.cars.append(Car(self.entered, cell, goal * HABITS + self.entered % HABITS))
        return self.cars[-1]

    def tick(self) -> list[Happening]:
        """Moves the clock on by a game second, in which waiting drivers may honk."""
        self.moves += 1
        if self.moves % _MOVES_A_HONK == 0 and self.stopped >= HONKING_FROM:
            return [Happening.HONK]
        return []

    def take_stock(self) -> list[Happening]:
        """At the turn of a minute: posts the queues, reads the density, and warns of trouble."""
        for queue in self.queues:
            queue.posted = queue.cars
        self.longest_queue = max(self.longest_queue, self.worst_queue)
        if self.minute % MINUTES_A_BAR == 0:
            self.bars.append(Bar(len(self.cars) - self.stopped, self.waiting))
        warnings = []
        if self.worst_queue > QUEUE_WARNING:
            warnings.append(Happening.PORT_BACKED_UP)
        if any(surge.starts - WARNING_MINUTES == self.minute for surge in self.surges):
            warnings.append(Happening.SURGE_COMING)
        if self.gridlocks():
            warnings.append(Happening.GRIDLOCK)
        return warnings

    def close_at(self, last_minute: int) -> list[Happening]:
        """Ends a game that only has to be lasted out, if a port is backed up or time is up."""
        if self.worst_queue > MAX_QUEUE:
            self.outcome = Outcome.BACKED_UP
            return [Happening.LOST]
        if self.minute >= last_minute:
            self.outcome = Outcome.WON
            return [Happening.WON]
        return []

    def drive(self, heading: Heading) -> Happening:
        """Moves the tow truck of the map in view by one cell."""
        cell = self.town.beside(self.trucks[self.district], heading)
        if self.car_at(cell) or cell in self.obstacles():
            raise Refused("A car is in the way. A, S, W and Z tow left, right, up and down.")
        if cell is None or not self.town.is_open(cell):
            raise Refused("The tow truck keeps to the streets and open ground of its map.")
        self.trucks[self.district] = cell
        return Happening.DROVE

    def tow(self, heading: Heading) -> Happening:
        """Takes away the wreck or the car on that side of the tow truck."""
        cell = self.town.beside(self.trucks[self.district], heading)
        for wreck in self.under_way(Kind.BREAKDOWN):
            if wreck.where == cell:
                wreck.stage = Stage.HANDLED
                return Happening.WRECK_TOWED
        car = self.car_at(cell)
        if not car:
            raise Refused("There is no car on that side of the tow truck. Arrows drive it.")
        self.tow_away(car)
        return Happening.TOWED

    def tow_away(self, car: Car) -> None:
        """Takes a car off the streets, which counts against the player."""
        self.cars.remove(car)
        self.towed += 1
        for run in self.under_way(Kind.AMBULANCE):
            if car.number == run.car:
                run.stage = Stage.OVER
