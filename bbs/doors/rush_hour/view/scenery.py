"""Paints what never moves. It takes any plan, so the editor can show one that is half made."""

from bbs.ansi import Box, Colour, Screen, cell, clip
from bbs.doors.rush_hour.maps.plan import (
    COLUMNS,
    JUNCTIONS,
    ROWS,
    Business,
    Heading,
    Plan,
    Spot,
    Tile,
)
from bbs.doors.rush_hour.view.palette import ASPHALT, GRASS, PAVEMENT, livery_of
from bbs.doors.rush_hour.view.vehicles import ARROWS, TILES

TILE_WIDTH, TILE_HEIGHT = 4, 2
TOP = 1
"""The screen row where the map starts, under the status line."""

_ROOFS = (Colour.RED, Colour.BROWN, Colour.DARK_GREY, Colour.RED, Colour.BLUE)
_WALLS = (Colour.GREY, Colour.GREY, Colour.CYAN)
_ONE_WAY_ARROWS = {
    Heading.NORTH: "/\\",
    Heading.EAST: "»»",
    Heading.SOUTH: "\\/",
    Heading.WEST: "««",
}
_SHIRTS = (Colour.WHITE, Colour.YELLOW, Colour.BRIGHT_CYAN, Colour.GREY)
_ARENA_ROWS = 6
_MARKING = Colour.BROWN.on(ASPHALT)
_UPPER_KERB, _LOWER_KERB = (cell(glyph, PAVEMENT.on(GRASS)) for glyph in "▄▀")
_SIDE_KERB = cell("█", PAVEMENT)
_PARAPET = cell("╪", Colour.GREY.on(Colour.BLUE))


def tile_box(spot: Spot) -> Box:
    """The cells that a spot takes in the map's picture."""
    return Box(spot[0] * TILE_WIDTH, spot[1] * TILE_HEIGHT, TILE_WIDTH, TILE_HEIGHT)


def paint(plan: Plan) -> Screen:
    """The picture of a plan's ground, streets and buildings."""
    picture = Screen(COLUMNS * TILE_WIDTH, ROWS * TILE_HEIGHT)
    picture.fill(Box(0, 0, picture.width, picture.height), " ", Colour.BLACK.on(GRASS))
    for spot, tile in plan.tiles():
        if tile in _GROUND:
            _GROUND[tile](picture, *tile_box(spot)[:2], _quirk(spot))
    streets = [spot for spot, _ in plan.tiles() if plan.lanes(spot)]
    for spot in streets:
        _kerbs(picture, plan, spot)
    for business in plan.businesses:
        _building(picture, plan, business)
    for spot, text in plan.labels:
        x, y, _, _ = tile_box(spot)
        paper = Colour.BLUE if plan.tile(spot) == Tile.WATER else GRASS
        below_street = plan.lanes(Heading.NORTH.beyond(spot))
        picture.write(x + 1, y + bool(below_street), text, Colour.WHITE.on(paper))
    for spot in streets:
        _street(picture, plan, spot)
    return picture


def _quirk(spot: Spot) -> int:
    """A number that varies from tile to tile, so that no two neighbours look the same."""
    return (spot[0] * 73 + spot[1] * 151 + spot[0] * spot[1] * 17) % 97


def _grass(picture: Screen, x: int, y: int, quirk: int) -> None:
    if quirk % 3 == 0:
        tuft = "\"',∙"[quirk // 3 % 4]
        picture.write(x + quirk % 4, y + quirk % 2, tuft, Colour.BRIGHT_GREEN.on(GRASS))


def _trees(picture: Screen, x: int, y: int, quirk: int) -> None:
    x += quirk % 2
    if quirk % 3:
        picture.write(x, y, "▒▓▒", Colour.BRIGHT_GREEN.on(GRASS))
        picture.write(x + 1, y + 1, "▀", Colour.BROWN.on(GRASS))
        picture.write(x + 2, y + 1, "░", Colour.BLACK.on(GRASS))
    else:
        picture.write(x, y, "♠", Colour.BLACK.on(GRASS))
        picture.write(x + 2, y, "♣", Colour.BRIGHT_GREEN.on(GRASS))
        picture.write(x + 1, y + 1, "♠", Colour.BLACK.on(GRASS))


def _house(picture: Screen, x: int, y: int, quirk: int) -> None:
    wall = _WALLS[quirk % len(_WALLS)]
    picture.write(x, y, "▄█▄", _ROOFS[quirk % len(_ROOFS)].on(GRASS))
    picture.write(x, y + 1, "■ ■" if quirk % 2 else "■■ ", Colour.BLUE.on(wall))
    picture.write(x + 2 - quirk % 2, y + 1, "▄", Colour.BLACK.on(wall))
    picture.write(x + 3, y + 1, "░", Colour.BLACK.on(GRASS))


def _water(picture: Screen, x: int, y: int, quirk: int) -> None:
    picture.fill(Box(x, y, TILE_WIDTH, TILE_HEIGHT), " ", Colour.BRIGHT_BLUE.on(Colour.BLUE))
    picture.write(x + quirk % 3, y + quirk % 2, "░░", Colour.BRIGHT_BLUE.on(Colour.BLUE))
    ripple = "≈~"[quirk % 2]
    picture.write(x + quirk // 3 % 4, y + 1 - quirk % 2, ripple, Colour.CYAN.on(Colour.BLUE))


_GROUND = {Tile.GRASS.value: _grass, Tile.TREES: _trees, Tile.HOUSES: _house, Tile.WATER: _water}


def _kerbs(picture: Screen, plan: Plan, spot: Spot) -> None:
    """A pavement round the tile, or a parapet over water. Streets and walls are drawn over it."""
    x, y, width, height = tile_box(spot)
    for row, kerb in ((y - 1, _UPPER_KERB), (y + height, _LOWER_KERB)):
        for column in range(x - 1, x + width + 1):
            under = plan.tile((column // TILE_WIDTH, row // TILE_HEIGHT))
            if under and picture.glyph_at(column, row) != "█":
                picture.put(column, row, _PARAPET if under == Tile.WATER else kerb)
    for column in (x - 1, x + width):
        for row in range(y, y + height):
            picture.put(column, row, _SIDE_KERB)


def _street(picture: Screen, plan: Plan, spot: Spot) -> None:
    box = x, y, _, _ = tile_box(spot)
    picture.fill(box, " ", _MARKING)
    lanes = plan.lanes(spot)
    if plan.tile(spot) in JUNCTIONS:
        return
    if len(lanes) == 1:
        _closed_lane(picture, box, lanes[0], marked=sum(spot) % 2 == 0)
    elif lanes[0].dx:
        picture.rows[y][x + 1 : x + 3] = TILES.sprite("dash-across")
    else:
        picture.rows[y][x + 1 : x + 2] = TILES.sprite("dash-down")


def _closed_lane(picture: Screen, box: Box, heading: Heading, *, marked: bool) -> None:
    """A one-way street has one lane, and arrows where the other would be."""
    x, y, width, height = box
    spare = {
        Heading.EAST: Box(x, y, width, 1),
        Heading.WEST: Box(x, y + 1, width, 1),
        Heading.NORTH: Box(x, y, 2, height),
        Heading.SOUTH: Box(x + 2, y, 2, height),
    }[heading]
    picture.fill(spare, "░", PAVEMENT)
    if marked:
        picture.write(spare.x + abs(heading.dx), spare.y, _ONE_WAY_ARROWS[heading], Colour.GREY)


def _building(picture: Screen, plan: Plan, business: Business) -> None:
    spots = plan.spots_of(business.letter)
    if not spots:
        return
    first = tile_box(min(spots))
    last = tile_box(max(spots))
    x, y = first.x, first.y
    width = last.x + TILE_WIDTH - x
    height = last.y + TILE_HEIGHT - y
    wall, paint_colour = livery_of(plan, business.letter)
    picture.fill(Box(x, y, width, height), " ", Colour.WHITE.on(wall))
    windows = ("▀▀ " * width)[: (width - 1) // 3 * 3 - 1]
    for row in range(y + 2, y + height):
        picture.write(x + (width - len(windows)) // 2, row, windows, paint_colour.on(wall))
    if height >= _ARENA_ROWS and any(crowd.letter == business.letter for crowd in plan.crowds):
        _stands(picture, Box(x, y + 1, width, height - 1), wall)
    picture.write(x, y, "▀" * width, Colour.WHITE.on(wall))
    picture.fill(Box(x + width - 1, y + 1, 1, height - 1), "▐", Colour.BLACK.on(wall))
    _signboard(picture, Box(x, y + 1, width, 1), business, paint_colour)
    for spot, way in plan.doors(business.letter):
        _door(picture, way.beyond(spot), way, y + 1)


def _stands(picture: Screen, box: Box, wall: Colour) -> None:
    """A big building with a crowd in it has no roof: there are faces all round a pitch."""
    for y in range(box.y, box.y + box.height):
        for x in range(box.x + 1, box.x + box.width - 1):
            quirk = _quirk((x, y))
            picture.write(x, y, "☻☺∙"[quirk % 3], _SHIRTS[quirk % len(_SHIRTS)].on(wall))
    pitch = box.inset(4, 1)
    for y in range(pitch.y, pitch.y + pitch.height):
        is_middle = y == pitch.y + pitch.height // 2
        left, centre, right = ("]", "Φ", "[") if is_middle else (" ", "│", " ")
        line = f"{left}{centre:^{max(1, pitch.width - 2)}}{right}"
        picture.write(pitch.x, y, line[: max(0, pitch.width)], Colour.WHITE.on(GRASS))


def _signboard(picture: Screen, box: Box, business: Business, ink: Colour) -> None:
    """The name in its cars' colour, led by the letter that they carry."""
    letter, name = business
    words = name.upper() if name.upper().startswith(letter) else f"{letter}:{name.upper()}"
    words = clip(words, box.width - 2) if box.width > TILE_WIDTH else letter
    picture.write(box.x + (box.width - len(words) - 2) // 2, box.y, f" {words} ", ink)


def _door(picture: Screen, spot: Spot, way: Heading, sign_row: int) -> None:
    x, y, width, _ = tile_box(spot)
    if way.dx:
        column = x if way is Heading.EAST else x + width - 1
        picture.write(column, y + (y != sign_row - 1), ARROWS[way], Colour.GREY.on(ASPHALT))
    elif (row := y + (way is Heading.NORTH)) != sign_row:
        picture.write(x, row, f" {ARROWS[way] * 2} ", Colour.GREY.on(ASPHALT))
