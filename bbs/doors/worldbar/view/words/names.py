"""What guests, tables and chairs are called, and what a typed name means.

Each country has two tables, 1 and 2. Chairs are numbered from 1, along the rows of the floor plan.
"""

import re
from collections.abc import Iterable

from bbs.doors.kit import Refused, listed
from bbs.doors.worldbar.rules import CHAIRS, TABLES, Chair, Country, Guest, Sex, Table

_TABLES_OF = {
    country: [table for table in TABLES if table.country is country] for country in Country
}
_CODES = "|".join(Country.__members__)
_GUEST_CODE = re.compile(rf"(\b(?:{_CODES})|\*\*\*)([mw])\b")
_COUNTRY_CODE = re.compile(rf"\b({_CODES})\b")
_MINUS = re.compile(r"(?<= )-(?=\d)")
_TABLE_NAME = re.compile(r"(.*?) *([12]?)")


def signed(points: int) -> str:
    """In words, since a screen reader may be set to skip punctuation."""
    return f"minus {-points}" if points < 0 else str(points)


def price(points: int) -> str:
    """What a stool does to a score."""
    return f"pays {points}" if points > 0 else f"costs {-points}"


def guest_name(guest: Guest) -> str:
    """Such as "Italy man" or "free woman"."""
    return f"{'free' if guest.free else guest.country} {guest.sex.name.lower()}"


def guest_phrase(guest: Guest) -> str:
    """Such as "a man from Italy", or of a free guest who is seated, "a free man as Italy"."""
    person = guest.sex.name.lower()
    if not guest.free:
        return f"a {person} from {guest.country}"
    return f"a free {person} as {guest.country}" if guest.country else f"a free {person}"


def table_name(table: Table) -> str:
    """Such as "Italy 2"."""
    return f"{table.country} {_TABLES_OF[table.country].index(table) + 1}"


def tables_of(chair: Chair) -> str:
    """The table that a chair is at, or the two that share a bench."""
    return listed(map(table_name, chair.tables))


def chair_number(chair: Chair) -> int:
    """As callers know it."""
    return chair.number + 1


def spelled_out(text: str) -> str:
    """One of the game's own sentences, with words for the codes that fit it on a row of cells."""

    def guest(code: re.Match[str]) -> str:
        country = Country.__members__.get(code[1])
        return guest_phrase(Guest(country, Sex("mw".index(code[2])), free=not country))

    text = _GUEST_CODE.sub(guest, text).replace("***", "free guest")
    text = _COUNTRY_CODE.sub(lambda code: Country[code[1]], text)
    text = _MINUS.sub("minus ", text)
    return re.sub(r"(^|\. )a ", r"\1A ", text)


def read_country(text: str) -> Country:
    """By its code, or the start of any word of its name. Raises Refused."""
    typed = text.lower()
    found = [
        country
        for country in Country
        if typed == country.name.lower() or f" {typed}" in f" {country.lower()}"
    ]
    if len(found) != 1:
        raise Refused(f"Name a country: {listed(Country, 'or')}.")
    return found[0]


def read_tables(text: str) -> list[Table]:
    """One table, as in "italy 2", or both of a country's. Raises Refused."""
    name = _TABLE_NAME.fullmatch(text)
    tables = _TABLES_OF[read_country(name[1] if name else "")]
    return [tables[int(name[2]) - 1]] if name and name[2] else tables


def read_chair(text: str) -> Chair:
    """By its number. Raises Refused."""
    for chair in CHAIRS:
        if text == str(chair_number(chair)):
            return chair
    raise Refused(f"Name a chair by its number, from 1 to {len(CHAIRS)}.")


def read_card(text: str, hand: Iterable[Guest | None]) -> int:
    """The place in the hand of the guest with that number. Raises Refused."""
    cards = {str(card + 1): card for card, guest in enumerate(hand) if guest}
    if not cards:
        raise Refused("You hold no guests.")
    if text not in cards:
        raise Refused(f"Name one of your guests by number: {listed(cards, 'or')}.")
    return cards[text]
