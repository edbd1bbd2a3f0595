"""Homestead, from the deed to the summary."""

from bbs.ansi import Key
from bbs.doors.kit import Goal, Table, Trace, Visit, Work, in_slices
from bbs.doors.zombie import feats, hints, sounds
from bbs.doors.zombie.alarm import answer_alarm
from bbs.doors.zombie.fighting import show_ending, take_a_last_look, wait_for_enter
from bbs.doors.zombie.help import HOMESTEAD_HELP, LEASE_HELP, RAID_HELP
from bbs.doors.zombie.homestead import description, view
from bbs.doors.zombie.homestead.input import HomesteadInput
from bbs.doors.zombie.leaving import confirm_sale, explain_leaving
from bbs.doors.zombie.orders import QUIT_KEY, Reply
from bbs.doors.zombie.queries import answer_query, say_remark
from bbs.doors.zombie.rules.crew import FARMER
from bbs.doors.zombie.rules.fight import Fate
from bbs.doors.zombie.rules.homestead.crops import Crop
from bbs.doors.zombie.rules.homestead.farm import Homestead
from bbs.doors.zombie.rules.homestead.leases import Lease, start_lease
from bbs.doors.zombie.rules.homestead.records import Cause, Raid
from bbs.doors.zombie.rules.homestead.upgrade import VERSION, upgrade
from bbs.doors.zombie.rules.land import Chore
from bbs.doors.zombie.rules.luck import Luck
from bbs.doors.zombie.tables import HOMESTEADS, LEASES, OLD_HOMESTEADS
from bbs.doors.zombie.view import endings, summary
from bbs.doors.zombie.view.yard import Bout
from bbs.ui import Binding, Medium

SEASONS_PER_SECOND = 1.5
_STAKES = (
    "If they win, its crop is lost and part of it is fouled. "
    "If they lose, whoever fought gets a bounty."
)


async def play_homestead(visit: Visit) -> None:
    """Plays the 25 years, from their save to their summary."""
    farm = await visit.resume(
        Homestead,
        new=lambda: Homestead(visit.seed),
        slot="homestead",
        version=VERSION,
        upgrade=upgrade,
    )
    await _play(visit, farm, OLD_HOMESTEADS if farm.carried_over else HOMESTEADS)


async def play_lease(lease: Lease, weekday: int, seed: int, visit: Visit) -> None:
    """Plays a daily's three years, on the seed that was dealt for it."""
    farm = await visit.resume(
        Homestead,
        new=lambda: start_lease(seed, lease, weekday),
        slot="lease",
        version=VERSION,
    )
    await _play(visit, farm, LEASES)


def account(farm: Homestead) -> summary.Account:
    """The figures for a finished homestead's summary."""
    ledger = farm.ledger
    totals = [
        *((crop.title(), f"${ledger.harvests[crop]:,}") for crop in Crop),
        ("Best sale", f"${ledger.best_sale:,}"),
        ("Forfeits", f"${ledger.forfeits:,}"),
    ]
    if not farm.terms.lease:
        totals += [
            ("Improvements", f"${ledger.spent:,}"),
            ("Fights won", f"{ledger.fights_won} of {len(ledger.raids)}"),
            ("Cells fouled", f"{sum(plot.fouled for plot in farm.plots.values())}"),
        ]
    title = "Sold up" if farm.sold else "The last harvest is in"
    return summary.Account(
        title, "worth", farm.worth, farm.season, ledger.summers, ledger.raids, totals
    )


async def _play(visit: Visit, farm: Homestead, table: Table) -> None:
    goal = visit.goal(table)
    controls = HomesteadInput(farm)
    queries = description.queries(visit, farm, goal)
    while not farm.over:
        visit.help = LEASE_HELP if farm.terms.lease else HOMESTEAD_HELP
        visit.description = lambda: description.content(controls, goal, visit.rival, visit.medium)
        best_sale = farm.ledger.best_sale
        if farm.raid:
            await _defend(visit, farm, farm.raid, goal)
        elif farm.stop:
            await _take_a_key(visit, controls, goal, queries)
        else:
            await _let_seasons_roll(visit, controls, goal)
        feats.note_sale(visit, farm, best_sale)
    await visit.save()
    summary.draw_account(visit.screen, account(farm), goal)
    if not goal.falls_short(farm.worth):
        visit.play([sounds.LAST_HARVEST])
    feats.note_homestead(visit, farm, goal)
    trace = Trace(visit.seed) if farm.terms.lease else None
    await visit.finish(table, farm.worth, trace=trace, hint=hints.for_homestead(farm))
    await wait_for_enter(visit, "go on", summary.content(account(farm), goal))


async def _take_a_key(
    visit: Visit, controls: HomesteadInput, goal: Goal, queries: list[Binding]
) -> None:
    farm = controls.farm
    view.draw(visit.screen, controls, goal, visit.rival)
    visit.bindings = [*view.bindings(controls, visit.medium), *queries]
    key = await visit.key()
    if await answer_query(visit, queries, key):
        return
    if key.lower() == QUIT_KEY:
        if await confirm_sale(visit, f"${farm.worth:,} and whatever is in the silo"):
            farm.sell_up()
    elif key.lower() == "q":
        explain_leaving(visit, "homestead")
    elif outcome := controls.press(key):
        if outcome not in (Reply.ASKED, Reply.REFUSED):
            # Before the seasons roll, so that weather which has been seen can't be undone.
            await visit.save()
        visit.play([sounds.REPLIES[outcome]])
        say_remark(visit, controls.remark, refused=controls.refused)


async def _let_seasons_roll(visit: Visit, controls: HomesteadInput, goal: Goal) -> None:
    """Until the next stop. Other keys are dropped, so that none answers a card not yet seen."""
    farm = controls.farm
    if visit.medium is Medium.CELLS:
        await _show_seasons(visit, controls, goal)
    else:
        seasons = await in_slices(_report_seasons(controls))
        controls.report += seasons
        # A page has the report under its card.
        told = seasons if visit.medium is Medium.LINES else ()
        if lines := [*told, *filter(None, [controls.fresh_advice()])]:
            visit.say("\n".join(lines))
        visit.typed_ahead()
    if not farm.over:
        visit.play([sounds.LUCK[Luck.ZOMBIES] if farm.raid else sounds.KNOCK])


async def _show_seasons(visit: Visit, controls: HomesteadInput, goal: Goal) -> None:
    farm = controls.farm
    visit.bindings = view.ROLLING
    visit.pace(SEASONS_PER_SECOND)
    events = visit.events()
    hurried = False
    while True:
        controls.pass_season()
        if not controls.is_rolling:
            break
        if not hurried:
            view.draw(visit.screen, controls, goal, visit.rival)
            if farm.season - 1 in farm.reaped:
                visit.play([sounds.REPLIES[Chore.REAP]])
            elif any(news.cause is Cause.CROWS for news in farm.news):
                visit.play([sounds.LUCK[Luck.BIRDS]])
            while isinstance(event := await anext(events), Key):
                if hurried := event == view.HURRY:
                    break
    visit.pace(0)


def _report_seasons(controls: HomesteadInput) -> Work[list[str]]:
    """Words can't be watched going by, so the seasons pass at once, and each leaves a line."""
    lines = []
    while controls.is_rolling:
        controls.remark = ""
        controls.pass_season()
        lines += [description.last_season(controls.farm), controls.remark]
        yield
    return [line for line in lines if line]


async def _defend(visit: Visit, farm: Homestead, raid: Raid, goal: Goal) -> None:
    visit.help = RAID_HELP
    if not raid.fight.fate:
        view.draw_alarm(visit.screen, farm, raid, goal)
        await answer_alarm(visit, farm, Bout(f"Quad {raid.quad}", FARMER), raid.fight, _STAKES)
        if not raid.fight.fate:
            return
        if not raid.delegated:
            if raid.fight.fate is not Fate.WON:
                visit.announce("{who} lost a field to the old crowd, and an ear.")
            await take_a_last_look(visit)
    await show_ending(visit, endings.of_raid(farm, raid))
    farm.back_to_work()
