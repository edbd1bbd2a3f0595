"""What every request handler is given."""

from collections.abc import Sequence
from dataclasses import dataclass

from aiohttp import web

from bbs.board.call.gate import BoardGate
from bbs.board.pages import Node
from bbs.board.pages.routes import LiveRoute, Route
from bbs.board.play.board import Board
from bbs.web.http.connection import HttpConnection
from bbs.web.http.forwarding import Visitor


@dataclass(frozen=True)
class Context:
    """One request, from a visitor who is neither banned nor over their rate."""

    board: Board
    gate: BoardGate
    request: web.Request
    connection: HttpConnection
    visitor: Visitor
    routes: Sequence[Route | LiveRoute]
    """The features'."""
    viewers: set[Node]
    """Those who are watching something on the site."""

    @property
    def base_url(self) -> str:
        """The site's address, as this visitor reached it."""
        return f"{'https' if self.visitor.encrypted else 'http'}://{self.request.host}"

    @property
    def is_from_own_page(self) -> bool:
        """Whether the page that sent it has this very host and port, and TLS if this line has."""
        request = self.request
        scheme, _, host = request.headers.get("Origin", "").lower().partition("://")
        if self.visitor.encrypted and scheme != "https":
            return False
        return host == request.host.lower()

    def number(self, name: str) -> int:
        """A part of the path that its route limits to digits."""
        return int(self.request.match_info[name])
