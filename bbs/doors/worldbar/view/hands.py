"""A row for each waiter: name, score and hand."""

from bbs.ansi import Box, Colour, Screen, Theme, clip, panel, write_markup
from bbs.doors.worldbar.pointer import Pointer
from bbs.doors.worldbar.rules import Guest, Served, Swap, ToBar
from bbs.doors.worldbar.view.cards import ARROW, BADGES, card, points_style
from bbs.doors.worldbar.view.scene import Scene

_PANEL = Box(0, 16, 80, 6)
_NAME_WIDTH, _SCORE_X, _CARDS_X, _CARD_WIDTH = 14, 18, 28, 10

_REMINDER = (
    "{c}Men and women sit {w}1+1{c}, {w}2+1{c}, {w}1+2{c} or {w}2+2{c} to a table, "
    "for a point a head."
)


def draw_hands(screen: Screen, scene: Scene) -> None:
    game = scene.game
    panel(screen, _PANEL, f"{game.rules.name} rules")
    for number, waiter in enumerate(game.waiters):
        y = _PANEL.y + 1 + number
        serving = number == game.serving
        _draw_name(screen, y, scene, number)
        hand = scene.turn.hand if serving else waiter.hand
        for place, guest in enumerate(hand):
            _draw_card(screen, y, place, guest, scene.pointer if serving else None)
    if len(game.waiters) == 2:
        write_markup(screen, 4, _PANEL.y + 4, _REMINDER)


def _draw_name(screen: Screen, y: int, scene: Scene, number: int) -> None:
    waiter, (name, away) = scene.game.waiters[number], scene.staff[number]
    serving = number == scene.game.serving
    label = f"{clip(name, _NAME_WIDTH - 5)} away" if away else clip(name, _NAME_WIDTH)
    style = Theme.STRONG if number == scene.viewer else Theme.TEXT
    points = waiter.points + (scene.turn.points if serving else 0)
    screen.write(1, y, "►" if serving else " ", Theme.HEADING)
    screen.write(2, y, *BADGES[number])
    screen.write(3, y, f" {label}".ljust(_NAME_WIDTH + 1), Theme.CHOSEN if serving else style)
    screen.write(_SCORE_X, y, f"{points:>4} ", Theme.FIELD if serving else Theme.HEADING)
    last = scene.turn if serving and scene.turn.served else waiter.last_turn
    if waiter.passed and not serving:
        screen.write(_SCORE_X + 5, y, "pass", Theme.LABEL)
    elif last:
        screen.write(_SCORE_X + 5, y, f"{last.points:>+3}", Theme.LABEL)


def _draw_card(
    screen: Screen, y: int, place: int, guest: Guest | None, pointer: Pointer | None
) -> None:
    x = _CARDS_X + place * _CARD_WIDTH
    if not guest:
        screen.write(x + 2, y, "····", Theme.FAINT)
        return
    screen.paste(card(guest), x + 2, y)
    if not pointer:
        return
    screen.write(x, y, str(place + 1), Theme.KEY)
    after = screen.write(x + 6, y, *_prospect(pointer.best(place)))
    if place in (pointer.card, pointer.target):
        style = ARROW if pointer.card is None else Colour.WHITE
        screen.write(x + 1, y, "►", style)
        screen.write(after, y, "◄", style)


def _prospect(best: Served | None) -> tuple[str, int]:
    """The most that a card can do, in three characters."""
    if not best or isinstance(best.move, ToBar):
        return "", Theme.FAINT
    if isinstance(best.move, Swap):
        return "↔", Theme.GOOD
    return f"{best.points:+}", points_style(best.points)
