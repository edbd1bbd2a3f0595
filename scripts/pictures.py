"""Make the README's picture: the welcome screen, a bot at play in each door, and the street.

python -m scripts.pictures
"""

from pathlib import Path

from bbs.ansi import Box, Screen, read_picture
from bbs.ansi.drawing.pictures import as_png
from bbs.doors.digibot.door import DOOR as DIGIBOT
from bbs.doors.kit import BotGame, Door, at_once
from bbs.doors.quake.door import DOOR as QUAKE
from bbs.doors.quake.street import picture
from bbs.doors.quake.street.rules import MAX_TAKE, Access
from bbs.doors.quake.street.scene import Lot
from bbs.doors.rush_hour.door import DOOR as RUSH_HOUR
from bbs.doors.worldbar.door import DOOR as WORLDBAR
from bbs.doors.zombie.door import DOOR as ZOMBIE

_ROOT = Path(__file__).resolve().parent.parent
_WELCOME = _ROOT / "bbs/board/setup/art/welcome.pic"
_TARGET = _ROOT / "docs/latchkey.png"
_WIDTH, _HEIGHT = 82, 24
_MOMENTS = (
    (RUSH_HOUR, 0, 0.6),
    (WORLDBAR, 0, 0.55),
    (QUAKE, 0, 0.892),
    (ZOMBIE, 0, 0.8),
    (DIGIBOT, 8, 0.5),
)
"""A door, which variant of its first game, and how far into that game."""
_FRONTS = (0, 3, 1, 6, 2, 5, 7, 2, 4, 1)
_ROBBED = 4
_STREET = Box(0, 0, 80, 13)
"""Down to the pavement, since these houses have no owners to name."""


def _bot_at_play(door: Door, variant: int, share: float) -> Screen:
    assert door.house
    frames: list[Screen] = []
    played = door.house.games[0]
    game = BotGame(door.house.bots[-1], seed=1, variant=played.variants[variant])
    game.on_frame = lambda screen, seconds: frames.append(screen.copy())
    at_once(played.play(game))
    return frames[int(share * len(frames))]


def _lot(place: int) -> Lot:
    front = _FRONTS[place]
    return Lot(
        id=place,
        name="",
        is_bot=False,
        front=front,
        rooms=3,
        wealth=0,
        take=MAX_TAKE // (1 + place % 3),
        prize=0,
        trophies=front // 3,
        access=Access.ROBBED if place == _ROBBED else Access.OPEN,
        reports=(),
    )


def main() -> None:
    screens = [
        read_picture(_WELCOME.read_text("utf-8")),
        *(_bot_at_play(*moment) for moment in _MOMENTS),
    ]
    sheet = Screen(2 * _WIDTH - 2, 3 * _HEIGHT + _STREET.height)
    for number, screen in enumerate(screens):
        sheet.paste(screen, number % 2 * _WIDTH, number // 2 * _HEIGHT)
    lots = [_lot(place) for place in range(len(_FRONTS))]
    for half in range(2):
        houses = picture.draw(lots, first=half * picture.LOTS_IN_VIEW)
        sheet.paste(houses, 1 + half * _STREET.width, 3 * _HEIGHT, _STREET)
    _TARGET.write_bytes(as_png(sheet))


if __name__ == "__main__":
    main()
