"""ZMODEM, as state machines with no I/O: bytes and silences go in, and bytes come out."""

from bbs.net.zmodem.receiver import Arrival, Receiver
from bbs.net.zmodem.sender import Sender
from bbs.net.zmodem.transfer import Ending, Transfer

__all__ = ["Arrival", "Ending", "Receiver", "Sender", "Transfer"]
