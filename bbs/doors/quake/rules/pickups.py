"""Items and backpacks: taking them, and what comes in their place."""

from bbs.doors.quake.rules import numbers
from bbs.doors.quake.rules.combat import weapons
from bbs.doors.quake.rules.events import Took
from bbs.doors.quake.rules.numbers import (
    GUNS,
    Ammo,
    AmmoBox,
    Armour,
    HealthBox,
    Item,
    Money,
    Power,
    Weapon,
)
from bbs.doors.quake.rules.pieces import Body, Player, Spot
from bbs.doors.quake.rules.ruleset import Rule
from bbs.doors.quake.rules.world import World


def stock(world: World) -> None:
    """Puts every item on its spot, at the start of a match."""
    for tile, item in world.level.items.items():
        world.spots[tile] = spot = Spot(item)
        _put(world, spot, _usual(world, spot))


def _usual(world: World, spot: Spot) -> Item:
    if isinstance(spot.stock, Power) and world.rules.has(Rule.NO_QUAD_OR_PENTAGRAM):
        return numbers.COINS_FOR_POWERS.get(spot.stock, spot.stock)
    return spot.stock


def _put(world: World, spot: Spot, item: Item) -> None:
    spot.holds = item
    spot.coming = None
    if isinstance(item, Money):
        world.ledger.minted += item.dollars


def restock(world: World) -> None:
    """Brings back the items that are due, and removes old backpacks."""
    now = world.now
    for spot in world.spots.values():
        if spot.due_at == now and spot.coming:
            _put(world, spot, spot.coming)
    for tile in [tile for tile, pile in world.backpacks.items() if pile[0].expires_at <= now]:
        world.backpacks[tile] = [pack for pack in world.backpacks[tile] if pack.expires_at > now]
        if not world.backpacks[tile]:
            del world.backpacks[tile]


def has_use_for(world: World, body: Body, item: Item) -> bool:
    """Ammunition and health are taken even when full, since that is how coins come."""
    if isinstance(item, Armour):
        worn = body.armour_points * body.armour.absorbs if body.armour else 0
        return item.points * item.absorbs > worn
    return not (isinstance(item, Weapon) and world.rules.weapons_stay and item in body.weapons)


def take(world: World, player: Player) -> None:
    """Picks up whatever the player is standing on and has a use for."""
    body = player.body
    for backpack in world.backpacks.pop(body.tile, ()):
        for ammo, amount in backpack.ammo.items():
            _load(body, ammo, amount)
        _arm(body, backpack.weapon)
        world.events.append(Took(player, backpack))
    spot = world.spots.get(body.tile)
    if spot and (item := spot.holds) and has_use_for(world, body, item):
        _use(world, player, item)
        world.events.append(Took(player, item))
        if not (isinstance(item, Weapon) and world.rules.weapons_stay):
            spot.coming, wait = _successor(world, spot, item)
            spot.holds = None
            spot.due_at = world.now + wait


def _successor(world: World, spot: Spot, taken: Item) -> tuple[Item, int]:
    match spot.stock:
        case AmmoBox(coin=dollars) | HealthBox(coin=dollars) if not isinstance(taken, Money):
            return Money(dollars), numbers.COIN_FOLLOWS_BOX
        case Power() as power:
            return _usual(world, spot), numbers.POWER_RETURNS[power]
        case Armour():
            return spot.stock, numbers.ARMOUR_RETURNS
        case Weapon():
            return spot.stock, numbers.WEAPON_RETURNS
        case _:
            return spot.stock, numbers.BOX_FOLLOWS_COIN


def _use(world: World, player: Player, item: Item) -> None:
    body = player.body
    match item:
        case Money(dollars):
            player.cash += dollars
        case AmmoBox(ammo, amount):
            _load(body, ammo, amount)
        case HealthBox(amount, limit):
            body.health = max(body.health, min(limit, body.health + amount))
        case Armour():
            body.armour = item
            body.armour_points = item.points
        case Power():
            body.powers[item] = world.now + numbers.POWER_LASTS
        case Weapon():
            if ammunition := GUNS[item].ammo:
                _load(body, ammunition, GUNS[item].comes_with)
            _arm(body, item)


def _load(body: Body, ammo: Ammo, amount: int) -> None:
    """As in Quake, whoever was making do with the best they had moves up to what this loads."""
    making_do = body.weapon is weapons.best_safe(body)
    body.ammo[ammo] = min(numbers.MAX_AMMO[ammo], body.ammo[ammo] + amount)
    if making_do:
        body.weapon = weapons.best_safe(body)


def _arm(body: Body, weapon: Weapon) -> None:
    """A new weapon comes to hand if it is a better one."""
    if weapon not in body.weapons:
        body.weapons.add(weapon)
        if weapons.is_loaded(body, weapon) and weapons.outranks(weapon, body.weapon):
            body.weapon = weapon


def wear_off(world: World, body: Body) -> None:
    """Drains health that is over the full amount, and ends expired powers."""
    if body.health > numbers.FULL_HEALTH and world.now % numbers.TICKS_PER_SECOND == 0:
        body.health -= 1
    if body.powers:
        body.powers = {power: end for power, end in body.powers.items() if end > world.now}
