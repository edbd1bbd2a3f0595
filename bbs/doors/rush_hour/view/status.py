"""The top row: the map, the score, the cars and the clock."""

from functools import lru_cache

from bbs.ansi import Box, Colour, Screen, clip
from bbs.doors.kit import Rival
from bbs.doors.rush_hour.maps.plan import time_of_day
from bbs.doors.rush_hour.rules.game import Game
from bbs.doors.rush_hour.rules.peak import ENDS, STARTS, Peak

_BAR = Colour.BLUE
_FIGURES = Colour.WHITE.on(_BAR)
_SCORE = Colour.YELLOW.on(_BAR)
_LABEL = Colour.BRIGHT_CYAN.on(_BAR)
_PROGRESS = Box(7, 0, 14, 1)


def draw_status(screen: Screen, game: Game, speed: int, stopped: int) -> None:
    """`stopped` is `game.stopped`, which whoever has just drawn the cars already knows."""
    layout = game.town.layout
    peak = isinstance(game, Peak)
    title = "Peak" if peak else layout.plans[game.district].title
    screen.rows[0][:] = _frame(title, speed, bool(game.practice)).rows[0]
    if layout.is_city:
        row, column = divmod(game.district, layout.across)
        screen.write(65, 0, " " * layout.across, Colour.YELLOW)
        screen.write(65 + column, 0, "▀▄"[row], Colour.YELLOW)
    if peak:
        done = _PROGRESS.width * (game.minute - STARTS) // (ENDS - STARTS)
        screen.write(_PROGRESS.x, 0, ("■" * done).ljust(_PROGRESS.width, "·"), _LABEL)
    screen.write(29, 0, str(game.score), _SCORE)
    screen.write(43, 0, str(stopped + game.queued), _FIGURES)
    screen.write(58, 0, str(len(game.cars)), _FIGURES)
    screen.write(72, 0, time_of_day(game.minute), Colour.YELLOW)


def draw_rival(screen: Screen, game: Peak, rival: Rival) -> None:
    """Their score at this moment of their game, beside the caller's."""
    theirs = rival.score_at(len(game.running) - 1)
    lead = game.score - theirs
    paper = Colour.GREEN if lead >= 0 else Colour.RED
    words = f"{clip(rival.handle, 13)} {theirs} ({lead:+})"
    screen.write(35, 0, f" {words:<26}", Colour.WHITE.on(paper))


@lru_cache(maxsize=128)
def _frame(title: str, speed: int, practice: bool) -> Screen:
    frame = Screen(80, 1)
    frame.fill(Box(0, 0, 68, 1), " ", _LABEL)
    frame.write(1, 0, title.upper(), _FIGURES)
    for x, words in ((23, "Score"), (35, "Waiting"), (48, "On screen")):
        frame.write(x, 0, words, _LABEL)
    frame.write(62, 0, f"{speed}x" if speed > 1 else "", Colour.BRIGHT_GREEN.on(_BAR))
    frame.write(68, 0, " P " if practice else " G ", Colour.BLACK.on(Colour.CYAN))
    frame.write(77, 0, "AM", Colour.BROWN)
    return frame
