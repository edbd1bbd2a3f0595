"""Private comments to the sysop."""

from functools import partial

from bbs.board.play.board import Board
from bbs.board.services.extensions import MenuEntry
from bbs.features.comments import page, sysop
from bbs.store.community.comments import count_waiting
from bbs.sysop.feature import Additions, ConsolePage, Feature


def _start(board: Board) -> Additions:
    return Additions(entries=[MenuEntry("c", "Comment to sysop", partial(page.CommentForm, board))])


FEATURE = Feature(
    name="comments",
    start=_start,
    console=[
        ConsolePage(
            50, "c", "Comments", "Answer callers", sysop.COMMENTS.open, count_waiting, "comment"
        )
    ],
    commands=[sysop.COMMENTS.group()],
)
