"""The whole of a running board, as calls, features and the site are given it."""

from functools import cached_property

from bbs.board.node.node import Node
from bbs.board.play.matches.lobby import Lobby
from bbs.board.services.board import BoardServices
from bbs.board.services.extensions import BoardNeeds, MenuItems


class Board(BoardServices):
    """The services, the matches that are played with them, and what features have supplied."""

    needs: BoardNeeds
    menu: MenuItems
    """`server.py` sets these two before the first call."""

    @cached_property
    def lobby(self) -> Lobby:
        """Every open and running match."""
        return Lobby(self)

    @cached_property
    def unsaved_calls(self) -> dict[int, Node]:
        """By member, the ended calls whose saves the disk has yet to take."""
        return {}
