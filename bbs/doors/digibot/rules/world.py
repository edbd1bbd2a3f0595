"""A track in play: where the robot and the boxes are, and what each move does."""

from enum import Enum, StrEnum, auto

from bbs.doors.digibot.rules.track import BOX, FLOOR, HOLE, KINDS, WALL, Heading, Kind, Place, Track


class Sense(StrEnum):
    """What a program can test."""

    WALL = "wall"
    DOOR = "door"
    BOX = "box"
    HOLE = "hole"
    CLEAR = "clear"
    STONE = "stone"
    FLAG = "flag"


class Happening(Enum):
    """What one move led to."""

    TURNED = auto()
    MOVED = auto()
    BUMPED = auto()
    PUSHED = auto()
    FILLED = auto()
    OPENED = auto()
    TOOK_FLAG = auto()
    TOO_EARLY = auto()
    FELL = auto()
    ARRIVED = auto()


_UNDERFOOT = {Sense.STONE: (Kind.STONE,), Sense.FLAG: (Kind.FLAG, Kind.GOAL)}


class World:
    """A track as the robot has left it so far."""

    def __init__(self, track: Track) -> None:
        self.track = track
        self.robot = track.start
        self.heading = track.heading
        self.ground = {at: FLOOR if square == BOX else square for at, square in track.squares()}
        self.boxes = {at for at, square in track.squares() if square == BOX}
        self.flags_left = {at for at, square in track.squares() if KINDS[square] is Kind.FLAG}
        self.open_digits: set[str] = set()
        self.trail = {track.start}
        self.changes: list[Place] = []
        """The squares that have changed, in order, so that a view needn't look at the rest."""

    @property
    def fallen(self) -> bool:
        """Whether the robot is in a hole."""
        return self.ground[self.robot] == HOLE

    @property
    def next_flag(self) -> str | None:
        """The lowest numbered flag that is still to be taken."""
        return min((self.ground[at] for at in self.flags_left), default=None)

    def senses(self, sense: Sense) -> bool:
        """Whether a sensor's test is true, of the square underfoot or the one ahead."""
        if sense in _UNDERFOOT:
            return KINDS[self.ground[self.robot]] in _UNDERFOOT[sense]
        return self._look(self.robot.towards(self.heading)) is sense

    def turn(self, quarters_clockwise: int) -> list[Happening]:
        """Turns the robot where it stands."""
        self.heading = self.heading.turned(quarters_clockwise)
        return [Happening.TURNED]

    def forward(self) -> list[Happening]:
        """Moves the robot ahead, pushing any box that is there."""
        ahead = self.robot.towards(self.heading)
        pushing = self._push(ahead) if ahead in self.boxes else []
        return [*pushing, *self._move(self.heading)]

    def back(self) -> list[Happening]:
        """Moves the robot backwards, without turning it."""
        return self._move(self.heading.turned(2))

    def _look(self, at: Place) -> Sense:
        square = self.ground.get(at, WALL)
        if square == WALL:
            return Sense.WALL
        if at in self.boxes:
            return Sense.BOX
        if KINDS[square] is Kind.DOOR and square[1] not in self.open_digits:
            return Sense.DOOR
        return Sense.HOLE if square == HOLE else Sense.CLEAR

    def _blocks(self, at: Place) -> bool:
        return self._look(at) not in (Sense.CLEAR, Sense.HOLE)

    def _push(self, box: Place) -> list[Happening]:
        behind = box.towards(self.heading)
        if self._blocks(behind):
            return []
        self.boxes.remove(box)
        self.changes.append(behind)
        if self.ground[behind] == HOLE:
            self.ground[behind] = FLOOR
            return [Happening.FILLED]
        self.boxes.add(behind)
        return [Happening.PUSHED, *self._press(behind)]

    def _move(self, heading: Heading) -> list[Happening]:
        target = self.robot.towards(heading)
        if self._blocks(target):
            return [Happening.BUMPED]
        self.robot = target
        self.trail.add(target)
        self.changes.append(target)
        return [Happening.MOVED, *self._enter(target)]

    def _enter(self, at: Place) -> list[Happening]:
        match KINDS[self.ground[at]]:
            case Kind.HOLE:
                return [Happening.FELL]
            case Kind.GOAL:
                return [Happening.TOO_EARLY if self.flags_left else Happening.ARRIVED]
            case Kind.FLAG if at in self.flags_left:
                if self.ground[at] != self.next_flag:
                    return [Happening.TOO_EARLY]
                self.flags_left.remove(at)
                return [Happening.TOOK_FLAG]
        return self._press(at)

    def _press(self, at: Place) -> list[Happening]:
        square = self.ground[at]
        if KINDS[square] is not Kind.STONE or square[1] in self.open_digits:
            return []
        self.open_digits.add(square[1])
        self.changes += [door for door, other in self.ground.items() if other == f"D{square[1]}"]
        return [Happening.OPENED]
