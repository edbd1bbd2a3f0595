"""What waits for a caller, for the title of a tab that they aren't looking at."""

from bbs.board.call.menu import waiting
from bbs.board.node.node import Node
from bbs.board.play.board import Board


def what_waits(board: Board, node: Node) -> str:
    """How many things there are, and the most pressing of them. Empty if there is none."""
    if not node.number:
        return ""
    pages = [page.text for page in reversed(node.caller.inbox.unseen_pages)]
    lines = [*pages, *(text for _, text in waiting(board, node.caller))]
    return f"({len(lines)}) {lines[0]}" if lines else ""
