"""One caller with no table: the game's loop, and the bill at its end."""

import asyncio
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from bbs.ansi import Sound
from bbs.doors.kit import Tick, Visit, Work, in_slices
from bbs.doors.worldbar import view
from bbs.doors.worldbar.play.keys import TRY_AGAIN, answer
from bbs.doors.worldbar.play.turn_controller import TICKS_PER_SECOND, NewDeal, TurnController
from bbs.doors.worldbar.rules import Turn
from bbs.doors.worldbar.view.closing import GO_ON
from bbs.doors.worldbar.view.words.questions import QUESTIONS
from bbs.ui import HELP, LEAVE, Binding, Medium, wait_for

_NEXT = Binding("enter right", "next")
_PREVIOUS = Binding("left", "previous")
_BILL = Binding("esc q", "back to the bill")


@dataclass(frozen=True)
class SoloPlayer:
    """The caller, or with no visit, the computer."""

    name: str
    visit: Visit | None = None

    @property
    def computer(self) -> str | None:
        """Which computer waiter this is, or None for the caller."""
        return None if self.visit else self.name

    @property
    def present(self) -> bool:
        """The caller always is: the game stops while their line is down."""
        return self.visit is not None

    @property
    def medium(self) -> Medium:
        """The view that the caller has."""
        return self.visit.medium if self.visit else Medium.CELLS

    def say(self, text: str) -> None:
        """Tells the caller something, unless they have cells."""
        if self.visit:
            self.visit.say(text)

    def notice(self, text: str) -> None:
        """Shows a line on the caller's bottom row."""
        if self.visit:
            self.visit.notice(text)

    def play(self, sounds: Iterable[Sound]) -> None:
        """Plays sounds to the caller."""
        if self.visit:
            self.visit.play(sounds)


class Thinker:
    """Runs the computer's look-ahead beside the game, until it is closed."""

    def __init__(self) -> None:
        self._thought: asyncio.Task[Turn] | None = None

    def think(self, work: Work[Turn]) -> asyncio.Task[Turn]:
        """Starts on a turn. The one before has been played by now."""
        self._thought = asyncio.create_task(in_slices(work))
        return self._thought

    def close(self) -> None:
        """Drops a turn that is still being thought about."""
        if self._thought:
            self._thought.cancel()


async def serve(visit: Visit, controller: TurnController, deal: NewDeal | None = None) -> None:
    """Until the game ends, or is given up for a new `deal`. The caller is the first waiter."""
    # Finding the first moves and drawing the whole room would make one long turn of the loop.
    await asyncio.sleep(0)
    caller = SoloPlayer(visit.handle, visit)
    events = visit.events()
    ticking = False
    is_stale = True
    while not controller.game.ending:
        if is_stale:
            view.show(visit, controller.scene(0))
        # The clock runs only for the computer, so a caller who is thinking costs nothing.
        if ticking != (controller.game.serving != 0):
            ticking = not ticking
            visit.pace(TICKS_PER_SECOND if ticking else 0)
        event = await anext(events)
        is_stale = True
        if isinstance(event, Tick):
            is_stale = controller.tick()
        elif (wanted := deal.is_wanted(caller, event) if deal else None) is None:
            controller.press(0, event)
        elif wanted:
            break
    visit.pace(0)


async def linger(visit: Visit, bill: view.Scene, examples: Sequence[view.Scene]) -> bool:
    """Keeps the bill up, and says whether the caller asked to try again. B shows the `examples`."""
    visit.typed_ahead()
    while (key := await wait_for(visit, [GO_ON, *bill.closing_keys, LEAVE])) == "b":
        await _go_through(visit, examples)
        view.show(visit, bill)
    return TRY_AGAIN.takes(key)


async def _go_through(visit: Visit, scenes: Sequence[view.Scene]) -> None:
    at = 0
    while 0 <= at < len(scenes):
        view.show(visit, scenes[at])
        visit.bindings = [_NEXT, _PREVIOUS, _BILL, *QUESTIONS, HELP, LEAVE]
        key = await visit.key()
        if _BILL.takes(key):
            return
        if _NEXT.takes(key):
            at += 1
        elif _PREVIOUS.takes(key):
            at -= 1
        else:
            answer(visit, scenes[at], key)
