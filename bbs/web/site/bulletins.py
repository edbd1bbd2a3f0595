"""The nightly bulletins, and their feed."""

import asyncio
import re
from collections.abc import Sequence
from datetime import date, timedelta
from itertools import groupby

from aiohttp import web

from bbs.ansi import Screen
from bbs.board.setup.catalog import postings
from bbs.board.setup.postings import Posting
from bbs.features.bulletins.view import RANKED, dateline, split_at
from bbs.features.news import page as news
from bbs.store import Db, bulletins
from bbs.store.community.bulletins import Bulletin, Kind, Line
from bbs.web.http.context import Context
from bbs.web.site.art import png
from bbs.web.site.rendering import render

DAYS_LISTED, DAYS_IN_FEED = 14, 7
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
        **_HELPERS,
    )


async def _postings(context: Context) -> list[Posting]:
    return await asyncio.to_thread(postings, context.board.data, context.board.catalog)


async def _posting(context: Context) -> tuple[Posting, Screen]:
    for each in await _postings(context):
        if each.slug == context.request.match_info["slug"]:
            return each, await each.picture()
    raise web.HTTPNotFound(text="The sysop has no such bulletin.")


async def posting(context: Context) -> web.Response:
    """Art is shown as a picture with its words beside it, and anything else as text."""
    found, picture = await _posting(context)
    text, is_art = await asyncio.to_thread(_words_of, picture)
    return render(context, "posting.html", posting=found, text=text, is_art=is_art)


def _words_of(picture: Screen) -> tuple[str, bool]:
    words, drawn = _DRAWING.subn(" ", picture.text())
    return words, bool(drawn) or len({cell >> 8 for row in picture.rows for cell in row}) > 1


async def posting_art(context: Context) -> web.Response:
    _, picture = await _posting(context)
    return await png(picture if picture.height else Screen(height=1))


def _newest_final(db: Db, today: str) -> list[Bulletin]:
    days = [day for day, final in bulletins.days(db, today).items() if final]
    return [found for day in days[:DAYS_IN_FEED] if (found := bulletins.get(db, day))]


async def feed(context: Context) -> web.Response:
    calendar = context.board.calendar

    def published(day: str) -> str:
        return calendar.local(calendar.start_of(date.fromisoformat(day) + timedelta(1))).isoformat()

    newest = await context.board.store.study(_newest_final, str(calendar.today()))
    updated = published(newest[0].day if newest else str(calendar.today() - timedelta(1)))
    return render(
        context,
        "feed.xml",
        status=200,
        bulletins=newest,
        published=published,
        updated=updated,
        **_HELPERS,
    )
