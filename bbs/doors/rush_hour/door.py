"""Rush Hour as the board sees it."""

from pathlib import Path

from bbs.doors.kit import Daily, Door, Mode, Visit
from bbs.doors.rush_hour.chooser import choose_a_map
from bbs.doors.rush_hour.editor.editing import edit
from bbs.doors.rush_hour.help import HELP
from bbs.doors.rush_hour.maps.stock import CITY, rochester, stock_source
from bbs.doors.rush_hour.playing import play_game, practise_then_play
from bbs.doors.rush_hour.shift.windows import TOP_15
from bbs.doors.rush_hour.uploads import MAP_UPLOADS


async def play(visit: Visit) -> None:
    await play_game(visit, rochester())


async def practice(visit: Visit) -> None:
    await practise_then_play(visit, rochester())


async def city(visit: Visit) -> None:
    await play_game(visit, stock_source(CITY))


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
        Mode("p", "practice", practice),
        Mode("m", "maps", choose_a_map),
        Mode("c", "city", city),
        Mode("e", "editor", edit, watchable=False),
    ),
    tables=(TOP_15,),
    daily=Daily(TOP_15, play),
    uploads=(MAP_UPLOADS,),
)
