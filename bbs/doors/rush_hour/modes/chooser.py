"""The list of maps, with the highlighted one spread out behind it."""

from dataclasses import dataclass

from bbs.ansi import Box, Picker, Screen, Theme, panel
from bbs.doors.kit import Visit, in_slices
from bbs.doors.rush_hour.maps.files import read_layout
from bbs.doors.rush_hour.maps.stock import CITY, MAPS, stock_source
from bbs.doors.rush_hour.modes.playing import play_game, practise_then_play
from bbs.doors.rush_hour.results.tables import TOP_15
from bbs.doors.rush_hour.rules.game import Game
from bbs.doors.rush_hour.uploads import MAP_UPLOADS
from bbs.doors.rush_hour.view.preparing import prepare
from bbs.doors.rush_hour.view.streets import draw_streets
from bbs.doors.rush_hour.view.zoom import draw_zoom

_HINTS = "Up/Down map  Enter play  P practice  H top 15  D download  Q back  ? help"
_MAX_ROWS = 7


@dataclass(frozen=True)
class Offer:
    """A map in the list."""

    title: str
    source: str
    author: str = ""


async def offers(visit: Visit) -> list[Offer]:
    sources = [stock_source(name) for name in (*MAPS, CITY)]
    return [Offer(read_layout(source).title, source) for source in sources] + [
        Offer(upload.title, upload.text, upload.author)
        for upload in await visit.library(MAP_UPLOADS)
    ]


async def choose_a_map(visit: Visit) -> None:
    maps = await offers(visit)
    picker = Picker(len(maps), min(len(maps), _MAX_ROWS))
    while True:
        offer = maps[picker.index]
        await in_slices(prepare(offer.source))
        _draw(visit.screen, maps, picker)
        visit.hints = _HINTS
        key = await visit.key()
        match key.lower():
            case "enter":
                return await play_game(visit, offer.source)
            case "p":
                return await practise_then_play(visit, offer.source)
            case "h":
                await visit.show_scores(TOP_15, offer.title)
            case "d":
                await visit.download(MAP_UPLOADS, offer.title)
            case "q" | "esc":
                return None
        picker.press(key)


def _draw(screen: Screen, maps: list[Offer], picker: Picker) -> None:
    offer = maps[picker.index]
    game = Game.start(offer.source, seed=0)
    layout = game.town.layout
    (draw_zoom if layout.is_city else draw_streets)(screen, game)
    screen.targets.clear()
    screen.fill(Box(0, 0, 80, 1), " ", Theme.CHOSEN)
    after = screen.write(1, 0, layout.title.upper(), Theme.FIELD)
    screen.write(after + 2, 0, layout.about, Theme.CHOSEN)
    width = 50 if any(each.author for each in maps) else 28
    box = Box(79 - width, 21 - picker.height, width, picker.height + 2)
    inside = panel(screen, box, f"Map {picker.index + 1} of {len(maps)}")
    picker.target(screen, inside)
    for offset, at in picker.visible():
        by = f" by {maps[at].author}" if maps[at].author else ""
        picker.draw_row(screen, inside, offset, at, maps[at].title + by)
