"""Takes, checks and queues what members make for the doors, and hands out what is approved."""

from bbs.board.play.board import Board
from bbs.features.uploads import commands, page, story, sysop
from bbs.store.games.uploads import count_waiting
from bbs.sysop.feature import Additions, ConsolePage, Feature


def _start(board: Board) -> Additions:
    return Additions(supplies=[page.UploadPages(board)])


FEATURE = Feature(
    name="uploads",
    console=[
        ConsolePage(
            80, "r", "Uploads", "Review uploads", sysop.UPLOADS.open, count_waiting, "upload"
        )
    ],
    door_commands=commands.upload_groups,
    stories=[story.novelties],
    start=_start,
)
