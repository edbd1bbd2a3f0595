"""The maps that a board has: those that ship with the door, and the sysop's own."""

import re
from collections.abc import Callable
from pathlib import Path

from bbs.doors.kit import Refused
from bbs.doors.quake.maps.map_file import MAX_BYTES, read_map
from bbs.doors.quake.rules.level import Level

MAX_MAPS = 32

_NAME = re.compile(r"[a-z0-9_-]{1,20}")
_STOCK = Path(__file__).parent


def _load(path: Path) -> Level:
    name = path.stem.lower()
    if not _NAME.fullmatch(name):
        raise Refused("a map's file name is 1 to 20 letters, digits, '-' or '_', then .txt")
    try:
        with path.open("rb") as file:
            return read_map(name, file.read(MAX_BYTES + 1))
    except OSError as error:
        raise Refused(f"can't be read: {error.strerror}") from None


STOCK_MAPS = {name: _load(_STOCK / f"{name}.txt") for name in ("mint", "gulf", "crypt")}
LESSON_MAP = _load(_STOCK / "lesson.txt")


def map_files(folder: Path) -> list[Path]:
    """Hidden files, and the backups that editors leave, are nobody's maps."""
    return sorted(
        path
        for path in folder.glob("*")
        if path.is_file()
        and not path.name.startswith((".", "~"))
        and not path.name.endswith(("~", ".bak"))
    )


def all_maps(folder: Path, complain: Callable[[str], None]) -> dict[str, Level]:
    """The stock maps, then those in `folder`. A bad one is left out, with a complaint."""
    maps = dict(STOCK_MAPS)
    for path in map_files(folder):
        try:
            if path.suffix.lower() != ".txt":
                raise Refused("a map's file name ends in .txt")
            level = _load(path)
            if level.name in maps:
                raise Refused(f"there is already a map named {level.name}; rename the file")
            if len(maps) == MAX_MAPS:
                raise Refused(f"a board has at most {MAX_MAPS} maps")
        except Refused as refusal:
            complain(f"{path}: {refusal}")
        else:
            maps[level.name] = level
    return maps
