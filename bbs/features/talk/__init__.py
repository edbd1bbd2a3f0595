"""The chat room, letters between members, and the sysop's moderation of all talk."""

from functools import partial

from bbs.board.pages import Board
from bbs.board.play.extensions import CardAction, CardActions
from bbs.board.services.chatter import LetterWriter
from bbs.board.services.events import LoggedIn
from bbs.features.talk import commands, console, letterbox, room, writing
from bbs.store.community import chat
from bbs.sysop.feature import ConsolePage, Feature, MenuEntry


def _start(board: Board) -> None:
    board.parts[LetterWriter] = write = partial(writing.write_letter, board)
    board.parts[CardActions].append(
        CardAction("l", "letter", lambda node, member: write(node, member.handle))
    )
    board.events.listen(LoggedIn, lambda event: writing.fetch_unread(board, event.node))


async def _forget_old_chat(board: Board) -> None:
    await board.store.write(chat.forget_old, await board.uptime.now())


FEATURE = Feature(
    entries=[
        MenuEntry("a", "Chat room", room.enter),
        MenuEntry("l", "Letters", letterbox.Letterbox),
    ],
    notices=[letterbox.notices, room.notices],
    copies=[chat.recent],
    console=[
        ConsolePage(
            105,
            "t",
            "Talk",
            "Moderate talk",
            console.moderate,
            console.count_waiting,
            "reported letter",
        )
    ],
    commands=[commands.talk],
    nightly=[_forget_old_chat],
    start=_start,
)
