"""A caller's own settings, password and SSH keys."""

from functools import partial

from bbs.board.play.board import Board
from bbs.board.services.extensions import MenuEntry
from bbs.features.settings.page import Settings
from bbs.sysop.feature import Additions, Feature


def _start(board: Board) -> Additions:
    return Additions(entries=[MenuEntry("s", "Settings", partial(Settings, board))])


FEATURE = Feature(name="settings", start=_start)
