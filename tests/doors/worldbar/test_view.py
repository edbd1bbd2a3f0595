import re
from dataclasses import replace
from types import SimpleNamespace

import pytest

from bbs.ansi import Colour, Screen, Theme, wrap, write_markup
from bbs.doors.kit import Dice, Goal, Marks
from bbs.doors.worldbar import bots, feats, view
from bbs.doors.worldbar.door import DOOR
from bbs.doors.worldbar.opponents import IN_ORDER
from bbs.doors.worldbar.play.keys import REDEAL
from bbs.doors.worldbar.pointer import Pointer
from bbs.doors.worldbar.rules import ALL_GUESTS, CLASSIC, FULL, STOOLS, Country, Ending, Game, ToBar
from bbs.doors.worldbar.view.cards import LIT, POINTED, WARNING, card
from bbs.doors.worldbar.view.hands import REMARK
from bbs.doors.worldbar.view.layout import (
    CHAIR_SLOTS,
    CLICKABLE,
    CLOSE_UP,
    HOUSE_NOTICE,
    STOOL_SLOTS,
    TABLE_BOXES,
    TRAY_ROW,
)
from bbs.ui import Medium
from bbs.ui.hint_row import hint_text
from tests.doors.worldbar.positions import CHAIR, THREE_ITALIANS, game, guest, played, seat

NAMES = ["alice", "bob", "a_handle_of_20_chars", "Greedy Gus"]


def drawn(position, *keys, viewer=0, coached=True, **details):
    pointer = Pointer(position.turn(), coached=coached) if viewer == position.serving else None
    for key in keys:
        pointer.press(key)
    scene = view.Scene(
        game=position,
        turn=pointer.turn if pointer else position.turn(),
        staff=[view.Staff(name) for name in NAMES[: len(position.waiters)]],
        viewer=viewer,
        pointer=pointer,
        coached=coached,
        more_keys=[REDEAL],
        **details,
    )
    screen = Screen()
    view.draw(screen, scene)
    assert len(hint_text(view.bindings(scene))) <= 78
    return screen


def text_in(screen, box):
    """With the cell after a wide slot, where its marks go."""
    lines = screen.text().split("\n")[box.y : box.y + box.height]
    return " ".join(line[box.x : box.x + box.width + (box.height == 1)].strip() for line in lines)


def at_chair(screen, place):
    return text_in(screen, CHAIR_SLOTS[CHAIR[place]]).strip()


def test_the_whole_bar_is_on_one_screen():
    screen = drawn(game("ITAm GERw", "CUBm ***w", "TURm", "AFRw", outside=73), viewer=1)
    assert len(re.findall("└[A-Z]{3}┘", screen.text())) == 24
    assert all(at_chair(screen, place) for place in CHAIR)
    assert [int(text_in(screen, slot).strip("╥")) for slot in STOOL_SLOTS] == list(STOOLS)
    for expected in "73 outside", "alice.*\n.*ITAm☻ +GERw☺", r"CUB +\*\*\*", "Gus.*\n.*AFRw":
        assert re.search(expected, screen.text())


@pytest.mark.parametrize("upright", [False, True])
def test_every_guest_can_be_told_apart_without_colour(upright):
    everyone = {each.posing_as(country) for each in ALL_GUESTS for country in (None, *Country)}
    assert len({card(each, upright=upright).text() for each in everyone}) == len(everyone) == 50


def test_cards_keep_the_manuals_colours():
    closed = ["AFR", "ITA", "CHN", "ESP", "USR", "TUR"]
    opened = ["IND", "FRA", "GER", "USA", "CUB", "GBR"]
    colours = [Colour.BLUE, Colour.RED, Colour.GREEN, Colour.MAGENTA, Colour.CYAN, Colour.GREY]
    assert [card(guest(f"{code}m")).style_at(0, 0) >> 4 for code in closed] == colours
    assert [card(guest(f"{code}m")).style_at(0, 0) - 8 for code in opened] == colours
    assert card(guest("***m")).style_at(0, 0) >> 4 == Colour.BROWN


def test_a_shared_chair_shows_both_colours():
    screen = drawn(game("CUBm", "CUBm"))
    x, y, _, _ = CHAIR_SLOTS[CHAIR[1, 2]]
    halves = [screen.style_at(x + n, y + 1) for n in (0, 1)]
    assert halves == [Colour.BRIGHT_BLUE, Colour.RED]


def tables_of(screen, wood):
    boxes = TABLE_BOXES.items()
    return [(t.row, t.column) for t, box in boxes if screen.style_at(box.x + 1, box.y + 1) == wood]


def test_only_a_full_table_fades():
    screen = drawn(game("CUBm", "CUBm", seated=THREE_ITALIANS | {(2, 3): "GBRm"}), viewer=1)
    assert tables_of(screen, Theme.FAINT) == [(1, 3)]
    assert screen.text().count("└ITA┘") == 1
    faces = {place: CHAIR_SLOTS[CHAIR[place]] for place in [(0, 3), (2, 3)]}
    faded = {place: screen.style_at(x + 1, y) == Theme.FAINT for place, (x, y, *_) in faces.items()}
    assert faded == {(0, 3): True, (2, 3): False}


def test_a_guest_has_a_label_only_where_it_decides_a_move():
    seated = {(0, 3): "ITAm", (2, 3): "GBRw", (0, 7): "chnw"}
    full = drawn(game("CUBm", "CUBm", seated=seated), viewer=1)
    assert [at_chair(full, place) for place in seated] == ["m☻", "w☺GBR", "w☺*"]
    classic = drawn(game("CUBm", "CUBm", seated=seated, rules=CLASSIC), viewer=1)
    assert [at_chair(classic, place) for place in seated] == ["m☻", "w☺", "w☺"]


def test_exactly_the_chairs_that_the_chosen_guest_can_take_are_lit():
    for position in list(played(6, bot=bots.greedily))[:-1:4]:
        turn = position.turn()
        for number in range(len(turn.hand)):
            if turn.hand[number].free:
                continue
            screen = drawn(position, str(number + 1), "esc", viewer=position.serving)
            empty = {c: slot for c, slot in CHAIR_SLOTS.items() if not turn.room.guest_on(c)}
            lit = {chair for chair, (x, y, *_) in empty.items() if screen.style_at(x, y) == LIT}
            moves = [move for move in turn.seatings() if move.card == number]
            assert lit == {move.chair for move in moves if any(turn.after(move).endings())}


def test_the_close_up_follows_the_pointer_and_names_every_guest():
    position = game("ITAm", "CUBm", seated=THREE_ITALIANS)
    near = text_in(drawn(position, "1", "down", "left"), CLOSE_UP)
    assert re.search(r"Italy.*ITAm☻.*ITA.*\[\]\+8 Needs a man 8 if all ITA", near)
    position = game("ITAm", "CUBm", seated={(1, 6): "CHNw"})
    assert re.search("CHN.*Needs a man No bonus here", text_in(drawn(position, "1"), CLOSE_UP))


def test_a_guest_with_no_chair_is_shown_the_table_that_refuses_them():
    seated = {(10, 11): "INDm", (10, 9): "USAw", (11, 8): "USAm"}
    screen = drawn(game("INDm", "CUBm", seated=seated | {(8, 11): "INDw"}), "1", coached=False)
    assert "No chair will take" not in screen.text()
    seated |= {(8, 11): "INDw", (9, 10): "INDm", (9, 12): "INDw"}
    screen = drawn(game("INDm", "CUBm", seated=seated), "1", coached=False)
    assert re.search("India.*Needs a woman", text_in(screen, CLOSE_UP))
    assert "No chair will take this guest" in screen.text()


def test_the_target_allows_for_what_the_hand_would_cost():
    screen = drawn(game("ITAm ***w", "CUBm"), goal=Goal(feats.BEST_GAME, Marks(10, 20, 30)))
    assert "25 more for bronze" in screen.text()


def test_the_pointer_lights_both_tables_of_a_shared_chair():
    screen = drawn(game("ITAm", "CUBm", seated=THREE_ITALIANS), "1", "down", "left")
    assert tables_of(screen, Colour.YELLOW) == [(1, 3), (3, 3)]


def test_a_turn_opens_with_word_of_the_one_before():
    position = game("GERm", "CUBm")
    position = position.after(position.turn().play(ToBar(0)))
    text = drawn(position, viewer=1).text()
    assert re.search(r"Your turn.* alice sent GERm to the bar: \+1\.", text)


def test_with_the_coach_legal_chairs_light_up_with_their_points():
    screen = drawn(game("ITAm", "CUBm", seated=THREE_ITALIANS), "1", "down", "left")
    assert (at_chair(screen, (2, 3)), at_chair(screen, (0, 5))) == ("[]+8◄", "[]+2")
    assert "Coach: Pays 8: it fills a table from one country." in screen.text()


@pytest.mark.parametrize("keys", ["", "1", "1x", "1xx"])
def test_without_the_coach_nothing_says_what_a_chair_pays(keys):
    screen = drawn(game("ITAm", "CUBm", seated=THREE_ITALIANS), *keys, coached=False)
    assert "ok" in at_chair(screen, (2, 3))
    assert not re.search(r"\+8|[Pp]ays", screen.text())


def test_the_chair_under_the_pointer_is_green_too_and_says_what_it_would_make():
    screen = drawn(game("ITAm", "CUBm", seated=THREE_ITALIANS), "1", "down", "left", coached=False)
    x, y, _, _ = CHAIR_SLOTS[CHAIR[2, 3]]
    assert screen.style_at(x, y) >> 4 == Colour.GREEN
    assert "it makes four at the ITA table" in screen.text()


@pytest.mark.parametrize(("coached", "marked"), [(True, ["2"]), (False, [])])
def test_the_coach_marks_the_number_of_the_guest_to_play(coached, marked):
    screen = drawn(game("GERm ITAm", "CUBm", seated=THREE_ITALIANS), coached=coached)
    row = screen.text().split("\n")[TRAY_ROW]
    assert [sign for x, sign in enumerate(row) if screen.style_at(x, TRAY_ROW) == POINTED] == marked


def test_a_stool_that_costs_is_lit_and_named_while_the_guest_may_take_it():
    screen = drawn(game("ITAm", "CUBm", seated=THREE_ITALIANS, bar=6), coached=False)
    assert screen.style_at(STOOL_SLOTS[6].x, STOOL_SLOTS[6].y) == WARNING
    assert "Or the bar, for -4." in screen.text()


def test_the_keys_are_those_of_the_tray_and_a_button_names_its_own():
    position = game("ITAm GERm CUBw", "CUBm")
    assert "[Esc: Put back]" in drawn(position, "1").text()
    pointer = Pointer(position.turn(), coached=False)
    scene = view.Scene(game=position, turn=pointer.turn, staff=[], viewer=0, pointer=pointer)
    assert hint_text(view.bindings(scene)).startswith("1-3 guest")


def test_a_lone_waiter_is_told_of_no_other_waiter_and_a_last_guest_of_no_other_guest():
    position = game("ITAm ITAw", seated={(0, 3): "ITAw"})
    assert "guests for a later turn" in drawn(position, CHAIR[1, 2], coached=False).text()
    assert "Esc picks another" in drawn(game("GERm CUBm"), "1", coached=False).text()
    assert "Esc picks another" not in drawn(game("GERm"), "1", coached=False).text()


def test_the_arrows_are_listed_while_a_second_guest_is_placed():
    position = game("ITAm ITAw", "CUBm", seated={(0, 3): "ITAw"})
    pointer = Pointer(position.turn(), coached=False)
    pointer.press(CHAIR[1, 2])
    scene = view.Scene(game=position, turn=pointer.turn, staff=[], viewer=0, pointer=pointer)
    assert "E end turn" in hint_text(view.bindings(scene))
    pointer.press("2")
    assert "Arrows move" in hint_text(view.bindings(scene))


@pytest.mark.parametrize(
    ("coached", "said"), [(False, "more for silver"), (True, "For silver, play without the coach")]
)
def test_a_coached_bill_does_not_offer_silver_for_more_points(coached, said):
    position = replace(game("GERm", "ITAm"), ending=Ending.BAR_FULL)
    goal = Goal(feats.BEST_GAME, Marks(-10, 20, 30))
    assert said in drawn(position, viewer=1, goal=goal, bronze_at_most=coached).text()


@pytest.mark.parametrize(
    ("position", "notice"),
    [
        (game("ITAm GERm ***w", "CUBm CUBm CUBm"), "Ends with 4 outside In hand: -20"),
        (game("ITAm GERm CUBw", "CUBm"), "Ends on an empty hand In hand: -15"),
        (game("ITAm GERm CUBw", "CUBm CUBm CUBm", bar=17), "Ends on a full bar In hand: -15"),
        (game("ITAm", "CUBm", rules=CLASSIC), "Ends on a full bar"),
        (game("GERm", "CUBm", seated={(0, 3): "itam"}), "In hand: -5 * a free guest"),
        (game("ITAm", "CUBm", seated={(0, 3): "itam"}), "In hand: -5 ↔ swap for ***"),
    ],
)
def test_the_floor_says_when_the_game_ends_and_what_its_signs_mean(position, notice):
    between_chairs = re.sub(r"[][]", "", text_in(drawn(position), HOUSE_NOTICE))
    assert " ".join(between_chairs.split()).endswith(notice)


def test_every_remark_fits_its_space():
    for each in IN_ORDER:
        said = [each.greeting, *each.boasts, *each.envies]
        for remark in *said, each.on_paying, each.on_winning, each.on_losing, each.on_tying:
            assert len(wrap(f'"{remark}"', REMARK.width)) <= REMARK.height


def test_an_opponent_greets_boasts_and_has_the_last_word():
    gus = IN_ORDER[2]
    remarks = [gus.remark(position, 1) for position in played(3, bot=bots.greedily)]
    assert remarks[0] == gus.greeting
    assert set(remarks) & set(gus.boasts)
    assert remarks[-1] in (gus.on_winning, gus.on_losing)


def test_a_chair_that_would_be_refused_says_why_beforehand():
    screen = drawn(game("ITAw", "CUBm", seated=THREE_ITALIANS), "1", "x")
    assert "no" in at_chair(screen, (0, 5))
    assert "Keep it mixed: that would put" in screen.text()


def test_every_cell_of_a_clickable_thing_finds_it():
    for thing, (x, y, width, height) in CLICKABLE.items():
        assert view.thing_at(x, y) is view.thing_at(x + width - 1, y + height - 1) is thing


def test_each_opponents_last_move_stays_marked():
    position = game("GERm", "ITAm CUBm", "TURw", seated=THREE_ITALIANS)
    for move in (ToBar(0), seat(0, (2, 3)), ToBar(0)):
        position = position.after(position.turn().play(move))
    screen = drawn(position)
    assert at_chair(screen, (2, 3)) == "♠m☻ITA"
    assert [text_in(screen, slot) for slot in STOOL_SLOTS[:2]] == ["m☻", "♦w☺"]


def test_a_pass_is_shown():
    position = game("GERm", "***m")
    position = position.after(position.turn().play(ToBar(0)))
    assert "bob pass" in drawn(position).text()


def test_the_bill_ranks_the_waiters_and_shows_what_the_hands_cost():
    position = replace(game("GERm ***w", "ITAm"), ending=Ending.BAR_FULL)
    text = drawn(position, viewer=1).text()
    assert "The bar is full." in text
    assert "Enter go on" in text
    assert re.search("bob +0 +-5 +-5 +Winner.*\n.*alice +0 +-15 +-15 +│", text)


def test_nothing_of_an_earlier_frame_is_left_behind():
    reused = Screen()
    for position in played(4, waiters=3):
        waiting = position.ending or position.serving
        pointer = None if waiting else Pointer(position.turn(), coached=True)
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


@pytest.mark.parametrize("viewer", [0, 1])
def test_a_stage_that_is_told_its_last_scene_looks_as_if_drawn_whole(viewer):
    position = Game.deal(FULL, 2, Dice(7))
    pointer = Pointer(position.turn(), coached=True) if viewer == position.serving else None
    staff = [view.Staff(name) for name in NAMES[:2]]
    scene = view.Scene(
        game=position, turn=position.turn(), staff=staff, viewer=viewer, pointer=pointer
    )
    stage = SimpleNamespace(screen=Screen(), medium=Medium.CELLS)
    dice = Dice(viewer)
    before = None
    for _ in range(60):
        seconds = dice.choice([None, 120, 11, 9])
        scene = replace(scene, seconds_left=seconds, refusal=dice.choice(["", "", "No."]))
        view.show(stage, scene, before)
        view.draw(whole := Screen(), scene)
        assert stage.screen.rows == whole.rows
        before = scene
