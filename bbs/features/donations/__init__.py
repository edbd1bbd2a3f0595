"""Donations: the sysop's plea, pledges and thanks. The board handles no payments."""

from functools import partial

from bbs.board.play.board import Board
from bbs.board.services.extensions import MenuEntry
from bbs.features.donations import commands, page, story, sysop
from bbs.store.community.donations import count_waiting
from bbs.sysop.feature import Additions, ConsolePage, Feature


def _start(board: Board) -> Additions:
    return Additions(entries=[MenuEntry("d", "Donations", partial(page.Donations, board))])


FEATURE = Feature(
    name="donations",
    start=_start,
    console=[
        ConsolePage(
            70,
            "d",
            "Donations",
            "The books and the plea",
            sysop.DONATIONS.open,
            count_waiting,
            "pledge",
        )
    ],
    commands=[sysop.DONATIONS.group(*commands.COMMANDS)],
    stories=[story.thanks],
)
