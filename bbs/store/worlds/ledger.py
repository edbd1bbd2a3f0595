"""The worlds' money. A balance changes only in `move`, together with its row of the ledger.

Medals pay by being counted: a trigger marks whoever's medals have changed, and `pay_wages` pays
the difference between what they hold and what they have been paid for. So a medal pays once,
however it was won, struck or restored, and whatever became of the process meanwhile.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bbs.store.database import Db

WAGES = "medals"
WAGES_TAKEN_BACK = "medal struck"

_HELD = """SELECT count(*) FROM medals
           WHERE medals.user_id = residents.user_id AND day >= paid_from AND medal = """
_MEDALS_HELD = f"({_HELD} 1), ({_HELD} 2), ({_HELD} 3)"
_NAME = "coalesce((SELECT handle FROM users WHERE users.id = user_id), bot)"


class Movement(NamedTuple):
    """A row of the ledger. The outside has no name."""

    id: int
    world: str
    at: int
    payer: str | None
    payee: str | None
    amount: int
    reason: str


def move(
    db: Db, world: str, payer_id: int | None, payee_id: int | None, amount: int, why: str, at: int
) -> None:
    """None is the outside. A negative amount goes the other way, and 0 is no movement."""
    if amount < 0:
        move(db, world, payee_id, payer_id, -amount, why, at)
    elif amount:
        row = world, at, payer_id, payee_id, amount, why
        db.execute("INSERT INTO ledger VALUES (NULL, ?, ?, ?, ?, ?, ?)", row)
        db.execute("UPDATE residents SET balance = balance - ? WHERE id = ?", (amount, payer_id))
        db.execute("UPDATE residents SET balance = balance + ? WHERE id = ?", (amount, payee_id))


def pay_wages(db: Db, world: str, rates: Sequence[int], at: int) -> None:
    """Bring everybody's pay up to date. `rates` are for a bronze, a silver and a gold."""
    due = db.execute(
        f"""SELECT id, bronze, silver, gold, {_MEDALS_HELD} FROM residents
            WHERE world = ? AND wages_due""",
        (world,),
    ).fetchall()
    for resident_id, *counts in due:
        paid = counts[:3]
        held = counts[3:]
        amount = sum(rate * (now - was) for rate, was, now in zip(rates, paid, held, strict=True))
        move(db, world, None, resident_id, amount, WAGES if amount > 0 else WAGES_TAKEN_BACK, at)
        db.execute(
            "UPDATE residents SET bronze = ?, silver = ?, gold = ?, wages_due = 0 WHERE id = ?",
            (*held, resident_id),
        )


def movements(db: Db, world: str | None = None) -> Iterator[Movement]:
    """Oldest first."""
    name_of = f"SELECT {_NAME} FROM residents WHERE residents.id ="
    rows = db.execute(
        f"""SELECT id, world, at, ({name_of} payer_id), ({name_of} payee_id), amount, reason
            FROM ledger WHERE coalesce(world = ?, 1) ORDER BY id""",
        (world,),
    )
    return map(Movement._make, rows)


def faults(db: Db) -> list[str]:
    """Each way in which the books don't add up."""
    balances = db.execute(
        f"""SELECT world, {_NAME}, balance,
                   (SELECT coalesce(sum(amount), 0) FROM ledger WHERE payee_id = residents.id)
                 - (SELECT coalesce(sum(amount), 0) FROM ledger WHERE payer_id = residents.id)
                   AS sum
            FROM residents WHERE balance != sum"""
    )
    found = [
        f"in the world {world}, {name} has {balance:,} and the ledger says {by_ledger:,}"
        for world, name, balance, by_ledger in balances
    ]
    wages = db.execute(
        f"""SELECT world, {_NAME} FROM residents
            WHERE NOT wages_due AND (bronze, silver, gold) != ({_MEDALS_HELD})"""
    )
    return found + [
        f"in the world {world}, {name} was paid for other medals than they hold"
        for world, name in wages
    ]
