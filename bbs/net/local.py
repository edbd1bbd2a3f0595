"""The socket in the data folder: plain bytes, guarded by the file's permissions.

A client may start with a hello, `NUL name NUL`, which gives its terminal's type.
"""

import re

from typing_extensions import override

from bbs.net.line import Credentials, Line, Proved
from bbs.net.stream import StreamConnection, StreamLine

_HELLO = re.compile(rb"\0([^\0]*)\0")


def hello(terminal_name: str) -> bytes:
    """What a client sends first."""
    return b"\0" + terminal_name.encode() + b"\0"


class LocalConnection(StreamConnection):
    """Only the folder's owner can open it, and nobody can listen in."""

    @override
    def make_line(self) -> Line:
        credentials = Credentials(transport="local", encrypted=True, proved=Proved.OWNER)
        line = StreamLine(self, credentials)
        line.name_due = True
        return line

    @override
    def feed(self, data: bytes) -> None:
        if self.line.name_due:
            # It is one short write to a local socket, which arrives whole.
            found = _HELLO.match(data)
            data = data[found.end() :] if found else data
            self.line.name_terminal(found[1].decode("ascii", "ignore") if found else "")
        super().feed(data)
