"""The nightly bulletins as callers read them. bbs.sysop.bulletin writes them."""

from bbs.board.bulletins.screens import bulletins

__all__ = ["bulletins"]
