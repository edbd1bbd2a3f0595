"""A furnished board, the monkeys on it, and all that befalls them."""

import asyncio
import os
import random
import re

from bbs.board.call.upkeep import refresh
from bbs.board.setup.catalog import installed_doors
from bbs.doors.kit import Dice
from bbs.features.house.scheduler import BotScheduler
from bbs.runtime.rates import Rate
from bbs.store import texts, users
from bbs.store.database import check_file
from bbs.store.worlds import ledger
from tests.endurance.monkey.furniture import FILES, furnish
from tests.endurance.monkey.monkeys import VIEWS, SshMonkey, VisitingMonkey
from tests.endurance.monkey.ways_in import AT_THE_CONSOLE, BY_COOKIE
from tests.support.board import MENU
from tests.support.faults import night_is_over, refusing_writes

SEED = os.environ.get("BBS_MONKEY_SEED", "")
BURSTS = int(os.environ.get("BBS_MONKEY_BURSTS", "5"))
"""From each of the places where a monkey starts."""

DOORS = sorted(installed_doors([]).values(), key=lambda door: door.position)
_SETTINGS = """
[board]
house = {house}
street = {street}
signups = "{signups}"
[network]
web_port = 0
web_proxies = ["127.0.0.1"]
rlogin_port = 0
sysop_over_telnet = true
[limits]
nodes_per_address = 99
connections_per_address = 99
[nightly]
backups = 0
[boards.XA]
name = "Xanadu"
secret = "open sesame"
addresses = ["127.0.0.7"]
"""
_HOOKS = '[hooks]\nbulletin = ["true"]\nsignup = ["false"]\nproblem = ["true"]\n'
_A_PROGRAMS_ANSWER_SECONDS = 0.04
_OPENING = re.compile("Loading (fossil|cave)|Calling away")


class Outing:
    """`await Outing(NAME).start(start_site)`, and then any number of trips."""

    def __init__(self, name, other_doors=None):
        self._other_doors = other_doors
        self.dice = Dice(random.Random(name + SEED).getrandbits(63))
        self.bursts = 0
        self.doors_entered = set()
        """The other programs that have drawn something for a monkey."""
        self._sysops = set()

    async def start(self, start_site, monkeypatch):
        # Pages are paced on real time, and every call comes from one address.
        monkeypatch.setattr("bbs.web.lines.pages.PAGE_SECONDS", 0)
        monkeypatch.setattr("bbs.web.lines.pages.CELLS_SECONDS", 0)
        for rate in "CALLS", "GUESSES_BY_ADDRESS", "GUESSES_BY_HANDLE":
            monkeypatch.setattr(f"bbs.board.services.accounts.{rate}", Rate(1e9, 1))
        monkeypatch.setattr("bbs.web.app.REQUESTS", Rate(1e9, 1))
        monkeypatch.setattr(texts, "secret", lambda db: f"deals the dailies {SEED}")
        if SEED:
            # A day of the bots' games is one wait.
            monkeypatch.setattr("bbs.doors.testing.settling.PATIENCE", 900)
        # The bots' own games cost more than all the rest, so few outings have them.
        if not (SEED and self.dice.chance(0.2)):
            monkeypatch.setattr(BotScheduler, "_look", lambda _: None)
        clock = None
        if self._other_doors:
            await self._other_doors.start()
            clock = self._other_doors.far.clock
        self.site = await start_site(self._settings(), files=FILES, clock=clock)
        self.board = self.site.board
        await furnish(self.board)
        await self.board.settle()
        self._password_hash = (await self.board.add_member("monkey")).password_hash
        return self

    def _settings(self, street="true", signups="open"):
        own = _SETTINGS.format(street=street, signups=signups, house="true" if SEED else "false")
        return own + _HOOKS + self._other_doors.settings(self.dice) if self._other_doors else own

    def monkey(self, view, handle="", sysop=False, kinds=VIEWS):
        if sysop:
            self._sysops.add(handle)
        return kinds[view](self.site, self.dice, handle)

    def owner(self, view):
        """A monkey on the local socket. None in a view that it doesn't have."""
        return self.monkey(view, kinds=AT_THE_CONSOLE) if view in AT_THE_CONSOLE else None

    def _in_every_way(self, handle):
        ways = [(view, kinds) for kinds in (VIEWS, BY_COOKIE) for view in kinds]
        return [self.monkey(view, handle, kinds=kinds) for view, kinds in ways]

    def some_companion(self):
        """A member or a guest in any view, a member by SSH or by cookie, or a visitor."""
        members = self._in_every_way("pal")
        guests = [self.monkey(view) for view in VIEWS]
        others = [kind(self.site, self.dice, "pal") for kind in (SshMonkey, VisitingMonkey)]
        return self.dice.choice([*members, *members, *guests, *others])

    async def trip(self, monkey, start, companion=None, risk=0.03):
        """Press `start` at the menu, go on from there, and get out again.

        `risk` is the chance of a mishap after each burst.
        """
        followers = [companion] if companion else []
        for each in monkey, *followers:
            await self._go_to(each, start if each is monkey else self.dice.choice([start, "w"]))
        for _ in range(BURSTS):
            actor = companion if companion and self.dice.chance(0.25) else monkey
            if not actor.node or (actor.node.display.activity == MENU and self.dice.chance(0.7)):
                await self._go_to(actor, start)
            await self.burst(actor)
            if self.dice.chance(risk):
                await self._mishap(self.dice.choice([monkey, *followers]))
        for each in monkey, *followers:
            await self._get_out(each)

    async def burst(self, monkey):
        if monkey.node:
            self.bursts += 1
            await monkey.step()
            await self.board.settle()
            if monkey.node and monkey.node.display.raw:
                await asyncio.sleep(_A_PROGRAMS_ANSWER_SECONDS)
                await self.board.settle()
            await self._check(monkey)
            if seconds := self.dice.choice([0, 0, 0, 0, 0.1, 0.1, 0.4, 1.5]):
                await self.board.advance(seconds)
                await self.board.settle()

    async def _check(self, monkey):
        node = monkey.node
        if node and node.medium is not monkey.medium:
            # It has found the setting that changes its view.
            await self.hang_up(monkey)
        elif node:
            await monkey.check()

    async def hang_up(self, monkey):
        if monkey.node:
            monkey.node.life.end("")
            await self.board.settle()

    async def _go_to(self, monkey, start):
        if not monkey.node:
            await self._let_back_in(monkey.handle)
            await monkey.call()
            await monkey.log_in()
            await self.board.settle()
            await self._let_calls_end()
            assert monkey.is_in, str(monkey)
            await self._check(monkey)
        await self._get_out(monkey)
        for key in start:
            if monkey.node:
                await monkey.press(key)
                await self.board.settle()
        if monkey.node and monkey.node.display.raw and self.dice.chance(0.8):
            await self._let_the_door_open(monkey)

    async def _let_calls_end(self):
        """A member's new call waits for their last, whose door takes real time to end."""
        await self.board.until(lambda: not any(n.life.closing for n in self.board.inner.nodes))
        await self.board.settle()

    async def _let_the_door_open(self, monkey):
        def is_open():
            node = monkey.node
            return not (node and node.display.raw and _OPENING.search(node.screen.text()))

        await self.board.until(is_open)
        if (node := monkey.node) and node.display.raw and "Sorry" not in node.screen.text():
            self.doors_entered.add(node.display.door)

    async def _let_back_in(self, handle):
        """Undoes whatever a monkey has done to keep itself or another out."""
        board = self.board
        await board.store.write(lambda db: db.execute("DELETE FROM bans").close())
        if handle:
            member = await board.add_member(handle)
            await board.store.write(self._restore, member)
        await refresh(board.inner)
        await self.board.settle()

    def _restore(self, db, member):
        users.set_locked(db, member.id, False)
        users.set_sysop(db, member.id, member.handle in self._sysops)
        users.set_preferences(db, member.id, "{}")
        if member.password_hash != self._password_hash:
            users.set_password(db, member.id, self._password_hash)

    async def _get_out(self, monkey):
        """Ctrl+X must always lead to the menu."""
        if (node := monkey.node) and node.display.raw and node.wanted_door:
            # A link opens once the door's program has ended, and is not left by earlier keys.
            await self.board.until(lambda: not node.wanted_door)
            await self.board.settle()
        # A transfer that nobody answers has the line until it times out.
        for _ in range(70):
            if not monkey.node:
                return
            await monkey.leave()
            await self.board.settle()
            if not (monkey.node and monkey.node.display.occupied):
                break
            await self.board.skip(10)
        if node := monkey.node:
            # An outside door's program takes real time to end.
            await self.board.until(lambda: not (node.keys.waiting or node.display.raw))
            await self.board.settle()
            assert not monkey.node or monkey.is_home, str(monkey)

    async def _mishap(self, monkey):
        cheap = [self._drop, self._drop, self._fill_the_disk, self._reload, self._dawdle]
        costly = [self._midnight, self._restart, self._delete]
        if self._other_doors:
            costly += [self._restart_the_far_board, self._outstay, self._have_the_owner_step_in]
        await self.dice.choice([*cheap, *cheap, *costly])(monkey)
        await self.board.settle()

    async def _drop(self, monkey):
        """A member calls back in any view, and goes on from where they were."""
        if not monkey.node:
            return
        await monkey.drop()
        await self.board.advance(self.dice.choice([0, 1]))
        if monkey.handle:
            again = self.dice.choice(self._in_every_way(monkey.handle))
            await again.call()
            await again.log_in()
            await self.board.settle()
            await self._check(again)
            for _ in range(3):
                await self.burst(again)
            await again.drop()

    async def _fill_the_disk(self, monkey):
        async with refusing_writes(self.board, then_seconds=0):
            for _ in range(4):
                await self.burst(monkey)

    async def _reload(self, monkey):
        signups = self.dice.choice(["open", "approved", "closed"])
        for street in self.dice.choice(["true", "false"]), "true":
            self.board.data.settings.write_text(self._settings(street, signups))
            await self.board.server.reloader.reload()
            await self.board.settle()
            await self.burst(monkey)

    async def _dawdle(self, monkey):
        """In a long run, long enough for a game in real time to end."""
        await self.board.advance(min(BURSTS / 4, 100))

    async def _midnight(self, monkey):
        board = self.board
        calendar = board.inner.calendar
        board.clock.jump(calendar.end_of(calendar.today()) - calendar.now() + 600)
        for node in board.inner.nodes:
            node.life.stir()
        await board.advance(0)
        await night_is_over(board)

    async def _restart(self, monkey):
        await self.board.restart()
        self.site.follow_board()

    async def _restart_the_far_board(self, monkey):
        far = self._other_doors.far
        await far.stop()
        await self.burst(monkey)
        await far.start()
        await self._reload(monkey)

    async def _outstay(self, monkey):
        """Past the minutes that the other programs allow."""
        for _ in range(2):
            await self.board.skip(250)
            await self.burst(monkey)

    async def _have_the_owner_step_in(self, monkey):
        """At the list of nodes or of doors, while the monkey is in the middle of something."""
        owner = self.owner(self.dice.choice([*AT_THE_CONSOLE]))
        await self._go_to(owner, self.dice.choice(["", "g"]))
        for _ in range(8):
            await self.burst(owner)
        await self.hang_up(owner)

    async def _delete(self, monkey):
        if monkey.handle:
            await self.board.command("users", "delete", monkey.handle, "--yes")
            # The board has yet to hear of it.
            await self.burst(monkey)
            await self.board.advance(1)

    async def check_the_books(self):
        await self.board.advance(12)
        assert await self.board.store.read(ledger.faults) == []
        assert check_file(self.board.data.database) == []
        if self._other_doors:
            await self._check_that_doors_end()
        if SEED:
            await self._read_what_they_left()

    async def _check_that_doors_end(self):
        """No program and no call to the far board outlives its caller."""
        for node in self.board.inner.nodes:
            node.life.end("")
        await self._let_calls_end()
        await self.board.until(lambda: not self._other_doors.are_in_use)

    async def _read_what_they_left(self):
        board = self.board
        today = board.inner.calendar.today()
        backup = "backup", board.folder.parent / "backup.zip"
        for words in ("bulletin", "run", "--date", today), ("worlds", "list"), backup:
            result = await board.command(*words)
            assert result.exit_code == 0, result.output
        await self.site.follow_every_link()
