"""Playing for a place on the tables: the campaign, and any track from the shelf."""

from enum import Enum, auto
from functools import partial

from bbs.doors.digibot.editing.saves import Progress, load_program, load_progress
from bbs.doors.digibot.feats import GRADUATE, note_solve
from bbs.doors.digibot.modes.shelf import Shelf
from bbs.doors.digibot.modes.workshop import Workshop
from bbs.doors.digibot.puzzle import SCHOOL_TRACKS, Puzzle, campaign
from bbs.doors.digibot.rules.runner import Run, Score
from bbs.doors.digibot.table import SHORTEST, TOTAL
from bbs.doors.kit import Trace, Visit, tell
from bbs.ui import Medium

_GRADUATION = (
    "You have solved every track of school. You are a programmer!\n\n"
    "The master tracks come next. They teach nothing, and forgive less."
)
_THE_END = (
    "You have solved every track of the campaign. It has been a pleasure to be told what to do.\n\n"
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
    await shelf.post_total()
    puzzle = progress.next_unsolved()
    if puzzle is None or await _play_on(visit, progress, shelf, puzzle) is not _Exit.TURNED_BACK:
        await _browse(visit, progress, shelf)


async def play_any(visit: Visit) -> None:
    """Lets the caller choose and play tracks until they leave."""
    progress = await load_progress(visit)
    shelf = Shelf(visit, progress)
    await shelf.post_total()
    await _browse(visit, progress, shelf)


async def _browse(visit: Visit, progress: Progress, shelf: Shelf) -> None:
    while puzzle := await shelf.pick():
        await _play_on(visit, progress, shelf, puzzle)


async def _play_on(visit: Visit, progress: Progress, shelf: Shelf, puzzle: Puzzle) -> _Exit:
    """Play `puzzle`, and in the campaign those after it, for as long as the caller goes on."""
    was_unfinished = progress.next_unsolved() is not None
    was_at_school = _is_at_school(progress)
    while True:
        shelf.turn_to(puzzle)
        how = await _play(visit, progress, shelf, puzzle)
        await visit.save()
        if how is not _Exit.ONWARD or not puzzle.number:
            return how
        following = progress.next_unsolved(after=puzzle.number)
        if following is None:
            if was_unfinished:
                await tell(visit, "Congratulations", _THE_END)
            return _Exit.TO_SHELF
        if was_at_school and not _is_at_school(progress):
            was_at_school = False
            await tell(visit, "Congratulations", _GRADUATION)
        puzzle = following


def _is_at_school(progress: Progress) -> bool:
    return not all(map(progress.has_solved, campaign()[:SCHOOL_TRACKS]))


async def _play(visit: Visit, progress: Progress, shelf: Shelf, puzzle: Puzzle) -> _Exit:
    title = puzzle.track.title
    program = await load_program(visit, title)
    workshop = Workshop(visit, puzzle, program, progress, visit.goal(SHORTEST, title))
    workshop.advice = _advice(puzzle)
    workshop.best = progress.best.get(title)
    workshop.extras = {"Hiscores": partial(visit.show_scores, SHORTEST, title)}
    workshop.way_out = "Choose another track"
    if not await workshop.teach():
        return _Exit.TURNED_BACK
    while True:
        with visit.attempt(SHORTEST, title):
            if (run := await workshop.solve()) is None:
                return _Exit.TO_SHELF
            notes = await _record(visit, progress, puzzle, run)
        await shelf.post_total()
        workshop.best = progress.best.get(title)
        ranked = title not in progress.hints
        if await _celebrate(visit, workshop, title, run.score, notes, ranked=ranked):
            return _Exit.ONWARD


def _advice(puzzle: Puzzle) -> str:
    """It points to the lesson first, since a track's own hints have a price."""
    lesson = f'the lesson "{puzzle.lesson.topic}"'
    return f"It can be done in {puzzle.par}: see {lesson} on the menu, or take a hint."


async def _record(visit: Visit, progress: Progress, puzzle: Puzzle, run: Run) -> list[str]:
    """Returns what there is to say about it."""
    title = puzzle.track.title
    is_best = progress.note(title, run.score)
    if not _is_at_school(progress):
        visit.award(GRADUATE)
    await visit.save()
    if title in progress.hints:
        return ["With a hint, so this try stays off the table. The menu starts a new one."]
    note_solve(visit, progress, puzzle, run, best=is_best)
    advice = _advice(puzzle)
    standing = await visit.finish(SHORTEST, *run.score, variant=title, trace=Trace(0), hint=advice)
    notes = []
    if standing and not visit.goal(SHORTEST, title).falls_short(standing.score):
        notes.append(f"You are number {standing.rank} here.")
    if puzzle.number:
        notes.append(f"{puzzle.points(run.score.statements)} points. Total {progress.total:,}")
        target = visit.goal(TOTAL).target(progress.total)
        # In words, nothing else sets it apart from the track's own medal.
        is_in_words = visit.medium is not Medium.CELLS
        notes.append(f"For the campaign: {target}" if target and is_in_words else target)
        if run.score.statements > puzzle.par:
            notes.append("Stuck? The menu has hints.")
    return notes


async def _celebrate(
    visit: Visit, workshop: Workshop, title: str, score: Score, notes: list[str], *, ranked: bool
) -> bool:
    """Whether the caller goes on to the next track."""
    choices = {"Enter": "next track", "Esc": "make it shorter", "H": "hiscores"}
    if ranked and visit.member_id is not None:
        choices["S"] = "send it"
    spread = await visit.spread(SHORTEST, title)
    while (choice := await workshop.celebrate(score, choices, notes, spread)) in ("H", "S"):
        await (visit.show_scores(SHORTEST, title) if choice == "H" else visit.send_game())
    return choice == "Enter"
