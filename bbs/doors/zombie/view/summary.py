"""The farm's last screen: what it made, and a graph of its money."""

from collections.abc import Sequence
from dataclasses import dataclass

from bbs.ansi import Box, Colour, Screen, Theme, block_letters, half_blocks, panel
from bbs.doors.kit import Goal
from bbs.doors.zombie.rules.farm import Farm
from bbs.doors.zombie.rules.land import Ground
from bbs.doors.zombie.rules.seasons import FIRST_YEAR, date_of, season_of, year_of
from bbs.doors.zombie.view import medals
from bbs.doors.zombie.view.art import picture
from bbs.ui import Content, Details, Heading, Paragraph, Picture, Tone

_MONEY = (Theme.GOOD,)
_GRAPH = Box(12, 7, 65, 10)
_GRAPH_WITH_AXES = Box(1, 7, 78, 12)
_TOTALS_ROW = 19


@dataclass(frozen=True)
class Account:
    """How a farm of either kind did."""

    title: str
    measure: str
    dollars: int
    season: int
    summers: Sequence[int]
    invasions: Sequence[int]
    totals: Sequence[tuple[str, str]]


def account_of(farm: Farm) -> Account:
    """How the manual's farm did."""
    books = farm.books
    totals = (
        ("Harvests", f"${books.harvests:,}"),
        ("Good luck", f"${books.gifts:,}"),
        ("Seasons", f"{farm.season}"),
        ("Tax", f"${books.taxes:,}"),
        ("Hiring", f"${books.wages:,}"),
        ("Cells fouled", f"{farm.ground.count(Ground.FOULED)}"),
        ("Fights won", f"{books.fights_won} of {len(books.invasions)}"),
        ("Hands buried", f"{sum(farm.crew.buried)}"),
        ("Hands kept", f"{farm.crew.hands}"),
    )
    title = "Sold up" if farm.sold else "Enough is enough"
    return Account(title, "money", farm.money, farm.season, books.summers, books.invasions, totals)


def content(account: Account, goal: Goal) -> Content:
    """What `draw_account` shows."""
    worth = Paragraph(f"${account.dollars:,} by {date_of(account.season)}", Tone.STRONG)
    verdict = Paragraph(medals.verdict(goal, account.dollars))
    graph = Picture(area=_GRAPH_WITH_AXES)
    return [Heading(account.title), worth, verdict, graph, Details(account.totals)]


def draw_account(screen: Screen, account: Account, goal: Goal) -> None:
    """Draws the whole screen."""
    screen.targets.clear()
    screen.paste(picture(season_of(account.season).name.lower()))
    x, y, _, _ = panel(screen, Box(42, 0, 38, 7), account.title)
    screen.paste(block_letters(f"${account.dollars}", _MONEY), x, y)
    screen.write(x, y + 3, f"${account.dollars:,} by {date_of(account.season)}", Theme.STRONG)
    screen.write(x, y + 4, medals.verdict(goal, account.dollars), medals.ink(goal, account.dollars))
    panel(screen, Box(0, 6, 80, 17), f"Summary: the farm's {account.measure}")
    _draw_graph(screen, account)
    for place, (label, figure) in enumerate(account.totals):
        x = 3 + 26 * (place // 3)
        y = _TOTALS_ROW + place % 3
        screen.write(x, y, label, Theme.LABEL)
        screen.write(x + 13, y, figure.rjust(9), Theme.STRONG)


def _draw_graph(screen: Screen, account: Account) -> None:
    x, y, width, height = _GRAPH
    sums = account.summers
    if sums[-1] != account.dollars:
        sums = [*sums, account.dollars]
    most = max(*sums, 1)
    for column in range(width):
        money = sums[round(column * (len(sums) - 1) / (width - 1))]
        tall = max(1, round(money * 2 * height / most))
        for row in range(height):
            under = 2 * (height - 1 - row)
            screen.put(x + column, y + row, half_blocks(*(_shade(under + n, tall) for n in (2, 1))))
    screen.fill(Box(x - 1, y, 1, height), "│", Theme.FAINT)
    screen.write(x - 1, y + height, "└" + "─" * width, Theme.FAINT)
    for row, money in ((0, most), (height // 2, most // 2), (height - 1, 0)):
        screen.write(x - 11, y + row, f"${money:,}".rjust(9), Theme.LABEL)
    for season in account.invasions:
        screen.write(x + season * (width - 1) // account.season, y + height, "☻", Theme.BAD)
    screen.write(x, y + height + 1, str(FIRST_YEAR), Theme.LABEL)
    screen.write(x + width - 4, y + height + 1, str(year_of(account.season)), Theme.LABEL)
    if account.invasions:
        screen.write(x + width // 2 - 7, y + height + 1, "☻ zombies came", Theme.BAD)


def _shade(pixel: int, tall: int) -> Colour:
    if pixel == tall:
        return Colour.BRIGHT_GREEN
    return Colour.GREEN if pixel < tall else Colour.BLACK
