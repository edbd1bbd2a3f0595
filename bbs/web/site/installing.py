"""The manifest and the icons with which the site goes on a home screen."""

import asyncio
from functools import lru_cache

from aiohttp import web

from bbs.ansi import Colour, Theme
from bbs.ansi.drawing.pictures import png_of
from bbs.web.http.context import Context
from bbs.web.site.art import png_response

MANIFEST_SIZES = (192, 512)
APPLE_SIZE = 180
_SHORT_NAME_LENGTH = 12

# The key keeps to the middle, since a phone may cut the icon to a circle.
_ICON = """
........................
........................
........................
........................
........................
........................
........................
.....WWWW...............
....WWYYYY..............
...WWY##YYY#............
...WY##..YYWWWWWWWWWW...
...WY#...YYYYYYYYYYYY#..
...YY#...YYBBBBYYBBYY#..
...YYY..YYB####YY##YY#..
....YYYYYB##...YY#.YY#..
.....BBBB##....BB#.BB#..
......####......##..##..
........................
........................
........................
........................
........................
........................
........................
""".split()  # noqa: SIM905
_INKS = {"W": Colour.WHITE, "Y": Colour.YELLOW, "B": Colour.BROWN, "#": Colour.BLACK}


@lru_cache(maxsize=8)
def _icon(size: int, paper: int) -> bytes:
    inks = _INKS | {".": paper}
    places = [at * len(_ICON) // size for at in range(size)]
    rows = [bytes.fromhex("".join(f"{inks[row[x]]:x}" for x in places)) for row in _ICON]
    return png_of(size, [rows[y] for y in places])


async def icon(context: Context) -> web.Response:
    """The key, on the colour of the theme's bars."""
    size = context.number("size")
    if size not in (APPLE_SIZE, *MANIFEST_SIZES):
        raise web.HTTPNotFound(text="The board has no icon of that size.")
    return png_response(context, await asyncio.to_thread(_icon, size, Theme.PAPER))


async def manifest(context: Context) -> web.Response:
    """/manifest.webmanifest"""
    name = context.board.config.board.name
    icons = [
        {
            "src": f"/icons/{size}.png",
            "sizes": f"{size}x{size}",
            "type": "image/png",
            "purpose": use,
        }
        for size in MANIFEST_SIZES
        for use in ("any", "maskable")
    ]
    fields = {
        "id": "/",
        "name": name,
        "short_name": name if len(name) <= _SHORT_NAME_LENGTH else _shortened(name),
        "description": f"{name} is a bulletin board with games and a daily challenge.",
        "start_url": "/",
        "scope": "/",
        "display": "standalone",
        "background_color": "#000000",
        "theme_color": "#000000",
        "icons": icons,
        "shortcuts": [{"name": "Today", "url": "/today"}],
    }
    headers = {"Cache-Control": "no-cache"}
    return web.json_response(fields, content_type="application/manifest+json", headers=headers)


def _shortened(name: str) -> str:
    """As many whole words as fit under an icon."""
    return name[: _SHORT_NAME_LENGTH + 1].rpartition(" ")[0] or name[:_SHORT_NAME_LENGTH]
