"""The picture that stays on a caller's screen after the call."""

from bbs.ansi import Box, Screen, Theme
from bbs.board.board import Board
from bbs.board.node import Node
from bbs.board.wording import span


async def goodbye(board: Board, node: Node) -> None:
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
