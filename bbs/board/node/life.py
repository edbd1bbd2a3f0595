"""How far a call has got: arriving, then on (or held, while its line is down), then closing."""

import asyncio
from collections.abc import Awaitable
from enum import Enum, auto

from bbs.runtime.clock import Clock

SAVED = "Your games are saved."
"""Goes in a farewell. It is taken out again wherever it turns out not to be true."""


class State(Enum):
    """The stages of a call."""

    ARRIVING = auto()
    ON = auto()
    HELD = auto()
    CLOSING = auto()


class Life:
    """A call's state, and the task that runs it. That task is cancelled at most once."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self.state = State.ARRIVING
        self.number = 0
        self.farewell = ""
        self.task: asyncio.Task[None] | None = None
        self._games: list[asyncio.Future[None]] = []
        self.stir()

    @property
    def closing(self) -> bool:
        """Whether the call is ending."""
        return self.state is State.CLOSING

    @property
    def held(self) -> bool:
        """Whether the line is down, and the node is kept for the caller's return."""
        return self.state is State.HELD

    @property
    def quiet_seconds(self) -> float:
        """Since the last key, or since the line dropped."""
        return self._clock.monotonic() - self._stirred_at

    def stir(self) -> None:
        """Notes activity, which restarts the idle time."""
        self._stirred_at = self._clock.monotonic()

    def begin(self) -> None:
        """Makes the running task the one that is cancelled to end the call."""
        self.task = asyncio.current_task()

    async def run_apart(self, game: Awaitable[None]) -> None:
        """Awaits a game in a task of its own. Errors and cancellation pass as by a plain `await`.

        A task is resumed through every coroutine that it is inside, and a door is inside seventeen.
        Leaving those asleep at each key and tick buys 3% under 120 callers.
        """
        self._games.append(asyncio.ensure_future(game))
        try:
            await self._games[-1]
        finally:
            self._games.pop()

    def admit(self, number: int) -> None:
        """Gives the call its node number."""
        self.number = number
        self.go(State.ON)

    def go(self, state: State) -> None:
        """There is no way back from closing."""
        if not self.closing:
            self.state = state
        self.stir()

    def end(self, farewell: str) -> None:
        """Stop whatever the caller is doing. Their games are saved, and then they are told."""
        if not self.closing:
            self.state = State.CLOSING
            self.farewell = farewell
            if self.task and asyncio.current_task() not in (self.task, *self._games):
                self.task.cancel()
