"""The socket in the data folder: plain bytes, guarded by the file's permissions."""

from bbs.net.line import Line, Transport
from bbs.net.wire import Wire


class LocalLine(Line):
    transport = Transport.LOCAL

    def write(self, data: bytes) -> None:
        if not self.wire.closing:
            self.wire.transport.write(data)


class LocalWire(Wire):
    line: Line

    def make_line(self) -> Line:
        return LocalLine(self)

    def start(self) -> None:
        self.line = self.make_line()
        self.gate.answer(self.line)

    def feed(self, data: bytes) -> None:
        self.line.receive(data)

    def drained(self) -> None:
        self.line.notify()

    def stop(self) -> None:
        self.line.lose()
