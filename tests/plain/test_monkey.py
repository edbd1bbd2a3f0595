"""Seeded lines on every page. Nothing may raise or send an escape, and /menu must lead out."""

import os
import random
import re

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


async def bash_lines(board, caller, first_lines):
    seed = "".join(first_lines) + os.environ.get("BBS_MONKEY_SEED", "")
    dice = Dice(random.Random(seed).getrandbits(63))
    for burst in range(BURSTS // 3):
        if not node_of_monkey(board):
            caller = await board.plain("monkey")
        if not (node := node_of_monkey(board)):
            # A sysop can shut themselves out.
            assert re.search("locked|banned|That is wrong", caller.text)
            return caller
        if not burst or node.display.activity == MENU:
            await caller.enter("/menu", "/menu", *first_lines)
        elif node.display.activity == "Settings":
            # One of its rows turns plain text off.
            await caller.enter(dice.choice("stcviorwbampkn?"))
        else:
            await caller.enter(some_line(node, dice))
        await board.advance(dice.choice([0, 0, 0, 1.5]))
    if node := node_of_monkey(board):
        await caller.enter("/menu", "/menu")
        await board.until(lambda: not node.keys.waiting)
        assert (node.display.activity, node.display.door) == (MENU, None)
    return caller


async def test_a_caller_in_lines_can_break_nothing_and_always_gets_out(board):
    await furnish(board)
    caller = None
    for start in STARTS:
        caller = await bash_lines(board, caller, [key.strip("\r") for key in start])


async def test_nor_can_a_sysop(start_board):
    board = await start_board("[network]\nsysop_over_telnet = true")
    await furnish(board)
    await board.add_member("monkey", sysop=True)
    caller = None
    for start in CONSOLE_STARTS:
        caller = await bash_lines(board, caller, ["!", start])
