"""Finds the town that a caller typed, offline.

gazetteer.zip, made by scripts/gazetteer.py, spreads its lines over shelves by a hash of each
name. A search unpacks only the shelves that it needs, and nothing stays in memory.
"""

import re
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from zipfile import ZipFile

from bbs.features.postcards.atlas.globe import Place, Point
from bbs.runtime.slices import Work
from bbs.text.words import key_of, words_of

FILE = Path(__file__).with_name("gazetteer.zip")
CREDIT = "Places from GeoNames (geonames.org), CC BY 4.0"
AREAS = "areas.tsv"
MAX_NAME_LENGTH = 60

MAX_SUGGESTIONS = 6

_SHELVES = 64
_MAX_WORDS = 8
_MAX_NEAR_NAMES = 40
_DISTRICT_KM = 15


def shelf_of(key: str) -> str:
    """The file that lists towns with this key, so that a search reads only one."""
    return f"towns/{zlib.crc32(key.encode()) % _SHELVES:02}.tsv"


@dataclass(frozen=True)
class Found:
    """The towns that a search matched."""

    places: Sequence[Place]
    """The largest first."""
    exact: bool
    """False if some of what was typed meant nothing to us, so that these are guesses."""

    @property
    def certain(self) -> Place | None:
        """The place, if exactly one matched exactly."""
        return self.places[0] if self.exact and len(self.places) == 1 else None


@dataclass(frozen=True)
class _Town:
    """A place, with the areas that it lies in."""

    place: Place
    areas: frozenset[str]
    """Every key of its state and its country."""


def find_places(typed: str) -> Found:
    """Read `typed` as a town, then perhaps its state and country, with or without commas."""
    typed = typed[:MAX_NAME_LENGTH]
    words = words_of(typed)[:_MAX_WORDS]
    with ZipFile(FILE) as archive:
        areas = archive.read(AREAS).decode()
        for length in range(len(words), 0, -1):
            towns = _towns(archive, areas, "".join(words[:length]))
            if places := [town.place for town in towns if _all_among(words[length:], town.areas)]:
                return Found(_without_districts(places), exact=True)
        name, *rest = map(key_of, typed.split(","))
        # "Paris, Maine" is no Paris of ours, but "Munich, Bavaria" may well be our Munich.
        known = {key for key in rest if f" {key} " in areas}
        guesses = [town.place for town in _towns(archive, areas, name) if known <= town.areas]
        return Found(_without_districts(guesses), exact=False)


def suggest_places(typed: str) -> Work[list[Place]]:
    """Towns whose names are spelt nearly so, the likeliest first."""
    # Imported here, since most boards run for months without needing it.
    from rapidfuzz import process
    from rapidfuzz.distance import OSA

    town, comma, rest = typed[:MAX_NAME_LENGTH].partition(",")
    words = words_of(town)[:_MAX_WORDS]
    readings = [
        ("".join(words[:length]), " ".join(words[length:]) + comma + rest)
        for length in range(len(words), 0, -1)
    ]
    near: list[tuple[int, int, str, str]] = []
    with ZipFile(FILE) as archive:
        for shelf in sorted(set(archive.namelist()) - {AREAS}):
            keys = list(set(re.findall("\n([^\t]+)\t", archive.read(shelf).decode())))
            for name, area in readings:
                slips = 1 if len(name) < 6 else 2
                hits = process.extract(name, keys, scorer=OSA.distance, score_cutoff=slips)
                near += [(len(area), int(distance), key, area) for key, distance, _ in hits]
            yield
    found: dict[Place, tuple[int, int]] = {}
    for _, distance, key, area in sorted(near)[:_MAX_NEAR_NAMES]:
        for place in find_places(f"{key} {area}").places:
            found.setdefault(place, (distance, -place.population))
        yield
    return sorted(found, key=found.__getitem__)[:MAX_SUGGESTIONS]


def _without_districts(places: Sequence[Place]) -> list[Place]:
    """A namesake beside a larger town, such as "Lyon 03", is a part of it and no rival."""
    towns: list[Place] = []
    for place in places:
        if all(place.point.km_to(town.point) > _DISTRICT_KM for town in towns):
            towns.append(place)
    return towns


def _towns(archive: ZipFile, areas: str, key: str) -> Iterator[_Town]:
    for line in _lines(archive.read(shelf_of(key)).decode(), key):
        name, country, state, latitude, longitude, thousands = line
        labels = [name]
        keys = set()
        for area in (f"{country}.{state}", country):
            for label, spellings in _lines(areas, area):
                labels.append(label)
                keys.update(spellings.split())
        point = Point(float(latitude), float(longitude))
        place = Place(", ".join(dict.fromkeys(labels)), point, int(thousands) * 1000)
        yield _Town(place, frozenset(keys))


def _lines(table: str, key: str) -> Iterator[list[str]]:
    """The other fields of each line that starts with `key`."""
    start = f"\n{key}\t"
    at = 0
    while (at := table.find(start, at)) >= 0:
        at += len(start)
        yield table[at : table.index("\n", at)].split("\t")


def _all_among(words: Sequence[str], areas: frozenset[str]) -> bool:
    return not words or any(
        "".join(words[:length]) in areas and _all_among(words[length:], areas)
        for length in range(1, len(words) + 1)
    )
