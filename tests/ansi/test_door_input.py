"""Clicks, key release and tunes, as a door meets them."""

import pytest

from bbs.ansi import Box, Click, Held, Picker, Released, Sound
from bbs.doors.kit import Door
from bbs.doors.testing import Playtest

TUNE = Sound("C4:125 G4:250")


@pytest.fixture
def game():
    got = []
    picker = Picker(5, 3)

    async def play(visit):
        visit.hints = "T tow  Left/Right turn  3 cars"
        visit.screen.releases = True
        visit.screen.target(Box(0, 0, 10, 5))
        visit.screen.target(Box(2, 2, 2, 1), "x")
        picker.target(visit.screen, Box(20, 0, 10, 3))
        async for key in visit.events():
            got.append(key)

    with Playtest(Door(name="toy", title="Toy", play=play, help=["Help"], tune=TUNE)) as board:
        player = board.call("Ann")
        player.press("enter")
        yield board, player, got, picker


def test_clicks_reach_a_door_only_on_its_targets(game):
    _, player, got, picker = game
    player.click(40, 10)
    player.click(9, 4, right=True)
    player.click(3, 2)
    assert got == ["click", "x"]
    assert isinstance(got[0], Click)
    assert (got[0].x, got[0].y, got[0].right) == (9, 4, True)
    player.click(22, 2)
    player.click(22, 2)
    assert got[2:] == ["click", "enter"]
    assert picker.index == 2


def test_each_hint_presses_its_key_and_a_dialog_covers_the_targets(game):
    _, player, got, _ = game
    row = player.text.splitlines()[23]
    for word in ("tow", "Left", "turn"):
        player.click(row.index(word), 23)
    player.press("?")
    assert "Help" in player.text
    player.click(3, 2)
    assert "Help" not in player.text
    assert got == ["t", "left", "right"]


def test_every_held_key_is_released_once(game):
    board, player, got, _ = game
    player.hold("W")
    player.release("w")
    player.release("w")
    assert [type(key) for key in got] == [Held, Released]
    assert got[1].key == "w"
    player.hold("a")
    player.press("?", "esc")
    player.press("?")
    player.release("a")
    player.press("esc")
    player.hold("d")
    player.drop()
    board.call("Ann")
    assert [key.key for key in got if isinstance(key, Released)] == ["w", "a", "d"]


def test_a_title_screen_plays_its_tune(game):
    assert TUNE in game[1].sounds
