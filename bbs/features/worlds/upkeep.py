"""What happens in the worlds with nobody there: medals pay, and the nights pass."""

import contextlib
import logging
from typing import Any

from bbs.board.play.board import Board
from bbs.board.play.results import ScoreStored
from bbs.doors.kit import Medal
from bbs.features.worlds.keeper import BoardKeeper, keepers
from bbs.store import StoreError
from bbs.store.community import problems
from bbs.store.worlds import ledger, replays, residents
from bbs.text import Refused

log = logging.getLogger(__name__)

_SUBJECT = "the ledgers"
_MAX_FAULTS_NOTED = 10


async def pay_for_result(board: Board, stored: ScoreStored) -> None:
    """Move in a daily's medallist, and pay them. The player doesn't wait for it."""
    result = stored.result
    best = stored.placed.best
    if result.key.day:
        medal = board.marks.goal(result.key, result.table).medal(best.score)
        for keeper in keepers(board):
            if keeper.world.wages.get(medal):
                board.tasks.spawn(_pay(keeper, best.user_id, medal))


async def _pay(keeper: BoardKeeper[Any], member_id: int, medal: Medal) -> None:
    world = keeper.world
    # If the disk refuses, the medal is still there to be counted at their next visit.
    with contextlib.suppress(StoreError):
        await keeper.move_in(member_id, world.welcome)
        payslip = world.payslip.format(medal=medal.word, amount=world.wages[medal])
        keeper.board.messenger.tell(member_id, payslip)


async def run_worlds_nights(board: Board) -> None:
    """A nightly job. The nights that the board has missed are not made up for."""
    calendar = board.calendar
    failed = []
    if calendar.now() >= calendar.nightly_run(calendar.today()):
        for keeper in keepers(board):
            try:
                await _run_night(keeper, str(calendar.today()))
            except Exception:
                log.exception("the night failed in the world %s", keeper.world.name)
                failed.append(keeper.world.name)
    await board.store.write(replays.forget_old, await board.uptime.now())
    await board.replays.prune_worlds(board.store)
    if failed:
        raise Refused(f"the night was not seen through in {', '.join(failed)}")


async def prove_ledgers(board: Board) -> None:
    """A nightly job. It reads every payment, which is too slow to do whenever a sysop looks."""
    faults = await board.store.read_in_background(ledger.faults)
    if faults or await board.store.read(problems.of, _SUBJECT):
        first = faults[:_MAX_FAULTS_NOTED]
        await board.store.write(problems.note, _SUBJECT, first, board.calendar.now())


async def _run_night(keeper: BoardKeeper[Any], today: str) -> None:
    store = keeper.board.store
    world = keeper.world
    if not await store.read(residents.is_night_due, world.name, today):
        return
    # Any change first pays for the medals that have been struck or restored.
    await keeper.change(lambda book: None)
    if world.night and not keeper.board.doors.is_closed(keeper.door):
        await world.night(keeper)
    await store.write(residents.note_night, world.name, today)
