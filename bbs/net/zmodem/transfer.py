"""What sending and receiving share: the decoder, the limits and the ways of ending."""

from abc import ABC, abstractmethod
from enum import Enum
from typing import NamedTuple

from bbs.net.zmodem.decoder import Decoder, Trouble
from bbs.net.zmodem.frames import CANCEL, Header, Kind, Subpacket

MAX_SETBACKS = 40
"""Headers and damaged frames in a row that move no file forward."""

SPARE_BYTES = 2 * 1024 * 1024
"""How much may arrive, over and above the files themselves, in repeats and noise."""

_ABORTS = (Kind.ZABORT, Kind.ZFERR, Kind.ZCAN)
_ESC_CTRL_C_CTRL_X = b"\x1b\x03\x18"


class Ending(Enum):
    """Its value finishes the sentence "The transfer ..."."""

    DONE = "is done"
    SKIPPED = "was skipped by your terminal, which may have the file already"
    CANCELLED = "was cancelled"
    UNANSWERED = "never started: your terminal may not have ZMODEM"
    STALLED = "stopped half way"
    GARBLED = "was given up: too much of it arrived damaged"
    TOO_MUCH = "was given up: more was sent than the board takes"


class Patience(NamedTuple):
    """How long a silence lasts, how many are borne, and the ending after the last."""

    seconds: float
    silences: int
    ending: Ending


UNDER_WAY = Patience(5, 6, Ending.STALLED)


class Transfer(ABC):
    """Send what `start`, `feed`, `silence` and `cancel` return, until `ending` is set."""

    def __init__(self, expected_bytes: int = 0) -> None:
        self.ending: Ending | None = None
        self._decoder = Decoder()
        # Escaping can double a file.
        self._allowance = 2 * expected_bytes + SPARE_BYTES
        self._answered = False
        self._setbacks = 0
        self._silences = 0

    @property
    def timeout(self) -> float:
        """Call `silence` when nothing has arrived for this many seconds."""
        return self._patience().seconds

    @abstractmethod
    def start(self) -> bytes:
        """The bytes that open the transfer."""

    def feed(self, data: bytes) -> bytes:
        """Takes bytes from the other side, and returns the answer."""
        self._allowance -= len(data)
        if self._allowance < 0:
            return self.cancel(Ending.TOO_MUCH)
        self._answered = self._answered or b"*" in data
        # Someone whose terminal has no ZMODEM needs an easier way out than five Ctrl+X.
        if data and not self._answered and not data.strip(_ESC_CTRL_C_CTRL_X):
            return self.cancel()
        reply = bytearray()
        for event in self._decoder.feed(data):
            if self.ending:
                break
            reply += self._react(event)
        return bytes(reply)

    def silence(self) -> bytes:
        """Hears that nothing came in time. Returns a repeat, or at last a cancel."""
        if self.ending:
            return b""
        patience = self._patience()
        self._silences += 1
        self._decoder = Decoder()
        if self._silences >= patience.silences:
            return self.cancel(patience.ending)
        return self._again()

    def cancel(self, ending: Ending = Ending.CANCELLED) -> bytes:
        """Ends the transfer, and returns what tells the other side so."""
        if self.ending:
            return b""
        self.ending = ending
        return b"" if ending in (Ending.DONE, Ending.SKIPPED) else CANCEL

    def _react(self, event: Header | Subpacket | Trouble) -> bytes:
        self._silences = 0
        if isinstance(event, Subpacket):
            return self._on_subpacket(event)
        if event is Trouble.CANCELLED:
            self.ending = Ending.CANCELLED
            return b""
        self._setbacks += 1
        if self._setbacks > MAX_SETBACKS:
            return self.cancel(Ending.GARBLED)
        if event is Trouble.DAMAGED:
            return self._on_damage()
        return self.cancel() if event.kind in _ABORTS else self._on_header(event)

    def _progressed(self) -> None:
        self._setbacks = 0

    @abstractmethod
    def _patience(self) -> Patience: ...

    @abstractmethod
    def _again(self) -> bytes:
        """What to repeat after a silence."""

    @abstractmethod
    def _on_header(self, header: Header) -> bytes: ...

    def _on_subpacket(self, subpacket: Subpacket) -> bytes:
        return b""

    def _on_damage(self) -> bytes:
        return self._again()
