"""Writes the nightly bulletin, settles the daily challenges, and publishes the files."""

from bbs.sysop.bulletin.console import run_now
from bbs.sysop.bulletin.job import catch_up

__all__ = ["catch_up", "run_now"]
