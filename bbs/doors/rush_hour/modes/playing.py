"""A Game, a Peak or a Practice on any map, from its save to its score."""

from bbs.ansi import Theme
from bbs.doors.kit import Trace, Visit, confirm, in_slices
from bbs.doors.rush_hour.maps.stock import PEAK_MAP, stock_source
from bbs.doors.rush_hour.results.feats import badges, story
from bbs.doors.rush_hour.results.tables import PEAK, TOP_15, table_of
from bbs.doors.rush_hour.rules.game import Game, Outcome
from bbs.doors.rush_hour.rules.peak import Peak
from bbs.doors.rush_hour.rules.town import town_of
from bbs.doors.rush_hour.shift.control_panel import Leaving, Preferences
from bbs.doors.rush_hour.shift.shift import Shift
from bbs.doors.rush_hour.view.panels import draw_verdict, verdict_content
from bbs.doors.rush_hour.view.preparing import prepare
from bbs.ui import Binding, wait_for

_GIVE_UP_THE_SAVE = "You have a saved game on this map. Give it up, and start again at 7:00?"


async def play_game(visit: Visit, source: str, *, afresh: bool = False) -> None:
    """Each map keeps a saved game of its own, and has a table of its own."""
    await in_slices(prepare(source))
    title = town_of(source).layout.title
    preferences = await visit.remember(Preferences, Preferences, slot="preferences")

    async def resume() -> Game:
        slot = f"map:{title.casefold()}"
        return await visit.resume(Game, lambda: Game.start(source, visit.seed), slot=slot)

    async def start_again() -> Game:
        await visit.finish(TOP_15, None, variant=title)
        return await resume()

    game = await resume()
    if afresh and game.moves and await confirm(visit, "New game", _GIVE_UP_THE_SAVE):
        game = await start_again()
    while await Shift(visit, game, preferences).work() is Leaving.FOR_A_GAME:
        game = await start_again()
    await _conclude(visit, game, game.score if game.outcome is Outcome.WON else None)


async def play_peak(visit: Visit) -> None:
    """Plays Peak, from its save if there is one, until the caller leaves."""
    await in_slices(prepare(stock_source(PEAK_MAP)))
    preferences = await visit.remember(Preferences, Preferences, slot="preferences")
    while True:
        game = await visit.resume(Peak, lambda: Peak.deal(visit.seed), slot="peak")
        if await Shift(visit, game, preferences).work() is Leaving.BACK:
            return await _conclude(visit, game, game.score, Trace(game.seed, game.running))
        await visit.finish(PEAK, None)


async def _conclude(
    visit: Visit, game: Game, score: int | None, trace: Trace | None = None
) -> None:
    inside = draw_verdict(visit.screen, game)
    table, variant = table_of(game)
    await visit.finish(table, score, variant=variant, trace=trace)
    for badge in badges(game):
        visit.award(badge)
    if told := story(game):
        visit.announce(told[0], weight=told[1])
    # A window of 23 rows has no room for the hints under the streets.
    visit.screen.centre(inside.y + inside.height, " Enter goes on ", Theme.KEY)
    # The caller is still drumming on the lights, so those keys mustn't clear the verdict.
    await wait_for(visit, [Binding("enter esc", "go on")], verdict_content(game))


async def practise(visit: Visit, source: str) -> Leaving:
    """Runs Practice on a map, and returns how the caller left it."""
    await in_slices(prepare(source))
    preferences = await visit.remember(Preferences, Preferences, slot="preferences")
    return await Shift(visit, Game.start(source, visit.seed, practice=True), preferences).work()


async def practise_then_play(visit: Visit, source: str) -> None:
    """Runs Practice, and then a game on the same map if the caller asks for one."""
    if await practise(visit, source) is Leaving.FOR_A_GAME:
        await play_game(visit, source, afresh=True)
