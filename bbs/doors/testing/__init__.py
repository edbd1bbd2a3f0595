"""Plays a door on a real board, with scripted keys and a clock that moves only when told to.

with Playtest(DOOR) as board:
    ann = board.call("ann")
    ann.press("enter")
    board.advance(5)
    assert "Score" in ann.text
"""

from bbs.doors.testing.playtest import LinePlayer, Player, Playtest

__all__ = ["LinePlayer", "Player", "Playtest"]
