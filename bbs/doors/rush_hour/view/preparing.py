"""Readies a map for its first drawing, which would hold up other callers if done in one piece."""

from bbs.doors.kit import Work
from bbs.doors.rush_hour.rules.bunches import prepare_ways
from bbs.doors.rush_hour.rules.town import HABITS, town_of
from bbs.doors.rush_hour.view.streets import prepare_streets
from bbs.doors.rush_hour.view.zoom import prepare_zoom


def prepare(source: str) -> Work[None]:
    """Works out a map's routes and pictures, a little at a time."""
    town = town_of(source)
    for route in range(len(town.goals) * HABITS):
        yield
        town.routes[route]
    for district in range(len(town.layout.plans)):
        yield
        prepare_streets(town, district)
        if town.layout.is_city:
            yield
            prepare_zoom(town, district)
    yield


def prepare_peak(source: str) -> Work[None]:
    """The same, with the ways that Peak's bunches take."""
    yield from prepare(source)
    yield from prepare_ways(town_of(source))
