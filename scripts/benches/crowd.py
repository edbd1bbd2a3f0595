"""Many callers at once, and what was measured while they played."""

import asyncio
import contextlib
import random
import time
from collections import defaultdict
from collections.abc import AsyncIterator, Sequence
from dataclasses import dataclass
from typing import Any

from scripts.benches.client import Client
from scripts.benches.habits import Habit
from scripts.benches.rig import Meters, Rig

_SETTLING_SECONDS = 8


@dataclass(frozen=True)
class Reading:
    seconds: float
    before: Meters
    after: Meters
    answers: dict[Habit, list[float]]
    bytes_each: list[int]

    @property
    def cpu_share(self) -> float:
        return (self.after.cpu - self.before.cpu) / self.seconds

    @property
    def speed(self) -> str:
        stolen = (self.after.stolen - self.before.stolen) / self.seconds
        return f"yardstick {self.after.yardstick * 1e6:.0f} us, steal {stolen:.1%}"

    @property
    def ticks(self) -> int:
        return self.after.ticks - self.before.ticks

    @property
    def late_share(self) -> float:
        return (self.after.late - self.before.late) / self.ticks


class Crowd:
    def __init__(self, rig: Rig, clients: Sequence[Client]) -> None:
        self._rig = rig
        self._clients = clients
        self._answers: dict[Habit, list[float]] = defaultdict(list)

    async def follow(self, client: Client, habit: Habit) -> None:
        await asyncio.sleep(random.uniform(0, _SETTLING_SECONDS / 2))
        await habit.act(client, lambda seconds: self._answers[habit].append(seconds))

    async def measure(self, until: "asyncio.Future[Any] | float") -> Reading:
        before = await self._rig.meters()
        start = time.perf_counter()
        received = [client.received for client in self._clients]
        self._answers = defaultdict(list)
        await (asyncio.sleep(until) if isinstance(until, float | int) else until)
        answers = self._answers
        self._answers = defaultdict(list)
        each = [client.received - old for client, old in zip(self._clients, received, strict=True)]
        return Reading(time.perf_counter() - start, before, await self._rig.meters(), answers, each)


@contextlib.asynccontextmanager
async def acting(
    rig: Rig, clients: Sequence[Client], habits: Sequence[Habit]
) -> AsyncIterator[Crowd]:
    crowd = Crowd(rig, clients)
    tasks = [asyncio.create_task(crowd.follow(*pair)) for pair in zip(clients, habits, strict=True)]
    try:
        await asyncio.sleep(_SETTLING_SECONDS)
        yield crowd
    finally:
        for task in tasks:
            task.cancel()
        for client in clients:
            client.drop()


async def logged_in(rig: Rig, numbers: range, at_once: int = 20) -> list[Client]:
    turns = asyncio.Semaphore(at_once)

    async def one(number: int) -> Client:
        async with turns:
            return await Client.log_in(rig, number)

    return await asyncio.gather(*map(one, numbers))
