"""A sysop's list and its acts, declared once. The console's page and the commands come from that.

`features/wall/sysop.py` is a small one to copy.
"""

from bbs.sysop.admin.act import Act, ConsoleKey, Subject, numbered
from bbs.sysop.admin.admin_list import MAX_ROWS, AdminList, Search
from bbs.sysop.admin.questions import Answer, Confirm, Flag
from bbs.sysop.commands.report import Report

__all__ = [
    "MAX_ROWS", "Act", "AdminList", "Answer", "Confirm", "ConsoleKey", "Flag", "Report", "Search",
    "Subject", "numbered",
]  # fmt: skip
