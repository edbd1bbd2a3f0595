import re

from safecracker import DOOR, FEWEST, OPEN

from bbs.doors.testing import Playtest


def test_halving_the_range_cracks_it_in_ten_tries():
    with Playtest(DOOR) as board:
        ann = board.call("ann")
        ann.press("enter")
        while "cracked it" not in ann.text:
            low, high = re.search(r"between (\d+) and (\d+)", ann.text).groups()
            ann.type(f"{(int(low) + int(high)) // 2}\n")
        assert OPEN in ann.sounds
        assert board.leaders(FEWEST)[0].score <= 10
