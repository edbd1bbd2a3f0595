"""The terminal's page, and who's on and how to call."""

from aiohttp import web

from bbs.board.pages.routes import LiveRoute
from bbs.store import calls
from bbs.web.http.context import Context
from bbs.web.site.rendering import render

MAX_LISTED = 250
MAX_LISTED_IN_FRONT = 8
LAST_CALLERS = 6


async def terminal(context: Context) -> web.Response:
    """The front page, with the terminal in it."""
    return await _with_callers(context, "terminal.html", MAX_LISTED_IN_FRONT)


async def who(context: Context) -> web.Response:
    """The page of who's on and how to call."""
    return await _with_callers(context, "who.html", MAX_LISTED)


async def _with_callers(context: Context, template: str, limit: int) -> web.Response:
    board = context.board
    host = context.request.host
    last = await board.store.read(calls.last_callers, LAST_CALLERS)
    if not host.endswith("]"):
        host = host.rpartition(":")[0] or host
    nodes = [node for node in board.nodes if node.terminal][:limit]
    headlines = [board.needs.happenings.headlines()] if board.needs.happenings else []
    shows = [route for route in context.routes if isinstance(route, LiveRoute) and route.is_on()]
    return render(
        context, template, nodes=nodes, last=last, host=host, headlines=headlines, shows=shows
    )
