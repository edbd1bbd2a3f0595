"""The plan as its owner sees it: in cells, and row by row in words."""

from itertools import groupby
from string import ascii_uppercase

from bbs.ansi import Box, Colour, Screen, Sprite, Theme, inline, panel, sprite, write_markup
from bbs.doors.kit import listed
from bbs.doors.quake.burglary.rules import lot
from bbs.doors.quake.burglary.rules.lot import Place
from bbs.doors.quake.burglary.rules.plan import Plan, level_of, why_not_for_sale
from bbs.doors.quake.burglary.rules.wares import FRONTS, Ware
from bbs.doors.quake.burglary.view import looks
from bbs.doors.quake.view.scenery import scenery_of

SHOP_KEYS = dict(zip("1234567890", Ware, strict=True))
GROUND = Box(3, 1, 2 * lot.COLUMNS, lot.ROWS)
SHOP = Box(55, 0, 25, 14)

_UNBUILT = sprite("  ", Colour.GREY)
_NEXT_ROOM = sprite("∙ ", Colour.GREEN)
_FAULT = Colour.WHITE.on(Colour.RED)


def place_clicked(x: int, y: int) -> Place:
    """The tile under a cell of `GROUND`."""
    return Place((x - GROUND.x) // 2, y - GROUND.y)


def built_part(plan: Plan) -> Box:
    """The cells that hold the house and its walls."""
    floor = lot.floor(plan.rooms)
    left = min(place.x for place in floor) - 1
    right = max(place.x for place in floor) + 2
    top = min(place.y for place in floor) - 1
    return Box(GROUND.x + 2 * left, GROUND.y + top, 2 * (right - left), lot.ROWS - top)


def look_at(plan: Plan, place: Place) -> "Sprite | None":
    """What the owner has put on a tile. A box in an alcove gets a cell each."""
    pictures = [looks.BOX] if place == plan.box else []
    pictures += [looks.PIECES[ware] for ware in plan.at(place)]
    if len(pictures) > 1:
        return pictures[1][:1] + pictures[0][1:]
    return pictures[0] if pictures else None


def put(screen: Screen, place: Place, picture: Sprite) -> None:
    """Draws on a tile."""
    x = GROUND.x + 2 * place.x
    screen.rows[GROUND.y + place.y][x : x + 2] = picture


def draw_plan(screen: Screen, plan: Plan, cursor: Place, trouble: Place | None) -> None:
    """The house, with its columns' letters and its rows' numbers."""
    shell = scenery_of(level_of(Plan(rooms=plan.rooms))).lit
    for place in lot.with_walls(plan.rooms):
        put(screen, place, shell.rows[place.y][2 * place.x : 2 * place.x + 2])
    if plan.rooms < len(lot.ROOMS):
        for place in lot.floor_of_room(plan.rooms):
            put(screen, place, _NEXT_ROOM)
        middle = lot.middle_of(plan.rooms)
        screen.write(GROUND.x + 2 * middle.x - 4, GROUND.y + middle.y, "next room ", Colour.GREEN)
    put(screen, lot.FRONT_DOOR, looks.WAY_OUT)
    for place in {plan.box, *(piece.place for piece in plan.pieces)}:
        put(screen, place, look_at(plan, place) or _UNBUILT)
    for x, letter in enumerate(ascii_uppercase[: lot.COLUMNS]):
        screen.write(GROUND.x + 2 * x, 0, letter, Theme.KEY if x == cursor.x else Theme.FAINT)
    for y in range(lot.ROWS):
        screen.write(0, GROUND.y + y, f"{y + 1:>2}", Theme.KEY if y == cursor.y else Theme.FAINT)
    if trouble:
        bracket(screen, trouble, "►◄", _FAULT)


def bracket(screen: Screen, place: Place, marks: str, style: int) -> None:
    """Puts a mark on each side of a tile."""
    x = GROUND.x + 2 * place.x
    screen.write(x - 1, GROUND.y + place.y, marks[0], style)
    screen.write(x + 2, GROUND.y + place.y, marks[1], style)


def price_tag(plan: Plan, ware: Ware) -> str:
    """The price, or why there is none."""
    owned = plan.owned(ware)
    if why_not_for_sale(plan, ware):
        return "all" if owned == ware.most else "no room"
    return f"${ware.price(owned)}"


def draw_shop(screen: Screen, plan: Plan, cash: int) -> None:
    """Each ware with its key and price. A click on one presses its key."""
    inside = panel(screen, SHOP, f"${cash:,} to spend")
    for y, (key, ware) in enumerate(SHOP_KEYS.items(), inside.y):
        affordable = not why_not_for_sale(plan, ware) and ware.price(plan.owned(ware)) <= cash
        sign = inline(looks.PIECES[ware]) if ware.is_piece else "  "
        write_markup(screen, inside.x, y, f"{{C}}{key} {sign}")
        screen.write(inside.x + 5, y, ware.label, Theme.STRONG if affordable else Theme.TEXT)
        tag = price_tag(plan, ware).rjust(7)
        screen.write(inside.x + 14, y, tag, Colour.YELLOW if affordable else Theme.FAINT)
        screen.target(Box(inside.x, y, inside.width, 1), key)
    if not why_not_for_sale(plan, Ware.FRONT):
        outlook = f"0 makes a {FRONTS[plan.front + 1]}"
        screen.write(inside.x, inside.y + len(SHOP_KEYS), outlook, Theme.TEXT)
    screen.write(inside.x, inside.y + len(SHOP_KEYS) + 1, summary(plan), Theme.LABEL)


def summary(plan: Plan) -> str:
    """Such as "Cottage, 5 rooms"."""
    return f"{FRONTS[plan.front].capitalize()}, {plan.rooms} rooms"


def words_for(plan: Plan, place: Place) -> str:
    """What is on a tile, or nothing if it is no part of the floor."""
    things = ["the cashbox"] if place == plan.box else []
    things += [ware.counted(1) for ware in plan.at(place)]
    if things:
        return " in ".join(things)
    if place in (lot.FRONT_DOOR, lot.DOORMAT):
        return "the front door" if place == lot.FRONT_DOOR else "the doormat"
    if place in lot.doorways(plan.rooms):
        return "a doorway"
    return "floor" if place in lot.floor(plan.rooms) else ""


def row_in_words(plan: Plan, y: int) -> str:
    """From west to east."""
    row = [Place(x, y) for x in range(lot.COLUMNS)]
    parts = []
    for words, group in groupby(row, lambda place: words_for(plan, place)):
        first, *others = (ascii_uppercase[place.x] for place in group)
        if words:
            parts.append(f"{first} to {others[-1]}, {words}" if others else f"{first}, {words}")
    return f"Row {y + 1}: {'; '.join(parts) or 'no floor'}."


def layout_in_words(plan: Plan) -> list[tuple[str, str]]:
    """The rooms, the doorways and each kind of piece, with their places."""
    floors = map(lot.floor_of_room, range(plan.rooms))
    facts = [("Rooms", listed(f"{floor[0].name} to {floor[-1].name}" for floor in floors))]
    facts.append(("Front door", lot.FRONT_DOOR.name))
    facts.append(("Doorways", listed(place.name for place in lot.doorways(plan.rooms))))
    for ware in Ware:
        if places := sorted(plan.places(ware)):
            facts.append((ware.label, listed(place.name for place in places)))
    return facts
