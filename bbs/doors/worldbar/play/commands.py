"""The commands that make a move, as they are typed or tapped."""

from bbs.ansi import Command
from bbs.doors.kit import Refused, listed
from bbs.doors.worldbar.pointer import Pointer
from bbs.doors.worldbar.rules import Country, Move, Seating, Swap, ToBar, Turn
from bbs.doors.worldbar.view.words import names


def read_command(pointer: Pointer, line: Command) -> Move | Country:
    """Raises Refused for a slip of typing. Whether the move is legal is for the rules to say."""
    turn = pointer.turn
    words = line.rest.split()
    if line == "/as":
        if pointer.card is None or not ((guest := turn.hand[pointer.card]) and guest.free):
            raise Refused("Only a free guest is given a country. Pick one by number first.")
        return names.read_country(" ".join(words))
    if line == "/bar":
        return ToBar(names.read_card(line.rest, turn.hand))
    if line not in ("/seat", "/swap"):
        raise Refused("That is no command here.")
    if len(words) < 2:
        raise Refused(f"Give a guest's number and then a chair's, as in {line[1:]} 2 14.")
    card = names.read_card(words[0], turn.hand)
    if line == "/swap":
        return Swap(card, names.read_chair(" ".join(words[1:])))
    return _seating(turn, card, words[1], " ".join(words[2:]))


def _seating(turn: Turn, card: int, chair_name: str, country_name: str) -> Seating:
    chair = names.read_chair(chair_name)
    guest = turn.hand[card]
    assert guest
    if turn.room.guest_on(chair):
        raise Refused(f"Chair {chair_name} is taken.")
    if not guest.free:
        return Seating(card, chair)
    if country_name:
        return Seating(card, chair, names.read_country(country_name))
    if len(chair.countries) > 1:
        either = listed(chair.countries, "or")
        raise Refused(f"Put the free guest's country after the chair: {either}.")
    return Seating(card, chair, chair.countries[0])
