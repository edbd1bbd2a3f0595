"""The daily challenge: Peak on each single map in turn, with a twist, at the weekday's pace."""

from datetime import date
from functools import partial
from statistics import median
from typing import NamedTuple

from bbs.doors.kit import Daily, Marks, Work
from bbs.doors.rush_hour.bots.player import play
from bbs.doors.rush_hour.bots.reader import Reader
from bbs.doors.rush_hour.help import PEAK_HELP
from bbs.doors.rush_hour.maps.stock import MAPS, stock_source
from bbs.doors.rush_hour.modes import house
from bbs.doors.rush_hour.modes.playing import play_peak
from bbs.doors.rush_hour.results.tables import DAILY
from bbs.doors.rush_hour.rules.conditions import Conditions, Twist
from bbs.doors.rush_hour.rules.peak import Peak
from bbs.doors.rush_hour.rules.twists import has_wrecks
from bbs.doors.rush_hour.view.preparing import prepare_peak

PACES = (11, 10, 9, 8, 7.25, 6.5, 6)
"""From Monday to Sunday."""


class _Billing(NamedTuple):
    name: str
    brief: str


# Eight twists, five maps and seven weekdays share no factor, so each meets every other in 280 days.
_TWISTS = {
    Twist.PARADE: _Billing("Parade", "Wave the bunches through, and four parades of 24 floats."),
    Twist.STUCK_LIGHTS: _Billing(
        "Stuck lights", "Wave the bunches through. Two lights change only for your keys."
    ),
    Twist.SIRENS: _Billing("Sirens", "Wave the bunches through, and ten ambulances that pay well."),
    Twist.FOG: _Billing("Fog", "Wave the bunches through. You see them only near a light."),
    Twist.TRAINS: _Billing(
        "Trains", "Wave the bunches through, while trains keep closing a street."
    ),
    Twist.CROSSED_WIRES: _Billing(
        "Crossed wires", "Wave the bunches through. One key changes two lights at once."
    ),
    Twist.BLACK_ICE: _Billing("Black ice", "Wave the bunches through, and tow five wrecks away."),
    Twist.SHORT_TEMPERS: _Billing(
        "Hotheads", "Wave the bunches through. Today they wait half as long at red."
    ),
}
_PLACES = dict(zip(MAPS, ("Rochester", "Downtown", "Bridges", "Stadium", "Parkway"), strict=True))
_LIGHT_KEYS = (
    ("1-5", "change a light, when red dots lead a bunch of cars to it"),
    ("twice", "hold its green, when the dots are yellow"),
)
_TRUCK_KEYS = (("Arrows", "drive the tow truck"), ("A S W Z", "tow left, right, up or down"))
_PAUSE = "Esc", "pause"

_PACE_SETTERS = (0.8, 1.0, 1.5)
"""The keys a second of the bots whose middle score is par."""
_SHARES_OF_PAR = (0.45, 0.72, 0.97)
_LOWER_BRONZES: dict[Twist | None, float] = {Twist.PARADE: 0.4, Twist.SHORT_TEMPERS: 0.31}
"""Where a slow key costs most, a newcomer is further behind the bots."""
_LOWEST_PAR = 3500
"""A morning that jams the bots must not give its medals away."""
_ROUNDED_TO = 50


def conditions_on(day: date) -> Conditions:
    """That day's map, twist and pace."""
    map_name = MAPS[day.toordinal() % len(MAPS)]
    return Conditions(map_name, _twist_on(day), PACES[day.weekday()])


def _twist_on(day: date) -> Twist:
    return list(_TWISTS)[day.toordinal() % len(_TWISTS)]


def marks_of(conditions: Conditions, seed: int) -> Work[Marks]:
    """Shares of what the bots score on that very morning."""
    yield from prepare_peak(stock_source(conditions.map))
    scores = []
    for keys_a_second in _PACE_SETTERS:
        game = yield from play(Peak.deal(seed, conditions), Reader(keys_a_second))
        scores.append(game.score)
    par = max(median(scores), _LOWEST_PAR)
    bronze, silver, gold = _SHARES_OF_PAR
    bronze = _LOWER_BRONZES.get(conditions.twist, bronze)
    steps = [round(par * share / _ROUNDED_TO) for share in (bronze, silver, gold)]
    return Marks(*(step * _ROUNDED_TO for step in steps))


def daily_on(day: date) -> Daily:
    """That day's challenge."""
    conditions = conditions_on(day)
    billing = _TWISTS[_twist_on(day)]
    truck_keys = _TRUCK_KEYS if has_wrecks(conditions.twist) else ()
    return Daily(
        DAILY,
        partial(play_peak, conditions=conditions),
        house=partial(house.play_peak, conditions=conditions),
        title=f"{billing.name}, {_PLACES[conditions.map]}",
        brief=billing.brief,
        length="5 min",
        keys=(*_LIGHT_KEYS, *truck_keys, _PAUSE),
        marks=partial(marks_of, conditions),
        help=PEAK_HELP,
    )
