"""The sysop's news, a member's notifications, and the pages of this call."""

import asyncio
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from pathlib import Path

from typing_extensions import override

from bbs.ansi import Screen, read_picture
from bbs.board.pages import Caller, Records, Text
from bbs.board.pages.notifications import mark_seen
from bbs.board.pages.routes import Image, NotFound, Request
from bbs.features.news import art
from bbs.store import Db, notifications, texts
from bbs.text import ago
from bbs.ui import (
    BODY,
    Binding,
    Block,
    Content,
    Heading,
    Paragraph,
    Picture,
    Section,
    Subheading,
    Tone,
    mentioning,
)
from bbs.ui.cells import length_of

_ABOUT = """
The last 10 pages of this call come first, and then the sysop's news.
After it come the board's letters to you, newest first: a rival who took
your place, a verdict on an upload, an answer from the sysop. The board
keeps your last 50.
"""
PICTURE_ADDRESS = "/bulletins/news.png"


def latest(db: Db) -> texts.Text:
    """The news as it stands."""
    return texts.get(db, texts.NEWS)


def notices(board: Records, caller: Caller) -> Iterator[tuple[str, str]]:
    """Tells a caller of an unread page, notification or piece of news."""
    if caller.inbox.unread_page:
        yield "N", caller.inbox.pages[-1][1]
    # These two kinds lead to pages of their own.
    unread = [
        each
        for each in caller.inbox.unread
        if not (each.table or each.topic.startswith(notifications.WORLD))
    ]
    # Sunday's verdicts come in the same night as its trophy, and would hide it.
    trophies = [each for each in unread if each.topic == notifications.TROPHY]
    if shown := trophies or unread:
        yield "N", shown[-1].text
    news = board.cache[latest]
    if news.text and news.at != caller.preferences.news_read:
        yield "N", "News: " + news.text.partition("\n")[0]


class News(Text[Records]):
    """Opening it marks everything as read."""

    title = "News and letters"
    about = _ABOUT
    activity = "Reading the news"
    height = BODY.height - 2

    @override
    async def load(self) -> None:
        board = self.board
        caller = self.node.caller
        self._blocks = await _blocks(board, caller, "*" if self.is_cells else "New,")
        self.length = length_of(Section("", self._blocks, box=BODY))
        caller.inbox.unread_page = False
        self.node.prefer(replace(caller.preferences, news_read=board.cache[latest].at))
        mark_seen(board, caller, caller.inbox.notifications)

    @override
    def bindings(self) -> list[Binding]:
        return [self.scrolls(), Binding("enter", "back", self.close, hinted=False)]

    @override
    def content(self) -> Content:
        nothing = [
            Paragraph(""),
            Picture("", _bare_mat()),
            Paragraph("\nNo news is good news.", Tone.HEADING, centred=True),
        ]
        return [Heading("News"), Section("", self._blocks or nothing, box=BODY, top=self.top)]


async def _blocks(board: Records, caller: Caller, unread_mark: str) -> list[Block]:
    now = board.calendar.now()
    blocks: list[Block] = []
    if caller.inbox.pages:
        blocks.append(Subheading("Pages during this call"))
        for at, text in reversed(caller.inbox.pages):
            blocks.append(Paragraph(text, Tone.STRONG, f"  {ago(now - at):>8}  "))
        blocks.append(Paragraph(""))
    news = board.cache[latest]
    if news.text:
        dated = f"From {board.config.board.sysop}, {board.calendar.local(news.at):%d %B %Y}"
        blocks += [Subheading(dated), await _news(board), Paragraph("")]
    if caller.inbox.notifications:
        blocks.append(Subheading("Letters for you"))
    for notification in reversed(caller.inbox.notifications):
        margin = f"{' ' if notification.seen else unread_mark} {ago(now - notification.at):>8}  "
        words = mentioning(notification.text, notification.about)
        blocks.append(Paragraph(words, Tone.PLAIN if notification.seen else Tone.STRONG, margin))
    return blocks


async def _picture(board: Records) -> Screen | None:
    stored = (await board.store.read(texts.get, art.TEXT_NAME)).text
    return await asyncio.to_thread(art.picture, stored) if stored else None


async def _news(board: Records) -> Block:
    words = board.cache[latest].text
    if picture := await _picture(board):
        return Picture(words, picture, address=PICTURE_ADDRESS, look="art map")
    return Paragraph(words, Tone.STRONG, look="typed")


async def panel_for_site(board: Records) -> Section | None:
    """The news, if there is any."""
    news = board.cache[latest]
    if not news.text:
        return None
    age = ago(board.calendar.now() - news.at)
    return Section(f"From {board.config.board.sysop}", [await _news(board)], age)


async def picture_for_site(board: Records, request: Request) -> Image:
    """/bulletins/news.png"""
    if not (picture := await _picture(board)):
        raise NotFound("The news has no picture.")
    return Image(picture)


@cache
def _bare_mat() -> Screen:
    return read_picture(Path(__file__).with_name("no_news.pic").read_text("utf-8"))
