"""The main menu with few doors and with many, and what a sysop can hide on it."""

from dataclasses import dataclass, replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bbs.board.setup.config import HIDEABLE_KEYS
from bbs.board.setup.door_options import FREE_LETTERS, assign_keys
from bbs.doors.kit import Door, Refused
from tests.support.board import MENU
from tests.support.doors import COUNTER, TOYS

FINDER = "Type to find"


async def wait(visit):
    await visit.key()


def many(count):
    titles = {37: "Legend of the Red Dragon", 38: "Warlords", 39: "Café Noir", 40: "Trade 2002"}
    return [
        Door(name=f"d{n}", title=titles.get(n, "Game"), credit=f"door number {n}.", play=wait)
        for n in range(1, count + 1)
    ]


async def back_to_menu(caller):
    caller.press("ctrl+x")
    await caller.sees(MENU)


async def test_arrows_do_not_keep_the_rest_of_the_menu_from_being_renewed(board):
    ann = await board.member("ann")
    await ann.sees("1 on")
    await board.member("bob")
    for _ in range(3):
        ann.press("down")
        await board.advance(0.6)
    await ann.sees("2 on")


async def test_five_doors_need_no_list_and_today_comes_first(board):
    ann = await board.member("ann")
    await ann.sees(r"T ► Today +0 of \d done[\s\S]*1 +Rush Hour[\s\S]*5 +Digibot")
    assert "all doors" not in ann.text.lower()
    assert "Donations" not in ann.text
    ann.press("enter")
    await board.settle()
    assert next(iter(board.inner.nodes)).display.activity != MENU
    await (await board.guest()).sees("1 ► Rush Hour")


async def test_the_seldom_used_are_behind_more_and_keep_their_keys(toys):
    ann = await toys.member("ann", "syncterm mouse")
    node = next(iter(toys.inner.nodes))
    ann.type("d")
    await toys.settle()
    donations = ann.text
    await back_to_menu(ann)
    ann.click_on("More")
    await ann.sees(r"Members[\s\S]*Donations[\s\S]*Settings")
    ann.type("d")
    await toys.settle()
    assert ann.text == donations
    ann.type("q")
    await ann.sees(r"\+  More")
    assert node.display.activity == MENU


@pytest.mark.parametrize(
    ("keys", "number"),
    [
        ("9", 9),
        ("/12\r", 12),
        ("/21", 21),
        ("/137", 137),
        ("0200", 200),
        ("/lord\r", 37),
        ("/RED DR\r", 37),
        ("/arl\r", 38),
        ("/cafe\r", 39),
        ("/trade2\r", 40),
    ],
)
async def test_any_of_200_doors_is_reached_by_number_or_name(start_board, keys, number):
    guest = await (await start_board(doors=many(200))).guest()
    guest.type(keys)
    await guest.sees(f"door number {number}\\.")


async def test_a_search_that_finds_nothing_says_so(start_board):
    guest = await (await start_board(doors=many(12))).guest()
    guest.type("/qq\r")
    await guest.sees("No door has that")
    guest.press("backspace", "backspace")
    await guest.sees("12 doors")


async def test_recent_doors_come_first_and_outlast_the_call(start_board):
    board = await start_board(doors=many(50))
    ann = await board.member("ann")
    for keys, number in ("/37", 37), ("/38", 38):
        ann.type(keys)
        await ann.sees(f"door number {number}")
        await back_to_menu(ann)
    await board.restart()
    ann = await board.member("ann", "syncterm mouse")
    await ann.sees(r"/38 +Warlords +recent.*\n +/37 +Legend.*\n +1 +Game[\s\S]*All 50 doors")
    ann.click_on("Legend")
    await ann.sees("door number 37")
    await back_to_menu(ann)
    ann.type("/")
    await ann.sees(r"► +37 +Legend.*\n.* 38 +Warlords.*\n.* 1 +Game")
    assert "recent" not in (await board.member("bob")).text


async def test_sections_are_tabs_in_the_list(start_board):
    sections = {n: f"Section number {n}" for n in range(1, 9)} | {37: "Quests", 38: " quests"}
    settings = "".join(f"[doors.d{n}]\nsection = '{title}'\n" for n, title in sections.items())
    guest = await (await start_board(settings, doors=many(40))).guest("syncterm mouse")
    guest.type("/")
    await guest.sees(FINDER)
    guest.click_on("Section number 2")
    await guest.sees("Section number 2: 1 door")
    guest.press("left", "left", "left")
    await guest.sees("Others: 30 doors")
    guest.press("left", "down")
    await guest.sees("Quests: 2 doors")
    guest.press("enter")
    await guest.sees("door number 38")


async def test_a_reload_that_takes_doors_away_under_an_open_list(start_board):
    board = await start_board(doors=many(12))
    guest = await board.guest()
    guest.type("/g")
    await guest.sees("12 doors found")
    board.data.settings.write_text("".join(f"[doors.d{n}]\nhidden = true\n" for n in range(1, 12)))
    await board.server.reloader.reload()
    await guest.sees("1 door")
    guest.press("enter")
    await guest.sees("door number 12")


async def test_a_reload_leaves_what_was_typed_and_chosen(start_board):
    board = await start_board(doors=many(40))
    guest = await board.guest()
    guest.type("/l")
    guest.press("down")
    await guest.sees("► +38 +Warlords")
    board.data.settings.write_text("[doors.d37]\nhidden = true\n")
    await board.server.reloader.reload()
    await guest.sees("1 door found")
    guest.press("enter")
    await guest.sees("door number 38")


async def test_a_number_in_a_title_can_be_typed_to_its_end(start_board):
    guest = await (await start_board(doors=many(50))).guest()
    guest.type("/2002\r")
    await guest.sees("door number 40")


async def test_keys_are_given_as_asked_and_hidden_entries_free_theirs(start_board):
    settings = """
        [menu]
        hidden = ["L", "t"]
        [doors.d1]
        hidden = true
        [doors.d3]
        key = "L"
        [doors.d4]
        key = 1
    """
    ann = await (await start_board(settings, doors=many(4))).member("ann")
    assert "Letters" not in ann.text
    assert "Today" not in ann.text
    for key, number in ("l", 3), ("1", 4), ("2", 2):
        ann.type(key)
        await ann.sees(f"door number {number}")
        await back_to_menu(ann)


async def test_the_help_tells_of_no_hidden_entry(start_board):
    ann = await (await start_board('[menu]\nhidden = ["T", "H"]', doors=many(1))).member("ann")
    ann.type("?")
    await ann.sees("In Who's on you can watch")
    assert "Today" not in ann.text
    assert "Hiscores" not in ann.text


@pytest.mark.parametrize("hidden", ["P", "D"])
async def test_the_bulletin_asks_for_postcards_unless_they_are_hidden(start_board, hidden):
    board = await start_board(f'[menu]\nhidden = ["{hidden}"]', doors=many(1))
    await board.command("bulletin", "run")
    text = (await board.command("bulletin", "show")).output
    assert "nightly bulletin" in text
    assert ("P on the main menu" in text) == (hidden != "P")
    assert ("Postcards" in text) == (hidden != "P")


async def test_a_board_with_nothing_left_on_its_menu_still_says_goodbye(start_board):
    settings = f"[menu]\nhidden = {list(HIDEABLE_KEYS)}\n[doors.d1]\nhidden = true"
    ann = await (await start_board(settings, doors=many(1))).member("ann")
    ann.press("left", "down", "/", "enter", "a", "esc")
    await ann.sees("► G  Goodbye")


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ("[doors.d1]\nkey = 'H'", "line 2: doors.d1.key: a key is a number"),
        ("[doors.d1]\nkey = 0", "a key is a number"),
        ("[doors.d1]\nkey = 'z'\n[doors.d2]\nkey = 'Z'", "Z is the key of d1 already"),
        ("[doors.d1]\nlevel = 256", "doors.d1.level"),
        ("[doors.d1]\nhiden = true", "did you mean hidden"),
        ("[menu]\nhidden = ['Donations']", 'such as "D"'),
        ("[menu]\nhidden = ['g']", "by its key"),
    ],
)
async def test_a_mistake_is_named(start_board, settings, cause):
    with pytest.raises(Refused, match=cause):
        await start_board(settings, doors=many(2))


async def test_a_door_keeps_a_setting_of_its_own_that_has_a_common_name(start_board):
    @dataclass
    class Own:
        level: str = ""

    door = replace(COUNTER, configure=lambda s: replace(COUNTER, title=s.settings(Own).level))
    board = await start_board("[doors.counter]\nlevel = 'Hard'\nkey = 'f'", doors=[door])
    await (await board.guest()).sees("F ► Hard")


async def test_no_entry_has_a_doors_letter_and_each_can_be_hidden(start_board):
    keys = {entry.key for entry in (await start_board(doors=TOYS)).inner.menu.entries}
    assert keys.isdisjoint(FREE_LETTERS)
    assert keys <= set(HIDEABLE_KEYS)


@given(st.lists(st.sampled_from(["", "", "", *"1259fz", "12"]), max_size=20))
def test_each_door_gets_a_key_of_its_own_and_numbers_come_in_order(asked):
    wanted = {str(at): "" if key in asked[:at] else key for at, key in enumerate(asked)}
    keys = assign_keys(wanted)
    assert len(set(keys.values())) == len(wanted)
    assert all(keys[name] == key for name, key in wanted.items() if key)
    numbers = [int(key) for key in keys.values() if key.isdecimal()]
    assert numbers == sorted(numbers)
