"""Pledges and donations. Money is whole minor units with a currency."""

from collections.abc import Iterator
from dataclasses import astuple, dataclass, replace
from enum import StrEnum
from typing import Any

from bbs.store.database import Db, listed

PLEA = "plea"
"""The plea's name among the board's texts."""


class Status(StrEnum):
    """Whether the money has come."""

    PLEDGED = "pledged"
    CONFIRMED = "confirmed"
    CANCELLED = "cancelled"


@dataclass(frozen=True)
class Terms:
    """Who gave what, and when."""

    user_id: int | None
    name: str
    """The donor, as the sysop or a payment service knows them. A member is thanked by handle."""
    minor_units: int
    currency: str
    day: str
    public: bool
    note: str = ""


@dataclass(frozen=True)
class Donation:
    """A row of the books."""

    id: int
    handle: str
    status: Status
    imported: bool
    terms: Terms

    @property
    def donor(self) -> str:
        """The member's handle, or the name that came with the donation."""
        return self.handle or self.terms.name


@dataclass(frozen=True)
class Thanked:
    """A name on the thanks list."""

    name: str
    user_id: int | None


def _each_row(db: Db, clause: str, *values: Any) -> Iterator[Donation]:
    rows = db.execute(
        f"""SELECT donations.id, coalesce(handle, ''), status, import_key IS NOT NULL,
                   user_id, name, minor_units, currency, day, public, note
            FROM donations LEFT JOIN users ON users.id = user_id {clause}""",
        values,
    )
    return (
        Donation(donation_id, handle, Status(status), bool(imported), _terms(*terms))
        for donation_id, handle, status, imported, *terms in rows
    )


_donations = listed(_each_row)


def _terms(*columns: Any) -> Terms:
    terms = Terms(*columns)
    return replace(terms, public=bool(terms.public))


def by_id(db: Db, donation_id: int) -> Donation | None:
    """A donation by its number, whatever its status."""
    return next(iter(_donations(db, "WHERE donations.id = ?", donation_id)), None)


def by_import_key(db: Db, key: str) -> Donation | None:
    """The donation that an imported row has already made."""
    return next(iter(_donations(db, "WHERE import_key = ?", key)), None)


def each_donation(db: Db, status: Status | None = None, limit: int = -1) -> Iterator[Donation]:
    """Pledges first, and then the newest. Cancelled ones come only when asked for."""
    clause = """WHERE status = coalesce(?, nullif(status, 'cancelled'))
        ORDER BY status != 'pledged', day DESC, donations.id DESC LIMIT ?"""
    return _each_row(db, clause, status, limit)


listing = listed(each_donation)


def of_member(db: Db, user_id: int) -> list[Donation]:
    """Newest first."""
    clause = "WHERE user_id = ? AND status != 'cancelled' ORDER BY donations.id DESC"
    return _donations(db, clause, user_id)


def not_imported(db: Db) -> list[Donation]:
    """Pledges, and what the sysop entered or confirmed: a file may hold the same payments."""
    clause = "WHERE import_key IS NULL AND status != 'cancelled' ORDER BY donations.id"
    return _donations(db, clause)


def count_waiting(db: Db) -> int:
    """How many pledges are not confirmed."""
    return int(db.execute("SELECT count(*) FROM donations WHERE status = 'pledged'").fetchone()[0])


def count_confirmed(db: Db, since: int = 0, until: int = 1 << 62) -> int:
    """How many donations were confirmed in a span of time."""
    query = """SELECT count(*) FROM donations
               WHERE status = 'confirmed' AND confirmed_at >= ? AND confirmed_at < ?"""
    return int(db.execute(query, (since, until)).fetchone()[0])


def sums(db: Db) -> list[tuple[int, str]]:
    """The minor units received in each currency."""
    query = """SELECT sum(minor_units), currency FROM donations WHERE status = 'confirmed'
               GROUP BY currency ORDER BY count(*) DESC, currency"""
    return list(db.execute(query))


def thanked(db: Db, limit: int, since: int = 0, until: int = 1 << 62) -> list[Thanked]:
    """The donors who agreed to be named, once each, the latest first."""
    rows = db.execute(
        """SELECT coalesce(handle, name) AS shown, max(user_id) FROM donations
           LEFT JOIN users ON users.id = user_id
           WHERE status = 'confirmed' AND public AND shown != ''
           AND confirmed_at >= ? AND confirmed_at < ?
           GROUP BY shown COLLATE NOCASE ORDER BY max(day) DESC, max(donations.id) DESC LIMIT ?""",
        (since, until, limit),
    )
    return [Thanked(*row) for row in rows]


def add(db: Db, terms: Terms) -> int:
    """The id of a new pledge."""
    added = db.execute(
        """INSERT INTO donations (user_id, name, minor_units, currency, day, public, note)
           VALUES (?, ?, ?, ?, ?, ?, ?)""",
        astuple(terms),
    )
    return added.lastrowid or 0


def confirm(db: Db, donation_id: int, at: int) -> None:
    """Marks a pledge as paid."""
    query = "UPDATE donations SET status = 'confirmed', confirmed_at = ? WHERE id = ?"
    db.execute(query, (at, donation_id))


def set_amount(db: Db, donation_id: int, minor_units: int, currency: str) -> None:
    """Corrects a donation's amount and currency."""
    query = "UPDATE donations SET minor_units = ?, currency = ? WHERE id = ?"
    db.execute(query, (minor_units, currency, donation_id))


def set_import_key(db: Db, donation_id: int, key: str) -> None:
    """Ties a donation to an imported row, so that the row is never booked again."""
    db.execute("UPDATE donations SET import_key = ? WHERE id = ?", (key, donation_id))


def set_public(db: Db, donation_id: int, public: bool) -> None:
    """Sets whether the donor's name may be shown."""
    db.execute("UPDATE donations SET public = ? WHERE id = ?", (public, donation_id))


def cancel(db: Db, donation_id: int) -> None:
    """Delete it, but for what keeps an imported one from coming back."""
    db.execute("DELETE FROM donations WHERE id = ? AND import_key IS NULL", (donation_id,))
    db.execute(
        """UPDATE donations SET status = 'cancelled', user_id = NULL, name = '', note = '',
           public = 0 WHERE id = ?""",
        (donation_id,),
    )
