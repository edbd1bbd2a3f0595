"""`bbs serve` as a process of its own, on the real clock."""

import asyncio
import contextlib
import re
import sys

from tests.support.caller import PATIENCE, Caller

BBS = (sys.executable, "-m", "bbs")


class Served:
    def __init__(self, process, announcement):
        self.process = process
        self.announcement = announcement
        self.telnet_port = int(re.search(r"telnet://127\.0\.0\.1:(\d+)", announcement)[1])
        self.ssh_port = int(re.search(r"ssh://127\.0\.0\.1:(\d+)", announcement)[1])
        self.callers = []

    async def call(self, terminal="syncterm"):
        self.callers.append(caller := await Caller(terminal).dial_telnet(self.telnet_port))
        await caller.sees("Handle:")
        return caller


@contextlib.asynccontextmanager
async def serve(folder, command=BBS, flags=(), **options):
    ports = ("--telnet-port", "0", "--ssh-port", "0", *flags)
    process = await asyncio.create_subprocess_exec(
        *command, "serve", "--data", folder, *ports, stdout=asyncio.subprocess.PIPE, **options
    )
    served = None
    try:
        async with asyncio.timeout(2 * PATIENCE):
            announcement = await process.stdout.readuntil(b"ssh://")
            announcement += await process.stdout.read(4096)
        yield (served := Served(process, announcement.decode()))
    finally:
        for caller in served.callers if served else ():
            caller.drop()
        if process.returncode is None:
            process.kill()
        await process.wait()
