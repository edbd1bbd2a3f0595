"""One caller on a quiet board."""

import asyncio
import socket
import time
from collections.abc import AsyncIterator

from scripts.benches import rig
from scripts.benches.client import SYNCTERM, Client
from scripts.benches.crowd import acting, logged_in
from scripts.benches.habits import Habit, Note
from scripts.benches.rig import PASSWORD, Rig, milliseconds, percentile
from scripts.figure import Figure

_SLOW_LINE_BYTES = 960


async def _first_answers(port: int, greeting: bytes, answer: bytes, calls: int) -> list[float]:
    times = []
    for _ in range(calls):
        start = time.perf_counter()
        client = await Client.dial(port, b"")
        await client.ask(greeting, answer)
        times.append(time.perf_counter() - start)
        client.drop()
    return times


async def _answers_until_playing(board: Rig, answers: list[tuple[str, bytes]]) -> int:
    """Each answer must bring the next question, and the last must start the game."""
    client = await Client.dial(board.telnet_port)
    await client.ask(b"", b"Handle:")
    for typed, question in answers:
        await client.ask(typed.encode(), question, 5)
    client.drop()
    return len(answers)


async def _change_lights(client: Client, note: Note) -> None:
    client.send(b"1\r1")
    for light in b"12345" * 100:
        await asyncio.sleep(0.5)
        client.send(bytes([light]))


async def _lag_on_a_slow_line(board: Rig, play_seconds: int) -> float:
    """Seconds from a key to its answer, after playing in the arena on a line that can't keep up."""
    narrow = socket.socket()
    narrow.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
    narrow.setblocking(False)
    loop = asyncio.get_running_loop()
    seen = b""
    with narrow:
        await loop.sock_connect(narrow, ("127.0.0.1", board.telnet_port))
        narrow.send(SYNCTERM + f"user{play_seconds}\r{PASSWORD}\r3\r".encode())
        start = time.perf_counter() + play_seconds
        loop.call_later(play_seconds, narrow.send, b"`")
        async with asyncio.timeout(play_seconds + 120):
            while b"Console" not in seen:
                await asyncio.sleep(0.1)
                seen = seen[-16:] + await loop.sock_recv(narrow, _SLOW_LINE_BYTES // 10)
    return time.perf_counter() - start


async def figures() -> AsyncIterator[Figure]:
    async with rig.echo_server() as echo:
        times = await _first_answers(echo.telnet_port, b"x", b"x", 100)
        yield Figure("the echo server's first answer", milliseconds(times))
        yield Figure("the echo server's memory", f"{(await echo.meters()).mebibytes:.0f} MiB")
    async with rig.board(70) as board:
        for who, greeting, calls, limit in (
            ("SyncTERM", SYNCTERM, 100, 0.1),
            ("a silent client", b"", 10, 1),
        ):
            times = await _first_answers(board.telnet_port, greeting, b"Handle:", calls)
            met = percentile(times, 1) <= limit
            yield Figure(f"first prompt for {who}", milliseconds(times), f"within {limit} s", met)

        idlers = await logged_in(board, range(10, 20))
        await asyncio.sleep(2)
        memory = (await board.meters()).mebibytes
        yield Figure("memory after ten logins", f"{memory:.0f} MiB", "at most 80 MiB", memory <= 80)
        for client in idlers:
            client.drop()

        play = [("1", b"Leonard"), ("\r", b"ROCHESTER")]
        secret = f"{PASSWORD}\r"
        join = [("newcomer\r", b"Sign"), ("y", b"Choose"), (secret, b"again"), (secret, b"Main")]
        for who, answers, limit in ("guest", [("guest\r", b"Main")], 3), ("new member", join, 6):
            count = await _answers_until_playing(board, answers + play)
            yield Figure(
                f"answers until a {who} plays", str(count), f"at most {limit}", count <= limit
            )

        players = await logged_in(board, range(8))
        async with acting(board, players, [Habit("Rush Hour", _change_lights, 0)] * 8) as crowd:
            reading = await crowd.measure(60)
        most = max(reading.bytes_each) / reading.seconds
        what = "Rush Hour from 8:10, with sound, the busiest of 8 games"
        yield Figure(what, f"{most:,.0f} bytes a second", "under 3,600", most < 3600)

        early, late = await asyncio.gather(*(_lag_on_a_slow_line(board, s) for s in (30, 60)))
        what = f"a key's answer at {_SLOW_LINE_BYTES} bytes a second, after 30 s and 60 s of play"
        yield Figure(what, f"{early:.1f} s and {late:.1f} s", "no growing lag", late < early + 3)
