"""Whole games against one computer: the opponents in their order, and the older daily."""

from contextlib import closing
from dataclasses import replace

from bbs.doors.kit import Visit, in_slices
from bbs.doors.worldbar import feats, sounds, view
from bbs.doors.worldbar.coach.review import Lesson, hint_for, review_game
from bbs.doors.worldbar.opponents import IN_ORDER, SASHA, Opponent
from bbs.doors.worldbar.play.chooser import OpponentChooser
from bbs.doors.worldbar.play.keys import REDEAL, TRY_AGAIN, redeal_key, worded
from bbs.doors.worldbar.play.saves import PROGRESS_SLOT, Progress, Record
from bbs.doors.worldbar.play.solo import SoloPlayer, Thinker, linger, serve
from bbs.doors.worldbar.play.turn_controller import GameSetup, NewDeal, TurnController
from bbs.doors.worldbar.rules import FULL
from bbs.ui import Binding

_BETTER_TURNS = Binding("b", "see the better turns")


async def play_opponents(visit: Visit) -> None:
    """Lets the caller choose and play opponents until they leave."""
    progress = await visit.remember(Progress, Progress, slot=PROGRESS_SLOT)
    while opponent := await _choose(visit, progress):
        await _take_on(visit, progress, opponent)


async def play_first_opponent(visit: Visit) -> None:
    """A newcomer's game, with nothing to choose first. The other opponents follow."""
    progress = await visit.remember(Progress, Progress, slot=PROGRESS_SLOT)
    await _take_on(visit, progress, IN_ORDER[0])
    await play_opponents(visit)


async def play_sasha(visit: Visit) -> None:
    """The day's deal, with no coach and no second deal."""
    record = await visit.resume(Record, lambda: Record(visit.seed))
    await _finish(visit, record, await _play(visit, record, SASHA, None), may_retry=False)


async def _choose(visit: Visit, progress: Progress) -> Opponent | None:
    page = OpponentChooser(visit, progress.beaten)
    await page
    return page.opponent


async def _take_on(visit: Visit, progress: Progress, opponent: Opponent) -> None:
    while await _play_once(visit, progress, opponent):
        continue


async def _play_once(visit: Visit, progress: Progress, opponent: Opponent) -> bool:
    """Whether the caller wants to try again."""
    slot = f"opponent:{opponent.name}"
    record = await visit.resume(Record, lambda: Record(visit.seed), slot=slot)
    if record.turns:
        visit.notice(f"Your game carries on. {redeal_key(visit)} gives it up for a new one.")
    while not (scene := await _play(visit, record, opponent, progress)).game.ending:
        record.restart(visit.seed)
    # A tie shares the win.
    if 0 in scene.game.winners and IN_ORDER.index(opponent) == progress.beaten:
        _move_up(visit, progress, scene)
    return await _finish(visit, record, scene, may_retry=True)


def _move_up(visit: Visit, progress: Progress, scene: view.Scene) -> None:
    beaten = IN_ORDER[progress.beaten]
    tied = len(scene.game.winners) > 1
    progress.beaten += 1
    if progress.beaten == len(IN_ORDER):
        visit.award(feats.HEAD_WAITER)
        if scene.is_a_win:
            visit.announce(f"{{who}} took the head waiter's apron from {beaten.name}.", weight=3)
        return
    invitation = f"{IN_ORDER[progress.beaten].name} will see you now."
    visit.notice(f"A tie shares the win. {invitation}" if tied else invitation)
    if scene.is_a_win:
        deed = "tied with" if tied else "outserved"
        visit.announce(
            f"{{who}} {deed} {beaten.name}, {feats.outcome(scene.game, 0, 1)}.", weight=2
        )


async def _play(
    visit: Visit, record: Record, opponent: Opponent, pupil: Progress | None
) -> view.Scene:
    """Until the game ends or is given up. With no pupil it is the daily, which can't be."""
    positions = await in_slices(record.replayed(record.deal(FULL, 2, [0])))
    goal = visit.goal(feats.BEST_GAME, FULL.name)
    with closing(Thinker()) as thinker:
        setup = GameSetup(
            players=[SoloPlayer(visit.handle, visit), SoloPlayer(opponent.name)],
            think=thinker.think,
            on_turn=lambda number, game: feats.note_turn(visit, number, game, goal),
            goal=goal,
            pupils={0: pupil} if pupil else {},
            more_keys=[REDEAL] if pupil else [],
        )
        controller = TurnController(setup, record, positions[-1])
        await serve(visit, controller, NewDeal() if pupil else None)
    return controller.scene(0)


async def _finish(visit: Visit, record: Record, scene: view.Scene, *, may_retry: bool) -> bool:
    """Shows the bill and stores the result. Says whether the caller wants to try again."""
    positions = await in_slices(record.replayed(record.deal(FULL, 2, [0])))
    lessons = await in_slices(review_game(positions, 0))
    keys = [_BETTER_TURNS] if lessons else []
    if may_retry and scene.falls_short:
        keys.append(TRY_AGAIN)
    hint = hint_for(positions, 0, lessons)
    bill = replace(scene, lessons=lessons, hint=hint, closing_keys=keys)
    view.show(visit, bill)
    visit.play([sounds.WON if bill.is_a_win else sounds.LOST])
    await visit.finish(feats.BEST_GAME, bill.result, variant=FULL.name, hint=worded(visit, hint))
    return await linger(visit, bill, [_example(scene, lesson) for lesson in lessons])


def _example(scene: view.Scene, lesson: Lesson) -> view.Scene:
    return replace(
        scene,
        game=lesson.before,
        turn=lesson.better,
        staff=[view.Staff("The coach"), *scene.staff[1:]],
        status=f"Turn {lesson.number}: this was {lesson.cost} better",
        coached=None,
        is_example=True,
    )
