"""A caller that is cheap enough to run by the thousand: it times answers and draws nothing."""

import asyncio
import re
import time
from typing import Any

import asyncssh
from typing_extensions import override

from scripts.benches.rig import PASSWORD, Rig

PATIENCE = 120
SYNCTERM = b"\xff\xfb\x18\xff\xfa\x18\0syncterm\xff\xf0"
"""Telnet for "my terminal is SyncTERM", said without waiting to be asked."""

_ESCAPES = re.compile(rb"\x1b\[[0-?]*[@-{]")


class Client(asyncio.Protocol, asyncssh.SSHClientSession[bytes]):
    def __init__(self) -> None:
        self.received = 0
        self.closed = asyncio.Event()
        self._wanted = b""
        self._since = b""
        self._answer: asyncio.Future[float] | None = None
        self._ssh: asyncssh.SSHClientConnection | None = None

    @staticmethod
    async def dial(port: int, greeting: bytes = SYNCTERM, **options: Any) -> "Client":
        loop = asyncio.get_running_loop()
        where: Any = options or {"host": "127.0.0.1", "port": port}
        _, client = await loop.create_connection(Client, **where)
        client.send(greeting)
        return client

    @staticmethod
    async def log_in(rig: Rig, number: int, landing: bytes = b"Main") -> "Client":
        """Every fifth member calls by SSH."""
        if number % 5 < 4:
            client = await Client.dial(rig.telnet_port)
            await client.ask(f"user{number}\r{PASSWORD}\r".encode(), landing)
            return client
        client = Client()
        client._ssh = await asyncssh.connect(
            "127.0.0.1", rig.ssh_port, username=f"user{number}", password=PASSWORD,
            known_hosts=None, client_keys=None, agent_path=None, config=None,
        )  # fmt: skip
        arrival = client._expect(landing)
        await client._ssh.create_session(lambda: client, term_type="syncterm", encoding=None)
        await asyncio.wait_for(arrival, PATIENCE)
        return client

    def send(self, keys: bytes) -> None:
        if not self.transport.is_closing():
            self.transport.write(keys)

    async def ask(self, keys: bytes, answer: bytes = b"", patience: float = PATIENCE) -> float:
        """Send `keys`, and return the seconds until `answer` is drawn, or with none, anything."""
        arrival = self._expect(answer)
        start = time.perf_counter()
        self.send(keys)
        return await asyncio.wait_for(arrival, patience) - start

    def drop(self) -> None:
        (self._ssh or self.transport).abort()

    @override
    def connection_made(self, transport: Any) -> None:
        self.transport = transport

    @override
    def data_received(self, data: bytes, datatype: object = None) -> None:
        self.received += len(data)
        if self._answer and not self._answer.done():
            self._since = self._since[-64:] + data
            if self._wanted in _ESCAPES.sub(b"", self._since):
                self._answer.set_result(time.perf_counter())

    @override
    def connection_lost(self, exc: Exception | None) -> None:
        self.closed.set()

    @override
    def eof_received(self) -> bool:
        return False

    def _expect(self, answer: bytes) -> asyncio.Future[float]:
        self._wanted = answer
        self._since = b""
        self._answer = asyncio.get_running_loop().create_future()
        return self._answer
