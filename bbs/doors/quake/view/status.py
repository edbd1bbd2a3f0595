"""The status bar: two rows that are drawn again only when they would change."""

from functools import lru_cache
from typing import NamedTuple

from bbs.ansi import Box, Colour, Screen, Theme, meter
from bbs.doors.kit import Goal
from bbs.doors.quake.rules import cashbox
from bbs.doors.quake.rules.cashbox import KeyShown
from bbs.doors.quake.rules.combat import weapons
from bbs.doors.quake.rules.numbers import (
    FULL_HEALTH,
    GUNS,
    TICKS_PER_SECOND,
    Armour,
    Power,
    Weapon,
)
from bbs.doors.quake.rules.pieces import Body, BoxAction, Player, Team
from bbs.doors.quake.rules.world import World
from bbs.doors.quake.view import sprites
from bbs.ui import Choice, Styled, Tone, Words

TOP = 21

_SLOTS = tuple(Weapon)[1:]
"""By their keys, from 1. The hook shares the axe's."""
_BOX_ACTIONS = {
    BoxAction.DROP: "drop box",
    BoxAction.HALF: "box half",
    BoxAction.ALL: "box all",
    BoxAction.CHECK: "check box",
}
_SHORT_NAMES = {
    Weapon.SUPER_SHOTGUN: "Double",
    Weapon.SUPER_NAILGUN: "S.Nails",
    Weapon.GRENADE_LAUNCHER: "Grenade",
    Weapon.ROCKET_LAUNCHER: "Rocket",
    Weapon.THUNDERBOLT: "Bolt",
}
"""A phone's button has room for seven letters."""
_KEY_COLOURS = {KeyShown.SILVER: Colour.WHITE, KeyShown.GOLD: Colour.YELLOW}
_RACK_LEFT = 55
_LOW_HEALTH = 30
_PAPER = Colour.BLUE


class _Kit(NamedTuple):
    """All that the upper row shows."""

    health: int
    armour: Armour | None
    armour_points: int
    weapon: Weapon
    ammo: int | None
    usable: tuple[Weapon, ...]


class _Purse(NamedTuple):
    """All that the lower row shows."""

    powers: tuple[tuple[Power, int], ...]
    cash: int
    score: int
    goal: Goal | None
    gap_to_the_lead: int
    """Shown when there is no goal."""
    key: KeyShown | None
    box_key: str
    box_action: BoxAction


def _kit_of(body: Body) -> _Kit:
    ammo = GUNS[body.weapon].ammo
    return _Kit(
        body.health,
        body.armour,
        body.armour_points,
        body.weapon,
        body.ammo[ammo] if ammo else None,
        tuple([weapon for weapon in body.weapons if weapons.is_loaded(body, weapon)]),
    )


def _purse_of(world: World, player: Player, box_key: str, goal: Goal | None) -> _Purse:
    powers = player.body.powers.items() if player.alive else ()
    teams = world.rules.team_box and player.team
    return _Purse(
        tuple([(power, (end - world.now) // TICKS_PER_SECOND) for power, end in powers]),
        player.cash,
        world.team_score(teams) if teams else player.score,
        goal,
        0 if goal else _gap_to_the_lead(world, player),
        cashbox.key_shown(world, player),
        box_key,
        cashbox.next_action(world, player),
    )


def _gap_to_the_lead(world: World, player: Player) -> int:
    if player.team:
        own = world.team_score(player.team)
        best = max(world.team_score(team) for team in Team if team is not player.team)
    else:
        own = player.score
        best = max((other.score for other in world.players if other is not player), default=0)
    return max(0, best - own + 1)


def _target(status: _Purse) -> str:
    if status.goal:
        return status.goal.target(status.score)
    gap = status.gap_to_the_lead
    return f"${gap:,} more to lead" if gap else "in the lead"


def figures(world: World, player: Player) -> list[tuple[str, Words]]:
    """The bar's numbers, for a phone."""
    kit = _kit_of(player.body)
    purse = _purse_of(world, player, "", None)
    health = Styled(str(kit.health), Tone.BAD if kit.health <= _LOW_HEALTH else Tone.GOOD)
    return [
        ("Health", health),
        ("Armour", str(kit.armour_points if kit.armour else 0)),
        ("Score", Styled(f"${purse.score}", Tone.HEADING)),
        ("At risk", Styled(f"${purse.cash}", Tone.BAD if purse.cash else Tone.PLAIN)),
    ]


def keys(world: World, player: Player, box_key: str) -> list[Choice]:
    """The weapon and the cashbox, as the buttons that change them."""
    kit = _kit_of(player.body)
    ammo = "" if kit.ammo is None else str(kit.ammo)
    action = _BOX_ACTIONS[cashbox.next_action(world, player)].replace("box", "").strip()
    weapon = _SHORT_NAMES.get(kit.weapon, kit.weapon.capitalize())
    return [Choice(weapon, "e", ammo), Choice(f"{box_key} Box", box_key, action)]


def powers(world: World, player: Player) -> Words:
    """The cashbox's key and each power's seconds, if there are any."""
    purse = _purse_of(world, player, "", None)
    held = [f"{power.capitalize()} {left}. " for power, left in purse.powers]
    key = f"{purse.key.capitalize()} key. " if purse.key else ""
    return Styled((key, *held), Tone.KEY)


def target(world: World, player: Player, goal: Goal | None) -> str:
    """What the player is short of."""
    return _target(_purse_of(world, player, "", goal))


class StatusBar:
    """One player's two rows. Each is drawn again only when it has changed."""

    def __init__(self, world: World, player: Player) -> None:
        self._world = world
        self._player = player
        self._kit: _Kit | None = None
        self._purse: _Purse | None = None
        self._picture = Screen(80, 2)

    def draw(self, screen: Screen, box_key: str, goal: Goal | None) -> None:
        """Puts the bar on a screen."""
        kit = _kit_of(self._player.body)
        if kit != self._kit:
            self._kit = kit
            _draw_kit(self._picture, kit)
        purse = _purse_of(self._world, self._player, box_key, goal)
        if purse != self._purse:
            self._purse = purse
            _draw_purse(self._picture, purse)
        screen.paste(self._picture, 0, TOP)


def _draw_kit(bar: Screen, status: _Kit) -> None:
    bar.fill(Box(0, 0, 80, 1))
    colour = Theme.BAD if status.health <= _LOW_HEALTH else Colour.GREEN
    bar.write(1, 0, "♥", Theme.BAD)
    bar.write(2, 0, f"{status.health:>4}", Theme.STRONG)
    meter(bar, 7, 0, 10, status.health / FULL_HEALTH, colour)
    if armour := status.armour:
        bar.rows[0][19:21] = sprites.of_item(armour)
        bar.write(21, 0, f"{status.armour_points:>4}", Theme.STRONG)
        meter(bar, 26, 0, 5, status.armour_points / armour.points, sprites.ARMOUR_COLOURS[armour])
    else:
        bar.write(19, 0, "no armour", Theme.FAINT)
    after = bar.write(33, 0, status.weapon.capitalize(), Theme.KEY)
    if status.ammo is not None:
        bar.write(after + 1, 0, str(status.ammo), Theme.STRONG)
    in_hand = Weapon.AXE if status.weapon is Weapon.HOOK else status.weapon
    bar.paste(_rack(in_hand, status.usable), _RACK_LEFT, 0)


@lru_cache(maxsize=256)
def _rack(in_hand: Weapon, usable: tuple[Weapon, ...]) -> Screen:
    """The keys of the weapons that can be fired."""
    rack = Screen(80 - _RACK_LEFT, 1)
    rack.write(0, 0, "Weapons", Theme.TEXT)
    for key, weapon in enumerate(_SLOTS, 1):
        x = 6 + 2 * key
        if weapon is in_hand:
            rack.write(x - 1, 0, f"[{key}]", Theme.FIELD)
        elif weapon in usable:
            rack.write(x, 0, str(key), Theme.STRONG)
        else:
            rack.write(x, 0, "·", Theme.FAINT)
    return rack


def _draw_purse(bar: Screen, status: _Purse) -> None:
    label = Colour.GREY.on(_PAPER)
    money = Colour.YELLOW.on(_PAPER)
    at_risk = Theme.BAD.on(_PAPER) if status.cash else label
    bar.fill(Box(0, 1, 80, 1), " ", label)
    bar.write(bar.write(1, 1, "Score ", label), 1, f"${status.score}", money)
    bar.write(13, 1, _target(status), Theme.STRONG.on(_PAPER))
    bar.write(bar.write(35, 1, "At risk ", label), 1, f"${status.cash}", at_risk)
    after = bar.write(49, 1, status.box_key, Theme.KEY.on(_PAPER))
    after = bar.write(
        after + 1, 1, f"{_BOX_ACTIONS[status.box_action]:<9}", Colour.WHITE.on(_PAPER)
    )
    if status.key:
        # Powers need the room that the key's name takes.
        key = "O═╥" if status.powers else f"O═╥ {status.key} key"
        bar.write(after + 1, 1, key, _KEY_COLOURS[status.key].on(_PAPER))
    x = 81
    for power, left in status.powers:
        tag = f"{power[:4]} {left:02}"
        x -= len(tag) + 1
        bar.write(x, 1, tag, sprites.POWER_STYLES[power])
