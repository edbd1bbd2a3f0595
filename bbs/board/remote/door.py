"""Puts another server on the menu, and connects it to a caller."""

import asyncio
import logging
from contextlib import closing
from dataclasses import dataclass, replace
from pathlib import Path

from bbs.board.remote.call import ANSWER_SECONDS, Remote, RemoteCall
from bbs.board.remote.settings import RemoteSettings
from bbs.doors.kit import Door, Refused, Setup, Visit, tell
from bbs.doors.kit.door import Admission
from bbs.doors.outside.display import Display, leave_last_screen_up, show_loading
from bbs.doors.outside.process import first_of
from bbs.net.outgoing.link import CallFailed, Trouble
from bbs.runtime.clock import Clock
from bbs.text.aliases import as_one_word, nameless

log = logging.getLogger(__name__)

_WARNING_SECONDS = 60
_APOLOGIES = {
    Trouble.DOWN: "is down, or can't be reached. Try again later.",
    Trouble.SLOW: "is too slow to answer. Try again later.",
    Trouble.FLOODING: "was flooding the line, so the board has hung up on it.",
    Trouble.REFUSING: "turned the call away. The sysop's log says why.",
    Trouble.UNKNOWN_KEY: "could not prove who it is, so nothing was sent to it.",
}


def remote_door(spelling: str, setup: Setup, *, data_folder: Path, clock: Clock) -> Door:
    """The door for a `[doors.NAME]` table that has a `remote`. Raises Refused."""
    name = spelling.lower()
    settings = setup.settings(RemoteSettings)
    settings.check()
    settings = replace(settings, title=settings.title or spelling)
    try:
        settings.secrets(data_folder)
    except Refused as unreadable:
        setup.complain(str(unreadable))
    if settings.uses_ssh and not settings.host_key:
        setup.complain(f"it needs a host_key; `bbs doors check {name}` shows the server's")
    return Door(
        name=name,
        title=settings.title,
        blurb=settings.blurb,
        position=settings.position,
        play=Relay(Remote(name, settings, data_folder, clock)),
        raw=True,
        watchable=settings.watchable,
        admission=Admission(guests=settings.guests, minutes=settings.minutes),
    )


@dataclass(frozen=True)
class Relay:
    """A remote door's `play`."""

    remote: Remote

    async def __call__(self, visit: Visit) -> None:
        """Calls the server, and joins the caller to it until one of them leaves."""
        name = self.remote.name
        settings = self.remote.settings
        title = settings.title
        left = visit.minutes_left
        values = {
            "handle": as_one_word(await visit.door_name()),
            "user_number": visit.member_id or 0,
            "node": visit.node_in_door,
            "minutes_left": settings.minutes if left is None else min(settings.minutes, left),
        }
        show_loading(visit, title, f"Calling {title}...")
        try:
            with closing(Display(visit)) as display:
                call = RemoteCall(self.remote, values, display.update)
                display.connect(call.view)
                in_time = await self._converse(visit, display, call)
        except CallFailed as failure:
            said = nameless(str(failure), str(values["handle"]), visit.member_id)
            log.warning("door %s: %s: %s", name, call.route, said)
            visit.note_failure()
            await _say(visit, "Sorry", f"The server of {title} {_APOLOGIES[failure.trouble]}")
        except Refused as problem:
            log.error("door %s: %s", name, problem)
            visit.note_failure()
            await _say(visit, "Sorry", "This door won't open. The sysop's log says why.")
        else:
            if not in_time:
                visit.note_time_up()
                return await _say(visit, "Time is up", "Your time in this door is over for now.")
            visit.screen.cursor = None
            visit.typed_ahead()
            if call.view.screen.text().strip():
                await leave_last_screen_up(visit, call.view)

    async def _converse(self, visit: Visit, display: Display, call: RemoteCall) -> bool:
        """Pass keys on until the server hangs up, and say whether it did so in the time allowed."""
        clock = self.remote.clock
        seconds = self.remote.settings.minutes * 60

        def warn() -> None:
            visit.notice("One minute left in this door.")
            visit.show()

        async with call.running(ANSWER_SECONDS) as server:
            warning = clock.call_later(seconds - _WARNING_SECONDS, warn)
            keys = asyncio.create_task(display.pass_keys())
            try:
                in_time = await first_of(keys, server, seconds=seconds, clock=clock)
                for task in filter(asyncio.Task.done, (keys, server)):
                    task.result()
                return in_time
            finally:
                warning.cancel()
                keys.cancel()


async def _say(visit: Visit, title: str, text: str) -> None:
    visit.screen.clear()
    visit.screen.cursor = None
    visit.typed_ahead()
    await tell(visit, title, text)
