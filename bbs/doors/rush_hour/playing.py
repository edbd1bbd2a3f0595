"""A Game or a Practice on any map, from its save to its score."""

from bbs.doors.kit import Visit, confirm
from bbs.doors.rush_hour.control_panel import Leaving, Preferences
from bbs.doors.rush_hour.rules.game import Game, Outcome
from bbs.doors.rush_hour.rules.town import town_of
from bbs.doors.rush_hour.shift import Shift
from bbs.doors.rush_hour.sounds import START
from bbs.doors.rush_hour.view.panels import draw_verdict
from bbs.doors.rush_hour.windows import TOP_15


async def play_game(visit: Visit, source: str, *, afresh: bool = False) -> None:
    """Each map keeps a saved game of its own, and has a table of its own."""
    title = town_of(source).layout.title
    preferences = await visit.remember(Preferences, Preferences, slot="preferences")
    while True:
        game = await visit.resume(
            Game, lambda: Game.start(source, visit.seed), slot=f"map:{title.casefold()}"
        )
        if not (afresh and game.moves and await _gives_up_the_save(visit)):
            if not game.moves:
                visit.play([START])
            if await Shift(visit, game, preferences).work() is Leaving.BACK:
                break
        afresh = False
        await visit.finish(TOP_15, None, variant=title)
    draw_verdict(visit.screen, game)
    await visit.finish(TOP_15, game.score if game.outcome is Outcome.WON else None, variant=title)
    visit.hints = "Enter go on"
    # The caller is still drumming on the lights, so those keys mustn't clear the verdict.
    while await visit.key() not in ("enter", "esc"):
        pass


async def _gives_up_the_save(visit: Visit) -> bool:
    question = "You have a saved game on this map. Give it up, and start again at 7:00?"
    return await confirm(visit, "New game", question)


async def practise(visit: Visit, source: str) -> Leaving:
    preferences = await visit.remember(Preferences, Preferences, slot="preferences")
    return await Shift(visit, Game.start(source, visit.seed, practice=True), preferences).work()


async def practise_then_play(visit: Visit, source: str) -> None:
    if await practise(visit, source) is Leaving.FOR_A_GAME:
        await play_game(visit, source, afresh=True)
