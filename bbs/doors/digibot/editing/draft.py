"""A track that a member is drawing, and the tools that draw it."""

from collections import deque
from dataclasses import dataclass, replace

from bbs.ansi import Key
from bbs.doors.digibot.editing.saves import SavedProgram
from bbs.doors.digibot.rules.track import (
    BOX,
    FLOOR,
    GOAL,
    HOLE,
    KINDS,
    WALL,
    Heading,
    Kind,
    Place,
    Track,
    check_size,
)
from bbs.doors.kit import Refused

_MAX_UNDOS = 100
_ARROWS = {"up": Heading.N, "right": Heading.E, "down": Heading.S, "left": Heading.W}
_BRUSHES = {" ": FLOOR, "-": FLOOR, "delete": FLOOR, "backspace": FLOOR}
_BRUSHES |= {"x": WALL, "o": HOLE, "b": BOX, "e": GOAL}
_NUMBERED = {"f": Kind.FLAG, "a": Kind.STONE, "d": Kind.DOOR}


def blank_track(width: int = 12, height: int = 9) -> Track:
    """A track of bare floor, with the robot near its corner."""
    return Track("", "", ((FLOOR,) * width,) * height, Place(1, 1), Heading.E)


@dataclass
class Draft:
    """This is saved, so its shape and Track's are a stored format."""

    track: Track
    program: SavedProgram

    @staticmethod
    def new() -> "Draft":
        """A blank track with no program."""
        return Draft(blank_track(), SavedProgram())


class Drawing:
    """A draft with the cursor and tools that change it."""

    def __init__(self, draft: Draft) -> None:
        self.draft = draft
        self.cursor = draft.track.start.towards(Heading.E)
        self.brush = WALL
        self.pen_down = False
        self._undos: deque[Track] = deque(maxlen=_MAX_UNDOS)
        self._keep_cursor_inside()

    @property
    def track(self) -> Track:
        """The track as it is drawn so far."""
        return self.draft.track

    @property
    def square(self) -> str:
        """The square under the cursor."""
        return self.track.grid[self.cursor.row][self.cursor.column]

    @property
    def has_goal(self) -> bool:
        """Whether the track has a goal anywhere."""
        return any(GOAL in row for row in self.track.grid)

    def press(self, key: Key) -> None:
        """Raises Refused, saying why, for what can't be drawn."""
        name = key.lower()
        if name in _ARROWS:
            self._move(_ARROWS[name])
        elif name in _BRUSHES:
            self._paint(_BRUSHES[name])
        elif name in _NUMBERED:
            self._paint(self._next_free(name.upper(), _NUMBERED[name]))
        elif name in tuple("0123456789"):
            self._renumber(name)
        elif name == "r":
            self._place_robot()
        elif name == "tab":
            self.pen_down = not self.pen_down
        elif name == "ctrl+z" and self._undos:
            self.draft.track = self._undos.pop()
            self._keep_cursor_inside()

    def click(self, at: Place, *, erase: bool = False) -> None:
        """Move the cursor there, and draw if the pen is down or it was there already."""
        again = at == self.cursor
        self.cursor = at
        self._keep_cursor_inside()
        if erase:
            self.change(self._painted(FLOOR))
        elif again or self.pen_down:
            self._paint(self.brush)

    def put(self, key: Key, corner: Place, opposite: Place) -> None:
        """Press `key` on each square of a rectangle, in one step of undo. Nothing is half done."""
        trial = Drawing(replace(self.draft))
        columns = sorted((corner.column, opposite.column))
        rows = sorted((corner.row, opposite.row))
        for row in range(rows[0], rows[1] + 1):
            for column in range(columns[0], columns[1] + 1):
                trial.cursor = Place(column, row)
                trial.press(key)
        self.cursor = trial.cursor
        self.change(trial.track)

    def change(self, track: Track) -> None:
        """Replaces the track, in a way that can be undone."""
        if track != self.track:
            self._undos.append(self.track)
            self.draft.track = track
            self._keep_cursor_inside()

    def resize(self, width: int, height: int) -> None:
        """Crops or extends the track. Refused if the size is bad or cuts off the robot."""
        check_size(width, height)
        track = self.track
        if track.start.column >= width or track.start.row >= height:
            raise Refused("that would cut off the robot. Move it first")
        rows = (*track.grid, *((),) * height)[:height]
        self.change(replace(track, grid=tuple((*row, *(FLOOR,) * width)[:width] for row in rows)))

    def _move(self, heading: Heading) -> None:
        self.cursor = self.cursor.towards(heading)
        self._keep_cursor_inside()
        if self.pen_down and self.cursor != self.track.start:
            self._paint(self.brush)

    def _paint(self, square: str) -> None:
        if self.cursor == self.track.start and square != FLOOR:
            raise Refused("the robot starts here, on an empty square. R moves it")
        self.brush = square
        self.change(self._painted(square))

    def _painted(self, square: str) -> Track:
        # There is only one end flag, so drawing it moves it.
        rows = [[FLOOR if old == square == GOAL else old for old in row] for row in self.track.grid]
        rows[self.cursor.row][self.cursor.column] = square
        return replace(self.track, grid=tuple(map(tuple, rows)))

    def _next_free(self, letter: str, kind: Kind) -> str:
        """The lowest number that isn't in use, so that stones and doors pair up as drawn."""
        used = {square for at, square in self.track.squares() if at != self.cursor}
        choices = [square for square in KINDS if square[0] == letter and KINDS[square] is kind]
        return next((square for square in choices if square not in used), choices[-1])

    def _renumber(self, digit: str) -> None:
        if KINDS[self.square] not in _NUMBERED.values():
            raise Refused("a digit renumbers the flag, stone or door under the cursor")
        if self.square[0] + digit not in KINDS:
            raise Refused("flags are numbered 1 to 4")
        self._paint(self.square[0] + digit)

    def _place_robot(self) -> None:
        if self.cursor == self.track.start:
            self.change(replace(self.track, heading=self.track.heading.turned(1)))
        else:
            self.change(replace(self._painted(FLOOR), start=self.cursor))

    def _keep_cursor_inside(self) -> None:
        column, row = self.cursor
        self.cursor = Place(
            max(0, min(column, self.track.width - 1)), max(0, min(row, self.track.height - 1))
        )
