"""Rush Hour as a caller plays it, over real sockets."""

import operator
import random
import re
from collections import Counter

import pytest

from bbs.doors.rush_hour.bots.warden import Warden
from bbs.doors.rush_hour.door import DOOR
from bbs.doors.rush_hour.maps.stock import CITY, rochester, stock_source
from bbs.doors.rush_hour.rules.game import MOVES_A_REAL_SECOND, Outcome
from bbs.doors.rush_hour.rules.morning import Morning
from bbs.doors.rush_hour.rules.orders import TurnOff
from bbs.doors.rush_hour.shift.shift import ORDERS
from bbs.doors.rush_hour.sounds import MOVES_A_CLICK
from bbs.doors.testing import Playtest
from bbs.ui.answers import Answer

MOVE = 1 / MOVES_A_REAL_SECOND
MINUTE = 25 * MOVE
MEGABYTE = 1_000_000
BADGE_NOTICES = 30
KEYS = {order: [key] for key, order in ORDERS.items()} | {TurnOff(): [*" la", "enter", "enter"]}


async def enter(caller, *keys):
    caller.type("1")
    await caller.sees("Steve Leonard")
    caller.press(*keys or ["enter"])
    await caller.sees(r"[GP]  \d:\d\d AM")
    return caller


async def shows(board, caller, *keys):
    caller.press(*keys)
    await board.settle()
    return caller.text


def clock(caller):
    return re.search(r"[GP]  (\d:\d\d) AM", caller.lines[0])[1]


async def play_like_the_bot(board, caller, source, seed, fidget=lambda game: ()):
    """Returns the finished game, and how many bytes the caller had received after each move."""
    twin = Morning.start(source, seed)
    bot = Warden()
    received = []
    while not twin.outcome:
        # Keys fall between moves, where each makes a frame of its own in the replay.
        await board.advance(MOVE / 2)
        caller.press(*fidget(twin))
        for order in bot.orders(twin):
            twin.obey(order)
            caller.press(*KEYS[order])
        twin.step()
        await board.advance(MOVE / 2)
        received.append(len(caller.received))
    assert twin.outcome is Outcome.WON
    await board.advance(MOVE)  # The control panel put the clock back by half a move.
    return twin, received


async def replay_size(board, caller, twin):
    """Plays the top score's replay from the hiscores, to see that it holds the whole game."""
    await board.advance(BADGE_NOTICES)
    caller.press("enter")
    await caller.sees(r"(?s)G  7:00 AM.*/14:[45]\d ")
    caller.press("end")
    await caller.sees(rf"{twin.delivered:,} drivers got where")
    return board.inner.replays.path(1).stat().st_size


async def test_a_member_wins_a_whole_game_and_finds_the_score_after_a_restart(board):
    board.seed(7)
    alice = await enter(await board.member("alice"))
    twin, received = await play_like_the_bot(board, alice, rochester(), 7)
    assert f"Score {twin.score} = " in await shows(board, alice, "1", "2", " ")
    alice.press("enter")
    await alice.sees(rf"1 +alice .*{twin.score}")
    assert 300 < len(alice.tunes) < 600
    assert max(Counter(alice.tunes).values()) < len(alice.tunes) / 4
    a_minute_on = received[round(60 / MOVE) :]
    assert 1000 < max(map(operator.sub, a_minute_on, received)) / 60 < 3600
    assert await replay_size(board, alice, twin) < MEGABYTE

    await board.restart()
    alice = await enter(await board.member("alice", ssh=True))
    assert clock(alice) == "7:00"
    alice.press("f3")
    await alice.sees(rf"1► alice +{twin.score} ")


async def test_the_replay_of_a_whole_city_game_with_much_zooming_is_under_a_megabyte(board):
    def zoom_every_five_seconds(game):
        return ["tab"] if game.moves % 17 == 16 else []

    board.seed(7)
    alice = await enter(await board.member("alice", "xterm"), "c")
    assert "GREECE" in await shows(board, alice)
    drawn = len(alice.received)
    twin, _ = await play_like_the_bot(board, alice, stock_source(CITY), 7, zoom_every_five_seconds)
    # Only the replay is on trial, so the emulator is spared the megabytes of the game itself.
    del alice.received[drawn:]
    assert f"{twin.delivered:,} drivers got where" in await shows(board, alice, "ctrl+l")
    alice.press("enter")
    await alice.sees(rf"1 +alice .*{twin.score}")
    assert await replay_size(board, alice, twin) < MEGABYTE


async def test_a_watcher_sees_the_streets_and_not_the_control_panel(board):
    alice = await enter(await board.member("alice", "xterm"))
    bob = await board.member("bob", "xterm")
    bob.press("w", "enter")
    await bob.sees("ROCHESTER")
    alice.type("13")
    await board.advance(2 * MINUTE)
    streets = alice.lines[:23]
    assert "Control panel" in await shows(board, alice, " ")
    assert bob.lines[:23] == streets


async def test_the_control_panels_hints_follow_its_prompts(board):
    guest = await enter(await board.guest(), "p")
    await board.advance(5)
    assert "Enter next light" in await shows(board, guest, " ", "c")
    assert "Enter turn them off" in await shows(board, guest, *"\r\r\r\r\rl")
    assert "Enter back to the streets" in await shows(board, guest, "enter")


async def test_a_game_that_is_left_waits_paused_even_through_a_restart(board):
    alice = await enter(await board.member("alice", "xterm"))
    alice.type("12")
    await board.advance(3.5 * MINUTE)
    streets = alice.lines[:23]
    alice.press("ctrl+x")
    await alice.sees("Main menu")

    await board.restart()
    alice = await enter(await board.member("alice", "xterm"))
    await alice.sees("Your game was saved")
    await board.advance(2 * MINUTE)
    await shows(board, alice, "3")
    assert alice.lines[:23] == streets
    await board.advance(MINUTE)
    assert clock(alice) == "7:04"


async def test_doing_nothing_loses_and_is_not_ranked(board):
    alice = await enter(await board.member("alice"))
    assert "7:00  Keys 1 to 5" in alice.lines[23]
    alice.type("+++")
    await board.advance(41.1 * MINUTE / 4)
    assert "7:41  Every light is on" in alice.lines[23]
    assert "4x" in alice.lines[0]
    await board.advance(30 * MINUTE / 4)
    await alice.sees("cars were backed up at port")
    alice.press("enter")
    await alice.sees("Steve Leonard")
    alice.press("enter", "h")
    await alice.sees("Top 15: Rochester")
    assert (clock(alice), "alice" in alice.text) == ("7:00", False)


async def test_a_key_shows_and_sounds_at_once(board):
    guest = await enter(await board.guest())
    await board.advance(4)
    tunes = len(guest.tunes)
    assert "<4►" in await shows(board, guest, "4")
    assert len(guest.tunes) == tunes + 1
    assert "▲4▼" in await shows(board, guest, "4")
    truck = guest.text.index("T¬")
    assert (await shows(board, guest, "left")).index("T¬") == truck - 2
    assert "no car on that side" in await shows(board, guest, "A")
    assert "NumLock off" in await shows(board, guest, "8")


@pytest.mark.parametrize(
    ("keys", "window"),
    [
        (["esc"], "Any key goes on"),
        (["f1"], "You run the traffic lights"),
        (["?"], "You run the traffic lights"),
        (["f2"], "traffic density"),
        (["d"], "traffic density"),
        (["f3"], "Top 15"),
        (["h"], "Top 15"),
        (["f4"], "Redirection control"),
        (["v"], "Redirection control"),
    ],
)
async def test_a_window_stops_the_clock_and_its_closing_key_does_nothing_else(board, keys, window):
    guest = await enter(await board.guest("xterm"))
    guest.press(*keys)
    await board.advance(1)
    await guest.sees(window)
    await board.advance(2 * MINUTE)
    text = await shows(board, guest, "1")
    assert (clock(guest), window in text, "<1►" in text) == ("7:00", False, False)


async def test_a_timer_that_is_filled_in_as_a_browser_does_must_be_a_number(board):
    guest = await enter(await board.guest(), "p")
    guest.type(" c")
    await guest.sees("Seconds between changes")
    (node,) = board.inner.nodes
    node.pressed([Answer("x", "enter")])
    await guest.sees('"x" has no meaning here')
    node.pressed([Answer("7", "enter")])
    await guest.sees("Timer +7 s")


async def test_the_manuals_walk_from_practice_to_timers(board):
    guest = await enter(await board.guest(), "p")
    assert " P  7:00" in guest.lines[0]
    guest.type(" g")
    await guest.sees(" G  7:00")
    guest.type(" oc5\r6\r7\r8\r9\r")
    await guest.sees(r"Timer +5 s +6 s +7 s +8 s +9 s")
    assert re.search("Honking +off", guest.text)
    assert "can't be turned off before 8:46" in await shows(board, guest, "l")
    assert "only in Practice" in await shows(board, guest, "a")
    assert re.search(r"Cars +(0 +){8}1 +1", await shows(board, guest, "p"))
    guest.type("x\r")
    await board.advance(6 * MOVE)
    assert re.findall("▲(.)▼", guest.text) == ["1", "2"]


@pytest.mark.parametrize(("keys", "honks"), [("", True), (" o\r", False)])
async def test_o_silences_the_honking(board, keys, honks):
    guest = await enter(await board.guest())
    guest.type(keys + "12345")
    await board.advance(MINUTE)
    tunes = len(guest.tunes)
    await board.advance(3 * MINUTE)
    assert (len(guest.tunes) > tunes) == honks
    await board.advance(MOVE * 0.9)
    tunes = len(guest.tunes)
    await shows(board, guest, "1")
    assert len(guest.tunes) > tunes


async def test_g_in_a_game_asks_first(board):
    guest = await enter(await board.guest())
    await board.advance(2 * MINUTE)
    assert "Give up this game" in await shows(board, guest, " ", "g")
    await shows(board, guest, "n", "enter")
    assert clock(guest) == "7:02"
    await shows(board, guest, " ", "g", "y")
    assert clock(guest) == "7:00"


async def test_practice_alters_vectors_closes_paths_and_turns_lights_off(board):
    guest = await enter(await board.guest(), "p")
    guest.type("12 p9999999999")
    await guest.sees("9.0 new cars a second")
    guest.type("\ra ")
    await guest.sees("In by port N1 +CLOSED")
    guest.type("\rl1\r\r")
    await board.advance(4 * MINUTE)
    assert re.findall("<(.)►", guest.text) == ["2"]
    assert "N1 shut" in guest.text
    assert re.search(r"N2:\d+!", guest.text)
    assert "Steve Leonard" in await shows(board, guest, "q")


async def test_redirection_is_chosen_with_the_arrows_and_r(board):
    guest = await enter(await board.guest())
    assert "now come in by" in await shows(board, guest, "f4", "down", "right", "r")
    assert "N2»W1" in guest.text
    assert "redirected already" in await shows(board, guest, "v", "down", "r")
    assert "REDIRECTED to W1" in guest.text


async def test_the_city_scrolls_and_zooms(board):
    guest = await enter(await board.guest(), "c")
    assert "GREECE" in guest.lines[0]
    assert "no map to the west" in await shows(board, guest, "j")
    assert "▲3▼" in await shows(board, guest, "l", "3")
    assert "►Irondequoit<" in await shows(board, guest, "tab")
    assert "►Brighton<" in await shows(board, guest, "k")
    assert "<3►" in await shows(board, guest, "tab")
    assert "UNIVERSITY" in guest.text


async def test_each_map_keeps_its_own_game(board):
    alice = await enter(await board.member("alice"))
    await board.advance(2 * MINUTE)
    alice.press("ctrl+x", "1", "m", "down", "down", "enter")
    await alice.sees("TWO BRIDGES .* 7:00 AM")
    alice.press("ctrl+x", "1", "enter")
    await alice.sees("ROCHESTER .* 7:02 AM")


async def test_the_daily_challenge_is_the_same_for_everyone_and_cannot_be_restarted(board):
    callers = []
    for handle in ("alice", "bob"):
        callers.append(await enter(await board.member(handle), "y", "y"))
    await board.advance(3 * MINUTE)
    assert callers[0].lines[:23] == callers[1].lines[:23]
    assert "can't be started again" in await shows(board, callers[0], " ", "g")


async def test_the_dailys_card_has_peaks_help(board):
    alice = await board.member("alice")
    alice.type("1y")
    await alice.sees("Start it")
    assert "the highest score wins" in await shows(board, alice, "?")


@pytest.mark.parametrize("mode", ["enter", "p", "c", "m", "e"])
async def test_random_keys_neither_crash_the_door_nor_trap_the_caller(board, mode):
    keys = [*"123450789:abcdfgijklmoprstuvwxz+-  ", "tab", "delete", "f2", "f4"]
    keys += ["up", "down", "left", "right", "enter"] * 4
    file_transfers = {("m", "d"), ("e", "z")}
    keys = [key for key in keys if (mode, key) not in file_transfers]
    alice = await board.member("alice")
    chance = random.Random(mode)
    for _ in range(8):
        alice.press("1", mode)
        for _ in range(10):
            alice.press(*chance.choices(keys, k=15))
            await board.advance(2)
        alice.press("ctrl+x")
        await alice.sees("Main menu")


async def test_a_dropped_line_comes_back_to_the_same_streets_paused(board):
    alice = await enter(await board.member("alice"))
    await board.advance(1.5 * MINUTE)
    streets = [line.replace("<", "◄") for line in alice.lines[:23]]
    alice.drop()
    await board.advance(2 * MINUTE)
    alice = await board.member("alice", "xterm", ssh=True, lands_on="ROCHESTER")
    await board.advance(2 * MINUTE)
    assert alice.lines[:23] == streets
    alice.press(" ")
    await board.advance(MINUTE)
    assert clock(alice) == "7:02"


async def test_a_hurried_game_is_back_at_normal_speed_before_the_timers_fail(start_board):
    board = await start_board()
    board.seed(1)
    caller = await enter(await board.guest())
    assert "no timer is set" in await shows(board, caller, " ")
    caller.type("c5\r6\r7\r8\r9\r")
    await caller.sees("working")
    assert "4x" in await shows(board, caller, "enter", "+", "+")
    while clock(caller) != "7:59":
        await board.advance(4 * MOVE)
    assert ("Back to normal speed" in caller.text, "4x" in caller.text) == (True, False)
    await board.advance(MINUTE)
    assert clock(caller) == "8:00"


def test_a_click_works_a_light_and_few_changes_are_heard():
    with Playtest(DOOR) as board:
        ann = board.call("ann")
        ann.press("enter")
        ann.click(17, 7)
        assert "◄1►" in ann.text
        heard = len(ann.sounds)
        for _ in range(3):
            ann.click(17, 7)
        assert "▲1▼" in ann.text
        assert len(ann.sounds) == heard + 1
        board.advance((MOVES_A_CLICK + 0.5) * MOVE)
        ann.press("1")
        assert len(ann.sounds) == heard + 2
