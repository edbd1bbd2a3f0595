"""Events in words: headlines for everyone, and messages for those concerned."""

from collections.abc import Iterator
from typing import NamedTuple

from bbs.ansi import Colour, Theme
from bbs.doors.quake.rules import cashbox
from bbs.doors.quake.rules.events import (
    BoxHit,
    BoxRetrieved,
    BoxUsed,
    Denied,
    Event,
    Hurt,
    Killed,
    Robbed,
    Took,
)
from bbs.doors.quake.rules.numbers import (
    HITS_TO_BREAK_IN,
    MEGAHEALTH,
    AmmoBox,
    Armour,
    Hazard,
    HealthBox,
    Item,
    Money,
    Power,
    Weapon,
)
from bbs.doors.quake.rules.pieces import Backpack, BoxAction, Player
from bbs.doors.quake.rules.ruleset import Rule
from bbs.doors.quake.rules.world import World

_VERBS = {
    Weapon.AXE: "axed",
    Weapon.SHOTGUN: "shot",
    Weapon.SUPER_SHOTGUN: "blasted",
    Weapon.NAILGUN: "nailed",
    Weapon.SUPER_NAILGUN: "riddled",
    Weapon.GRENADE_LAUNCHER: "bombed",
    Weapon.ROCKET_LAUNCHER: "gibbed",
    Weapon.THUNDERBOLT: "zapped",
    Hazard.LAVA: "cooked",
    Hazard.CHASM: "toppled",
}
_MISHAPS = {Hazard.LAVA: ("melted", "in the lava"), Hazard.CHASM: ("fell", "into the pit")}
_OWN_GOAL = ("blew up", "unaided")
_BOX_REPLIES = {
    BoxAction.DROP: "Cashbox down, and empty. Press again to put in half of your money.",
    BoxAction.HALF: "Half deposited: your cashbox holds ${}. Press again for the rest.",
    BoxAction.ALL: "All deposited: your cashbox holds ${}. Now, did anyone see you?",
    BoxAction.CHECK: "Your cashbox holds ${}.",
}
_POWER_NOTES = {
    Power.QUAD: "everything you fire hurts four times as much",
    Power.PENTAGRAM: "no weapon can hurt you",
    Power.RING: "nobody can see you from afar",
}
_ALARM = Colour.WHITE.on(Colour.RED)
_TRIUMPH = Colour.BLACK.on(Colour.GREEN)


class Headline(NamedTuple):
    """Something that everybody hears of."""

    who: str
    did: str
    whom: str
    dollars: int
    colour: int


class Message(NamedTuple):
    """A line for one player."""

    text: str
    style: int = Theme.STRONG
    minor: bool = False
    """A minor message never covers another kind."""


def _thief(world: World, theft: Robbed) -> str:
    return "Someone" if world.rules.has(Rule.ANONYMOUS_THEFT) else theft.thief.name


def headline(world: World, event: Event) -> Headline | None:
    """The line for everybody's feed, if the event is a kill or a theft."""
    if isinstance(event, Robbed):
        who = _thief(world, event)
        return Headline(who, "ROBBED", event.owner.name, event.dollars, Colour.YELLOW)
    if not isinstance(event, Killed):
        return None
    victim = event.victim
    killer = event.killer
    if killer and killer is not victim:
        return Headline(killer.name, _VERBS[event.cause], victim.name, event.spilled, Theme.BAD)
    return Headline(victim.name, *_mishap(event), event.spilled, Theme.BAD)


def _mishap(death: Killed) -> tuple[str, str]:
    return _MISHAPS[death.cause] if isinstance(death.cause, Hazard) else _OWN_GOAL


def messages(world: World, event: Event) -> Iterator[tuple[Player, Message]]:
    """Each player whom an event concerns, with what they are told."""
    match event:
        case Took(player, thing) if not isinstance(thing, Money):
            yield player, _finding(thing)
        case Hurt(victim, spilled=dollars) if dollars:
            yield victim, Message(f"That hit shook ${dollars} out of you.", Theme.BAD)
        case Denied(player, why):
            yield player, Message(why, Theme.BAD)
        case BoxUsed(player, action, dollars):
            yield player, Message(_BOX_REPLIES[action].format(dollars), Colour.YELLOW)
        case BoxRetrieved(player, dollars):
            yield player, Message(f"You picked up your cashbox, with ${dollars}.", Colour.YELLOW)
        case Killed():
            yield from _obituary(event)
        case BoxHit():
            yield from _break_in(world, event)
        case Robbed():
            yield from _theft(world, event)


def _finding(thing: Item | Backpack) -> Message:
    match thing:
        case Power():
            return Message(f"{thing}: {_POWER_NOTES[thing]}!", Theme.KEY)
        case AmmoBox(ammo, amount):
            text = f"{amount} {ammo}. A coin will appear here."
        case HealthBox(amount):
            name = "Megahealth" if thing == MEGAHEALTH else f"{amount} health"
            text = f"{name}. A coin will appear here."
        case Armour(colour):
            text = f"You got the {colour} armour."
        case Backpack():
            text = "You looted a backpack."
        case _:
            text = f"You got the {thing}."
    return Message(text, Theme.TEXT, minor=True)


def _obituary(death: Killed) -> Iterator[tuple[Player, Message]]:
    victim = death.victim
    killer = death.killer
    dollars = death.spilled
    loss = f"You dropped ${dollars}." if dollars else "You had no money on you."
    if killer and killer is not victim:
        verb = _VERBS[death.cause]
        prize = f"${dollars} hits the floor. Grab it!" if dollars else "Not a cent on them."
        yield killer, Message(f"You {verb} {victim.name}. {prize}", Theme.GOOD)
        yield victim, Message(f"{killer.name} {verb} you. {loss}", _ALARM)
    else:
        yield victim, Message(f"You {' '.join(_mishap(death))}. {loss}", _ALARM)


def _break_in(world: World, blow: BoxHit) -> Iterator[tuple[Player, Message]]:
    count = f"{blow.hits} of {HITS_TO_BREAK_IN} hits"
    bar = "■" * blow.hits + "·" * (HITS_TO_BREAK_IN - blow.hits)
    yield blow.thief, Message(f"Breaking in: {bar} {count}", Colour.YELLOW)
    for player in cashbox.sharers(world, blow.owner):
        yield player, Message(f"Someone is breaking into your cashbox! {count}", _ALARM)


def _theft(world: World, theft: Robbed) -> Iterator[tuple[Player, Message]]:
    thief = _thief(world, theft)
    owner = theft.owner.name
    dollars = theft.dollars
    for player in world.players:
        if player is theft.thief:
            haul = f", and the ${dollars} in it!" if dollars else ". It is empty. A trap?"
            yield player, Message(f"You stole {owner}'s cashbox{haul}", _TRIUMPH)
        elif cashbox.shares(world, player, theft.owner):
            yield player, Message(f"{thief} stole your cashbox, with ${dollars}!", _ALARM)
        else:
            text = f"{thief} stole ${dollars} from {owner}."
            yield player, Message(text, Colour.YELLOW, minor=True)
