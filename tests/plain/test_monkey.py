"""Seeded lines on every page. Nothing may raise or send an escape, and /menu must lead out."""

import os
import random

import pytest

from bbs.doors.kit import Dice
from tests.endurance.test_monkey import BURSTS, CONSOLE_STARTS, STARTS, furnish, node_of_monkey
from tests.support.board import MENU

WORDS = ["", "", "", " ", "?", "look", "help", "more", "back", "tab", "up", "right", "y", "n", "."]
WORDS += ["/look", "/back", "/clear", "/reply", "/", "//", "width 7", "pick 2", "2 d", "0", "99"]
WORDS += ["\x1b[31mred", "\t", "é░\u202e", "²", "x" * 300, "{Y}", "a1", "ctrl+l", "ctrl+g", "f2"]
ARGUMENTS = ["1", "2", "3", "9", "0", "-1", "a", "b2", "c4", "1,1", "forward", "²", "9" * 30]


def some_line(node, dice):
    """Mostly what the page offers, so that the monkey gets somewhere."""
    bindings = [binding for binding in node.bindings if binding.keys]
    if not bindings or dice.chance(0.4):
        return dice.choice(WORDS)
    binding = dice.choice(bindings)
    mark = dice.choice(["", "/"])
    if binding.usage:
        arguments = [dice.choice(ARGUMENTS) for _ in range(dice.below(3))]
        return mark + " ".join([binding.usage.split()[0], *arguments])
    return mark + dice.choice([binding.label, *binding.names, str(dice.between(1, 4))])


async def bash_lines(board, start, first_lines):
    dice = Dice(random.Random(start + os.environ.get("BBS_MONKEY_SEED", "")).getrandbits(63))
    for _ in range(BURSTS):
        if (node := node_of_monkey(board)) is None:
            caller = await board.plain("monkey")
        if node is None or node.display.activity == MENU or dice.chance(0.03):
            await caller.enter("/menu", "/menu", *first_lines)
        node = node_of_monkey(board)
        if node.display.activity == "Settings":
            # One of its rows turns plain text off.
            await caller.enter(dice.choice("stcviorwbampkn?"))
        else:
            await caller.enter(*(some_line(node, dice) for _ in range(dice.choice([1, 1, 1, 3]))))
        await board.advance(dice.choice([0, 0, 0, 1.5]))
    if node := node_of_monkey(board):
        await caller.enter("/menu", "/menu")
        await board.until(lambda: not node.keys.waiting)
        assert (node.display.activity, node.display.door) == (MENU, None)


@pytest.mark.parametrize("start", STARTS)
async def test_a_caller_in_lines_can_break_nothing_and_always_gets_out(board, start):
    await furnish(board)
    await bash_lines(board, start, [key.strip("\r") for key in start])


@pytest.mark.parametrize("start", CONSOLE_STARTS)
async def test_nor_can_a_sysop(start_board, start):
    board = await start_board("[network]\nsysop_over_telnet = true")
    await furnish(board)
    await board.add_member("monkey", sysop=True)
    await bash_lines(board, start, ["!", start])
