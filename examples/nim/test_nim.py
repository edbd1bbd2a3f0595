import re

from nim import DOOR, LADDER, SECONDS_A_TURN, SNAP

from bbs.doors.testing import Playtest


def sit_down(board):
    ann = board.call("ann")
    bob = board.call("bob")
    ann.press("enter")
    bob.press("enter")
    ann.press("enter")
    return ann, bob


def sticks(player):
    return int(re.search(r"(\d+) stick", player.text)[1])


def test_whoever_is_left_the_last_stick_loses():
    with Playtest(DOOR) as board:
        ann, bob = sit_down(board)
        while sticks(ann):
            ann.press(str((sticks(ann) - 1) % 4 or 1))
            bob.press("1")
        assert "ann wins" in bob.text
        assert SNAP in ann.sounds
        assert [each.handle for each in board.leaders(LADDER)] == ["ann", "bob"]


def test_a_dropped_line_costs_a_stick_when_the_time_is_up():
    with Playtest(DOOR) as board:
        ann, bob = sit_down(board)
        before = sticks(bob)
        ann.drop()
        board.advance(SECONDS_A_TURN)
        assert "Your turn" in bob.text
        assert sticks(board.call("ann")) == before - 1
