"""Finds the pages by trying the keys that each declares, and then times them in each view.

A door's start is the key that leads from its title screen into a game. Games are not played on.
"""

from collections import deque
from collections.abc import Iterator
from typing import NamedTuple

from bbs.board.node.node import Node
from bbs.ui import Page
from bbs.ui.bindings import key_called
from bbs.ui.content import choices_in
from scripts.benches.waits.boards import OUTSIDE
from scripts.benches.waits.callers import Caller, InCells, InHtml, InLines, can_press
from scripts.benches.waits.meter import REPEATS, Cost, MeteredBoard

Keys = tuple[str, ...]

_CONSOLE = "!"
_WINDOWS_IN_PLAY = (("1", "p", " "), ("1", "p", "d"), ("1", "p", "v"), ("1", "e", "t"))
"""Rush Hour's, which no page leads to."""
_MAX_KEYS_OF_A_BINDING = 6
_SHUNNED = {
    # These end the call, open the console out of its turn, or can't be taken back.
    *(("_MainMenu", "g"), ("_MainMenu", _CONSOLE), ("Today", _CONSOLE), ("_Confirmation", "y")),
    # This depends on where the highlight was left, and every entry has a key of its own.
    ("_MainMenu", "enter"),
    # These lend the line to ZMODEM.
    *(("_MapChooser", "d"), ("Shelf", "d"), ("_UploadScreen", "z")),
}


class Way(NamedTuple):
    """The keys from the main menu to a page, and what the last of them cost the first time."""

    keys: Keys
    first_cost: Cost


class Map(NamedTuple):
    ways: dict[str, Way]
    """To each page, and to the slowest key that stays on it."""
    unseen: list[str]
    """The classes of page that no key led to."""


def _kinds_of_page(kind: type[Page] = Page) -> Iterator[type[Page]]:
    for each in kind.__subclasses__():
        if each.__module__.startswith("bbs."):
            yield from list(_kinds_of_page(each)) or [each]


def place_of(node: Node) -> str:
    """The door or feature that a caller is in, and the class of its page."""
    page = node.display.page_in_view
    door = node.display.door or ""
    where = "an outside door" if door.startswith(OUTSIDE) else door or node.display.activity
    if node.display.in_console:
        where = f"Console {getattr(page, 'title', '')}".strip()
    return f"{where}: {type(page).__name__ if page else 'in play'}"


def _keys_to_try(node: Node) -> list[str]:
    page = node.display.page_in_view
    if not page:
        return []
    keys = [
        cap.key
        for binding in node.bindings
        if binding.keys
        for cap in binding.caps[:_MAX_KEYS_OF_A_BINDING]
    ]
    keys += [key_called(choice.key) for choice in choices_in(node.content()) if choice.key]
    wanted = (key for key in keys if can_press(key) and key not in ("q", "esc", "?"))
    return [key for key in dict.fromkeys(wanted) if (type(page).__name__, key) not in _SHUNNED]


async def explore(board: MeteredBoard) -> Map:
    caller = InCells(board, 0)
    await caller.log_in()
    ways: dict[str, Way] = {}
    kinds = set()
    tried = set()
    # The console comes last, since its keys close doors and delete things.
    for start in ("ctrl+x",), *_WINDOWS_IN_PLAY, (_CONSOLE,):
        paths: deque[Keys] = deque([start])
        while paths:
            path = paths.popleft()
            await caller.go(path[:-1])
            node = caller.node
            before = place_of(node)
            way = Way(path, await caller.press(path[-1]))
            place = place_of(node)
            kinds.add(type(node.display.page_in_view))
            if place != before or place not in ways:
                is_start = node.display.door and not node.display.page_in_view
                ways.setdefault(f"{place} after {path[-1]}" if is_start else place, way)
            elif way.first_cost >= ways.setdefault(f"{place}, a key", way).first_cost:
                ways[f"{place}, a key"] = way
            keys = _keys_to_try(node)
            paths += [(*path, key) for key in keys if (place, key) not in tried]
            tried |= {(place, key) for key in keys}
    return Map(ways, sorted(kind.__name__ for kind in set(_kinds_of_page()) - kinds))


async def costs(ways: dict[str, Way], board: MeteredBoard) -> dict[str, Cost]:
    """Each is named for the page that its keys led to in that view."""
    callers = InCells(board, 0), InHtml(board, 1), InLines(board, 2)
    found = {f"logging in, in {each.medium.name.lower()}": await each.log_in() for each in callers}
    for way in ways.values():
        for caller in callers:
            cost = Cost.median([await _last_key(caller, way.keys) for _ in range(REPEATS)])
            keys = " ".join(key.strip() or "space" for key in way.keys if key != "ctrl+x")
            found[f"{place_of(caller.node)} [{keys}], in {caller.medium.name.lower()}"] = cost
            await caller.go(())
    return found


async def _last_key(caller: Caller, keys: Keys) -> Cost:
    await caller.go(keys[:-1])
    return await caller.press(keys[-1])
