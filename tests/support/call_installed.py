"""CI's call to an installed wheel: python -m tests.support.call_installed BBS FOLDER"""

import asyncio
import re
import sys
from pathlib import Path

import aiohttp

from tests.support.process import serve

ART_AND_NO_MENU = r"\A(?![\s\S]*Main menu)(?:[^▀▄█░]*+[▀▄█░]){40}"


async def read_the_site(url):
    """The front page, and everything that it loads or leads to."""
    async with aiohttp.ClientSession(url, raise_for_status=True) as session:
        front = await (await session.get("/")).text()
        for path in set(re.findall('(?:href|src)="(/[^"]*)', front)):
            assert await (await session.get(path)).read()


def check_files(bbs):
    (installed,) = Path(bbs).parents[1].glob("lib/*/site-packages")
    ours = [path for path in Path("bbs").rglob("*.*") if "__pycache__" not in path.parts]
    assert not [path for path in ours if not (installed / path).is_file()]


async def main(bbs, folder):
    check = await asyncio.create_subprocess_exec(bbs, "check", cwd=folder)
    assert await check.wait() == 0
    async with serve("board", (bbs,), ("--web-port", "0"), cwd=folder) as served:
        await read_the_site(re.search(r"http://\S+", served.announcement)[0])
        caller = await served.call()
        caller.type("guest\r")
        for key in "12345PDB":
            await caller.sees("Main menu")
            caller.type(key)
            await caller.sees(ART_AND_NO_MENU)
            if key.isdigit():
                await caller.sees("Enter play  ")
                caller.press("enter")
                await caller.sees(r"\A(?![\s\S]*Enter play  )")
                assert "went wrong" not in caller.text, caller.text
            caller.press("ctrl+x", "ctrl+x")
        served.process.terminate()
        assert await served.process.wait() == 0
    print("The installed wheel answers, with its site, its art and all five doors.")


check_files(sys.argv[1])
asyncio.run(main(*sys.argv[1:]))
