"""Seeded keys and clicks on every screen. Nothing may raise, and Ctrl+X must always lead out."""

import os
import random

import pytest

from bbs.board.setup.catalog import installed_doors
from bbs.doors.kit import Dice
from bbs.feature_list import FEATURES
from tests.support.board import MENU
from tests.support.rlogin import RLOGIN, dial_rlogin

BURSTS = int(os.environ.get("BBS_MONKEY_BURSTS", "60"))
NAMED = ["enter"] * 6 + ["up", "down", "left", "right", "space"] * 3
NAMED += ["tab", "backspace", "delete", "home", "end", "pgup", "pgdn", "f1", "f2", "f3", "f4", "f5"]
NAMED += [
    "f8",
    "ctrl+b",
    "ctrl+g",
    "ctrl+l",
    "ctrl+p",
    "ctrl+o",
    "ctrl+r",
    "ctrl+t",
    "ctrl+u",
    "ctrl+z",
]
KEYS = [*NAMED, *"abcdefghijklmnoprstuvwxyz0123456789" * 2, *"q?+-=`~!#;%'\"{}é░AZ"]

DOORS = sorted(installed_doors([]).values(), key=lambda door: door.position)
STARTS = [
    f"{number}{key}"
    for number, door in enumerate(DOORS, 1)
    for key in ["\r", *(mode.key for mode in door.modes), *"l" * bool(door.matches), "y"]
]
MENU_KEYS = "tyvkhrmenbpdcwaloxs"
STARTS += MENU_KEYS
CONSOLE_STARTS = [*"ubga", *(page.key for feature in FEATURES for page in feature.console)]


async def test_the_monkey_starts_from_every_entry_that_features_add(board):
    assert sorted(MENU_KEYS) == sorted(entry.key for entry in board.inner.menu.entries)


SETTINGS = (
    f'{RLOGIN}[boards.XA]\nname = "Xanadu"\nsecret = "open sesame"\naddresses = ["127.0.0.7"]'
)
WAYS_IN = [
    lambda board: board.member("monkey", "syncterm fonts mouse release"),
    lambda board: board.member("monkey", "syncterm mouse", ssh=True),
    lambda board: board.member("monkey", "xterm kitty", size=(160, 50)),
    lambda board: board.member("monkey", "xterm", size=(80, 23)),
    lambda board: dial_rlogin(board, "open sesame", "monkey", source="127.0.0.7"),
]


def node_of_monkey(board):
    return next((n for n in board.inner.nodes if n.caller.handle.startswith("monkey")), None)


async def furnish(board):
    """Something on every page, so that the keys have rows to act on."""
    regular = await board.member("regular")
    regular.type("owHello\rqcA comment\rpw\rParis\r\rWish you were here\ry")
    regular.type("\x18aHello, room\r")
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
    if dice.chance(0.3):
        caller.click(dice.below(82), dice.below(25), dice.choice([0, 0, 0, 2, 64, 65]))
    await board.advance(dice.choice([0, 0, 0.1, 0.4, 1.5]))


@pytest.mark.parametrize("start", STARTS)
async def test_a_caller_can_break_nothing_and_always_gets_out(start_board, start):
    dice = Dice(random.Random(start + os.environ.get("BBS_MONKEY_SEED", "")).getrandbits(63))
    await furnish(board := await start_board(SETTINGS))
    call = dice.choice(WAYS_IN)
    for _ in range(BURSTS):
        if (node := node_of_monkey(board)) is None:
            caller = await call(board)
            await caller.sees(MENU)
        if node is None or node.display.activity == MENU or dice.chance(0.03):
            caller.press("ctrl+x", "ctrl+x", *start)
        await bash_keys(board, caller, dice)
    if node := node_of_monkey(board):
        # A transfer that nobody answers has the line until it times out.
        for _ in range(70):
            await board.skip(10 * node.display.occupied)
        caller.press("ctrl+x", "ctrl+x")
        await board.settle()
        # An earlier key may be waiting for a file, such as a replay.
        await board.until(lambda: not node.keys.waiting)
        assert (node.display.activity, node.display.door) == (MENU, None)


@pytest.mark.parametrize("start", CONSOLE_STARTS)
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
