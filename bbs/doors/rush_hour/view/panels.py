"""The windows that open over the map."""

from collections.abc import Sequence

from bbs.ansi import Box, Colour, Screen, Theme, block_letters, clip, popup, wrap, write_markup
from bbs.doors.kit import Standing
from bbs.doors.rush_hour.maps.plan import FIRST_MINUTE, time_of_day
from bbs.doors.rush_hour.rules.game import (
    CHANGER_FAILS,
    MAX_QUEUE,
    MINUTES_A_BAR,
    TOW_PENALTY,
    Game,
    Outcome,
)
from bbs.doors.rush_hour.rules.peak import STARTS, WRECK_MINUTES, Kind, Peak, Stage
from bbs.ui import (
    Column,
    Content,
    DataTable,
    Handle,
    Markup,
    Paragraph,
    Section,
    TableRow,
    Tone,
    Words,
)

ABOUT_VECTORS = "Each game second picks one of these at random."
_GRAPH_ROWS = 12
_ROWS_A_MARK = 3
_BARS = 24
_BARS_A_LABEL = 6
_TOP = 15
_WRECK_IS_FELT_FOR = WRECK_MINUTES + 2
"""Game minutes: its queue outlasts it."""


def _sum_line(game: Game) -> str:
    if isinstance(game, Peak):
        lost = game.waiting_points + game.towed * TOW_PENALTY
        return (
            f"{{c}}Score {{Y}}{game.score}{{w}} = {{W}}{game.delivered}{{w}} cars + "
            f"{{W}}{game.bonus}{{w}} bonus - {{W}}{lost}{{w}} waits and tows"
        )
    return (
        f"{{c}}Score {{Y}}{game.score}{{w}} = {{W}}{game.waiting_points}{{w}} for waiting + "
        f"{{W}}{game.towed * TOW_PENALTY}{{w}} for {game.towed} towed"
    )


def _round_up(value: int) -> int:
    """To the next of 1, 2, 5, 10, 15, 20, 25, ... , 100, 150, 200, ..."""
    if value <= 2:
        return max(value, 1)
    step = 5 if value <= 100 else 50
    return -(-value // step) * step


def graph_content(game: Game) -> Content:
    """What the graph's window holds."""
    first_minute = STARTS if isinstance(game, Peak) else FIRST_MINUTE
    rows = [
        TableRow([time_of_day(first_minute + number * MINUTES_A_BAR), str(moving), str(waiting)])
        for number, (moving, waiting) in enumerate(game.bars)
    ]
    table = DataTable([Column("From"), Column("Moving"), Column("Waiting")], rows)
    return [Section("Score and traffic density", [Markup(_sum_line(game)), table])]


def draw_graph(screen: Screen, game: Game) -> None:
    """Draws the window with the score and the graph of traffic."""
    inside = popup(screen, 56, _GRAPH_ROWS + 5, "Score and traffic density")
    write_markup(screen, inside.x, inside.y, _sum_line(game))
    first_minute = STARTS if isinstance(game, Peak) else FIRST_MINUTE
    marks = _GRAPH_ROWS // _ROWS_A_MARK
    a_mark = _round_up(-(-max(map(sum, game.bars), default=0) // marks))
    left = inside.x + 6
    floor = inside.y + _GRAPH_ROWS + 2
    for row in range(1, _GRAPH_ROWS + 1):
        screen.write(left - 1, floor - row, "│", Theme.LABEL)
        if row % _ROWS_A_MARK == 0:
            screen.write(inside.x, floor - row, f"{row // _ROWS_A_MARK * a_mark:>4} ┤", Theme.LABEL)
            screen.write(left, floor - row, "· " * _BARS, Theme.FAINT)
    screen.write(inside.x, floor, "   0 └" + "──" * _BARS, Theme.LABEL)
    for bar in range(0, _BARS + 1, _BARS_A_LABEL):
        clock = time_of_day(first_minute + bar * MINUTES_A_BAR)
        screen.write(left + 2 * bar - 3, floor + 1, clock, Theme.LABEL)
    for number, (moving, waiting) in enumerate(game.bars):
        height = -(-(moving + waiting) * _ROWS_A_MARK // a_mark)
        held = round(height * waiting / (moving + waiting or 1))
        screen.fill(Box(left + 2 * number, floor - height, 2, height), "█", Theme.GOOD)
        screen.fill(Box(left + 2 * number + 1, floor - height, 1, height), "▌", Theme.GOOD)
        screen.fill(Box(left + 2 * number, floor - held, 1, held), "▒", Colour.RED.on(Colour.BROWN))
        screen.fill(Box(left + 2 * number + 1, floor - held, 1, held), "▌", Colour.RED)
    legend = "{G}█{w} cars moving  {ry}▒{w} cars waiting   {K}a bar every 5 minutes"
    write_markup(screen, inside.x, floor + 2, legend)


def top_15(title: str, leaders: Sequence[Standing], handle: str, *, low_wins: bool) -> Content:
    """The table's window, with the place of the member called `handle` picked out."""
    rule = f"The {'lowest' if low_wins else 'highest'} score wins."
    rows = []
    for leader in leaders:
        is_own = leader.handle == handle
        tone = Tone.HEADING if leader.rank == 1 else Tone.STRONG
        place = f"{leader.rank}{'►' if is_own else ' '}"
        cells: list[Words] = [place, Handle(leader.handle), f"{leader.score:,}"]
        rows.append(TableRow(cells, Tone.GOOD if is_own else tone))
    for rank in range(len(leaders) + 1, _TOP + 1):
        rows.append(TableRow([f"{rank} ", "· " * 17, ""], Tone.FAINT))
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


def verdict(game: Game) -> str:
    """How a finished game ended, in a sentence."""
    if game.outcome is Outcome.BACKED_UP:
        port = game.worst_port.name
        return (
            f"At {time_of_day(game.minute)}, {game.worst_queue} cars were backed up at port "
            f"{port}. More than {MAX_QUEUE} ends the game."
        )
    if game.outcome is Outcome.STILL_WAITING:
        return f"At 9:01, {game.waiting} cars were still waiting. The most is {game.last_waiting}."
    if game.outcome is Outcome.STILL_DRIVING:
        most = game.last_on_screen
        return f"At 9:01, {len(game.cars)} cars were still on screen. The most is {most}."
    now = time_of_day(game.minute)
    return f"It is {now}, and {game.delivered:,} drivers got where they were going."


def _left_a_wreck(game: Peak) -> bool:
    return any(
        0 < game.minute - each.minute <= _WRECK_IS_FELT_FOR
        for each in game.incidents
        if each.kind is Kind.BREAKDOWN and each.stage is not Stage.HANDLED
    )


def _advice(game: Game) -> str:
    """For the next try, from how this one was lost."""
    if game.gridlocks():
        return "Gridlock never clears: take the truck and tow a car."
    if game.outcome is not Outcome.BACKED_UP:
        if any(light.green is not None for light in game.lights):
            return "Near the end, Space L A Enter turns the lights off."
        return "Use the lights to clear the queues before they go off."
    if isinstance(game, Peak) and _left_a_wreck(game):
        return "A wreck blocked a lane. Arrows drive the truck; ASWZ tow."
    if any(surge.port == game.town.ports.index(game.worst_port) for surge in game.surges_within(0)):
        return "A surge needs about three quarters of its light's green."
    if game.minute <= CHANGER_FAILS:
        return "Until 8:01, timers can do the work: Space, then C."
    return "Keep the lights changing, and favour a port that blinks."


def _incident_line(game: Peak) -> str:
    def handled(kind: Kind) -> str:
        dealt = [each.stage for each in game.incidents if each.kind is kind]
        return f"{dealt.count(Stage.HANDLED)} of {len(dealt)}"

    return f"Ambulances: {handled(Kind.AMBULANCE)}. Wrecks towed: {handled(Kind.BREAKDOWN)}."


def verdict_content(game: Game) -> Content:
    """What the window that `draw_verdict` draws holds."""
    blocks = [Paragraph(verdict(game), Tone.STRONG), Markup(_sum_line(game))]
    if isinstance(game, Peak):
        blocks.append(Paragraph(_incident_line(game)))
    if game.outcome is Outcome.WON:
        return [Section("All clear!", blocks)]
    return [Section("Jammed!", [*blocks, Paragraph(_advice(game), Tone.HEADING)])]


def draw_verdict(screen: Screen, game: Game) -> Box:
    """Draws the window at the end of a game, and returns its inside."""
    won = game.outcome is Outcome.WON
    inside = popup(screen, 60, 10 if won else 12, clip(game.town.layout.title, 40))
    if won:
        letters = block_letters("ALL CLEAR!", (Colour.WHITE, Colour.BRIGHT_GREEN, Colour.GREEN))
    else:
        letters = block_letters("JAMMED!", (Colour.YELLOW, Colour.BRIGHT_RED, Colour.RED))
    screen.paste(letters, inside.x + (inside.width - letters.width) // 2, inside.y + 1)
    for row, line in enumerate(wrap(verdict(game), inside.width)):
        screen.centre(inside.y + 5 + row, line, Theme.STRONG)
    write_markup(
        screen, inside.x + (3 if isinstance(game, Peak) else 9), inside.y + 8, _sum_line(game)
    )
    if isinstance(game, Peak):
        screen.centre(inside.y + 9, _incident_line(game), Theme.TEXT)
    elif not won:
        screen.centre(inside.y + 9, "Only a game that gets through is ranked.", Theme.TEXT)
    if not won:
        screen.centre(inside.y + 11, _advice(game), Theme.HEADING)
    return inside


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


def average_of(vectors: Sequence[int]) -> str:
    """What the vectors come to, in a sentence."""
    return f"That is {sum(vectors) / len(vectors):.1f} new cars a second."
