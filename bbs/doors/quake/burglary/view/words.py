"""What a raider is told, and hears."""

from bbs.ansi import Colour, Sound, Theme
from bbs.doors.quake import sounds
from bbs.doors.quake.burglary.rules.raid import (
    BLOWS_TO_BREAK,
    FIRST_AID,
    CarriedOut,
    Chopped,
    Happening,
    Opened,
    Raid,
)
from bbs.doors.quake.rules.events import Denied, Killed, Took, Why
from bbs.doors.quake.rules.numbers import Weapon, seconds
from bbs.doors.quake.rules.pieces import Backpack
from bbs.doors.quake.view.news import Message

HURRY = seconds(15)

_ALARM = Colour.WHITE.on(Colour.RED)
_TRIUMPH = Colour.BLACK.on(Colour.GREEN)


def message_for(raid: Raid, happening: Happening) -> Message | None:
    """In at most 58 characters."""
    match happening:
        case Chopped(blows) if blows < BLOWS_TO_BREAK:
            bar = "■" * blows + "·" * (BLOWS_TO_BREAK - blows)
            return Message(f"Chopping: {bar} Keep firing at the door.", Colour.YELLOW, minor=True)
        case Chopped():
            return Message("The door gives way.", Theme.GOOD, minor=True)
        case Opened(0, answered):
            bell = " Its bell has called a guard." if answered else ""
            return Message(f"A decoy!{bell}", _ALARM)
        case Opened(dollars, answered):
            haul = f"${dollars}!" if raid.is_job else "You have the cashbox! Get out."
            bell = " A guard heard its bell." if answered else ""
            return Message(haul + bell, _TRIUMPH)
        case CarriedOut(dollars) if raid.is_job:
            return Message(f"${dollars} is safely out.", _TRIUMPH)
        case Killed(victim) if victim is not raid.raider:
            text = f"The {victim.name.lower()} is down. His backpack has first aid."
            return Message(text, Theme.GOOD, minor=True)
        case Took(raid.raider, Backpack(weapon)):
            return Message(f"First aid, {FIRST_AID} health, and a {weapon}.", minor=True)
        case Denied(raid.raider, why):
            dry = why is Why.RAN_DRY
            return Message("Out of ammunition! You have the axe." if dry else why, Theme.BAD)
    return None


def advice(raid: Raid) -> str:
    """The next thing to do, in at most 58 characters."""
    body = raid.raider.body
    tool = None if body.run else raid.tool_for(body.heading)
    if tool is Weapon.AXE:
        return "A door. Fire at it, and the axe comes to hand."
    if tool is Weapon.HOOK:
        return "Lava. Fire across it, and your hook pulls you over."
    if raid.raider.cash and raid.is_job and raid.ticks_left > HURRY:
        return "Money slows you. It counts once it is out of the door."
    if raid.raider.cash:
        return "Follow the green dots to the front door."
    if raid.tipped_room is not None:
        return "A tip-off! The cashbox is in the room marked with ??."
    if raid.spotted.intersection(raid.boxes):
        return "You have seen a box. Walk onto it."
    if any(raid.seen >> tile & 1 for tile in raid.world.level.dark - raid.searched):
        return "Search the dark alcoves: a box shows from beside one."
    return "Look in every room."


def sounds_of(raid: Raid, happening: Happening) -> list[Sound]:
    """The arena's own."""
    match happening:
        case Chopped():
            return [sounds.BOX_HIT]
        case Opened(dollars):
            return [sounds.HEIST if dollars else sounds.BREAK_IN]
        case CarriedOut():
            return [sounds.WELL_DONE]
    return [sound for who, sound in sounds.heard(raid.world, happening) if who is raid.raider]
