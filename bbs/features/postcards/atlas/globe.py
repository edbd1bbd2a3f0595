"""Places on the globe, and the distances between them."""

from dataclasses import dataclass
from math import asin, atan2, cos, degrees, hypot, radians, sin, sqrt
from typing import NamedTuple

from typing_extensions import override

EARTH_RADIUS_KM = 6371.0
KM_PER_MILE = 1.609344


class Point(NamedTuple):
    """A position, in degrees."""

    latitude: float
    longitude: float

    def km_to(self, other: "Point") -> int:
        """The great-circle distance, by the haversine formula."""
        here = radians(self.latitude)
        there = radians(other.latitude)
        across = radians(other.longitude - self.longitude)
        half_chord = sin((there - here) / 2) ** 2 + cos(here) * cos(there) * sin(across / 2) ** 2
        return round(2 * EARTH_RADIUS_KM * asin(min(1.0, sqrt(half_chord))))

    def towards(self, other: "Point", share: float) -> "Point":
        """A point on the great circle from here, at 0, to `other`, at 1."""
        ends = zip(self._vector(), other._vector(), strict=True)
        x, y, z = (start + (end - start) * share for start, end in ends)
        return Point(degrees(atan2(z, hypot(x, y))), degrees(atan2(y, x)))

    def _vector(self) -> tuple[float, float, float]:
        north = radians(self.latitude)
        east = radians(self.longitude)
        return cos(north) * cos(east), cos(north) * sin(east), sin(north)

    @override
    def __str__(self) -> str:
        north = "SN"[self.latitude >= 0]
        east = "WE"[self.longitude >= 0]
        return f"{abs(self.latitude):.1f}°{north} {abs(self.longitude):.1f}°{east}"


@dataclass(frozen=True)
class Place:
    """A named point."""

    name: str
    """As an address would give it: "Rochester, NY, USA"."""
    point: Point
    population: int = 0

    @property
    def town(self) -> str:
        """The name without its region or country."""
        return town_of(self.name)


def town_of(place_name: str) -> str:
    """What comes before the first comma of a place's name."""
    return place_name.partition(",")[0].strip()


def describe_distance(km: int) -> str:
    """A distance in kilometres and miles."""
    return f"{km:,} km ({round(km / KM_PER_MILE):,} mi)"
