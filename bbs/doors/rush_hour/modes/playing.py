"""A Game, a Peak or a Practice on any map, from its save to its score."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from bbs.ansi import Theme
from bbs.doors.kit import Trace, Visit, confirm, in_slices
from bbs.doors.rush_hour.help import HELP, PEAK_HELP
from bbs.doors.rush_hour.maps.stock import FIRST_PEAK_MAP, stock_source
from bbs.doors.rush_hour.results.feats import badges, story
from bbs.doors.rush_hour.results.tables import TOP_15, ranked_score, table_of
from bbs.doors.rush_hour.results.verdict import advice
from bbs.doors.rush_hour.rules.conditions import USUAL, Conditions
from bbs.doors.rush_hour.rules.first_peak import FirstPeak
from bbs.doors.rush_hour.rules.game import Game
from bbs.doors.rush_hour.rules.morning import Morning
from bbs.doors.rush_hour.rules.peak import Peak
from bbs.doors.rush_hour.rules.town import town_of
from bbs.doors.rush_hour.shift.control_panel import Leaving, Preferences
from bbs.doors.rush_hour.shift.shift import Shift
from bbs.doors.rush_hour.view.ending import draw_verdict, verdict_content
from bbs.doors.rush_hour.view.preparing import prepare, prepare_peak
from bbs.ui import Binding, wait_for

_GIVE_UP_THE_SAVE = "You have a saved game on this map. Give it up, and start again at 7:00?"


async def play_game(visit: Visit, source: str, *, afresh: bool = False) -> None:
    """Each map keeps a saved game of its own, and has a table of its own."""
    await in_slices(prepare(source))
    title = town_of(source).layout.title

    async def resume() -> Morning:
        slot = f"map:{title.casefold()}"
        return await visit.resume(Morning, lambda: Morning.start(source, visit.seed), slot=slot)

    async def start_again() -> Morning:
        await visit.finish(TOP_15, None, variant=title)
        return await resume()

    game = await resume()
    if afresh and game.moves and await confirm(visit, "New game", _GIVE_UP_THE_SAVE):
        game = await start_again()
    while await _work(visit, game) is Leaving.FOR_A_GAME:
        game = await start_again()
    await _conclude(visit, game)


@dataclass
class SavedPeak:
    """What the slot holds, which is one game or the other. It is a stored format."""

    peak: Peak | None = None
    first: FirstPeak | None = None

    @property
    def game(self) -> Peak | FirstPeak:
        """The game that it holds."""
        if game := self.peak or self.first:
            return game
        raise ValueError("the save holds no game")


def _from_first_peak(version: int, saved: Any) -> Any:
    return {"first": saved}


async def play_peak(visit: Visit, conditions: Conditions = USUAL) -> None:
    """Plays Peak, from its save if there is one, until the caller leaves."""
    await in_slices(prepare_peak(stock_source(conditions.map)))
    await _play_saved(visit, lambda: SavedPeak(peak=Peak.deal(visit.seed, conditions)))


async def play_first_peak(visit: Visit) -> None:
    """Plays a daily challenge or a dare from before Peak had bunches."""
    await in_slices(prepare(stock_source(FIRST_PEAK_MAP)))
    await _play_saved(visit, lambda: SavedPeak(first=FirstPeak.deal(visit.seed)))


async def _play_saved(visit: Visit, new: Callable[[], SavedPeak]) -> None:
    while True:
        saved = await visit.resume(SavedPeak, new, slot="peak", version=2, upgrade=_from_first_peak)
        game = saved.game
        await in_slices(prepare(game.source))
        if await _work(visit, game) is Leaving.BACK:
            return await _conclude(visit, game, Trace(game.seed, game.running))
        table, _ = table_of(game)
        await visit.finish(table, None)


async def _work(visit: Visit, game: Game) -> Leaving:
    preferences = await visit.remember(Preferences, Preferences, slot="preferences")
    visit.help = PEAK_HELP if isinstance(game, Peak) else HELP
    goal = None if game.practice else visit.goal(*table_of(game))
    return await Shift(visit, game, preferences, goal).work()


async def _conclude(visit: Visit, game: Game, trace: Trace | None = None) -> None:
    table, variant = table_of(game)
    goal = visit.goal(table, variant)
    inside = draw_verdict(visit.screen, game, goal)
    await visit.finish(table, ranked_score(game), variant=variant, trace=trace, hint=advice(game))
    for badge in badges(game):
        visit.award(badge)
    if told := story(game, goal):
        visit.announce(told[0], weight=told[1])
    # A window of 23 rows has no room for the hints under the streets.
    visit.screen.centre(inside.y + inside.height, " Enter goes on ", Theme.KEY)
    # The caller is still drumming on the lights, so those keys mustn't clear the verdict.
    await wait_for(visit, [Binding("enter esc", "go on")], verdict_content(game, goal))


async def practise(visit: Visit, source: str) -> Leaving:
    """Runs Practice on a map, and returns how the caller left it."""
    await in_slices(prepare(source))
    return await _work(visit, Morning.start(source, visit.seed, practice=True))


async def practise_then_play(visit: Visit, source: str) -> None:
    """Runs Practice, and then a game on the same map if the caller asks for one."""
    if await practise(visit, source) is Leaving.FOR_A_GAME:
        await play_game(visit, source, afresh=True)
