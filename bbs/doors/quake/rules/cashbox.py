"""The cashbox: dropping, filling, fetching, stealing and breaking in."""

from enum import StrEnum

from bbs.doors.quake.rules.events import BoxHit, BoxRetrieved, BoxUsed, Denied, Robbed, Why
from bbs.doors.quake.rules.level import Direction
from bbs.doors.quake.rules.numbers import BREAK_IN_WARNING_GAP, HITS_TO_BREAK_IN
from bbs.doors.quake.rules.pieces import BoxAction, Cashbox, Player
from bbs.doors.quake.rules.ruleset import Rule
from bbs.doors.quake.rules.world import World


class KeyShown(StrEnum):
    """The key on the status bar."""

    SILVER = "silver"
    GOLD = "gold"


def shares(world: World, player: Player, owner: Player) -> bool:
    """Whether `owner`'s cashbox is this player's too."""
    return owner is player or (world.rules.team_box and player.sides_with(owner))


def sharers(world: World, owner: Player) -> list[Player]:
    """The players who may use this owner's box as their own."""
    return [player for player in world.players if shares(world, player, owner)]


def box_of(world: World, player: Player) -> Cashbox | None:
    """The player's own, or the team's, if it is on the level."""
    if not world.rules.team_box:
        return player.box
    return next((box for box in world.boxes() if player.sides_with(box.owner)), None)


def key_shown(world: World, player: Player) -> KeyShown | None:
    """The key on the status bar: gold if the box holds more than the pocket."""
    if (box := box_of(world, player)) is None:
        return None
    return KeyShown.GOLD if box.dollars > player.cash else KeyShown.SILVER


def next_action(world: World, player: Player) -> BoxAction:
    """What the cashbox key would do now."""
    if (box := box_of(world, player)) is None:
        return BoxAction.DROP
    if box.owner is not player or box.next_deposit is None:
        return BoxAction.CHECK
    if box.next_deposit is BoxAction.CHECK and player.cash:
        return BoxAction.ALL
    return box.next_deposit


def press(world: World, player: Player) -> None:
    """The cashbox key."""
    box = box_of(world, player)
    action = next_action(world, player)
    if box is None:
        if player.alive:
            _drop(world, player)
        return
    if action is BoxAction.HALF:
        _deposit(box, player.cash // 2, then=BoxAction.ALL)
    elif action is BoxAction.ALL:
        _deposit(box, player.cash, then=BoxAction.CHECK)
    world.events.append(BoxUsed(player, action, box.dollars))


def _drop(world: World, player: Player) -> None:
    body = player.body
    high = body.grip is not None and world.rules.has(Rule.ANTI_GRAVITY)
    if body.in_flight or body.hook:
        world.events.append(Denied(player, Why.IN_FLIGHT))
    elif not high and body.tile not in world.level.footing:
        world.events.append(Denied(player, Why.NO_FLOOR))
    elif any(box.tile == body.tile for box in world.boxes()):
        world.events.append(Denied(player, Why.BOX_IN_THE_WAY))
    else:
        body.run = None
        body.turn = None
        player.box = Cashbox(player, body.tile, high)
        world.events.append(BoxUsed(player, BoxAction.DROP, 0))


def _deposit(box: Cashbox, dollars: int, then: BoxAction) -> None:
    box.owner.cash -= dollars
    box.dollars += dollars
    box.next_deposit = then


def step_away(player: Player) -> None:
    """Ends a run of deposits, as its player has left the box."""
    if player.box:
        player.box.next_deposit = None


def _high_enough(player: Player, box: Cashbox) -> bool:
    return not box.high or player.body.grip is not None


def touch(world: World, player: Player) -> None:
    """Fetch or steal the cashbox on the player's tile."""
    for other in world.players:
        box = other.box
        if box is None or box.tile != player.body.tile or not _high_enough(player, box):
            continue
        if shares(world, player, other):
            if box.next_deposit is None:
                _empty(box, player)
                world.events.append(BoxRetrieved(player, box.dollars))
        elif not player.sides_with(other) and not world.rules.has(Rule.BREAK_IN):
            _rob(world, player, box)


def chop(world: World, player: Player, direction: Direction) -> None:
    """Swing the axe at an opponent's cashbox, underfoot or on that side."""
    if not world.rules.has(Rule.BREAK_IN):
        return
    level = world.level
    here = player.body.tile
    for box in world.boxes():
        near = level.touching(here, box.tile) and direction.covers(*level.offset(here, box.tile))
        if near and _high_enough(player, box) and not player.sides_with(box.owner):
            warns = world.now - box.hit_at > BREAK_IN_WARNING_GAP
            box.hits = box.hits + 1
            box.hit_at = world.now
            world.events.append(BoxHit(player, box.owner, box.hits, warns))
            if box.hits == HITS_TO_BREAK_IN:
                _rob(world, player, box)
            return


def _empty(box: Cashbox, player: Player) -> None:
    player.cash += box.dollars
    box.owner.box = None


def _rob(world: World, thief: Player, box: Cashbox) -> None:
    _empty(box, thief)
    thief.tally.loot += box.dollars
    thief.tally.biggest_heist = max(thief.tally.biggest_heist, box.dollars)
    world.events.append(Robbed(thief, box.owner, box.dollars))
