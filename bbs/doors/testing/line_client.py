"""A telnet client that sends whole lines, as a MUD client does, and checks all that it is sent."""

import re
from collections.abc import Callable, Sequence

COLUMNS = 40

IAC = b"\xff"
DONT = b"\xfe"
DO = b"\xfd"
WONT = b"\xfc"
WILL = b"\xfb"
SB = b"\xfa"
GA = b"\xf9"
SE = b"\xf0"
CMD_EOR = b"\xef"
IS = b"\x00"
ECHO = b"\x01"
TTYPE = b"\x18"
EOR = b"\x19"
NAWS = b"\x1f"

_COMMAND = re.compile(rb"\xff[\xfb-\xfe].|\xff\xfa.*?\xff\xf0|\xff[^\xfa-\xfe]", re.DOTALL)
_CONTROL = re.compile(r"[\0-\x06\b-\t\v\f\x0e-\x1f\x7f]")


class LineClient:
    """`feed` it what the board sends. Its own bytes go to `send`.

    `types` are its answers when it is asked what it is. It repeats the last.
    """

    def __init__(
        self,
        send: Callable[[bytes], object],
        columns: int = COLUMNS,
        types: Sequence[str] = ("DUMB",),
        *,
        takes_eor: bool = False,
    ) -> None:
        self._send = send
        self.columns = columns
        self._types = [*types]
        self._takes_eor = takes_eor
        self._unfinished = b""
        self._shown = bytearray()
        self._read = 0
        self.prompts: list[tuple[str, bytes]] = []
        """Each prompt, with the command that marked it: GA or EOR."""
        self.hides_typing = False
        """Whether the board has asked for what is typed to be hidden."""

    @property
    def transcript(self) -> str:
        """All that has been shown. Raises AssertionError for a control code or a long line."""
        return self._checked(self._shown)

    def _checked(self, shown: bytearray) -> str:
        text = shown.decode().replace("\r\n", "\n")
        if control := _CONTROL.search(text):
            raise AssertionError(f"plain text holds {control[0]!r}:\n{text!r}")
        # What the caller types after a prompt is their own affair.
        rows = text.replace("\r", "\n").split("\n")
        if long := next((row for row in rows if len(row) > self.columns), None):
            raise AssertionError(f"{long!r} is longer than {self.columns} columns")
        return text.replace("\r", "\n")

    def read(self) -> str:
        """What has been shown since the last `read`, with single spaces for its line breaks."""
        news = self._checked(self._shown[self._read :])
        self._read = len(self._shown)
        return " ".join(news.split())

    def type(self, *lines: str) -> None:
        """Sends lines, all at once."""
        self._send("".join(f"{line}\r\n" for line in lines).encode())

    def feed(self, data: bytes) -> None:
        """Takes bytes from the board."""
        data = self._unfinished + data
        while True:
            text, mark, rest = data.partition(IAC)
            self._shown += text
            data = mark + rest
            if not (command := _COMMAND.match(data)):
                break
            self._obey(command[0][1:2], command[0][2:3])
            data = data[command.end() :]
        self._unfinished = data

    def _obey(self, verb: bytes, option: bytes) -> None:
        if verb in (GA, CMD_EOR):
            self.prompts.append((re.split(b"[\r\n]", self._shown[-300:])[-1].decode(), verb))
            # Such a client gives a prompt a row of its own.
            self._shown += b"\r"
        elif verb == SB:
            answer = self._types.pop(0) if len(self._types) > 1 else self._types[0]
            self._send(IAC + SB + TTYPE + IS + answer.encode() + IAC + SE)
        elif verb == DO and option == NAWS:
            size = self.columns.to_bytes(2) + (24).to_bytes(2)
            self._send(IAC + WILL + NAWS + IAC + SB + NAWS + size + IAC + SE)
        elif verb == DO:
            self._send(IAC + (WILL if option == TTYPE else WONT) + option)
        elif verb in (WILL, WONT):
            if option == ECHO:
                self.hides_typing = verb == WILL
            agrees = verb == WILL and (option == ECHO or (option == EOR and self._takes_eor))
            self._send(IAC + (DO if agrees else DONT) + option)
