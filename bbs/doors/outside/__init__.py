"""Hosts other people's programs as doors: drop-file doors and plain terminal games."""

from bbs.doors.outside.door import outside_door

__all__ = ["outside_door"]
