"""What a player can see. Screens, aiming and bots all ask here."""

from bbs.doors.quake.rules.numbers import LIGHT_LINGERS, RING_SHOWS_WITHIN, Power
from bbs.doors.quake.rules.pieces import Cashbox, Player
from bbs.doors.quake.rules.world import World


def sees_player(world: World, viewer: Player, other: Player) -> bool:
    """Whether one player can see another. The ring hides all but the near."""
    here = viewer.body.tile
    there = other.body.tile
    if not other.alive or not world.level.in_sight(here, there):
        return False
    if Power.RING in other.body.powers and not viewer.sides_with(other):
        return world.level.distance(here, there) <= RING_SHOWS_WITHIN
    return True


def enemies_in_sight(world: World, viewer: Player) -> list[Player]:
    """Nearest first."""
    enemies = [
        other
        for other in world.players
        if not viewer.sides_with(other) and sees_player(world, viewer, other)
    ]
    enemies.sort(key=lambda other: world.level.distance(viewer.body.tile, other.body.tile))
    return enemies


def is_lit(world: World, tile: int) -> bool:
    """Whether a tile is light, always or from a passing flash."""
    return tile not in world.level.dark or world.lit_until.get(tile, 0) > world.now


def can_inspect(world: World, viewer: Player, tile: int) -> bool:
    """Whether a cashbox on that tile would show."""
    here = viewer.body.tile
    level = world.level
    return level.in_sight(here, tile) and (is_lit(world, tile) or level.touching(here, tile))


def known_boxes(world: World, viewer: Player) -> list[Cashbox]:
    """Those in view, and those of the viewer's own side, wherever they are."""
    return [
        box
        for box in world.boxes()
        if viewer.sides_with(box.owner) or can_inspect(world, viewer, box.tile)
    ]


def light_up(world: World, centre: int, radius: float) -> None:
    """Lights the dark tiles around a flash, for a moment."""
    level = world.level
    for tile in level.around(centre, radius):
        if tile in level.dark:
            world.lit_until[tile] = world.now + LIGHT_LINGERS
