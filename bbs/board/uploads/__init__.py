"""Takes, checks and queues what members make for the doors, and hands out what is approved."""

from bbs.board.uploads.screens import download, upload_screen
from bbs.board.uploads.service import Uploads

__all__ = ["Uploads", "download", "upload_screen"]
