"""Latchkey BBS. The public API is `bbs.ansi`, `bbs.ui`, `bbs.doors.kit` and `bbs.doors.testing`."""

__version__ = "1.2.0"
