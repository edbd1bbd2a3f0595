"""Positions written as people say them: "ITAm" on (0, 3). Small letters are a free guest."""

from bbs.doors.kit import Dice, at_once
from bbs.doors.worldbar import bots
from bbs.doors.worldbar.rules import (
    CHAIRS,
    FULL,
    Country,
    Game,
    Guest,
    Room,
    Seating,
    Sex,
    Turn,
    Waiter,
)

CHAIR = {(chair.row, chair.column): chair for chair in CHAIRS}

THREE_ITALIANS = {(0, 3): "ITAm", (1, 4): "ITAw", (1, 2): "ITAw"}


def guest(code):
    country = None if code.startswith("***") else Country[code[:3].upper()]
    return Guest(country, Sex.MAN if code[3] == "m" else Sex.WOMAN, not code[:3].isupper())


def guests(codes):
    return tuple(map(guest, codes.split()))


def room(seated=(), bar=0):
    built = Room(bar=guests("CUBm " * bar))
    for place, code in dict(seated).items():
        built = built.seat(guest(code), CHAIR[place])
    return built


def turn(hand, seated=(), rules=FULL, bar=0):
    return Turn(rules, room(seated, bar), guests(hand))


def game(*hands, seated=(), rules=FULL, bar=0, outside=50):
    waiters = tuple(Waiter(guests(hand), len(hand.split())) for hand in hands)
    return Game(rules, room(seated, bar), waiters, guests("USAm " * outside))


def seat(card, place, country=None):
    return Seating(card, CHAIR[place], country and Country[country])


def played(seed, rules=FULL, waiters=2, bot=bots.at_random):
    """Every position of one game, the last included."""
    dice = Dice(seed)
    position = Game.deal(rules, waiters, dice)
    yield position
    while not position.ending:
        position = position.after(at_once(bot(position, dice)))
        yield position
