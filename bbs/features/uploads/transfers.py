"""Runs a ZMODEM transfer on a line that has been lent to it."""

import asyncio
from contextlib import suppress

from bbs.net.raw import RawLine
from bbs.net.zmodem import Ending, Transfer

WRITE_SECONDS = 60
QUIET_SECONDS = 1
_SLICE_BYTES = 2048


async def carry_out(transfer: Transfer, line: RawLine) -> Ending:
    """Sends and receives until the transfer ends, and returns how it did."""
    try:
        await line.write(transfer.start(), WRITE_SECONDS)
        while not transfer.ending:
            await _exchange(transfer, line)
    except (ConnectionError, TimeoutError):
        transfer.cancel(Ending.STALLED)
    assert transfer.ending
    return transfer.ending


async def wait_for_quiet(line: RawLine) -> None:
    """After a broken-off transfer, so that none of a file is taken for keys."""
    with suppress(ConnectionError, TimeoutError):
        while True:
            await line.read(QUIET_SECONDS)


async def _exchange(transfer: Transfer, line: RawLine) -> None:
    try:
        data = await line.read(transfer.timeout)
    except TimeoutError:
        await line.write(transfer.silence(), WRITE_SECONDS)
        return
    for at in range(0, len(data), _SLICE_BYTES):
        if at:
            await asyncio.sleep(0)
        if reply := transfer.feed(data[at : at + _SLICE_BYTES]):
            await line.write(reply, WRITE_SECONDS)
        if transfer.ending:
            return
