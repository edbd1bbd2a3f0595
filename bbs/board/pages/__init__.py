"""What pages are declared from and are handed, for callers and the console alike."""

from bbs.ansi.dialogs import ask, choose, confirm, private, tell
from bbs.board.node.caller import Caller
from bbs.board.node.node import Node
from bbs.board.pages.binding import Binding
from bbs.board.pages.form import Form
from bbs.board.pages.heading import BODY, draw_heading
from bbs.board.pages.lists import List, Menu, Text
from bbs.board.pages.page import Page
from bbs.board.pages.signup import offer_signup
from bbs.board.services.board import Board, Company, Membership, Records
from bbs.board.services.chatter import POSTS, Allowance

__all__ = [
    "BODY", "POSTS", "Allowance", "Binding", "Board", "Caller", "Company", "Form", "List",
    "Membership", "Menu", "Node", "Page", "Records", "Text", "ask", "choose", "confirm",
    "draw_heading", "offer_signup", "private", "tell",
]  # fmt: skip
