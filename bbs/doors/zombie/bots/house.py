"""The house's farmers, who play each mode on the screens that a caller would see."""

from collections.abc import Callable

from bbs.doors.kit import Bot, BotGame, Dice, House, HouseGame, Level, Work
from bbs.doors.zombie.bots import farmers, homesteaders
from bbs.doors.zombie.bots.fighter import Fighter
from bbs.doors.zombie.homestead import view as homestead_view
from bbs.doors.zombie.homestead.input import HomesteadInput
from bbs.doors.zombie.homestead.play import account
from bbs.doors.zombie.orders import Orders
from bbs.doors.zombie.rules.crew import FARMER
from bbs.doors.zombie.rules.drill import Drill
from bbs.doors.zombie.rules.farm import Farm
from bbs.doors.zombie.rules.fight import TICKS_PER_SECOND, Fight, Moment
from bbs.doors.zombie.rules.homestead.farm import Homestead
from bbs.doors.zombie.rules.yard import Direction
from bbs.doors.zombie.tables import DRILLS, FARMS, HOMESTEADS
from bbs.doors.zombie.view import endings, summary, yard
from bbs.doors.zombie.view import farm as farm_view

BOTS = (
    Bot("Cousin Clem", Level.EASY, "Slow on the trigger, and sows whatever is dearest."),
    Bot("Widow Pratt", Level.FAIR, "Reads the almanac, but won't spend a cent."),
    Bot("Deadeye Dot", Level.HARD, "Plans five seasons ahead, and seldom misses."),
)

_REACTION_MS = {Level.EASY: 800, Level.FAIR: 500, Level.HARD: 300}
_GOOD_SEASONS = {Level.EASY: 0.0, Level.FAIR: 0.5, Level.HARD: 1.0}
"""The share of a century's jobs that are chosen with care."""
_JOB_SECONDS = 0.5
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
    drill = Drill.start(game.seed)
    while True:
        bout = yard.Bout(f"Wave {drill.wave}", game.bot.name, lambda: drill.score)
        yield from _fight(game, bout, drill.fight, drill.step)
        endings.draw_wave(game.screen, drill)
        game.frame(_PAUSE_SECONDS)
        if drill.over:
            return drill.score, 0
        drill.next_wave()


def bot_farm(game: BotGame) -> Work[tuple[int, int]]:
    """Farms the century as a bot, and returns its money."""
    farm = Farm(Dice(game.seed))
    whims = Dice(game.seed + 1)
    while not farm.over:
        if invasion := farm.invasion:
            bout = yard.Bout(f"Quad {invasion.quad}", invasion.fighter)
            yield from _fight(game, bout, invasion.fight, farm.defend)
            farm.back_to_work()
        else:
            careful = whims.chance(_GOOD_SEASONS[game.bot.level])
            farmers.do_a_job(farm, farmers.good_farmer if careful else farmers.random_farmer(whims))
        farm_view.draw(game.screen, Orders(farm))
        game.frame(_JOB_SECONDS)
        yield
    summary.draw_account(game.screen, summary.account_of(farm))
    game.frame(_PAUSE_SECONDS)
    return farm.money, 0


def bot_homestead(game: BotGame) -> Work[tuple[int, int]]:
    """Plays Homestead as a bot, and returns its worth."""
    farm = Homestead(game.seed)
    level = game.bot.level
    while not farm.over:
        if raid := farm.raid:
            yield from _fight(game, yard.Bout(f"Quad {raid.quad}", FARMER), raid.fight, farm.defend)
            farm.back_to_work()
        else:
            homesteaders.shop(farm, homesteaders.SHOPPING if level is Level.HARD else ())
            (homesteaders.biggest_number if level is Level.EASY else homesteaders.planner)(farm)
        yield
        homestead_view.draw(game.screen, HomesteadInput(farm))
        game.frame(2 * _JOB_SECONDS)
        yield
    summary.draw_account(game.screen, account(farm))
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
