"""The daily challenge: the day's endgame, and afterwards the best play of it."""

from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace
from datetime import date
from functools import partial

from bbs.doors.kit import Daily, Marks, Rota, Visit, Work, in_slices, saying
from bbs.doors.worldbar import feats, sounds, view
from bbs.doors.worldbar.coach.review import review_endgame
from bbs.doors.worldbar.endgame.kinds import WEEK, Grade, Kind, kind_on
from bbs.doors.worldbar.endgame.puzzle import Puzzle, puzzle_for
from bbs.doors.worldbar.play.house import play_endgame_for_the_house, play_for_the_house
from bbs.doors.worldbar.play.keys import worded
from bbs.doors.worldbar.play.opponents import play_sasha
from bbs.doors.worldbar.play.saves import Record
from bbs.doors.worldbar.play.solo import SoloPlayer, Thinker, linger, serve
from bbs.doors.worldbar.play.turn_controller import GameSetup, TurnController
from bbs.doors.worldbar.rules import FULL, RuleSet
from bbs.doors.worldbar.rules.game import HAND_SIZE
from bbs.ui import Binding

_BEST_PLAY = Binding("b", "see the best play")
_MARKS_AGAINST_SASHA = Marks(45, 80, 110)


def _keys(rules: RuleSet, hand: int) -> list[tuple[str, str]]:
    ending = [("E", "end the turn")] if rules.second_guest else []
    return [
        (f"1-{hand}", "pick a guest"),
        ("Arrows", "go to a lit chair"),
        ("Enter", "seat the guest"),
        *ending,
        ("A", "take this turn back"),
    ]


def _endgame_on(day: date) -> Daily:
    kind = kind_on(day)
    grade = WEEK[day.weekday()]
    return Daily(
        feats.ENDGAME,
        partial(_play, kind, grade),
        house=partial(play_endgame_for_the_house, kind, grade),
        title=kind.title,
        brief=kind.brief,
        length="4 min",
        keys=_keys(kind.rules, kind.hand),
        marks=partial(_marks, kind, grade),
    )


def _marks(kind: Kind, grade: Grade, seed: int) -> Work[Marks]:
    return (yield from puzzle_for(kind, grade, seed)).marks


async def _play(kind: Kind, grade: Grade, visit: Visit) -> None:
    record = await visit.resume(Record, lambda: Record(visit.seed))
    with saying(visit, "Laying the tables..."):
        puzzle = await in_slices(puzzle_for(kind, grade, record.seed))
    positions = await in_slices(record.replayed(puzzle.game))
    with closing(Thinker()) as thinker:
        setup = GameSetup(
            players=[SoloPlayer(visit.handle, visit)],
            think=thinker.think,
            # The badges are for whole games.
            on_turn=lambda number, game: None,
            goal=visit.goal(feats.ENDGAME),
            priced=True,
            title=kind.title,
        )
        controller = TurnController(setup, record, positions[-1])
        await serve(visit, controller)

    positions = await in_slices(record.replayed(puzzle.game))
    lessons = await in_slices(review_endgame(positions, puzzle.best))
    scene = controller.scene(0)
    bill = replace(scene, lessons=lessons, best_score=puzzle.best.score, closing_keys=[_BEST_PLAY])
    view.show(visit, bill)
    visit.play([sounds.WON if bill.is_a_win else sounds.LOST])
    hint = worded(visit, lessons[0].hint) if lessons else ""
    await visit.finish(feats.ENDGAME, bill.result, hint=hint)
    await linger(visit, bill, list(_best_play(puzzle, scene)))


def _best_play(puzzle: Puzzle, scene: view.Scene) -> Iterator[view.Scene]:
    game = puzzle.game
    turns = puzzle.best.turns
    for number, turn in enumerate(turns, 1):
        status = f"The best play, turn {number} of {len(turns)}"
        staff = [view.Staff("The solver")]
        yield replace(scene, game=game, turn=turn, status=status, staff=staff, is_example=True)
        game = game.after(turn)


def _marks_against_sasha(seed: int) -> Work[Marks]:
    yield
    return _MARKS_AGAINST_SASHA


_AGAINST_SASHA = Daily(
    feats.BEST_GAME,
    play_sasha,
    house=play_for_the_house,
    title="Against Sasha",
    brief="A whole game against Sharp Sasha, on the same deal for everybody.",
    length="10 min",
    keys=_keys(FULL, HAND_SIZE),
    marks=_marks_against_sasha,
)
DAILIES = Rota(_endgame_on, replaces=_AGAINST_SASHA)
