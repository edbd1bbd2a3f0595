"""Rush Hour as the board sees it."""

from pathlib import Path

from bbs.doors.kit import Daily, Door, Duel, Mode, Visit
from bbs.doors.rush_hour.editor.editing import edit
from bbs.doors.rush_hour.help import HELP
from bbs.doors.rush_hour.maps.stock import CITY, FIRST_DAILY_MAP, rochester, stock_source
from bbs.doors.rush_hour.modes import house
from bbs.doors.rush_hour.modes.chooser import choose_a_map
from bbs.doors.rush_hour.modes.playing import play_game, play_peak, practise_then_play
from bbs.doors.rush_hour.results.feats import BADGES
from bbs.doors.rush_hour.results.tables import BEFORE_SURGES, PEAK, TOP_15
from bbs.doors.rush_hour.sounds import TUNE
from bbs.doors.rush_hour.uploads import MAP_UPLOADS


async def play(visit: Visit) -> None:
    """Plays the manual's game, in Rochester."""
    await play_game(visit, rochester())


async def practice(visit: Visit) -> None:
    """Opens Practice in Rochester."""
    await practise_then_play(visit, rochester())


async def city(visit: Visit) -> None:
    """Plays the city of several maps."""
    await play_game(visit, stock_source(CITY))


async def first_daily(visit: Visit) -> None:
    """Plays a daily challenge that was begun before Peak became the daily."""
    await play_game(visit, stock_source(FIRST_DAILY_MAP))


DOOR = Door(
    name="rush-hour",
    title="Rush Hour",
    blurb="Five traffic lights, two hours of cars",
    credit="After Rush Hour by Steve Leonard, Hilton, New York, 1987",
    art=Path(__file__).with_name("title.pic"),
    help=HELP,
    position=1,
    play=play,
    modes=(
        Mode("k", "peak", play_peak),
        Mode("p", "practice", practice),
        Mode("m", "maps", choose_a_map),
        Mode("c", "city", city),
        Mode("e", "editor", edit, watchable=False),
    ),
    tables=(TOP_15, PEAK, BEFORE_SURGES),
    daily=Daily(PEAK, play_peak, house=house.play_peak, replaces=Daily(BEFORE_SURGES, first_daily)),
    duels=(Duel(PEAK, play_peak),),
    badges=BADGES,
    house=house.HOUSE,
    tune=TUNE,
    uploads=(MAP_UPLOADS,),
)
