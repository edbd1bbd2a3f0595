"""A door's author tries their game in plain text."""

from bbs.doors.kit import Door
from bbs.doors.testing import Playtest
from bbs.ui import Heading, Paragraph, command
from tests.support.doors import COUNTER


async def count(visit):
    total = 0
    visit.description = lambda: [Heading("Tally"), Paragraph(f"Total: {total}")]
    visit.bindings = [command("add NUMBER", "add to the total")]
    while True:
        if (key := await visit.key()) == "/add":
            total += int(key.rest)
            visit.say(f"You add {key.rest}.")


def test_a_line_player_is_told_only_what_changed():
    with Playtest(Door(name="tally", title="Tally", play=count)) as board:
        ann = board.call_plain("ann")
        assert "Enter play" in ann.text
        assert "Total: 0 Commands: add." in ann.enter("")
        assert ann.enter("add 2", "add 3") == "You add 2. Total: 2 > You add 3. Total: 5 >"
        ann.drop()
        assert "Tally Total: 5" in board.call_plain("ann").text


def test_a_door_that_describes_nothing_gives_its_lettering_and_not_its_clock():
    with Playtest(COUNTER) as board:
        ann = board.call_plain("ann")
        assert "count 0 ticks 0" in ann.enter("")
        board.advance(5)
        assert ann.read() == ""
        assert "count 1 ticks 10" in ann.enter("+")
