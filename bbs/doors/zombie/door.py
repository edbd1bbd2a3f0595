"""Zombie MOTIF as a door: the farm on Enter, Homestead on S and the drill on D."""

from functools import partial

from bbs.ansi import Click
from bbs.doors.kit import Daily, Dice, Door, Duel, Mode, Rival, Trace, Visit, confirm
from bbs.doors.zombie import feats, sounds
from bbs.doors.zombie.bots.house import HOUSE, bot_drill
from bbs.doors.zombie.fighting import fight_it_out, take_a_last_look, wait_for_enter
from bbs.doors.zombie.help import FARMING, FIGHTING, HOMESTEAD, NEWCOMERS
from bbs.doors.zombie.homestead.play import play_homestead
from bbs.doors.zombie.orders import QUIT_KEY, Orders, Reply
from bbs.doors.zombie.rules.drill import Drill
from bbs.doors.zombie.rules.farm import Farm, Invasion
from bbs.doors.zombie.rules.fight import Fate
from bbs.doors.zombie.rules.land import Chore
from bbs.doors.zombie.rules.luck import Luck
from bbs.doors.zombie.tables import DRILLS, FARMS, HOMESTEADS, OLD_DRILLS
from bbs.doors.zombie.view import art, endings, field, summary
from bbs.doors.zombie.view import farm as farm_view
from bbs.doors.zombie.view.yard import Bout
from bbs.ui import described


async def play_farm(visit: Visit) -> None:
    """Plays the manual's farm, from its save to its summary."""
    farm = await visit.resume(Farm, new=lambda: Farm(Dice(visit.seed)), slot="farm")
    orders = Orders(farm)
    while not farm.over:
        if farm.invasion:
            await _defend(visit, farm, farm.invasion)
            orders.say("")
        else:
            await _take_a_key(visit, orders)
    await visit.save()
    account = summary.account_of(farm)
    summary.draw_account(visit.screen, account)
    visit.play([sounds.LAST_HARVEST])
    feats.note_farm(visit, farm)
    await visit.finish(FARMS, farm.money)
    await wait_for_enter(visit, "go on", summary.content(account))


async def _take_a_key(visit: Visit, orders: Orders) -> None:
    farm = orders.farm
    season = orders.farm.season
    farm_view.draw(visit.screen, orders)
    visit.bindings = farm_view.bindings(orders)
    with described(visit, farm_view.question_content(orders)):
        key = await visit.key()
    if key.lower() == QUIT_KEY:
        orders.say("")
        question = (
            f"Sell up for good, and score ${farm.money:,}?\n"
            "To keep it for another day, press Ctrl+X instead."
        )
        if await confirm(visit, "Quit", question):
            farm.sell()
    elif key.lower() == "q":
        visit.notice("Ctrl+X leaves, and saves the farm for your next visit. E sells it.")
    elif reply := _obey(orders, key):
        if farm.season != season:
            # Before the next frame, so that luck which has been seen can't be undone.
            await visit.save()
            visit.play(sounds.LUCK[report.luck] for report in farm.news)
        visit.play([sounds.REPLIES[reply]])


def _obey(orders: Orders, key: str) -> Chore | Reply | None:
    return (
        orders.click(field.quad_at(key.x, key.y)) if isinstance(key, Click) else orders.press(key)
    )


async def _defend(visit: Visit, farm: Farm, invasion: Invasion) -> None:
    visit.help = (FIGHTING, FARMING)
    if not invasion.fight.fate:
        farm_view.draw_alarm(visit.screen, farm, invasion)
        await wait_for_enter(visit, "fight")
        bout = Bout(f"Quad {invasion.quad}", invasion.fighter)
        await fight_it_out(visit, bout, invasion.fight, farm.defend)
        feats.note_invasion(visit, invasion)
        await take_a_last_look(visit)
    endings.draw_invasion(visit.screen, farm, invasion)
    if invasion.fight.fate is not Fate.WON:
        visit.play([sounds.MEMORIAL if invasion.by_a_hand else sounds.LUCK[Luck.ZOMBIES]])
    await wait_for_enter(visit, "back to work")
    farm.back_to_work()
    visit.help = DOOR.help


async def play_drill(visit: Visit, *, mixed: bool = True) -> None:
    """Plays the drill, from its save to its score."""
    drill = await visit.resume(
        Drill, new=lambda: Drill.start(visit.seed, mixed=mixed), slot="drill"
    )
    visit.help = (FIGHTING, NEWCOMERS)
    rival = visit.rival
    race = partial(_rivals_score, rival, drill) if rival else None
    while True:
        fighting = not drill.fight.fate
        if fighting:
            bout = Bout(f"Wave {drill.wave}", "The recruit", lambda: drill.score, race)
            await fight_it_out(visit, bout, drill.fight, drill.step)
            feats.note_wave(visit, drill)
        if drill.over:
            # At once, so that a caller who hangs up in disgust still has their score.
            trace = Trace(drill.seed, drill.running) if drill.mixed else None
            await visit.finish(DRILLS if drill.mixed else OLD_DRILLS, drill.score, trace=trace)
        if fighting:
            await take_a_last_look(visit)
        endings.draw_wave(visit.screen, drill)
        await wait_for_enter(visit, "go on")
        if drill.over:
            return
        drill.next_wave()


def _rivals_score(rival: Rival, drill: Drill) -> tuple[str, int]:
    return rival.handle, rival.score_at(len(drill.running) - 1) if drill.running else 0


DOOR = Door(
    name="zombie",
    title="Zombie MOTIF",
    blurb="Farm for a century. Aim for the head.",
    credit="After TI Farmer by Howard Kistler and ZomBXB by Tursi, from Owen Brand's idea",
    art=art.FOLDER / "title.pic",
    help=(FARMING, FIGHTING, *HOMESTEAD, NEWCOMERS),
    tune=sounds.TITLE,
    position=4,
    play=play_farm,
    modes=(Mode("S", "homestead", play_homestead), Mode("D", "drill", play_drill)),
    tables=(FARMS, HOMESTEADS, DRILLS, OLD_DRILLS),
    daily=Daily(
        DRILLS,
        play_drill,
        house=bot_drill,
        replaces=Daily(OLD_DRILLS, partial(play_drill, mixed=False)),
    ),
    duels=(Duel(DRILLS, play_drill),),
    house=HOUSE,
    badges=feats.BADGES,
)
