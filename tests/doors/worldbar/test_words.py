"""The description, the commands and the questions, on positions that are set by hand."""

import re
from dataclasses import dataclass, field, replace

import pytest

from bbs.ansi import Command, Key
from bbs.doors.kit import Dice
from bbs.doors.worldbar import view
from bbs.doors.worldbar.play import keys
from bbs.doors.worldbar.pointer import Pointer
from bbs.doors.worldbar.rules import CLASSIC, FULL, Seating
from bbs.doors.worldbar.view.words.names import spelled_out
from bbs.ui import Choices, Medium
from bbs.ui.content import each_block
from bbs.ui.plain import plain_lines
from tests.doors.worldbar.positions import THREE_ITALIANS, game, guests, played

AN_ITALIAN_COUPLE = {(0, 3): "ITAm", (1, 4): "ITAw"}


@dataclass
class Waiter:
    """The first waiter's side of one turn."""

    position: object
    coached: bool = False
    medium: Medium = Medium.LINES
    heard: list = field(default_factory=list)

    def __post_init__(self):
        self.pointer = Pointer(self.position.turn(), coached=self.coached)

    def say(self, text):
        self.heard.append(text)

    @property
    def scene(self):
        names = ["alice", "bob", "carol", "dave"][: len(self.position.waiters)]
        return view.Scene(
            game=self.position,
            turn=self.pointer.turn,
            staff=[view.Staff(name) for name in names],
            viewer=self.position.serving,
            pointer=self.pointer,
        )

    @property
    def content(self):
        return view.describe(self.scene, self.medium)

    @property
    def text(self):
        return "\n".join(plain_lines(self.content))

    @property
    def commands(self):
        lists = (block.items for block in each_block(self.content) if isinstance(block, Choices))
        return [choice.command for items in lists for choice in items if choice.command]

    def type(self, line):
        self.heard = []
        key = Key(line) if len(line) == 1 or line in ("enter", "down") else Command(line)
        if not keys.answer(self, self.scene, key):
            keys.press(self, self.pointer, key, 0)
        return "\n".join(self.heard)


def kind_of(move):
    """Chairs at the same tables play alike."""
    return (move.card, move.chair.tables, move.country) if isinstance(move, Seating) else move


def offered_moves(waiter, card):
    waiter.type(str(card + 1))
    lines = waiter.commands
    if waiter.pointer.picking_country:
        lines = [line for country in lines for line in (waiter.type(country), *waiter.commands)]
    for line in filter(None, lines):
        fresh = Waiter(waiter.position)
        fresh.type(line)
        yield fresh.pointer.turn.served[0].move


@pytest.mark.parametrize(("seed", "rules"), [(1, FULL), (2, CLASSIC)])
def test_the_choices_are_the_legal_moves_and_each_command_makes_its_move(seed, rules):
    for position in list(played(seed, rules))[:-1:7]:
        waiter = Waiter(position)
        cards = range(len(position.turn().hand))
        offered = [kind_of(move) for card in cards for move in offered_moves(waiter, card)]
        legal = {kind_of(turn.served[0].move) for turn in position.turn().endings()}
        assert len(offered) == len(legal)
        assert set(offered) == legal


@pytest.mark.parametrize("medium", [Medium.HTML, Medium.LINES])
def test_a_chairs_pay_is_told_only_with_the_coach(medium):
    position = game("ITAm GERw", "CUBm", seated=THREE_ITALIANS)
    for coached in False, True:
        waiter = Waiter(position, coached, medium)
        waiter.type("1")
        told = waiter.type("hand") + waiter.type("guest 1") + waiter.text
        assert ("pays 8" in told) == coached


def test_the_order_of_the_queue_is_told_only_in_an_endgame():
    position = replace(game("ITAm", "CUBm"), outside=guests("TURw INDm ESPw"))
    shuffled = replace(position, outside=guests("GERm FRAw USAm"))
    first, second = Waiter(position, medium=Medium.HTML), Waiter(shuffled, medium=Medium.HTML)
    assert first.text == second.text
    assert first.type("queue") == second.type("queue")
    endgame = Waiter(replace(position, turns_left=3))
    assert "next first: Spain woman, India man, Turkey woman." in endgame.type("queue")


def test_the_floor_is_told_by_table_chair_and_guest():
    waiter = Waiter(game("ITAw ITAm", "CUBm ***w", seated=THREE_ITALIANS, bar=5))
    assert waiter.type("table ita1").split("\n") == [
        "Italy 1: a man and two women. Needs a man. 8 if all Italy.",
        "Chair 2: a man from Italy.",
        "Chair 8, shared with Africa 1: a woman from Italy.",
        "Chair 9, shared with Italy 2: a woman from Italy.",
        "Chair 15, shared with Great Britain 1: empty.",
    ]
    assert waiter.type("chair 8") == "Chair 8, at Africa 1 and Italy 1: a woman from Italy."
    assert "Africa 1: a woman. Needs a man. No bonus here." in waiter.type("floor")
    assert "Not chair 15. Keep it mixed: that would put one man" in waiter.type("guest 1")
    assert waiter.type("hands") == "bob holds: Cuba man, free woman."
    assert waiter.type("bar").startswith("The bar has 15 stools left. The next costs 2.")
    assert not waiter.pointer.turn.served


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("seat", "a guest's number and then a chair's"),
        ("seat 1 15", "by number: 2 or 3"),
        ("seat 2 15", "Chair 15 is taken."),
        ("seat 2 69", "from 1 to 68"),
        ("seat 2 ²", "from 1 to 68"),
        ("seat 3 8", "after the chair: Africa or Italy"),
        ("seat 3 8 i", "Name a country"),
        ("bar x", "by number"),
        ("as italy", "Only a free guest"),
        ("table", "Name a country"),
        ("table italy 3", "Name a country"),
        ("5", "by number: 2 or 3"),
        ("enter", "Pick one of your guests"),
        ("down", "Pick one of your guests"),
    ],
)
def test_a_slip_is_explained_and_leaves_the_turn_as_it_was(line, reason):
    waiter = Waiter(game("ITAm ITAw ***w", "CUBm", seated=AN_ITALIAN_COUPLE))
    assert waiter.type("seat 1 15").endswith("for 3. Score 3.")
    assert reason in waiter.type(line)
    assert len(waiter.pointer.turn.served) == 1
    assert not waiter.pointer.done


def test_a_broken_rule_is_named_and_takes_the_turn_back():
    waiter = Waiter(game("ITAm ITAm ITAw", "CUBm", seated=AN_ITALIAN_COUPLE))
    waiter.type("seat 1 15")
    told = waiter.type("seat 2 8")
    assert "three men and one woman at the Italy table. Your turn is taken back." in told
    assert not waiter.pointer.turn.served


def after_playing(position, line):
    """The same waiter, alone, in their next turn."""
    waiter = Waiter(position)
    waiter.type(line)
    return Waiter(position.after(waiter.pointer.turn))


@pytest.mark.parametrize(("newcomer", "is_told"), [("CUBm", True), ("CUBw", False)])
def test_a_newcomer_who_is_just_like_the_guest_who_left_is_announced(newcomer, is_told):
    position = replace(game("ITAm CUBm"), outside=guests(f"{newcomer} " * 9))
    assert ("Another Cuba man is now guest 2." in after_playing(position, "bar 2").text) == is_told


def test_a_hand_that_shrinks_says_so():
    position = replace(game("ITAm GERw CUBm", seated=THREE_ITALIANS), outside=guests("TURw " * 9))
    assert "down to" not in after_playing(position, "bar 1").text
    assert "down to 2 guests, numbered from 1.\nGuest 1: Germany" in (
        after_playing(position, "seat 1 15").text
    )


def test_a_swap_that_is_offered_says_what_to_type():
    games = (played(seed, FULL) for seed in range(1, 9))
    waiters = (Waiter(each) for positions in games for each in positions if not each.ending)
    waiter = next(each for each in waiters if "can swap" in each.text)
    line = re.search(r"for a free guest: type (swap \d \d+)", waiter.text)[1]
    assert waiter.type(line).startswith("You swapped")


def test_no_line_makes_the_game_fail():
    dice = Dice(1)
    words = ["", "0", "1", "2", "14", "68", "99", "italy", "gbr", "great britain 2", "{R}", "-1"]
    usages = [each.usage for each in view.bindings(Waiter(game("ITAm", "CUBm")).scene)]
    names = [usage.split()[0] for usage in usages if usage]
    for position in list(played(3, waiters=3))[:-1:5]:
        waiter = Waiter(position)
        for _ in range(30):
            line = " ".join([dice.choice(names), dice.choice(words), dice.choice(words)])
            assert waiter.type(line) or line.startswith(("as", "guest")), line
            if waiter.pointer.done:
                break


def test_codes_are_spelled_out():
    assert spelled_out("A one-country turn scores -8.") == "A one-country turn scores minus 8."
    assert spelled_out("ITAm and ***w. USRw at the GBR table") == (
        "A man from Italy and a free woman. A woman from Russia at the Great Britain table"
    )
