"""Draws one postcard: its picture side, and the side with the writing."""

import re
import zlib
from dataclasses import dataclass
from datetime import datetime
from enum import IntEnum
from functools import cache
from pathlib import Path

from bbs.ansi import Box, Colour, Screen, clip, wrap
from bbs.ansi.art.files import load_art
from bbs.ansi.glyphs import drawable
from bbs.board.pages import Records
from bbs.features.postcards.atlas import world
from bbs.features.postcards.atlas.globe import describe_distance, town_of
from bbs.features.postcards.atlas.places import home_of, km_from, point_of
from bbs.store.community.postcards import Postcard, Status, Writing

FRONT_WIDTH, FRONT_HEIGHT = 24, 9
MESSAGE = Box(6, 6, 40, 8)

PRINT = Colour.BLACK.on(Colour.GREY)
_INK = Colour.BLUE.on(Colour.GREY)
_RED_INK = Colour.RED.on(Colour.GREY)
_RULE = Colour.DARK_GREY.on(Colour.GREY)
_CORK = Colour.BLACK.on(Colour.BROWN)
_BACK = Box(2, 1, 75, 21)
_REPLY = Box(6, 17, 40, 3)
_ADDRESS = Box(50, 11, 23, 9)
_SCENE_WIDTH, _SCENE_HEIGHT = 22, 6
_TROPICS = 23.5
_FAR_NORTH = 58
_STAMPED = {Status.WAITING: " WAITING for the sysop ", Status.REJECTED: " REJECTED "}


class Scene(IntEnum):
    """The pictures in scenes.pic, from the top."""

    BOTTLE = 0
    PALMS = 1
    DESERT = 2
    PEAKS = 3
    SKYLINE = 4
    FARM = 5
    LIGHTHOUSE = 6


@dataclass(frozen=True)
class Facts:
    """What a card shows besides its own words."""

    card: Postcard
    addressee: str
    home: str
    sent: datetime
    km: int | None
    farthest: bool = False

    @staticmethod
    def of(board: Records, card: Postcard, farthest: Postcard | None = None) -> "Facts":
        """Gathers what is shown of a card."""
        door = board.catalog.doors.get(card.writing.door)
        home = home_of(board.config)
        addressee = door.title if door else card.writing.door or board.config.board.name
        is_farthest = farthest is not None and farthest.id == card.id
        km = km_from(home, card.writing)
        return Facts(card, addressee, home.name, board.calendar.local(card.at), km, is_farthest)


@cache
def _picture(name: str) -> Screen:
    return load_art(Path(__file__).with_name(f"{name}.pic"))


def scene_for(writing: Writing) -> Scene:
    """One that suits the climate, and is always the same for one town."""
    point = point_of(writing)
    if point is None:
        return Scene.BOTTLE
    if Colour.BROWN in world.colours_at(point):
        scenes = [Scene.DESERT]
    elif abs(point.latitude) < _TROPICS:
        scenes = [Scene.PALMS]
    elif abs(point.latitude) > _FAR_NORTH:
        scenes = [Scene.PEAKS]
    elif Colour.BLUE in world.colours_at(point, around=1):
        scenes = [Scene.LIGHTHOUSE, Scene.SKYLINE]
    else:
        scenes = [Scene.SKYLINE, Scene.FARM]
    return scenes[zlib.crc32(writing.place.encode()) % len(scenes)]


def draw_cork(screen: Screen) -> None:
    """Clears the screen to a cork board."""
    screen.clear()
    screen.fill(Box(0, 0, 80, 23), "░", _CORK)


def draw_paper(screen: Screen, box: Box) -> None:
    """Draws a blank card with its shadow."""
    screen.fill(Box(box.x + 1, box.y + box.height, box.width, 1), "▓", _CORK)
    screen.fill(Box(box.x + box.width, box.y + 1, 1, box.height - 1), "▓", _CORK)
    screen.fill(box, " ", PRINT)


def draw_front(screen: Screen, x: int, y: int, facts: Facts, chosen: bool) -> None:
    """Draws the picture side, as it hangs on the wall."""
    card = facts.card
    room = FRONT_WIDTH - 2
    box = Box(x, y, FRONT_WIDTH, FRONT_HEIGHT)
    draw_paper(screen, box)
    paper = Colour.BLUE if chosen else Colour.GREY
    strong, plain = (Colour.YELLOW, Colour.WHITE) if chosen else (Colour.RED, Colour.BLACK)
    screen.fill(box, " ", plain.on(paper))
    top = scene_for(card.writing) * _SCENE_HEIGHT
    screen.paste(_picture("scenes"), x + 1, y + 1, Box(0, top, _SCENE_WIDTH, _SCENE_HEIGHT))
    screen.write(x + 1, y, "Greetings from", plain.on(paper))
    screen.write(x + room, y, "♦", strong.on(paper))
    town = clip(town_of(card.writing.place).upper(), room - 4 * chosen)
    screen.write(x + 1, y + 7, (f"► {town} ◄" if chosen else town).center(room), strong.on(paper))
    distance = "" if facts.km is None else f" {facts.km:,} km"
    byline = clip(card.writer, room - len(distance)).ljust(room - len(distance)) + distance
    screen.write(x + 1, y + 8, byline, plain.on(paper))
    if card.status is Status.WAITING:
        screen.write(x + 1, y + 1, " WAITING ", Colour.WHITE.on(Colour.RED))
    elif facts.farthest:
        screen.write(x + 1, y + 1, f" {world.FARTHEST} FARTHEST ", Colour.YELLOW.on(Colour.RED))


@cache
def _blank_back() -> Screen:
    screen = Screen()
    draw_cork(screen)
    draw_paper(screen, _BACK)
    left, top, width, height = _BACK
    for step in range(width):
        for y, glyph in (top, "▀"), (top + height - 1, "▄"):
            screen.write(left + step, y, glyph, _airmail(step // 3))
    for step in range(1, height - 1):
        for x in left, left + width - 1:
            screen.write(x, top + step, "█", _airmail(step))
    screen.write(30, 2, "P O S T   C A R D", PRINT)
    screen.fill(Box(47, 4, 1, 16), "│", _RULE)
    screen.paste(_picture("stamp"), 59, 2)
    screen.write(_ADDRESS.x, 9, " BY AIR MAIL ∙ MODEM ", Colour.WHITE.on(Colour.BLUE))
    for row in 1, 4:
        screen.write(_ADDRESS.x, _ADDRESS.y + row, "─" * (_ADDRESS.width + 1), _RULE)
    return screen


def _airmail(stripe: int) -> int:
    return (Colour.RED, Colour.GREY, Colour.BLUE, Colour.GREY)[stripe % 4].on(Colour.GREY)


def draw_back(screen: Screen, facts: Facts) -> None:
    """Draws the side with the writing, over the whole screen."""
    card = facts.card
    screen.paste(_blank_back())
    screen.cursor = None
    screen.write(MESSAGE.x, 4, clip(f"Greetings from {town_of(card.writing.place)}!", 40), _RED_INK)
    _write_rows(screen, MESSAGE, card.writing.message, _INK)
    signature = f"- {card.writer}"
    screen.write(MESSAGE.x + MESSAGE.width - len(signature), 14, signature, _INK)
    if card.reply:
        screen.write(_REPLY.x, _REPLY.y - 1, "The sysop replies ".ljust(_REPLY.width, "─"), PRINT)
        _write_rows(screen, _REPLY, card.reply, _RED_INK)
    _draw_postmark(screen, facts.sent)
    _draw_address(screen, facts)


def _draw_postmark(screen: Screen, sent: datetime) -> None:
    rows = ("┌──────┐≈", f"│{sent:%d %b}│≈".upper(), f"│ {sent:%Y} │≈", "└──────┘≈")
    for row, text in enumerate(rows):
        screen.write(50, 3 + row, text, PRINT)


def _draw_address(screen: Screen, facts: Facts) -> None:
    x, y, width, _ = _ADDRESS
    screen.write(x, y, clip(f"To {facts.addressee}", width + 1), _INK)
    for row, line in enumerate(wrap(f"From {facts.card.writing.place}", width + 1)[:2]):
        screen.write(x, y + 2 + row, line, _INK)
    if facts.km is None:
        lines = ["Not on our map, so", "who knows how far?"]
    else:
        lines = [describe_distance(facts.km), clip(f"from {town_of(facts.home)}", width)]
    for row, line in enumerate(lines):
        screen.write(x, y + 5 + row, line, PRINT)
    if stamped := _STAMPED.get(facts.card.status):
        screen.write(x, y + 8, stamped, Colour.WHITE.on(Colour.RED))
    elif facts.farthest:
        screen.write(
            x, y + 8, f" {world.FARTHEST} THE FARTHEST SO FAR ", Colour.YELLOW.on(Colour.RED)
        )


def rows_of(text: str, box: Box) -> list[str]:
    """`text` in rows that join up to it again, broken between words if there is room for that."""
    by_word = re.findall(rf".{{1,{box.width}}}$|.{{0,{box.width - 1}}} |.{{{box.width}}}", text)
    return by_word if len(by_word) <= box.height else re.findall(f".{{1,{box.width}}}", text)


def _write_rows(screen: Screen, box: Box, text: str, style: int) -> None:
    for row, line in enumerate(rows_of(clip(text, box.width * box.height), box)):
        screen.write(box.x, box.y + row, line, style)


def cursor_in_message(text: str, at: int) -> tuple[int, int]:
    """The cell at which a place in the message falls, once it is wrapped."""
    shown = clip(text, MESSAGE.width * MESSAGE.height)
    at = min(len(drawable(text[:at])), len(shown))
    row = 0
    for line in rows_of(shown, MESSAGE)[:-1]:
        if at < len(line):
            break
        at = at - len(line)
        row = row + 1
    return MESSAGE.x + at, MESSAGE.y + row
