"""The bulletins on the site: the nightly ones, their feed, and the sysop's own."""

import asyncio
from collections.abc import Sequence
from datetime import date, datetime, timedelta
from urllib.parse import quote
from uuid import UUID, uuid5

from markupsafe import Markup as Html

from bbs.ansi import Screen
from bbs.board.pages import Records
from bbs.board.pages.poster import as_poster
from bbs.board.pages.routes import AtomEntry, AtomFeed, Document, Image, NotFound, Request
from bbs.board.play.board import Board
from bbs.board.services.extensions import HappeningsPanel, NewsPanel
from bbs.board.setup.catalog import postings
from bbs.board.setup.postings import Posting
from bbs.features.bulletins import newsprint, pictures
from bbs.features.bulletins.content import Issue, dateline, read_issue
from bbs.features.bulletins.front_page import front_page
from bbs.features.bulletins.stories import read_placeholder
from bbs.runtime.slices import Work, in_slices, keeping
from bbs.store import Db, texts
from bbs.store.community import bulletins
from bbs.store.community.bulletins import Bulletin
from bbs.sysop.edition import picture_of
from bbs.ui import Block, Choice, Choices, Heading, Link, Paragraph, Picture, Section, Subheading
from bbs.ui.html import making_html
from bbs.ui.plain import lettering_of

DAYS_LISTED = 14
DAYS_IN_FEED = 7
HAPPENINGS_SHOWN = 12
_ART_SECONDS = 3600


async def nightly(
    board: Board, news: NewsPanel | None, happenings: HappeningsPanel | None, request: Request
) -> Document:
    """/bulletins, which is the latest with the sysop's news, and /bulletins/DAY"""
    day = request.path.get("day")
    days = list(await board.store.read(bulletins.days, str(board.calendar.today())))
    if day and day not in days:
        raise NotFound("There is no bulletin for that day.")
    at = days.index(day) if day else 0
    article: list[Block] = []
    if news and not day and (from_the_sysop := await news.read()):
        article.append(from_the_sysop)
    stored = await board.store.read(read_issue, days[at]) if days else None
    issue = stored or await read_placeholder(board)
    article += issue.sections()
    if happenings and not stored:
        article.append(await happenings.latest(HAPPENINGS_SHOWN))
    columns = [Section("", article), await _contents(board, days, at)]
    content = [
        issue.front(board.config.board.name),
        Section("", columns, look="columns with-side"),
    ]
    title = f"Bulletin for {dateline(issue.bulletin)}" if stored else "Bulletins"
    if stored and front_page(issue.bulletin):
        return Document(title, content, f"/bulletins/{days[at]}.png")
    return Document(title, content)


async def front_poster(board: Records, request: Request) -> Image:
    """/bulletins/DAY.png, which goes with a link to that bulletin."""
    day = request.path["day"]
    is_out = day <= str(board.calendar.today())
    bulletin = await board.store.read(bulletins.get, day)
    if not (is_out and bulletin and (front := front_page(bulletin))):
        raise NotFound("There is no front page for that day.")
    photo = pictures.picture(board.catalog, front.lead.picture)
    return as_poster(newsprint.draw(front, photo, board.config.board.name, dateline(bulletin)))


async def art(board: Records, request: Request) -> Image:
    """/bulletins/art/NAME.png"""
    name = request.path["name"]
    if name not in pictures.OWN and not name.startswith(picture_of("")):
        raise NotFound("The bulletin has no such picture.")
    return Image(pictures.picture(board.catalog, name), _ART_SECONDS)


async def _contents(board: Board, days: Sequence[str], at: int) -> Section:
    blocks: list[Block] = []
    if own := await _postings(board):
        links = [Choice(each.title, address=_address_of(slug)) for slug, each in own.items()]
        sysop = board.config.board.sysop
        blocks += [Subheading(f"From {sysop}"), Choices(links, "menu"), Subheading("Nightly")]
    first = max(0, at - DAYS_LISTED // 2)
    nights = [
        Choice(
            f"{date.fromisoformat(day):%a %d %b %Y}",
            chosen=day == days[at],
            address=f"/bulletins/{day}",
        )
        for day in days[first : first + DAYS_LISTED]
    ]
    follow = Choice("Follow by Atom", address="/bulletins.atom")
    return Section("Bulletins", [*blocks, Choices([*nights, follow], "menu")])


def _address_of(slug: str) -> str:
    return f"/bulletins/own/{quote(slug, safe='')}"


async def _postings(board: Board) -> dict[str, Posting]:
    """By the last part of its address. Those with one title are numbered."""
    found: dict[str, Posting] = {}
    for each in await asyncio.to_thread(postings, board.data, board.catalog):
        found[f"{each.slug}.{len(found) + 1}" if each.slug in found else each.slug] = each
    return found


async def _posting(board: Board, request: Request) -> Posting:
    if not (found := (await _postings(board)).get(request.path["slug"])):
        raise NotFound("The sysop has no such bulletin.")
    return found


async def posting(board: Board, request: Request) -> Document:
    """/bulletins/own/SLUG"""
    found = await _posting(board, request)
    art = f"{_address_of(request.path['slug'])}/art.png"
    body = await asyncio.to_thread(_body_of, found, await found.picture(), art)
    content = [
        Heading(found.title),
        Section(f"From {board.config.board.sysop}", [body], look="sheet"),
        Paragraph(Link("◄ All bulletins", "/bulletins", look="button"), look="lead"),
    ]
    return Document(found.title, content, art)


def _body_of(found: Posting, picture: Screen, address: str) -> Block:
    """A file with colours or drawing is shown as a picture, and any other as text."""
    if (text := found.text()) is not None:
        return Paragraph(text, look="typed")
    text = picture.text()
    is_drawn = any("\u2500" <= char <= "\u259f" for char in text)
    is_coloured = len({cell >> 8 for row in picture.rows for cell in row}) > 1
    if is_drawn or is_coloured:
        return Picture(lettering_of(picture).strip(), address=address, look="art map")
    return Paragraph(text, look="typed")


async def posting_art(board: Board, request: Request) -> Image:
    """/bulletins/own/SLUG/art.png"""
    found = await _posting(board, request)
    return Image(await found.picture())


def _newest_final(db: Db, today: str) -> list[Issue]:
    days = [day for day, final in bulletins.days(db, today).items() if final]
    return [issue for day in days[:DAYS_IN_FEED] if (issue := read_issue(db, day))]


def _feed_title(bulletin: Bulletin) -> str:
    when = dateline(bulletin)
    return f"{when}: {bulletin.headline}" if front_page(bulletin) else when


@keeping(DAYS_IN_FEED)
def _feed_body(issue: Issue, board_name: str) -> Work[Html]:
    """Kept, since readers ask again and again, and a busy day's takes 7 ms."""
    content = [issue.front(board_name), *issue.sections()]
    yield
    return (yield from making_html(content))


async def feed(board: Records, request: Request) -> AtomFeed:
    """/bulletins.atom"""
    calendar = board.calendar

    def end_of(day: date) -> datetime:
        return calendar.local(calendar.end_of(day))

    board_id = UUID((await board.store.read(texts.get, texts.BOARD_ID)).text)
    issues = await board.store.read_in_background(_newest_final, str(calendar.today()))
    entries = []
    for issue in issues:
        day = issue.bulletin.day
        urn = uuid5(board_id, f"bulletins/{day}").urn
        body = await in_slices(_feed_body(issue, board.config.board.name))
        ended = end_of(date.fromisoformat(day))
        entries.append(
            AtomEntry(_feed_title(issue.bulletin), urn, f"/bulletins/{day}", ended, body)
        )
    updated = entries[0].updated if entries else end_of(calendar.today() - timedelta(1))
    urn = uuid5(board_id, "bulletins").urn
    return AtomFeed("nightly bulletins", urn, "/bulletins", updated, entries)
