"""Takes, checks and queues what members make for the doors, and hands out what is approved."""

from bbs.board.uploads.screens import download, library, submit, upload
from bbs.board.uploads.service import Uploads

__all__ = ["Uploads", "download", "library", "submit", "upload"]
