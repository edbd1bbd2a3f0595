"""What has happened lately, in the doors' own words."""

from dataclasses import dataclass

from bbs.store.database import Db

KEPT = 5000
MAX_TEXT_LENGTH = 120
MAX_DETAIL_LENGTH = 240
# On the main menu, each step of weight counts as being this much newer.
_SECONDS_A_WEIGHT = 4 * 3600
# The house plays at midnight, which must not bury what callers did the evening before.
_HOUSE_WEIGHT = -18
_GUEST = "a guest"


@dataclass(frozen=True)
class Party:
    """Somebody whom a happening names."""

    member_id: int | None = None
    name: str = _GUEST
    """Unless they are a member, whose handle is looked up each time since it may change."""


NOBODY = Party(name="somebody")


@dataclass(frozen=True)
class Happened:
    """Something worth telling. `text` has {who}, and may have {whom}."""

    door: str
    text: str
    who: Party
    whom: Party = NOBODY
    weight: int = 1
    """From 1 to 3, or 0 for the house's own doings."""
    result_id: int | None = None
    """It is told only while that result stands."""
    banner: str = ""
    """With one, it is a story of its own in the bulletin, with `detail` under its headline."""
    detail: str = ""


@dataclass(frozen=True)
class Happening:
    """One as it is told, with the names filled in."""

    at: int
    door: str
    text: str
    weight: int
    who: str
    who_id: int | None
    whom_id: int | None
    whom: str
    banner: str = ""
    detail: str = ""


def add(db: Db, happened: Happened, at: int) -> None:
    """Unless it names a member who has just been deleted."""
    who = happened.who
    whom = happened.whom
    text = " ".join(happened.text.split())[:MAX_TEXT_LENGTH]
    detail = " ".join(happened.detail.split())[:MAX_DETAIL_LENGTH]
    db.execute(
        """INSERT INTO happenings SELECT NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ? WHERE NOT EXISTS (
               SELECT 1 FROM (SELECT ? AS id UNION SELECT ?)
               WHERE id IS NOT NULL AND id NOT IN (SELECT id FROM users))""",
        (at, happened.door, text, happened.weight, who.member_id, who.name, whom.member_id,
         whom.name, happened.result_id, happened.banner, detail, who.member_id, whom.member_id),
    )  # fmt: skip
    db.execute("DELETE FROM happenings WHERE id <= (SELECT max(id) FROM happenings) - ?", (KEPT,))


def latest(db: Db, limit: int = 100) -> list[Happening]:
    """The newest happenings, newest first."""
    return _select(db, "1", "h.id DESC", limit)


def headlines(db: Db, limit: int = 12) -> list[Happening]:
    """Of the last hundred, by weight and freshness together."""
    recent = "h.id > (SELECT max(id) FROM happenings) - 100"
    worth = f"h.at + iif(weight, weight, {_HOUSE_WEIGHT}) * {_SECONDS_A_WEIGHT}"
    return _select(db, recent, f"{worth} DESC, h.id DESC", limit)


def for_main_menu(db: Db) -> list[Happening]:
    """Enough that one caller's own doings leave room for news to them."""
    return headlines(db, 40)


def best(db: Db, since: int, until: int, limit: int, *, scores: bool = True) -> list[Happening]:
    """The weightiest of a span, with or without those that tell of a result."""
    where = "h.at >= ? AND h.at < ?" + ("" if scores else " AND result_id IS NULL")
    return _select(db, where, "weight DESC, h.id DESC", limit, since, until)


def _select(db: Db, where: str, order: str, limit: int, *values: int) -> list[Happening]:
    rows = db.execute(
        f"""SELECT h.at, door, text, weight, coalesce(one.handle, who), who_id, whom_id,
                   coalesce(other.handle, whom), banner, detail
            FROM happenings AS h LEFT JOIN users AS one ON one.id = who_id
            LEFT JOIN users AS other ON other.id = whom_id
            LEFT JOIN results ON results.id = result_id
            WHERE {where} AND NOT coalesce(struck, 0) ORDER BY {order} LIMIT ?""",
        (*values, limit),
    )
    return [
        Happening(at, door, _worded(text, who, whom), weight, who, who_id, whom_id, whom,
                  banner, _worded(detail, who, whom))
        for at, door, text, weight, who, who_id, whom_id, whom, banner, detail in rows
    ]  # fmt: skip


def _worded(text: str, who: str, whom: str) -> str:
    text = text.replace("{who}", who).replace("{whom}", whom)
    return "A" + text[1:] if text.startswith(_GUEST) else text
