"""What really happened lately: on the doormat, on a page of its own, and in the bulletin."""

from bbs.board.call.menu_extras import Gossip
from bbs.board.pages import Board
from bbs.board.play.feats import Happened
from bbs.board.play.results import ScoreStored
from bbs.features.happenings import page, story
from bbs.features.happenings.reporter import Reporter
from bbs.store.games.happenings import for_doormats, headlines
from bbs.sysop.feature import Feature, MenuEntry


def _start(board: Board) -> None:
    reporter = Reporter(board)
    board.events.listen(Happened, reporter.tell)
    board.events.listen(ScoreStored, reporter.tell_of_score)
    board.parts[Gossip].insert(0, page.gossip)


FEATURE = Feature(
    entries=[MenuEntry("e", "", page.Lately)],
    copies=[headlines, for_doormats],
    stories=[story.talk_of_the_day],
    start=_start,
)
