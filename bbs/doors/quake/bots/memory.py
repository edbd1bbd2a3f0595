"""What a bot has seen. Its plans rest on this, and never on the world itself."""

from dataclasses import dataclass, field

from bbs.doors.quake.rules import sight
from bbs.doors.quake.rules.numbers import Item, seconds
from bbs.doors.quake.rules.pieces import NEVER, Player
from bbs.doors.quake.rules.world import World

_EMPTY_SPOT_FORGOTTEN = seconds(10)
_ALCOVE_STAYS_CLEAR = seconds(120)


@dataclass
class Memory:
    """What a bot last saw, and where."""

    spots: dict[int, tuple[Item | None, int]] = field(default_factory=dict)
    """What was on each item spot, and when."""
    coins: dict[int, int] = field(default_factory=dict)
    """The dollars on each tile in sight."""
    backpacks: list[int] = field(default_factory=list)
    boxes: dict[int, bool] = field(default_factory=dict)
    """Where opponents' cashboxes were seen, and whether each is up on the wall."""
    suspects: set[int] = field(default_factory=set)
    """Dark tiles where an opponent was seen."""
    searched: dict[int, int] = field(default_factory=dict)

    def look(self, world: World, me: Player, enemies: list[Player]) -> None:
        """Remembers all that the bot can see now."""
        level = world.level
        now = world.now
        view = level.sight(me.body.tile)
        for tile, spot in world.spots.items():
            if view >> tile & 1:
                self.spots[tile] = spot.holds, now
        self.coins = {
            tile: sum(coin.dollars for coin in pile)
            for tile, pile in world.coins.items()
            if view >> tile & 1
        }
        self.backpacks = [tile for tile in world.backpacks if view >> tile & 1]
        self.suspects.update(enemy.body.tile for enemy in enemies if enemy.body.tile in level.dark)
        for tile in level.dark:
            if view >> tile & 1 and sight.can_inspect(world, me, tile):
                self.searched[tile] = now
                self.suspects.discard(tile)
        self._look_for_boxes(world, me)

    def _look_for_boxes(self, world: World, me: Player) -> None:
        self.boxes = {
            tile: high
            for tile, high in self.boxes.items()
            if not sight.can_inspect(world, me, tile)
        }
        for box in sight.known_boxes(world, me):
            if not me.sides_with(box.owner):
                self.boxes[box.tile] = box.high

    def expects(self, world: World, tile: int) -> Item | None:
        """What the bot believes is on an item's spot."""
        stock = world.level.items[tile]
        item, seen_at = self.spots.get(tile, (stock, 0))
        return item or (stock if world.now - seen_at > _EMPTY_SPOT_FORGOTTEN else None)

    def worth_searching(self, world: World, tile: int) -> bool:
        """Whether an alcove has gone unsearched for long enough to hold a box."""
        return world.now - self.searched.get(tile, NEVER) > _ALCOVE_STAYS_CLEAR
