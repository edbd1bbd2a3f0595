"""The sysop's own commands, which the board runs when something has happened."""

from bbs.board.play.board import Board
from bbs.board.services.events import BackedUp, Joined, Reloaded
from bbs.features.hooks import bulletin, commands, facts, failures
from bbs.features.hooks.problems import ProblemWatch
from bbs.features.hooks.queues import Hooks
from bbs.sysop.feature import Additions, Feature


def _start(board: Board) -> Additions:
    hooks = Hooks(board)

    async def on_backup(event: BackedUp) -> None:
        hooks.fire("backup", facts.of_backup(event.file))

    async def on_signup(event: Joined) -> None:
        hooks.fire("signup", facts.of_signup(event))

    async def on_reload(event: Reloaded) -> None:
        board.tasks.spawn(failures.follow_settings(board))

    async def announce_bulletin(board: Board) -> None:
        await bulletin.announce(board, hooks)

    board.events.listen(BackedUp, on_backup)
    board.events.listen(Joined, on_signup)
    board.events.listen(Reloaded, on_reload)
    board.tasks.spawn(failures.follow_settings(board))
    ProblemWatch(board, hooks)
    return Additions(nightly=[announce_bulletin], supplies=[hooks])


FEATURE = Feature(name="hooks", start=_start, commands=[commands.hook], examine=failures.standing)
