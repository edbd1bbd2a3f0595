"""The pictures and tiles in art/, each read once."""

from functools import cache
from pathlib import Path

from bbs.ansi import Screen, read_picture, read_tiles

FOLDER = Path(__file__).parent.parent / "art"
YARD = read_tiles((FOLDER / "yard.tiles").read_text("utf-8"))
LAND = read_tiles((FOLDER / "land.tiles").read_text("utf-8"))


@cache
def picture(name: str) -> Screen:
    """Shared by every caller, so paste from it and never draw on it."""
    return read_picture((FOLDER / f"{name}.pic").read_text("utf-8"))
