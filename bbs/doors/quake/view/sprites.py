"""How things look. A sprite is the two packed cells of one tile."""

from bbs.ansi import Colour, Screen
from bbs.ansi.sprite import Sprite, sprite
from bbs.doors.quake.rules.level import Direction
from bbs.doors.quake.rules.map_file import ITEMS
from bbs.doors.quake.rules.numbers import (
    GREEN_ARMOUR,
    MEGAHEALTH,
    RED_ARMOUR,
    YELLOW_ARMOUR,
    AmmoBox,
    Item,
    Money,
    Power,
    Weapon,
)
from bbs.doors.quake.rules.pieces import Cashbox, Missile, Player, Team


def stamp(screen: Screen, x: int, y: int, picture: Sprite) -> None:
    """Draw on the tile at x, y, which must be on the screen."""
    screen.rows[y][2 * x : 2 * x + 2] = picture


BACKPACK = sprite("Ω ", Colour.BROWN)
GORE = sprite("%,", Colour.RED)
EYES = sprite("°°", Colour.WHITE)

POWER_STYLES = {
    Power.QUAD: Colour.BRIGHT_CYAN.on(Colour.BLUE),
    Power.PENTAGRAM: Colour.YELLOW.on(Colour.RED),
    Power.RING: Colour.WHITE.on(Colour.MAGENTA),
}
ARMOUR_COLOURS = {
    GREEN_ARMOUR: Colour.BRIGHT_GREEN,
    YELLOW_ARMOUR: Colour.YELLOW,
    RED_ARMOUR: Colour.BRIGHT_RED,
}
_POWER_SIGNS = {Power.QUAD: "x4", Power.PENTAGRAM: "P!", Power.RING: "°°"}
_ITEMS: dict[Item, Sprite] = {
    ITEMS["h"]: sprite("♥ ", Colour.BRIGHT_RED),
    ITEMS["H"]: sprite("♥♥", Colour.BRIGHT_RED),
    MEGAHEALTH: sprite("♥+", Colour.WHITE.on(Colour.RED)),
    GREEN_ARMOUR: sprite("()", ARMOUR_COLOURS[GREEN_ARMOUR]),
    YELLOW_ARMOUR: sprite("[]", ARMOUR_COLOURS[YELLOW_ARMOUR]),
    RED_ARMOUR: sprite("{}", ARMOUR_COLOURS[RED_ARMOUR]),
    **{power: sprite(sign, POWER_STYLES[power]) for power, sign in _POWER_SIGNS.items()},
    **{
        item: sprite("≡" + mark, Colour.CYAN, Colour.GREY)
        for mark, item in ITEMS.items()
        if isinstance(item, AmmoBox)
    },
    **{
        item: sprite("╦" + mark, Colour.WHITE, Colour.BRIGHT_CYAN)
        for mark, item in ITEMS.items()
        if isinstance(item, Weapon)
    },
}

_PAPERS = (Colour.GREEN, Colour.MAGENTA, Colour.CYAN, Colour.RED, Colour.BLUE, Colour.BROWN)
# xterm's brown is a strong yellow.
_MORE_LEGIBLE = {
    Colour.BLACK.on(Colour.BLUE): Colour.BRIGHT_CYAN.on(Colour.BLUE),
    Colour.WHITE.on(Colour.BROWN): Colour.BLUE.on(Colour.GREY),
    Colour.YELLOW.on(Colour.BROWN): Colour.RED.on(Colour.GREY),
}
_UNIFORMS = [
    _MORE_LEGIBLE.get(ink.on(paper), ink.on(paper))
    for ink in (Colour.WHITE, Colour.YELLOW, Colour.BLACK)
    for paper in _PAPERS
]
TEAM_UNIFORMS = {Team.RED: Colour.WHITE.on(Colour.RED), Team.BLUE: Colour.WHITE.on(Colour.BLUE)}

_ARROWS = {Direction.NORTH: "▲", Direction.EAST: "►", Direction.SOUTH: "▼", Direction.WEST: "◄"}
_ROCKETS = {
    Direction.NORTH: sprite("▲ ", Colour.WHITE),
    Direction.EAST: sprite("═►", Colour.BRIGHT_RED, Colour.WHITE),
    Direction.SOUTH: sprite("▼ ", Colour.WHITE),
    Direction.WEST: sprite("◄═", Colour.WHITE, Colour.BRIGHT_RED),
}
_YOU = Colour.WHITE
_WOUNDED = Colour.YELLOW.on(Colour.RED)
_WOUND_SHOWS = 3
_FLICKER = 5


def of_item(item: Item) -> Sprite:
    return of_money(item.dollars) if isinstance(item, Money) else _ITEMS[item]


def of_money(dollars: int, fading: bool = False) -> Sprite:
    glyphs = f"${dollars}" if dollars < 10 else "$$"
    if fading:
        return sprite(glyphs, Colour.BROWN)
    return sprite(glyphs, Colour.YELLOW if dollars < 25 else Colour.WHITE)


def uniform(player: Player) -> int:
    return TEAM_UNIFORMS[player.team] if player.team else _UNIFORMS[player.uniform % len(_UNIFORMS)]


def badge(player: Player, friendly: bool = False) -> Sprite:
    return sprite(("☺" if friendly else "☻") + player.name[0].upper(), uniform(player))


def of_player(player: Player, viewer: Player | None, now: int) -> Sprite:
    body = player.body
    friendly = viewer is not None and viewer.sides_with(player)
    if Power.RING in body.powers and not friendly:
        return EYES
    if now - body.hurt_at < _WOUND_SHOWS:
        return sprite("☻*", _WOUNDED)
    glow = next(iter(body.powers), None) if now // _FLICKER % 2 else None
    if player is viewer:
        return _of_yourself(player, POWER_STYLES[glow] if glow else _YOU)
    if glow:
        return sprite("☻" + glow[0], POWER_STYLES[glow])
    return badge(player, friendly)


def _of_yourself(player: Player, style: int) -> Sprite:
    body = player.body
    pointer = "*" if body.grip else _ARROWS[body.heading]
    accent = Colour.BRIGHT_GREEN.on(style >> 4)
    if body.heading is Direction.WEST:
        return sprite(pointer + "☻", accent, style)
    return sprite("☻" + pointer, style, accent)


def pointer_to(player: Player, direction: Direction) -> Sprite:
    return sprite(_ARROWS[direction] + player.name[0].upper(), uniform(player))


def of_box(box: Cashbox) -> Sprite:
    owner = box.owner
    initial = (owner.team or owner.name)[0].upper()
    style = uniform(owner)
    return sprite(("▀" if box.high else "■") + initial, Colour.YELLOW.on(style >> 4), style)


def beside_box(player: Sprite, box: Sprite) -> Sprite:
    """A player and a cashbox on one tile get a cell each."""
    return sprite("☻", player[0] >> 8) + box[:1]


def of_missile(missile: Missile, now: int) -> Sprite:
    if missile.weapon is Weapon.ROCKET_LAUNCHER:
        return _ROCKETS[Direction.towards(round(missile.dx * 9), round(missile.dy * 9))]
    if missile.weapon is Weapon.GRENADE_LAUNCHER:
        return sprite("σ ", Colour.BRIGHT_RED if now // 3 % 2 else Colour.BRIGHT_GREEN)
    if abs(missile.dy) < 0.4:
        glyphs = "──"
    elif abs(missile.dx) < 0.4:
        glyphs = "| "
    else:
        glyphs = "\\ " if missile.dx * missile.dy > 0 else "/ "
    return sprite(glyphs, Colour.WHITE if missile.weapon is Weapon.SUPER_NAILGUN else Colour.GREY)
