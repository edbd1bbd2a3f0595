"""The terminal's page, and who's on and how to call."""

from typing import Any, NamedTuple

from aiohttp import web

from bbs.board.pages.routes import LiveRoute
from bbs.board.play.board import Board
from bbs.doors.kit import Door
from bbs.runtime.security_levels import MEMBER_LEVEL
from bbs.store import calls
from bbs.web.http.context import Context
from bbs.web.signin.cookies import LASTING, PASS
from bbs.web.site.rendering import render

MAX_LISTED = 250
MAX_LISTED_IN_FRONT = 8
LAST_CALLERS = 6
MAX_PICTURED = 12
"""With more doors than this, only the first few have a picture."""
PICTURED_OF_MANY = 6


class Invitation(NamedTuple):
    """What a link to the day's challenges is for."""

    title: str
    door: str
    """Empty for all of them."""
    picture: str


async def terminal(context: Context) -> web.Response:
    """The front page, with the terminal in it."""
    return await _front_page(context, None)


async def today(context: Context) -> web.Response:
    """The front page as a link to Today, or to one door's challenge. It gives none of it away."""
    if not (name := context.request.match_info.get("door")):
        return await _front_page(context, Invitation("Today's challenges", "", "welcome"))
    door = context.board.catalog.shown.get(name)
    if not (door and door.daily):
        raise web.HTTPNotFound(text="The board has no such daily challenge.")
    invitation = Invitation(f"Today's challenge in {door.title}", door.name, door.name)
    return await _front_page(context, invitation)


async def _front_page(context: Context, invitation: Invitation | None) -> web.Response:
    return await _with_callers(
        context,
        "terminal.html",
        MAX_LISTED_IN_FRONT,
        invitation=invitation,
        expects_member=bool(PASS.read(context) or LASTING.read(context)),
        max_pictured=MAX_PICTURED,
        pictured_of_many=PICTURED_OF_MANY,
        # Not a function, since a call from a template is slow and there may be 200 doors.
        states={
            door.name: _state_of(context.board, door)
            for door in context.board.catalog.shown.values()
        },
    )


def _state_of(board: Board, door: Door) -> str:
    """What keeps a guest out of a door, or else how many are in it."""
    if board.doors.is_closed(door):
        return "closed"
    level = board.catalog.options_of(door.name).level
    if level > MEMBER_LEVEL:
        return f"level {level}"
    if not (door.admission.guests and board.doors.has_level(None, door.name)):
        return "members"
    inside = board.nodes.in_door(door.name)
    return f"{inside} in" if inside else ""


async def who(context: Context) -> web.Response:
    """The page of who's on and how to call."""
    return await _with_callers(context, "who.html", MAX_LISTED)


async def _with_callers(context: Context, template: str, limit: int, **values: Any) -> web.Response:
    board = context.board
    host = context.request.host
    last = await board.store.read(calls.last_callers, LAST_CALLERS)
    if not host.endswith("]"):
        host = host.rpartition(":")[0] or host
    nodes = [node for node in board.nodes if node.terminal][:limit]
    headlines = [board.needs.happenings.headlines()] if board.needs.happenings else []
    shows = [route for route in context.routes if isinstance(route, LiveRoute) and route.is_on()]
    return render(
        context,
        template,
        nodes=nodes,
        last=last,
        host=host,
        headlines=headlines,
        shows=shows,
        **values,
    )
