"""The board's pictures, as PNG files."""

import asyncio
import zlib
from functools import lru_cache

from aiohttp import web

from bbs.ansi import Screen
from bbs.ansi.drawing.pictures import as_png
from bbs.web.http.context import Context

TITLE_ROWS = 22

# A picture is its own key, so one that a reload replaces is drawn afresh.
_kept_png = lru_cache(maxsize=64)(lambda picture: as_png(cropped(picture, TITLE_ROWS)))


def cropped(picture: Screen, rows: int) -> Screen:
    """The top rows of a picture."""
    part = Screen(height=rows)
    part.paste(picture)
    return part


async def png(context: Context, screen: Screen, seconds: int = 0) -> web.Response:
    """A browser keeps it for `seconds`, and after that asks whether it has changed."""
    body = await asyncio.to_thread(as_png, screen if screen.height else Screen(height=1))
    return png_response(context, body, seconds)


async def picture(context: Context) -> web.Response:
    """The welcome picture or a door's title, by the name in the address."""
    name = context.request.match_info["name"]
    if name != "welcome" and name not in context.board.catalog.shown:
        raise web.HTTPNotFound(text="The board has no such picture.")
    return png_response(context, await asyncio.to_thread(_kept_png, context.board.pictures[name]))


def png_response(context: Context, body: bytes, seconds: int = 0) -> web.Response:
    """As `png`, for a picture that is made already."""
    headers = {"Cache-Control": f"max-age={seconds}", "ETag": f'"{zlib.crc32(body):x}"'}
    if context.request.headers.get("If-None-Match") == headers["ETag"]:
        return web.Response(status=304, headers=headers)
    return web.Response(body=body, content_type="image/png", headers=headers)
