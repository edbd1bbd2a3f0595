"""The drill as the caller plays it: on the title screen's D, as a daily, or as a dare."""

from functools import partial

from bbs.doors.kit import Rival, Table, Trace, Visit
from bbs.doors.zombie import feats, hints
from bbs.doors.zombie.fighting import fight_it_out, show_ending, take_a_last_look
from bbs.doors.zombie.help import FIGHT_HELP
from bbs.doors.zombie.rules.daily_drill import DailyDrill, Twist
from bbs.doors.zombie.rules.drill import Drill
from bbs.doors.zombie.rules.fight import Fate
from bbs.doors.zombie.tables import DAILY_DRILLS, DRILLS, OLD_DRILLS
from bbs.doors.zombie.view import endings
from bbs.doors.zombie.view.yard import Bout
from bbs.ui import tell


async def play_drill(visit: Visit, *, mixed: bool = True) -> None:
    """Plays the drill with one life, from its save to its score."""
    drill = await visit.resume(
        Drill, new=lambda: Drill.start(visit.seed, mixed=mixed), slot="drill"
    )
    await _play(visit, drill, DRILLS if drill.mixed else OLD_DRILLS)


async def play_daily_drill(twist: Twist, weekday: int, visit: Visit) -> None:
    """Plays a day's drill, with three lives and a clock."""
    drill = await visit.resume(
        DailyDrill, new=lambda: DailyDrill.of_day(visit.seed, twist, weekday), slot="daily-drill"
    )
    await _play(visit, drill, DAILY_DRILLS)


async def _play(visit: Visit, drill: Drill, table: Table) -> None:
    visit.help = FIGHT_HELP
    goal = visit.goal(table)
    race = partial(_rivals_score, visit.rival, drill) if visit.rival else None
    while True:
        fighting = not drill.fight.fate
        if fighting:
            bout = Bout(f"Wave {drill.wave}", "The recruit", drill, goal, race)
            await fight_it_out(visit, bout, drill.fight, drill.step)
            if not drill.fight.fate:
                await tell(visit, "The drill", "It needs a screen, so it is saved as it stands.")
                return
            feats.note_wave(visit, drill, goal)
        if drill.over:
            # At once, so that a caller who hangs up in disgust still has their score.
            trace = Trace(drill.seed, drill.running) if drill.mixed else None
            await visit.finish(table, drill.score, trace=trace, hint=hints.for_drill(drill))
        if fighting:
            await take_a_last_look(visit)
        # After a lost life, the countdown is pause enough.
        if drill.over or drill.fight.fate is Fate.WON:
            await show_ending(visit, endings.of_wave(drill, goal))
        if drill.over:
            return
        drill.go_on()


def _rivals_score(rival: Rival, drill: Drill) -> tuple[str, int]:
    return rival.handle, rival.score_at(len(drill.running) - 1) if drill.running else 0
