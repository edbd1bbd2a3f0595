"""Latchkey BBS. The public API is `bbs.ansi` and `bbs.doors.kit`."""

__version__ = "1.1.0"
