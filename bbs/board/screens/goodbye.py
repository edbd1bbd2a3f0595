"""The picture that stays on a caller's screen after the call."""

from bbs.ansi import Box, Screen, Theme
from bbs.board.board import Board
from bbs.board.node import Node
from bbs.board.screens.signup import sign_up
from bbs.board.wording import span
from bbs.doors.kit import confirm, counted


async def goodbye(board: Board, node: Node) -> None:
    if node.caller.unclaimed and not node.caller.member:
        scores = counted(len(node.caller.unclaimed), "score")
        if await confirm(node, "Before you go", f"Hanging up loses your {scores}. Sign up first?"):
            await sign_up(board, node)
            if not node.caller.member:
                return
    node.end("")
    await node.key()


def draw_goodbye(board: Board, node: Node) -> None:
    caller = node.caller
    node.screen = screen = Screen()
    screen.paste(board.pictures["goodbye"])
    screen.fill(Box(0, 20, 80, 4))
    screen.centre(21, f"Goodbye, {caller.handle}. The key is under the mat.", Theme.HEADING)
    stay = span(max(1, caller.seconds_on))
    screen.centre(22, f"Thanks for {stay} on {board.config.board.name}", Theme.TEXT)
