"""Flashes, tracers, smoke and explosions: what an event leaves on the screen for a moment."""

from collections import defaultdict

from bbs.ansi import Colour, Sprite, sprite
from bbs.doors.quake.rules.events import Burst, Event, Fired, Killed, Spawned
from bbs.doors.quake.rules.numbers import SPLASH_REACH, Weapon, seconds
from bbs.doors.quake.rules.world import World
from bbs.doors.quake.view.sprites import GORE, TILES

_PELLET = TILES.sprite("pellets")
_PUFF = TILES.sprite("puff")
_SLASH = sprite("//", Colour.WHITE)
_BOLTS = (sprite("≈≈", Colour.WHITE.on(Colour.BLUE)), sprite("≈≈", Colour.BRIGHT_CYAN))
_SMOKE = sprite("░░", Colour.GREY)
_SPARKLE = sprite("·∙", Colour.BRIGHT_MAGENTA)
_FLASH = sprite("██", Colour.WHITE)
_BLAZE = sprite("▓▓", Colour.YELLOW.on(Colour.RED))
_FLAME = sprite("▒▒", Colour.BRIGHT_RED.on(Colour.RED))
_EMBER = sprite("░░", Colour.RED)
_FIREBALL = ((_FLASH, _FLASH, _BLAZE, _FLAME), (_BLAZE, _BLAZE, _FLAME), (_FLAME, _FLAME, _EMBER))
"""The frames of each ring, from the centre outwards."""
_FRAME = 2
_GORE_STAYS = seconds(4)


class Effects:
    """A timeline of sprites by tick, and the stains that stay for longer."""

    def __init__(self, world: World) -> None:
        self._world = world
        self._timeline: defaultdict[int, dict[int, Sprite]] = defaultdict(dict)
        self._stains: dict[int, int] = {}
        self.showing: dict[int, Sprite] = {}
        self.swings: dict[int, Sprite] = {}
        """Kept apart, since an axe at work may mark a cashbox."""

    def advance(self, events: list[Event]) -> None:
        """Starts the effects of a tick's events, and ends those that are over."""
        world = self._world
        if world.now % _FRAME == 0:
            self.swings = {}
        for event in events:
            self._start(event)
        for missile in world.missiles:
            if missile.weapon is Weapon.ROCKET_LAUNCHER:
                self._show(missile.tile, _SMOKE, ticks=3, delay=1)
        self._stains = {tile: end for tile, end in self._stains.items() if end > world.now}
        self.showing = self._timeline.pop(world.now, {})

    def stains(self) -> dict[int, Sprite]:
        """The marks that deaths have left on the floor, by tile."""
        return dict.fromkeys(self._stains, GORE)

    def _start(self, event: Event) -> None:
        level = self._world.level
        match event:
            case Fired(weapon=Weapon.AXE, paths=((tile,),)):
                self.swings[tile] = _SLASH
            case Fired(weapon=Weapon.THUNDERBOLT, paths=(path,)):
                for step, tile in enumerate(path):
                    self._show(tile, _BOLTS[(step + self._world.now // _FRAME) % 2])
            case Fired(paths=paths):
                self._scatter(paths)
            case Burst(centre):
                for tile in level.around(centre, SPLASH_REACH):
                    self._burn(tile, int(level.distance(centre, tile)))
            case Killed(victim) if victim.body.tile in level.footing:
                self._stains[victim.body.tile] = self._world.now + _GORE_STAYS
            case Spawned(player):
                for tile in level.around(player.body.tile, 1.5):
                    self._show(tile, _SPARKLE, ticks=3 * _FRAME)

    def _scatter(self, paths: tuple[tuple[int, ...], ...]) -> None:
        """Pellets land at once, but are drawn rushing out over a few ticks."""
        for path in set(paths):
            for step, tile in enumerate(path):
                self._show(tile, _PELLET, delay=step // 4)
            if path:
                self._show(path[-1], _PUFF, delay=len(path) // 4)

    def _burn(self, tile: int, ring: int) -> None:
        """The fireball grows by a ring a tick, and its outer rings are cooler."""
        for frame, picture in enumerate(_FIREBALL[ring]):
            self._show(tile, picture, delay=ring + frame * _FRAME)

    def _show(self, tile: int, picture: Sprite, ticks: int = _FRAME, delay: int = 0) -> None:
        start = self._world.now + delay
        for tick in range(start, start + ticks):
            self._timeline[tick][tile] = picture
