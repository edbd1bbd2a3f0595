"""What watchers get: the fight, and nothing that could lead a friend in the match to a cashbox.

This never looks at a cashbox. It shows no alcove's inside, and no player who is alone, since
that player may be on the way to one.
"""

from bbs.ansi import Box, Screen, Theme, clip
from bbs.doors.quake.rules import sight
from bbs.doors.quake.rules.numbers import seconds
from bbs.doors.quake.rules.pieces import Player
from bbs.doors.quake.view import sprites
from bbs.doors.quake.view.camera import FIELD, Camera
from bbs.doors.quake.view.scene import Scene

_FIGHT_LASTS = seconds(2)
_CAPTION = "You see whoever is in a fight. Cashboxes and lone prowlers stay secret."


class Gallery:
    """Draws what watchers see."""

    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        self._world = scene.world
        self._camera = Camera(scene.world.level)
        self._camera.follow(scene.world.level.starts[0])
        self._star: Player | None = None

    def draw(self, screen: Screen) -> None:
        """Draws the arena around whoever fought last."""
        world = self._world
        dark = self._world.level.dark
        fighters = [p for p in world.living() if p.body.tile not in dark and self._fighting(p)]
        if self._star not in fighters:
            self._star = max(fighters, key=lambda player: player.body.fought_at, default=None)
        if self._star:
            self._camera.follow(self._star.body.tile)
        things = {tile: picture for tile, picture in self._scene.action.items() if tile not in dark}
        things |= {p.body.tile: sprites.of_player(p, None, world.now) for p in fighters}
        self._camera.show(screen, self._scene.paint(things))
        self._scene.sidebar.draw(screen)
        screen.fill(Box(0, FIELD.height, 80, 3))
        following = f"Following {self._star.name}" if self._star else "All quiet"
        screen.write(1, FIELD.height, following, Theme.HEADING)
        screen.write(1, FIELD.height + 1, _CAPTION, Theme.TEXT)
        screen.write(1, FIELD.height + 2, clip(world.rules.in_words(), 78), Theme.LABEL)

    def _fighting(self, player: Player) -> bool:
        world = self._world
        recently = world.now - player.body.fought_at < _FIGHT_LASTS
        return recently or bool(sight.enemies_in_sight(world, player))
