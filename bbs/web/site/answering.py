"""Turns what a feature's route answers with into a response."""

from aiohttp import web

from bbs.board.pages.routes import AtomFeed, Document, Image, NotFound, Request, Route
from bbs.runtime.slices import in_slices
from bbs.ui.html import making_html
from bbs.web.http.context import Context
from bbs.web.site.art import png
from bbs.web.site.rendering import render


async def answer(route: Route, context: Context) -> web.Response:
    """A page, a picture or a feed."""
    try:
        found = await route.answer(Request(context.request.match_info, context.request.query))
    except NotFound as missing:
        raise web.HTTPNotFound(text=str(missing)) from None
    match found:
        case Document():
            body = await in_slices(making_html(found.content))
            return render(context, "document.html", document=found, body=body)
        case Image():
            return await png(context, found.screen, found.seconds)
        case AtomFeed():
            return render(context, "feed.xml", feed=found)
