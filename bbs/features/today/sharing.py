"""A few lines about a member's day, for them to paste elsewhere. They give no puzzle away."""

from dataclasses import dataclass

from typing_extensions import override

from bbs.ansi import Theme, wrap
from bbs.board.pages import Caller, Company, Page
from bbs.board.play.board import Board
from bbs.features.today.day import Day, read_day
from bbs.text import counted
from bbs.ui import Binding, Content, Heading, Paragraph, Tone, draw_heading

_RESULTS_A_LINE = 3
"""So that none is split where a terminal wraps."""
_HOW = "Select these lines and copy them, to show a friend. They give nothing away."
_HOW_IN_A_BROWSER = "The Share button under the screen takes these lines. They give nothing away."


def lines_to_share(board: Company, day: Day) -> str:
    """The date, the streak, the medals and a link. Empty until a daily is finished."""
    results = [
        f"{each.door.title}: {each.medal.word if each.medal else 'played'}"
        for each in day.challenges
        if each.own
    ]
    if not results:
        return ""
    about = board.config.board
    when = f"{day.date:%a} {day.date.day} {day.date:%b %Y}"
    streak = f"Streak: {counted(day.streak.days, 'day')}"
    rows = [results[at : at + _RESULTS_A_LINE] for at in range(0, len(results), _RESULTS_A_LINE)]
    lines = [f"{about.name}, {when}. {streak}.", *map(", ".join, rows), _link(board, day)]
    return "\n".join(filter(None, lines))


def _link(board: Company, day: Day) -> str:
    """To the challenge that was played, or to all of them. Empty if the board has no public one."""
    url = board.config.board.url
    if not url or board.config.network.web_port is None:
        return url
    played = [each.door.name for each in day.challenges if each.own]
    return f"{url}/today/{played[0]}" if len(played) == 1 else f"{url}/today"


async def to_share(board: Board, caller: Caller) -> str:
    """The caller's lines, as their day stands now."""
    if not caller.member:
        return ""
    return lines_to_share(board, await board.store.read(read_day, board, caller))


@dataclass
class SharePage(Page[Company]):
    """It has no frame, so that selecting the lines takes nothing else with them."""

    lines: str

    def _how(self) -> str:
        terminal = self.node.terminal
        return _HOW_IN_A_BROWSER if terminal and terminal.draws_cells else _HOW

    @override
    def content(self) -> Content:
        lines = [Paragraph(line, Tone.STRONG) for line in self.lines.split("\n")]
        return [Heading("Share"), Paragraph(self._how(), Tone.LABEL), *lines]

    @override
    def draw(self) -> None:
        draw_heading(self.screen, "Share")
        self.screen.write(0, 5, self._how(), Theme.LABEL)
        for y, line in enumerate(wrap(self.lines, 80), 8):
            self.screen.write(0, y, line, Theme.STRONG)

    @override
    def bindings(self) -> list[Binding]:
        return [Binding("enter", "go on", self.close, button=not self.is_html)]
