"""Money on the floor: how it is spilled, picked up and lost."""

from itertools import islice

from bbs.doors.quake.rules.events import Took
from bbs.doors.quake.rules.numbers import (
    COIN_FLIGHT,
    COIN_SCATTER_TILES,
    DROPPED_COIN_LASTS,
    Money,
)
from bbs.doors.quake.rules.pieces import Coin, Player
from bbs.doors.quake.rules.world import World


def make_change(dollars: int) -> list[int]:
    """A big coin is used only while as much again remains, so that every spill is a shower."""
    coins = []
    for value in DROPPED_COIN_LASTS:
        while dollars >= (2 * value if value > 1 else 1):
            coins.append(value)
            dollars -= value
    return coins


def spill(world: World, player: Player, dollars: int) -> None:
    """Scatter that much of what the player carries over the floor around them."""
    if not dollars:
        return
    level = world.level
    origin = player.body.tile
    now = world.now
    floor = (tile for tile in level.spread(origin) if tile in level.footing and tile != origin)
    tiles = list(islice(floor, COIN_SCATTER_TILES))
    world.dice.shuffle(tiles)
    player.cash -= dollars
    for index, value in enumerate(make_change(dollars)):
        coin = Coin(value, origin, now + COIN_FLIGHT, now + DROPPED_COIN_LASTS[value])
        world.coins.setdefault(tiles[index % len(tiles)], []).append(coin)


def gather(world: World, player: Player) -> None:
    """A runner also sweeps the tiles to either side, since no keyboard could steer onto each."""
    body = player.body
    aside = 1 if body.heading.dy else world.level.width
    running = body.stride_left > 0
    reached = (body.tile - aside, body.tile, body.tile + aside) if running else (body.tile,)
    if dollars := sum(_lift(world, tile) for tile in reached if tile in world.coins):
        player.cash += dollars
        world.events.append(Took(player, Money(dollars)))


def _lift(world: World, tile: int) -> int:
    pile = world.coins.pop(tile)
    if falling := [coin for coin in pile if coin.lands_at > world.now]:
        world.coins[tile] = falling
    return sum(coin.dollars for coin in pile if coin.lands_at <= world.now)


def expire(world: World) -> None:
    """Removes the coins that have lain too long."""
    due = [
        (tile, coin)
        for tile, pile in world.coins.items()
        for coin in pile
        if coin.expires_at <= world.now
    ]
    for tile, coin in due:
        world.ledger.expired += coin.dollars
        world.coins[tile].remove(coin)
        if not world.coins[tile]:
            del world.coins[tile]
