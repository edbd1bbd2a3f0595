"""The windows that open over the map."""

from collections.abc import Sequence

from bbs.ansi import Box, Colour, Screen, Theme, block_letters, popup, write_markup
from bbs.doors.kit import Standing
from bbs.doors.rush_hour.maps.plan import time_of_day
from bbs.doors.rush_hour.results.verdict import sum_line
from bbs.doors.rush_hour.rules.game import MINUTES_A_BAR, Game
from bbs.doors.rush_hour.rules.morning import Morning
from bbs.ui import (
    Column,
    Content,
    DataTable,
    Handle,
    Markup,
    Paragraph,
    Picture,
    Section,
    TableRow,
    Tone,
    Words,
)

ABOUT_VECTORS = "Each game second picks one of these at random."
_GRAPH_ROWS = 12
_GRAPH_WIDTH = 58
_GRAPH_HEIGHT = _GRAPH_ROWS + 5
_ROWS_A_MARK = 3
_GRAPH_COLUMNS = 48
_COLUMNS_A_LABEL = 12
_BARS_IN_A_MORNING = 24
_BARS_IN_A_PEAK = 8
_TOP = 15


def _round_up(value: int) -> int:
    """To the next of 1, 2, 5, 10, 15, 20, 25, ... , 100, 150, 200, ..."""
    if value <= 2:
        return max(value, 1)
    step = 5 if value <= 100 else 50
    return -(-value // step) * step


def graph_content(game: Game) -> Content:
    """What the graph's window holds."""
    first_minute = game.first_minute
    rows = [
        TableRow([time_of_day(first_minute + number * MINUTES_A_BAR), str(moving), str(waiting)])
        for number, (moving, waiting) in enumerate(game.bars)
    ]
    table = DataTable([Column("From"), Column("Moving"), Column("Waiting")], rows)
    inside = Box.centred(_GRAPH_WIDTH, _GRAPH_HEIGHT)
    graph = Picture(area=inside._replace(y=inside.y + 1, height=inside.height - 1))
    return [Section("Score and traffic density", [Markup(sum_line(game)), graph, table])]


def draw_graph(screen: Screen, game: Game) -> None:
    """Draws the window with the score and the graph of traffic."""
    inside = popup(screen, _GRAPH_WIDTH, _GRAPH_HEIGHT, "Score and traffic density")
    write_markup(screen, inside.x, inside.y, sum_line(game))
    first_minute = game.first_minute
    bars = _BARS_IN_A_MORNING if isinstance(game, Morning) else _BARS_IN_A_PEAK
    width = _GRAPH_COLUMNS // bars
    marks = _GRAPH_ROWS // _ROWS_A_MARK
    a_mark = _round_up(-(-max(map(sum, game.bars), default=0) // marks))
    left = inside.x + 6
    floor = inside.y + _GRAPH_ROWS + 2
    for row in range(1, _GRAPH_ROWS + 1):
        screen.write(left - 1, floor - row, "│", Theme.LABEL)
        if row % _ROWS_A_MARK == 0:
            screen.write(inside.x, floor - row, f"{row // _ROWS_A_MARK * a_mark:>4} ┤", Theme.LABEL)
            screen.write(left, floor - row, "· " * (_GRAPH_COLUMNS // 2), Theme.FAINT)
    screen.write(inside.x, floor, "   0 └" + "─" * _GRAPH_COLUMNS, Theme.LABEL)
    for bar in range(0, bars + 1, _COLUMNS_A_LABEL // width):
        clock = time_of_day(first_minute + bar * MINUTES_A_BAR)
        screen.write(left + width * bar - 3, floor + 1, clock, Theme.LABEL)
    for number, (moving, waiting) in enumerate(game.bars):
        height = -(-(moving + waiting) * _ROWS_A_MARK // a_mark)
        held = round(height * waiting / (moving + waiting or 1))
        x = left + width * number
        edge = x + width - 1
        screen.fill(Box(x, floor - height, width, height), "█", Theme.GOOD)
        screen.fill(Box(edge, floor - height, 1, height), "▌", Theme.GOOD)
        screen.fill(Box(x, floor - held, width, held), "▒", Colour.RED.on(Colour.BROWN))
        screen.fill(Box(edge, floor - held, 1, held), "▌", Colour.RED)
    legend = "{G}█{w} cars moving  {ry}▒{w} cars waiting   {K}a bar every 5 minutes"
    write_markup(screen, inside.x, floor + 2, legend)


def top_15(
    title: str, leaders: Sequence[Standing], handle: str, *, low_wins: bool, padded: bool
) -> Content:
    """The table's window, with the place of the member called `handle` picked out.

    If it is `padded`, the places that nobody has taken are rows of dots.
    """
    rule = f"The {'lowest' if low_wins else 'highest'} score wins."
    rows = []
    for leader in leaders:
        is_own = leader.handle == handle
        tone = Tone.HEADING if leader.rank == 1 else Tone.STRONG
        place = f"{leader.rank}{'►' if is_own else ' '}"
        cells: list[Words] = [place, Handle(leader.handle), f"{leader.score:,}"]
        rows.append(TableRow(cells, Tone.GOOD if is_own else tone))
    if padded:
        vacant = range(len(leaders) + 1, _TOP + 1)
        rows += [TableRow([f"{rank} ", "· " * 17, ""], Tone.FAINT) for rank in vacant]
    heading = Paragraph(
        f"{rule if leaders else 'Nobody has got through yet. Be first!'}\n", Tone.LABEL
    )
    columns = Column(width=3, right=True), Column(), Column(right=True)
    return [Section(f"Top 15: {title}", [heading, DataTable(columns, rows)], width=40)]


def draw_pause(screen: Screen, text: str) -> None:
    """Draws the window that says that the game is paused."""
    inside = popup(screen, max(len(text), 30), 5)
    letters = block_letters("PAUSED")
    screen.paste(letters, inside.x + (inside.width - letters.width) // 2, inside.y + 1)
    screen.centre(inside.y + 4, text, Theme.TEXT)


def draw_vectors(
    screen: Screen, inside: Box, vectors: Sequence[int], chosen: int | None = None
) -> None:
    """Ten columns, each with a stack of the cars that its vector adds. It takes 46 by 10."""
    screen.fill(inside)
    floor = inside.y + 6
    screen.write(inside.x, floor, "Cars", Theme.LABEL)
    screen.write(inside.x, floor + 1, "Vector", Theme.LABEL)
    for number, cars in enumerate(vectors):
        x = inside.x + 7 + 4 * number
        for level in range(min(cars, 5)):
            screen.write(x, floor - 1 - level, "▄█▄" if level < 4 else " ▲ ", Colour.BRIGHT_CYAN)
        figure = f"[{cars}]" if number == chosen else f" {cars} "
        screen.write(x, floor, figure, Theme.FIELD if number == chosen else Theme.STRONG)
        screen.write(x, floor + 1, f"{number + 1:^3}", Theme.LABEL)
    screen.write(inside.x, inside.y, ABOUT_VECTORS, Theme.TEXT)
    screen.write(inside.x, floor + 3, average_of(vectors), Theme.TEXT)


def vectors_in_words(vectors: Sequence[int], chosen: int | None) -> str:
    """In a row, with the chosen one in brackets."""
    return " ".join(f"[{cars}]" if at == chosen else str(cars) for at, cars in enumerate(vectors))


def average_of(vectors: Sequence[int]) -> str:
    """What the vectors come to, in a sentence."""
    return f"That is {sum(vectors) / len(vectors):.1f} new cars a second."
