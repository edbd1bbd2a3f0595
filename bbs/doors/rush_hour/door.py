"""Rush Hour as the board sees it."""

from pathlib import Path

from bbs.doors.kit import About, Daily, Door, Duel, Mode, Rota, Visit
from bbs.doors.rush_hour.editor.editing import edit
from bbs.doors.rush_hour.help import HELP
from bbs.doors.rush_hour.maps.stock import CITY, FIRST_DAILY_MAP, rochester, stock_source
from bbs.doors.rush_hour.modes import house
from bbs.doors.rush_hour.modes.chooser import choose_a_map
from bbs.doors.rush_hour.modes.dailies import daily_on
from bbs.doors.rush_hour.modes.playing import (
    play_first_peak,
    play_game,
    play_peak,
    practise_then_play,
)
from bbs.doors.rush_hour.results.feats import BADGES
from bbs.doors.rush_hour.results.tables import BEFORE_SURGES, FIRST_PEAK, PEAK, TOP_15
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


_DAILY_OF_1_1 = Daily(
    FIRST_PEAK,
    play_first_peak,
    house=house.play_first_peak,
    replaces=Daily(BEFORE_SURGES, first_daily),
)
_PEAK = About("Peak", "Wave bunches of cars through on green", "5 min")
_PRACTICE = About("Practice", "The same streets, and nothing counts")
_MAPS = About("Maps", "The rush hour in other towns, members' too", "15 min")
_CITY = About("City", "Four maps at once, with twenty lights", "15 min")
_EDITOR = About("Editor", "Draw a town of your own, and share it")

DOOR = Door(
    name="rush-hour",
    title="Rush Hour",
    blurb="Five traffic lights, two hours of cars",
    credit="After Rush Hour by Steve Leonard, Hilton, New York, 1987",
    art=Path(__file__).with_name("title.pic"),
    photo=(29, 10),
    help=HELP,
    position=1,
    play=play,
    about=About("Rush hour", "Run Rochester's five lights from 7:00 to 9:01", "15 min"),
    modes=(
        Mode("k", "peak", play_peak, about=_PEAK),
        Mode("p", "practice", practice, about=_PRACTICE),
        Mode("m", "maps", choose_a_map, about=_MAPS),
        Mode("c", "city", city, about=_CITY),
        Mode("e", "editor", edit, watchable=False, about=_EDITOR),
    ),
    tables=(TOP_15, PEAK, FIRST_PEAK, BEFORE_SURGES),
    needs_screen=True,
    daily=Rota(daily_on, replaces=_DAILY_OF_1_1),
    duels=(Duel(PEAK, play_peak), Duel(FIRST_PEAK, play_first_peak)),
    badges=BADGES,
    house=house.HOUSE,
    tune=TUNE,
    uploads=(MAP_UPLOADS,),
)
