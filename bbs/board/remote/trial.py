"""Calls a remote door as a pretend caller, for `bbs doors check`."""

import asyncio

from bbs.ansi import Screen
from bbs.board.remote.call import ANSWER_SECONDS, Remote, RemoteCall
from bbs.doors.outside.process import first_of
from bbs.net.outgoing.link import CallFailed, Trouble

_CALLER = {"handle": "_check", "user_number": 0, "node": 1, "minutes_left": 1}
_WATCH_SECONDS = 1.5
_MAX_WATCHES = 8
_VERDICTS = {
    Trouble.DOWN: "is down",
    Trouble.SLOW: "is slow",
    Trouble.FLOODING: "is flooding",
    Trouble.REFUSING: "refuses the call",
    Trouble.UNKNOWN_KEY: "is not trusted",
}


async def try_remote(remote: Remote, patience: float | None) -> tuple[Screen, str]:
    """The server's screen, and why a caller could not play, if so."""
    call = RemoteCall(remote, _CALLER, lambda screen, sounds: None)
    failure = ""
    async with call.running(patience or ANSWER_SECONDS) as server:
        drawn = asyncio.create_task(call.drew.wait())
        await asyncio.wait([server, drawn], return_when=asyncio.FIRST_COMPLETED)
        drawn.cancel()
        # A flood takes a while to tell from a big first screen.
        for _ in range(_MAX_WATCHES):
            ended = await first_of(server, seconds=_WATCH_SECONDS, clock=remote.clock)
            if ended or not call.backlog:
                break
        if server.done():
            try:
                server.result()
                failure = f"{call.route} hung up at once. Its screen may say why."
            except CallFailed as failed:
                failure = f"{call.route} {_VERDICTS[failed.trouble]}: {failed}."
    return call.view.screen, failure
