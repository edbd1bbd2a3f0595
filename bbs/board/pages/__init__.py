"""What the board's own pages are declared from and are handed. Their parts are in `bbs.ui`."""

from bbs.board.node.caller import Caller, PerCaller
from bbs.board.node.node import Node
from bbs.board.pages.page import Form, List, Menu, Page, Text
from bbs.board.pages.signup import offer_signup
from bbs.board.services.board import Company, Membership, Records
from bbs.board.services.chatter import POSTS, Allowance

__all__ = [
    "POSTS", "Allowance", "Caller", "Company", "Form", "List", "Membership", "Menu", "Node",
    "Page", "PerCaller", "Records", "Text", "offer_signup",
]  # fmt: skip
