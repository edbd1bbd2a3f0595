"""The top row: the map, the score and its target, the cars and the clock."""

from functools import lru_cache

from bbs.ansi import Box, Colour, Row, Screen, clip
from bbs.doors.kit import Goal, Medal, Rival
from bbs.doors.rush_hour.maps.plan import time_of_day
from bbs.doors.rush_hour.rules import first_peak, peak
from bbs.doors.rush_hour.rules.first_peak import FirstPeak
from bbs.doors.rush_hour.rules.game import Game
from bbs.doors.rush_hour.rules.peak import Peak
from bbs.doors.rush_hour.rules.run import LIGHTS_A_LEVEL, Run

_PEAKS = Peak, FirstPeak
_BAR = Colour.BLUE
_FIGURES = Colour.WHITE.on(_BAR)
_SCORE = Colour.YELLOW.on(_BAR)
_LABEL = Colour.BRIGHT_CYAN.on(_BAR)
_TARGET = Colour.BRIGHT_GREEN.on(_BAR)
_PROGRESS = Box(7, 0, 10, 1)
_PEAK_TARGET = Box(39, 0, 26, 1)
_PEAK_LABELS = ((18, "Score"),)
_COUNT_LABELS = ((39, "Waiting"), (51, "On screen"))


def draw_status(screen: Screen, game: Game, speed: int, goal: Goal | None) -> None:
    """Draws the whole row."""
    if isinstance(game, _PEAKS):
        _draw_for_peak(screen, game, speed, goal)
    else:
        _draw_for_morning(screen, game, speed, goal)
    screen.write(72, 0, time_of_day(game.minute), Colour.YELLOW)


def _draw_for_morning(screen: Screen, game: Game, speed: int, goal: Goal | None) -> None:
    layout = game.town.layout
    title = layout.plans[game.district].title
    screen.rows[0][:] = _morning_frame(title, speed, bool(game.practice), game.score, goal)
    if layout.is_city:
        inset_at = 15 if goal and goal.marks else 35
        row, column = divmod(game.district, layout.across)
        screen.write(inset_at, 0, " " * layout.across, Colour.YELLOW)
        screen.write(inset_at + column, 0, "▀▄"[row], Colour.YELLOW)
    screen.write(47, 0, str(game.waiting), _FIGURES)
    screen.write(61, 0, str(len(game.cars)), _FIGURES)


@lru_cache(maxsize=512)
def _morning_frame(title: str, speed: int, practice: bool, score: int, goal: Goal | None) -> Row:
    """What most moves leave as it was."""
    target = allowance(goal, score) if goal else ""
    # Only a stock map has marks, and only a member's has a title long enough to need their room.
    score_at = 18 if target else 23
    frame = _frame(title, ((score_at, "Score"), *_COUNT_LABELS), speed, practice).copy()
    after = frame.write(score_at + 6, 0, str(score), _SCORE)
    frame.write(after + 1, 0, target, _TARGET)
    return frame.rows[0]


def allowance(goal: Goal, score: int) -> str:
    """A morning's score only rises, so its target is the best medal that is still in reach."""
    if not goal.marks:
        return ""
    medal = goal.medal(score)
    return f"{medal.word}≤{goal.marks.of(medal)}" if medal else Medal.NONE.word


def _draw_for_peak(screen: Screen, game: Peak | FirstPeak, speed: int, goal: Goal | None) -> None:
    title = "Daily" if isinstance(game, Peak) and game.conditions.twist else "Peak"
    screen.rows[0][:] = _frame(title, _PEAK_LABELS, speed, practice=False).rows[0]
    ends = peak.ENDS if isinstance(game, Peak) else first_peak.ENDS
    done = _PROGRESS.width * (game.minute - game.first_minute) // (ends - game.first_minute)
    screen.write(_PROGRESS.x, 0, ("■" * done).ljust(_PROGRESS.width, "·"), _LABEL)
    screen.write(24, 0, str(game.score), _SCORE)
    if isinstance(game, Peak):
        _draw_multiplier(screen, game.run)
    if goal:
        screen.write(_PEAK_TARGET.x + 1, 0, goal.target(game.score), _TARGET)


def _draw_multiplier(screen: Screen, run: Run) -> None:
    if run.multiplier == run.top:
        style = Colour.YELLOW.on(Colour.MAGENTA)
    else:
        style = Colour.WHITE.on(Colour.GREEN if run.multiplier > 1 else Colour.BLACK)
    screen.write(30, 0, f" x{run.multiplier} {pips_of(run)} ", style)


def pips_of(run: Run) -> str:
    """How near the multiplier is to its next level."""
    return ("■" * run.toward_next).ljust(LIGHTS_A_LEVEL, "·")


def draw_rival(screen: Screen, game: Peak | FirstPeak, rival: Rival) -> None:
    """Their score at this moment of their game, beside the caller's."""
    theirs = rival.score_at(len(game.running) - 1)
    lead = game.score - theirs
    paper = Colour.GREEN if lead >= 0 else Colour.RED
    words = f" {clip(rival.handle, 11)} {theirs} ({lead:+})"
    screen.write(_PEAK_TARGET.x, 0, words.ljust(_PEAK_TARGET.width), Colour.WHITE.on(paper))


@lru_cache(maxsize=128)
def _frame(title: str, labels: tuple[tuple[int, str], ...], speed: int, practice: bool) -> Screen:
    frame = Screen(80, 1)
    frame.fill(Box(0, 0, 68, 1), " ", _LABEL)
    frame.write(1, 0, title.upper(), _FIGURES)
    for x, words in labels:
        frame.write(x, 0, words, _LABEL)
    frame.write(65, 0, f"{speed}x" if speed > 1 else "", Colour.BRIGHT_GREEN.on(_BAR))
    frame.write(68, 0, " P " if practice else " G ", Colour.BLACK.on(Colour.CYAN))
    frame.write(77, 0, "AM", Colour.BROWN)
    return frame
