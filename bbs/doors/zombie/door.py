"""Zombie MOTIF as a door: the farm on Enter, Homestead on S and the drill on D."""

from functools import partial

from bbs.ansi import Click
from bbs.doors.kit import About, Dice, Door, Duel, Goal, Mode, Visit
from bbs.doors.zombie import description, feats, hints, sounds
from bbs.doors.zombie.alarm import answer_alarm
from bbs.doors.zombie.bots.house import HOUSE
from bbs.doors.zombie.dailies import ROTA
from bbs.doors.zombie.drilling import play_drill
from bbs.doors.zombie.fighting import show_ending, take_a_last_look, wait_for_enter
from bbs.doors.zombie.help import CENTURY_HELP, DOOR_HELP, INVASION_HELP
from bbs.doors.zombie.homestead.play import play_homestead
from bbs.doors.zombie.leaving import confirm_sale, explain_leaving
from bbs.doors.zombie.orders import QUIT_KEY, Orders, Reply
from bbs.doors.zombie.queries import answer_query, say_remark
from bbs.doors.zombie.rules.farm import Farm, Invasion
from bbs.doors.zombie.rules.fight import Fate
from bbs.doors.zombie.rules.land import Chore
from bbs.doors.zombie.rules.luck import Luck
from bbs.doors.zombie.tables import DRILLS, FARMS, HOMESTEADS, OLD_DRILLS, OLD_HOMESTEADS
from bbs.doors.zombie.view import art, endings, field, summary
from bbs.doors.zombie.view import farm as farm_view
from bbs.doors.zombie.view.yard import Bout
from bbs.ui import Binding


async def play_farm(visit: Visit) -> None:
    """Plays the manual's farm, from its save to its summary."""
    farm = await visit.resume(Farm, new=lambda: Farm(Dice(visit.seed)), slot="farm")
    goal = visit.goal(FARMS)
    orders = Orders(farm)
    commands = description.commands(visit, farm, goal)
    while not farm.over:
        if farm.invasion:
            await _defend(visit, farm, farm.invasion, goal)
            orders.say("")
        else:
            await _take_a_key(visit, orders, goal, commands)
    await visit.save()
    account = summary.account_of(farm)
    summary.draw_account(visit.screen, account, goal)
    if not goal.falls_short(farm.money):
        visit.play([sounds.LAST_HARVEST])
        feats.note_farm(visit, farm)
    await visit.finish(FARMS, farm.money, hint=hints.for_farm(farm))
    await wait_for_enter(visit, "go on", summary.content(account, goal))


async def _take_a_key(visit: Visit, orders: Orders, goal: Goal, commands: list[Binding]) -> None:
    farm = orders.farm
    season = orders.farm.season
    farm_view.draw(visit.screen, orders, goal)
    visit.bindings = [*farm_view.bindings(orders, visit.medium), *commands]
    visit.help = CENTURY_HELP
    visit.description = partial(description.content, visit, orders, goal)
    key = await visit.key()
    if await answer_query(visit, commands, key):
        return
    if key.lower() == QUIT_KEY:
        orders.say("")
        if await confirm_sale(visit, f"${farm.money:,}"):
            farm.sell()
    elif key.lower() == "q":
        explain_leaving(visit, "farm")
    elif reply := _obey(orders, key):
        if farm.season != season:
            # Before the next frame, so that luck which has been seen can't be undone.
            await visit.save()
            visit.play(sounds.LUCK[report.luck] for report in farm.news)
            visit.say(description.season_told(orders, visit.medium))
        else:
            say_remark(visit, orders.remark, refused=orders.refused)
        visit.play([sounds.REPLIES[reply]])


def _obey(orders: Orders, key: str) -> Chore | Reply | None:
    return (
        orders.click(field.quad_at(key.x, key.y)) if isinstance(key, Click) else orders.press(key)
    )


async def _defend(visit: Visit, farm: Farm, invasion: Invasion, goal: Goal) -> None:
    visit.help = INVASION_HELP
    if not invasion.fight.fate:
        farm_view.draw_alarm(visit.screen, farm, invasion, goal)
        bout = Bout(f"Quad {invasion.quad}", invasion.fighter)
        await answer_alarm(visit, farm, bout, invasion.fight, description.stakes(invasion))
        if not invasion.fight.fate:
            return
        feats.note_invasion(visit, invasion)
        if not invasion.delegated:
            await take_a_last_look(visit)
    if invasion.fight.fate is not Fate.WON:
        visit.play([sounds.MEMORIAL if invasion.by_a_hand else sounds.LUCK[Luck.ZOMBIES]])
    await show_ending(visit, endings.of_invasion(farm, invasion))
    farm.back_to_work()


DOOR = Door(
    name="zombie",
    title="Zombie MOTIF",
    blurb="Farm for a century. Aim for the head.",
    credit="After TI Farmer by Howard Kistler and ZomBXB by Tursi, from Owen Brand's idea",
    art=art.FOLDER / "title.pic",
    photo=(22, 10),
    help=DOOR_HELP,
    tune=sounds.TITLE,
    position=4,
    play=play_farm,
    about=About("The century", "The cartridge's farm: one job a season, to 2000", "25 min"),
    modes=(
        Mode(
            "S",
            "homestead",
            play_homestead,
            about=About("Homestead", "Plan 25 years of crops, deals and defences", "15 min"),
        ),
        Mode(
            "D",
            "drill",
            play_drill,
            about=About("Drill", "The fight alone: one life, ever faster waves", "1-7 min"),
            needs_screen=True,
        ),
    ),
    tables=(FARMS, HOMESTEADS, DRILLS, OLD_HOMESTEADS, OLD_DRILLS),
    daily=ROTA,
    duels=(Duel(DRILLS, play_drill, needs_screen=True),),
    house=HOUSE,
    badges=feats.BADGES,
)
