"""What transports share that carry one terminal straight on their socket."""

from abc import abstractmethod

from bbs.net.connection import Connection
from bbs.net.gate import Gate
from bbs.net.line import Line


class StreamLine(Line):
    """A line whose bytes go out as they are."""

    def write(self, data: bytes) -> None:
        if not self.connection.closing:
            self.connection.transport.write(data)


class StreamConnection(Connection):
    """A connection with one line, which is answered as soon as it starts."""

    gate: Gate

    @abstractmethod
    def make_line(self) -> Line: ...

    def start(self) -> None:
        self.line = self.make_line()
        self.gate.answer(self.line)

    def feed(self, data: bytes) -> None:
        self.line.receive(data)

    def drained(self) -> None:
        self.line.notify()

    def stop(self) -> None:
        self.line.lose()
