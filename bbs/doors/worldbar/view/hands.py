"""The waiters: the viewer's tray under the floor, and their rivals down the side."""

from collections.abc import Sequence

from bbs.ansi import Box, Colour, Screen, Theme, clip, wrap, write_markup
from bbs.doors.worldbar import coach
from bbs.doors.worldbar.opponents import BY_NAME
from bbs.doors.worldbar.pointer import Pointer
from bbs.doors.worldbar.rules import Guest, Served, Swap, ToBar
from bbs.doors.worldbar.view.cards import ARROW, BADGES, TILES, card, points_style
from bbs.doors.worldbar.view.layout import SIDE, TRAY_ROW
from bbs.doors.worldbar.view.lineup import portrait
from bbs.doors.worldbar.view.scene import Scene

_NAME_WIDTH = 13
_CARDS_X = 15
_CARD_WIDTH = 7
_COACH = Box(50, TRAY_ROW, 30, 2)
_RIVAL_ROWS = 5
_BUBBLE_LINES = 4
_SPEECH = Colour.BLACK.on(Colour.GREY)
_COACHING = Colour.BLACK.on(Colour.GREEN)
_RANKINGS = ("man woman", "man man woman", "man woman woman", "man man woman woman")


def draw_tray(screen: Screen, scene: Scene) -> None:
    """Draws the viewer's name, score and cards, with the coach beside them."""
    _draw_name(screen, 0, TRAY_ROW, scene, scene.viewer)
    _draw_score(screen, 1, TRAY_ROW + 1, scene, scene.viewer)
    for place, guest in enumerate(_hand(scene, scene.viewer)):
        _draw_card(screen, place, guest, scene.pointer)
    if not scene.game.ending:
        _draw_coach(screen, scene)


def draw_rivals(screen: Screen, scene: Scene) -> None:
    """Draws the other waiters. A lone computer gets its portrait and a remark."""
    rivals = [number for number in range(len(scene.staff)) if number != scene.viewer]
    x, y = SIDE.x, SIDE.y
    if len(rivals) == 1 and (opponent := BY_NAME.get(scene.staff[rivals[0]].computer or "")):
        _draw_rival(screen, y, scene, rivals[0])
        face = portrait(opponent)
        screen.paste(face, x, y + _RIVAL_ROWS - 1)
        remark = opponent.remark(scene.game, rivals[0])
        _draw_bubble(screen, y + face.height + _RIVAL_ROWS - 1, remark)
        return
    for row, number in enumerate(rivals):
        _draw_rival(screen, y + row * _RIVAL_ROWS, scene, number)
    if len(rivals) == 1:
        _draw_rankings(screen, x + 1, y + _RIVAL_ROWS + 2)


def _draw_rankings(screen: Screen, x: int, y: int) -> None:
    screen.write(x, y, "Tables seat", Theme.LABEL)
    for row, ranking in enumerate(_RANKINGS, y + 1):
        for place, tile in enumerate(ranking.split()):
            screen.paste(TILES.picture(tile), x + 3 * place, row)
    for row, line in enumerate(("for a point", "a head."), y + 1 + len(_RANKINGS)):
        screen.write(x, row, line, Theme.LABEL)


def _hand(scene: Scene, number: int) -> Sequence[Guest | None]:
    return scene.turn.hand if number == scene.game.serving else scene.game.waiters[number].hand


def _draw_rival(screen: Screen, y: int, scene: Scene, number: int) -> None:
    """Two guests to a row, with the score in the sixth place."""
    _draw_name(screen, SIDE.x, y, scene, number)
    for place, guest in enumerate(_hand(scene, number)):
        if guest:
            screen.paste(card(guest), SIDE.x + 1 + place % 2 * 7, y + 1 + place // 2)
    _draw_score(screen, SIDE.x + 8, y + 3, scene, number, brief=True)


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


def _draw_score(
    screen: Screen, x: int, y: int, scene: Scene, number: int, *, brief: bool = False
) -> None:
    waiter = scene.game.waiters[number]
    serving = number == scene.game.serving
    points = waiter.points + (scene.turn.points if serving else 0)
    x = screen.write(x, y, f"{points:>4} ", Theme.FIELD)
    last = scene.turn if serving and scene.turn.served else waiter.last_turn
    if last and not (brief or waiter.passed):
        screen.write(x + 1, y, f"{last.points:+}", Theme.LABEL)


def _draw_card(screen: Screen, place: int, guest: Guest | None, pointer: Pointer | None) -> None:
    x, y = _CARDS_X + place * _CARD_WIDTH, TRAY_ROW
    if not guest:
        screen.write(x + 1, y + 1, "···", Theme.FAINT)
        return
    screen.paste(card(guest, upright=True), x + 1, y)
    if not pointer:
        return
    screen.write(x, y, str(place + 1), Theme.KEY)
    screen.target(Box(x, y, _CARD_WIDTH - 1, 2), str(place + 1))
    if pointer.coached:
        screen.write(x + 3, y, *_prospect(pointer.best(place)))
    if place in (pointer.card, pointer.target):
        style = ARROW if pointer.card is None else Colour.WHITE
        screen.write(x, y + 1, "►", style)
        screen.write(x + 4, y + 1, "◄", style)


def _prospect(best: Served | None) -> tuple[str, int]:
    """The most that a card can do, in three characters."""
    if not best or isinstance(best.move, ToBar):
        return "", Theme.FAINT
    if isinstance(best.move, Swap):
        return "↔", Theme.GOOD
    return f"{best.points:+}", points_style(best.points)


def _draw_coach(screen: Screen, scene: Scene) -> None:
    x, y, width, height = _COACH
    if scene.coached is not None:
        screen.target(_COACH, "c")
    if scene.coached and scene.pointer:
        screen.fill(_COACH, " ", _COACHING)
        for row, line in enumerate(wrap(coach.advice(scene.game, scene.pointer), width - 2), y):
            screen.write(x + 1, row, line, _COACHING)
        return
    screen.write(x, y, f"{scene.game.rules.name} rules ".rjust(width), Theme.LABEL)
    if scene.coached is not None:
        text = "sends the coach home" if scene.coached else "calls the coach"
        write_markup(screen, x + width - len(text) - 3, y + height - 1, f"{{C}}C {{w}}{text}")


def _draw_bubble(screen: Screen, y: int, text: str) -> None:
    lines = wrap(text, SIDE.width - 2)[:_BUBBLE_LINES] if text else []
    if lines:
        screen.write(SIDE.x, y, "▄▄█" + "▄" * (SIDE.width - 3), Colour.GREY)
        screen.write(SIDE.x, y + len(lines) + 1, "▀" * SIDE.width, Colour.GREY)
    for row, line in enumerate(lines, y + 1):
        screen.write(SIDE.x, row, line.center(SIDE.width), _SPEECH)
