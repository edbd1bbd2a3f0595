"""The picture that stays on a caller's screen after the call."""

from bbs.ansi import Box, Screen, Theme, wrap
from bbs.board.node.tunes import GOODBYE
from bbs.board.pages import Node
from bbs.board.pages.signup import sign_up
from bbs.board.play.board import Board
from bbs.board.play.results import GUEST_RESULTS
from bbs.text import counted, span
from bbs.ui import Heading, Paragraph, Picture, Tone, confirm

_WORDS_ROW = 20
_MOST_LINES = 6
_ART_ROWS = _WORDS_ROW - _MOST_LINES


async def goodbye(board: Board, node: Node) -> None:
    """Ends the call, first offering a guest the chance to keep their scores."""
    could_join = not node.caller.member and board.config.board.signups == "open"
    if could_join and GUEST_RESULTS[node.caller]:
        scores = counted(len(GUEST_RESULTS[node.caller]), "score")
        if await confirm(node, "Before you go", f"Hanging up loses your {scores}. Sign up first?"):
            await sign_up(board, node)
            if not node.caller.member:
                return
    if today := board.needs.today:
        node.display.to_share = await today.to_share(node.caller)
    node.play_tune(GOODBYE)
    node.show()
    node.life.end("")
    await node.key()


def draw_goodbye(board: Board, node: Node) -> None:
    """Puts the goodbye picture and the caller's figures on their screen."""
    caller = node.caller
    node.screen = screen = Screen()
    screen.paste(board.pictures["goodbye"])
    to_share = wrap(node.display.to_share, 80)[:_MOST_LINES] if node.display.to_share else []
    top = _WORDS_ROW - len(to_share)
    screen.fill(Box(0, top, 80, 24))
    words = f"Goodbye, {caller.handle}. {board.config.phrases.goodbye}"
    screen.centre(top, words, Theme.HEADING)
    stay = span(max(1, caller.usage.seconds_on))
    thanks = f"Thanks for {stay} on {board.config.board.name}"
    screen.centre(top + 1, f"{thanks}. To show a friend:" if to_share else thanks, Theme.TEXT)
    farewell = [
        Heading("Goodbye"),
        Picture(area=Box(0, 0, 80, _ART_ROWS), look="title"),
        Paragraph(words, Tone.HEADING),
        Paragraph(f"{thanks}."),
        Paragraph(node.display.to_share, look="typed"),
    ]
    node.description = lambda: farewell
    for y, line in enumerate(to_share, top + 3):
        screen.write(0, y, line, Theme.STRONG)
