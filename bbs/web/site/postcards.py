"""The map of where postcards came from, and the newest of them."""

from aiohttp import web

from bbs.ansi import Box, Screen
from bbs.board.services.board import Board
from bbs.features.postcards import cards, view
from bbs.features.postcards.atlas import world
from bbs.features.postcards.atlas.gazetteer import CREDIT
from bbs.features.postcards.atlas.places import home_of
from bbs.features.postcards.page import MAX_PINS
from bbs.store import Db, postcards
from bbs.store.community.postcards import Postcard, Status
from bbs.web.http.context import Context
from bbs.web.site.art import png
from bbs.web.site.rendering import render

CARDS_SHOWN = 24
_SCENE = Box(1, 1, cards.FRONT_WIDTH - 2, 6)


def _newest(db: Db) -> list[Postcard]:
    ids = postcards.on_wall(db, None, [])[:CARDS_SHOWN]
    found = postcards.showing(db, ids)
    return [found[each] for each in ids]


async def wall(context: Context) -> web.Response:
    board, home = context.board, home_of(context.board.config)
    farthest = await board.store.study(postcards.farthest, home.point)
    return render(
        context,
        "postcards.html",
        home=home,
        count=await board.store.read(postcards.count_approved),
        farthest=cards.Facts.of(board, farthest, farthest) if farthest else None,
        cards=[cards.Facts.of(board, card, farthest) for card in await board.store.read(_newest)],
        marks={"home": world.HOME, "pin": world.PIN, "farthest": world.FARTHEST},
        credit=CREDIT,
    )


async def chart(context: Context) -> web.Response:
    home = home_of(context.board.config)
    pins = await context.board.store.study(postcards.pins, MAX_PINS)
    pins.sort(key=lambda pin: -home.point.km_to(view.point_of_pin(pin)))
    return await png(context, view.pinned_map(home, pins))


async def picture(context: Context) -> web.Response:
    card = await context.board.store.read(postcards.by_id, context.number("number"))
    if not card or card.status is not Status.APPROVED:
        raise web.HTTPNotFound(text="There is no such postcard on the wall.")
    return await png(context, _scene(context.board, card), 3600)


def _scene(board: Board, card: Postcard) -> Screen:
    front, scene = Screen(), Screen(_SCENE.width, _SCENE.height)
    cards.draw_front(front, 0, 0, cards.Facts.of(board, card), chosen=False)
    scene.paste(front, part=_SCENE)
    return scene
