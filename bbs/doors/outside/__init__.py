"""Hosts other people's programs as doors: DOS and native doors, and terminal games."""

from bbs.doors.outside.door import outside_door, programs

__all__ = ["outside_door", "programs"]
