"""Fills in the templates. Jinja2 escapes everything that goes into them."""

import base64
import gzip
from functools import cache
from pathlib import Path

import jinja2
from aiohttp import web

from bbs.ansi.drawing.font import font
from bbs.ansi.drawing.pictures import PALETTE
from bbs.ansi.glyphs import GLYPHS
from bbs.board.pages.routes import Route
from bbs.board.pages.signup import NOTE_ADVICE
from bbs.board.services.accounts import MIN_PASSWORD_LENGTH, NO_SIGNUPS
from bbs.board.services.requests import MAX_NOTE_LENGTH
from bbs.board.setup.config import About
from bbs.store.people import sign_ins
from bbs.text import ago, counted
from bbs.ui import Content, Paragraph, Tone
from bbs.ui.html import as_html, card_address
from bbs.web.http.context import Context
from bbs.web.site.assets import static_url, takes_gzip
from bbs.web.site.theme import theme_url


@cache
def _environment() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).with_name("templates")),
        autoescape=True,
        auto_reload=False,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {"counted": counted, "as_html": as_html, "card_address": card_address}
    environment.globals |= {
        "static": static_url,
        "min_password_length": MIN_PASSWORD_LENGTH,
        "max_note_length": MAX_NOTE_LENGTH,
        "no_signups": NO_SIGNUPS,
        "note_advice": NOTE_ADVICE,
        "days_signed_in": sign_ins.GOOD_FOR_DAYS,
        "theme_url": theme_url,
        "font": base64.b64encode(font()).decode(),
        "glyphs": GLYPHS,
        "palette": " ".join(PALETTE),
    }
    return environment


def prepare() -> None:
    """Compiles the templates and packs the static files, which would hold up the first caller."""
    environment = _environment()
    for name in environment.list_templates():
        environment.get_template(name)
    static_url("")


def render(
    context: Context, template: str, /, *, status: int = 200, **values: object
) -> web.Response:
    """A template as a response, with what every page needs filled in."""
    board = context.board
    text = (
        _environment()
        .get_template(template)
        .render(
            board=board,
            about=board.config.board,
            has_own_home=board.config.board.home != About.home,
            base_url=context.base_url,
            path=context.request.path,
            menu=_menu(context),
            champion=_champion(context),
            has_feed=any(route.path == "/bulletins.atom" for route in context.routes),
            ago=lambda at: ago(board.calendar.now() - at),
            **values,
        )
    )
    body = text.encode(errors="replace")
    headers = {"Cache-Control": "no-cache", "Vary": "Accept-Encoding"}
    if takes_gzip(context):
        body = gzip.compress(body, 4)
        headers["Content-Encoding"] = "gzip"
    kind = "application/atom+xml" if template.endswith(".xml") else "text/html"
    return web.Response(
        body=body, status=status, content_type=kind, charset="utf-8", headers=headers
    )


def _menu(context: Context) -> list[tuple[str, str]]:
    routes = [route for route in context.routes if isinstance(route, Route) and route.label]
    listed = [(route.path, route.label) for route in routes if route.is_listed()]
    return [("/", "Play"), ("/who", "Who"), *listed]


def _champion(context: Context) -> Content:
    champion = context.board.needs.champion
    words = champion.words() if champion else ""
    return [Paragraph(words, Tone.GOLD, look="champion")] if words else []


def problem(context: Context, status: int, title: str, cause: str) -> web.Response:
    """An error page that says what went wrong."""
    return render(context, "problem.html", status=status, title=title, cause=cause)
