"""The commands that ask about the bar. They work in anybody's turn, and change nothing."""

from collections.abc import Callable, Iterable, Iterator

from bbs.ansi import Command, Key
from bbs.doors.kit import Refused, counted, listed
from bbs.doors.worldbar.pointer import Pointer
from bbs.doors.worldbar.rules import TABLES, Country, Seating
from bbs.doors.worldbar.view.house_notice import closing_time
from bbs.doors.worldbar.view.scene import Scene
from bbs.doors.worldbar.view.words import facts, names, places
from bbs.ui import Binding, Choice, command

_Question = Callable[[Scene, str], Iterable[str]]


def answer(scene: Scene, key: Key) -> list[str] | None:
    """The lines that answer `key`, or None if it is no question."""
    if not isinstance(key, Command):
        return None
    if key == "/bar" and not key.rest:
        return [facts.stools(scene.turn.room)]
    for binding, question in _QUESTIONS:
        if binding.takes(key):
            try:
                return list(question(scene, " ".join(key.rest.split())))
            except Refused as refusal:
                return [refusal.cause]
    return None


def _hand(scene: Scene, _: str) -> Iterator[str]:
    hand = scene.hand(scene.viewer)
    if not any(hand):
        yield "You hold no guests."
    for card, guest in enumerate(hand):
        if guest:
            prospect = f", {places.prospect(scene.pointer, card)}" if scene.pointer else ""
            yield f"{card + 1}: {names.guest_name(guest)}{prospect}."


def _guest(scene: Scene, text: str) -> Iterator[str]:
    number, _, country_name = text.partition(" ")
    hand = scene.hand(scene.viewer)
    card = names.read_card(number, hand)
    guest = hand[card]
    assert guest
    country = names.read_country(country_name) if guest.free and country_name else None
    yield f"Guest {number}: {names.guest_phrase(guest.posing_as(country))}."
    if not scene.pointer:
        own = (table for table in TABLES if table.country is (country or guest.country))
        yield from (facts.table_summary(scene.turn, table) for table in own)
    elif guest.free and not country:
        choices = places.country_choices(scene.pointer, card)
        yield from (f"As {choice.label}: {choice.note}." for choice in choices)
    else:
        choices = places.place_choices(scene.game, scene.pointer, card, country, {})
        yield from map(_as_line, choices)
        yield from _objections(scene.pointer, card, country)


def _as_line(choice: Choice) -> str:
    return f"{choice.command}: {choice.label}, {choice.note}."


def _objections(pointer: Pointer, card: int, country: Country | None) -> Iterator[str]:
    """Why the guest can't take their country's other empty chairs."""
    chairs: dict[str, list[int]] = {}
    for move, outcome, objection in pointer.offers(card, country):
        if isinstance(move, Seating) and not outcome:
            chairs.setdefault(objection, []).append(names.chair_number(move.chair))
    for objection, numbers in chairs.items():
        yield f"Not chair {listed(map(str, numbers), 'or')}. {names.spelled_out(objection)}"


def _floor(scene: Scene, _: str) -> Iterator[str]:
    return facts.floor(scene.turn, with_chairs=True)


def _table(scene: Scene, text: str) -> Iterator[str]:
    for table in names.read_tables(text):
        yield from facts.table_in_full(scene.turn, table)


def _chair(scene: Scene, text: str) -> list[str]:
    return [facts.chair_summary(scene.turn, names.read_chair(text))]


def _hands(scene: Scene, _: str) -> list[str]:
    return [facts.rivals_hand(scene, number) for number in scene.rivals] or ["You serve alone."]


def _queue(scene: Scene, _: str) -> Iterator[str]:
    yield facts.queue(scene)
    if ending := closing_time(scene.game):
        yield f"{ending}."


def _last(scene: Scene, _: str) -> list[str]:
    own = scene.game.waiters[scene.viewer].last_turn
    lines = [facts.report("You", own.served)] if own else []
    return [*lines, *facts.news(scene)] or ["Nobody has had a turn yet."]


def _time(scene: Scene, _: str) -> list[str]:
    if scene.seconds_left is not None:
        who = "You have" if scene.pointer else f"{scene.staff[scene.game.serving].name} has"
        return [f"{who} {counted(scene.seconds_left, 'second')}."]
    if scene.game.turns_left is not None:
        return [f"{counted(scene.game.turns_left, 'turn')} left, and no clock."]
    return ["No turn clock is running." if scene.pointer else scene.status]


_QUESTIONS: list[tuple[Binding, _Question]] = [
    (command("hand", "your guests"), _hand),
    (command("guest GUEST", "where a guest can sit, and why not elsewhere"), _guest),
    (command("floor", "the tables in play"), _floor),
    (command("table NAME", "who sits at a table, as in table italy 2"), _table),
    (command("chair CHAIR", "where a chair is, and who is on it"), _chair),
    (command("hands", "the other waiters' guests"), _hands),
    (
        command("score", "the scores, and your next medal"),
        lambda scene, _: [facts.scores(scene), *facts.target(scene)],
    ),
    (command("queue", "who waits outside"), _queue),
    (command("last", "each waiter's last turn"), _last),
    (command("time", "the turn clock"), _time),
]
QUESTIONS = [binding for binding, _ in _QUESTIONS]
