"""A monkey for each view. It mostly does what it has tried least, of all that its page offers."""

import contextlib
import re
from collections import Counter
from functools import partial

from bbs.ui import Medium
from bbs.ui.content import choices_in, field_in
from tests.support.board import MENU, PASSWORD
from tests.support.rlogin import dial_rlogin
from tests.web.client import MARKUP, forwarded

NAMED = ["enter"] * 6 + ["up", "down", "left", "right", "space"] * 3
NAMED += ["tab", "backspace", "delete", "home", "end", "pgup", "pgdn", "f1", "f2", "f3", "f4", "f5"]
NAMED += ["f8", *(f"ctrl+{letter}" for letter in "bglportuz")]
KEYS = [*NAMED, *"abcdefghijklmnoprstuvwxyz0123456789" * 2, *"q?+-=`~!#;%'\"{}é░AZ"]
TEXTS = ["regular", "regular", "monkey", "pal", "1", "5", "0", "Paris", "y", PASSWORD, PASSWORD, ""]
TEXTS += ["Hello there", MARKUP, "{Y}é░", "x" * 300, " ", "-1", "2026-03-11", "New Name"]
FOREIGN_TEXTS = ["Αθήνα", "€😀\u202e", "²", "東京" * 20]
LINES = ["", "", "", " ", "?", "look", "help", "more", "back", "tab", "up", "right", "y", "n", "."]
LINES += ["/look", "/back", "/clear", "/reply", "/", "//", "width 7", "pick 2", "2 d", "0", "99"]
LINES += ["\x1b[31mred", "\t", "é░\u202e", "²", "x" * 300, "{Y}", "a1", "ctrl+l", "ctrl+g", "f2"]
ARGUMENTS = [*"1112223490a", "-1", "b2", "c4", "1,1", "forward", "regular", "²", "9" * 30]
DOOR_KEYS = [*"QGTHDFS1", "guest", ("pgup",), *(("ctrl+x", key) for key in ("up", "space", "x"))]
"""What the tests' DOS programs and the far board obey, and the board's own keys in such doors."""
DOOR_LINES = ["/key Q", "/key F", "/key esc", "/key up", "/key", "/hotkeys", "/look", "guest", "1"]
TERMINALS = [
    ("syncterm fonts mouse release", (80, 24)),
    ("xterm kitty", (160, 50)),
    ("xterm", (80, 23)),
]
_ACT = re.compile(r'data-act="(\w+)"[^>]*>(.*?)</(?:button|tr)>', re.DOTALL)
_CHANGEABLE = re.compile(r"<[^>]*>|\d+")


class Monkey:
    """With no handle it is a guest. Each view supplies `dial`, `offers` and `fumble`."""

    def __init__(self, site, dice, handle=""):
        self.site = site
        self.board = site.board
        self.dice = dice
        self.handle = handle
        self.terminal = None
        self._tries = Counter()

    @property
    def node(self):
        """None unless it is on the line."""
        node = self.terminal and self.terminal.owner
        return node if node and node.terminal is self.terminal and not node.life.closing else None

    @property
    def is_in(self):
        """Whether it has got past the login."""
        return bool(self.node and self.node.number)

    @property
    def is_home(self):
        """Whether it is where Ctrl+X leads."""
        return (self.node.display.activity, self.node.display.door) == (MENU, None)

    def __str__(self):
        """Where it is, for a failure's message."""
        node = self.node
        where = f"{node.doing}\n{(node.overlay or node.screen).text()}" if node else "off the line"
        return f"{type(self).__name__} {self.handle}: {where}"

    async def call(self):
        """Up to the login's first prompt."""
        before = self._terminals()
        await self.dial()
        await self.board.until(lambda: self._terminals() - before)
        (self.terminal,) = self._terminals() - before

    def _terminals(self):
        nodes = self.board.inner.nodes
        return {node.terminal for node in [*nodes, *nodes.arriving] if node.terminal}

    async def log_in(self):
        for line in (self.handle, PASSWORD) if self.handle else ["guest"]:
            await self.answer(line)

    async def step(self):
        if self.node.display.raw and self.dice.chance(0.4):
            await self.play_the_door()
            return
        offers = self.offers()
        if not offers or self.dice.chance(0.2):
            await self.fumble()
            return
        place = self._place()
        fewest = min(self._tries[place, name] for name in offers)
        untried = [name for name in offers if self._tries[place, name] == fewest]
        name = self.dice.choice(untried if self.dice.chance(0.7) else [*offers])
        self._tries[place, name] += 1
        await offers[name]()

    async def play_the_door(self):
        keys = self.dice.choice(DOOR_KEYS)
        await (self.answer(keys) if keys == "guest" else self.press(*keys))

    def _place(self):
        display = self.node.display
        return type(display.page_in_view), display.activity

    async def check(self):
        """Raises AssertionError for anything that its view must never be sent."""

    def _bound_keys(self):
        """By their labels and names. They are sorted, since a page may take them from a set."""
        bindings = (each for each in self.node.bindings if not each.usage)
        keys = {(each.label, name): name for each in bindings for name in each.names}
        return {
            offer: name
            for offer, name in sorted(keys.items())
            if name not in ("ctrl+x", "shift+tab")
        }


class CellMonkey(Monkey):
    """At a terminal, with a mouse."""

    medium = Medium.CELLS

    async def dial(self):
        self.caller = await self.board.call(*self.dice.choice(TERMINALS))

    async def drop(self):
        self.caller.drop()

    async def press(self, *keys):
        known = (key for key in keys if key.isascii() or len(key) == 1)
        with contextlib.suppress(KeyError, UnicodeError):
            self.caller.press(*known)
        if keys[-1:] == ("esc",):
            # Or the board would wait, in real time, for the rest of a sequence.
            self.caller.press("ctrl+l")

    async def answer(self, text):
        await self.press(*text, "enter")

    async def leave(self):
        await self.press("ctrl+x", "ctrl+x")

    def offers(self):
        offers = {offer: partial(self.press, key) for offer, key in self._bound_keys().items()}
        for at, (box, key) in enumerate(self.node.targets()[:30]):
            offers[key or at] = partial(self.press, key) if key else partial(self._click, *box[:2])
        if (self.node.overlay or self.node.screen).cursor:
            offers |= {("text", n): partial(self.answer, self.dice.choice(TEXTS)) for n in range(3)}
        return offers

    async def _click(self, x, y, button=0):
        self.caller.click(x, y, button)

    async def fumble(self):
        dice = self.dice
        await self.press(*(dice.choice(KEYS) for _ in range(dice.between(1, 8))))
        if dice.chance(0.3):
            await self._click(dice.below(82), dice.below(25), dice.choice([0, 0, 0, 2, 64, 65]))


class SshMonkey(CellMonkey):
    """Its login is SSH's own."""

    async def dial(self):
        self.caller = await self.board.dial_ssh(self.handle, PASSWORD, "syncterm mouse")

    async def log_in(self):
        pass


class VisitingMonkey(SshMonkey):
    """From a listed board."""

    async def dial(self):
        self.caller = await dial_rlogin(self.board, "open sesame", self.handle, source="127.0.0.7")


class LineMonkey(Monkey):
    """At a MUD client."""

    medium = Medium.LINES

    async def dial(self):
        self.caller = await self.board.dial_plain()

    async def drop(self):
        self.caller.drop()

    async def press(self, *keys):
        self.caller.client.type(*keys)

    answer = press

    async def leave(self):
        await self.press("/menu", "/menu")

    async def play_the_door(self):
        await self.press(self.dice.choice(DOOR_LINES))

    async def check(self):
        self.caller.client.read()

    def offers(self):
        dice = self.dice
        scene = self.node.scene()
        mark = "/" if field_in(scene.content) or scene.takes_text else ""
        lines = {offer: mark + dice.choice(offer) for offer in self._bound_keys()}
        for usage in (each.usage for each in scene.bindings if each.usage):
            name, *wanted = usage.split()
            lines[usage] = " ".join([mark + name, *(dice.choice(ARGUMENTS) for _ in wanted)])
        for at, choice in enumerate(choices_in(scene.content)):
            lines[choice.key or at] = mark + (choice.command or choice.key)
        if scene.table and scene.table.rows:
            lines["row"] = f"{mark}{dice.between(1, len(scene.table.rows))}"
        if mark:
            lines |= {("text", n): dice.choice(TEXTS + FOREIGN_TEXTS) for n in range(3)}
        return {offer: partial(self.press, line) for offer, line in lines.items()}

    async def fumble(self):
        await self.press(*(self.dice.choice(LINES) for _ in range(self.dice.between(1, 2))))


class BrowserMonkey(Monkey):
    """It speaks the page's WebSocket."""

    line = None

    async def dial(self):
        self.adopt(await self.site.dial(forwarded("192.0.2.1"), html=self.medium is Medium.HTML))

    def adopt(self, line):
        self.line = line

    async def drop(self):
        await self.line.socket.close()

    async def _send(self, kind, **fields):
        with contextlib.suppress(ConnectionError):
            await self.line.send(kind, **fields)

    async def press(self, *keys):
        for key in keys:
            await self._send("press", key=" " if key == "space" else key)

    async def answer(self, text):
        await self.press(*text, "enter")

    async def leave(self):
        await self.press("ctrl+x", "ctrl+x")


class CanvasMonkey(BrowserMonkey, CellMonkey):
    """In a browser that draws the cells."""

    async def _click(self, x, y, button=0):
        await self._send("point", x=min(x, 79), y=min(y, 23), right=button == 2)


class PageMonkey(BrowserMonkey):
    """On a phone. It taps what the HTML offers."""

    medium = Medium.HTML

    def adopt(self, line):
        super().adopt(line)
        self._serial = 0
        self._old_acts = ["none"]

    async def _tap(self, act, text=None):
        self._serial += 1
        self._old_acts = [*self._old_acts[-20:], act]
        await self._send("tap", act=act, serial=self._serial, text=text)

    @property
    def _page(self):
        return self.line.told.get("page", {})

    async def check(self):
        page = self._page
        assert not any("<script" in page.get(part, "") for part in ("html", "keys", "more"))
        # An outside door's program answers in its own time.
        await self.board.until(lambda: self._is_answered() or not self.node.display.raw)
        assert self._is_answered(), f"a tap got no answer: {self._page}"

    def _is_answered(self):
        """The page's script shows that it is waiting until its serial comes back."""
        node = self.node
        return not node or node.display.occupied or self._page.get("serial", 0) == self._serial

    def offers(self):
        page = self._page
        html = "".join(page.get(part, "") for part in ("html", "keys", "more"))
        acts = {_CHANGEABLE.sub("", words)[:30]: act for act, words in _ACT.findall(html)}
        acts |= {part: page[part]["act"] for part in ("back", "help", "offer") if page.get(part)}
        offers = {words: partial(self._tap, act) for words, act in acts.items()}
        if field := re.search(r'data-field="(\w+)"', html):
            # The script sends what is in the field with whatever is tapped next.
            sending = [page.get("enter") or field[1]] * 3 + [field[1], *acts.values()][:4]
            for at, act in enumerate(sending):
                text = self.dice.choice([*TEXTS, *FOREIGN_TEXTS, "two\nlines"])
                offers["text", at] = partial(self._tap, act, text)
        if page.get("cells"):
            offers |= {offer: partial(self.press, key) for offer, key in self._bound_keys().items()}
        return offers

    async def fumble(self):
        dice = self.dice
        match dice.below(8):
            case 0:
                await self._tap(dice.choice(self._old_acts), dice.choice([None, *TEXTS]))
            case 1:
                await self._tap(self._old_acts[-1])
                await self._tap(self._old_acts[-1])
            case 2:
                await self._look_at_the_cells()
            case 3:
                await self._send("point", x=dice.below(80), y=dice.below(24), finger=True)
            case 4:
                await self._send("paste", text=dice.choice(TEXTS + FOREIGN_TEXTS) + "\n")
            case 5:
                await self._send("away", hidden=dice.chance(0.5))
            case _:
                await self.press(dice.choice(KEYS))

    async def _look_at_the_cells(self):
        await self._send("view", html=False)
        await self.press(self.dice.choice(KEYS))
        await self.board.settle()
        await self._send("view", html=True)
        self._serial = 0
        self.line.told.pop("page", None)


VIEWS = {"cells": CellMonkey, "lines": LineMonkey, "html": PageMonkey}
