"""Turns key presses, which a terminal repeats and a slow line bunches, into a step a tick."""

from dataclasses import dataclass, field

from bbs.ansi import Held, Released
from bbs.doors.zombie.rules.yard import Direction, Spot, in_yard

_KEYS = {
    Direction.UP: ("e", "8", "up"),
    Direction.DOWN: ("x", "2", "down"),
    Direction.LEFT: ("s", "4", "left"),
    Direction.RIGHT: ("d", "6", "right"),
    Direction.UP_LEFT: ("w", "7", "home"),
    Direction.UP_RIGHT: ("r", "9", "pgup"),
    Direction.DOWN_LEFT: ("z", "1", "end"),
    Direction.DOWN_RIGHT: ("c", "3", "pgdn"),
}
DIRECTIONS = {key: direction for direction, keys in _KEYS.items() for key in keys}
_LET_GO_TICKS = 3
"""A held key's repeats can stall on the line for less than this, and it is still held."""


@dataclass
class Joystick:
    """The newest key wins, so the player stops when the keys do.

    The exception is a quick turn: exactly two different keys in a tick are two steps.
    Where the terminal reports releases, a key runs for just as long as it is down.
    """

    _first: Direction | None = None
    _newest: Direction | None = None
    _presses: int = 0
    _owed: Direction | None = None
    _held: Direction | None = None
    _idle_ticks: int = 0
    _down: dict[str, Direction] = field(default_factory=dict)
    """The keys whose release will be reported, the newest last."""

    def press(self, key: str) -> None:
        """Notes a key going down or coming up."""
        name = key.lower()
        if isinstance(key, Released):
            self._down.pop(key.key, None)
        elif (direction := DIRECTIONS.get(name)) and name not in self._down:
            if isinstance(key, Held):
                self._down[name] = direction
            self._first = self._first or direction
            self._newest = direction
            self._presses += 1

    def take(self, player: Spot) -> Direction | None:
        """This tick's step. Only a single, fresh press can go into the fence."""
        step = self._newest or self._owed
        deliberate = self._presses == 1
        deliberate &= step is not self._held
        quick_turn = self._presses == 2 and self._first not in (step, self._held)
        self._note_hold(bunched=self._presses > 1 and not quick_turn)
        step, self._owed = (self._first, step) if quick_turn else (step, None)
        self._first = None
        self._newest = None
        self._presses = 0
        step = step or next(reversed(self._down.values()), None)
        return step if step and (deliberate or in_yard(step.beyond(player))) else None

    def _note_hold(self, *, bunched: bool) -> None:
        self._idle_ticks = 0 if self._presses else self._idle_ticks + 1
        if bunched:
            self._held = self._newest
        elif self._idle_ticks >= _LET_GO_TICKS or self._first not in (None, self._held):
            self._held = None
