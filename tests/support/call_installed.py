"""CI's call to an installed wheel: python -m tests.support.call_installed BBS FOLDER"""

import asyncio
import sys

from tests.support.process import serve

ART_AND_NO_MENU = r"\A(?![\s\S]*Main menu)(?:[^▀▄█░]*+[▀▄█░]){40}"


async def main(bbs, folder):
    check = await asyncio.create_subprocess_exec(bbs, "check", cwd=folder)
    assert await check.wait() == 0
    async with serve("board", (bbs,), cwd=folder) as served:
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
    print("The installed wheel answers, with its art and all five doors.")


asyncio.run(main(*sys.argv[1:]))
