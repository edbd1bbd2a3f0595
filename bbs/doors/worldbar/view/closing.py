"""The bill at closing time, over the room as it was left."""

from bbs.ansi import Box, Colour, Screen, Theme, block_letters, clip, panel, write_markup
from bbs.doors.worldbar.view.cards import BADGES
from bbs.doors.worldbar.view.layout import DETAIL_ROW, FLOOR
from bbs.doors.worldbar.view.scene import Scene

_NEON = (Colour.YELLOW,)


def draw_closing(screen: Screen, scene: Scene) -> None:
    """Draws the verdict and each waiter's sums."""
    game = scene.game
    assert game.ending
    bill = Box(2, 4, FLOOR.width - 4, 8 + len(game.waiters))
    x, y, width, _ = panel(screen, bill, f"Closing time. {game.ending.value}")
    letters = block_letters(_verdict(scene), _NEON)
    screen.paste(letters, x + (width - letters.width) // 2, y + 1)
    screen.write(x + 23, y + 5, "Served  In hand   Total", Theme.LABEL)
    totals = game.totals
    ranking = sorted(range(len(totals)), key=lambda n: (game.waiters[n].withdrawn, -totals[n]))
    for row, number in enumerate(ranking, y + 6):
        waiter = game.waiters[number]
        (name, away, _) = scene.staff[number]
        style = Theme.STRONG if number == scene.viewer else Theme.TEXT
        screen.write(x, row, *BADGES[number])
        screen.write(x + 2, row, clip(name, 20), style)
        screen.write(x + 23, row, f"{waiter.points:>6}{-game.penalty(waiter):>9}", style)
        screen.write(x + 38, row, f"{totals[number]:>8}", Theme.HEADING)
        remarks = {"Winner": number in game.winners, "forfeit": waiter.withdrawn, "away": away}
        remark = next((word for word, applies in remarks.items() if applies), "")
        screen.write(x + 48, row, remark, Theme.GOOD)
    if not scene.staff[scene.viewer].computer:
        # The board's row of keys is covered by news of ranks and ratings just now.
        write_markup(screen, 1, DETAIL_ROW, "{C}Enter{w} go on")


def _verdict(scene: Scene) -> str:
    winners = scene.game.winners
    if scene.viewer not in winners or scene.staff[scene.viewer].computer:
        return "Closed"
    return "You win!" if len(winners) == 1 else "A tie!"
