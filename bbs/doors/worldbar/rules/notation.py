"""A turn as text, for saves and games by post. It is stored, so it may only ever accept more.

Each move is a card from 0 and where it goes, and spaces part the moves: "2>14" seats card 2 on
chair 14, "2>14:ITA" does so with a free guest, "2x14" swaps it, and "2bar" sends it to the bar.
"""

import re

from bbs.doors.kit import Refused
from bbs.doors.worldbar.rules.guests import Country
from bbs.doors.worldbar.rules.room import CHAIRS
from bbs.doors.worldbar.rules.turn import Move, Seating, Swap, ToBar, Turn

_MOVE = re.compile(rf"([0-4])(?:bar|([>x])([0-9]{{1,2}})(?::({'|'.join(Country.__members__)}))?)")


def write_turn(turn: Turn) -> str:
    """A turn's moves, with spaces between them."""
    return " ".join(_write_move(served.move) for served in turn.served)


def read_turn(turn: Turn, text: str) -> Turn:
    """`turn` after the moves in `text`. Raises Refused for one that is garbled or illegal."""
    for word in text.split():
        turn = turn.play(_read_move(word))
    return turn


def _write_move(move: Move) -> str:
    match move:
        case Seating(card, chair, country):
            return f"{card}>{chair.number}" + (f":{country.name}" if country else "")
        case Swap(card, chair):
            return f"{card}x{chair.number}"
        case ToBar(card):
            return f"{card}bar"


def _read_move(word: str) -> Move:
    if not (found := _MOVE.fullmatch(word)) or int(found[3] or 0) >= len(CHAIRS):
        raise Refused(f"{word[:20]!r} is no move.")
    card, sign, number, code = found.groups()
    if not sign:
        return ToBar(int(card))
    if sign == "x":
        return Swap(int(card), CHAIRS[int(number)])
    return Seating(int(card), CHAIRS[int(number)], Country[code] if code else None)
