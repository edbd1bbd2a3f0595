"""Who lives in each world, and what its door keeps for them. Days are YYYY-MM-DD."""

from dataclasses import dataclass

from bbs.store.database import Db

_RICHER_THAN_ALL = 1 << 60


@dataclass(frozen=True)
class StoredResident:
    """A member's or a bot's row."""

    id: int
    world: str
    user_id: int | None
    name: str
    moved_in: str
    last_call_at: int | None
    """None for a bot, and for a locked account."""
    balance: int
    value: int
    trophies: int
    version: int
    state: bytes | None


def _select(db: Db, clause: str, *values: object) -> list[StoredResident]:
    rows = db.execute(
        f"""SELECT residents.id, world, user_id, coalesce(handle, bot), moved_in,
                   iif(locked, NULL, last_call_at), balance, value, coalesce(trophies, 0),
                   version, state
            FROM residents LEFT JOIN users ON users.id = user_id LEFT JOIN hauls USING (user_id)
            WHERE {clause}""",
        values,
    )
    return [StoredResident(*row) for row in rows]


def by_id(db: Db, world: str, resident_id: int) -> StoredResident | None:
    """One of a world's residents."""
    return next(iter(_select(db, "residents.id = ? AND world = ?", resident_id, world)), None)


def by_name(db: Db, world: str, name: str) -> StoredResident | None:
    """The member with this handle, or else the bot of that name."""
    clause = "world = ? AND coalesce(handle, bot) = ? COLLATE NOCASE ORDER BY bot"
    return next(iter(_select(db, clause, world, name)), None)


def id_of_member(db: Db, world: str, user_id: int) -> int | None:
    """None until they have moved in."""
    query = "SELECT id FROM residents WHERE user_id = ? AND world = ?"
    row = db.execute(query, (user_id, world)).fetchone()
    return int(row[0]) if row else None


def bots(db: Db, world: str) -> list[StoredResident]:
    """The bots that have moved in."""
    return _select(db, "world = ? AND bot IS NOT NULL", world)


def members(
    db: Db, world: str, limit: int, near: int | None, called_since: int | None
) -> list[StoredResident]:
    """The richest first, or else those whose worth is nearest to `near`."""
    # The index is read outwards from `near` in both directions, so that nobody else is looked at.
    side = """SELECT * FROM (
                  SELECT residents.id FROM residents INDEXED BY residents_by_worth
                  CROSS JOIN users ON users.id = user_id
                  WHERE world = ?1 AND (?3 IS NULL OR (last_call_at >= ?3 AND NOT locked))
                  AND balance + value {} ?2 ORDER BY balance + value {}, residents.id LIMIT ?4)"""
    clause = f"""residents.id IN ({side.format("<=", "DESC")} UNION {side.format(">", "ASC")})
                 ORDER BY abs(balance + value - ?2), residents.id LIMIT ?4"""
    return _select(
        db, clause, world, _RICHER_THAN_ALL if near is None else near, called_since, limit
    )


def everybody(db: Db, limit: int = -1) -> list[StoredResident]:
    """Of every world, the richest first."""
    return _select(db, "1 ORDER BY world, balance + value DESC, residents.id LIMIT ?", limit)


def add_member(db: Db, world: str, user_id: int, today: str, paid_from: str) -> bool:
    """Move a member in, and say whether they are new. No medal from before a fresh start pays."""
    added = db.execute(
        """INSERT INTO residents (world, user_id, moved_in, paid_from, wages_due)
           SELECT ?1, id, ?2,
                  max(?3, coalesce((SELECT afresh_on FROM worlds WHERE name = ?1), '')), 1
           FROM users WHERE id = ?4
           AND NOT EXISTS (SELECT 1 FROM residents WHERE user_id = ?4 AND world = ?1)""",
        (world, today, paid_from, user_id),
    )
    return added.rowcount > 0


def add_bot(db: Db, world: str, name: str, today: str) -> None:
    """Move a bot in, unless it is there."""
    db.execute(
        """INSERT INTO residents (world, bot, moved_in, paid_from) SELECT ?1, ?2, ?3, ?3
           WHERE NOT EXISTS (SELECT 1 FROM residents WHERE world = ?1 AND bot = ?2)""",
        (world, name, today),
    )


def put_state(db: Db, resident_id: int, version: int, state: bytes | None, value: int) -> None:
    """With no state, the resident starts again from a new one."""
    query = "UPDATE residents SET version = ?, state = ?, value = ? WHERE id = ?"
    db.execute(query, (version, state, value, resident_id))


def households(db: Db, user_id: int, since: int) -> list[str]:
    """The address groups that a member has called from. A visitor's are their board's, so none."""
    rows = db.execute(
        """SELECT DISTINCT household FROM calls WHERE user_id = ?1 AND at >= ?2
           AND NOT EXISTS (SELECT 1 FROM visitors WHERE user_id = ?1)""",
        (user_id, since),
    )
    return [household for (household,) in rows]


def at_household(db: Db, world: str, household: str, since: int) -> set[int]:
    """The residents, other than visitors, who have called from an address group."""
    rows = db.execute(
        """SELECT DISTINCT residents.id FROM calls CROSS JOIN residents USING (user_id)
           WHERE world = ? AND household = ? AND at >= ?
           AND user_id NOT IN (SELECT user_id FROM visitors)""",
        (world, household, since),
    )
    return {resident_id for (resident_id,) in rows}


def muted_either_way(db: Db, world: str, user_id: int) -> set[int]:
    """The residents whom a member has muted, and those who have muted them."""
    rows = db.execute(
        """SELECT id FROM (SELECT muted_id AS user_id FROM mutes WHERE user_id = ?2
                           UNION SELECT user_id FROM mutes WHERE muted_id = ?2)
           CROSS JOIN residents USING (user_id) WHERE world = ?1""",
        (world, user_id),
    )
    return {resident_id for (resident_id,) in rows}


def is_night_due(db: Db, world: str, today: str) -> bool:
    """Whether a member lives there, and this day's night has yet to be seen through."""
    query = """SELECT 1 FROM residents WHERE world = ?1 AND user_id IS NOT NULL
               AND NOT EXISTS (SELECT 1 FROM worlds WHERE name = ?1 AND last_night = ?2) LIMIT 1"""
    return db.execute(query, (world, today)).fetchone() is not None


def note_night(db: Db, world: str, today: str) -> None:
    """This day's night has been seen through."""
    db.execute(
        """INSERT INTO worlds (name, last_night) VALUES (?1, ?2)
           ON CONFLICT DO UPDATE SET last_night = ?2""",
        (world, today),
    )


def start_afresh(db: Db, world: str, today: str) -> int:
    """Delete a world's residents, ledger and replays. Returns how many lived there."""
    db.execute("DELETE FROM ledger WHERE world = ?", (world,))
    db.execute(
        "REPLACE INTO worlds (name, last_night, afresh_on) VALUES (?1, ?2, ?2)", (world, today)
    )
    return db.execute("DELETE FROM residents WHERE world = ?", (world,)).rowcount
