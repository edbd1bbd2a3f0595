"""The fight in the yard, a tick at a time."""

from dataclasses import dataclass, field
from enum import Enum, StrEnum

from bbs.doors.kit import Dice

WIDTH, HEIGHT = 28, 20
TICKS_PER_SECOND = 6
SLOTS = 27
MAX_BARRIERS = 50
ELBOW_ROOM = 3
"""No zombie rises, and no barrier is placed, within this many cells of the player."""
FLOATING_ONE_IN = 4
CRUMBLE_TICKS = 18
USUAL_HASTE = 100
"""How many slots are served in a hundred ticks."""

Spot = tuple[int, int]


class Direction(Enum):
    """The eight ways to aim."""

    UP = (0, -1)
    DOWN = (0, 1)
    LEFT = (-1, 0)
    RIGHT = (1, 0)
    UP_LEFT = (-1, -1)
    UP_RIGHT = (1, -1)
    DOWN_LEFT = (-1, 1)
    DOWN_RIGHT = (1, 1)

    def beyond(self, spot: Spot) -> Spot:
        across, down = self.value
        return spot[0] + across, spot[1] + down

    def line(self, spot: Spot) -> list[Spot]:
        """Every cell from the one beyond `spot` to the fence."""
        cells = []
        while in_yard(spot := self.beyond(spot)):
            cells.append(spot)
        return cells


class Fate(StrEnum):
    """How a fight ended."""

    WON = "won"
    CAUGHT = "caught"
    BARRIER = "barrier"
    FENCE = "fence"


def in_yard(spot: Spot) -> bool:
    return 0 <= spot[0] < WIDTH and 0 <= spot[1] < HEIGHT


def sign(number: int) -> int:
    return (number > 0) - (number < 0)


def distance(one: Spot, other: Spot) -> int:
    """In steps, diagonals included."""
    return max(abs(one[0] - other[0]), abs(one[1] - other[1]))


@dataclass(frozen=True, slots=True)
class Zombie:
    """One zombie, and what is left of it."""

    x: int
    y: int
    floating: bool = False

    @property
    def head(self) -> Spot:
        return self.x, self.y

    @property
    def parts(self) -> tuple[Spot, ...]:
        head = self.x, self.y
        return (head,) if self.floating else (head, (self.x, self.y + 1))

    def toward(self, prey: Spot) -> "Zombie":
        """Itself, a step closer. It lines up with its prey and then comes straight on.

        Barriers don't trouble the dead.
        """
        lowest = HEIGHT - (1 if self.floating else 2)
        across, down = prey[0] - self.x, min(prey[1], lowest) - self.y
        if 0 < abs(across) < abs(down):
            down = 0
        elif 0 < abs(down) < abs(across):
            across = 0
        return Zombie(self.x + sign(across), self.y + sign(down), self.floating)


@dataclass(frozen=True, slots=True)
class Body:
    """What a head shot leaves behind."""

    spot: Spot
    gone_at: int


@dataclass(slots=True)
class Moment:
    """What one tick did, for the eye and the ear."""

    aim: Direction | None = None
    beam: list[Spot] = field(default_factory=list)
    heads: list[Spot] = field(default_factory=list)
    barriers: list[Spot] = field(default_factory=list)
    risen: list[Zombie] = field(default_factory=list)


@dataclass
class Fight:
    """The whole state of the yard."""

    dice: Dice
    player: Spot = (WIDTH // 2, HEIGHT // 2)
    barriers: set[Spot] = field(default_factory=set)
    slots: list[Zombie | None] = field(default_factory=lambda: [None] * SLOTS)
    quota: int = SLOTS
    """One less after each round of the slots. Those over it drop away as they fall empty."""
    turn: int = 0
    bodies: list[Body] = field(default_factory=list)
    haste: int = USUAL_HASTE
    ticks: int = 0
    heads: int = 0
    fate: Fate | None = None

    @staticmethod
    def start(source: Dice, haste: int = USUAL_HASTE) -> "Fight":
        """It gets dice of its own, so that how it is fought changes nobody else's luck."""
        fight = Fight(Dice(source.below(1 << 63)), haste=haste)
        spots = [(fight.dice.below(WIDTH), fight.dice.below(HEIGHT)) for _ in range(MAX_BARRIERS)]
        fight.barriers = {spot for spot in spots if distance(spot, fight.player) > ELBOW_ROOM}
        return fight

    @property
    def zombies(self) -> list[Zombie]:
        return [zombie for zombie in self.slots if zombie]

    def step(self, direction: Direction | None) -> Moment:
        """The player steps, then fires, and then the zombies have their turn."""
        moment = Moment()
        if self.fate:
            return moment
        self.ticks += 1
        self.bodies = [body for body in self.bodies if body.gone_at > self.ticks]
        if direction:
            self.player = direction.beyond(self.player)
            self.fate = self._touching()
            if not self.fate:
                self._fire(direction, moment)
        for _ in range(self._servings()):
            if not self.fate:
                self._serve(moment)
        return moment

    def _touching(self) -> Fate | None:
        if not in_yard(self.player):
            return Fate.FENCE
        if any(self.player in zombie.parts for zombie in self.zombies):
            return Fate.CAUGHT
        return Fate.BARRIER if self.player in self.barriers else None

    def _fire(self, direction: Direction, moment: Moment) -> None:
        moment.aim, moment.beam = direction, direction.line(self.player)
        swept = set(moment.beam)
        moment.barriers = sorted(swept & self.barriers)
        self.barriers -= swept
        for slot, zombie in enumerate(self.slots):
            if zombie and zombie.head in swept:
                self.slots[slot] = None
                moment.heads.append(zombie.head)
                self.bodies += [Body(spot, self.ticks + CRUMBLE_TICKS) for spot in zombie.parts[1:]]
        self.heads += len(moment.heads)
        if moment.heads and self.quota == 1 and not any(self.slots):
            self.fate = Fate.WON

    def _servings(self) -> int:
        """However great the haste, no zombie outruns the player."""
        due = self.ticks * self.haste // USUAL_HASTE - (self.ticks - 1) * self.haste // USUAL_HASTE
        return min(due, max(self.quota, len(self.zombies)))

    def _serve(self, moment: Moment) -> None:
        zombie = self.slots[self.turn]
        if zombie:
            self.slots[self.turn] = zombie = zombie.toward(self.player)
            self.fate = Fate.CAUGHT if self.player in zombie.parts else None
            self.turn += 1
        elif len(self.slots) > self.quota:
            del self.slots[self.turn]
        else:
            self.slots[self.turn] = zombie = self._raise()
            moment.risen.append(zombie)
            self.turn += 1
        if self.turn >= len(self.slots):
            self.turn, self.quota = 0, max(1, self.quota - 1)

    def _raise(self) -> Zombie:
        floating = self.dice.below(FLOATING_ONE_IN) == 0
        while True:
            zombie = Zombie(self.dice.below(WIDTH), self.dice.below(HEIGHT), floating)
            if all(self._is_open_grave(spot) for spot in zombie.parts):
                return zombie

    def _is_open_grave(self, spot: Spot) -> bool:
        return (
            in_yard(spot) and spot not in self.barriers and distance(spot, self.player) > ELBOW_ROOM
        )
