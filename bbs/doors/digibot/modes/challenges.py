"""One program to hand in: the daily track, and a track that another member has sent."""

from bbs.doors.digibot.editing.saves import Progress, SavedProgram
from bbs.doors.digibot.modes.workshop import Workshop
from bbs.doors.digibot.puzzle import Puzzle, campaign, daily_puzzle, members_puzzle
from bbs.doors.digibot.table import SHORTEST
from bbs.doors.digibot.uploads import TRACKS
from bbs.doors.kit import Refused, Trace, Visit, in_slices


async def play_daily(visit: Visit) -> None:
    """Plays today's track."""
    assert visit.daily
    await _hand_one_in(visit, await in_slices(daily_puzzle(visit.daily, visit.seed)))


async def play_duel(visit: Visit) -> None:
    """Plays the track that a rival has sent."""
    assert visit.rival
    await _hand_one_in(visit, await _find(visit, visit.rival.variant))


async def _find(visit: Visit, title: str) -> Puzzle:
    for puzzle in campaign():
        if puzzle.track.title == title:
            return puzzle
    for upload in await visit.library(TRACKS):
        if upload.title == title:
            return await in_slices(members_puzzle(upload))
    raise Refused("That track is no longer on the board.")


async def _hand_one_in(visit: Visit, puzzle: Puzzle) -> None:
    title = puzzle.track.title
    workshop = Workshop(visit, puzzle, await visit.resume(SavedProgram, SavedProgram), Progress())
    if not await workshop.teach():
        return
    choices = {"Enter": "hand it in", "Esc": "make it shorter"}
    with visit.attempt(SHORTEST, title):
        while run := await workshop.solve():
            spread = await visit.spread(SHORTEST, title)
            if await workshop.celebrate(run.score, choices, spread=spread) == "Enter":
                await visit.finish(SHORTEST, *run.score, variant=title, trace=Trace(visit.seed))
                return
