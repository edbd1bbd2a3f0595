"""The house's three traffic wardens, and the games that they play."""

from bbs.doors.kit import Bot, BotGame, House, HouseGame, Level, Work
from bbs.doors.rush_hour.bots import Warden, play
from bbs.doors.rush_hour.maps.stock import MAPS, PEAK_MAP, TITLES, stock_source
from bbs.doors.rush_hour.results.feats import story
from bbs.doors.rush_hour.results.tables import PEAK, TOP_15
from bbs.doors.rush_hour.rules.game import MOVES_A_REAL_SECOND, Game, Outcome
from bbs.doors.rush_hour.rules.peak import Peak
from bbs.doors.rush_hour.view.panels import draw_verdict
from bbs.doors.rush_hour.view.preparing import prepare
from bbs.doors.rush_hour.view.streets import draw_streets

BOTS = (
    Bot("Cadet Cone", Level.EASY, "First week on the lights. Never has the radio on."),
    Bot("Sergeant Amber", Level.FAIR, "Steady hands, and a flask of tea in the tow truck."),
    Bot("Chief Greenwave", Level.HARD, "Has not been seen to blink since 7:41."),
)
_KEYS_A_SECOND = {Level.EASY: 0.75, Level.FAIR: 1.0, Level.HARD: 2.0}
_VERDICT_SECONDS = 2


def _work(shown: BotGame, game: Game) -> Work[None]:
    level = shown.bot.level
    # The manual's game ranks only those who get through, which takes a key a second.
    keys = _KEYS_A_SECOND[level]
    if level < Level.HARD and not isinstance(game, Peak):
        keys += 0.25
    for _ in play(game, Warden(keys, heeds_radio=level > Level.EASY)):
        draw_streets(shown.screen, game)
        shown.frame(1 / MOVES_A_REAL_SECOND)
        yield
    draw_verdict(shown.screen, game)
    shown.frame(_VERDICT_SECONDS)
    if told := story(game):
        shown.announce(told[0])


def play_peak(shown: BotGame) -> Work[tuple[int, int] | None]:
    """Plays Peak as a bot, and returns its score."""
    yield from prepare(stock_source(PEAK_MAP))
    game = Peak.deal(shown.seed)
    yield from _work(shown, game)
    return game.score, 0


def play_morning(shown: BotGame) -> Work[tuple[int, int] | None]:
    """Plays a whole morning as a bot. Only a game that is won has a score."""
    source = stock_source(TITLES[shown.variant])
    yield from prepare(source)
    game = Game.start(source, shown.seed)
    yield from _work(shown, game)
    return (game.score, 0) if game.outcome is Outcome.WON else None


_SINGLE_MAPS = [title for title, name in TITLES.items() if name in MAPS]
HOUSE = House(BOTS, [HouseGame(PEAK, play_peak), HouseGame(TOP_15, play_morning, _SINGLE_MAPS)])
