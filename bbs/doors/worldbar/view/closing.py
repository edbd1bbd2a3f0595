"""The bill at closing time, under the room as it was left."""

from bbs.ansi import Box, Colour, Screen, Theme, block_letters, clip, panel, write_markup
from bbs.doors.worldbar.view.cards import BADGES
from bbs.doors.worldbar.view.scene import Scene

_BILL = Box(0, 16, 80, 7)
_BANNER = Box(1, 0, 65, 3)
_ONWARD_AT = (64, 22)
_NEON = (Colour.YELLOW,)


def draw_closing(screen: Screen, scene: Scene) -> None:
    game = scene.game
    assert game.ending
    _draw_banner(screen, scene)
    x, y, _, _ = panel(screen, _BILL, f"Closing time. {game.ending.value}")
    screen.write(x + 26, y, "Served   Left in hand    Total", Theme.LABEL)
    totals = game.totals
    ranking = sorted(range(len(totals)), key=lambda number: -totals[number])
    for row, number in enumerate(ranking, y + 1):
        waiter, (name, away) = game.waiters[number], scene.staff[number]
        style = Theme.STRONG if number == scene.viewer else Theme.TEXT
        screen.write(x + 1, row, *BADGES[number])
        screen.write(x + 3, row, clip(name, 20), style)
        screen.write(x + 26, row, f"{waiter.points:>6}{-game.penalty(waiter):>15}", style)
        screen.write(x + 47, row, f"{totals[number]:>9}", Theme.HEADING)
        remarks = ["Winner"] * (number in game.winners) + ["away"] * away
        screen.write(x + 59, row, ", ".join(remarks), Theme.GOOD)
    # The board's row of keys is covered by news of ranks and ratings just now.
    write_markup(screen, *_ONWARD_AT, " {C}Enter{w} go on ")


def _draw_banner(screen: Screen, scene: Scene) -> None:
    winners = scene.game.winners
    verdict = "You win!" if len(winners) == 1 else "A tie!"
    letters = block_letters(verdict if scene.viewer in winners else "Closed", _NEON)
    screen.fill(_BANNER)
    screen.paste(letters, _BANNER.x + (_BANNER.width - letters.width) // 2, 0)
