"""What a scene holds, for a caller who isn't shown cells.

Plain lines give only what changed. So a line here stays the same for as long as its fact does, and
what changes with every move is left to be asked for.
"""

from collections.abc import Iterable, Iterator
from math import ceil

from bbs.doors.kit import counted
from bbs.doors.worldbar.coach.advice import advice_on_turn
from bbs.doors.worldbar.opponents import BY_NAME
from bbs.doors.worldbar.pointer import Pointer
from bbs.doors.worldbar.rules import STOOLS, Seating, Swap
from bbs.doors.worldbar.view import closing
from bbs.doors.worldbar.view.floor_plan import floor_plan
from bbs.doors.worldbar.view.house_notice import closing_time
from bbs.doors.worldbar.view.scene import Scene
from bbs.doors.worldbar.view.words import facts, names, places
from bbs.ui import (
    Block,
    Choice,
    Choices,
    Content,
    Heading,
    Medium,
    Paragraph,
    Picture,
    Section,
    Tone,
)

_FEW_OUTSIDE = 12
_CLOCK_STEP_SECONDS = 10
_HOW_TO_TYPE = "Type a guest's number to hear where they can sit. Type help for the rules."
_PLAN_WORDS = "The floor plan. Its tables are listed under The floor."


def describe(scene: Scene, medium: Medium) -> Content:
    """The floor and the hand come first, so that on a phone nothing above them moves."""
    if scene.game.ending:
        return list(_bill(scene))
    top: list[Block] = [Paragraph(facts.scores(scene), look="scores")]
    if medium is Medium.HTML:
        top.append(Picture(_PLAN_WORDS, floor_plan(scene), look="plan"))
    play = _example(scene) if scene.is_example else _play(scene, medium)
    return [
        Heading(scene.title or "Worldbar", "" if scene.title else f"{scene.game.rules.name} rules"),
        Section("", [_on_request("", top), *play], look="tabletop"),
        _on_request("Other waiters", _lines(facts.rivals_hands(scene))),
        _on_request("The floor", _lines(facts.floor(scene.turn))),
        _on_request("The evening", _lines(_terms(scene))),
    ]


def _lines(lines: Iterable[str], tone: Tone = Tone.PLAIN) -> list[Block]:
    return [Paragraph(line, tone) for line in lines if line]


def _on_request(title: str, blocks: list[Block]) -> Section:
    return Section(title if blocks else "", blocks, look="aside", on_request=True)


def _terms(scene: Scene) -> Iterator[str]:
    yield facts.stools(scene.turn.room)
    if scene.game.turns_left is None:
        yield f"{facts.queue(scene)} {closing_time(scene.game)}."
    yield from facts.target(scene)


def _example(scene: Scene) -> Iterator[Block]:
    """A turn that is shown after the bill."""
    yield Paragraph(f"{scene.status}.", Tone.HEADING)
    yield Paragraph(facts.report(scene.staff[scene.viewer].name, scene.turn.served), Tone.STRONG)
    hand = ", ".join(map(names.guest_name, scene.game.waiters[scene.viewer].hand))
    yield _on_request("", _lines([f"The hand was: {hand}."]))


def _play(scene: Scene, medium: Medium) -> Iterator[Block]:
    pointer = scene.pointer
    is_holding = pointer is not None and pointer.card is not None
    yield Choices(list(_hand(scene, medium)), look="hand")
    if scene.seconds_left is not None:
        seconds = ceil(scene.seconds_left / _CLOCK_STEP_SECONDS) * _CLOCK_STEP_SECONDS
        yield _on_request("", [Paragraph(f"Time: under {seconds} seconds.", Tone.LABEL)])
    if pointer and is_holding:
        yield from _places(scene, pointer)
    yield from _lines(facts.news(scene))
    yield from _lines(_remarks(scene), Tone.LABEL)
    if pointer:
        yield from _turn(scene, pointer, is_holding=is_holding, medium=medium)
    elif scene.staff[scene.game.serving].computer:
        # It is over in a moment, and is then told in full.
        yield _on_request("", _lines([scene.status], Tone.STRONG))
    else:
        yield Paragraph(scene.status, Tone.STRONG)
    if scene.game.turns_left is not None:
        yield _on_request("", _lines([facts.queue(scene)]))
    if scene.coached is not None:
        label = "Send the coach home" if scene.coached else "Call the coach"
        yield Choices([Choice(label, "c")], look="places")
    if medium is Medium.LINES:
        yield Paragraph(_HOW_TO_TYPE)


def _hand(scene: Scene, medium: Medium) -> Iterator[Choice]:
    """A listener hears each guest once, so only buttons have the marks that come and go."""
    pointer = scene.pointer
    for card, guest in enumerate(scene.hand(scene.viewer)):
        key = str(card + 1)
        if medium is Medium.LINES:
            if guest:
                yield Choice(names.guest_name(guest), key)
        elif guest:
            label = f"{'Free' if guest.free else guest.code[:3]} {guest.sex.name.lower()}"
            note = places.prospect(pointer, card) if pointer else ""
            yield Choice(label, key, note, chosen=bool(pointer and pointer.card == card))
        else:
            yield Choice("gone")


def _remarks(scene: Scene) -> Iterator[str]:
    game = scene.game
    if len(scene.rivals) == 1:
        rival = scene.rivals[0]
        opponent = BY_NAME.get(scene.staff[rival].computer or "")
        if opponent and (remark := opponent.remark(game, rival)):
            yield f'{opponent.name}: "{remark}"'
    if game.ending:
        return
    if game.waiters[scene.viewer].passed and not scene.pointer:
        yield "You have no move, and pass."
    ending = closing_time(game)
    if game.turns_left is None and game.rules.closes_at and len(game.outside) <= _FEW_OUTSIDE:
        yield f"Closing soon: the game ends with {game.rules.closes_at} outside."
    if ending and "outside" not in ending:
        yield f"The game {ending.lower()}."


def _turn(scene: Scene, pointer: Pointer, *, is_holding: bool, medium: Medium) -> Iterator[Block]:
    """A listener is not told all this again for putting a guest back."""
    turn = pointer.turn
    if not (is_holding and medium is Medium.HTML):
        yield Paragraph(_order(scene, pointer), Tone.HEADING, look="order")
    if pointer.coached:
        yield Paragraph(f"Coach: {names.spelled_out(advice_on_turn(pointer))}", Tone.GOOD)
    buttons = [Choice("End your turn", "e")] if turn.may_end else []
    if turn.served:
        buttons.append(Choice("Take the turn back", "a"))
    yield Choices(buttons, look="places")


def _order(scene: Scene, pointer: Pointer) -> str:
    turn = pointer.turn
    seatable = _guests_who_can(pointer, Seating)
    if turn.lonely:
        return f"Nobody may sit alone: seat guest {seatable} beside them."
    if turn.served:
        return f"You may seat guest {seatable} too, or end your turn."
    left = scene.game.turns_left
    sentences = ["Your turn." if left is None else f"{counted(left, 'turn')} left."]
    sentences.append(f"Guest {seatable} can sit." if seatable else "Nobody can sit.")
    if swappable := _guests_who_can(pointer, Swap):
        sentences.append(f"Guest {swappable} can swap.")
    sentences.append(f"The bar {names.price(STOOLS[len(turn.room.bar)])}.")
    return " ".join(sentences)


def _guests_who_can(pointer: Pointer, kind: type[Seating | Swap]) -> str:
    numbers = [
        card + 1
        for card, guest in enumerate(pointer.turn.hand)
        if guest and any(isinstance(each.move, kind) for each in places.legal_moves(pointer, card))
    ]
    return names.listed(numbers, "or") if numbers else ""


def _places(scene: Scene, pointer: Pointer) -> Iterator[Block]:
    card = pointer.card
    assert card is not None
    guest = pointer.turn.hand[card]
    assert guest
    who = f"Guest {card + 1}, {names.guest_phrase(guest.posing_as(pointer.country))}"
    if pointer.picking_country:
        choices = places.country_choices(pointer, card)
        order = f"{who}, needs a country:"
    else:
        choices = places.place_choices(scene.game, pointer, card, pointer.country)
        order = f"{who}, can go to:"
    yield Paragraph(order if choices else f"{who}, has no chair now.", Tone.HEADING)
    yield Choices(choices, look="places")


def _bill(scene: Scene) -> Iterator[Block]:
    game = scene.game
    assert game.ending
    yield Heading(scene.title or "Worldbar", "" if scene.title else f"{game.rules.name} rules")
    sums = [Paragraph(_sums(scene, number), Tone.STRONG) for number in closing.ranking(game)]
    verdict = closing.verdict(scene)
    lines = [game.ending.value, "" if verdict == closing.CLOSED else verdict.capitalize()]
    standing = [closing.standing(scene), names.spelled_out(scene.hint) if scene.falls_short else ""]
    yield from _lines(facts.news(scene))
    yield Section(
        "Closing time",
        [
            *_lines(lines, Tone.HEADING),
            *sums,
            *_lines(standing, Tone.GOOD),
            *_lines(_remarks(scene), Tone.LABEL),
        ],
    )
    if scene.lessons:
        lessons = (" ".join(map(names.spelled_out, lesson.lines)) for lesson in scene.lessons)
        yield Section("The turns that cost you most", _lines(lessons))


def _sums(scene: Scene, number: int) -> str:
    game = scene.game
    waiter = game.waiters[number]
    text = f"{scene.staff[number].name}: {names.signed(game.totals[number])}"
    if cost := game.penalty(waiter):
        text += f", from {names.signed(waiter.points)} served less {cost} in hand"
    remark = closing.remark(scene, number)
    return f"{text}. {remark.capitalize()}." if remark else f"{text}."
