"""Sentences about the floor, the hands and the scores. What has faded in cells isn't told."""

from collections.abc import Iterable, Iterator

from bbs.doors.kit import counted, listed
from bbs.doors.worldbar.opponents import BY_NAME
from bbs.doors.worldbar.rules import (
    STOOLS,
    TABLES,
    Chair,
    Room,
    Seating,
    Served,
    Swap,
    Table,
    ToBar,
    Turn,
)
from bbs.doors.worldbar.view.close_up import table_notes
from bbs.doors.worldbar.view.scene import Scene
from bbs.doors.worldbar.view.words.names import (
    chair_number,
    guest_name,
    guest_phrase,
    price,
    signed,
    spelled_out,
    table_name,
    tables_of,
)
from bbs.ui import Block, Paragraph, Tone

_FEW_TABLES = 10
_PEOPLE = ("", "a man", "two men"), ("", "a woman", "two women")


def paragraphs(lines: Iterable[str], tone: Tone = Tone.PLAIN, look: str = "") -> list[Block]:
    """One for each line that isn't empty."""
    return [Paragraph(line, tone, look=look) for line in lines if line]


def report(name: str, moves: tuple[Served, ...]) -> str:
    """What a waiter did, in one sentence."""
    points = sum(served.points for served in moves)
    guest = guest_phrase(moves[0].guest)
    match moves[0].move:
        case ToBar():
            return f"{name} sent {guest} to the bar, for {signed(points)}."
        case Swap(chair=chair):
            return f"{name} swapped {guest} for the free guest at {tables_of(chair)}."
    seatings = [
        f"{guest_phrase(served.guest)} at {tables_of(served.move.chair)}"
        for served in moves
        if isinstance(served.move, Seating)
    ]
    pay = f", for {points}" if points else ""
    bonus = " One country!" if any(served.one_country_tables for served in moves) else ""
    return f"{name} seated {', then '.join(seatings)}{pay}.{bonus}"


def news(scene: Scene) -> Iterator[str]:
    """A line for each other waiter's last turn, in the order of play."""
    waiters = scene.game.waiters
    for step in range(1, len(waiters)):
        number = (scene.viewer + step) % len(waiters)
        name = scene.staff[number].name
        waiter = waiters[number]
        if waiter.withdrawn:
            yield f"{name} is out of the game."
        elif waiter.passed:
            yield f"{name} has no move, and passes."
        elif waiter.last_turn:
            yield f"{report(name, waiter.last_turn.served)} Score {signed(waiter.points)}."


def remark(scene: Scene) -> str:
    """What a lone computer has to say just now, if anything."""
    if len(scene.rivals) != 1:
        return ""
    [rival] = scene.rivals
    opponent = BY_NAME.get(scene.staff[rival].computer or "")
    words = opponent and opponent.remark(scene.game, rival)
    return f'{scene.staff[rival].name}: "{words}"' if words else ""


def scores(scene: Scene) -> str:
    """Everybody's, and the viewer's first."""
    own = scene.staff[scene.viewer].name if scene.is_example else "You"
    if not scene.rivals:
        own = "Score"
    rivals = (f"{scene.staff[each].name} {signed(scene.points(each))}" for each in scene.rivals)
    return ", ".join([f"{own} {signed(scene.points(scene.viewer))}", *rivals]) + "."


def target(scene: Scene) -> Iterator[str]:
    """What the viewer's hand would cost, and their next medal."""
    if cost := scene.game.penalty(scene.game.waiters[scene.viewer]):
        yield f"The guests in your hand would cost {cost} at closing time."
    if medal := scene.target(scene.total):
        yield f"Medal{', after that cost' if cost else ''}: {medal}."
    if scene.coached or scene.bronze_at_most:
        yield "With the coach, a game earns bronze at most."


def rivals_hand(scene: Scene, number: int) -> str:
    """Every hand lies face up."""
    name, away, _ = scene.staff[number]
    guests = [guest_name(guest) for guest in scene.hand(number) if guest]
    return f"{name}{', who is away,' if away else ''} holds: {', '.join(guests) or 'nobody'}."


def queue(scene: Scene) -> str:
    """Only an endgame's is face up."""
    game = scene.game
    if game.turns_left is None:
        return f"{len(game.outside)} outside."
    guests = ", ".join(map(guest_name, reversed(game.outside)))
    return f"The queue, next first: {guests}." if guests else "The queue is empty."


def stools(room: Room) -> str:
    """What the next stool does, and those after it."""
    left = STOOLS[len(room.bar) :]
    if not left:
        return "The bar is full."
    later = ""
    if paying := [str(points) for points in left[1:] if points > 0]:
        later += f" Those after it pay {listed(paying)}."
    if costing := [str(-points) for points in left[1:] if points < 0]:
        later += f" The rest cost {listed(costing)}."
    return f"The bar has {counted(len(left), 'stool')} left. The next {price(left[0])}.{later}"


def floor(turn: Turn, *, with_chairs: bool) -> Iterator[str]:
    """A line for each table that is under way, then the empty ones, then any swaps.

    `with_chairs` is for those who have no plan. Once few tables are left, each tells its chairs.
    """
    room = turn.room
    unfinished = sorted((table for table in TABLES if not room.is_full(table)), key=table_name)
    empty = []
    for table in unfinished:
        if with_chairs and len(unfinished) <= _FEW_TABLES:
            yield f"{table_summary(turn, table)} {_empty_chairs(room, table)}"
        elif room.heads(table):
            yield table_summary(turn, table)
        else:
            empty.append(table_name(table))
    if len(empty) == len(TABLES):
        yield "Every table is empty."
    elif len(empty) * 2 > len(TABLES) and len(unfinished) == len(TABLES):
        yield "The other tables are empty."
    elif empty:
        yield f"Empty: {', '.join(empty)}."
    if full := len(TABLES) - len(unfinished):
        yield f"Full: {counted(full, 'table')}."
    chairs = dict.fromkeys(chair for table in TABLES for chair in table.chairs)
    yield from (chair_summary(turn, chair) for chair in chairs if _can_be_swapped(turn, chair))


def table_summary(turn: Turn, table: Table) -> str:
    """Who is there, and who may come next."""
    company = turn.room.company[table.number]
    people = [words[count] for words, count in zip(_PEOPLE, company, strict=True) if count]
    if turn.room.is_full(table):
        return f"{table_name(table)}: full."
    needs = spelled_out(". ".join(table_notes(turn, table)))
    needs = needs.replace("Man or woman", "Takes a man or a woman")
    return f"{table_name(table)}: {listed(people or ['empty'])}. {needs}."


def table_in_full(turn: Turn, table: Table) -> Iterator[str]:
    """Its summary, and each chair that can still decide a move."""
    yield table_summary(turn, table)
    for chair in table.chairs:
        if not turn.room.is_full(table) or _can_be_swapped(turn, chair):
            yield f"Chair {_chair_at(table, chair)}: {_sitter(turn, chair)}."


def _empty_chairs(room: Room, table: Table) -> str:
    chairs = [_chair_at(table, chair) for chair in table.chairs if not room.guest_on(chair)]
    return f"Empty chair{'s' if len(chairs) > 1 else ''}: {'; '.join(chairs)}."


def _chair_at(table: Table, chair: Chair) -> str:
    shared = (f", shared with {table_name(other)}" for other in chair.tables if other is not table)
    return f"{chair_number(chair)}{''.join(shared)}"


def chair_summary(turn: Turn, chair: Chair) -> str:
    """Where it is, and who is on it."""
    return f"Chair {chair_number(chair)}, at {tables_of(chair)}: {_sitter(turn, chair)}."


def _sitter(turn: Turn, chair: Chair) -> str:
    guest = turn.room.guest_on(chair)
    if not guest:
        return "empty"
    if all(map(turn.room.is_full, chair.tables)):
        free = "free " if _can_be_swapped(turn, chair) else ""
        return f"a {free}{guest.sex.name.lower()}"
    return guest_phrase(guest)


def _can_be_swapped(turn: Turn, chair: Chair) -> bool:
    guest = turn.room.guest_on(chair)
    return bool(guest and guest.free and turn.rules.swaps)
