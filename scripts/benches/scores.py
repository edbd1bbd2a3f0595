"""A board with 10,000 members and a million scores, made over the past year."""

import contextlib
import random
import time
from collections.abc import AsyncIterator
from datetime import timedelta

from bbs.board.setup.calendar import Calendar
from bbs.board.setup.catalog import load_catalog
from bbs.board.setup.config import load_config
from bbs.feature_list import FEATURES
from bbs.features.bulletins import job
from bbs.runtime.clock import Clock
from bbs.store import Db, scores, users
from bbs.store.community import bulletins
from bbs.store.database import Connection
from bbs.store.games.scores import TableKey
from bbs.sysop.edition import Edition
from scripts.benches import rig
from scripts.benches.client import Client
from scripts.benches.rig import milliseconds, percentile
from scripts.figure import Figure

MEMBERS = 10_000
RESULTS = 1_000_000
YEAR = 365 * 86400
# Half of all results are on the first, which is the one that H opens.
_TABLES = [TableKey("rush-hour", "morning", "Rochester"), TableKey("zombie", "farm")]
_TABLES += [TableKey("worldbar", "best-game", f"Variant {n}") for n in range(48)]


def _fill(db: Db, now: int) -> None:
    """In bulk, since a million transactions would take longer than the rest of the benchmark."""
    dice = random.Random(1)
    names = ((f"filler{n}",) for n in range(MEMBERS - len(users.all_ids(db))))
    db.executemany("INSERT INTO users (handle, password_hash, joined_at) VALUES (?, '', 0)", names)
    ids = [scores.add(db, key, 1, 0, 0, now - YEAR).table_id for key in _TABLES]
    rows = (
        (dice.choice(ids) if n % 2 else ids[0], dice.randint(1, MEMBERS),
         dice.randrange(10**6), now - YEAR + n * YEAR // RESULTS)
        for n in range(RESULTS - len(_TABLES))
    )  # fmt: skip
    db.executemany(
        "INSERT INTO results (table_id, user_id, score, second, at) VALUES (?, ?, ?, 0, ?)", rows
    )
    db.execute(
        """REPLACE INTO bests SELECT table_id, user_id, -max(score), 0, id FROM results
           GROUP BY table_id, user_id"""
    )


def _quick(what: str, times: list[float], limit: float) -> Figure:
    return Figure(
        what, milliseconds(times), f"p99 within {limit} s", percentile(times, 0.99) <= limit
    )


async def figures() -> AsyncIterator[Figure]:
    clock = Clock()
    now = int(clock.now().timestamp())
    with rig.board_folder(50) as data:
        with contextlib.closing(Connection(data.database)) as database:
            database.write(_fill, now)
            times = []
            for member_id in range(1, 101):
                start = time.perf_counter()
                database.write(scores.add, _TABLES[0], member_id, 999_000 + member_id, 0, now)
                times.append(time.perf_counter() - start)
            yield _quick("storing a score", times, 0.1)

            config = load_config(data)
            yesterday = clock.now().date() - timedelta(1)
            edition = Edition(
                Calendar(config, clock),
                load_catalog(data, config, clock),
                yesterday,
                FEATURES.stories,
            )
            start = time.perf_counter()
            database.write(bulletins.put, database.read(job.draft, edition)[0], now)
            seconds = time.perf_counter() - start
            yield Figure("a day's bulletin", f"{seconds:.2f} s", "within 1 s", seconds <= 1)

        async with rig.serve(data) as board:
            asks = {"all time": (b"h", b"filler"), "this week": (b"w", b"["), "today": (b"t", b"[")}
            answers: dict[str, list[float]] = {what: [] for what in ("login", *asks)}
            for number in range(50):
                start = time.perf_counter()
                client = await Client.log_in(board, number)
                answers["login"].append(time.perf_counter() - start)
                for what, ask in asks.items():
                    answers[what].append(await client.ask(*ask))
                client.drop()
    yield _quick("login", answers.pop("login"), 0.25)
    for what, times in answers.items():
        yield _quick(f"hiscores of {what}", times, 0.1)
