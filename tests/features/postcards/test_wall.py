import json
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bbs.ansi import Colour
from bbs.doors.kit import Refused
from bbs.features.postcards import cards, letter_box
from bbs.features.postcards.atlas import world
from bbs.features.postcards.atlas.globe import Point
from bbs.features.postcards.atlas.places import find_place
from bbs.store import users
from bbs.store.community import postcards
from bbs.store.community.postcards import Writing


def writing_from(town, message="Hello"):
    place = find_place(town)
    return Writing("", place.name, *place.point, message)


async def hang(board, town, member_id=None, message="Hello"):
    card = await board.store.write(postcards.add, member_id, writing_from(town, message), 0)
    assert (await board.command("postcards", "approve", card)).exit_code == 0
    return card


async def start_card(caller, place):
    caller.type("pw")
    await caller.sees("What is your postcard about")
    caller.type(f"\r{place}\r")


async def send(caller, message):
    await caller.sees("P O S T   C A R D")
    caller.type(f"{message}\ry")
    await caller.sees("WAITING")


async def listed(board):
    return json.loads((await board.command("postcards", "list", "--json")).output)


@pytest.mark.parametrize("terminal", ["syncterm", "xterm"])
async def test_a_card_waits_for_the_sysop_and_then_hangs_for_everyone(board, terminal):
    alice = await board.member("alice", terminal)
    bob = await board.member("bob")
    await start_card(alice, "kobenhavn dk")
    await send(alice, "Hej {R}fra <Danmark>")
    bob.type("p")
    await bob.sees("0 cards to Rochester")
    assert "COPENHAGEN" not in bob.text

    await board.command("postcards", "approve", 1)
    await board.command("postcards", "reply", 1, "Tak!")
    await board.advance(1)
    await alice.sees("Your postcard from Copenhagen is on the wall. At 6,193 km it is the farthest")
    bob.type("qp")
    await bob.sees(r"1 card to Rochester . farthest: Copenhagen, 6,193 km")
    bob.press("enter")
    await bob.sees(r"(?s)Hej \{R\}fra <Danmark>.*- alice.*6,193 km \(3,848 mi\).*Tak!.*FARTHEST")


async def test_a_guest_picks_among_several_towns_and_sees_only_their_own_card_wait(board):
    guest = await board.guest()
    other = await board.guest()
    await start_card(guest, "Rochester")
    await guest.sees("Which one")
    guest.press("down", "enter")
    await send(guest, "The other one")
    other.type("p")
    await other.sees("0 cards")
    assert "WAITING" not in other.text
    [card] = await listed(board)
    assert (card["place"], card["handle"], card["status"]) == (
        "Rochester, MN, USA",
        None,
        "waiting",
    )


async def test_an_unknown_place_is_kept_without_a_distance_until_the_sysop_places_it(board):
    alice = await board.member("alice")
    await start_card(alice, "Hilton, NY")
    await alice.sees('Keep "Hilton, NY"')
    alice.press("end", "up", "enter")
    await send(alice, "Home of the game")
    assert [(card["place"], card["km"]) for card in await listed(board)] == [("Hilton, NY", None)]
    placed = await board.command("postcards", "place", 1, "Hilton, NY @ 43.29, -77.79")
    assert "21 km away" in placed.output


async def test_a_pasted_line_break_is_a_space_and_sends_nothing(board):
    alice = await board.member("alice", "xterm")
    await start_card(alice, "Tokyo")
    await alice.sees("P O S T")
    alice.press("enter")
    await alice.sees("Write a few words")
    alice.paste("one\nyes two")
    await alice.sees("one yes two")
    assert await listed(board) == []


async def test_the_map_goes_from_the_farthest_pin_to_the_nearest(start_board):
    board = await start_board('[board]\nhome = "Copenhagen"')
    for town in "Rochester NY", "Tokyo", "Tokyo":
        await hang(board, town, message=f"From {town}")
    guest = await board.guest("xterm")
    guest.type("pm")
    await guest.sees(r"Tokyo, Japan  8,6\d\d km .* 2 cards")
    x, y = world.cell_of(find_place("Rochester NY").point)
    assert guest.lines[y + 1][x] == world.PIN
    assert "GeoNames" in guest.text
    guest.press("right")
    await guest.sees("Rochester, NY, USA  6,193 km")
    guest.press("enter")
    await guest.sees("From Rochester NY")


async def test_the_wall_has_pages_and_a_card_taken_down_cannot_be_read(board):
    oldest = await hang(board, "Lima Peru")
    for _ in range(6):
        await hang(board, "Oslo")
    guest = await board.guest()
    guest.type("p")
    guest.press("end")
    await guest.sees(r"(?s)LIMA.*page 2 of 2")
    await board.command("postcards", "reject", oldest)
    guest.press("enter")
    await guest.sees("has been taken down")


async def test_the_letter_box_has_limits_and_guests_cannot_fill_it(board):
    alice = await board.add_member("alice")
    card = writing_from("Oslo")
    for member_id, most in (None, 30), (alice.id, 3):
        for _ in range(most):
            await board.store.write(letter_box.send, member_id, card, 0)
        with pytest.raises(Refused):
            await board.store.write(letter_box.send, member_id, card, 0)
    caller = await board.member("alice")
    caller.type("pw")
    await caller.sees("You have 3 cards waiting")


async def test_the_console_reviews_cards_and_tells_their_writer(board):
    alice = await board.member("alice")
    for town in "Oslo", "Tokyo":
        await board.store.write(postcards.add, 1, writing_from(town, f"Hi from {town}"), 0)
    console = await board.console()
    console.type("p")
    await console.sees("Hi from Oslo")
    console.type("rThanks\ra")
    await console.sees("Hi from Tokyo")
    console.type("xNot a postcard\r")
    await console.sees("rejected +alice")
    assert [(card["status"], card["reply"]) for card in await listed(board)] == [
        ("rejected", ""),
        ("approved", "Thanks"),
    ]
    await alice.sees("The sysop answers your postcard: Thanks")
    console.type("dn")
    console.type("dy")
    await board.settle()
    assert [card["id"] for card in await listed(board)] == [1]


async def test_a_deleted_member_takes_their_cards(board):
    alice = await board.add_member("alice")
    await hang(board, "Oslo", alice.id)
    await board.store.write(users.delete, alice.id)
    assert await listed(board) == []


async def test_command_mistakes_get_one_line_and_csv_holds_no_formula(board):
    await board.store.write(postcards.add, None, replace(writing_from("Oslo"), message="=1+1"), 0)
    assert "'=1+1" in (await board.command("postcards", "list", "--csv")).output
    for words, cause in [
        (("approve", 9), "no postcard 9"),
        (("reply", 1, "x" * 121), "at most 120"),
        (("place", 1, "Springfield"), "add its state"),
    ]:
        result = await board.command("postcards", *words)
        assert result.exit_code == 1
        assert cause in result.output


@pytest.mark.parametrize(
    "town",
    [
        "Rochester NY",
        "Chicago",
        "Honolulu",
        "Lima Peru",
        "Reykjavik",
        "London UK",
        "Moscow RU",
        "Cairo EG",
        "Nairobi",
        "Delhi India",
        "Tokyo",
        "Jakarta",
        "Perth WA",
        "Auckland",
    ],
)
def test_cities_are_on_the_maps_land(town):
    assert world.colours_at(find_place(town).point) - {Colour.BLUE}


@given(st.floats(-90, 90), st.floats(-180, 180))
def test_every_point_has_a_cell_and_a_route_on_the_map(latitude, longitude):
    x, y = world.cell_of(point := Point(latitude, longitude))
    chart = world.world().copy()
    world.draw_route(chart, Point(0, 0), point)
    assert 0 <= x < chart.width
    assert 0 <= y < chart.height
    assert "∙" in chart.text()


@given(st.lists(st.integers(0, 60), max_size=60))
def test_any_message_fits_its_card_whole(word_lengths):
    text = " ".join("m" * length for length in word_lengths)[: letter_box.MAX_MESSAGE_LENGTH]
    rows = cards.rows_of(text, cards.MESSAGE)
    assert "".join(rows) == text
    assert len(rows) <= cards.MESSAGE.height
    assert all(len(row) <= cards.MESSAGE.width for row in rows)


async def test_a_card_left_by_ctrl_x_is_there_on_return_until_it_is_thrown_away(toys):
    alice = await toys.member("alice")
    alice.type("pw\rCopenhagen\rWish you were")
    await alice.sees("Wish you were")
    alice.press("ctrl+x", *"pw here", "enter", "enter")
    await alice.sees("Not sent")
    assert ("Wish you were here" in alice.text, "Copenhagen" in alice.text) == (True, True)
    alice.press("esc")
    await alice.sees("Throw this away")
    alice.type("yw")
    await alice.sees("What is your postcard about")
