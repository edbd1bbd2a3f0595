"""The house's three traffic wardens, and the games that they play."""

from bbs.doors.kit import Bot, BotGame, Dice, Goal, House, HouseGame, Level, Work
from bbs.doors.rush_hour.bots.player import AnyGame, Player, play
from bbs.doors.rush_hour.bots.reader import CAUTIOUS, Reader
from bbs.doors.rush_hour.bots.warden import Warden
from bbs.doors.rush_hour.maps.stock import FIRST_PEAK_MAP, MAPS, TITLES, stock_source
from bbs.doors.rush_hour.results.feats import story
from bbs.doors.rush_hour.results.tables import PEAK, TOP_15, ranked_score, table_of
from bbs.doors.rush_hour.rules.conditions import USUAL, Conditions
from bbs.doors.rush_hour.rules.first_peak import FirstPeak
from bbs.doors.rush_hour.rules.game import MOVES_A_REAL_SECOND
from bbs.doors.rush_hour.rules.morning import Morning
from bbs.doors.rush_hour.rules.peak import Peak
from bbs.doors.rush_hour.view.ending import draw_verdict
from bbs.doors.rush_hour.view.peak import draw_peak
from bbs.doors.rush_hour.view.preparing import prepare, prepare_peak
from bbs.doors.rush_hour.view.streets import draw_streets

BOTS = (
    Bot("Cadet Cone", Level.EASY, "First week on the lights. Never has the radio on."),
    Bot("Sergeant Amber", Level.FAIR, "Steady hands, and a flask of tea in the tow truck."),
    Bot("Chief Greenwave", Level.HARD, "Has not been seen to blink since 7:41."),
)
# The manual's game ranks only those who get through, which takes a key a second.
_MORNING_KEYS = {Level.EASY: 1.0, Level.FAIR: 1.25, Level.HARD: 2.0}
_FIRST_PEAK_KEYS = {Level.EASY: 0.75, Level.FAIR: 1.0, Level.HARD: 2.0}
_VERDICT_SECONDS = 2


def reader_at(level: Level, seed: int) -> Reader:
    """How a warden plays Peak. The easy one stands for a newcomer who has read the help."""
    dice = Dice(seed)
    if level is Level.EASY:
        return Reader(0.6, reaction=3, lapses=0.2, fetches_wrecks=False, likes=CAUTIOUS, dice=dice)
    if level is Level.FAIR:
        return Reader(0.8, reaction=2, lapses=0.08, dice=dice)
    return Reader(1.5)


def _show(shown: BotGame, game: AnyGame, player: Player[AnyGame]) -> Work[tuple[int, int] | None]:
    table, variant = table_of(game)
    # A bot isn't told a day's own marks.
    goal = Goal(table, None if shown.daily else table.marks_for(variant))
    for _ in play(game, player):
        if isinstance(game, Peak):
            draw_peak(shown.screen, game, goal=goal)
        else:
            draw_streets(shown.screen, game, goal=goal)
        shown.frame(1 / MOVES_A_REAL_SECOND)
        yield
    draw_verdict(shown.screen, game, goal)
    shown.frame(_VERDICT_SECONDS)
    if told := story(game, goal):
        shown.announce(told[0])
    score = ranked_score(game)
    return None if score is None else (score, 0)


def play_peak(shown: BotGame, conditions: Conditions = USUAL) -> Work[tuple[int, int] | None]:
    """Plays Peak as a bot, and returns its score."""
    yield from prepare_peak(stock_source(conditions.map))
    game = Peak.deal(shown.seed, conditions)
    return (yield from _show(shown, game, reader_at(shown.bot.level, shown.seed)))


def play_first_peak(shown: BotGame) -> Work[tuple[int, int] | None]:
    """Plays a daily challenge from before Peak had bunches."""
    yield from prepare(stock_source(FIRST_PEAK_MAP))
    level = shown.bot.level
    warden = Warden(_FIRST_PEAK_KEYS[level], heeds_radio=level > Level.EASY)
    return (yield from _show(shown, FirstPeak.deal(shown.seed), warden))


def play_morning(shown: BotGame) -> Work[tuple[int, int] | None]:
    """Plays a whole morning as a bot. Only a game that is won has a score."""
    source = stock_source(TITLES[shown.variant])
    yield from prepare(source)
    warden = Warden(_MORNING_KEYS[shown.bot.level])
    return (yield from _show(shown, Morning.start(source, shown.seed), warden))


_SINGLE_MAPS = [title for title, name in TITLES.items() if name in MAPS]
HOUSE = House(BOTS, [HouseGame(PEAK, play_peak), HouseGame(TOP_15, play_morning, _SINGLE_MAPS)])
