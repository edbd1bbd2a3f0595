"""What the coach says: a move, what it pays, and why."""

from bbs.doors.worldbar.pointer import Offer, Pointer
from bbs.doors.worldbar.rules import Chair, Game, Seating, Served, Swap, ToBar, Turn
from bbs.doors.worldbar.tips import closing_soon

ADVICE_WIDTH = 71
HEADS = {2: "a couple", 3: "three", 4: "four"}
_BIG_REPLY = 7


def advice(game: Game, pointer: Pointer) -> str:
    """One line on the place that is pointed at, or else on the coach's own choice."""
    target = pointer.target
    if isinstance(target, Offer) and target.outcome:
        said, aside = _on_place(game, pointer, target.outcome)
    else:
        said, aside = _on_turn(pointer)
    both = f"{said} {aside}".rstrip()
    return both if len(both) <= ADVICE_WIDTH else said


def advice_on_turn(pointer: Pointer) -> str:
    """The coach's own choice, wherever the pointer is and however long the line."""
    return " ".join(_on_turn(pointer)).rstrip()


def warning_about(game: Game, turn: Turn, move: Seating) -> str:
    """Empty unless this chair would let a rival score well."""
    reply = _best_reply(game, turn.after(move), move.chair)
    return f"A rival can add {reply}!" if reply >= _BIG_REPLY else ""


def why_it_pays(turn: Turn, served: Served) -> str:
    """Such as "it makes three at the FRA table", for a seating that would come next in `turn`."""
    assert isinstance(served.move, Seating)
    chair = served.move.chair
    scores_twice = sum(bool(turn.room.heads(table)) for table in chair.tables) == 2
    if not (served.one_country_tables and turn.rules.hands_shrink):
        return "a bench scores at both tables" if scores_twice else what_it_makes(turn, chair)
    if not scores_twice:
        return "it fills a table from one country"
    bonus = turn.rules.one_country_points
    return f"{bonus} for one country, and {served.points - bonus} at the next table"


def what_it_makes(turn: Turn, chair: Chair) -> str:
    """The head counts that one more guest would bring, with no word of what they pay."""
    counts = [
        f"{HEADS[heads + 1]} at the {table.country.name} table"
        for table in chair.tables
        if (heads := turn.room.heads(table))
    ]
    return f"it makes {' and '.join(counts)}" if counts else "a second guest must join"


def _on_turn(pointer: Pointer) -> tuple[str, str]:
    """What must be said, and what may follow if there is room."""
    turn = pointer.turn
    tip = pointer.tip
    if not tip:
        return "End your turn with E, and keep your free guest for a better chair.", ""
    first, *then = tip
    number = first.move.card + 1
    guest = f"Guest {number}"
    match first.move:
        case Swap():
            return f"Little pays now. Swap guest {number} for a free guest, who fits anywhere.", ""
        case ToBar() if first.points > 0:
            return (
                f"Send guest {number} to the bar: it pays {first.points}, and no chair pays more.",
                "",
            )
        case ToBar():
            return (
                f"Guest {number} is least use. Send them to the bar, which costs {-first.points}.",
                "",
            )
    if not first.points:
        partner = then[0].move.card + 1
        return (
            f"Seat guests {number} and {partner} at one table: a couple scores, one guest can't.",
            "",
        )
    if first.guest.free and closing_soon(turn):
        cost = turn.rules.free_guest_penalty
        return f"Closing soon! Seat guest {number}: a free guest left in hand costs {cost}.", ""
    aside = f"Then guest {then[0].move.card + 1}." if then else ""
    if _free_guest_pays_more(pointer, first):
        aside = "Save the ***."
    return f"{guest} can score {first.points}: {why_it_pays(turn, first)}.", aside


def _free_guest_pays_more(pointer: Pointer, served: Served) -> bool:
    """Which a pupil can see on the tray, and would wonder at."""
    if any(each.guest.free for each in pointer.tip):
        return False
    free = (card for card, guest in enumerate(pointer.turn.hand) if guest and guest.free)
    return any(best.points > served.points for best in filter(None, map(pointer.best, free)))


def _on_place(game: Game, pointer: Pointer, outcome: Served) -> tuple[str, str]:
    move = outcome.move
    if isinstance(move, Swap):
        return "A swap scores nothing, but a free guest fits any table later.", ""
    if isinstance(move, ToBar):
        price = f"pays {outcome.points}" if outcome.points > 0 else f"costs {-outcome.points}"
        tip = pointer.tip[0]
        aside = f"Guest {tip.move.card + 1} has a chair." if isinstance(tip.move, Seating) else ""
        return f"This stool {price}, and ends your turn.", aside
    better = _better_than(pointer, outcome)
    if not outcome.points:
        return "No points yet: a second guest must join here.", better
    said = f"Pays {outcome.points}: {why_it_pays(pointer.turn, outcome)}."
    if better:
        return said, better
    return said, warning_about(game, pointer.turn, move) or "Take it."


def _better_than(pointer: Pointer, seated: Served) -> str:
    """What pays more than this chair, unless it is the coach's own choice."""
    tip = pointer.tip[0] if pointer.tip else None
    if tip and tip.move == seated.move:
        return ""
    best = pointer.best(seated.move.card, pointer.country)
    if best and best.points > seated.points:
        return f"Another pays {best.points}."
    if not tip or tip.points <= seated.points:
        return ""
    if isinstance(tip.move, ToBar):
        return f"The bar pays {tip.points}."
    return f"Guest {tip.move.card + 1} can get {tip.points}."


def _best_reply(game: Game, turn: Turn, chair: Chair) -> int:
    """The most that one of the other waiters' guests could then score at the chair's tables."""
    beside = {each for table in chair.tables for each in table.chairs}
    points = [0]
    for number, waiter in enumerate(game.waiters):
        if number != game.serving:
            reply = Turn(game.rules, turn.room, waiter.hand)
            moves = (move for move in reply.seatings() if move.chair in beside)
            points += (reply.after(move).points for move in moves)
    return max(points)
