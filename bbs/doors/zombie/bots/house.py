"""The house's farmers, who play each mode on the screens that a caller would see."""

from collections.abc import Callable

from bbs.doors.kit import Bot, BotGame, Dice, Goal, House, HouseGame, Level, Work
from bbs.doors.zombie import farmhand
from bbs.doors.zombie.bots import farmers, homesteaders
from bbs.doors.zombie.bots.lease_deal import deal_for
from bbs.doors.zombie.fighter import Fighter
from bbs.doors.zombie.homestead import view as homestead_view
from bbs.doors.zombie.homestead.input import HomesteadInput
from bbs.doors.zombie.homestead.play import SEASONS_PER_SECOND, account
from bbs.doors.zombie.orders import Orders
from bbs.doors.zombie.rules.crew import FARMER
from bbs.doors.zombie.rules.daily_drill import DailyDrill, Twist
from bbs.doors.zombie.rules.drill import Drill
from bbs.doors.zombie.rules.farm import Farm
from bbs.doors.zombie.rules.fight import TICKS_PER_SECOND, Fate, Fight, Moment
from bbs.doors.zombie.rules.homestead.answers import Say, settle
from bbs.doors.zombie.rules.homestead.farm import Homestead
from bbs.doors.zombie.rules.homestead.leases import Lease, start_lease
from bbs.doors.zombie.rules.homestead.stops import advance
from bbs.doors.zombie.rules.yard import Direction
from bbs.doors.zombie.tables import DAILY_DRILLS, DRILLS, FARMS, HOMESTEADS, LEASES
from bbs.doors.zombie.view import endings, summary, yard
from bbs.doors.zombie.view import farm as farm_view

BOTS = (
    Bot("Cousin Clem", Level.EASY, "Slow on the trigger, and signs whatever he is handed."),
    Bot("Widow Pratt", Level.FAIR, "Goes by the almanac, and hates to spend."),
    Bot("Deadeye Dot", Level.HARD, "Plans five seasons ahead, and seldom misses."),
)

_REACTION_MS = {Level.EASY: 800, Level.FAIR: farmhand.REACTION_MS, Level.HARD: 300}
_GOOD_SEASONS = {Level.EASY: 0.0, Level.FAIR: 0.5, Level.HARD: 1.0}
"""The share of a century's jobs that are chosen with care."""
_HOMESTEADERS = {
    Level.EASY: (homesteaders.creature_of_habit(Say.YES), ()),
    Level.FAIR: (homesteaders.biggest_number, homesteaders.SHOPPING[:2]),
    Level.HARD: (homesteaders.planner, homesteaders.SHOPPING),
}
"""How each answers a stop, and what each buys."""
_JOB_SECONDS = 0.5
_STOP_SECONDS = 3
_PAUSE_SECONDS = 2


def _fight(
    game: BotGame, bout: yard.Bout, fight: Fight, step: Callable[[Direction | None], Moment]
) -> Work[None]:
    fighter = Fighter(_REACTION_MS[game.bot.level])
    while not fight.fate:
        moment = step(fighter.choose(fight))
        yard.draw(game.screen, bout, fight, moment)
        game.frame(1 / TICKS_PER_SECOND)
        yield


def bot_drill(game: BotGame) -> Work[tuple[int, int]]:
    """Plays the drill as a bot, and returns its score."""
    return _drill(game, Drill.start(game.seed), Goal(DRILLS))


def bot_daily_drill(twist: Twist, weekday: int, game: BotGame) -> Work[tuple[int, int]]:
    """Plays a day's drill as a bot, and returns its score."""
    return _drill(game, DailyDrill.of_day(game.seed, twist, weekday), Goal(DAILY_DRILLS))


def _drill(game: BotGame, drill: Drill, goal: Goal) -> Work[tuple[int, int]]:
    while True:
        bout = yard.Bout(f"Wave {drill.wave}", game.bot.name, drill)
        yield from _fight(game, bout, drill.fight, drill.step)
        if drill.over or drill.fight.fate is Fate.WON:
            endings.draw(game.screen, endings.of_wave(drill, goal))
        game.frame(_PAUSE_SECONDS)
        if drill.over:
            return drill.score, 0
        drill.go_on()


def bot_farm(game: BotGame) -> Work[tuple[int, int]]:
    """Farms the century as a bot, and returns its money."""
    farm = Farm(Dice(game.seed))
    goal = Goal(FARMS, FARMS.marks_for())
    whims = Dice(game.seed + 1)
    while not farm.over:
        if invasion := farm.invasion:
            bout = yard.Bout(f"Quad {invasion.quad}", invasion.fighter)
            yield from _fight(game, bout, invasion.fight, farm.defend)
            farm.back_to_work()
        else:
            careful = whims.chance(_GOOD_SEASONS[game.bot.level])
            farmers.do_a_job(farm, farmers.good_farmer if careful else farmers.random_farmer(whims))
        farm_view.draw(game.screen, Orders(farm), goal)
        game.frame(_JOB_SECONDS)
        yield
    summary.draw_account(game.screen, summary.account_of(farm), goal)
    game.frame(_PAUSE_SECONDS)
    return farm.money, 0


def bot_homestead(game: BotGame) -> Work[tuple[int, int]]:
    """Plays Homestead as a bot, and returns its worth."""
    return _homestead(game, Homestead(game.seed), Goal(HOMESTEADS, HOMESTEADS.marks_for()))


def bot_lease(lease: Lease, weekday: int, game: BotGame) -> Work[tuple[int, int]]:
    """Plays a day's three years as a bot, and returns its worth."""
    deal = yield from deal_for(lease, weekday, game.seed)
    return (yield from _homestead(game, start_lease(deal.seed, lease, weekday), Goal(LEASES)))


def _homestead(game: BotGame, farm: Homestead, goal: Goal) -> Work[tuple[int, int]]:
    bot, shopping = _HOMESTEADERS[game.bot.level]
    while not farm.over:
        if raid := farm.raid:
            yield from _fight(game, yard.Bout(f"Quad {raid.quad}", FARMER), raid.fight, farm.defend)
            farm.back_to_work()
        homestead_view.draw(game.screen, HomesteadInput(farm), goal)
        game.frame(_STOP_SECONDS if farm.stop else 1 / SEASONS_PER_SECOND)
        yield
        if farm.stop:
            settle(farm, (yield from bot(farm, farm.stop)))
            homesteaders.shop(farm, shopping)
        advance(farm)
    summary.draw_account(game.screen, account(farm), goal)
    game.frame(_PAUSE_SECONDS)
    return farm.worth, 0


HOUSE = House(
    BOTS,
    [
        HouseGame(DRILLS, bot_drill),
        HouseGame(FARMS, bot_farm),
        HouseGame(HOMESTEADS, bot_homestead),
    ],
)
