"""Shows the welcome picture. One that is too tall scrolls by, as it would over a modem."""

from bbs.ansi import Box
from bbs.board.pages import Node
from bbs.board.play.board import Board
from bbs.ui import Binding

WELCOME_ROWS = 19
"""What stays in view over the prompts."""
_ROWS_A_STEP = 2
_STEP_SECONDS = 0.1
_FIRST_SECONDS = 0.7


async def show_welcome(board: Board, node: Node) -> None:
    """Any key skips to the end. A letter is kept, since it may be the start of a handle."""
    picture = board.pictures["welcome"]
    last = max(0, picture.height - WELCOME_ROWS)
    top = last if node.plain else 0
    with node.display.cover(bindings=[Binding("space", "skip")]):
        while top < last:
            node.screen.clear()
            node.screen.paste(picture, part=Box(0, top, picture.width, 23))
            if key := await node.event(_STEP_SECONDS if top else _FIRST_SECONDS):
                node.keys.replace(
                    [key, *node.keys.waiting]
                    if key.isalnum() and key.printable
                    else [*node.keys.waiting]
                )
                break
            top += _ROWS_A_STEP
    node.screen.clear()
    node.screen.paste(picture, part=Box(0, last, picture.width, WELCOME_ROWS))
