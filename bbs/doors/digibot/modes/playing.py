"""Playing for a place on the tables: the campaign, any track from the shelf, and the daily."""

from enum import Enum, auto
from functools import partial

from bbs.doors.digibot.editing.saves import Progress, SavedProgram, load_program, load_progress
from bbs.doors.digibot.modes.shelf import Shelf
from bbs.doors.digibot.modes.workshop import Workshop
from bbs.doors.digibot.puzzle import Lesson, Puzzle
from bbs.doors.digibot.rules.daily import daily_track
from bbs.doors.digibot.table import SHORTEST
from bbs.doors.kit import Visit, in_slices, tell

_GRADUATION = (
    "You have solved every track of the campaign. You are a programmer!\n\n"
    "Now go back and beat the pars, try the members' tracks, or make one of your own."
)


class _Exit(Enum):
    """Where a caller goes after a track."""

    ONWARD = auto()
    TO_SHELF = auto()
    TURNED_BACK = auto()


async def play_next(visit: Visit) -> None:
    """Straight to the first track that the caller hasn't solved."""
    progress = await load_progress(visit)
    shelf = Shelf(visit, progress)
    puzzle = progress.next_unsolved()
    if puzzle is None or await _play_on(visit, progress, shelf, puzzle) is not _Exit.TURNED_BACK:
        await _browse(visit, progress, shelf)


async def play_any(visit: Visit) -> None:
    progress = await load_progress(visit)
    await _browse(visit, progress, Shelf(visit, progress))


async def play_daily(visit: Visit) -> None:
    track, solution = await in_slices(daily_track(f"Track of {visit.daily}", visit.seed))
    puzzle = Puzzle(track, Lesson("Daily", track.description), solution)
    program = await visit.resume(SavedProgram, SavedProgram)
    workshop = Workshop(visit, puzzle, program, Progress())
    if not await workshop.teach():
        return
    choices = {"Enter": "hand it in", "Esc": "make it shorter"}
    with visit.attempt(SHORTEST, track.title):
        while score := await workshop.solve():
            if await workshop.celebrate(score, choices) == "Enter":
                await visit.finish(SHORTEST, *score, variant=track.title)
                return


async def _browse(visit: Visit, progress: Progress, shelf: Shelf) -> None:
    while puzzle := await shelf.pick():
        await _play_on(visit, progress, shelf, puzzle)


async def _play_on(visit: Visit, progress: Progress, shelf: Shelf, puzzle: Puzzle) -> _Exit:
    """Play `puzzle`, and in the campaign those after it, for as long as the caller goes on."""
    was_unfinished = progress.next_unsolved() is not None
    while True:
        shelf.turn_to(puzzle)
        how = await _play(visit, progress, puzzle)
        await visit.save()
        if how is not _Exit.ONWARD or not puzzle.number:
            return how
        following = progress.next_unsolved(after=puzzle.number)
        if following is None:
            if was_unfinished:
                await tell(visit, "Congratulations", _GRADUATION)
            return _Exit.TO_SHELF
        puzzle = following


async def _play(visit: Visit, progress: Progress, puzzle: Puzzle) -> _Exit:
    title = puzzle.track.title
    workshop = Workshop(visit, puzzle, await load_program(visit, title), progress)
    workshop.best = progress.best.get(title)
    workshop.extras = {"Hiscores": partial(visit.show_scores, SHORTEST, title)}
    workshop.way_out = "Choose another track"
    if not await workshop.teach():
        return _Exit.TURNED_BACK
    choices = {"Enter": "next track", "Esc": "make it shorter", "H": "hiscores"}
    while True:
        with visit.attempt(SHORTEST, title):
            score = await workshop.solve()
            if score is None:
                return _Exit.TO_SHELF
            progress.note(title, score)
            workshop.best = progress.best[title]
            await visit.save()
            standing = await visit.finish(SHORTEST, *score, variant=title)
        while (choice := await workshop.celebrate(score, choices, standing)) == "H":
            await visit.show_scores(SHORTEST, title)
        if choice == "Enter":
            return _Exit.ONWARD
