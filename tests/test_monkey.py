"""Seeded random keys on every screen. Nothing may raise, and Ctrl+X must always lead out."""

import os
import random

import pytest

from bbs.doors.kit import Dice
from tests.support.board import MENU

BURSTS = int(os.environ.get("BBS_MONKEY_BURSTS", "60"))
NAMED = ["enter"] * 6 + ["up", "down", "left", "right", "space"] * 3
NAMED += ["tab", "backspace", "delete", "home", "end", "pgup", "pgdn", "f1", "f2", "f3", "f4", "f5"]
NAMED += ["f8", "ctrl+g", "ctrl+l", "ctrl+o", "ctrl+r", "ctrl+t", "ctrl+u", "ctrl+z"]
KEYS = [*NAMED, *"abcdefghijklmnoprstuvwxyz0123456789" * 2, *"q?+-=`~!#;%'\"{}é░AZ"]

DOOR_KEYS = {"1": "\rpmceyh", "2": "\rly", "3": "\rl", "4": "\rdy", "5": "\rtmuy"}
STARTS = [door + key for door, keys in DOOR_KEYS.items() for key in keys] + list("hbpdcwosntme")


async def furnish(board):
    """Something on every page, so that the keys have rows to act on."""
    regular = await board.member("regular")
    regular.type("owHello\rqcA comment\rpw\rParis\r\rWish you were here\ry")
    regular.press("ctrl+x", *"4\ney\n", "ctrl+x", "1", "enter")
    await board.settle()
    await board.command("donations", "plea", "-", stdin="Please give.")
    await board.command("donations", "add", "5", "--handle", "regular")
    await board.command("bulletin", "run", "--date", board.inner.calendar.today())
    await board.advance(1)


async def bash_keys(board, caller, dice):
    keys = [dice.choice(KEYS) for _ in range(dice.between(1, 12))]
    # Esc is followed by a key that can't start a sequence, so that nothing waits on the wire.
    caller.press(*keys, *["esc", "x"] * dice.chance(0.15))
    await board.advance(dice.choice([0, 0, 0.1, 0.4, 1.5]))


@pytest.mark.parametrize("start", STARTS)
async def test_a_caller_can_break_nothing_and_always_gets_out(board, start):
    dice = Dice(random.Random(start + os.environ.get("BBS_MONKEY_SEED", "")).getrandbits(63))
    await furnish(board)
    caller = await board.member("monkey")
    for _ in range(BURSTS):
        node = board.inner.nodes.of_member(2)
        if node is None:
            caller = await board.member("monkey")
        if node is None or node.display.activity == MENU or dice.chance(0.03):
            caller.press("ctrl+x", "ctrl+x", *start)
        await bash_keys(board, caller, dice)
    if node := board.inner.nodes.of_member(2):
        # A transfer that nobody answers has the line until it times out.
        for _ in range(30):
            await board.skip(10 * node.display.occupied)
        caller.press("ctrl+x", "ctrl+x")
        await board.settle()
        assert (node.display.activity, node.display.door) == (MENU, None)


@pytest.mark.parametrize("start", "ubsgcpdrnoal")
async def test_a_sysop_can_break_nothing_and_always_gets_out(board, start):
    dice = Dice(random.Random(start + os.environ.get("BBS_MONKEY_SEED", "")).getrandbits(63))
    await furnish(board)
    console = await board.console()
    for burst in range(BURSTS):
        if console.hung_up:
            console = await board.console()
        if burst % 6 == 0:
            console.press("ctrl+x", start)
        await bash_keys(board, console, dice)
    console.press("ctrl+x")
    await (await board.console() if console.hung_up else console).sees("Nodes: ")
