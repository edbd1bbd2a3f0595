"""What each kind of caller does, at a person's pace. Each runs until it is cancelled."""

import asyncio
import contextlib
import itertools
import random
from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from scripts.benches.client import Client

LEAVE = b"\x18\x18"
_LOST_SECONDS = 5

Note = Callable[[float], None]
"""Takes the seconds from a key to its answer on screen."""


async def _pause(seconds: float) -> None:
    await asyncio.sleep(seconds * random.uniform(0.5, 1.5))


async def _timed(client: Client, note: Note, keys: bytes, answer: bytes) -> None:
    """An answer that never comes counts, at its full five seconds."""
    try:
        note(await client.ask(keys, answer, _LOST_SECONDS))
    except TimeoutError:
        note(_LOST_SECONDS)


async def _mash(client: Client, keys: bytes, count: int, seconds: float) -> None:
    for _ in range(count):
        await _pause(seconds)
        client.send(bytes([random.choice(keys)]))


async def browse(client: Client, note: Note) -> None:
    """A key a second: twenty moves of the highlight, and then a look at the hiscores."""
    steps = [(b"\x1b[B", b"\x10")] * 20 + [(b"h", b"Tables"), (b"q", b"doormat")]
    for keys, answer in itertools.islice(itertools.cycle(steps), random.randrange(20), None):
        await _pause(1)
        await _timed(client, note, keys, answer)


async def type_at_a_prompt(client: Client, note: Note) -> None:
    """Three keys a second. It serves for the echo server too."""
    for key in itertools.cycle([b"w", b"z", b"\b", b"\b"]):
        await _pause(1 / 3)
        await _timed(client, note, key, key.strip(b"\b"))


async def program(client: Client, note: Note) -> None:
    client.send(b"5\r\r")
    await asyncio.sleep(3)
    await type_at_a_prompt(client, note)


async def direct_traffic(client: Client, note: Note) -> None:
    """Two lights a second. The timed key opens the control panel, which no tick does."""
    client.send(b"1\r1")
    while True:
        await _mash(client, b"12345", 20, 0.5)
        try:
            note(await client.ask(b" ", b"Honking", 1))
            client.send(b"\r")
        except TimeoutError:
            # Either the game is over, or the board is slow: the menu's answer tells which.
            await _timed(client, note, LEAVE, b"doormat")
            client.send(b"1\r1")


async def fight_zombies(client: Client, note: Note) -> None:
    """Steps to and fro, and starts another drill on dying. A step shows at the next tick."""
    while True:
        client.send(LEAVE + b"4d")
        await asyncio.sleep(3.5)
        with contextlib.suppress(TimeoutError):
            for key in itertools.islice(itertools.cycle([b"s", b"d"]), 60):
                note(await client.ask(key, b"", 0.6))
                await _pause(0.25)


async def fight_for_money(client: Client, note: Note) -> None:
    """Four keys a second. The timed one opens the console, which is drawn on the next tick."""
    client.send(b"3\r")
    while True:
        await _mash(client, b"wasdwasdijklijkle9", 6, 0.25)
        await _pause(0.25)
        await _timed(client, note, b"`", b"Console")
        client.send(b"`")


async def wait_tables(client: Client, note: Note) -> None:
    """Enter alone plays a legal game, and starts the next. The timed key opens the help."""
    client.send(b"2\r")
    while True:
        await _mash(client, b"\r", 4, 1)
        await _pause(1)
        await _timed(client, note, b"?", b"Esc")
        client.send(b"x")


@dataclass(frozen=True)
class Habit:
    name: str
    act: Callable[[Client, Note], Awaitable[None]]
    of_500: int
    tick_seconds: float = 0
    """How long a key may wait for the next tick, in a game that shows keys only then."""


ARENA = Habit("arenas", fight_for_money, 32, 1 / 20)
HABITS = (
    Habit("Rush Hour", direct_traffic, 150),
    Habit("zombie fights", fight_zombies, 50, 1 / 6),
    ARENA,
    Habit("Worldbar", wait_tables, 40),
    Habit("Digibot", program, 76),
    Habit("menus", browse, 152),
)


def mix(callers: int) -> list[Habit]:
    """A habit for each caller, in the same shares whatever their number."""
    of_500 = [habit for habit in HABITS for _ in range(habit.of_500)]
    habits = [of_500[number * 500 // callers] for number in range(callers)]
    random.Random(1).shuffle(habits)
    return habits
