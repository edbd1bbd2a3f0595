"""Monkeys that type no password: by a browser's cookie, and on the local socket."""

from bbs.sysop.console.front import _FrontPage
from bbs.ui import Medium
from tests.endurance.monkey.monkeys import CanvasMonkey, CellMonkey, LineMonkey, PageMonkey
from tests.support.caller import Caller
from tests.web.client import forwarded
from tests.web.test_signin import Browser

_LINKS = [{}, {}, {"unasked": True}, {"door": ""}, {"door": "digibot"}, {"door": "no such"}]
_LINKS += [{"daily": ""}, {"daily": "zombie"}]


class SignedIn:
    """Fills the form once, ticking "Stay signed in", and again only if that has been undone."""

    browser = None

    async def call(self, **hello):
        """Up to wherever its cookies lead. The board may hang up at once."""
        before = self._terminals()
        await self._fetch_cookies()
        self.adopt(await self.browser.open())
        await self._send(
            "hello", browser=self.browser.key, html=self.medium is Medium.HTML, **hello
        )
        await self.board.until(self._hello_is_answered)
        self.terminal = next(iter(self._terminals() - before), None)

    def _hello_is_answered(self):
        """The token comes once the caller is on, or is empty for one who must log in."""
        return self.line.ended or "token" in self.line.told

    async def _fetch_cookies(self):
        if not self.browser:
            self.browser = Browser(self.site, forwarded("192.0.2.1"))
            await self.browser.log_in(self.handle, status=None, stay="on")
        # A cookie's name ends with the port, which only a test's restart changes.
        named = ((name.rpartition("-")[0], value) for name, value in self.browser.cookies.items())
        # The form's own pass would come before the lasting cookie.
        is_pass_kept = self.dice.chance(0.2)
        self.browser.cookies = {
            f"{name}-{self.site.port}": value
            for name, value in named
            if is_pass_kept or not name.endswith("pass")
        }

    async def log_in(self):
        if not self.is_in:
            await self.drop()
            self.browser = None
            await self.call()
        if not self.is_in:
            await self.drop()

    async def step(self):
        if not self.dice.chance(0.1):
            await super().step()
        elif self.dice.chance(0.2):
            await self.browser.post("/logout", status=None)
        else:
            await self._open_a_tab()

    async def _open_a_tab(self):
        """By a link or by reloading, with the last one open or closed."""
        hello = dict(self.dice.choice(_LINKS))
        if "token" in self.line.told and self.dice.chance(0.5):
            hello["token"] = self.line.token
        if self.dice.chance(0.5):
            await self.drop()
        await self.call(**hello)
        if not (self.is_in and self.node.caller.member):
            await self.drop()

    async def check(self):
        await super().check()
        if (node := self.node) and node.credentials.is_remembered:
            assert not node.display.in_console, "a cookie has opened the console"


class SignedInCanvasMonkey(SignedIn, CanvasMonkey):
    pass


class SignedInPageMonkey(SignedIn, PageMonkey):
    pass


class AtTheConsole:
    """The folder's owner, who has no login and no menu."""

    async def dial(self):
        terminal = "dumb" if self.medium is Medium.LINES else "xterm mouse"
        self.caller = await Caller(terminal).dial_local(self.board.data.socket)
        self.board.callers.append(self.caller)

    async def log_in(self):
        await self.board.until(lambda: self.is_in)

    @property
    def is_in(self):
        return bool(self.node and self.node.display.in_console)

    @property
    def is_home(self):
        return isinstance(self.node.display.page_in_view, _FrontPage)


class ConsoleCellMonkey(AtTheConsole, CellMonkey):
    pass


class ConsoleLineMonkey(AtTheConsole, LineMonkey):
    """As `bbs console --plain` is."""

    async def press(self, *lines):
        self.caller.type("".join(f"{line}\r" for line in lines))

    answer = press

    async def check(self):
        assert b"\x1b" not in self.caller.received


BY_COOKIE = {"cells": SignedInCanvasMonkey, "html": SignedInPageMonkey}
AT_THE_CONSOLE = {"cells": ConsoleCellMonkey, "lines": ConsoleLineMonkey}
