"""The nightly bulletins, and their feed."""

import asyncio
import re
from collections.abc import Sequence
from datetime import date, timedelta
from itertools import groupby
from uuid import UUID, uuid5

from aiohttp import web

from bbs.ansi import Screen
from bbs.board.setup.catalog import postings
from bbs.board.setup.postings import Posting
from bbs.features.bulletins.view import RANKED, dateline, split_at
from bbs.features.news import art as news_art
from bbs.features.news import page as news
from bbs.store import Db, bulletins, texts
from bbs.store.community.bulletins import Bulletin, Kind, Line
from bbs.store.games import happenings
from bbs.web.http.context import Context
from bbs.web.site.art import png
from bbs.web.site.rendering import render

DAYS_LISTED, DAYS_IN_FEED, HAPPENINGS_SHOWN = 14, 7, 12
_DRAWING = re.compile("[\u2500-\u259f]")

Section = tuple[Line, list[tuple[Kind, list[Line]]]]
"""A heading, and the runs of lines of one kind that stand under it."""


def _sections(lines: Sequence[Line]) -> list[Section]:
    return [
        (heading, [(kind, list(run)) for kind, run in groupby(rest, lambda line: line.kind)])
        for heading, *rest in split_at(Kind.SECTION, lines)
    ]


_HELPERS = {"sections": _sections, "dateline": dateline, "captions": RANKED}


async def latest(context: Context) -> web.Response:
    return await _page(context, None)


async def of_day(context: Context) -> web.Response:
    return await _page(context, context.request.match_info["day"])


async def _page(context: Context, day: str | None) -> web.Response:
    board = context.board
    days = list(await board.store.read(bulletins.days, str(board.calendar.today())))
    if day and day not in days:
        raise web.HTTPNotFound(text="There is no bulletin for that day.")
    at = days.index(day) if day else 0
    return render(
        context,
        "bulletins.html",
        status=200,
        bulletin=await board.store.read(bulletins.get, days[at]) if days else None,
        days=[*map(date.fromisoformat, days[max(0, at - DAYS_LISTED // 2) :][:DAYS_LISTED])],
        postings=await _postings(context),
        news=None if day else board.copies[news.latest],
        news_is_art=bool(await _stored_news_art(context)),
        happenings=[] if days else await board.store.read(happenings.latest, HAPPENINGS_SHOWN),
        **_HELPERS,
    )


async def _stored_news_art(context: Context) -> str:
    return (await context.board.store.read(texts.get, news_art.TEXT_NAME)).text


async def news_picture(context: Context) -> web.Response:
    if not (stored := await _stored_news_art(context)):
        raise web.HTTPNotFound(text="The news has no picture.")
    return await png(context, await asyncio.to_thread(news_art.picture, stored))


async def _postings(context: Context) -> dict[str, Posting]:
    """By the last part of its address. Those with one title are numbered."""
    found: dict[str, Posting] = {}
    for each in await asyncio.to_thread(postings, context.board.data, context.board.catalog):
        found[f"{each.slug}.{len(found) + 1}" if each.slug in found else each.slug] = each
    return found


async def _posting(context: Context) -> tuple[Posting, Screen]:
    if not (found := (await _postings(context)).get(context.request.match_info["slug"])):
        raise web.HTTPNotFound(text="The sysop has no such bulletin.")
    return found, await found.picture()


async def posting(context: Context) -> web.Response:
    """Art is shown as a picture with its words beside it, and anything else as text."""
    found, picture = await _posting(context)
    text, is_art = await asyncio.to_thread(_words_of, found, picture)
    slug = context.request.match_info["slug"]
    return render(context, "posting.html", title=found.title, slug=slug, text=text, is_art=is_art)


def _words_of(posting: Posting, picture: Screen) -> tuple[str, bool]:
    if (text := posting.text()) is not None:
        return text, False
    words, drawn = _DRAWING.subn(" ", picture.text())
    return words, bool(drawn) or len({cell >> 8 for row in picture.rows for cell in row}) > 1


async def posting_art(context: Context) -> web.Response:
    _, picture = await _posting(context)
    return await png(context, picture)


def _newest_final(db: Db, today: str) -> list[Bulletin]:
    days = [day for day, final in bulletins.days(db, today).items() if final]
    return [found for day in days[:DAYS_IN_FEED] if (found := bulletins.get(db, day))]


async def feed(context: Context) -> web.Response:
    calendar = context.board.calendar

    def published(day: str) -> str:
        return calendar.local(calendar.start_of(date.fromisoformat(day) + timedelta(1))).isoformat()

    newest = await context.board.store.study(_newest_final, str(calendar.today()))
    updated = published(newest[0].day if newest else str(calendar.today() - timedelta(1)))
    board_id = UUID((await context.board.store.read(texts.get, texts.BOARD_ID)).text)
    return render(
        context,
        "feed.xml",
        feed_id=uuid5(board_id, "bulletins").urn,
        entry_id=lambda day: uuid5(board_id, f"bulletins/{day}").urn,
        status=200,
        bulletins=newest,
        published=published,
        updated=updated,
        **_HELPERS,
    )
