"""The fight: the yard at two columns to a cell, and a panel beside it."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache

from bbs.ansi import Box, Colour, Screen, Theme, block_letters, meter, panel, write_markup
from bbs.ansi.sprite import Sprite, sprite
from bbs.doors.kit import Dice
from bbs.doors.zombie.rules.fight import (
    CRUMBLE_TICKS,
    HEIGHT,
    SLOTS,
    WIDTH,
    Direction,
    Fate,
    Fight,
    Moment,
    Spot,
    distance,
)
from bbs.doors.zombie.view.art import picture

_C = Colour
_LIVE = _C.BRIGHT_CYAN.on(_C.BLUE)
_BARRIER = sprite("##", _LIVE)
# By whether it floats, and whether it is near.
_HEADS = {
    (False, False): sprite("òó", _C.BLACK.on(_C.GREEN)),
    (True, False): sprite("òó", _C.YELLOW.on(_C.MAGENTA)),
    (False, True): sprite("ÖÖ", _C.WHITE.on(_C.GREEN)),
    (True, True): sprite("ÖÖ", _C.WHITE.on(_C.MAGENTA)),
}
_BODY = sprite("╢╟", _C.BLACK.on(_C.BROWN))
_RISING_BODY = sprite("▓▓", _C.BROWN)
_CRUMBLING = [sprite(glyphs, _C.DARK_GREY) for glyphs in ("..", "╖╓", "╢╟")]
_BURST = sprite("><", _C.WHITE)
_SPARKS = sprite("**", _C.BRIGHT_CYAN)
_YOU = _C.WHITE.on(_C.RED)
_STANDING, _FALLEN = sprite("☻ ", _YOU), sprite("XX", _C.YELLOW.on(_C.RED))
_AIMS = {
    Direction.UP: ("☻▲", "│ "),
    Direction.DOWN: ("☻▼", "│ "),
    Direction.LEFT: ("◄☻", "──"),
    Direction.RIGHT: ("☻►", "──"),
    Direction.UP_LEFT: ("\\☻", "\\ "),
    Direction.UP_RIGHT: ("☻/", " /"),
    Direction.DOWN_LEFT: ("/☻", " /"),
    Direction.DOWN_RIGHT: ("☻\\", "\\ "),
}
_FIRING = {aim: sprite(pose, _YOU) for aim, (pose, _) in _AIMS.items()}
_BEAMS = {aim: sprite(beam, _C.YELLOW) for aim, (_, beam) in _AIMS.items()}
_NEAR = 2

_LEFT, _TOP = 2, 2
_SPANS = {x: slice(_LEFT + 2 * x, _LEFT + 2 * x + 2) for x in range(-1, WIDTH + 1)}
"""The columns of each cell across, fences included."""
_YARD_COLUMNS = 2 * WIDTH + 4
_PANEL = Box(_YARD_COLUMNS, 0, 80 - _YARD_COLUMNS, 23)
_INSIDE = _PANEL.inset(2, 1)
_PORTRAIT = _INSIDE._replace(height=7)
# The banner while at least so many slots are left.
_TIDINGS = (
    (20, "They are coming up everywhere."),
    (12, "Fewer now, and quicker."),
    (2, "They are running!"),
    (0, "THE LAST ONE!"),
)


@dataclass(frozen=True)
class Bout:
    """What the panel says about this fight."""

    title: str
    fighter: str
    score: Callable[[], int] | None = None


def draw(screen: Screen, bout: Bout, fight: Fight, moment: Moment) -> None:
    screen.paste(_backdrop())
    _draw_yard(screen, fight, moment)
    left = len(fight.slots)
    tidings = next(text for least, text in _TIDINGS if left >= least)
    screen.write(1, 0, bout.fighter, _C.BRIGHT_RED)
    screen.write(_YARD_COLUMNS - 1 - len(tidings), 0, tidings, Theme.HEADING)
    x, y = _INSIDE.x, _INSIDE.y + _PORTRAIT.height
    screen.write(x, y, bout.title.center(_INSIDE.width), Theme.HEADING)
    screen.write(x + 10, y + 2, f"{fight.heads:>6}", Theme.STRONG)
    if bout.score:
        screen.write(x, y + 1, "Score", Theme.LABEL)
        screen.write(x + 6, y + 1, f"{bout.score():>10,}", Theme.STRONG)
    share = 0 if fight.fate is Fate.WON else left / SLOTS
    meter(screen, x + 6, y + 3, _INSIDE.width - 6, share, _C.BRIGHT_GREEN)


def draw_count(screen: Screen, fight: Fight, count: int) -> None:
    """Over the portrait and not the yard, which a returning player needs to study."""
    digit = block_letters(str(count), scale=2)
    screen.fill(_PORTRAIT)
    screen.paste(digit, _PORTRAIT.x + (_PORTRAIT.width - digit.width) // 2, _PORTRAIT.y + 1)
    draw_banner(screen, f"Get ready: {count}")
    _point_at(screen, fight.player)


def draw_banner(screen: Screen, text: str, paper: Colour = _C.BLUE) -> None:
    screen.write(0, 0, text.center(_YARD_COLUMNS), _C.WHITE.on(paper))


def _point_at(screen: Screen, player: Spot) -> None:
    """Arrows on the fence, in the player's row and column."""
    x, y = _LEFT + 2 * player[0], _TOP + player[1]
    screen.write(0, y, "►►", _YOU)
    screen.write(_YARD_COLUMNS - 2, y, "◄◄", _YOU)
    screen.write(x, _TOP - 1, "▼▼", _YOU)
    screen.write(x, _TOP + HEIGHT, "▲▲", _YOU)


def _draw_yard(screen: Screen, fight: Fight, moment: Moment) -> None:
    """From the harmless to the deadly, so that nothing deadly is hidden by what isn't."""
    rows = screen.rows

    def put(spots: Iterable[Spot], picture: Sprite) -> None:
        for x, y in spots:
            rows[_TOP + y][_SPANS[x]] = picture

    for body in fight.bodies:
        put([body.spot], _CRUMBLING[(body.gone_at - fight.ticks - 1) * 3 // CRUMBLE_TICKS])
    put(moment.beam, _BEAMS[moment.aim] if moment.aim else _SPARKS)
    put(moment.barriers, _SPARKS)
    put(moment.heads, _BURST)
    put(fight.barriers, _BARRIER)
    zombies = fight.zombies
    for zombie in zombies:
        put(zombie.parts[1:], _RISING_BODY if zombie in moment.risen else _BODY)
    for zombie in zombies:
        near = distance(zombie.head, fight.player) <= _NEAR
        put([zombie.head], _HEADS[zombie.floating, near])
    if fight.fate in (None, Fate.WON):
        put([fight.player], _FIRING[moment.aim] if moment.aim else _STANDING)
    else:
        put([fight.player], _FALLEN)


@cache
def _backdrop() -> Screen:
    screen, dice = Screen(80, 23), Dice(0)
    screen.fill(Box(0, _TOP - 1, _YARD_COLUMNS, HEIGHT + 2), "╫", _LIVE)
    for y in (_TOP - 1, _TOP + HEIGHT):
        screen.write(0, y, "═╪══" * (_YARD_COLUMNS // 4), _LIVE)
    for y in range(_TOP, _TOP + HEIGHT):
        grass = "".join(dice.choice("·" + " " * 11) for _ in range(2 * WIDTH))
        screen.write(_LEFT, y, grass, _C.BROWN)
    x, y, _, _ = panel(screen, _PANEL)
    screen.paste(picture("zombie"), x, y)
    for row, line in enumerate(_KEY_CARD.split("\n"), y + _PORTRAIT.height + 2):
        write_markup(screen, x, row, line)
    return screen


_KEY_CARD = """\
{c}Heads
{c}Horde

{kg}òó{w} shoot heads
{Ym}òó{w} these too
{K}╢╟{w} harmless
{Cb}##{w} don't touch

{C}W E R{w}  step and
{C}S {Wr}☻{C} D{w}  fire, or
{C}Z X C{w}  arrows"""
