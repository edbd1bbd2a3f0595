"""Where the board is, where a card is from, and the places that a sysop names."""

import re
from functools import lru_cache

from bbs.board.setup.config import Config
from bbs.features.postcards.atlas.gazetteer import find_places, suggest_places
from bbs.features.postcards.atlas.globe import Place, Point
from bbs.runtime.slices import at_once
from bbs.store.community.postcards import Writing
from bbs.text import Refused

_COORDINATES = re.compile(r"(?:(.+?)\s*@)?\s*([-+]?\d+(?:\.\d+)?)\s*,\s*([-+]?\d+(?:\.\d+)?)")


def find_place(typed: str) -> Place:
    """The one place that a sysop means by a town, or by "Name @ latitude, longitude"."""
    if given := _COORDINATES.fullmatch(typed.strip()):
        point = Point(float(given[2]), float(given[3]))
        if abs(point.latitude) > 90 or abs(point.longitude) > 180:
            raise Refused(f"{typed!r} is off the globe; give the latitude, then the longitude")
        return Place(given[1] or str(point), point)
    found = find_places(typed)
    if found.certain:
        return found.certain
    if not found.places and (near := at_once(suggest_places(typed))):
        raise Refused(f"{typed!r} is not a town in the gazetteer; did you mean {near[0].name!r}?")
    if not found.places:
        raise Refused(
            f"{typed!r} is not a town in the gazetteer; name a larger one nearby,"
            " or give its position, as in 'Hilton, NY @ 43.29, -77.79'"
        )
    choices = " or ".join(
        repr(f"{place.name} @ {place.point.latitude}, {place.point.longitude}")
        for place in found.places[:3]
    )
    raise Refused(f"{typed!r} is not one certain town; add its state or country, or use {choices}")


@lru_cache(maxsize=4)
def check_home(setting: str) -> Place:
    """Raises Refused unless the setting names one place."""
    return find_place(setting)


def home_of(config: Config) -> Place:
    """The board's own place. A bad setting is Refused with its line."""
    try:
        return check_home(config.board.home)
    except Refused as refused:
        raise config.file.mistake(("board", "home"), str(refused)) from None


def point_of(writing: Writing) -> Point | None:
    """Where a card is from, if its town was found."""
    if writing.latitude is None or writing.longitude is None:
        return None
    return Point(writing.latitude, writing.longitude)


def km_from(home: Place, writing: Writing) -> int | None:
    """How far a card has come, if its town was found."""
    point = point_of(writing)
    return None if point is None else home.point.km_to(point)
