"""The map editor, from an empty field to a map that others play."""

import json
from dataclasses import replace

import pytest

from bbs.doors.kit import Refused
from bbs.doors.rush_hour.door import DOOR
from bbs.doors.rush_hour.editor import pens
from bbs.doors.rush_hour.maps.plan import Business, Crowd, Heading, Tile
from bbs.doors.testing import Playtest

CROSS = [
    *["left"] * 10, "p", "s", *["right"] * 19, " ", "p",
    *["left"] * 9, *["up"] * 5, "p", "s", *["down"] * 10, " ", "p",
    *["up"] * 5, "1",
]  # fmt: skip


async def at_the_desk(caller):
    caller.type("1e")
    await caller.sees("Map editor")
    return caller


def draw(plan, spot, *headings, one_way=False):
    for heading in headings:
        plan = pens.lay_street(plan, spot, heading, one_way=one_way)
        spot = heading.beyond(spot)
    return plan


async def test_a_member_draws_tries_and_submits_a_map_that_another_then_plays(board):
    alice = await at_the_desk(await board.member("alice"))
    alice.press(
        *CROSS, "up", "up", "right", "b", *"Diner", "enter", "right", "right", "up", "enter"
    )
    await alice.sees("DINER")
    alice.press("g", *"8:05 40", "enter", "t", "down", "1", "a", *"7:15", "enter")
    await alice.sees(r"7:15 .*\n.*7:30 +1 ")
    alice.press("enter", "r")
    await alice.sees("UNTITLED .* P  7:00 AM")
    await board.advance(15)
    assert "7:02 AM" in alice.text
    alice.press("q", "c")
    await alice.sees("The bot won 3 of 3")
    alice.press("enter", "m", *["down"] * 4, "enter", *"{R}Corner", "enter", *"Mine", "enter")
    await alice.sees("Submitted")

    listed = json.loads((await board.command("maps", "list", "--json")).output)
    assert {"Rochester", "Monroe County", "{R}Corner"} <= {row["title"] for row in listed}
    assert (await board.command("maps", "approve", "{R}Corner")).exit_code == 0
    bob = await board.member("bob")
    bob.press("1", "m", "end")
    await bob.sees(r"► \{R\}Corner by alice")
    bob.press("enter", "h")
    await bob.sees(r"Top 15: \{R\}Corner")


async def test_the_check_takes_the_cursor_to_the_fault(board):
    guest = await at_the_desk(await board.guest())
    guest.press(*CROSS, "right", "right", "right", "delete", "up", "c")
    await guest.sees("Dead end: the lane going east stops here")
    assert "Column 13 Row 6" in guest.lines[0]
    guest.press("enter", "u", "c")
    await guest.sees("No faults")


async def test_a_business_on_a_street_is_refused_before_its_name_is_typed(board):
    guest = await at_the_desk(await board.guest())
    guest.press(*CROSS, "b")
    await guest.sees("can't cover a street")
    guest.press("r", "q")
    await guest.sees("The streets are sound")


async def test_a_faulty_draft_can_be_tried_but_not_submitted(board):
    alice = await at_the_desk(await board.member("alice"))
    alice.press("r")
    await board.advance(10)
    alice.press("v", " ", "a", "enter", "q")
    await alice.sees("Still to mend: a map needs a traffic light")
    alice.press("m", *["down"] * 4, "enter")
    await alice.sees("A map needs a traffic light")


async def test_a_draft_outlives_a_restart_and_a_stock_map_cannot_be_resubmitted(board):
    alice = await at_the_desk(await board.member("alice"))
    alice.press("m", *["down"] * 5, "enter", "down", "enter")
    await alice.sees("KODAK")
    await board.restart()
    alice = await at_the_desk(await board.member("alice"))
    assert "KODAK" in alice.text
    alice.press("m", *["down"] * 4, "enter", *"Copy", "enter", "enter")
    await alice.sees(r"(?s)Not submitted.*Rochester")


def test_streets_that_turn_or_cross_make_junctions():
    plan = draw(pens.empty_field(), (0, 1), *[Heading.EAST] * 3, *[Heading.SOUTH] * 2)
    plan = draw(plan, (1, 0), Heading.SOUTH, Heading.SOUTH, one_way=True)
    assert [row[:5] for row in plan.grid[:4]] == [".v...", "-+-+.", ".v.|.", "...|."]


def test_water_goes_round_a_street_and_a_building_does_not_cover_one():
    plan = draw(pens.empty_field(), (0, 1), Heading.EAST)
    assert pens.cover(plan, (0, 1), Tile.WATER) == plan
    with pytest.raises(Refused, match="can't cover"):
        pens.build(plan, Business("D", "Diner"), (0, 0), (2, 2))


def test_a_business_takes_a_free_letter_and_is_erased_whole():
    plan = pens.build(pens.empty_field(), Business("D", "Diner"), (3, 3), (1, 2))
    assert [pens.letter_for(plan, name) for name in ("Deli", "Nets", "42")] == ["L", "A", "A"]
    plan = replace(plan, crowds=(Crowd(480, "D", 9),))
    assert pens.erase(plan, (2, 2)) == pens.empty_field()


def test_a_light_moves_to_its_new_junction_and_comes_off_again():
    plan = replace(pens.empty_field(), grid=("1-2" + "." * 17, *pens.empty_field().grid[1:]))
    assert pens.place_light(plan, (2, 0), "1").grid[0][:3] == "+-1"
    assert pens.place_light(plan, (2, 0), "2").grid[0][:3] == "1-+"
    with pytest.raises(Refused, match="stands on a junction"):
        pens.place_light(plan, (1, 0), "3")


async def test_the_editor_has_help_of_its_own_while_it_is_open(board):
    guest = await at_the_desk(await board.guest())
    guest.press("?")
    await guest.sees("Press a pen's key")
    guest.press("x", "q", "?")
    await guest.sees("You run the traffic lights")


def test_clicks_lay_a_street_and_a_right_click_erases():
    with Playtest(DOOR) as board:
        ann = board.call("ann")
        ann.press("e")
        ann.click(1, 5)
        assert "Column 1  Row 3" in ann.text
        ann.press("s")
        ann.click(79, 5)
        ann.press(" ")
        assert ann.text.split("\n")[5].count("__") == 20
        ann.click(41, 5, right=True)
        ann.click(1, 1)
        assert "__" not in ann.text.split("\n")[5][40:44]


def test_the_schedule_takes_surges_and_walkers():
    with Playtest(DOOR) as board:
        ann = board.call("ann")
        ann.press("e", "t", "s", *"8:05 9 60", "enter", "w", *"8:50", "enter")
        assert "Surges  8:05" in ann.text
        assert "Walkers from 8:50" in ann.text
        ann.press("s", *"8:10 9 60", "enter")
        assert "overlaps the one at 8:05" in ann.text
        ann.press("s", "enter")
        assert "Surges  none" in ann.text
