"""The picture that stays on a caller's screen after the call."""

from bbs.ansi import Box, Screen, Theme
from bbs.board.node.tunes import GOODBYE
from bbs.board.pages import Node
from bbs.board.pages.signup import sign_up
from bbs.board.play.board import Board
from bbs.board.play.results import GUEST_RESULTS
from bbs.text import counted, span
from bbs.ui import confirm


async def goodbye(board: Board, node: Node) -> None:
    """Ends the call, first offering a guest the chance to keep their scores."""
    if GUEST_RESULTS[node.caller] and not node.caller.member:
        scores = counted(len(GUEST_RESULTS[node.caller]), "score")
        if await confirm(node, "Before you go", f"Hanging up loses your {scores}. Sign up first?"):
            await sign_up(board, node)
            if not node.caller.member:
                return
    node.play_tune(GOODBYE)
    node.show()
    node.life.end("")
    await node.key()


def draw_goodbye(board: Board, node: Node) -> None:
    """Puts the goodbye picture and the caller's figures on their screen."""
    caller = node.caller
    node.screen = screen = Screen()
    screen.paste(board.pictures["goodbye"])
    screen.fill(Box(0, 20, 80, 4))
    words = f"Goodbye, {caller.handle}. {board.config.phrases.goodbye}"
    screen.centre(20, words, Theme.HEADING)
    stay = span(max(1, caller.usage.seconds_on))
    screen.centre(21, f"Thanks for {stay} on {board.config.board.name}", Theme.TEXT)
