"""A computer fighter with a person's reaction time."""

from collections import deque
from dataclasses import dataclass
from math import ceil

from bbs.doors.zombie.rules.fight import TICKS_PER_SECOND, Fight
from bbs.doors.zombie.rules.horde import Kind, Zombie
from bbs.doors.zombie.rules.yard import CENTRE, Direction, Spot, distance, in_yard

HUMAN_REACTION_MS = 300

_WAYS = list(Direction)
_PICKUP_REACH = 7
_PATIENCE_TICKS = 2000


@dataclass(frozen=True)
class _Glimpse:
    """The yard as a bot last saw it."""

    zombies: list[Zombie]
    barriers: frozenset[Spot]
    slime: dict[Spot, int]
    """How badly each marked cell is to be shunned."""
    pickups: list[Spot]

    @staticmethod
    def of(fight: Fight) -> "_Glimpse":
        slime = {
            spot: 300 if spot == each.centre else 200
            for each in fight.slimes
            for spot in each.cells
        }
        pickups = [pickup.spot for pickup in fight.pickups]
        zombies = list(filter(fight.can_see, fight.zombies)) if fight.sight else fight.zombies
        return _Glimpse(zombies, frozenset(fight.barriers), slime, pickups)


class Fighter:
    """Knows where it stands, but sees the yard as it was a reaction time ago.

    It doesn't know whose slot is next, and takes as long again to move a finger to another key.
    """

    def __init__(self, reaction_ms: int = HUMAN_REACTION_MS) -> None:
        self._lag = max(1, ceil(reaction_ms * TICKS_PER_SECOND / 1000))
        # The newest frame is already one tick old when a step is taken.
        self._seen: deque[_Glimpse] = deque(maxlen=self._lag)
        self._finger: Direction | None = None
        self._rested = 0
        self._ticks = 0
        """Its own, since it may take over a fight that somebody else began."""

    def choose(self, fight: Fight) -> Direction | None:
        """The step to take on this tick, from what the fighter saw a moment ago."""
        self._ticks += 1
        if self._ticks > _PATIENCE_TICKS:
            # One that can't line up on the last spitter gives up, by way of the fence.
            return Direction.UP
        self._seen.append(_Glimpse.of(fight))
        self._rested += 1
        within_reach = _WAYS if self._rested >= self._lag else [self._finger]
        errand = self._errand(fight.player)
        step = max([None, *within_reach], key=lambda way: self._worth(fight.player, way, errand))
        if step not in (None, self._finger):
            self._finger = step
            self._rested = 0
        return step

    def _errand(self, player: Spot) -> Spot | None:
        """Something near to pick up, or else a spitter, which has to be hunted."""
        seen = self._seen[0]
        near = [spot for spot in seen.pickups if 0 < distance(spot, player) <= _PICKUP_REACH]
        places = near or [zombie.head for zombie in seen.zombies if zombie.kind is Kind.SPITTER]
        return min(places, key=lambda spot: distance(spot, player), default=None)

    def _worth(self, player: Spot, way: Direction | None, errand: Spot | None) -> float:
        seen = self._seen[0]
        x, y = spot = way.beyond(player) if way else player
        if not in_yard(spot) or (way and spot in seen.barriers):
            return -10_000
        if errand:
            worth = -1.5 * (abs(x - errand[0]) + abs(y - errand[1]))
        else:
            worth = -0.3 * distance(spot, CENTRE)
        worth -= seen.slime.get(spot, 0)
        aim = way.value if way else None
        for zombie in seen.zombies:
            across = zombie.x - x
            down = zombie.y - y
            gap = max(abs(across), abs(down + 1 if down < 0 and not zombie.floating else down))
            if gap == 0:
                worth -= 1000
            elif across and down and abs(across) != abs(down):
                worth -= 60 / gap**3
            elif aim == ((across > 0) - (across < 0), (down > 0) - (down < 0)):
                # A bucket leaves it standing, so there must be room for a second shot.
                worth += -60 if zombie.kind is Kind.BUCKET and gap == 1 else 10 + 30 / gap
            else:
                worth += (gap > 1) - 60 / gap**3
        return worth
