"""Computer players. They know the map, see what a caller would, and give a caller's orders."""

from bbs.doors.quake.bots.bot import Bot

__all__ = ["Bot"]
