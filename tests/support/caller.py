"""A caller on a real socket."""

import asyncio
import contextlib
import os
import pty
import re
import termios

import asyncssh

from bbs.net.local import hello
from tests.support.emulator import Emulator

PATIENCE = 30
"""Seconds before a test gives up waiting. Nothing that passes waits this long."""

SSH = ("ssh", "-F", "none", "-o", "StrictHostKeyChecking=no", "-o", "UserKnownHostsFile=/dev/null",
       "-o", "IdentityAgent=none", "-o", "IdentitiesOnly=yes")  # fmt: skip

IAC = 255
SE = 240
SB = 250
WILL = 251
WONT = 252
DO = 253
DONT = 254
BINARY = 0
ECHO = 1
SGA = 3
TTYPE = 24
NAWS = 31
_TELNET = re.compile(
    rb"\xff[\xff\xf9\xef]|\xff[\xfb-\xfe].|\xff\xfa.*?\xff\xf0|(\xff(?:\xfa.*|[\xfb-\xfe])?\Z)",
    re.S,
)

_KEYS = {"enter": "\r", "esc": "\x1b", "tab": "\t", "space": " ", "home": "\x1b[H"}
_KEYS |= {"up": "\x1b[A", "down": "\x1b[B", "right": "\x1b[C", "left": "\x1b[D"}
_KEYS |= {f"ctrl+{letter}": chr(n) for n, letter in enumerate("abcdefghijklmnopqrstuvwxyz", 1)}
_KEYS |= {f"f{f}": f"\x1b[{n}~" for f, n in enumerate((11, 12, 13, 14, 15, 17, 18, 19, 20, 21), 1)}
_SYNCTERM = _KEYS | {"backspace": "\b", "delete": "\x7f", "end": "\x1b[K"}
_SYNCTERM |= {"pgup": "\x1b[V", "pgdn": "\x1b[U"}
_XTERM = _KEYS | {"backspace": "\x7f", "delete": "\x1b[3~", "end": "\x1b[F"}
_XTERM |= {"pgup": "\x1b[5~", "pgdn": "\x1b[6~", "f1": "\x1bOP", "f2": "\x1bOQ"}
_XTERM |= {"f3": "\x1bOR", "f4": "\x1bOS"}


class Caller:
    """`terminal` is syncterm, xterm, dumb, or silent, which is CP437 and answers nothing.

    The emulator's extras may follow it, as in "syncterm fonts mouse".
    """

    def __init__(self, terminal="syncterm", size=(80, 24)):
        terminal, *extras = terminal.split()
        self.terminal = terminal
        self.size = size
        window = size if 0 < size[0] < 1000 else (80, 24)
        self.emulator = Emulator(terminal not in ("xterm", "dumb"), *window, extras)
        self.received = bytearray()
        self.hung_up = False
        self.ssh = None
        self._is_telnet = False
        self._unfinished = b""
        self._drawn = 0
        self._answered_probe = terminal == "silent"
        self._changed = asyncio.Event()

    async def dial_telnet(self, port, source=None, first=b""):
        """`source` is a loopback address to call from, and `first` goes before anything else."""
        local = (source, 0) if source else None
        reader, self.writer = await asyncio.open_connection("127.0.0.1", port, local_addr=local)
        self._is_telnet = True
        self.writer.write(first)
        return self._start(reader)

    async def dial_ssh(self, port, name, password=None, source=None, **options):
        options = {"client_keys": None, "local_addr": (source, 0) if source else None} | options
        self.ssh = await asyncssh.connect(
            "127.0.0.1", port, username=name, password=password,
            known_hosts=None, agent_path=None, config=None, **options,
        )  # fmt: skip
        self.writer, reader, _ = await self.ssh.open_session(
            term_type=self._name, term_size=self.size, encoding=None
        )
        return self._start(reader)

    async def dial_local(self, path):
        with contextlib.chdir(path.parent):
            reader, self.writer = await asyncio.open_unix_connection(path.name)
        self.writer.write(hello("dumb" if self.terminal == "dumb" else ""))
        return self._start(reader)

    @contextlib.asynccontextmanager
    async def running(self, *command):
        """Be the terminal of a real program."""
        loop = asyncio.get_running_loop()
        (ours, theirs) = pty.openpty()
        termios.tcsetwinsize(theirs, (24, 80))
        self.process = await asyncio.create_subprocess_exec(
            *command, stdin=theirs, stdout=theirs, stderr=theirs,
            env=os.environ | {"TERM": self._name}, start_new_session=True,
        )  # fmt: skip
        os.close(theirs)
        reader = asyncio.StreamReader()
        self.writer = os.fdopen(ours, "r+b", buffering=0)
        pipe, _ = await loop.connect_read_pipe(
            lambda: asyncio.StreamReaderProtocol(reader), self.writer
        )
        try:
            yield self._start(reader)
        finally:
            if self.process.returncode is None:
                self.process.kill()
            await self.process.wait()
            pipe.close()

    def send(self, data):
        self.writer.write(data.replace(b"\xff", b"\xff\xff") if self._is_telnet else data)

    def type(self, text):
        self.send(text.encode("cp437" if self.emulator.syncterm else "utf-8"))

    def press(self, *keys):
        names = _SYNCTERM if self.emulator.syncterm else _XTERM
        self.type("".join(key if len(key) == 1 else names[key] for key in keys))

    def click(self, x, y, button=0):
        """As on a real terminal, nothing is sent unless the board has asked for it."""
        if self._caught_up().modes >= {1000, 1006}:
            self.type(f"\x1b[<{button};{x + 1};{y + 1}M\x1b[<{button};{x + 1};{y + 1}m")

    def click_on(self, words):
        y = next(y for y, line in enumerate(self.lines) if words in line)
        self.click(self.lines[y].index(words), y)

    def paste(self, text):
        self.type("\x1b[200~" + text.replace("\n", "\r") + "\x1b[201~")

    def drop(self):
        """Lose carrier, with no goodbye."""
        (self.ssh or self.writer.transport).abort()

    def stall(self):
        """Stop reading, as a frozen terminal does."""
        (self.ssh._transport if self.ssh else self.writer.transport).pause_reading()

    def unstall(self):
        (self.ssh._transport if self.ssh else self.writer.transport).resume_reading()

    @property
    def lines(self):
        return self._caught_up().lines

    @property
    def text(self):
        return self._caught_up().text

    @property
    def tunes(self):
        return self._caught_up().tunes

    @property
    def bells(self):
        return self._caught_up().screen.bells

    async def sees(self, pattern):
        """Wait until the screen matches `pattern`, and return the match."""
        await self._until(lambda: re.search(pattern, self.text, re.M), f"see {pattern!r}")
        return re.search(pattern, self.text, re.M)

    async def is_hung_up_on(self):
        await self._until(lambda: self.hung_up, "get hung up on")

    async def _until(self, condition, what):
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(PATIENCE):
                while not condition() and not self.hung_up:
                    self._changed.clear()
                    await self._changed.wait()
        assert condition(), f"the caller did not {what}:\n{self.text}"

    @property
    def _name(self):
        return {"xterm": "xterm-256color", "dumb": "dumb"}.get(self.terminal, "syncterm")

    def _caught_up(self):
        # Drawing waits until somebody looks, which keeps long games quick.
        data = bytes(self.received[self._drawn :])
        self._drawn = len(self.received)
        self._replies = self.emulator.feed(data)
        return self.emulator

    def _start(self, reader):
        self._listener = asyncio.create_task(self._listen(reader))
        return self

    async def _listen(self, reader):
        with contextlib.suppress(OSError, asyncssh.Error):
            while data := await reader.read(65536):
                if self._is_telnet:
                    data = self._unfinished + data
                    self._unfinished = b""
                    data = _TELNET.sub(self._command, data)
                self.received += data
                probed = not self._answered_probe and b"\x1b[6n" in self.received[:512]
                if probed or self.emulator.extras:
                    self._answered_probe |= probed
                    self._caught_up()
                    self.send(self._replies)
                self._changed.set()
        self.hung_up = True
        (self.ssh or self.writer).close()
        self._changed.set()

    def _command(self, found):
        command = found[0]
        if found[1]:
            self._unfinished = command
        elif command == b"\xff\xff":
            return b"\xff"
        elif self.terminal != "silent" and len(command) > 2:
            self.writer.write(self._answer(command[1], command[2]))
        return b""

    def _answer(self, verb, option):
        if verb == SB:
            return bytes([IAC, SB, TTYPE, 0, *self._name.encode(), IAC, SE])
        if verb == DO and option == NAWS:
            size = b"".join(n.to_bytes(2) for n in self.size).replace(b"\xff", b"\xff\xff")
            return bytes([IAC, WILL, NAWS, IAC, SB, NAWS, *size, IAC, SE])
        agreed = {DO: WILL, WILL: DO}.get(verb)
        return bytes([IAC, agreed, option]) if agreed else b""
