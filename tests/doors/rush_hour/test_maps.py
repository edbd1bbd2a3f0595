"""Map files, and the check that an upload goes through."""

import pytest

from bbs.ansi import Screen
from bbs.doors.kit import Refused, at_once, decode_text
from bbs.doors.rush_hour import uploads
from bbs.doors.rush_hour.maps.files import read_layout, write_layout
from bbs.doors.rush_hour.maps.stock import CITY, MAPS, rochester, stock_source
from bbs.doors.rush_hour.rules.survey import survey
from bbs.doors.rush_hour.rules.town import Town

CROSSROADS = """\
title Crossroads
grid
.........@..........
.........|..........
.........|..........
.........|..........
.........|.DDD......
@--------1---------@
.........|..........
.........|..........
.........|..........
.........|..........
.........@..........
business D Diner
traffic 7:00 0 0 0 0 0 0 0 0 1 1
"""


def check(text):
    return at_once(uploads.check(text.encode()))


def with_tiles(text, *tiles):
    """Each is a column and a row, counted from 1, and what to write from there."""
    lines = text.split("\n")
    for column, row, new in tiles:
        line = lines[row + 1]
        lines[row + 1] = line[: column - 1] + new + line[column - 1 + len(new) :]
    return "\n".join(lines)


@pytest.mark.parametrize("name", [*MAPS, CITY])
def test_stock_maps_are_sound_and_survive_rewriting(name):
    layout = read_layout(stock_source(name))
    assert at_once(survey(Town(layout))) is None
    assert read_layout(write_layout(layout)) == layout


def test_a_sound_map_is_passed_with_the_bots_result():
    checked = check(CROSSROADS)
    assert (checked.title, checked.text) == ("Crossroads", CROSSROADS)
    assert checked.facts == {"maps": 1, "lights": 1, "ports": 4, "businesses": 1}
    assert checked.remark == "The bot won 3 of 3 games; its best score was 0."


def test_a_map_that_cannot_be_won_says_how_long_the_bot_lasted():
    remark = check(CROSSROADS.replace("0 0 0 0 0 0 0 0 1 1", "9 9 9 9 9 9 9 9 9 9")).remark
    assert remark == "The bot won 0 of 3 games; at best it lasted until 7:02."


def test_the_trial_stops_at_its_limit(monkeypatch):
    monkeypatch.setattr(uploads, "MAX_TRIAL_CAR_MOVES", 1000)
    assert "cut short" in check(CROSSROADS).remark


@pytest.mark.parametrize(
    ("tiles", "message"),
    [
        ([(15, 6, ".")], "line 8: column 14, row 6: dead end: the lane going east stops here"),
        ([(4, 5, "|")], "line 7: column 4, row 5: dead end: the lane going north stops here"),
        ([(10, 6, "-")], "column 10, row 5: dead end: the lane going south needs a junction"),
        ([(3, 1, "@")], "line 3: column 3, row 1: this port leads nowhere"),
        ([(2, 6, "<")], "line 8: column 1, row 6: this port leads nowhere"),
        ([(3, 3, "@")], "column 3, row 3: a port belongs on an edge"),
        ([(12, 5, "..."), (14, 2, "DD")], "line 4: column 14, row 2: Diner is unreachable"),
        (
            [(12, 5, "..."), (17, 2, "DD--")],
            "column 17, row 2: Diner is unreachable: no port leads to it",
        ),
        ([(12, 4, "D")], "column 12, row 4: Diner has to be one rectangle"),
        ([(16, 5, "D")], "Diner has to be one rectangle"),
        ([(12, 5, "...")], "Diner has no building"),
        ([(2, 2, "Z")], "column 2, row 2: building Z has no line"),
        ([(11, 6, "+")], "column 10, row 6: two junctions need a street between them"),
        ([(3, 3, "+")], "column 3, row 3: dead end: no street leads on"),
        ([(1, 3, "+")], "column 1, row 3: a junction can't be on the edge"),
        ([(5, 6, "1")], "column 10, row 6: light 1 is on the map twice"),
        ([(10, 6, "+")], "needs a traffic light"),
        ([(10, 1, "|"), (10, 11, "|"), (1, 6, "-"), (20, 6, "-")], "needs an entry port"),
        ([(5, 5, "?")], "line 7: '?' in column 5, row 5 of the grid, is not a tile"),
        ([(20, 2, "..")], "line 4: row 2 of the grid has 21 tiles"),
    ],
)
def test_a_fault_is_named_by_its_place(tiles, message):
    with pytest.raises(Refused) as refusal:
        check(with_tiles(CROSSROADS, *tiles))
    assert message in str(refusal.value)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (CROSSROADS, "", "there is no map here"),
        ("title Crossroads\n", "", "line 1: a map opens with its title"),
        ("Crossroads", "x" * 21, "line 1: a title takes 1 to 20 characters, not 21"),
        ("Crossroads", "A\x1b[2J", "line 1: a title has a control character"),
        ("business D", "busines D", "line 14: 'busines D Diner' starts with none of"),
        ("business D", "business N", "line 14: a business's letter is one of"),
        ("Diner\n", "Diner\nbusiness d Deli\n", "line 15: two businesses have the letter D"),
        ("7:00", "7:05", "needs a line that starts: traffic 7:00"),
        ("7:00", "9:30", "line 15: 9:30 is outside the rush hour"),
        ("7:00", "seven", "line 15: expected a time"),
        (" 1 1\n", " 1\n", "line 15: traffic takes a time and 10 numbers, not 9"),
        (" 1 1\n", " 1 0.5\n", "line 15: a vector is a whole number from 0 to 9, not '0.5'"),
        (" 1 1\n", " 0 0\n", "the schedule brings no cars"),
        (" 1 1\n", " 1 1\ncrowd 8:00 Z 9\n", "a crowd needs a business Z"),
        (" 1 1\n", " 1 1\ncrowd 8:00 D 301\n", "line 16: a crowd is a whole number from 1 to 300"),
        (" 1 1\n", " 1 1\n" + "label 1 1 x\n" * 13, "line 28: a map has at most 12 labels"),
        (" 1 1\n", " 1 1\n" + "#\n" * 500, "at most 500 lines"),
        (" 1 1\n", " 1 1\n" + CROSSROADS, "line 16: a second map needs a city line"),
        ("title", "city Twins\nacross 2\ntitle", "line 1: a city is 2 by 1"),
    ],
)
def test_a_mistake_is_named_by_its_line(old, new, message):
    with pytest.raises(Refused) as refusal:
        check(CROSSROADS.replace(old, new))
    assert message in str(refusal.value)


def test_ports_that_miss_each_other_at_a_border_are_a_fault():
    assert check(f"city Twins\nacross 2\n{CROSSROADS * 2}").facts["ports"] == 6
    walled = with_tiles(CROSSROADS, (1, 6, "........."))
    with pytest.raises(Refused, match="Crossroads, column 20, row 6: dead end"):
        check(f"city Twins\nacross 2\n{CROSSROADS}{walled}")


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text.replace("\n", "\r\n").encode("utf-16"),
        lambda text: text.replace("\n", " \t\r\n\r\n  ").encode("utf-8-sig"),
        lambda text: ("# Mine\n" + text.replace("title", "TITLE:").replace("DDD", "ddd")).encode(),
        lambda text: text.replace("7:00 0 0", "07.00 AM, 0,0;").rstrip().encode(),
        lambda text: text.replace("...", "…").encode("cp1252"),
    ],
)
def test_a_file_as_people_save_it_reads_like_a_clean_one(saved):
    assert read_layout(decode_text(saved(CROSSROADS))) == read_layout(CROSSROADS)


def test_new_names_and_scenery_do_not_make_a_new_map():
    stock = {checked.fingerprint: checked.title for checked in uploads.stock()}
    disguised = rochester().replace("Rochester", "Mine").replace("&", "%").replace("K", "Q")
    assert len(stock) == 6
    assert stock[check(disguised).fingerprint] == "Rochester"
    assert check(CROSSROADS).fingerprint not in stock


def test_the_preview_shows_the_map_in_use_and_ends():
    screen = Screen()
    seconds = sum(uploads.preview(CROSSROADS, screen))
    assert "CROSSROADS" in screen.text()
    assert "DINER" in screen.text()
    assert 5 < seconds < 30
