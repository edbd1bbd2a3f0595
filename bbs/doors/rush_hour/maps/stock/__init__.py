"""The maps that ship with the game. Their titles name score tables, so they never change."""

from functools import cache
from pathlib import Path

MAPS = ("rochester", "one-way", "two-bridges", "stadium", "parkway")
CITY = "monroe-county"


@cache
def stock_source(name: str) -> str:
    return Path(__file__).with_name(f"{name}.map").read_text("utf-8")


def rochester() -> str:
    return stock_source(MAPS[0])
