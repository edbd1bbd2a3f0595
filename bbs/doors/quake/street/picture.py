"""The street at night: five houses at a time, each with its name and how it stands.

A front shows what has been spent. Its windows are lit for the money in the box, and hold the
owner's trophies.
"""

from collections.abc import Sequence
from functools import cache, lru_cache
from math import ceil
from pathlib import Path

from bbs.ansi import LETTERS, Box, Colour, Screen, cell, clip, half_blocks, read_picture
from bbs.doors.kit import Dice
from bbs.doors.quake.street.rules import MAX_TAKE, Access
from bbs.doors.quake.street.scene import Lot

LOT_WIDTH = 16
LOTS_IN_VIEW = 5
HEIGHT = 15
_PAVEMENT_ROW = 12
_NAME_ROW = 13
_TAG_ROW = 14
_DUSK_ROW = 5
"""From here down the sky is blue."""
_LAMP_ROW = 9

_TEXTURES = {
    "#": cell("▒", Colour.BROWN.on(Colour.RED)),
    "%": cell("░", Colour.DARK_GREY.on(Colour.GREY)),
    "~": cell("░", Colour.YELLOW.on(Colour.BROWN)),
    "^": cell("▒", Colour.DARK_GREY.on(Colour.BLACK)),
    "+": cell("▓", Colour.BLACK.on(Colour.BROWN)),
    "|": cell("╫", Colour.BLACK.on(Colour.GREY)),
}
_PLANKS = [
    cell("│", Colour.BLACK.on(paint))
    for paint in (Colour.BROWN, Colour.RED, Colour.GREY, Colour.CYAN, Colour.MAGENTA)
]
_MOON = read_picture("..WWW.\n.WWW..\n.WWW..\n..WWW.")
_AS_ONE_COLOUR = {"#": "r", "=": "y", "%": "w", "~": "y", "^": "K", "+": "k", "|": "w", "o": "k"}
_LIT = cell("█", Colour.YELLOW)
_DARK = cell("░", Colour.BLUE)
_SHUTTER = cell("≡", Colour.BLACK.on(Colour.GREEN))
_TROPHY = cell("¥", Colour.YELLOW.on(Colour.MAGENTA))
_TAPE = Colour.BLACK.on(Colour.BROWN)


@cache
def fronts() -> list[list[str]]:
    """Each front's rows of pixels."""
    _, *drawings = Path(__file__).with_name("fronts.txt").read_text("utf-8").split("\n\n")
    return [drawing.split() for drawing in drawings]


def _sky_colour(row: int) -> Colour:
    return Colour.BLUE if row >= _DUSK_ROW else Colour.BLACK


@lru_cache(maxsize=64)
def _sky(place: int) -> Screen:
    """Behind one lot, which keeps its stars as the view moves along."""
    sky = Screen(LOT_WIDTH, HEIGHT)
    for row, shade in enumerate("░▒▓", _DUSK_ROW - 2):
        sky.fill(Box(0, row, LOT_WIDTH, 1), shade, Colour.BLUE)
    sky.fill(Box(0, _DUSK_ROW + 1, LOT_WIDTH, _PAVEMENT_ROW - _DUSK_ROW - 1), "█", Colour.BLUE)
    dice = Dice(place)
    for _ in range(3):
        ink = dice.choice((Colour.WHITE, Colour.GREY, Colour.BRIGHT_CYAN))
        sky.write(dice.below(LOT_WIDTH), dice.below(_DUSK_ROW - 2), dice.choice("·∙·+"), ink)
    if place % LOTS_IN_VIEW == 1:
        sky.paste(_MOON, 5, 1)
    _draw_skyline(sky, dice)
    lamp = LOT_WIDTH - 1
    sky.write(lamp, _LAMP_ROW, "☼", Colour.YELLOW.on(Colour.BLUE))
    sky.fill(Box(lamp, _LAMP_ROW + 1, 1, 2), "│", Colour.GREY.on(Colour.BLUE))
    sky.write(0, _PAVEMENT_ROW, "▀" * LOT_WIDTH, Colour.GREY.on(Colour.BLACK))
    return sky


def _draw_skyline(sky: Screen, dice: Dice) -> None:
    """The town beyond, in which a few are still up."""
    x = 0
    while x < LOT_WIDTH:
        width = dice.between(3, 5)
        top = dice.between(_DUSK_ROW + 1, _DUSK_ROW + 3)
        sky.fill(Box(x, top, width, _PAVEMENT_ROW - top), "▒", Colour.BLUE)
        if dice.chance(0.6):
            sky.write(
                x + dice.between(1, width - 2),
                top + dice.below(2),
                "·",
                Colour.YELLOW.on(Colour.BLUE),
            )
        x += width


def _draw_front(screen: Screen, x: int, front: int, owner_id: int) -> list[tuple[int, int]]:
    """Returns the cells of its windows, from the top."""
    # No two neighbours' houses are quite alike.
    pixels = [row[::-1] if owner_id % 2 else row for row in fronts()[front]]
    textures = _TEXTURES | {"=": _PLANKS[owner_id % len(_PLANKS)]}
    windows = []
    first_row = _PAVEMENT_ROW - len(pixels) // 2
    for row, (tops, bottoms) in enumerate(zip(pixels[::2], pixels[1::2], strict=True), first_row):
        for column, (top, bottom) in enumerate(zip(tops, bottoms, strict=True), x):
            if top == bottom == "o":
                windows.append((column, row))
            elif top == bottom and top in textures:
                screen.put(column, row, textures[top])
            elif not top == bottom == ".":
                screen.put(column, row, half_blocks(_colour(top, row), _colour(bottom, row)))
    return windows


def _colour(pixel: str, row: int) -> Colour:
    return _sky_colour(row) if pixel == "." else LETTERS[_AS_ONE_COLOUR.get(pixel, pixel)]


def _draw_house(screen: Screen, x: int, lot: Lot) -> None:
    windows = _draw_front(screen, x, lot.front, lot.id)
    # The first few dollars light the most, so that a box with anything in it shows.
    lit = ceil(len(windows) * (lot.take / MAX_TAKE) ** 0.5)
    for number, (column, row) in enumerate(reversed(windows)):
        if lot.access is Access.SHUTTERED:
            screen.put(column, row, _SHUTTER)
        else:
            screen.put(column, row, _LIT if number < lit else _DARK)
    for column, row in windows[: lot.trophies]:
        screen.put(column, row, _TROPHY)
    if lot.access is Access.ROBBED:
        screen.write(x, _PAVEMENT_ROW - 1, "/// POLICE ////", _TAPE)


def tag(lot: Lot) -> tuple[str, int]:
    """A few words on how a house stands, and their style."""
    match lot.access:
        case Access.YOURS:
            return "your house", Colour.BRIGHT_CYAN
        case Access.OPEN:
            return f"raid: ${lot.prize}", Colour.BRIGHT_GREEN
        case Access.REVENGE:
            return f"revenge: ${lot.prize}", Colour.BRIGHT_RED
        case Access.SHUTTERED:
            return "shuttered", Colour.CYAN
        case Access.ROBBED:
            return "robbed today", Colour.BROWN
        case Access.ENTERED:
            return "a break-in!", Colour.BRIGHT_MAGENTA
        case Access.OUT_OF_REACH:
            return f"worth ${max(0, lot.wealth):,}", Colour.GREY


def _draw_vacant(screen: Screen, x: int) -> None:
    ground = Colour.GREEN.on(Colour.BLUE)
    screen.write(x, _PAVEMENT_ROW - 1, "▄▄▄▄▄▄▄ ▄▄▄▄▄▄▄", ground)
    screen.write(x + 7, _PAVEMENT_ROW - 1, "║", Colour.BROWN.on(Colour.BLUE))
    screen.write(x + 3, _PAVEMENT_ROW - 2, " TO LET  ", Colour.RED.on(Colour.GREY))


def draw(lots: Sequence[Lot], first: int = 0, chosen: int | None = None) -> Screen:
    """The lots in view, from the `first`."""
    screen = Screen(LOT_WIDTH * LOTS_IN_VIEW, HEIGHT)
    for at in range(first, first + LOTS_IN_VIEW):
        x = (at - first) * LOT_WIDTH
        screen.paste(_sky(at), x)
        if at >= len(lots):
            _draw_vacant(screen, x)
            continue
        lot = lots[at]
        _draw_house(screen, x, lot)
        width = LOT_WIDTH - 1
        name = clip(lot.name, width)
        if at == chosen:
            marked = f"►{name}◄" if len(name) <= width - 2 else name
            screen.write(x, _NAME_ROW, marked.center(width), Colour.BLACK.on(Colour.GREY))
        else:
            screen.write(x, _NAME_ROW, name.center(width), Colour.WHITE)
        words, style = tag(lot)
        screen.write(x, _TAG_ROW, words.center(width), style)
    return screen
