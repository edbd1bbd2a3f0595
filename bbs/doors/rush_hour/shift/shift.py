"""A caller at the lights: the keys and the clock, from one opening of a game to its end."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from bbs.ansi import Key
from bbs.doors.kit import Goal, Refused, Tick, Visit
from bbs.doors.rush_hour.maps.plan import LIGHTS, Heading
from bbs.doors.rush_hour.rules.first_peak import FirstPeak
from bbs.doors.rush_hour.rules.game import MOVES_A_REAL_SECOND, Game
from bbs.doors.rush_hour.rules.orders import Change, Drive, Happening, Look, Order, Tow
from bbs.doors.rush_hour.rules.peak import Peak
from bbs.doors.rush_hour.shift import prompter, windows
from bbs.doors.rush_hour.shift.control_panel import ControlPanel, Leaving, Preferences
from bbs.doors.rush_hour.shift.council import offer_improvements
from bbs.doors.rush_hour.sounds import START, OrderSounds, sounds_of
from bbs.doors.rush_hour.view.close_up import Sitting, describe_streets
from bbs.doors.rush_hour.view.peak import draw_peak
from bbs.doors.rush_hour.view.status import draw_rival
from bbs.doors.rush_hour.view.streets import draw_streets, mark_lights, redraw_light
from bbs.doors.rush_hour.view.zoom import draw_zoom
from bbs.ui import Content

_COMPASS = (Heading.NORTH, Heading.WEST, Heading.SOUTH, Heading.EAST)
ORDERS: dict[str, Order] = {
    **{key: Change(int(key)) for key in LIGHTS},
    **dict(zip(("up", "left", "down", "right"), map(Drive, _COMPASS), strict=True)),
    **dict(zip("wazs", map(Tow, _COMPASS), strict=True)),
    **dict(zip("ijkl", map(Look, _COMPASS), strict=True)),
}
_SPEEDS = (1, 2, 4)
_FASTER = {"+": 1, "=": 1, "-": -1, "_": -1}
_TRUCK_IS_FOLLOWED = 4 * MOVES_A_REAL_SECOND


@dataclass
class Shift:
    """One sitting at a game."""

    visit: Visit
    game: Game
    preferences: Preferences
    goal: Goal | None = None
    """None in Practice."""
    speed: int = 1
    zoomed: bool = False
    _sounds: OrderSounds = field(default_factory=OrderSounds)
    _driving_until: float = 0

    async def work(self) -> Leaving:
        """Run the game until it is over, or the caller asks for another."""
        visit = self.visit
        game = self.game
        described_before = visit.description
        visit.description = self._describe
        try:
            await self._open()
            async for event in visit.events():
                if isinstance(event, Tick):
                    happenings = self._step()
                    # The radio calls each surge as an offer opens, and is for the streets.
                    await self._hear_the_council()
                    self._tell(happenings)
                elif isinstance(order := ORDERS.get(event), Change) and self._shows_only_lights:
                    if self._obey(order) is Happening.LIGHT_CHANGED:
                        redraw_light(visit.screen, game, order.number)
                        continue
                elif leaving := await self._press(event):
                    return leaving
                else:
                    self._mark_lights()
                self._draw()
                if game.outcome:
                    break
        finally:
            visit.description = described_before
            visit.pace(0)
            visit.screen.targets.clear()
        return Leaving.BACK

    async def _open(self) -> None:
        visit = self.visit
        game = self.game
        self._draw()
        self._mark_lights()
        if game.is_new:
            visit.notice(prompter.opening(game))
            visit.play([] if game.practice else [START])
        elif not game.outcome:
            await windows.pause(visit, "Your game was saved.")
        self._set_speed(1)
        await self._hear_the_council()

    @property
    def _shows_only_lights(self) -> bool:
        """Whether a light's key changes nothing on the screen but that light."""
        return not (self.zoomed or isinstance(self.game, Peak))

    async def _hear_the_council(self) -> None:
        if isinstance(self.game, Peak) and self.game.offer:
            self._draw()
            await offer_improvements(self.visit, self.game)
            self._draw()
            await windows.look_round(self.visit)

    def _draw(self) -> None:
        screen = self.visit.screen
        game = self.game
        if isinstance(game, Peak):
            draw_peak(screen, game, self.speed, self.goal)
        elif self.zoomed:
            draw_zoom(screen, game, self.speed, self.goal)
        else:
            draw_streets(screen, game, self.speed, self.goal)
        if self.visit.rival and isinstance(game, Peak | FirstPeak):
            draw_rival(screen, game, self.visit.rival)
        bindings = prompter.bindings(game, zoomed=self.zoomed)
        # The bottom row is worked out again for every new list.
        if bindings != self.visit.bindings:
            self.visit.bindings = bindings

    def _describe(self) -> Content:
        driving = self.game.moves < self._driving_until
        sitting = Sitting(self.speed, self.goal, self.visit.rival, self.zoomed, driving)
        return describe_streets(self.game, sitting)

    def _mark_lights(self) -> None:
        self.visit.screen.targets.clear()
        if not self.zoomed:
            mark_lights(self.visit.screen, self.game)

    def _set_speed(self, speed: int) -> None:
        self.speed = speed
        self.visit.pace(MOVES_A_REAL_SECOND * speed)

    def _step(self) -> list[Happening]:
        visit = self.visit
        game = self.game
        happenings = game.step()
        if Happening.WON in happenings and self.goal and self.goal.falls_short(game.score):
            happenings.remove(Happening.WON)
        if happenings:
            visit.play(sounds_of(happenings, game, honking=self.preferences.honking))
        return happenings

    def _tell(self, happenings: Sequence[Happening]) -> None:
        visit = self.visit
        game = self.game
        for happening in happenings:
            if notice := prompter.notice(game, happening):
                visit.notice(notice)
        if prompter.must_slow_down(game, self.speed):
            self._set_speed(1)
            visit.notice(prompter.SLOWED_DOWN)

    async def _press(self, key: Key) -> Leaving | None:
        visit = self.visit
        game = self.game
        match key.lower():
            case name if name in ORDERS:
                self._obey(ORDERS[name])
            case " ":
                panel = ControlPanel(visit, game, self.preferences)
                await panel
                return Leaving.FOR_A_GAME if panel.wants_a_game else None
            case "q" if game.practice:
                return Leaving.BACK
            case "esc":
                await windows.pause(visit)
            case "f2" | "d":
                await windows.show_graph(visit, game)
            case "f3" | "h":
                await windows.show_top_15(visit, game)
            case "f4" | "v" if not isinstance(game, Peak):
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

    def _obey(self, order: Order) -> Happening | None:
        visit = self.visit
        game = self.game
        if isinstance(order, Drive | Tow):
            self.zoomed = False
            self._driving_until = game.moves + _TRUCK_IS_FOLLOWED
        try:
            happening = game.obey(order)
        except Refused as refusal:
            windows.refuse(visit, refusal)
            return None
        if notice := prompter.notice(game, happening):
            visit.notice(notice)
        visit.play(self._sounds.of(order, happening, game.moves))
        return happening
