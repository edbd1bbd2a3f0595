"""The fight: the yard at two columns to a cell, and a panel beside it."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import filterfalse, product

from bbs.ansi import (
    Box,
    Colour,
    Screen,
    Theme,
    block_letters,
    clip,
    meter,
    panel,
    write_markup,
)
from bbs.doors.kit import Dice, Goal, clock_face
from bbs.doors.zombie.rules.daily_drill import LIVES, DailyDrill
from bbs.doors.zombie.rules.drill import Drill
from bbs.doors.zombie.rules.fight import CRUMBLE_TICKS, TICKS_PER_SECOND, Fate, Fight, Moment
from bbs.doors.zombie.rules.horde import Item, Kind
from bbs.doors.zombie.rules.yard import HEIGHT, WIDTH, Direction, Spot, distance, in_yard
from bbs.doors.zombie.view import medals
from bbs.doors.zombie.view.art import YARD, picture
from bbs.ui import Content, close_up

_C = Colour
_YOU = _C.WHITE.on(_C.RED)
_POSES = {way: f"fire-{way.name.lower().replace('_', '-')}" for way in Direction}
_BEAMS = {
    Direction.UP: "beam-upright",
    Direction.DOWN: "beam-upright",
    Direction.LEFT: "beam-across",
    Direction.RIGHT: "beam-across",
    Direction.UP_LEFT: "beam-falling",
    Direction.DOWN_RIGHT: "beam-falling",
    Direction.UP_RIGHT: "beam-rising",
    Direction.DOWN_LEFT: "beam-rising",
}
_NEAR = 2
_PELLETS = slice(0, 8, 3)

_LEFT, _TOP = 2, 2
_SPANS = {x: slice(_LEFT + 2 * x, _LEFT + 2 * x + 2) for x in range(-1, WIDTH + 1)}
"""The columns of each cell across, fences included."""
_YARD_COLUMNS = 2 * WIDTH + 4
_CLOSE_UP = Box(0, 0, _YARD_COLUMNS, 23)
_PANEL = Box(_YARD_COLUMNS, 0, 80 - _YARD_COLUMNS, 23)
_INSIDE = _PANEL.inset(2, 1)
_PORTRAIT = _INSIDE._replace(height=7)
_LEGEND_ROW = _INSIDE.y + _PORTRAIT.height + 5
_LEGEND = {
    "head": "shoot heads",
    "skull": "these too",
    "headless": "harmless",
    "barrier": "don't touch",
}
_NEW_KINDS = {Kind.BUCKET: "shoot twice", Kind.RUNNER: "is quick", Kind.SPITTER: "hunt it down"}
_ITEMS = {Item.SHELLS: "3-way fire", Item.DYNAMITE: "dynamite", Item.HORSESHOE: "spare life"}

_sprite = cache(YARD.sprite)
# By its kind, whether it floats, and whether it is near.
_HEADS = {
    Kind.WALKER: [[_sprite(name), _sprite(f"{name}-near")] for name in ("head", "skull")],
    **{kind: [[_sprite(kind)] * 2] for kind in _NEW_KINDS},
}
_BODY = _sprite("body")
_RISING_BODY = _sprite("body-rising")
_HEADLESS = _sprite("headless")
_CRUMBLING = _sprite("crumbling")


@dataclass(frozen=True)
class Bout:
    """What the panel says about this fight."""

    title: str
    fighter: str
    drill: Drill | None = None
    goal: Goal | None = None
    rival: Callable[[], tuple[str, int]] | None = None
    """Whose game is being raced, and their score at this point of it."""


def draw(screen: Screen, bout: Bout, fight: Fight, moment: Moment) -> None:
    """Draws the fight as it is after a tick."""
    screen.paste(_backdrop(fight.kinds, bout.title, bout.fighter))
    _draw_yard(screen, fight, moment)
    left = len(fight.slots)
    tidings = _tidings(left, fight.size)
    _draw_belt(screen, len(bout.fighter) + 2, fight)
    screen.write(_YARD_COLUMNS - 1 - len(tidings), 0, tidings, Theme.HEADING)
    x, y = _INSIDE.x, _INSIDE.y + _PORTRAIT.height
    write_markup(screen, x, y + 3, f"{{c}}Heads{{W}}{fight.heads:>11}")
    if bout.drill:
        _draw_score(screen, bout, bout.drill.score)
    if isinstance(bout.drill, DailyDrill):
        _draw_lives_and_clock(screen, bout.drill)
    screen.paste(_horde_meter(_horde_left(fight)), x + 6, y + 4)


def content(bout: Bout, fight: Fight) -> Content:
    """The whole yard, since a shot reaches the fence, and the panel's figures."""
    drill = bout.drill
    figures = [("Heads", str(fight.heads)), ("Horde", f"{round(100 * _horde_left(fight))}%")]
    news = ""
    if drill:
        figures = [("Wave", str(drill.wave)), ("Score", f"{drill.score:,}"), *figures]
        news = medals.verdict(bout.goal, drill.score) if bout.goal else ""
    if isinstance(drill, DailyDrill):
        figures += [("Lives", str(drill.lives)), ("Time", clock_face(drill.seconds_left))]
    if bout.rival:
        handle, theirs = bout.rival()
        news = f"{handle} had {theirs:,} by now."
    return close_up("The yard, where a fight is under way.", _CLOSE_UP, figures, news)


def _horde_left(fight: Fight) -> float:
    return 0 if fight.fate is Fate.WON else len(fight.slots) / fight.size


def _draw_score(screen: Screen, bout: Bout, score: int) -> None:
    """With the next target under it, over the count of heads; or else the rival's score."""
    x, y = _INSIDE.x, _INSIDE.y + _PORTRAIT.height + 1
    write_markup(screen, x, y, f"{{c}}Score{{W}}{score:>11,}")
    if bout.rival:
        handle, theirs = bout.rival()
        style = Theme.BAD if theirs > score else Theme.GOOD
        screen.write(x, y + 1, f"{clip(handle, 8):<8}{theirs:>8,}", style)
    elif goal := bout.goal:
        held, ink, target = _standing(goal, score)
        screen.write(x, y, held, ink)
        for row, line in enumerate(target, y + 1):
            screen.write(x, row, line, Theme.TEXT)


@lru_cache(maxsize=256)
def _standing(goal: Goal, score: int) -> tuple[str, int, list[str]]:
    """The medal in hand, its colour, and the lines that name the next. Few ticks change them."""
    target = medals.wanted(goal, score).replace(" for", "\nfor")
    lines = [line.rjust(_INSIDE.width) for line in target.splitlines()]
    return medals.held(goal, score), medals.ink(goal, score), lines


def _draw_lives_and_clock(screen: Screen, drill: DailyDrill) -> None:
    lives = "{R}" + "♥" * drill.lives + "{K}" + "·" * (LIVES - drill.lives)
    line = f"{{Y}}Wave {drill.wave:<3}{lives} {{W}}{clock_face(drill.seconds_left)}"
    write_markup(screen, _INSIDE.x, _INSIDE.y + _PORTRAIT.height, line)


@lru_cache(maxsize=256)
def _horde_meter(share: float) -> Screen:
    bar = Screen(_INSIDE.width - 6, 1)
    meter(bar, 0, 0, bar.width, share, _C.BRIGHT_GREEN)
    return bar


def _tidings(left: int, size: int) -> str:
    if left > 0.7 * size:
        return "They are coming up everywhere."
    if left > 0.4 * size:
        return "Fewer now, and quicker."
    return "They are running!" if left > 1 else "THE LAST ONE!"


def draw_count(screen: Screen, fight: Fight, count: int) -> None:
    """Over the portrait and not the yard, which a returning player needs to study."""
    digit = block_letters(str(count), scale=2)
    screen.fill(_PORTRAIT)
    screen.paste(digit, _PORTRAIT.x + (_PORTRAIT.width - digit.width) // 2, _PORTRAIT.y + 1)
    draw_banner(screen, f"Get ready: {count}")
    _point_at(screen, fight.player)


def draw_banner(screen: Screen, text: str, paper: Colour = _C.BLUE) -> None:
    """Writes a line right across the top of the yard."""
    screen.write(0, 0, text.center(_YARD_COLUMNS), _C.WHITE.on(paper))


def _draw_belt(screen: Screen, x: int, fight: Fight) -> None:
    """What the player is carrying."""
    if fight.horseshoe:
        screen.paste(YARD.picture("horseshoe"), x, 0)
    if (ticks := fight.shells_until - fight.ticks) > 0:
        screen.paste(YARD.picture("shells"), x + 3, 0)
        screen.write(x + 6, 0, f"{-(-ticks // TICKS_PER_SECOND)}", _C.YELLOW)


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

    def put(spots: Iterable[Spot], name: str) -> None:
        sprite = _sprite(name)
        for x, y in spots:
            rows[_TOP + y][_SPANS[x]] = sprite

    # A mixed fight is too busy to spend bytes on showing bodies rise and crumble.
    crumbled_by = 0 if fight.kinds else fight.ticks + CRUMBLE_TICKS // 2
    for body in fight.bodies:
        x, y = body.spot
        rows[_TOP + y][_SPANS[x]] = _HEADLESS if body.gone_at > crumbled_by else _CRUMBLING
    if fight.sight:
        put(_unlit(fight), "night")
    for way, beam in moment.beams.items():
        # Each cell of a beam costs a cursor move, so the side shots are drawn as a few pellets.
        put(beam if way is moment.aim else beam[_PELLETS], _BEAMS[way])
    if moment.blast:
        put(_ring(fight.player, moment.blast), "blast")
    put(moment.barriers, "sparks")
    put(moment.heads, "burst")
    for pickup in fight.pickups:
        put([pickup.spot], pickup.item)
    for slime in reversed(fight.slimes):
        put(slime.cells, "slime" if slime.lands_at <= fight.ticks else "mark")
    put(fight.barriers, "barrier")
    _draw_zombies(screen, fight, moment)
    if fight.fate in (None, Fate.WON):
        put([fight.player], _POSES[moment.aim] if moment.aim else "farmer")
    else:
        put([fight.player], "fallen")


def _draw_zombies(screen: Screen, fight: Fight, moment: Moment) -> None:
    rows = screen.rows
    zombies = list(filter(fight.can_see, fight.zombies)) if fight.sight else fight.zombies
    (player_x, player_y) = fight.player
    for zombie in zombies:
        if not zombie.floating:
            rows[_TOP + zombie.y + 1][_SPANS[zombie.x]] = _BODY
    if not fight.kinds:
        for zombie in moment.risen:
            if not zombie.floating and zombie in zombies:
                rows[_TOP + zombie.y + 1][_SPANS[zombie.x]] = _RISING_BODY
    for zombie in zombies:
        x, y = zombie.x, zombie.y
        near = -_NEAR <= x - player_x <= _NEAR and -_NEAR <= y - player_y <= _NEAR
        rows[_TOP + y][_SPANS[x]] = _HEADS[zombie.kind][zombie.floating][near]


def _unlit(fight: Fight) -> Iterable[Spot]:
    return filterfalse(fight.is_lit, product(range(WIDTH), range(HEIGHT)))


def _ring(centre: Spot, reach: int) -> list[Spot]:
    span = range(-reach, reach + 1, 3)
    square = ((centre[0] + x, centre[1] + y) for x in span for y in span)
    return [spot for spot in square if in_yard(spot) and distance(spot, centre) == reach]


@cache
def _ground() -> Screen:
    screen = Screen(80, 23)
    dice = Dice(0)
    for x in range(0, _YARD_COLUMNS, 4):
        for y in (_TOP - 1, _TOP + HEIGHT):
            screen.paste(YARD.picture("fence"), x, y)
    for y in range(_TOP, _TOP + HEIGHT):
        for x in (0, _YARD_COLUMNS - 2):
            screen.paste(YARD.picture("fence-side" if y % 3 else "fence-post"), x, y)
        for x in range(_LEFT, _LEFT + 2 * WIDTH):
            if dice.below(16) == 0:
                screen.paste(YARD.picture("grass"), x, y)
    return screen


@lru_cache(maxsize=64)
def _backdrop(kinds: tuple[Kind, ...], title: str, fighter: str) -> Screen:
    """All that stays the same throughout a fight."""
    screen = _ground().copy()
    x, y, _, _ = panel(screen, _PANEL)
    screen.paste(picture("zombie"), x, y)
    screen.write(1, 0, fighter, _C.BRIGHT_RED)
    screen.write(x, y + _PORTRAIT.height, title.center(_INSIDE.width), Theme.HEADING)
    screen.write(x, _LEGEND_ROW - 1, "Horde", Theme.LABEL)
    _draw_legend(screen, kinds)
    return screen


def _draw_legend(screen: Screen, kinds: tuple[Kind, ...]) -> None:
    """With new kinds about, they and the pickups take the place of the keys."""
    legend = _LEGEND
    x = _INSIDE.x
    if kinds:
        legend = {"barrier": _LEGEND["barrier"], **{kind.value: _NEW_KINDS[kind] for kind in kinds}}
        if Kind.SPITTER in kinds:
            legend |= {"mark": "get out!"}
        if len(set(kinds)) < len(_NEW_KINDS):
            legend |= {"head": _LEGEND["head"]}
        legend |= {item.value: use for item, use in _ITEMS.items()}
    else:
        for row, line in enumerate(_KEY_CARD, _LEGEND_ROW + 6):
            write_markup(screen, x, row, line)
    for row, (name, meaning) in enumerate(legend.items(), _LEGEND_ROW + 1):
        screen.paste(YARD.picture(name), x, row)
        screen.write(x + 3, row, meaning)


_KEY_CARD = ("{C}W E R{w}  step and", "{C}S {Wr}☻{C} D{w}  fire, or", "{C}Z X C{w}  arrows")
