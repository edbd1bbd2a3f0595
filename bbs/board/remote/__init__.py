"""Remote doors: other servers on the menu. They are here as doors may not know the network."""

from bbs.board.remote.door import remote_door

__all__ = ["remote_door"]
