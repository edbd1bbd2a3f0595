"""The bill at closing time, over the room as it was left."""

from bbs.ansi import Box, Colour, Screen, Theme, block_letters, clip, panel, write_markup
from bbs.doors.worldbar.rules import Game
from bbs.doors.worldbar.view.cards import BADGES
from bbs.doors.worldbar.view.layout import DETAIL_ROW, FLOOR, ORDER_ROW
from bbs.doors.worldbar.view.scene import Scene
from bbs.ui import Binding

GO_ON = Binding("enter esc", "go on")
CLOSED = "Closed"
_NEON = (Colour.YELLOW,)
_BILL_WIDTH = FLOOR.width - 2
_VERDICT_ROWS = 4


def draw_closing(screen: Screen, scene: Scene) -> None:
    """Draws the verdict, each waiter's sums, and the turns that cost the viewer most."""
    game = scene.game
    assert game.ending
    notes = _notes(scene)
    height = 2 + _VERDICT_ROWS + 1 + len(game.waiters) + len(notes)
    bill = Box(1, (FLOOR.height - height) // 2, _BILL_WIDTH, height)
    x, y, width, _ = panel(screen, bill, f"Closing time. {game.ending.value}")
    letters = block_letters(verdict(scene), _NEON)
    screen.paste(letters, x + (width - letters.width) // 2, y + _VERDICT_ROWS - letters.height)
    y += _VERDICT_ROWS
    _draw_sums(screen, x, y, scene)
    for row, (text, style) in enumerate(notes, y + 1 + len(game.waiters)):
        screen.write(x, row, clip(text, width), style)
    if not scene.staff[scene.viewer].computer:
        # The board's row of keys is covered by news of ranks and ratings just now.
        _draw_keys(screen, [GO_ON, *scene.closing_keys])
    if scene.falls_short:
        screen.write(1, ORDER_ROW, scene.hint, Theme.GOOD)


def ranking(game: Game) -> list[int]:
    """The waiters by their totals, with those who have withdrawn last."""
    totals = game.totals
    return sorted(range(len(totals)), key=lambda n: (game.waiters[n].withdrawn, -totals[n]))


def _draw_keys(screen: Screen, keys: list[Binding]) -> None:
    x = 1
    for key in keys:
        after = write_markup(screen, x, DETAIL_ROW, f"{{C}}{key.name}{{w}} {key.label}")
        screen.target(Box(x, DETAIL_ROW, after - x, 1), key.names[0])
        x = after + 2


def _draw_sums(screen: Screen, x: int, y: int, scene: Scene) -> None:
    game = scene.game
    screen.write(x + 23, y, "Served  In hand   Total", Theme.LABEL)
    totals = game.totals
    for row, number in enumerate(ranking(game), y + 1):
        waiter = game.waiters[number]
        style = Theme.STRONG if number == scene.viewer else Theme.TEXT
        screen.write(x, row, *BADGES[number])
        screen.write(x + 2, row, clip(scene.staff[number].name, 20), style)
        screen.write(x + 23, row, f"{waiter.points:>6}{-game.penalty(waiter):>9}", style)
        screen.write(x + 38, row, f"{totals[number]:>8}", Theme.HEADING)
        screen.write(x + 48, row, remark(scene, number), Theme.GOOD)


def remark(scene: Scene, number: int) -> str:
    """The word after a waiter's total, if there is one."""
    game = scene.game
    if len(game.waiters) > 1 and number in game.winners:
        if len(game.winners) > 1:
            return "Tied"
        no_medal = scene.goal and scene.goal.falls_short(game.totals[number])
        return "Ahead" if no_medal else "Winner"
    if game.waiters[number].withdrawn:
        return "forfeit"
    return "away" if scene.staff[number].away else ""


def _notes(scene: Scene) -> list[tuple[str, int]]:
    """The rows under the sums."""
    notes: list[tuple[str, int]] = []
    if medal := standing(scene):
        notes.append((medal, Theme.HEADING))
    if scene.lessons:
        notes.append((" The turns that cost you most ".center(_BILL_WIDTH - 4, "─"), Theme.LABEL))
    for lesson in scene.lessons:
        happened, better = lesson.lines
        notes += [(happened, Theme.STRONG), (f"  {better}", Theme.TEXT)]
    return notes


def standing(scene: Scene) -> str:
    """Such as "Bronze: 4 more for silver. The best play scores 41."."""
    total = scene.game.totals[scene.viewer]
    sentences = []
    if scene.result < total:
        return f"Bronze. With the coach, a game counts for {scene.result} at most."
    if scene.bronze_at_most and not scene.falls_short:
        return "Bronze. For silver, play without the coach."
    if scene.goal and (target := scene.goal.target(total)):
        medal = scene.goal.medal(total).word
        sentences.append("Gold!" if target == medal else f"{medal.capitalize()}: {target}.")
    if scene.best_score is not None:
        sentences.append(f"The best play scores {scene.best_score}.")
    return " ".join(sentences)


def verdict(scene: Scene) -> str:
    """What the neon sign says to the viewer."""
    game = scene.game
    if scene.staff[scene.viewer].computer or not scene.is_a_win:
        return CLOSED
    if len(game.waiters) > 1:
        return "You win!" if len(game.winners) == 1 else "A tie!"
    if game.totals[0] == scene.best_score:
        return "Perfect!"
    medal = scene.goal and scene.goal.medal(game.totals[0])
    return medal.word if medal else CLOSED
