"""The sysop's news, the board's letters to a member, and the pages of this call."""

import asyncio
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from pathlib import Path

from bbs.ansi import Screen, Theme, panel, read_picture, wrap
from bbs.board.pages import BODY, Binding, Caller, Records, Text, draw_heading
from bbs.board.pages.letters import mark_seen
from bbs.features.news import art
from bbs.store import Db, texts
from bbs.text import ago

_ABOUT = """
The last 10 pages of this call come first, and then the sysop's news.
Under it are the board's letters to you, newest first: a rival who took
your place, a verdict on an upload, an answer from the sysop. The board
keeps your last 50.
"""


def latest(db: Db) -> texts.Text:
    return texts.get(db, texts.NEWS)


def notices(board: Records, caller: Caller) -> Iterator[tuple[str, str]]:
    if caller.inbox.unread_page:
        yield "N", caller.inbox.pages[-1][1]
    yield from [("N", letter.text) for letter in caller.inbox.unread if not letter.table][-1:]
    if (news := board.copies[latest]).text and news.at != caller.preferences.news_read:
        yield "N", "News: " + news.text.partition("\n")[0]


class News(Text[Records]):
    """Opening it marks everything as read."""

    title, about, activity, height = "News and letters", _ABOUT, "Reading the news", BODY.height - 2

    async def load(self) -> None:
        board, caller = self.board, self.node.caller
        stored = (await board.store.read(texts.get, art.TEXT_NAME)).text
        picture = await asyncio.to_thread(art.picture, stored) if stored else None
        self._lines = _lines(board, caller, picture)
        self.length, caller.inbox.unread_page = len(self._lines), False
        self.node.prefer(replace(caller.preferences, news_read=board.copies[latest].at))
        mark_seen(board, caller, caller.inbox.letters)

    def bindings(self) -> list[Binding]:
        return [self.scrolls(), Binding("enter", "back", self.close, hinted=False)]

    def draw(self) -> None:
        draw_heading(screen := self.screen, "News")
        x, y, _, height = panel(screen, BODY)
        if not self._lines:
            screen.paste(_bare_mat(), (screen.width - _bare_mat().width) // 2, y + 1)
            screen.centre(y + 16, "No news is good news.", Theme.HEADING)
        for row, line in enumerate(self._lines[self.top : self.top + height]):
            if isinstance(line, tuple):
                screen.write(x, y + row, *line)
            else:
                screen.paste(line, 0, y + row)


def _lines(
    board: Records, caller: Caller, picture: Screen | None
) -> list[tuple[str, int] | Screen]:
    """Each is text in a style, or a row of the picture, which takes the whole width."""
    lines: list[tuple[str, int] | Screen] = []
    if caller.inbox.pages:
        lines.append(("Pages during this call", Theme.HEADING))
        for at, text in reversed(caller.inbox.pages):
            lines += _dated(f"  {ago(board.calendar.now() - at):>8}  ", text, Theme.STRONG)
        lines.append(("", Theme.TEXT))
    if (news := board.copies[latest]).text:
        dated = f"From {board.config.board.sysop}, {board.calendar.local(news.at):%d %B %Y}"
        lines += [(dated, Theme.HEADING)]
        for y in range(picture.height if picture else 0):
            lines.append(strip := Screen(80, 1))
            strip.paste(picture or strip, 0, -y)
        lines += [(line, Theme.STRONG) for line in [*wrap("" if picture else news.text, 76), ""]]
    if caller.inbox.letters:
        lines.append(("Letters for you", Theme.HEADING))
    for letter in reversed(caller.inbox.letters):
        margin = f"{' ' if letter.seen else '*'} {ago(board.calendar.now() - letter.at):>8}  "
        lines += _dated(margin, letter.text, Theme.TEXT if letter.seen else Theme.STRONG)
    return lines


def _dated(margin: str, text: str, style: int) -> list[tuple[str, int]]:
    lines = enumerate(wrap(text, 76 - len(margin)))
    return [((" " * len(margin) if row else margin) + line, style) for row, line in lines]


@cache
def _bare_mat() -> Screen:
    return read_picture(Path(__file__).with_name("no_news.pic").read_text("utf-8"))
