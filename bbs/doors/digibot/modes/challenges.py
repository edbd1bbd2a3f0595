"""One program to hand in: the daily track, and a track that another member has sent."""

from bbs.doors.digibot.daily import Maker
from bbs.doors.digibot.editing.saves import Progress, SavedProgram
from bbs.doors.digibot.modes.workshop import Workshop
from bbs.doors.digibot.puzzle import Puzzle, campaign, members_puzzle
from bbs.doors.digibot.table import SHORTEST
from bbs.doors.digibot.uploads import TRACKS
from bbs.doors.kit import Refused, Table, Trace, Visit, in_slices, saying

_CHOICES = {"Enter": "hand it in", "Esc": "make it shorter"}
_LAST_WORD = ("Nothing counts until you hand it in. That is final.",)


async def play_daily(table: Table, make: Maker, visit: Visit) -> None:
    """Plays the track that `make` gives for the day's seed."""
    with saying(visit, "Laying the track..."):
        puzzle, _, advice = await in_slices(make(visit.seed))
    await _hand_one_in(visit, table, puzzle, advice)


async def play_duel(visit: Visit) -> None:
    """Plays the track that a rival has sent."""
    assert visit.rival
    await _hand_one_in(visit, SHORTEST, await _find(visit, visit.rival.variant))


async def _find(visit: Visit, title: str) -> Puzzle:
    for puzzle in campaign():
        if puzzle.track.title == title:
            return puzzle
    for upload in await visit.library(TRACKS):
        if upload.title == title:
            return await in_slices(members_puzzle(upload))
    raise Refused("That track is no longer on the board.")


async def _hand_one_in(visit: Visit, table: Table, puzzle: Puzzle, advice: str = "") -> None:
    title = puzzle.track.title
    program = await visit.resume(SavedProgram, SavedProgram)
    workshop = Workshop(visit, puzzle, program, Progress(), visit.goal(table, title))
    workshop.advice = advice
    if not await workshop.teach():
        return
    with visit.attempt(table, title):
        while run := await workshop.solve():
            spread = await visit.spread(table, title)
            if await workshop.celebrate(run.score, _CHOICES, _LAST_WORD, spread) == "Enter":
                trace = Trace(visit.seed)
                await visit.finish(table, *run.score, variant=title, trace=trace, hint=advice)
                return
