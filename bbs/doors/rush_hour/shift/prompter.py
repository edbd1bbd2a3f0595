"""What the bottom row tells a caller at the lights."""

from collections.abc import Sequence
from functools import cache

from bbs.doors.rush_hour.rules.first_peak import FirstPeak
from bbs.doors.rush_hour.rules.game import MAX_QUEUE, MOVES_A_MINUTE, Game
from bbs.doors.rush_hour.rules.jams import Blame, Cause, cause_at
from bbs.doors.rush_hour.rules.morning import CHANGER_FAILS, Morning
from bbs.doors.rush_hour.rules.orders import Happening
from bbs.doors.rush_hour.rules.peak import Peak
from bbs.doors.rush_hour.rules.town import Axis
from bbs.doors.rush_hour.shift import radio
from bbs.ui import HELP, LEAVE, Binding, key_group, key_pad, key_range, remark

_LIGHTS = Binding(key_range("1", "5"), "lights")
_PANEL = Binding("space", "panel")
_TRUCK = key_pad("Arrows/ASWZ", "truck", " w a s z ")._replace(button=False)
_MAPS = key_pad("IJKL", "maps", " i j l k ")
_CITY = _MAPS._replace(button=False), Binding("tab", "zoom")
_PAUSE = Binding("esc", "pause")
_END_PRACTICE = Binding("q", "end Practice")
_IN_A_GAME = _LIGHTS, _PANEL, _TRUCK, Binding(key_group("+ -"), "speed"), HELP, LEAVE
_IN_PEAK = Binding(key_range("1", "5"), "change and hold"), _TRUCK, _PAUSE, HELP, LEAVE
_IN_THE_CITY = _LIGHTS, *_CITY, _TRUCK, _PANEL, LEAVE
_DRIVING = Binding(key_group("up down left right"), "truck", button=False)
_IN_PRACTICE = _LIGHTS, _PANEL, _DRIVING, _END_PRACTICE, HELP, LEAVE
_IN_CITY_PRACTICE = _LIGHTS, *_CITY, _PANEL, _END_PRACTICE, HELP


def _unhinted(*bindings: Binding) -> tuple[Binding, ...]:
    return tuple(each._replace(hinted=False) for each in bindings)


# The bottom row has no room for these, but a touch screen has no other way to press them.
_TRUCK_PADS = _unhinted(
    Binding(key_group("up down left right"), "drive"), key_pad("ASWZ", "tow", " w a s z ")
)
_MAP_PAD = _unhinted(_MAPS)
_BUTTONS = _unhinted(
    _PAUSE,
    _PANEL,
    Binding("-", "slower"),
    Binding("+", "faster"),
    Binding("d", "graph"),
    Binding("h", "top 15"),
)
_REDIRECT = _unhinted(Binding("v", "redirect"))

_OPENING = "7:00  Keys 1 to 5 turn on the lights and change them. Do it by 7:30!"
_CITY_OPENING = "7:00  Timers run the city until 8:01. Tab zooms out, and I J K L scroll."
_PEAK_OPENING = "Red dots ahead of a bunch? Press that light's number to wave it through."
_FIRST_PEAK_OPENING = "7:55  The timers fail at 8:01. Then keys 1 to 5 are yours. Last until 8:36!"
_PRACTICE_OPENING = "Practice: nothing counts, and Q ends it. Space, then G, starts a Game."
_MAY_GO_OFF = "8:46  Space, then L, turns lights off. Too soon, and a busy crossing locks."
_WALKERS = "Walkers ☺ now stop the cars at every working light. Space, L turns it off."
_NOTICES = {
    Happening.LIGHTS_FORCED_ON: "7:41  Every light is on now. Space, then C, sets their timers.",
    Happening.CHANGER_FAILED: "8:01  The automatic changer has failed! Use the keys 1 to 5.",
    Happening.LIGHTS_MAY_GO_OFF: _MAY_GO_OFF,
    Happening.WALKERS_OUT: _WALKERS,
    Happening.CROWD: "A crowd is leaving, all at once. Give it some green!",
}
_CITY_NOTICES = _NOTICES | {
    Happening.LIGHTS_FORCED_ON: "7:41  Surges are coming. Tab shows where; I J K L go there.",
    Happening.CHANGER_FAILED: "8:01  Timers now work only out of view. These lights are yours.",
}
_ROUTINE = Happening.LIGHT_CHANGED, Happening.HONK
"""These are nearly all that happens, and need no words."""
_REMEDIES = {
    Blame.GRIDLOCK: "Tow a gridlocked car.",
    Blame.WRECK: "Tow the wreck.",
    Blame.TRUCK: "Move your tow truck.",
    Blame.TRAIN: "A train holds them.",
}
SLOWED_DOWN = "7:59  Back to normal speed: the timers fail at 8:01. Hands on keys 1 to 5!"

_DANGEROUS_QUEUE = 25
_MINUTES_TO_SLOW_DOWN = 2


def bindings(game: Game, *, zoomed: bool = False) -> Sequence[Binding]:
    """Every key that works. The buttons come first, so that they stay put as the hints change."""
    pads = _MAP_PAD if zoomed else _TRUCK_PADS
    redirect = () if isinstance(game, Peak) else _REDIRECT
    return *pads, *_BUTTONS, *redirect, *_hints(game)


def _hints(game: Game) -> Sequence[Binding]:
    """The keys that matter most now. Near the end, the goal takes the place of most."""
    if not isinstance(game, Morning):
        return _IN_PEAK
    if game.practice:
        return _IN_CITY_PRACTICE if game.town.layout.is_city else _IN_PRACTICE
    if game.may_turn_off:
        return _near_the_end(game.last_waiting, game.last_on_screen)
    return _IN_THE_CITY if game.town.layout.is_city else _IN_A_GAME


@cache
def _near_the_end(most_waiting: int, most_on_screen: int) -> Sequence[Binding]:
    goal = remark(f"Goal: at most {most_waiting} waiting, {most_on_screen} on screen at 9:01")
    return goal, Binding("space", "lights off", face="Space,L"), HELP


def opening(game: Game) -> str:
    """The words for the start of a game."""
    if isinstance(game, Peak):
        return _peak_opening(game)
    if isinstance(game, FirstPeak):
        return _FIRST_PEAK_OPENING
    if game.practice:
        return _PRACTICE_OPENING
    return _CITY_OPENING if game.town.layout.is_city else _OPENING


def _peak_opening(game: Peak) -> str:
    """The daily's card can't say which lights are faulty, since the seed picks them."""
    faulty = game.faults.stuck or game.faults.wired
    numbers = " and ".join(str(game.town.lights[index].number) for index in faulty)
    if game.faults.stuck:
        return f"Lights {numbers} are stuck. Change them for the single cars too."
    if game.faults.wired:
        return f"Lights {numbers} are wired together: either key changes both."
    return _PEAK_OPENING


def notice(game: Game, happening: Happening) -> str | None:
    """The words for a happening, if it needs any."""
    if game.outcome or happening in _ROUTINE:
        return None
    if happening is Happening.GRIDLOCK:
        return _gridlock(game)
    if happening is Happening.SURGE_COMING:
        return radio.surge_warning(game)
    if isinstance(game, Peak) and (bulletin := radio.peak_bulletin(game, happening)):
        return bulletin
    if bulletin := radio.bulletin(game, happening):
        return bulletin
    if happening is Happening.PORT_BACKED_UP:
        return _backed_up(game)
    return (_CITY_NOTICES if game.town.layout.is_city else _NOTICES).get(happening)


def must_slow_down(game: Game, speed: int) -> bool:
    """Whoever hurries through the first hour would meet 8:01 too fast to survive it."""
    due = game.minute == CHANGER_FAILS - _MINUTES_TO_SLOW_DOWN and not game.moves % MOVES_A_MINUTE
    return due and speed > 1 and isinstance(game, Morning) and not game.practice


def _backed_up(game: Game) -> str | None:
    port = game.worst_port
    news = f"{game.worst_queue} cars are backed up at {port.name}"
    if port.place.district != game.district:
        return f"{news}, in {game.town.layout.plans[port.place.district].title}. Tab zooms out."
    if game.worst_queue >= _DANGEROUS_QUEUE and not game.practice:
        return f"{news}. {_remedy(cause_at(game, port.cell))} Over {MAX_QUEUE} ends it!"
    if isinstance(game, Morning) and not (game.has_timers or game.changer_failed):
        return f"{news}. Change the lights, or set timers: Space, C."
    return None


def _remedy(cause: Cause | None) -> str:
    """For what is at the head of a queue, which may be far from its port."""
    if cause is None:
        return "Keep them moving."
    if cause.blame is Blame.RED_LIGHT and cause.junction:
        street = "◄►" if cause.axis is Axis.ACROSS else "▲▼"
        return f"Light {cause.junction.number} must go {street}."
    return _REMEDIES[cause.blame]


def _gridlock(game: Game) -> str:
    junction = game.gridlocks()[0]
    where = f"light {junction.number}" if junction.number else "a junction"
    if game.town.layout.is_city:
        where += f", {game.town.layout.plans[junction.place.district].title}"
    return f"Gridlock at {where}! Arrows drive, ASWZ tow a car."
