"""Ways for a board's disk and clock to go wrong, and doors that are shell scripts."""

import contextlib
import json
from datetime import timedelta

from bbs.store import notifications

DAY = 86400


@contextlib.asynccontextmanager
async def refusing_writes(board, then_seconds=12):
    """Afterwards the board has had time to try again."""
    await board.settle()
    await board.store.write(lambda db: db.execute("PRAGMA query_only = ON"))
    yield
    await board.settle()
    await board.store.read_after_writes(lambda db: db.execute("PRAGMA query_only = OFF"))
    await board.advance(then_seconds)


async def step_the_clock(board, days):
    """As a correction or a suspend does, and then let half a minute pass."""
    board.clock.set(board.clock.now() + timedelta(days=days))
    await board.advance(31)
    await night_is_over(board)


async def night_is_over(board):
    """The nightly run may wait for other programs, and sleeps once it is done."""

    def is_asleep():
        (task,) = (each for each in board.inner.tasks if each.get_coro().__name__ == "keep_watch")
        return getattr(task.get_coro().cr_await, "__name__", "") == "sleep"

    await board.until(is_asleep)


async def letters_to(board, member_id):
    return " ".join(
        each.text for each in await board.store.read(notifications.of_member, member_id)
    )


def door(name="game", **settings):
    """A table for bbs.toml, first on the menu."""
    lines = (
        f"{key} = {json.dumps(value)}\n" for key, value in ({"position": 0} | settings).items()
    )
    return f"[doors.{name}]\n{''.join(lines)}"


def script(text, *arguments, **settings):
    return door(command=["sh", "-c", text, "sh", *arguments], **{"trusted": True} | settings)
