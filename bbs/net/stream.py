"""What transports share that carry one terminal straight on their socket."""

from abc import abstractmethod

from typing_extensions import override

from bbs.net.connection import Connection
from bbs.net.gate import Gate
from bbs.net.line import Line


class StreamLine(Line):
    """A line whose bytes go out as they are."""

    @override
    def write(self, data: bytes) -> None:
        if not self.connection.closing:
            self.connection.transport.write(data)


class StreamConnection(Connection):
    """A connection with one line, which is answered as soon as it starts."""

    gate: Gate

    @abstractmethod
    def make_line(self) -> Line:
        """The line that this transport carries."""

    @override
    def start(self) -> None:
        self.line = self.make_line()
        self.gate.answer(self.line)

    @override
    def feed(self, data: bytes) -> None:
        self.line.receive(data)

    @override
    def drained(self) -> None:
        self.line.notify()

    @override
    def stop(self) -> None:
        self.line.lose()
