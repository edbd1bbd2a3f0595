"""Make the README's picture by calling a real board. Needs ansilove.

python -m scripts.pictures
"""

import asyncio
from pathlib import Path

from bbs.ansi import Screen
from bbs.ansi.art.reader import Reader
from scripts.benches import rig
from scripts.benches.client import SYNCTERM, Client
from scripts.benches.rig import PASSWORD
from scripts.png import save_png

_TARGET = Path(__file__).resolve().parent.parent / "docs" / "latchkey.png"
_LEAVE = "\x18\x18"
_SOLUTION = "\rforward\rforward\rforward"

# For each picture, what to type and how many seconds to wait after it.
_SCENES: list[list[tuple[str, float]]] = [
    [("", 0.5)],
    [(f"user0\r{PASSWORD}\r1\r1", 2), ("135", 3)],
    [(f"{_LEAVE}2\r\r", 1), *[("\r", 0.4)] * 70],
    [(f"{_LEAVE}3\r", 1), *[(key, 0.8) for key in "dsdwalsdjwd"]],
    [(f"{_LEAVE}4\r", 0.5), ("a1b1a2b2a3c1b3", 5)],
    [(f"{_LEAVE}5\r{_SOLUTION}", 1)],
]


class _Viewer(Client):
    def __init__(self) -> None:
        super().__init__()
        self.reader = Reader()

    def data_received(self, data: bytes, datatype: object = None) -> None:
        self.reader.feed(data)


async def main() -> None:
    sheet = Screen(2 * 80 + 2, 3 * 24 + 2)
    async with rig.board(1) as board:
        loop = asyncio.get_running_loop()
        _, viewer = await loop.create_connection(_Viewer, "127.0.0.1", board.telnet_port)
        viewer.send(SYNCTERM)
        for number, scene in enumerate(_SCENES):
            for keys, seconds in scene:
                viewer.send(keys.encode())
                await asyncio.sleep(seconds)
            sheet.paste(viewer.reader.screen, number % 2 * 82, number // 2 * 25)
        viewer.drop()
    save_png(sheet, _TARGET)


if __name__ == "__main__":
    asyncio.run(main())
