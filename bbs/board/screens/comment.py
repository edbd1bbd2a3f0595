"""A private comment to the sysop."""

from bbs.ansi import Box, Theme, panel
from bbs.board.board import Board
from bbs.board.node import Node
from bbs.board.screens.page import draw_heading, page
from bbs.board.screens.writing import write_text
from bbs.store import comments

LONGEST_COMMENT = 600
MOST_WAITING = 500


async def comment(board: Board, node: Node) -> None:
    if await board.store.read(comments.count_waiting) >= MOST_WAITING:
        node.notice("The sysop's letterbox is full. Try again when they have emptied it.")
        return
    with page(node, "Writing to the sysop", "Enter send  Esc cancel", "") as screen:
        draw_heading(screen, "Comment")
        inside = panel(screen, Box(0, 3, 80, 20), f"To: {board.config.board.sysop}")
        answer = (
            "Any answer comes to you as a letter."
            if node.caller.member
            else ("Guests: say how to reach you.")
        )
        screen.write(
            inside.x + 2, inside.y + 1, f"Only the sysop reads this. {answer}", Theme.LABEL
        )
        sheet, caller = Box(inside.x + 2, inside.y + 3, 72, 12), node.caller

        def keep(draft: str) -> None:
            caller.unsent_comment = draft

        while text := await write_text(
            node, screen, sheet, LONGEST_COMMENT, caller.unsent_comment, keep=keep
        ):
            if board.chatter.comments.take(node):
                await board.store.write(comments.add, node.caller.member_id, text, board.now())
                node.notice("Your comment is in the sysop's letterbox. Thank you.")
                break
        keep("")
