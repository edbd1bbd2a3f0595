"""The guide: a row with the aim and the next thing to do, and a trail to where that is."""

from collections.abc import Mapping

from bbs.ansi import Colour, Screen, Sprite, Theme, sprite
from bbs.doors.quake.advice import Advice, advise
from bbs.doors.quake.rules import cashbox
from bbs.doors.quake.rules.numbers import seconds
from bbs.doors.quake.rules.pieces import Player
from bbs.doors.quake.rules.ruleset import Ruleset
from bbs.doors.quake.view import sprites
from bbs.doors.quake.view.camera import FIELD, Camera
from bbs.doors.quake.view.scene import Scene
from bbs.doors.quake.view.scenery import FLOOR, NOTHING

_INK = Colour.BRIGHT_GREEN
_OPEN, _CLOSE = sprite("»«", _INK)
_FOOTPRINT, _GAP = sprite("• ", Colour.GREEN)
_BARE = {*FLOOR, *NOTHING}
_THINKS_EVERY = seconds(0.5)


class Guide:
    """Advises one player."""

    def __init__(self, scene: Scene, player: Player, camera: Camera) -> None:
        self.aim = Screen(80 - FIELD.width, 1)
        self.aim.centre(0, _aim(scene.world.rules), Theme.HEADING)
        self.row = Screen(80, 1)
        """The advice, and then the aim."""
        self.row.paste(self.aim, FIELD.width, 0)
        self._scene = scene
        self._player = player
        self._camera = camera
        self._advice = Advice("")
        self._trail: list[tuple[int, int]] = []
        self._spot: int | None = None
        self._thinks_at = 0
        self._grounds: tuple[object, ...] = ()

    @property
    def is_urgent(self) -> bool:
        """Whether the advice matters more than a minor message."""
        return self._advice.urgent

    @property
    def words(self) -> str:
        """The advice, with no picture in it."""
        subject = self._advice.subject
        return self._advice.text.replace(
            "{it}", "the foe" if isinstance(subject, Player) else "»this«"
        )

    def think(self, box_key: str, boxes: Mapping[int, Sprite]) -> None:
        """Renews the advice at intervals, and at once if what it rests on has changed.

        `boxes` are the pictures of the cashboxes that the player knows of, by tile.
        """
        world = self._scene.world
        if world.now < self._thinks_at and self._present_grounds(boxes) == self._grounds:
            return
        advice = advise(world, self._player, box_key, self._spot)
        before = self._advice, self._grounds
        self._advice = advice
        self._spot = advice.spot or self._spot
        self._thinks_at = world.now + _THINKS_EVERY
        self._grounds = self._present_grounds(boxes)
        # An opponent's picture changes by itself, as a wound fades.
        if (advice, self._grounds) != before or isinstance(advice.subject, Player):
            self._draw_row(boxes)
            self._lay_trail()

    def _present_grounds(self, boxes: Mapping[int, Sprite]) -> tuple[object, ...]:
        world = self._scene.world
        me = self._player
        own = me.alive, me.body.tile, me.body.weapon, me.cash, cashbox.next_action(world, me)
        subject = self._advice.subject
        if subject is None:
            return own
        if isinstance(subject, Player):
            return own, subject.alive, subject.body.tile
        return own, boxes.get(subject), self._scene.loot.get(subject)

    def _lay_trail(self) -> None:
        """The window moves only when the player does, and that renews the advice."""
        places = filter(None, map(self._camera.locate, self._advice.walk[1:]))
        self._trail = [(2 * x, y) for x, y in places]

    def _draw_row(self, boxes: Mapping[int, Sprite]) -> None:
        self.row.write(0, 0, " " * FIELD.width)
        before, it, after = self._advice.text.partition("{it}")
        x = self.row.write(1, 0, before, _INK)
        if it:
            cells = self.row.rows[0]
            subject = self._subject(boxes)
            for at, cell in enumerate(subject, x):
                cells[at] = cell
            self.row.write(x + len(subject), 0, after, _INK)

    def mark(self, screen: Screen) -> None:
        """Dots the way, and brackets its end or points to that from the window's edge."""
        for x, y in self._trail:
            row = screen.rows[y]
            if row[x] in _BARE and row[x + 1] in _BARE:
                row[x] = _FOOTPRINT
                row[x + 1] = _GAP
        tile = self._advice.subject
        if not isinstance(tile, int):
            return
        if place := self._camera.locate(tile):
            x, y = place
            if x > 0:
                screen.rows[y][2 * x - 1] = _OPEN
            if 2 * x + 2 < FIELD.width:
                screen.rows[y][2 * x + 2] = _CLOSE
        else:
            x, y, direction = self._camera.edge_towards(tile)
            sprites.stamp(screen, x, y, sprite(2 * sprites.ARROWS[direction], _INK))

    def _subject(self, boxes: Mapping[int, Sprite]) -> list[int]:
        """Its cells, as they look in the arena when no shot or chain is in the way."""
        world = self._scene.world
        subject = self._advice.subject
        if isinstance(subject, Player):
            return [*sprites.of_player(subject, self._player, world.now)]
        assert subject is not None
        x, y = world.level.place(subject)
        ground = self._scene.scenery.lit.rows[y][2 * x : 2 * x + 2]
        picture = boxes.get(subject) or self._scene.loot.get(subject) or ground
        return [_OPEN, *picture, _CLOSE]


def _aim(rules: Ruleset) -> str:
    """How the match is won, in at most 20 characters."""
    if not rules.timelimit:
        return f"First to ${rules.fraglimit:,}"
    return "Richest team wins" if rules.teamplay else "Richest at 0:00 wins"
