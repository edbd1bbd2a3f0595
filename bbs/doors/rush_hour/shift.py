"""A caller at the lights: the keys and the clock, from one opening of a game to its end."""

from collections.abc import Iterator
from dataclasses import dataclass

from bbs.ansi import Key, Sound
from bbs.doors.kit import Refused, Tick, Visit
from bbs.doors.rush_hour import windows
from bbs.doors.rush_hour.control_panel import ControlPanel, Leaving, Preferences
from bbs.doors.rush_hour.maps.plan import LIGHTS, Heading
from bbs.doors.rush_hour.rules.game import MOVES_A_REAL_SECOND, Game
from bbs.doors.rush_hour.rules.orders import Change, Drive, Happening, Look, Order, Tow
from bbs.doors.rush_hour.sounds import HONKS, SOUNDS, START
from bbs.doors.rush_hour.view.streets import draw_streets
from bbs.doors.rush_hour.view.zoom import draw_zoom

_COMPASS = (Heading.NORTH, Heading.WEST, Heading.SOUTH, Heading.EAST)
ORDERS: dict[str, Order] = {
    **{key: Change(int(key)) for key in LIGHTS},
    **dict(zip(("up", "left", "down", "right"), map(Drive, _COMPASS), strict=True)),
    **dict(zip("wazs", map(Tow, _COMPASS), strict=True)),
    **dict(zip("ijkl", map(Look, _COMPASS), strict=True)),
}
_SPEEDS = (1, 2, 4)
_FASTER = {"+": 1, "=": 1, "-": -1, "_": -1}

_HINTS = "1-5 lights  Space panel  Arrows/ASWZ truck  +/- speed  ? help  Ctrl+X leave"
_CITY_HINTS = "1-5 lights  IJKL scroll  Tab zoom  Space panel  ? help  Ctrl+X leave"
_PRACTICE_HINTS = "1-5 lights  Space panel  Arrows truck  Q end Practice  ? help  Ctrl+X leave"
_OPENING = "7:00  Keys 1 to 5 turn on the lights and change them. Do it by 7:30!"
_CITY_OPENING = "7:00  Timers run the city until 8:01. Tab zooms out, and I J K L scroll."
_NOTICES = {
    Happening.LIGHTS_FORCED_ON: "7:41  Every light is on now. Space, then C, sets their timers.",
    Happening.CHANGER_FAILED: "8:01  The automatic changer has failed! Use the keys 1 to 5.",
    Happening.LIGHTS_MAY_GO_OFF: "8:46  Space, then L, turns lights off. Clear up by 9:01!",
    Happening.CROWD: "A crowd is leaving, all at once. Give it some green!",
}
_CITY_NOTICES = _NOTICES | {
    Happening.LIGHTS_FORCED_ON: "7:41  Surges are coming. Tab shows where; I J K L go there.",
    Happening.CHANGER_FAILED: "8:01  Timers now work only out of view. These lights are yours.",
}


@dataclass
class Shift:
    visit: Visit
    game: Game
    preferences: Preferences
    speed: int = 1
    zoomed: bool = False

    async def work(self) -> Leaving:
        """Run the game until it is over, or the caller asks for another."""
        visit, game = self.visit, self.game
        await self._open()
        try:
            async for event in visit.events():
                if isinstance(event, Tick):
                    visit.play(list(self._announce(game.step())))
                elif leaving := await self._press(event):
                    return leaving
                self._draw()
                if game.outcome:
                    break
        finally:
            visit.pace(0)
        return Leaving.BACK

    async def _open(self) -> None:
        visit, game = self.visit, self.game
        hints = _PRACTICE_HINTS if game.practice else _HINTS
        visit.hints = _CITY_HINTS if game.town.layout.is_city else hints
        self._draw()
        if game.practice:
            visit.notice("Practice: nothing counts, and Q ends it. Space, then G, starts a Game.")
        elif not game.moves:
            visit.notice(_CITY_OPENING if game.town.layout.is_city else _OPENING)
            visit.play([START])
        elif not game.outcome:
            await windows.pause(visit, "Your game was saved. Any key goes on.")
        self._set_speed(1)

    def _draw(self) -> None:
        draw = draw_zoom if self.zoomed else draw_streets
        draw(self.visit.screen, self.game, self.speed)

    def _set_speed(self, speed: int) -> None:
        self.speed = speed
        self.visit.pace(MOVES_A_REAL_SECOND * speed)

    def _announce(self, happenings: list[Happening]) -> Iterator[Sound]:
        game = self.game
        for happening in happenings:
            if happening is not Happening.HONK:
                yield SOUNDS[happening]
            elif self.preferences.honking:
                yield HONKS[game.entered % len(HONKS)]
            if notice := _notice(game, happening):
                self.visit.notice(notice)

    async def _press(self, key: Key) -> Leaving | None:
        visit, game = self.visit, self.game
        match key.lower():
            case name if name in ORDERS:
                self._obey(ORDERS[name])
            case " ":
                leaving = await ControlPanel(visit, game, self.preferences).run()
                return leaving if leaving is Leaving.FOR_A_GAME else None
            case "q" if game.practice:
                return Leaving.BACK
            case "esc":
                await windows.pause(visit)
            case "f2" | "d":
                await windows.show_graph(visit, game)
            case "f3" | "h":
                await windows.show_top_15(visit, game)
            case "f4" | "v":
                await windows.redirect(visit, game)
            case name:
                self._adjust(name)
        return None

    def _adjust(self, key: str) -> None:
        if key in _FASTER:
            notch = _SPEEDS.index(self.speed) + _FASTER[key]
            self._set_speed(_SPEEDS[max(0, min(notch, len(_SPEEDS) - 1))])
        elif key == "tab" and self.game.town.layout.is_city:
            self.zoomed = not self.zoomed
        elif key in ("6", "8"):
            self.visit.notice("To drive the tow truck from the keypad, turn NumLock off.")
        elif key == "q":
            self.visit.notice("Ctrl+X leaves, and saves the game for your next visit.")

    def _obey(self, order: Order) -> None:
        if isinstance(order, Drive | Tow):
            self.zoomed = False
        try:
            self.visit.play([SOUNDS[self.game.obey(order)]])
        except Refused as refusal:
            windows.refuse(self.visit, refusal)


def _notice(game: Game, happening: Happening) -> str | None:
    layout = game.town.layout
    if happening is Happening.GRIDLOCK:
        return _gridlock_notice(game)
    if happening is Happening.PORT_BACKED_UP and game.worst_port.place.district != game.district:
        port = game.worst_port
        where = layout.plans[port.place.district].title
        return f"{game.worst_queue} cars are backed up at {port.name}, in {where}. Tab zooms out."
    return (_CITY_NOTICES if layout.is_city else _NOTICES).get(happening)


def _gridlock_notice(game: Game) -> str:
    junction = game.gridlocks()[0]
    where = f"light {junction.number}" if junction.number else "a junction"
    if game.town.layout.is_city:
        where += f", {game.town.layout.plans[junction.place.district].title}"
    return f"Gridlock at {where}! Drive the T there, and tow a car."
