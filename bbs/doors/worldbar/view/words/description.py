"""What a scene holds, for a caller who isn't shown cells.

Plain lines give only what changed. So a line here stays the same for as long as its fact does, and
what changes with every move is left to be asked for.
"""

from collections.abc import Iterator, Sequence
from math import ceil

from bbs.doors.kit import counted, listed
from bbs.doors.worldbar.coach.advice import advice_on_turn
from bbs.doors.worldbar.pointer import Pointer
from bbs.doors.worldbar.rules import STOOLS, Guest, Seating, Swap
from bbs.doors.worldbar.view.cards import card as card_picture
from bbs.doors.worldbar.view.floor_plan import floor_plan, row_of_cards
from bbs.doors.worldbar.view.house_notice import closing_time
from bbs.doors.worldbar.view.scene import Scene
from bbs.doors.worldbar.view.words import facts, names, places
from bbs.doors.worldbar.view.words.bill import bill
from bbs.doors.worldbar.view.words.facts import paragraphs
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
    Styled,
    Tone,
)

_CLOSING_TIME = "Closing time"
_FEW_OUTSIDE = 12
_CLOCK_STEP_SECONDS = 10
_REMARK_ONE_IN = 3
_HOW_TO_TYPE = (
    "Seat guests for points. Type a guest's number to hear where they can sit, "
    "floor for the tables, or help for the rules."
)
_PLAN_WORDS = "The floor plan. Its tables are listed under The floor."


def describe(scene: Scene, medium: Medium) -> Content:
    """The floor and the hand come first, so that on a phone nothing moves them."""
    rules = f"{scene.game.rules.name} rules"
    heading = Heading(scene.title or "Worldbar", "" if scene.title else rules)
    if scene.game.ending:
        news = paragraphs(facts.news(scene))
        if medium is Medium.LINES:
            # Under a new heading, the turns that have been told would be told again.
            return [heading, *news, *bill(scene, _CLOSING_TIME)]
        return [Heading(_CLOSING_TIME), *bill(scene, "The bill"), *news]
    if scene.is_example:
        heading = Heading("Better play")
    top: list[Block] = [Paragraph(facts.scores(scene), Tone.STRONG)]
    if medium is Medium.HTML:
        plan = floor_plan(scene, places.letters_for(scene.pointer))
        top.append(Picture(_PLAN_WORDS, plan, look="plan"))
    floor = paragraphs(facts.floor(scene.turn, with_chairs=medium is Medium.LINES))
    moves = list(_example(scene) if scene.is_example else _play(scene, medium))
    return [
        heading,
        Section("", [_on_request("", top), Section("", moves, look="moves")], look="tabletop"),
        _on_request("Other waiters", list(_rivals(scene, medium))),
        _on_request("Tonight", paragraphs(_terms(scene))),
        *([] if _opens_with_the_floor(scene, medium) else [_on_request("The floor", floor)]),
    ]


def _opens_with_the_floor(scene: Scene, medium: Medium) -> bool:
    """An endgame's floor is its puzzle, so a listener hears it before their first move."""
    game = scene.game
    has_begun = scene.is_example or scene.turn.served or game.waiters[0].last_turn
    return medium is Medium.LINES and game.turns_left is not None and not has_begun


def _on_request(title: str, blocks: list[Block]) -> Section:
    return Section(title if blocks else "", blocks, look="aside", on_request=True)


def _cards(caption: str, words: str, guests: Sequence[Guest], medium: Medium) -> list[Block]:
    """The words name their owner, so only the picture needs a caption."""
    if medium is Medium.LINES:
        return [Paragraph(words)]
    return [Paragraph(caption, Tone.LABEL), Picture(words, row_of_cards(guests), look="cards")]


def _rivals(scene: Scene, medium: Medium) -> Iterator[Block]:
    for number in scene.rivals:
        name, away, _ = scene.staff[number]
        guests = list(filter(None, scene.hand(number)))
        caption = f"{name}, away" if away else name
        yield from _cards(caption, facts.rivals_hand(scene, number), guests, medium)


def _terms(scene: Scene) -> Iterator[str]:
    yield f"{scene.title or f'{scene.game.rules.name} rules'}."
    yield facts.stools(scene.turn.room)
    if scene.game.turns_left is None:
        yield f"{facts.queue(scene)} {closing_time(scene.game)}."
    yield from facts.target(scene)


def _example(scene: Scene) -> Iterator[Block]:
    """A turn that is shown after the bill."""
    yield Paragraph(f"{scene.status}.", Tone.HEADING)
    yield Paragraph(facts.report(scene.staff[scene.viewer].name, scene.turn.served), Tone.STRONG)
    hand = ", ".join(map(names.guest_name, scene.game.waiters[scene.viewer].hand))
    yield _on_request("", paragraphs([f"The hand was: {hand}."]))


def _play(scene: Scene, medium: Medium) -> Iterator[Block]:
    game = scene.game
    pointer = scene.pointer
    yield from _hand(scene, medium)
    if scene.seconds_left is not None:
        seconds = ceil(scene.seconds_left / _CLOCK_STEP_SECONDS) * _CLOCK_STEP_SECONDS
        yield _on_request("", [Paragraph(f"Time: under {seconds} seconds.", Tone.LABEL)])
    if game.turns_left is not None:
        queue = _cards("The queue, next first:", facts.queue(scene), game.outside[::-1], medium)
        # After the first turn it only loses guests, who are named as they come into the hand.
        yield Section("", queue, look="aside", on_request=bool(game.waiters[0].last_turn))
    if _opens_with_the_floor(scene, medium):
        yield Section("The floor", paragraphs(facts.floor(scene.turn, with_chairs=True)))
    yield from paragraphs(facts.news(scene), look="news")
    yield from paragraphs([_remark(scene, medium), *_warnings(scene)], Tone.LABEL, look="news")
    if pointer and pointer.card is not None:
        yield from _places(scene, pointer, pointer.card, medium)
    if pointer:
        yield from _turn(scene, pointer, medium)
    elif scene.staff[game.serving].computer:
        # It is over in a moment, and is then told in full.
        yield _on_request("", paragraphs([scene.status], Tone.STRONG))
    else:
        yield Paragraph(scene.status, Tone.STRONG)
    extras = [Choice(each.label.capitalize(), each.names[0]) for each in scene.more_keys]
    if scene.coached is not None:
        extras.insert(0, Choice("Send the coach home" if scene.coached else "Call the coach", "c"))
    yield Choices(extras, look="extras")
    if medium is Medium.LINES:
        yield Paragraph(_HOW_TO_TYPE)


def _hand(scene: Scene, medium: Medium) -> list[Block]:
    """A listener hears each guest once, so only buttons have the marks that come and go."""
    hand = list(enumerate(scene.hand(scene.viewer)))
    if medium is Medium.LINES:
        guests = (f"Guest {card + 1}: {names.guest_name(who)}." for card, who in hand if who)
        return paragraphs([*_unheard_changes(scene), *guests])
    return [Choices([_card(scene.pointer, *each) for each in hand], look="hand")]


def _unheard_changes(scene: Scene) -> Iterator[str]:
    """What the last turn did to the hand that leaves no guest's line any different."""
    waiter = scene.game.waiters[scene.viewer]
    if not (waiter.last_turn and waiter.last_turn.served):
        return
    if len(waiter.hand) < len(waiter.last_turn.hand):
        yield f"Your hand is down to {counted(len(waiter.hand), 'guest')}, numbered from 1."
    last = waiter.last_turn.served[-1]
    card = last.move.card
    name = names.guest_name(last.guest)
    if card < len(waiter.hand) and names.guest_name(waiter.hand[card]) == name:
        yield f"Another {name} is now guest {card + 1}."


def _remark(scene: Scene, medium: Medium) -> str:
    """The eye can skip banter and the ear can't, so after the greeting a listener gets less."""
    has_begun = any(scene.game.waiters[rival].last_turn for rival in scene.rivals)
    is_spared = medium is Medium.LINES and has_begun and len(scene.game.outside) % _REMARK_ONE_IN
    return "" if is_spared else facts.remark(scene)


def _card(pointer: Pointer | None, card: int, guest: Guest | None) -> Choice:
    """One who has been played leaves a gap, so that the others stay under the same finger."""
    if not guest:
        return Choice(Styled("gone", Tone.FAINT))
    return Choice(
        str(card + 1),
        str(card + 1),
        places.mark(pointer, card) if pointer else "",
        chosen=bool(pointer and pointer.card == card),
        picture=Picture(names.guest_name(guest), card_picture(guest)),
    )


def _warnings(scene: Scene) -> Iterator[str]:
    game = scene.game
    if game.waiters[scene.viewer].passed and not scene.pointer:
        yield "You have no move, and pass."
    ending = closing_time(game)
    if game.turns_left is None and game.rules.closes_at and len(game.outside) <= _FEW_OUTSIDE:
        yield f"Closing soon: the game ends with {game.rules.closes_at} outside."
    if ending and "outside" not in ending:
        yield f"The game will end {ending.removeprefix('Ends ')}."


def _turn(scene: Scene, pointer: Pointer, medium: Medium) -> Iterator[Block]:
    """Lines keep the order while a guest is in hand, or it would be told again afterwards."""
    turn = pointer.turn
    if pointer.card is None or medium is Medium.LINES:
        yield Paragraph(_order(scene, pointer, medium), Tone.HEADING, look="order")
    buttons = [Choice("End your turn", "e")] if turn.may_end else []
    if turn.served:
        buttons.append(Choice("Take the turn back", "a"))
    yield Choices(buttons, look="places")
    if pointer.coached:
        yield Paragraph(f"Coach: {names.spelled_out(advice_on_turn(pointer))}", Tone.GOOD)


def _order(scene: Scene, pointer: Pointer, medium: Medium) -> str:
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
        how = f": type {listed(places.swaps(pointer), 'or')}" if medium is Medium.LINES else ""
        sentences.append(f"Guest {swappable} can swap for a free guest{how}.")
    sentences.append(f"The bar {names.price(STOOLS[len(turn.room.bar)])}.")
    return " ".join(sentences)


def _guests_who_can(pointer: Pointer, kind: type[Seating | Swap]) -> str:
    numbers = [
        card + 1
        for card, guest in enumerate(pointer.turn.hand)
        if guest and any(isinstance(each.move, kind) for each in places.legal_moves(pointer, card))
    ]
    return listed(map(str, numbers), "or") if numbers else ""


def _places(scene: Scene, pointer: Pointer, card: int, medium: Medium) -> Iterator[Block]:
    guest = pointer.turn.hand[card]
    assert guest
    who = names.guest_name(guest).replace("free", "Free")
    if pointer.picking_country:
        choices = places.country_choices(pointer, card)
        order = f"{who} needs a country:"
    else:
        letters = places.letters_for(pointer) if medium is Medium.HTML else {}
        choices = places.place_choices(scene.game, pointer, card, pointer.country, letters)
        order = f"{who}{f' as {pointer.country}' if pointer.country else ''} can go to:"
    yield Paragraph(order if choices else f"{who} has no chair now.", Tone.HEADING)
    yield Choices(choices, look="places")
