"""Changes to a plan. Each returns a new one, which is all that undoing needs."""

from dataclasses import replace

from bbs.doors.kit import Refused
from bbs.doors.rush_hour.maps.files import MAX_BUSINESSES, MAX_CROWDS, MAX_LABELS
from bbs.doors.rush_hour.maps.plan import (
    BUILDINGS,
    BUSINESS_LETTERS,
    COLUMNS,
    JUNCTIONS,
    ONE_WAY,
    PORTS,
    ROWS,
    Business,
    Crowd,
    Heading,
    Label,
    Plan,
    Spell,
    Spot,
    Tile,
    edge_at,
)

_STARTING_SCHEDULE = (
    Spell(7 * 60, (0, 0, 0, 0, 0, 0, 0, 0, 1, 1)),
    Spell(7 * 60 + 30, (0, 0, 0, 0, 0, 1, 1, 1, 1, 2)),
    Spell(8 * 60 + 1, (0, 0, 0, 1, 1, 1, 1, 1, 2, 2)),
    Spell(8 * 60 + 46, (0, 0, 0, 0, 0, 0, 0, 0, 1, 1)),
)
UNTITLED = "Untitled"


def empty_field() -> Plan:
    """A plan with nothing but grass."""
    return Plan(title=UNTITLED, grid=("." * COLUMNS,) * ROWS, schedule=_STARTING_SCHEDULE)


def _set(plan: Plan, tiles: dict[Spot, str]) -> Plan:
    grid = tuple(
        "".join(tiles.get((x, y), tile) for x, tile in enumerate(row))
        for y, row in enumerate(plan.grid)
    )
    return replace(plan, grid=grid)


def lay_street(plan: Plan, start: Spot, heading: Heading, *, one_way: bool) -> Plan:
    """Join a tile to the next. Where streets meet or turn, that makes a junction."""
    two_way = Tile.ACROSS if heading.dx else Tile.UP_AND_DOWN
    changes: dict[Spot, str] = {}
    for spot in (start, heading.beyond(start)):
        tile = plan.tile(spot)
        lanes = plan.lanes(spot)
        if tile in BUILDINGS | JUNCTIONS | PORTS:
            continue
        crosses = lanes and not {heading, heading.opposite} & set(lanes) and _is_joined(plan, spot)
        if crosses:
            changes[spot] = Tile.JUNCTION
        elif one_way:
            changes[spot] = ONE_WAY[heading]
        else:
            changes[spot] = two_way
    return _set(plan, changes)


def _is_joined(plan: Plan, spot: Spot) -> bool:
    way = plan.lanes(spot)[0]
    return any(plan.lanes(side.beyond(spot)) for side in (way, way.opposite))


def cover(plan: Plan, spot: Spot, ground: Tile) -> Plan:
    """Scenery goes round streets and businesses, so a river can be drawn straight across them."""
    is_built = plan.lanes(spot) or plan.tile(spot) in BUILDINGS
    return plan if is_built else _set(plan, {spot: ground})


def erase(plan: Plan, spot: Spot) -> Plan:
    """Clear a tile and its label. A business goes whole, and its crowd with it."""
    tile = plan.tile(spot)
    plan = replace(
        plan,
        labels=tuple(label for label in plan.labels if label.spot != spot),
        businesses=tuple(each for each in plan.businesses if each.letter != tile),
        crowds=tuple(crowd for crowd in plan.crowds if crowd.letter != tile),
    )
    return _set(plan, dict.fromkeys(plan.spots_of(tile) if tile in BUILDINGS else [spot], "."))


def place_light(plan: Plan, spot: Spot, number: str) -> Plan:
    """Put that light on a junction, from wherever it was, or take it off."""
    if plan.tile(spot) not in JUNCTIONS:
        raise Refused("A light stands on a junction. Draw one street across another first.")
    changes: dict[Spot, str] = dict.fromkeys(plan.spots_of(number), Tile.JUNCTION)
    return _set(plan, {spot: number} | changes)


def place_port(plan: Plan, spot: Spot) -> Plan:
    """A port, then a busy port, then a street again."""
    edge = edge_at(spot)
    tile = plan.tile(spot)
    if not edge or tile in BUILDINGS:
        raise Refused("A port stands on a free tile at the edge, away from the corners.")
    street = Tile.ACROSS if edge.dx else Tile.UP_AND_DOWN
    following: dict[str, str] = {Tile.PORT: Tile.BUSY_PORT, Tile.BUSY_PORT: street}
    return _set(plan, {spot: following.get(tile, Tile.PORT)})


def letter_for(plan: Plan, name: str) -> str:
    """The first letter of the name that is free for its cars."""
    if len(plan.businesses) == MAX_BUSINESSES:
        raise Refused(f"A map has at most {MAX_BUSINESSES} businesses.")
    free = BUILDINGS - {business.letter for business in plan.businesses}
    return next(letter for letter in name.upper() + BUSINESS_LETTERS if letter in free)


def check_site(plan: Plan, site: list[Spot]) -> None:
    """Raises Refused if a street or a business is on any of these spots."""
    if any(plan.lanes(spot) or plan.tile(spot) in BUILDINGS for spot in site):
        raise Refused("A business can't cover a street or another business.")


def build(plan: Plan, business: Business, corner: Spot, opposite: Spot) -> Plan:
    """The plan with a business on the rectangle between two corners."""
    (left, right), (top, bottom) = (sorted(axis) for axis in zip(corner, opposite, strict=True))
    site = [(x, y) for x in range(left, right + 1) for y in range(top, bottom + 1)]
    check_site(plan, site)
    plan = replace(plan, businesses=tuple(sorted((*plan.businesses, business))))
    return _set(plan, dict.fromkeys(site, business.letter))


def set_label(plan: Plan, spot: Spot, text: str) -> Plan:
    """The plan with this label on a spot. No text removes it."""
    labels = tuple(label for label in plan.labels if label.spot != spot)
    if text and len(labels) == MAX_LABELS:
        raise Refused(f"A map has at most {MAX_LABELS} labels.")
    return replace(plan, labels=(*labels, Label(spot, text)) if text else labels)


def set_crowd(plan: Plan, letter: str, crowd: Crowd | None) -> Plan:
    """The plan with this crowd at a business. None removes it."""
    crowds = [each for each in plan.crowds if each.letter != letter]
    if crowd and len(crowds) == MAX_CROWDS:
        raise Refused(f"A map has at most {MAX_CROWDS} crowds.")
    return replace(plan, crowds=tuple(sorted([*crowds, crowd] if crowd else crowds)))
