from collections import Counter

from bbs.doors.worldbar.rules import ALL_GUESTS, CHAIRS, TABLES, Country, Sex
from tests.doors.worldbar.positions import CHAIR


def test_there_are_24_tables_and_68_chairs_of_which_28_are_shared():
    assert Counter(table.country for table in TABLES) == dict.fromkeys(Country, 2)
    assert len(TABLES) == 24
    assert {len(table.chairs) for table in TABLES} == {4}
    assert Counter(len(chair.tables) for chair in CHAIRS) == {1: 40, 2: 28}


def test_a_shared_chair_belongs_to_both_countries():
    assert CHAIR[0, 3].countries == (Country.ITA,)
    assert CHAIR[1, 4].countries == (Country.ITA,)
    assert CHAIR[2, 3].countries == (Country.ITA, Country.GBR)
    assert CHAIR[8, 1].countries == (Country.CUB, Country.TUR)


def test_the_hundred_guests():
    expected = {(country, sex, False): 4 for country in Country for sex in Sex}
    expected |= {(None, sex, True): 2 for sex in Sex}
    assert Counter(ALL_GUESTS) == expected
    assert len(ALL_GUESTS) == 100
