"""The arena's daily challenge, the job, and the practice for it."""

from dataclasses import replace

from bbs.doors.kit import About, BotGame, Daily, Level, Mode, Table, Visit, Work, in_slices
from bbs.doors.quake.bots.skills import EASY, HARD, STANDARD
from bbs.doors.quake.burglary.help import JOB_HELP
from bbs.doors.quake.burglary.playing import film, play_inside, play_raid, show_card
from bbs.doors.quake.burglary.rules.burglar import Burglar
from bbs.doors.quake.burglary.rules.job import deal, marks_of
from bbs.doors.quake.burglary.rules.raid import SECONDS
from bbs.doors.quake.burglary.rules.saves import RaidState
from bbs.doors.quake.burglary.view import cards
from bbs.doors.quake.burglary.view.raid_view import RaidView

JOBS = Table(name="job", title="The job", unit="$", spoilers=True, hint=cards.JOB_HINT)

# Each dawdles, so that the house's entry is one that a caller can beat.
_SKILLS = {
    Level.EASY: replace(EASY, fires=0.6, dawdles=0.6),
    Level.FAIR: replace(STANDARD, fires=0.6, dawdles=0.45),
    Level.HARD: replace(HARD, dawdles=0.3),
}


async def play_job(visit: Visit) -> None:
    """Plays the day's job, from its save if there is one."""
    dealt = await in_slices(deal(visit.seed))
    state = await visit.resume(RaidState, lambda: dealt, slot="job")
    goal = visit.goal(JOBS)
    with visit.attempt(JOBS):
        account = await play_inside(visit, state, goal)
        was_holding = bool(state.progress and state.progress.cash)
        await visit.finish(JOBS, state.carried_out, hint=cards.job_hint(account, was_holding))
    if account.escaped:
        visit.announce("{who} emptied every box of the day's job.", weight=2)
    await show_card(visit, cards.outcome(state, account, goal), "go on")


async def practise(visit: Visit) -> None:
    """A job in a house that nobody else gets, which counts for nothing."""
    await play_raid(visit, await in_slices(deal(visit.seed)))


def play_as_a_bot(shown: BotGame) -> Work[tuple[int, int] | None]:
    """The result is what it carried out, if anything."""
    state = yield from deal(shown.seed)
    raid = state.raid()
    burglar = Burglar(raid, shown.seed, _SKILLS[shown.bot.level])
    yield
    view = RaidView(raid, state, who=shown.bot.name)
    yield from film(raid, burglar, view, shown.screen, lambda _, seconds: shown.frame(seconds))
    return (raid.carried_out, 0) if raid.carried_out else None


JOB = Daily(
    JOBS,
    play_job,
    house=play_as_a_bot,
    title="The job",
    brief=f"Carry all the cash you can out of a guarded house in {SECONDS} seconds.",
    length=f"{SECONDS} s",
    keys=cards.KEYS,
    marks=marks_of,
    help=JOB_HELP,
)
PRACTICE = Mode(
    "j", "practice job", practise, about=About("Practice job", "Rob a made-up house", JOB.length)
)
