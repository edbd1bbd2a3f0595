"""The league table of boards."""

from bbs.ansi import Box, Colour, Theme, clip, panel, wrap
from bbs.board.pages import Binding, Company, List, draw_heading
from bbs.board.services.league import RULE, BoardStanding, league
from bbs.features.boards.podium import MEDALS, draw_podium
from bbs.text import Refused, counted

_TABLE, _DETAIL = Box(0, 10, 80, 8), Box(0, 18, 80, 5)
_BAR_X, _BAR_WIDTH = 39, 22


class LeagueTable(List[Company, BoardStanding]):
    """A podium, and a bar for each board. It opens on the caller's own."""

    title, activity, area = "League", "Reading the league", Box(2, 12, 76, 5)
    about = "\n" + "\n".join(wrap(f"{RULE} First places settle a tie.", 74)) + "\n"

    async def load(self) -> None:
        board = self.board
        if not (standings := await board.store.read(league, board.config, board.calendar.today())):
            raise Refused("No other board calls this one, so there is no league.")
        self.adopt(standings)
        self._own = self.node.caller.board
        self.picker.index = next((n for n, s in enumerate(standings) if s.tag == self._own), 0)

    def bindings(self) -> list[Binding]:
        return [self.moves()]

    def line(self, row: BoardStanding) -> str:
        return f"{row.rank:>3}  {clip(row.name, 20):<21}{row.tag or 'home':<9}"

    def draw(self) -> None:
        screen = self.screen
        draw_heading(screen, "League", counted(len(self.rows), "board"))
        draw_podium(screen, _TABLE.y, self.rows)
        panel(screen, _TABLE)
        screen.write(9, 11, f"{'Board':<21}{'Tag':<32}{'Points':>7}{'Firsts':>8}", Theme.LABEL)
        self.draw_rows()
        for offset, index in self.picker.visible():
            self._draw_figures(self.area.y + offset, self.rows[index], index == self.picker.index)
        x, y, width, _ = panel(screen, _DETAIL, clip(self.chosen.name, 40))
        screen.write(x + 1, y, clip(self._comment(self.chosen), width - 2), Theme.STRONG)
        for row, text in enumerate(wrap(RULE, width - 2)[:2], 1):
            screen.write(x + 1, y + row, text, Theme.LABEL)

    def _draw_figures(self, y: int, row: BoardStanding, chosen: bool) -> None:
        colour = MEDALS.get(row.rank, Colour.BRIGHT_CYAN) if row.points else Colour.GREY
        style = colour.on(Theme.PAPER) if chosen else colour
        length = -(-row.points * _BAR_WIDTH // max(1, self.rows[0].points))
        self.screen.write(4, y, f"{row.rank:>3}", style)
        self.screen.write(_BAR_X, y, "■" * length, style)
        self.screen.write(62, y, f"{row.points:>7,}{row.firsts:>8,}", style)

    def _comment(self, row: BoardStanding) -> str:
        if not row.points:
            whose = "Your board has" if row.tag == self._own else "It has"
            return f"{whose} no points yet. One good game changes that."
        if ahead := [other.points for other in self.rows if other.rank < row.rank]:
            gap = min(ahead) - row.points
            form = f"{counted(gap, 'point')} from the next place" if gap else "Behind on firsts"
        else:
            lead = row.points - max(other.points for other in self.rows if other is not row)
            form = f"Top by {counted(lead, 'point')}" if lead else "Level at the top"
        return f"{form}. {counted(row.players, 'scorer')}, led by {row.star}."
