from zipfile import ZipFile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bbs.doors.kit import Refused
from bbs.features.postcards.atlas.gazetteer import FILE, find_places
from bbs.features.postcards.atlas.globe import Point, describe_distance
from bbs.features.postcards.atlas.places import find_place

points = st.builds(Point, st.floats(-90, 90), st.floats(-180, 180))


def test_rochester_to_copenhagen():
    km = find_place("Rochester, NY").point.km_to(find_place("Copenhagen").point)
    assert describe_distance(km) == "6,193 km (3,848 mi)"


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("rochester ny", "Rochester, NY, USA"),
        ("ROCHESTER, New York, U.S.A.", "Rochester, NY, USA"),
        ("Rochester N.Y. 14604", "Rochester, NY, USA"),
        ("Rochester, Minn.", "Rochester, MN, USA"),
        ("rochester uk", "Rochester, England, UK"),
        ("København, DK", "Copenhagen, Denmark"),
        ("sao paulo brasil", "São Paulo, Brazil"),
        ("Tuebingen", "Tübingen, Germany"),
        ("lodz", "Łódź, Poland"),
        ("saint louis mo", "St. Louis, MO, USA"),
        ("Ft. Worth", "Fort Worth, TX, USA"),
        ("st johns nl", "St. John's, NL, Canada"),
        ("London, Ontario N6A 3K7", "London, ON, Canada"),
        ("Perth WA", "Perth, WA, Australia"),
        ("new york, new york", "New York City, NY, USA"),
        ("Amsterdam, the Netherlands", "Amsterdam, Netherlands"),
        ("Portland OR", "Portland, OR, USA"),
    ],
)
def test_a_place_is_found_however_it_is_spelt(typed, name):
    assert find_places(typed).certain.name == name


@pytest.mark.parametrize("typed", ["Lyon, France", "Paris, France", "Zurich, Switzerland"])
def test_a_citys_districts_do_not_make_it_uncertain(typed):
    assert find_places(typed).certain


def test_several_matches_come_largest_first():
    found = find_places("Rochester")
    assert found.certain is None
    assert [place.name for place in found.places][:2] == [
        "Rochester, NY, USA",
        "Rochester, MN, USA",
    ]


def test_a_region_that_we_lack_makes_a_guess_and_a_wrong_one_makes_none():
    guess = find_places("Munich, Bavaria")
    assert (guess.certain, guess.places[0].name) == (None, "Munich, Germany")
    assert not find_places("Paris, Maine").places


def test_a_sysop_can_give_a_position():
    place = find_place("Hilton, NY @ 43.29, -77.79")
    assert (place.town, place.point) == ("Hilton", (43.29, -77.79))
    assert find_place("-33.9, 18.4").name == "33.9°S 18.4°E"


@pytest.mark.parametrize(
    ("typed", "cause"),
    [("Rochester", "add its state"), ("Nowhereville", "not a town"), ("120, 43", "off the globe")],
)
def test_a_sysop_is_told_what_is_wrong_with_a_place(typed, cause):
    with pytest.raises(Refused, match=cause):
        find_place(typed)


def test_the_file_carries_its_credit():
    with ZipFile(FILE) as archive:
        assert b"GeoNames" in archive.read("NOTICE.txt")


@given(st.text(max_size=80))
def test_any_text_finds_only_places_on_the_globe(typed):
    assert all(abs(place.point.latitude) <= 90 for place in find_places(typed).places)


@given(points, points, points)
def test_distances_are_symmetric_and_no_detour_is_shorter(a, b, c):
    assert a.km_to(b) == b.km_to(a) <= 20_016
    assert a.km_to(c) <= a.km_to(b) + b.km_to(c) + 2
