"""Takes the telnet commands out of what a door sends to its socket.

A door that is handed a socket may take it for the caller's own, and negotiate. But 255 is also a
blank in CP437, so it counts as telnet's escape only once the door has sent a plain option.
"""

import re

MAX_SUBNEGOTIATION_BYTES = 256

_BODY = rb"[^\xff]{0,%d}" % MAX_SUBNEGOTIATION_BYTES
_OPTION = re.compile(rb"\xff[\xfb-\xfe][\0-\x31]")
_COMMAND = re.compile(rb"\xff(?:(\xff)|[\xfb-\xfe].|\xfa%b\xff\xf0|[\xf0-\xf9])" % _BODY, re.DOTALL)
_UNFINISHED = re.compile(rb"\xff(?:[\xfb-\xfe]|\xfa%b\xff?)?\Z" % _BODY)


class TelnetFilter:
    """It answers nothing. The result is the same however the bytes are split."""

    def __init__(self) -> None:
        self._held = b""
        self._speaks_telnet = False

    def feed(self, data: bytes) -> bytes:
        """The bytes without their telnet commands. A cut-off command is held back."""
        data = self._held + data
        self._held = b""
        kept = bytearray()
        at = 0
        while (escape := data.find(0xFF, at)) >= 0:
            kept += data[at:escape]
            self._speaks_telnet |= bool(_OPTION.match(data, escape))
            if self._speaks_telnet and (command := _COMMAND.match(data, escape)):
                kept += command[1] or b""
                at = command.end()
            elif _UNFINISHED.match(data, escape):
                self._held = data[escape:]
                return bytes(kept)
            else:
                kept.append(0xFF)
                at = escape + 1
        return bytes(kept + data[at:])
