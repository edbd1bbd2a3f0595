"""The waiters: the viewer's tray under the floor, and their rivals down the side."""

from bbs.ansi import Box, Colour, Screen, Theme, clip, wrap, write_markup
from bbs.doors.worldbar.opponents import BY_NAME
from bbs.doors.worldbar.pointer import Pointer
from bbs.doors.worldbar.rules import Guest, Served, Swap, ToBar
from bbs.doors.worldbar.view.cards import ARROW, BADGES, POINTED, card, points_style
from bbs.doors.worldbar.view.close_up import draw_close_up, table_in_focus
from bbs.doors.worldbar.view.layout import CLOSE_UP, SIDE, TRAY_ROW
from bbs.doors.worldbar.view.lineup import portrait
from bbs.doors.worldbar.view.scene import Scene

_NAME_WIDTH = 13
_CARDS_X = 22
_CARD_WIDTH = 7
_TERMS = Box(57, TRAY_ROW, 23, 2)
_RIVAL_ROWS = 4
REMARK = Box(SIDE.x, SIDE.y + _RIVAL_ROWS + 1, SIDE.width, 3)


def draw_tray(screen: Screen, scene: Scene) -> None:
    """Draws the viewer's name, score, next target and cards, and the game's terms."""
    _draw_name(screen, 0, TRAY_ROW, scene, scene.viewer)
    _draw_score(screen, _NAME_WIDTH + 1, TRAY_ROW, scene, scene.viewer)
    screen.write(1, TRAY_ROW + 1, scene.target(scene.total), Theme.LABEL)
    for place, guest in enumerate(scene.hand(scene.viewer)):
        _draw_card(screen, place, guest, scene.pointer)
    if not scene.game.ending:
        _draw_terms(screen, scene)


def draw_side(screen: Screen, scene: Scene) -> None:
    """Draws the other waiters and the close-up. A lone computer shows its face while it serves."""
    rivals = scene.rivals
    for row, number in enumerate(rivals):
        _draw_rival(screen, SIDE.y + row * _RIVAL_ROWS, scene, number)
    opponent = BY_NAME.get(scene.staff[rivals[0]].computer or "") if len(rivals) == 1 else None
    if opponent:
        remark = opponent.remark(scene.game, rivals[0])
        for row, line in enumerate(wrap(remark and f'"{remark}"', REMARK.width), REMARK.y):
            screen.write(REMARK.x, row, line.center(REMARK.width), Theme.LABEL)
    if opponent and (scene.game.ending or scene.game.serving != scene.viewer):
        screen.paste(portrait(opponent), CLOSE_UP.x, CLOSE_UP.y)
    elif table := table_in_focus(scene):
        top = max(CLOSE_UP.y, SIDE.y + len(rivals) * _RIVAL_ROWS)
        space = CLOSE_UP._replace(y=top, height=TRAY_ROW - top)
        draw_close_up(screen, space, scene, table)


def _draw_rival(screen: Screen, y: int, scene: Scene, number: int) -> None:
    """Two guests to a row, with the score in the sixth place."""
    _draw_name(screen, SIDE.x, y, scene, number)
    for place, guest in enumerate(scene.hand(number)):
        if guest:
            screen.paste(card(guest), SIDE.x + 1 + place % 2 * 7, y + 1 + place // 2)
    _draw_score(screen, SIDE.x + 8, y + 3, scene, number)


def _draw_name(screen: Screen, x: int, y: int, scene: Scene, number: int) -> None:
    name, away, _ = scene.staff[number]
    serving = number == scene.game.serving and not scene.game.ending
    waiter = scene.game.waiters[number]
    notes = {" out": waiter.withdrawn, " away": away, " pass": waiter.passed and not serving}
    note = next((word for word, applies in notes.items() if applies), "")
    label = clip(name, _NAME_WIDTH - 1 - len(note)) + note
    screen.write(x, y, *BADGES[number])
    text = f"{'►' if serving else ' '}{label}".ljust(_NAME_WIDTH)
    screen.write(x + 1, y, text, Theme.CHOSEN if serving else Theme.STRONG)


def _draw_score(screen: Screen, x: int, y: int, scene: Scene, number: int) -> None:
    screen.write(x, y, f"{scene.points(number):>4} ", Theme.FIELD)


def _draw_card(screen: Screen, place: int, guest: Guest | None, pointer: Pointer | None) -> None:
    x, y = _CARDS_X + place * _CARD_WIDTH, TRAY_ROW
    if not guest:
        screen.write(x + 1, y + 1, "···", Theme.FAINT)
        return
    screen.paste(card(guest, upright=True), x + 1, y)
    if not pointer:
        return
    advised = pointer.tip and pointer.tip[0].move.card == place
    screen.write(x, y, str(place + 1), POINTED if advised else Theme.KEY)
    screen.target(Box(x, y, _CARD_WIDTH - 1, 2), str(place + 1))
    if pointer.priced:
        screen.write(x + 3, y, *_prospect(pointer.best(place)))
    if place in (pointer.card, pointer.target):
        style = ARROW if pointer.card is None else Colour.WHITE
        screen.write(x, y + 1, "►", style)
        screen.write(x + 4, y + 1, "◄", style)


def _prospect(best: Served | None) -> tuple[str, int]:
    """The most that a card can do, in three characters."""
    if not best:
        return "", Theme.FAINT
    if isinstance(best.move, ToBar):
        return "bar", Theme.LABEL
    if isinstance(best.move, Swap):
        return "↔", Theme.GOOD
    return f"{best.points:+}", points_style(best.points)


def _draw_terms(screen: Screen, scene: Scene) -> None:
    x, y, width, _ = _TERMS
    game = scene.game
    terms = scene.title or f"{game.rules.name} rules"
    if scene.coached or scene.bronze_at_most:
        terms = "Bronze at most"
    screen.write(x, y, f"{terms} ".rjust(width), Theme.LABEL)
    if game.turns_left is not None:
        left = "Last turn" if game.turns_left == 1 else f"{game.turns_left} turns left"
        screen.write(x, y + 1, f"{left} ".rjust(width), Theme.HEADING)
    elif scene.coached is not None:
        screen.target(_TERMS, "c")
        text = "sends the coach home" if scene.coached else "calls the coach"
        write_markup(screen, x + width - len(text) - 3, y + 1, f"{{C}}C {{w}}{text}")
