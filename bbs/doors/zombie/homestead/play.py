"""Homestead, from the deed to the summary."""

from bbs.doors.kit import Visit, confirm, counted
from bbs.doors.zombie import feats, sounds, tales
from bbs.doors.zombie.fighting import fight_it_out, take_a_last_look, wait_for_enter
from bbs.doors.zombie.help import FIGHTING, HOMESTEAD, NEWCOMERS
from bbs.doors.zombie.homestead import view
from bbs.doors.zombie.homestead.input import HomesteadInput
from bbs.doors.zombie.orders import QUIT_KEY, Reply
from bbs.doors.zombie.rules.crew import FARMER
from bbs.doors.zombie.rules.fight import Fate
from bbs.doors.zombie.rules.homestead.crops import Crop
from bbs.doors.zombie.rules.homestead.farm import FOULED_PER_LOSS, Cause, Homestead, Raid
from bbs.doors.zombie.rules.luck import Luck
from bbs.doors.zombie.tables import HOMESTEADS
from bbs.doors.zombie.view import endings, summary
from bbs.doors.zombie.view.yard import Bout
from bbs.ui import described

_SOUNDS_OF = {Cause.CROWS: Luck.BIRDS, Cause.HATED: Luck.DROUGHT, Cause.LOVED: Luck.SELF_SEEDING}


async def play_homestead(visit: Visit) -> None:
    """Plays Homestead, from its save to its summary."""
    farm = await visit.resume(Homestead, new=lambda: Homestead(visit.seed), slot="homestead")
    while not farm.over:
        if farm.raid:
            await _defend(visit, farm, farm.raid)
        visit.help = (*HOMESTEAD, FIGHTING, NEWCOMERS)
        controls = HomesteadInput(farm)
        while not (farm.raid or farm.over):
            await _take_a_key(visit, controls)
    await visit.save()
    summary.draw_account(visit.screen, account(farm))
    visit.play([sounds.LAST_HARVEST])
    feats.note_homestead(visit, farm)
    await visit.finish(HOMESTEADS, farm.worth)
    await wait_for_enter(visit, "go on", summary.content(account(farm)))


def account(farm: Homestead) -> summary.Account:
    """The figures for a finished homestead's summary."""
    ledger = farm.ledger
    totals = [
        *((crop.title(), f"${ledger.harvests[crop]:,}") for crop in Crop),
        ("Best sale", f"${ledger.best_sale:,}"),
        ("Improvements", f"${ledger.spent:,}"),
        ("Fights won", f"{ledger.fights_won} of {len(ledger.raids)}"),
        ("Cells fouled", f"{sum(plot.fouled for plot in farm.plots.values())}"),
        ("Seasons", f"{farm.season}"),
    ]
    title = "Sold up" if farm.sold else "Proved up"
    return summary.Account(
        title, "worth", farm.worth, farm.season, ledger.summers, ledger.raids, totals
    )


async def _take_a_key(visit: Visit, controls: HomesteadInput) -> None:
    farm = controls.farm
    season = controls.farm.season
    best_sale = controls.farm.ledger.best_sale
    view.draw(visit.screen, controls)
    visit.bindings = view.bindings(controls)
    with described(visit, view.card_content(controls)):
        key = await visit.key()
    if key.lower() == QUIT_KEY:
        question = (
            f"Sell up for good, and score ${farm.worth:,} and whatever is in the silo?\n"
            "To keep it for another day, press Ctrl+X instead."
        )
        if await confirm(visit, "Quit", question):
            farm.sell_up()
    elif key.lower() == "q":
        visit.notice("Ctrl+X leaves, and saves the homestead for your next visit. E sells it.")
    elif outcome := controls.press(key):
        if outcome not in (Reply.ASKED, Reply.REFUSED):
            # Before the next frame, so that weather which has been seen can't be undone.
            await visit.save()
        if farm.ledger.best_sale > best_sale:
            feats.note_sale(visit, farm.ledger.best_sale, best_sale)
        causes = {news.cause for news in farm.news} if farm.season != season else set()
        luck = [luck for cause, luck in _SOUNDS_OF.items() if cause in causes][:1]
        heard = [Luck.ZOMBIES] if farm.raid else luck
        visit.play([sounds.REPLIES[outcome], *(sounds.LUCK[each] for each in heard)])


async def _defend(visit: Visit, farm: Homestead, raid: Raid) -> None:
    visit.help = (FIGHTING, NEWCOMERS)
    fight = raid.fight
    if not fight.fate:
        view.draw_alarm(visit.screen, farm, raid)
        await wait_for_enter(visit, "fight")
        await fight_it_out(visit, Bout(f"Quad {raid.quad}", FARMER), fight, farm.defend)
        if fight.fate is not Fate.WON:
            visit.announce("{who} lost a field to the old crowd, and an ear.")
        await take_a_last_look(visit)
    heads = counted(fight.heads, "head")
    if fight.fate in tales.DEATHS:
        text = (
            f"{FARMER} {tales.DEATHS[fight.fate]}, after taking {heads}.\n"
            "He has been dead before, and is up again by milking time.\n"
            f"Quad {raid.quad} loses its crop, and {FOULED_PER_LOSS} cells are fouled for good."
        )
        endings.draw_scene(visit.screen, "fallen", "McOwen falls", text, "back to work")
    else:
        text = (
            f"{FARMER} held quad {raid.quad}, and took {heads}.\n"
            f"The county pays a bounty of ${farm.bounty * fight.heads:,}.\n"
            "They will be back, and the richer you get, the sooner."
        )
        endings.draw_scene(visit.screen, "dawn", "Driven off", text, "back to work")
    await wait_for_enter(visit, "back to work")
    farm.back_to_work()
