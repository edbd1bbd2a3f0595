"""Makes a small board with every kind of stored thing in it, by calling the real doors.

    python -m tests.released.make_board tests/released/NAME

Run it at each release that stores something new. The folders made earlier are never changed.
"""

import asyncio
import sys
from datetime import timedelta
from pathlib import Path

import aiohttp
import asyncssh

from bbs.board.services.seeds import daily_seed
from bbs.doors.digibot.daily import challenge_on
from bbs.doors.kit import at_once
from bbs.doors.rush_hour import maps
from bbs.doors.testing.clock import NOON, ManualClock
from bbs.doors.testing.settling import SettlingLoop
from bbs.store import texts
from bbs.store.games import house
from tests.board.test_requests import forget
from tests.doors.quake.burglary.homestead import ROB_THE_BARE_HOUSE
from tests.doors.quake.street.test_calls import go_in, past_the_briefing, run
from tests.doors.worldbar.calling import is_choosing
from tests.support.board import MENU, BoardUnderTest
from tests.support.faults import DAY, night_is_over
from tests.support.rlogin import dial_rlogin
from tests.web.client import Site
from tests.web.test_signin import Browser

SETTINGS = """[board]
name = "Old Faithful"
time_zone = "America/New_York"

[network]
rlogin_port = 0
web_port = 0

[nightly]
backups = 0

[theme]
name = "ember"

[phrases]
doormat = "In the old hall"

[boards.XA]
name = "Xanadu"
addresses = ["127.0.0.1"]
secret = "old secret"

[limits]
nodes = 20

[doors.quake]
temp1 = 216
maps = ["vault", "mint"]

[doors.dungeon]
command = ["sh", "-c", "(echo Conan 500; echo Thief 900) > top.txt; echo Hail, $0", "{handle}"]
folder = "doors/dungeon"
trusted = true
score_list = "top.txt"
score_pattern = '(?P<name>\\w+) (?P<score>\\d+)'

[doors.maze]
command = ["sh", "-c", "echo $0 70 >> games.log; echo Lost | tee $HOME/diary", "{handle}"]
folder = "doors/maze"
trusted = true
score_log = "games.log"
score_pattern = '(?P<name>\\w+) (?P<score>\\d+)'
score_handles = true
"""
DAYS_BEFORE = 5
"""It begins on the Friday before, so that a week has ended and no house is new."""
ARENA = "title: The Vault\n\n" + "\n".join(
    [
        "#" * 16,
        "#@..s..##..h..@#",
        "#.##...7....##.#",
        "#.%%#.~~~~.#%%.#",
        "#@..H......n..@#",
        "#" * 16,
    ]
)
TRACK = """Title: {title}
Description: Straight on.
Start: 1,1 E
| XX | XX | XX | XX | XX |
| XX | -- | -- | FE | XX |
| XX | {below} | -- | -- | XX |
| XX | XX | XX | XX | XX |
Solution:
forward 2
"""


async def play(board, caller, *steps):
    """A number is seconds to wait, and a string is typed. Then back to the menu."""
    for step in steps:
        await board.advance(step) if isinstance(step, int) else caller.type(step)
    caller.press("ctrl+x", "ctrl+x")
    await board.advance(1)


async def serve_a_turn(board, caller):
    await board.advance(5)
    while is_choosing(caller):
        caller.press("enter")
        await board.settle()
    await play(board, caller)


async def win_gold(board, caller):
    today = board.inner.calendar.today()
    seed = daily_seed(await board.store.write(texts.secret), today, "digibot")
    caller.type("5yy")
    await caller.sees("Test runs are free")
    caller.press("enter")
    await caller.sees("Statements 0")
    caller.paste(at_once(challenge_on(today).make(seed)).puzzle.solution)
    caller.press("f5", *"+++")
    await board.advance(1)
    await caller.sees("hand it in")
    await play(board, caller, "\r", 1)


async def live_the_week_before(board):
    for handle in "alice", "bob":
        caller = await board.member(handle)
        await win_gold(board, caller)
        await play(board, caller, "k", 1, "\r", 1)
        caller.type("gy")
        await caller.is_hung_up_on()
    await board.skip((NOON - board.clock.now()).total_seconds())
    await night_is_over(board)


async def rob_and_build(board, alice, bob):
    # News has to leave the bottom row, where the keys are looked for.
    await board.advance(30)
    bob.type("k")
    await bob.sees("raid: ")
    await go_in(bob)
    await past_the_briefing(board, bob)
    await run(board, bob, ROB_THE_BARE_HOUSE)
    await bob.sees("the richer")
    await play(board, bob)
    await win_gold(board, alice)
    alice.type("k")
    await alice.sees("While you were out")
    alice.type("\rs")
    await alice.sees("bought")
    await play(board, alice)


async def play_outside_doors(board, alice, bob):
    leaver = await board.member("leaver")
    for caller, number in (alice, "6"), (alice, "7"), (leaver, "6"):
        caller.type(f"{number}\r")
        await caller.sees("The door has closed")
        await play(board, caller)


async def stay_signed_in(board):
    async with aiohttp.ClientSession() as session:
        browser = Browser(site := Site(board, session))
        await browser.log_in("alice", stay="on")
        await site.drop(await browser.call(sees="alice"))


async def leave_games_half_played(board, alice, bob):
    key = asyncssh.generate_private_key("ssh-ed25519").export_public_key().decode().strip()
    await play(board, alice, "\x07", f"sk\r{key}\r")
    await play(board, alice, "1\r12345", 40)
    await play(board, alice, "1e", "s" + "\x1b[C" * 6)
    await play(board, alice, "4\ra1b1a2", 1)
    await play(board, alice, "4d", 4)
    await play(board, alice, "4s", 1, "\r", 1, "\r", 5)
    await play(board, alice, "1k", 1, "\r", 20)
    alice.type("2o\r")
    await serve_a_turn(board, alice)
    await play(board, alice, "3\r", 1, "`bind x cashbox\r`", 1)
    await play(board, alice, "5\r\rforward\rforward\rforward", 2, "\x12", 8)
    await play(board, bob, "5\r\rforward 3", 2, "\x12", 8)
    await play(board, alice, "5\r\rforward 77")
    await play(board, alice, "5m", "x")


async def leave_messages(board, alice, bob):
    await play(board, alice, "aAnybody home?\r")
    await play(board, bob, "lw\r", 1, "Dear alice\t", 1, "y", 1)
    await play(board, bob, "mfalice\r", 1, "s\r", 1)
    await play(board, alice, "owFirst!\r")
    await play(board, alice, "cWill it keep?\t", 1, "y", 1)
    await play(board, alice, "pw\rCopenhagen\rGreetings from the past\ry", 1)


async def play_each_other(board, alice, bob):
    for caller, keys in (alice, "2lo"), (bob, "2\r"):
        caller.type(keys)
        await board.settle()
    while board.inner.lobby.matches:
        for caller in alice, bob:
            caller.press("enter")
        await board.advance(1)
    await play(board, bob)
    await play(board, alice)
    # By post: one game that bob resigns, and one that waits for alice.
    for resigning in True, False:
        bob.type("2pc\r\r")
        await serve_a_turn(board, bob)
        if resigning:
            alice.type("y")
            await serve_a_turn(board, alice)
            await play(board, bob, "2p", 1, "dy", 1)


async def be_callers(board):
    alice = await board.member("alice")
    bob = await board.member("bob", ssh=True)
    await rob_and_build(board, alice, bob)
    for part in leave_games_half_played, leave_messages, play_each_other, play_outside_doors:
        await part(board, alice, bob)
    await play(board, bob, "om", 1, "y", 1)
    visitor = await dial_rlogin(board, "old secret", "Amy Lee")
    await visitor.sees(MENU)
    await play(board, visitor, "5\r\rforward 3", 2, "\x12", 8)
    await board.advance(30)
    await stay_signed_in(board)


async def let_the_house_play_a_round(board):
    """In Worldbar, whose replays are the smallest."""
    others = [name for name in board.inner.catalog.doors if name != "worldbar"]
    for name in others:
        await board.command("doors", "close", name)
    board.data.settings.write_text(SETTINGS.replace("[board]", "[board]\nhouse = true"))
    await board.start()
    await board.skip(3)
    while not await board.store.read(house.played_tables):  # noqa: ASYNC110
        await asyncio.sleep(0.05)
    await board.stop()
    board.data.settings.write_text(SETTINGS)
    for name in others:
        await board.command("doors", "open", name)


async def be_sysop(board, scratch):
    town = (Path(maps.__file__).parent / "stock/parkway.map").read_text()
    files = {
        "kept.txt": TRACK.format(title="Kept track", below="--"),
        "waiting.txt": TRACK.format(title="Waiting track", below="<>"),
        "town.map": town.replace("Parkway", "Old Town").replace("7:30", "7:31"),
        "members.csv": "Handle,Level\nDark Knight,60\n",
        "gifts.csv": "Date,Name,Amount\n2026-03-01,A Friend,$12.50\n",
    }
    for name, text in files.items():
        (scratch / name).write_text(text)
    for words in [
        ("tracks", "import", scratch / "kept.txt", "--approve", "--author", "alice"),
        ("tracks", "import", scratch / "waiting.txt", "--author", "bob"),
        ("maps", "import", scratch / "town.map", "--approve", "--author", "alice"),
        ("postcards", "approve", 1),
        ("postcards", "reply", 1, "Thank you"),
        ("donations", "plea", "-"),
        ("donations", "add", 5, "--handle", "alice", "--public"),
        ("donations", "import", scratch / "gifts.csv"),
        ("news", "set", "-"),
        ("comments", "answer", 1, "It will."),
        ("bans", "add", "203.0.113.0/24", "--reason", "noise"),
        ("doors", "cap", "zombie", 3),
        ("doors", "level", "alice", 100),
        ("doors", "strike", "dungeon", "Thief"),
        ("users", "delete", "leaver", "--yes"),
        ("users", "import", scratch / "members.csv", "--yes"),
        ("users", "promote", "bob"),
    ]:
        result = await board.command(*words, stdin="Old words")
        assert result.exit_code == 0, (words, result.output)
    board.clock.jump(DAY)
    assert (await board.command("bulletin", "run")).exit_code == 0
    for name in files:
        (scratch / name).unlink()


async def be_interrupted(board):
    """The board stops with a daily begun, a live match under way and a request unanswered."""
    alice = await board.member("alice")
    await play(board, alice, "4yy", 4)
    await forget(board, "alice")
    for caller, keys in (alice, "2lo"), (await board.member("bob", ssh=True), "2\r"):
        caller.type(keys)
        await board.settle()
    alice.press("enter")
    await alice.sees(r"\d+ outside")
    await board.advance(1)
    await board.stop()


async def main(folder):
    for name, text in {
        "bbs.toml": SETTINGS,
        "art/welcome.ans": "\x1b[1;33mOld art\r\n",
        "bulletins/1-old-rules.txt": "Be kind.\n",
        "doors/quake/maps/vault.txt": ARENA,
        "doors/dungeon/top.txt": "",
        "doors/maze/games.log": "",
    }.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    board = await BoardUnderTest(folder, ManualClock(NOON - timedelta(DAYS_BEFORE))).start()
    await live_the_week_before(board)
    await be_callers(board)
    await board.stop()
    await let_the_house_play_a_round(board)
    await be_sysop(board, folder)
    await board.start()
    await be_interrupted(board)
    # Private keys don't belong in a repository, and a board makes new ones.
    for path in [*folder.glob("ssh_host_*"), *folder.rglob("*.lock")]:
        path.unlink()


if __name__ == "__main__":
    Path(sys.argv[1]).mkdir()
    with asyncio.Runner(loop_factory=SettlingLoop) as runner:
        runner.run(main(Path(sys.argv[1]).resolve()))
