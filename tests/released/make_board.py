"""Makes a small board with every kind of stored thing in it, by calling the real doors.

    python -m tests.released.make_board tests/released/NAME

Run it at each release that stores something new. The folders made earlier are never changed.
"""

import asyncio
import sys
from pathlib import Path

import asyncssh

from bbs.board.play.matches.lobby import Lobby
from bbs.doors.rush_hour import maps
from tests.support.board import BoardUnderTest

SETTINGS = """[board]
name = "Old Faithful"
time_zone = "America/New_York"

[limits]
nodes = 20

[doors.quake]
temp1 = 216
maps = ["vault", "mint"]
"""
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


async def be_callers(board):
    alice, bob = await board.member("alice"), await board.member("bob", ssh=True)
    key = asyncssh.generate_private_key("ssh-ed25519").export_public_key().decode().strip()
    await play(board, alice, "\x07", f"sk\r{key}\r")
    await play(board, alice, "1\r12345", 40)
    await play(board, alice, "1e", "s" + "\x1b[C" * 6)
    await play(board, alice, "4\ra1b1a2", 1)
    await play(board, alice, "4d", 4)
    await play(board, alice, "3\r", 1, "`bind x cashbox\r`", 1)
    await play(board, alice, "5\r\rforward\rforward\rforward", 2, "\x12", 8)
    await play(board, bob, "5\r\rforward 3", 2, "\x12", 8)
    await play(board, alice, "5\r\rforward 77")
    await play(board, alice, "5m", "x")
    await play(board, alice, "owFirst!\r")
    await play(board, bob, "om")
    await play(board, alice, "cWill it keep?\r")
    await play(board, alice, "pw\rCopenhagen\rGreetings from the past\ry", 1)
    for caller in alice, bob:
        caller.type("2\r")
        await board.settle()
    while board.inner.parts[Lobby].matches:
        for caller in alice, bob:
            caller.press("enter")
        await board.advance(1)
    await play(board, bob)
    await play(board, alice)


async def be_sysop(board, scratch):
    town = (Path(maps.__file__).parent / "stock/parkway.map").read_text()
    files = {
        "kept.txt": TRACK.format(title="Kept track", below="--"),
        "waiting.txt": TRACK.format(title="Waiting track", below="<>"),
        "town.map": town.replace("Parkway", "Old Town").replace("7:30", "7:31"),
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
        ("users", "promote", "bob"),
    ]:
        result = await board.command(*words, stdin="Old words")
        assert result.exit_code == 0, (words, result.output)
    board.clock.jump(86400)
    assert (await board.command("bulletin", "run")).exit_code == 0
    for name in files:
        (scratch / name).unlink()


async def main(folder):
    for name, text in {
        "bbs.toml": SETTINGS,
        "art/welcome.ans": "\x1b[1;33mOld art\r\n",
        "doors/quake/maps/vault.txt": ARENA,
    }.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    board = await BoardUnderTest(folder).start()
    await be_callers(board)
    await board.stop()
    await be_sysop(board, folder)
    await board.start()
    await play(board, await board.member("alice"), "4yy", 4)
    await board.stop()
    # Private keys don't belong in a repository, and a board makes new ones.
    for path in [*folder.glob("ssh_host_*"), board.data.lock]:
        path.unlink()


if __name__ == "__main__":
    Path(sys.argv[1]).mkdir()
    asyncio.run(main(Path(sys.argv[1]).resolve()))
