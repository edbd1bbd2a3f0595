"""Everybody's statements and steps on a track, with the caller's among them."""

from collections.abc import Mapping
from typing import NamedTuple

from bbs.ansi import Box, Colour, Screen, Theme, panel, write_markup
from bbs.doors.digibot.rules.runner import Score
from bbs.doors.digibot.view.arena import PANEL
from bbs.doors.kit import Spread, counted
from bbs.ui import Details, Section

_PAR_SIGN = "♦"
_BARS = 6
_ROOM = 16
"""Columns for a label and its bar."""


class Bar(NamedTuple):
    """The members whose best lies from `low` to `high`."""

    low: int
    high: int
    members: int

    @property
    def label(self) -> str:
        """The value, or the range of values, that the bar counts."""
        return f"{self.low}-{self.high}" if self.high > self.low else f"{self.low}"


def bars(counts: Mapping[int, int], *marks: int) -> list[Bar]:
    """Of equal widths, but the last takes in the stragglers, who would squash all the rest.

    Each of `marks` has a bar to lie in, though it may be an empty one.
    """
    low = min([*marks, *counts])
    highest = max([*marks, *counts])
    width = (min(highest, 3 * low + _BARS) - low) // _BARS + 1
    spans = [(start, start + width - 1) for start in range(low, highest + 1, width)[:_BARS]]
    spans[-1] = spans[-1][0], highest
    return [
        Bar(first, last, sum(count for value, count in counts.items() if first <= value <= last))
        for first, last in spans
    ]


def spread_content(spread: Spread) -> Section:
    """The same counts in words. At least one member must have scored."""
    facts = [("Statements", _in_words(spread.scores)), ("Steps", _in_words(spread.seconds))]
    title = f"Solved by {counted(sum(spread.scores.values()), 'member')}"
    return Section(title, [Details(facts)], on_request=True)


def _in_words(counts: Mapping[int, int]) -> str:
    return ", ".join(f"{bar.label} by {bar.members}" for bar in bars(counts) if bar.members)


def draw_spread(screen: Screen, spread: Spread, score: Score, par: int) -> None:
    """Draws both histograms in a panel over the foot of the track."""
    members = sum(spread.scores.values())
    statements = bars(spread.scores, score.statements, par or score.statements)
    steps = bars(spread.seconds, score.steps)
    height = max(len(statements), len(steps)) + 3
    box = Box(0, PANEL.height - height, PANEL.width, height)
    title = f"Solved by {counted(members, 'member')}" if members else "No member has scored here"
    x, y, _, _ = panel(screen, box, title)
    _draw_bars(screen, x, y, "Statements", statements, score.statements)
    _draw_bars(screen, x + 23, y, "Steps", steps, score.steps)
    for row, bar in enumerate(statements, y + 1):
        if bar.low <= par <= bar.high:
            screen.write(x - 1, row, _PAR_SIGN, Theme.HEADING)
    legend = "{Y} ►{w} you " + (f"{{Y}} {_PAR_SIGN}{{w}} par " if par else "")
    write_markup(screen, x, box.y + height - 1, legend)


def _draw_bars(screen: Screen, x: int, y: int, title: str, rows: list[Bar], own: int) -> None:
    screen.write(x, y, title, Theme.LABEL)
    most = max(1, *(bar.members for bar in rows))
    indent = max(len(bar.label) for bar in rows)
    for row, bar in enumerate(rows, y + 1):
        is_own = bar.low <= own <= bar.high
        ink = Colour.YELLOW if is_own else Colour.CYAN
        screen.write(x, row, bar.label.rjust(indent), Theme.STRONG if is_own else Theme.TEXT)
        after = screen.write(x + indent, row, "►" if is_own else "│", ink)
        after = screen.write(after, row, "■" * -(-bar.members * (_ROOM - indent) // most), ink)
        screen.write(after + 1, row, f"{bar.members or ''}", Theme.TEXT)
