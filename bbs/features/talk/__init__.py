"""The chat room, letters between members, and the sysop's moderation of all talk."""

from functools import partial

from bbs.board.play.board import Board
from bbs.board.services.events import LoggedIn
from bbs.board.services.extensions import CardAction, MenuEntry, MessageWriter
from bbs.features.talk import letterbox, room, sysop, writing
from bbs.store.community import chat
from bbs.sysop.feature import Additions, ConsolePage, Feature


def _start(board: Board, needs: writing.Needs) -> Additions:
    write = partial(writing.write_message, board)
    board.events.listen(LoggedIn, lambda event: writing.fetch_unread(board, event.node))
    present = room.Present()
    return Additions(
        entries=[
            MenuEntry("a", "Chat room", partial(room.enter, board, needs, present)),
            MenuEntry("l", "Letters", partial(letterbox.InboxPage, board, needs=needs)),
        ],
        notices=[letterbox.notices, partial(room.notices, board, present)],
        nightly=[_forget_old_chat],
        supplies=[
            MessageWriter(write),
            CardAction("l", "letter", lambda node, member: write(node, member.handle)),
        ],
    )


async def _forget_old_chat(board: Board) -> None:
    await board.store.write(chat.forget_old, await board.uptime.now())


FEATURE = Feature(
    name="talk",
    needs=writing.Needs,
    start=_start,
    cached_queries=[chat.recent],
    console=[
        ConsolePage(
            105,
            "t",
            "Talk",
            "Moderate talk",
            sysop.TALK.open,
            sysop.count_waiting,
            "reported letter",
        )
    ],
    commands=[sysop.TALK.group()],
)
