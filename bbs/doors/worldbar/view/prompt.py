"""The two rows that say what to do now, what it would bring, and what just happened."""

from bbs.ansi import Box, Screen, Theme, clip
from bbs.doors.kit import counted
from bbs.doors.worldbar.coach.advice import advice, what_it_makes, why_it_pays
from bbs.doors.worldbar.pointer import Button, Offer, Pointer
from bbs.doors.worldbar.rules import STOOLS, Seating, Served, Swap, ToBar, Turn
from bbs.doors.worldbar.view.cards import ARROW, LOOKS, POINTED, WARNING
from bbs.doors.worldbar.view.layout import COUNTRY_SLOTS, DETAIL_ROW, ORDER_ROW
from bbs.doors.worldbar.view.scene import Scene
from bbs.doors.worldbar.view.words.names import guest_phrase, price

_CLOCK_AT = (67, 2)
_NEWS_WIDTH = 52
_URGENT_SECONDS = 10
_COACHING = Theme.GOOD

_BUTTON_KEYS = {Button.END_TURN: "e", Button.TAKE_BACK: "a", Button.PUT_BACK: "esc"}
_BUTTON_USES = {
    Button.END_TURN: "Keep these points, and your other guests for a later turn.",
    Button.TAKE_BACK: "Start this turn again.",
    Button.PUT_BACK: "Pick another guest.",
}


def draw_prompt(screen: Screen, scene: Scene) -> None:
    """Draws both rows, and the buttons among them."""
    pointer = scene.pointer
    screen.fill(Box(0, DETAIL_ROW, screen.width, 1))
    if pointer:
        screen.fill(Box(0, ORDER_ROW, screen.width, 1), " ", Theme.CHOSEN)
        order = "Turn taken back. Pick a guest." if scene.refusal else _order(pointer)
        screen.write(1, ORDER_ROW, order, Theme.FIELD)
        _draw_buttons(screen, pointer)
        if pointer.card is None and not pointer.turn.served and not scene.refusal:
            news = clip(_news(scene), _NEWS_WIDTH)
            screen.write(screen.width - 1 - len(news), ORDER_ROW, news, Theme.CHOSEN)
    else:
        screen.fill(Box(0, ORDER_ROW, screen.width, 1), "─", Theme.FAINT)
        screen.write(0, ORDER_ROW, f" {scene.status} ", Theme.STRONG)
    if scene.refusal:
        screen.write(0, DETAIL_ROW, f" {scene.refusal}".ljust(screen.width), WARNING)
    elif pointer and pointer.card is not None and pointer.picking_country:
        _draw_countries(screen, pointer, pointer.card)
    elif pointer and pointer.coached and _is_for_the_coach(pointer):
        said = f" Coach: {advice(scene.game, pointer)}"
        screen.write(0, DETAIL_ROW, said.ljust(screen.width), _COACHING)
    else:
        screen.write(1, DETAIL_ROW, clip(_detail(pointer) if pointer else _news(scene), 78))
    if scene.seconds_left is not None:
        draw_clock(screen, scene.seconds_left)


def _is_for_the_coach(pointer: Pointer) -> bool:
    """A refusal, and the way back from a guest, speak for themselves."""
    target = pointer.target
    return bool(target.outcome) if isinstance(target, Offer) else pointer.card is None


def _order(pointer: Pointer) -> str:
    turn = pointer.turn
    guest = None if pointer.card is None else turn.hand[pointer.card]
    if pointer.picking_country:
        return "Pick a country for the free guest."
    if guest and guest.free and pointer.country:
        return f"Pick a place for the free guest, as {pointer.country.name}."
    if guest:
        return f"Pick a place for {guest.code}: arrows, then Enter."
    if turn.lonely:
        return "Nobody may sit alone. Pick a second guest to join."
    if turn.served:
        return f"{turn.points:+}! Seat one more guest, or end your turn."
    return "Your turn. Pick a guest."


def _draw_buttons(screen: Screen, pointer: Pointer) -> None:
    buttons = [target for target in pointer.targets if isinstance(target, Button)]
    words = {button: f"{_BUTTON_KEYS[button].title()}: {button.value}" for button in buttons}
    x = screen.width - sum(len(text) + 3 for text in words.values())
    for button, text in words.items():
        pointed = button is pointer.target
        label = f"►{text}◄ " if pointed else f"[{text}] "
        screen.target(Box(x, ORDER_ROW, len(label), 1), _BUTTON_KEYS[button])
        x = screen.write(x, ORDER_ROW, label, POINTED if pointed else Theme.CHOSEN)


def _draw_countries(screen: Screen, pointer: Pointer, card: int) -> None:
    for country, slot in COUNTRY_SLOTS.items():
        x = slot.x
        usable = pointer.best(card, country)
        screen.target(slot)
        style = LOOKS[country].style if usable else Theme.FAINT
        screen.write(x + 1, DETAIL_ROW, country.name if usable else country.name.lower(), style)
        if country is pointer.target:
            screen.write(x, DETAIL_ROW, "►", ARROW)
            screen.write(x + 4, DETAIL_ROW, "◄", ARROW)


def draw_clock(screen: Screen, seconds: int) -> None:
    """Draws the time left for the turn, over whatever else is there."""
    style = WARNING if seconds <= _URGENT_SECONDS else Theme.FIELD
    screen.write(*_CLOCK_AT, f"  Time {seconds:>3}  ", style)


def _detail(pointer: Pointer) -> str:
    match pointer.target:
        case Button() as button:
            stuck = len(pointer.targets) == 1
            return "No chair is left for this guest." if stuck else _BUTTON_USES[button]
        case Offer(outcome=None, objection=objection):
            return objection
        case Offer(outcome=Served() as outcome):
            return _promise(pointer, outcome)
        case int(card) if guest := pointer.turn.hand[card]:
            return f"A{guest_phrase(guest)[1:]}. {_choices(pointer)}"
    return ""


def _choices(pointer: Pointer) -> str:
    """Where the guest who is pointed at could go."""
    moves = [offer.move for offer in pointer.lit]
    stool = STOOLS[len(pointer.turn.room.bar)]
    if chairs := {move.chair for move in moves if isinstance(move, Seating)}:
        bar = (
            f" Or the bar, for {stool:+}." if any(isinstance(move, ToBar) for move in moves) else ""
        )
        return f"Can take {counted(len(chairs), 'green chair')}.{bar}"
    if any(isinstance(move, Swap) for move in moves):
        return "Can be swapped for a free guest, at the ↔."
    if moves:
        return f"No chair will do. The bar {price(stool)}."
    return "No chair will do just now."


def _promise(pointer: Pointer, outcome: Served) -> str:
    match outcome.move:
        case ToBar():
            terms = price(outcome.points)
            if len(pointer.lit) > 1:
                return f"The bar {terms}, and ends your turn."
            way_out = " Esc picks another guest." if sum(map(bool, pointer.turn.hand)) > 1 else ""
            return f"No chair will take this guest. The bar {terms}.{way_out}"
        case Swap():
            return "Swap: the free guest comes into your hand. No points, and your turn ends."
        case Seating(chair=chair) if not pointer.priced:
            return f"Can sit here: {what_it_makes(pointer.turn, chair)}."
    return f"This chair pays {outcome.points}: {why_it_pays(pointer.turn, outcome)}."


def _news(scene: Scene) -> str:
    """The turn under way, or else the one before it."""
    game = scene.game
    if scene.turn.served:
        return _report(scene.staff[game.serving].name, scene.turn)
    for back in range(1, len(game.waiters) + 1):
        number = (game.serving - back) % len(game.waiters)
        if last := game.waiters[number].last_turn:
            return _report(scene.staff[number].name, last)
    return "The doors are open." if game.turns_left is None else ""


def _report(name: str, turn: Turn) -> str:
    guests = turn.guests_served
    match turn.served[0].move:
        case ToBar():
            return f"{name} sent {guests} to the bar: {turn.points:+}."
        case Swap():
            return f"{name} swapped {guests} for a free guest."
    one_country = any(served.one_country_tables for served in turn.served)
    return f"{name} seated {guests}: {turn.points:+}." + (" One country!" if one_country else "")
