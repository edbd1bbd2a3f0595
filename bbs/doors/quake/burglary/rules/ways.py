"""The quickest ways through a house: on foot, through doors and over lava."""

from collections.abc import Callable, Collection
from functools import cache, lru_cache
from heapq import heappop, heappush

from bbs.doors.quake.bots.routes import Move, moves_from
from bbs.doors.quake.rules.level import DIRECTIONS, Level

EVERYWHERE = -1
"""Every tile's bit."""

# About as long as so many steps.
_DOOR_COST = 20
_HOOK_COST = 8


class Ways:
    """From one tile to all that can be reached over the `known` tiles, which have a bit each."""

    def __init__(self, level: Level, doors: Collection[int], start: int, known: int) -> None:
        self.steps = steps = {start: 0}
        """About how many it takes to reach each tile."""
        self._last: dict[int, tuple[int, Move]] = {}
        exits = _exits(level, frozenset(doors))
        queue = [(0, start)]
        while queue:
            so_far, tile = heappop(queue)
            if so_far > steps[tile]:
                continue
            for move, cost in exits[tile]:
                onto = move.lands_on
                if known >> onto & 1 and (onto not in steps or so_far + cost < steps[onto]):
                    steps[onto] = so_far + cost
                    self._last[onto] = tile, move
                    heappush(queue, (so_far + cost, onto))

    def to(self, goal: int) -> dict[int, Move]:
        """The move to make from each tile of the way, the last first."""
        way = {}
        while goal in self._last:
            goal, move = self._last[goal]
            way[goal] = move
        return way


FindWays = Callable[[Level, frozenset[int], int, int], Ways]


def shared_ways() -> FindWays:
    """For several burglars in one house, who mostly stand where another stood and know as much."""
    return cache(Ways)


class _Exits(dict[int, list[tuple[Move, int]]]):
    """Each tile's moves and their costs, worked out when first asked for."""

    def __init__(self, level: Level, doors: frozenset[int]) -> None:
        self._level = level
        self._doors = doors

    def __missing__(self, tile: int) -> list[tuple[Move, int]]:
        moves = moves_from(self._level, tile, with_hook=True)
        self[tile] = found = [(move, _HOOK_COST if move.by_hook else 1) for move in moves]
        for direction in DIRECTIONS:
            if (ahead := self._level.beside(tile, direction)) in self._doors:
                found.append((Move(direction, ahead, by_hook=False), _DOOR_COST))
        return found


_exits = lru_cache(maxsize=8)(_Exits)
