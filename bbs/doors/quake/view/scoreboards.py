"""The scores in full: over the game at a key, when choosing a team, and when the match is over."""

from collections.abc import Sequence

from bbs.ansi import Box, Colour, Screen, Theme, block_letters, clip, panel, popup, write_markup
from bbs.doors.kit import Goal
from bbs.doors.quake.rules.level import Direction
from bbs.doors.quake.rules.pieces import Player, Team
from bbs.doors.quake.rules.world import World
from bbs.doors.quake.view import sprites
from bbs.doors.quake.view.sidebar import rich_list
from bbs.ui import (
    Choice,
    Choices,
    Column,
    Content,
    DataTable,
    Details,
    Heading,
    Paragraph,
    TableRow,
    Tone,
)

_MAX_ROWS = 16
_HONOURS_ROWS = 3
_TABLE = Box(0, 4, 54, 19)
_VAULT = Box(54, 4, 26, 19)
_PODIUM = {"1st": 8, "2nd": 0, "3rd": 16}
_TALLEST_STACK = 11
_TEAM_LETTERS = {
    Team.RED: (Colour.WHITE, Colour.BRIGHT_RED, Colour.RED),
    Team.BLUE: (Colour.WHITE, Colour.BRIGHT_BLUE, Colour.BLUE),
}


def _name(screen: Screen, x: int, y: int, player: Player, width: int, style: int) -> None:
    screen.rows[y][x], screen.rows[y][x + 1] = sprites.badge(player)
    screen.write(x + 3, y, clip(player.name, width), style)


def _team_totals(screen: Screen, x: int, y: int, width: int, world: World) -> None:
    for side, team in enumerate(Team):
        total = f"{team} team ${world.team_score(team)}".center(width // 2)
        screen.write(x + side * (width // 2), y, total, sprites.TEAM_UNIFORMS[team])


def draw_scores(screen: Screen, world: World, viewer: Player | None) -> None:
    """Thefts are left out, since they may be anonymous."""
    players = rich_list(world)[:_MAX_ROWS]
    teams = bool(world.rules.teamplay)
    inside = popup(screen, 38, len(players) + teams, "Team scores" if teams else "Scores")
    if teams:
        _team_totals(screen, inside.x, inside.y, inside.width, world)
    for rank, player in enumerate(players, 1):
        y = inside.y + teams + rank - 1
        mine = player is viewer
        screen.write(inside.x, y, f"{'►' if mine else ' '}{rank:>2}", Theme.LABEL)
        _name(screen, inside.x + 4, y, player, 20, Theme.STRONG if mine else Theme.TEXT)
        if mine and not teams:
            screen.rows[y][inside.x + 4 : inside.x + 6] = sprites.SELVES[Direction.EAST]
        screen.write(inside.x + 30, y, f"${player.score}".rjust(8), Colour.YELLOW)


def draw_team_choice(screen: Screen, world: World) -> None:
    """Draws the two teams side by side."""
    screen.clear()
    heading = block_letters("PICK A TEAM")
    screen.paste(heading, (80 - heading.width) // 2, 0)
    for number, team in enumerate(Team, 1):
        box = Box(39 * number - 37, 4, 37, 16)
        inside = panel(screen, box, f"{number}  Join {team} team", _TEAM_LETTERS[team][1])
        letters = block_letters(team, _TEAM_LETTERS[team])
        screen.paste(letters, inside.x, inside.y + 1)
        total = f"${world.team_score(team)}".rjust(8)
        screen.write(inside.x + inside.width - 8, inside.y + 2, total, Colour.YELLOW)
        members = [player for player in rich_list(world) if player.team is team]
        for y, player in zip(range(inside.y + 5, box.y + box.height - 1), members, strict=False):
            _name(screen, inside.x, y, player, 20, Theme.TEXT)
    prompt = "Press {C}1{w} for Red, {C}2{w} for Blue, or {C}Enter{w} for the team that needs you."
    write_markup(screen, 8, 21, prompt)


def team_choice_content(world: World) -> Content:
    """What `draw_team_choice` draws."""
    teams = []
    for number, team in enumerate(Team, 1):
        names = ", ".join(player.name for player in rich_list(world) if player.team is team)
        teams.append(Choice(f"Join {team} team", str(number), f"${world.team_score(team)} {names}"))
    either = Choice("Either", "enter", "the team that needs you")
    return [Heading("Pick a team"), Choices([*teams, either], look="menu")]


def standings_content(world: World, viewer: Player | None, goal: Goal | None) -> Content:
    """What the end of a match shows."""
    players = rich_list(world)[:_MAX_ROWS]
    rows = [
        TableRow(
            [f"{rank} {player.name}", f"${player.score}", str(player.tally.kills)],
            Tone.GOOD if player is viewer else Tone.PLAIN,
        )
        for rank, player in enumerate(players, 1)
    ]
    columns = Column("Player"), Column("Money", right=True), Column("Kills", right=True)
    teams = Team if world.rules.teamplay else ()
    facts = {f"{team} team": f"${world.team_score(team)}" for team in teams}
    if players:
        facts |= _honours(players)
    if goal and viewer and goal.marks:
        facts["Your medal"] = goal.target(viewer.score)
    return [
        Heading(_verdict(world)[0], world.level.title),
        DataTable(columns, rows),
        Details(list(facts.items())),
        Paragraph("The next match starts in a few seconds.", Tone.LABEL),
    ]


def _verdict(world: World) -> tuple[str, tuple[Colour, ...]]:
    gold = (Colour.WHITE, Colour.YELLOW, Colour.BROWN)
    if world.rules.teamplay:
        poorer, richer = sorted(Team, key=world.team_score)
        tied = world.team_score(poorer) == world.team_score(richer)
        return ("A dead heat", gold) if tied else (f"{richer} team wins", _TEAM_LETTERS[richer])
    ranked = rich_list(world)
    if not ranked or (len(ranked) > 1 and ranked[0].score == ranked[1].score):
        return "A dead heat", gold
    return f"{ranked[0].name} wins", gold


def standings(world: World) -> Screen:
    """The end of a match. It is the same for everyone, and so is drawn once."""
    screen = Screen(80, 23)
    (verdict, colours) = _verdict(world)
    heading = block_letters(verdict, colours)
    if heading.width > screen.width:
        heading = block_letters("Payday", colours)
    screen.paste(heading, (screen.width - heading.width) // 2, 0)
    if world.rules.teamplay:
        _team_totals(screen, 20, 3, 40, world)
    else:
        screen.centre(3, verdict, Theme.LABEL)
    inside = panel(screen, _TABLE, f"Standings: {world.level.title}")
    screen.write(inside.x + 25, inside.y, "Money  Kills Deaths Stole", Theme.LABEL)
    players = rich_list(world)[:_MAX_ROWS]
    for rank, player in enumerate(players, 1):
        y = inside.y + rank
        tally = player.tally
        screen.write(inside.x, y, f"{rank:>2}", Theme.LABEL)
        _name(screen, inside.x + 3, y, player, 17, Theme.STRONG)
        screen.write(inside.x + 23, y, f"${player.score}".rjust(7), Colour.YELLOW)
        loot = f"${tally.loot}" if tally.loot else "-"
        screen.write(inside.x + 30, y, f"{tally.kills:>7}{tally.deaths:>7}{loot:>6}", Theme.TEXT)
    _draw_honours(screen, inside, players)
    _draw_stacks(screen, panel(screen, _VAULT, "The takings"), players[:3])
    return screen


def _honours(players: list[Player]) -> dict[str, str]:
    thief = max(players, key=lambda player: player.tally.biggest_heist)
    killer = max(players, key=lambda player: player.tally.kills)
    heist = thief.tally.biggest_heist
    kills = killer.tally.kills
    return {
        "Biggest heist": f"{thief.name}, ${heist}" if heist else "no money was stolen",
        "Most kills": f"{killer.name}, {kills}, worth $0" if kills else "nobody was hurt",
    }


def _draw_honours(screen: Screen, inside: Box, players: list[Player]) -> None:
    if not 0 < len(players) <= _MAX_ROWS - 4:
        return
    y = inside.y + inside.height - _HONOURS_ROWS
    screen.write(inside.x, y, "─" * inside.width, Theme.FAINT)
    for row, (honour, holder) in enumerate(_honours(players).items(), y + 1):
        screen.write(inside.x, row, honour, Theme.LABEL)
        screen.write(inside.x + 15, row, holder, Theme.STRONG)


def _draw_stacks(screen: Screen, inside: Box, best: list[Player]) -> None:
    """A podium of coins, with the winner's stack in the middle."""
    floor = inside.y + inside.height - 2
    most = max((p.score for p in best), default=0) or 1
    screen.write(inside.x, floor, "▀" * inside.width, Theme.FAINT)
    for (place, column), player in zip(_PODIUM.items(), best, strict=False):
        x = inside.x + column
        coins = -(-player.score * _TALLEST_STACK // most)
        for coin in range(coins):
            lean = (coin * coin + x) % 5 == 0
            screen.write(x + lean, floor - 1 - coin, "▀▀▀▀▀", Colour.YELLOW.on(Colour.BROWN))
            screen.write(x + lean + 1, floor - 1 - coin, "▀", Colour.WHITE.on(Colour.BROWN))
        top = floor - 1 - coins
        screen.rows[top][x + 2], screen.rows[top][x + 3] = sprites.badge(player)
        screen.write(x, top - 1, f"${player.score}".center(6), Colour.YELLOW)
        screen.write(x, floor + 1, place.center(6), Theme.LABEL)


def draw_standings(
    screen: Screen, prepared: Screen, world: World, viewer: Player | None, next_up: str
) -> None:
    """Draws the final standings, with the viewer marked and what comes next."""
    screen.paste(prepared)
    shown = rich_list(world)[:_MAX_ROWS]
    if viewer in shown:
        screen.write(_TABLE.x + 1, _TABLE.y + 2 + shown.index(viewer), "►", Theme.HEADING)
    screen.write(_TABLE.x + 2, _TABLE.y + _TABLE.height - 1, f" {next_up} ", Theme.KEY)


def draw_medals(screen: Screen, world: World, target: str, notes: Sequence[str]) -> None:
    """Adds the viewer's next target to the standings, and `notes` too if the table has room."""
    screen.write(_VAULT.x + 2, _VAULT.y + _VAULT.height - 1, f" {target} ", Theme.HEADING)
    top = _TABLE.y + _TABLE.height - 1 - _HONOURS_ROWS - len(notes)
    if _TABLE.y + 2 + len(rich_list(world)) <= top:
        for y, note in enumerate(notes, top):
            screen.write(_TABLE.x + 2, y, note, Theme.HEADING)
