import re
from dataclasses import replace

import pytest

from bbs.ansi import Colour, Screen, Theme, write_markup
from bbs.doors.worldbar import view
from bbs.doors.worldbar.door import DOOR
from bbs.doors.worldbar.pointer import Pointer
from bbs.doors.worldbar.rules import ALL_GUESTS, CHAIRS, STOOLS, TABLES, Country, Ending, ToBar
from bbs.doors.worldbar.view.cards import card
from bbs.doors.worldbar.view.furniture import chair_at, stool_at, table_at
from tests.doors.worldbar.positions import CHAIR, THREE_ITALIANS, game, guest, played, seat

NAMES = ["alice", "bob", "a_handle_of_20_chars", "Greedy Gus"]


def drawn(position, *keys, viewer=0, **details):
    pointer = Pointer(position.turn()) if viewer == position.serving else None
    for key in keys:
        pointer.press(key)
    scene = view.Scene(
        game=position,
        turn=pointer.turn if pointer else position.turn(),
        staff=[view.Staff(name) for name in NAMES[: len(position.waiters)]],
        viewer=viewer,
        pointer=pointer,
        **details,
    )
    screen = Screen()
    view.draw(screen, scene)
    assert len(view.hints(scene)) <= 78
    return screen


def cell_text(screen, at):
    x, y = at
    return "".join(screen.glyph_at(x + offset, y) for offset in range(5)).strip()


def test_the_whole_bar_is_on_one_screen():
    screen = drawn(game("ITAm GERw", "CUBm ***w", "TURm", "AFRw", outside=73), viewer=1)
    assert len(re.findall("[A-Z]{3}■", screen.text())) == 24
    assert all(cell_text(screen, chair_at(chair)).strip("▐ ") for chair in CHAIRS)
    assert [int(cell_text(screen, stool_at(n))[:3].strip("╥")) for n in range(20)] == list(STOOLS)
    for expected in (
        "73 outside",
        "alice +0 +ITAm +GERw",
        r"bob +0 +CUBm +\*\*\*w",
        "Gus +0 +AFRw",
    ):
        assert re.search(expected, screen.text())


def test_every_guest_can_be_told_apart_without_colour():
    everyone = {each.posing_as(country) for each in ALL_GUESTS for country in (None, *Country)}
    assert len({card(each).text() for each in everyone}) == len(everyone) == 50


def test_cards_keep_the_manuals_colours():
    closed = ["AFR", "ITA", "CHN", "ESP", "USR", "TUR"]
    opened = ["IND", "FRA", "GER", "USA", "CUB", "GBR"]
    colours = [Colour.BLUE, Colour.RED, Colour.GREEN, Colour.MAGENTA, Colour.CYAN, Colour.GREY]
    assert [card(guest(f"{code}m")).style_at(0, 0) >> 4 for code in closed] == colours
    assert [card(guest(f"{code}m")).style_at(0, 0) - 8 for code in opened] == colours
    assert card(guest("***m")).style_at(0, 0) == Colour.BLACK.on(Colour.BROWN)


def test_a_shared_chair_shows_both_colours():
    screen = drawn(game("CUBm", "CUBm"))
    x, y = chair_at(CHAIR[1, 2])
    assert [screen.style_at(x + n, y) for n in (1, 2)] == [Colour.BRIGHT_BLUE, Colour.BRIGHT_RED]


def test_an_empty_chair_opens_toward_its_tables():
    screen = drawn(game("CUBm", "CUBm"), viewer=1)
    shapes = {(0, 1): "┌┐", (12, 1): "└┘", (1, 0): "[", (1, 12): "]", (1, 2): "][", (2, 1): "├┤"}
    for place, shape in shapes.items():
        assert cell_text(screen, chair_at(CHAIR[place])).strip("▐ ") == shape


def table_styles(screen):
    return {(table.row, table.column): screen.style_at(*table_at(table)) for table in TABLES}


def test_only_a_full_table_fades():
    screen = drawn(game("CUBm", "CUBm", seated=THREE_ITALIANS | {(2, 3): "GBRm"}), viewer=1)
    assert [at for at, style in table_styles(screen).items() if style == Theme.FAINT] == [(1, 3)]


def test_the_pointer_lights_both_tables_of_a_shared_chair():
    screen = drawn(game("ITAm", "CUBm", seated=THREE_ITALIANS), "1")
    places = {(table.row, table.column): table_at(table) for table in TABLES}
    lit = [at for at, (x, y) in places.items() if screen.style_at(x - 1, y) == Colour.WHITE]
    assert lit == [(1, 3), (3, 3)]


def test_a_turn_opens_with_word_of_the_one_before():
    position = game("GERm", "CUBm")
    position = position.after(position.turn().play(ToBar(0)))
    text = drawn(position, viewer=1).text()
    assert re.search(r"Your turn.* alice sent GERm to the bar: \+1\.", text)


def test_legal_chairs_light_up_with_their_points():
    screen = drawn(game("ITAm", "CUBm", seated=THREE_ITALIANS), "1")
    assert cell_text(screen, chair_at(CHAIR[2, 3])) == "+8 ◄"
    assert cell_text(screen, chair_at(CHAIR[0, 5])) == "(+2)"
    assert cell_text(screen, stool_at(0)) == "(+1)"
    assert "Fills a table with guests from Italy, and pays 8." in screen.text()


def test_a_chair_that_would_be_refused_says_why_beforehand():
    screen = drawn(game("ITAw", "CUBm", seated=THREE_ITALIANS), "1", "x")
    assert cell_text(screen, chair_at(CHAIR[2, 3])).startswith("xx")
    assert "Table ranking: that would put" in screen.text()


def test_each_opponents_last_move_stays_marked():
    position = game("GERm", "ITAm CUBm", "TURw", seated=THREE_ITALIANS)
    for move in (ToBar(0), seat(0, (2, 3)), ToBar(0)):
        position = position.after(position.turn().play(move))
    screen = drawn(position)
    assert cell_text(screen, chair_at(CHAIR[2, 3])) == "ITAm♠"
    assert [cell_text(screen, stool_at(n)) for n in (0, 1)] == ["GERm", "TURw♦"]


def test_a_pass_is_shown():
    position = game("GERm", "***m")
    position = position.after(position.turn().play(ToBar(0)))
    assert re.search("bob +0 pass", drawn(position).text())


def test_the_bill_ranks_the_waiters_and_shows_what_the_hands_cost():
    position = replace(game("GERm ***w", "ITAm"), ending=Ending.BAR_FULL)
    text = drawn(position, viewer=1).text()
    assert "The bar is full." in text
    assert "Enter go on" in text
    assert re.search("bob +0 +-5 +-5 +Winner.*\n.*alice +0 +-15 +-15 +│", text)


def test_nothing_of_an_earlier_frame_is_left_behind():
    reused = Screen()
    for position in played(4, waiters=3):
        pointer = None if position.ending or position.serving else Pointer(position.turn())
        staff = [view.Staff(name) for name in NAMES[:3]]
        scene = view.Scene(
            game=position, turn=position.turn(), staff=staff, viewer=0, pointer=pointer
        )
        fresh = Screen()
        view.draw(reused, scene)
        view.draw(fresh, scene)
        assert reused.rows == fresh.rows


@pytest.mark.parametrize("page", DOOR.help, ids=range(len(DOOR.help)))
def test_help_fits_its_window(page):
    lines = page.strip("\n").split("\n")
    assert len(lines) <= 21
    assert max(write_markup(Screen(), 0, 0, line) for line in lines) <= 76
