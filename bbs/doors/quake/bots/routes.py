"""The shortest ways across a map, on foot and by hook."""

from array import array
from functools import lru_cache
from typing import NamedTuple

from bbs.doors.quake.rules.level import DIRECTIONS, Direction, Level

UNREACHABLE = 0xFFFF

_HOOK_COST = 6
_GOALS_KEPT = 256


class Move(NamedTuple):
    """One step or swing."""

    direction: Direction
    lands_on: int
    by_hook: bool


def moves_from(level: Level, tile: int, with_hook: bool) -> list[Move]:
    """The steps and hook shots that lead away from a tile."""
    found = []
    for direction in DIRECTIONS:
        ahead = level.beside(tile, direction)
        if ahead in level.footing:
            found.append(Move(direction, ahead, False))
        elif with_hook and ahead not in level.walls:
            landing = level.last_before_wall(tile, direction)
            if landing in level.footing:
                found.append(Move(direction, landing, True))
    return found


class Routes:
    """The ways across a level."""

    def __init__(self, level: Level, with_hook: bool) -> None:
        self._level = level
        self._with_hook = with_hook
        self._sources: dict[int, list[tuple[int, int]]] = {tile: [] for tile in level.footing}
        for tile in level.footing:
            for move in self.moves(tile):
                self._sources[move.lands_on].append((tile, _HOOK_COST if move.by_hook else 1))
        self.steps_to = lru_cache(_GOALS_KEPT)(self._flood)

    def moves(self, tile: int) -> list[Move]:
        """Those that lead away from a tile."""
        return moves_from(self._level, tile, self._with_hook)

    def _flood(self, goal: int) -> "array[int]":
        """From each tile, about how many steps it takes to reach `goal`."""
        steps = array("H", [UNREACHABLE]) * (self._level.width * self._level.height)
        steps[goal] = 0
        queue = [goal]
        for tile in queue:
            for source, cost in self._sources.get(tile, ()):
                if steps[tile] + cost < steps[source]:
                    steps[source] = steps[tile] + cost
                    queue.append(source)
        return steps

    def towards(self, tile: int, goal: int) -> list[Move]:
        """The moves that lie on a shortest way."""
        steps = self.steps_to(goal)
        return [
            move
            for move in self.moves(tile)
            if steps[move.lands_on] + (_HOOK_COST if move.by_hook else 1) <= steps[tile]
        ]


@lru_cache(maxsize=8)
def routes_on(level: Level, with_hook: bool) -> Routes:
    """A map's routes, which all its bots share."""
    return Routes(level, with_hook)
