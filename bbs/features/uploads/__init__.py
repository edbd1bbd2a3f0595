"""Takes, checks and queues what members make for the doors, and hands out what is approved."""

from bbs.board.pages import Board
from bbs.board.play.extensions import UploadHost
from bbs.features.uploads import commands, console, page, story
from bbs.features.uploads.service import Uploads
from bbs.store.games.uploads import count_waiting
from bbs.sysop.feature import ConsolePage, Feature


def _start(board: Board) -> None:
    uploads: UploadHost = page.UploadPages(board)
    board.parts[Uploads] = board.parts[UploadHost] = uploads


FEATURE = Feature(
    console=[
        ConsolePage(80, "r", "Uploads", "Review uploads", console.review, count_waiting, "upload")
    ],
    door_commands=commands.upload_groups,
    stories=[story.novelties],
    start=_start,
)
