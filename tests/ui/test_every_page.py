"""Walks the board by its own bindings, and holds each page's cells against its content."""

import re
from collections import deque
from dataclasses import fields, is_dataclass
from datetime import timedelta
from pathlib import Path
from string import ascii_lowercase

from bbs.ansi import Theme
from bbs.doors.testing.clock import NOON, ManualClock
from bbs.ui import Choice, Layer, Page, TableRow
from bbs.ui.bindings import name_of
from bbs.ui.content import field_in
from bbs.ui.html import as_html
from bbs.ui.plain import plain_lines
from tests.support.doors import TOYS
from tests.support.faults import door
from tests.support.medals import MEDALLISTS

FURNISHED = Path(__file__).parent.parent / "released" / "1.1"
HANDLES = ("alice", "bob", "Amy Lee@XA")
KEY_NAME = re.compile(r"\b(?:[A-Z0-9]|Enter|Esc|Tab|Space)\b")

NAMED_KEYS = {"enter", "esc", "tab", "backspace", "delete", "home", "end", "pgup", "pgdn"}
NAMED_KEYS |= {"up", "down", "left", "right", *(f"f{n}" for n in range(1, 11))}
NAMED_KEYS |= {f"ctrl+{letter}" for letter in ascii_lowercase}

# Each of these ends the call, or leads to something that would spoil the rest of the walk.
SHUNNED = {("_MainMenu", "g"), ("_MainMenu", "!"), ("Today", "!"), ("_Confirmation", "y")}
# These lend the line to ZMODEM.
SHUNNED |= {("_MapChooser", "d"), ("Shelf", "d"), ("_UploadScreen", "z")}

# Ways to the pages that a walk of single keys doesn't find.
BEATEN_PATHS = (
    ("w", "enter"),
    ("1", "e", "t"),
    ("1", "p", "v"),
    ("1", "p", " "),
    ("l", "w", "end", "enter", "Amy Lee@XA", "enter"),
    ("p", "w", "enter", "Oslo, Norway", "enter"),
    ("h", "b"),
    ("s", "n"),
    ("k",),
    ("k", " ", "l"),
)


def parts_of(value):
    """Every dataclass in some content, however deep."""
    if is_dataclass(value):
        yield value
        for field in fields(value):
            yield from parts_of(getattr(value, field.name))
    elif not isinstance(value, str) and hasattr(value, "__getitem__") and hasattr(value, "__len__"):
        for part in value:
            yield from parts_of(part)


def drawn_keys(screen):
    """The keys' names that are drawn in the keys' colour, with no more words in that colour."""
    for y in range(23):
        inked = "".join(
            screen.glyph_at(x, y) if screen.style_at(x, y) == Theme.KEY else "\0" for x in range(80)
        )
        for run in inked.split("\0"):
            if KEY_NAME.fullmatch(run.strip()):
                yield run.strip().lower()


def faults_of(page, node):
    content = page.content()
    as_html(content)
    parts = list(parts_of(content))
    words = "\n".join(plain_lines(content))
    if not (words or field_in(content)):
        yield "it says nothing"

    def works(key):
        return any(binding.takes(key) for binding in node.bindings)

    offered = {name_of(part.key) for part in parts if isinstance(part, Choice) and part.key}
    for key in offered:
        if not works(key):
            yield f"its content offers {key}, which no binding takes"
    named = offered | {name.lower() for name in KEY_NAME.findall(words)}
    named |= {name for binding in node.bindings if binding.hinted for name in binding.names}
    for key in drawn_keys(page.screen):
        if works(key) and key not in named:
            yield f"it draws the key {key}, which its content lacks"

    # A window lies over another page's cells, and its rows are buttons, which hold no links.
    if getattr(page, "layer", None) is Layer.WINDOW:
        return
    for handle in HANDLES:
        if handle in page.screen.text() and handle not in words:
            yield f"it draws {handle}, which its content lacks"
        if any(handle in part.cells for part in parts if isinstance(part, TableRow)):
            yield f"a row under {words.splitlines()[0]} has {handle}, not marked as a handle"


def kinds_of_page(kind=Page):
    """The classes that are pages in their own right, and no other's base."""
    for each in kind.__subclasses__():
        if each.__module__.startswith("bbs."):
            yield from list(kinds_of_page(each)) or [each]


class Walk:
    """One caller, who tries every key on every page that they come to."""

    def __init__(self, board, caller, node):
        self.board = board
        self.caller = caller
        self.node = node
        self.kinds = set()
        self.faults = set()
        self._places = set()
        self._inspected = set()

    def inspect(self, node):
        if not (page := node.display.page_in_view):
            return
        # Most keys lead back to a page that has been seen just so.
        look = type(page), b"".join(page.screen.rows)
        if look not in self._inspected:
            self._inspected.add(look)
            self.kinds.add(type(page))
            self.faults |= {f"{type(page).__name__}: {each}" for each in faults_of(page, node)}

    async def begin_on(self, board):
        self.board = board
        self.caller = await board.member("alice")
        self.node = board.inner.nodes.of_member(1)

    async def inspect_after(self, keys):
        await self._press(keys)
        self.inspect(self.node)

    async def explore(self, *starts):
        paths = deque(starts)
        while paths:
            path = paths.popleft()
            await self.go(path)
            self.inspect(self.node)
            paths += [(*path, key) for key in self._untried_keys()]

    async def go(self, path):
        await self._press("ctrl+x")
        if self.node.display.activity != "Main menu":
            await self._press("ctrl+x")
        assert self.node.display.activity == "Main menu", self.caller.text
        for keys in path:
            await self._press(keys)

    async def _press(self, keys):
        self.caller.press(*[keys] if keys in NAMED_KEYS else keys)
        await self.board.advance(0.1)
        # An outside door is another program, which `advance` doesn't wait for.
        keyboard = self.node.keys
        await self.board.until(lambda: keyboard._waiter and not keyboard._waiter.done())

    def _untried_keys(self):
        page = self.node.display.page_in_view
        bindings = [each for each in self.node.bindings if each.keys]
        place = type(page), self.node.display.door, frozenset(each.label for each in bindings)
        if place in self._places:
            return []
        self._places.add(place)
        keys = [key for each in bindings for key in [cap.key for cap in each.caps][:6]]
        return [key for key in keys if (type(page).__name__, key) not in SHUNNED]


async def test_every_page_has_its_keys_and_handles_in_its_content(start_board):
    files = {
        str(path.relative_to(FURNISHED)): path.read_bytes()
        for path in FURNISHED.rglob("*")
        if path.is_file()
    }
    # Or the sysop's reload would set the bots playing.
    settings = files["bbs.toml"].replace(b"[board]", b"[board]\nhouse = false")
    files["bbs.toml"] = settings.replace(b"[network]", b"[network]\nsysop_over_telnet = true")
    board = await start_board(files=files, clock=ManualClock(NOON + timedelta(hours=25)))
    await board.command("users", "promote", "alice")
    player = await board.member("bob", ssh=True)
    player.type("4d")
    caller = await board.member("alice")
    walk = Walk(board, caller, board.inner.nodes.of_member(1))
    await walk.explore(*BEATEN_PATHS, ())
    # Last, since a sysop's keys close doors and delete things.
    await walk.explore(("!",))

    stranger = await board.call()
    (arriving,) = board.inner.nodes.arriving
    walk.inspect(arriving)
    stranger.type("newcomer\r")
    await stranger.sees("sign up")
    walk.inspect(arriving)
    narrow = await board.dial("xterm", (40, 24))
    await narrow.sees("Y yes")
    walk.inspect(list(board.inner.nodes.arriving)[-1])

    await walk.begin_on(await start_board())
    await walk.explore(("1", "k"))
    for _ in range(300):
        await walk.inspect_after("space")
        await walk.board.advance(1)
        if "council offers" in walk.caller.text:
            break
    walk.inspect(walk.node)

    await walk.begin_on(await start_board("[board]\nhouse = true", doors=TOYS))
    await walk.explore(("x",), ("m", "f", "Abacus", "enter"))

    marked = await start_board(door(command=["seq", "100"], trusted=True), doors=MEDALLISTS[:1])
    await walk.begin_on(marked)
    await walk.explore(("1", "y", "y", "f"), ("t", "s"))
    await walk.go(("2",))
    await walk.caller.sees("The door has closed")
    await walk.inspect_after("up")

    assert sorted(walk.faults) == []
    unseen = sorted(kind.__name__ for kind in set(kinds_of_page()) - walk.kinds)
    assert not unseen, ", ".join(unseen)
