"""A board with one door, in a folder and an event loop of its own."""

import asyncio
import contextlib
import itertools
import logging
import tempfile
from collections.abc import Awaitable, Callable
from logging.handlers import BufferingHandler
from pathlib import Path
from typing import Self, TypeVar

from bbs.ansi import Click, Held, Key, Released, Screen, Sound
from bbs.board.play.results import standing
from bbs.board.setup.calendar import Calendar
from bbs.board.setup.catalog import Catalog
from bbs.board.setup.config import load_config
from bbs.board.setup.data_folder import DataFolder
from bbs.doors.kit import Door, Standing, Table
from bbs.doors.testing.clock import ManualClock
from bbs.doors.testing.line_client import COLUMNS, LineClient
from bbs.doors.testing.settling import SettlingLoop, settle
from bbs.doors.testing.terminal import KeptTerminal, line_terminal
from bbs.net.line import Account, Line
from bbs.server import opened
from bbs.store import scores, users
from bbs.store.games import badges, duels, happenings

T = TypeVar("T")


class Player:
    """One caller. Each method returns when the door has dealt with it."""

    def __init__(self, terminal: KeptTerminal, do: Callable[[Callable[[], object]], None]) -> None:
        self._terminal = terminal
        self._do = do

    @property
    def screen(self) -> Screen:
        """What they see, with any dialog and the bottom row."""
        return self._terminal.screen

    @property
    def text(self) -> str:
        """The characters on the player's screen, a line to a row."""
        return self.screen.text()

    @property
    def sounds(self) -> list[Sound]:
        """All that they have heard."""
        return self._terminal.sounds

    def press(self, *keys: str) -> None:
        """Keys by the names of `Key`, such as "a", "enter" or "ctrl+x"."""
        self._send(*map(Key, keys))

    def click(self, x: int, y: int, *, right: bool = False) -> None:
        """Clicks a cell of the screen."""
        self._send(Click(x, y, right))

    def hold(self, key: str) -> None:
        """Press a key as a terminal that reports its release would."""
        self._send(Held(key))

    def release(self, key: str) -> None:
        """Lets go of a key that is held."""
        self._send(Released(key))

    def _send(self, *keys: Key) -> None:
        if not (node := self._terminal.owner):
            raise ConnectionError("this caller's line is closed")
        self._do(lambda: node.pressed([*keys]))

    def type(self, text: str) -> None:
        """A key for each character, with Enter for a line break."""
        self.press(*("enter" if char in "\r\n" else char for char in text))

    def drop(self) -> None:
        """Lose the line. A member who calls again is back where they were."""
        self._do(self._terminal.line.lose)


class LinePlayer:
    """One caller in plain text. An escape code, or a line that is too long, fails the step."""

    def __init__(
        self, line: Line, client: LineClient, do: Callable[[Callable[[], object]], None]
    ) -> None:
        self._line = line
        self._client = client
        self._do = do
        self.text = ""
        """What the last `enter` or `read` returned."""

    @property
    def transcript(self) -> str:
        """All that they have been sent, as it was wrapped."""
        return self._client.transcript

    def enter(self, *lines: str) -> str:
        """Sends lines, all at once, and returns the answer as `read` does."""
        self._do(lambda: self._client.type(*lines))
        return self.read()

    def read(self) -> str:
        """What has come since they last read, with single spaces for its line breaks."""
        self.text = self._client.read()
        return self.text

    def drop(self) -> None:
        """Lose the line. A member who calls again is back where they were."""
        self._do(self._line.lose)


class Playtest:
    """Use it in a `with`. An error in the door is raised from the step that caused it.

    Its games get the seeds `seed`, `seed` + 1 and so on.
    """

    def __init__(self, door: Door, *, seed: int = 1) -> None:
        self._door = door
        self._seeds = itertools.count(seed)
        self._clock = ManualClock()

    def __enter__(self) -> Self:
        with contextlib.ExitStack() as stack:
            data = DataFolder(Path(stack.enter_context(tempfile.TemporaryDirectory())))
            self._log = BufferingHandler(1 << 30)
            logging.getLogger("bbs").addHandler(self._log)
            stack.callback(logging.getLogger("bbs").removeHandler, self._log)
            self._runner = stack.enter_context(asyncio.Runner(loop_factory=SettlingLoop))
            board = contextlib.AsyncExitStack()
            data.settings.write_text("[board]\nhouse = false\n")
            calendar = Calendar(load_config(data), self._clock)
            opening = opened(data, calendar, Catalog({self._door.name: self._door}))
            self._server = self._runner.run(board.enter_async_context(opening))
            stack.callback(lambda: self._runner.run(board.aclose()))
            self._server.board.new_seed = lambda: next(self._seeds)
            self._stack = stack.pop_all()
        return self

    def __exit__(self, *error: object) -> None:
        self._stack.close()

    def call(self, handle: str | None = None) -> Player:
        """A member, or with no handle a guest, at the door's title screen."""
        account = self._account(handle)
        returning = account and self._server.board.nodes.of_member(account.member_id)
        terminal = KeptTerminal(account)
        player = Player(terminal, self._do)
        self._do(lambda: self._server.gate.take(terminal))
        if not returning:
            player.press("1")
        return player

    def call_plain(self, handle: str | None = None, columns: int = COLUMNS) -> LinePlayer:
        """The same in plain text. Its `text` is the title screen."""
        account = self._account(handle)
        returning = account and self._server.board.nodes.of_member(account.member_id)
        terminal, client = self._run(lambda: _outcome(lambda: line_terminal(account, columns)))
        player = LinePlayer(terminal.line, client, self._do)
        self._do(lambda: self._server.gate.take(terminal))
        player.read()
        if not returning:
            player.enter("1")
        return player

    def _account(self, handle: str | None) -> Account | None:
        if not handle:
            return None
        board = self._server.board
        self._run(lambda: board.store.write(users.add, handle, "", board.calendar.now()))
        return Account(self._member_id(handle), "", frozenset())

    def advance(self, seconds: float) -> None:
        """Let time pass, with every tick on the way."""
        steps = self._clock.steps(seconds)
        while self._run(lambda: _outcome(lambda: next(steps, True) is None)):
            pass

    def leaders(self, table: Table, variant: str = "") -> list[Standing]:
        """The all-time top 15."""
        key = scores.TableKey(self._door.name, table.name, variant)
        ranking = self._run(lambda: self._server.board.store.read(scores.ranking, key))
        return [standing(entry) for entry in ranking.top]

    def badges(self, handle: str) -> list[str]:
        """The names of a member's badges, in alphabetical order."""
        member_id = self._member_id(handle)
        store = self._server.board.store
        return sorted(
            name for _, name in self._run(lambda: store.read(badges.of_member, member_id))
        )

    def happenings(self) -> list[str]:
        """What the board has told, the newest first."""
        return [
            each.text
            for each in self._run(lambda: self._server.board.store.read(happenings.latest))
        ]

    def send_game(self, sender: str, handle: str) -> Player:
        """Send the sender's last result that had a trace. Returns the other member, playing it."""
        player = self.call(handle)
        board = self._server.board
        sender_id = self._member_id(sender)
        member_id = self._member_id(handle)
        if not (games := self._run(lambda: board.store.read(duels.sendable, sender_id))):
            raise LookupError(f"{sender} has finished no game with a trace")
        now = board.calendar.now()
        self._run(lambda: board.store.write(duels.send, games[0].result_id, member_id, now))
        player.press("ctrl+x")
        player.press("v", "enter")
        return player

    def _member_id(self, handle: str) -> int:
        if member := self._run(lambda: self._server.board.store.read(users.by_handle, handle)):
            return member.id
        raise LookupError(f"{handle} has never called")

    def _do(self, action: Callable[[], object]) -> None:
        self._run(lambda: _outcome(action))

    def _run(self, step: Callable[[], Awaitable[T]]) -> T:
        async def and_settle() -> T:
            outcome = await step()
            await settle(self._server.board)
            return outcome

        outcome = self._runner.run(and_settle())
        records = self._log.buffer
        self._log.buffer = []
        for record in records:
            if record.exc_info and record.exc_info[1]:
                raise record.exc_info[1]
        return outcome


async def _outcome(action: Callable[[], T]) -> T:
    return action()
