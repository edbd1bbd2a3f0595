"""The overall rank, the league of boards, and each member's or bot's card."""

from aiohttp import web

from bbs.board.services.board import Board
from bbs.board.services.league import RULE, league
from bbs.doors.kit import Bot, Door
from bbs.features.members.card import house_bots
from bbs.features.members.portrait import portrait
from bbs.features.members.roll import LISTED
from bbs.store import Db
from bbs.store.community import cards
from bbs.store.games import happenings, house, overall
from bbs.store.games.scores import Entry, TableKey
from bbs.web.http.context import Context
from bbs.web.site.art import png
from bbs.web.site.rendering import render
from bbs.web.site.scores import has_replay, table_url

HAPPENINGS_SHOWN = 30


async def roll(context: Context) -> web.Response:
    store = context.board.store
    return render(
        context,
        "members/members.html",
        top=await store.read(overall.top, LISTED),
        ranked=await store.read(overall.ranked),
        happenings=await store.read(happenings.latest, HAPPENINGS_SHOWN),
        bots=house_bots(context.board),
        points=overall,
    )


def _bot_named(board: Board, handle: str) -> tuple[Door, Bot] | None:
    bots = house_bots(board)
    return next(((door, bot) for door, bot in bots if handle == bot.name + house.MARK), None)


def _bests(board: Board, bests: list[tuple[TableKey, Entry]]) -> list[tuple[TableKey, Entry, bool]]:
    return [
        (key, entry, has_replay(board, key, entry))
        for key, entry in bests
        if key.door in board.catalog.doors
    ]


def _bot_s_record(db: Db, door: Door, bot: Bot) -> tuple[list[tuple[TableKey, Entry]], object]:
    return house.results(db, door.name, bot.name), house.ratings(db, door.name).get(bot.name)


async def card(context: Context) -> web.Response:
    board, handle = context.board, context.request.match_info["handle"]
    if found := _bot_named(board, handle):
        results, rating = await board.store.read(_bot_s_record, *found)
        return render(
            context,
            "members/bot.html",
            handle=handle,
            door=found[0],
            bot=found[1],
            rating=rating,
            bests=_bests(board, results),
            table_url=table_url,
        )
    if not (member := await board.store.study(cards.of_handle, handle, board.calendar.today())):
        raise web.HTTPNotFound(text="Nobody here has that handle.")
    return render(
        context,
        "members/member.html",
        handle=member.handle,
        card=member,
        bests=_bests(board, member.bests),
        points=overall,
        table_url=table_url,
    )


async def boards(context: Context) -> web.Response:
    board = context.board
    if not (standings := await board.store.study(league, board.config, board.calendar.today())):
        raise web.HTTPNotFound(text="No other board calls here yet, so there is no league.")
    return render(context, "members/league.html", standings=standings, rule=RULE)


async def face(context: Context) -> web.Response:
    """It is made from the name alone, so nothing is looked up."""
    handle = context.request.match_info["handle"]
    name = handle.removesuffix(house.MARK)
    return await png(context, portrait(name, robot=name != handle), 86400)
