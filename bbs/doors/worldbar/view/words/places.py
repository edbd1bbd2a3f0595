"""Where a guest can go, as things to choose from."""

from collections.abc import Iterator, Mapping
from string import ascii_uppercase

from bbs.doors.kit import counted, listed
from bbs.doors.worldbar.coach.advice import HEADS, warning_about
from bbs.doors.worldbar.pointer import Pointer
from bbs.doors.worldbar.rules import Chair, Country, Game, Seating, Served, Swap, Table, ToBar
from bbs.doors.worldbar.view.words.names import chair_number, price, table_name, tables_of
from bbs.ui import Choice, Styled, Tone, Words

Letters = Mapping[tuple[Table, ...], str]


def legal_moves(pointer: Pointer, card: int, country: Country | None = None) -> list[Served]:
    """Chairs, swaps and then the bar. As in cells, the order doesn't tell which pays most."""

    def order(served: Served) -> tuple[int, int]:
        move = served.move
        if isinstance(move, ToBar):
            return 2, 0
        return int(isinstance(move, Swap)), move.chair.number

    outcomes = (offer.outcome for offer in pointer.offers(card, country))
    return sorted(filter(None, outcomes), key=order)


def prospect(pointer: Pointer, card: int, country: Country | None = None) -> str:
    """In a few words: how many chairs a guest has, or where they are priced, the best pay."""
    moves = (each.move for each in legal_moves(pointer, card, country))
    chairs = {move.chair for move in moves if isinstance(move, Seating)}
    best = pointer.best(card, country)
    if not best:
        return "no chair"
    if not chairs:
        return "can swap" if isinstance(best.move, Swap) else "only the bar"
    if not pointer.priced:
        return counted(len(chairs), "chair")
    return f"pays {best.points}" if best.points else "can start a table"


def mark(pointer: Pointer, card: int) -> str:
    """The same in five letters at most, which is all that a card has room for."""
    best = pointer.best(card)
    if not best:
        return "none"
    if not isinstance(best.move, Seating):
        return "swap" if isinstance(best.move, Swap) else "bar"
    if not pointer.priced:
        return "chair"
    return f"{best.points:+}" if best.points else "pair"


def country_choices(pointer: Pointer, card: int) -> list[Choice]:
    """The countries as which a free guest has a chair."""
    return [
        Choice(country, note=prospect(pointer, card, country), command=f"as {country.lower()}")
        for country in Country
        if pointer.best(card, country)
    ]


def letters_for(pointer: Pointer | None) -> Letters:
    """One for each place of the guest in hand, which ties its button to the floor plan."""
    if not pointer or pointer.card is None or pointer.picking_country:
        return {}
    moves = (each.move for each in legal_moves(pointer, pointer.card, pointer.country))
    tables = dict.fromkeys(move.chair.tables for move in moves if isinstance(move, Seating))
    return dict(zip(tables, ascii_uppercase, strict=False))


def place_choices(
    game: Game, pointer: Pointer, card: int, country: Country | None, letters: Letters
) -> list[Choice]:
    """Chairs that touch the same tables play alike, so they are one choice."""
    alike: dict[tuple[Table, ...], Served] = {}
    others = []
    for served in legal_moves(pointer, card, country):
        match served.move:
            case Seating(chair=chair):
                alike.setdefault(chair.tables, served)
            case Swap(chair=chair):
                note = f"take the free guest at {tables_of(chair)}, for no points"
                others.append(Choice("Swap", note=note, command=_swap_line(card, chair)))
            case ToBar():
                note = price(served.points)
                others.append(Choice("The bar", note=note, command=f"bar {card + 1}"))
    return [*(_chair_choice(game, pointer, each, letters) for each in alike.values()), *others]


def swaps(pointer: Pointer) -> Iterator[str]:
    """What to type for each swap that the hand can make."""
    for card, guest in enumerate(pointer.turn.hand):
        moves = (each.move for each in legal_moves(pointer, card)) if guest else ()
        yield from (_swap_line(card, move.chair) for move in moves if isinstance(move, Swap))


def _swap_line(card: int, chair: Chair) -> str:
    return f"swap {card + 1} {chair_number(chair)}"


def _chair_choice(game: Game, pointer: Pointer, served: Served, letters: Letters) -> Choice:
    move = served.move
    assert isinstance(move, Seating)
    line = f"seat {move.card + 1} {chair_number(move.chair)}"
    if move.country and len(move.chair.countries) > 1:
        line += f" {move.country.lower()}"
    note = ", ".join(_outcome(game, pointer, move, served))
    label: Words = tables_of(move.chair)
    if letter := letters.get(move.chair.tables):
        label = Styled(f"{letter} ", Tone.GOOD), label
    return Choice(label, note=note, command=line)


def _outcome(game: Game, pointer: Pointer, move: Seating, served: Served) -> Iterator[str]:
    room = pointer.turn.room
    if not served.points:
        yield "needs a partner"
        return
    if pointer.priced:
        yield f"pays {served.points}"
    counts = [
        HEADS[heads + 1] + (f" at {table_name(table)}" if len(move.chair.tables) > 1 else "")
        for table in move.chair.tables
        if (heads := room.heads(table))
    ]
    yield f"makes {listed(counts)}"
    if pointer.priced and served.one_country_tables and game.rules.hands_shrink:
        yield "all of one country"
    if pointer.coached and (warning := warning_about(game, pointer.turn, move)):
        yield warning.lower()
