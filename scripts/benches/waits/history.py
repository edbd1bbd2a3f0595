"""Three years of a large board, written in bulk.

Half of the scores are on the dailies, and a fifth of those are from the last seven days. The first
three members are the benchmark's callers, who have played every daily, and the last tenth visit
from other boards. What the board forgets by age is filled for as long as it is kept.
"""

import random
from collections.abc import Iterable, Sequence
from dataclasses import astuple
from datetime import date, datetime, timedelta

import msgspec

from bbs.board.setup.catalog import installed_doors
from bbs.doors.kit import Door, Marks, Table
from bbs.doors.quake.burglary import BARE, spend, worth
from bbs.doors.quake.street.house import House
from bbs.doors.quake.street.world import STREET
from bbs.runtime.slices import at_once
from bbs.store import Db, calls, texts
from bbs.store.games import duels, happenings, medals, uploads, weeks
from bbs.store.games.scores import BY_SCORE, TableKey
from bbs.store.people import sign_ins
from bbs.store.worlds import ledger

MEMBERS = 50_000
RESULTS = 1_000_000
DAYS = 3 * 365
CALLERS = 3
CALLS = 270_000
TAGS = tuple(f"X{letter}" for letter in "ABCDEFGHIJ")
VISITORS = MEMBERS // 10
PURCHASES = 200_000
_DAY = 86400
VARIANTS = ("Rochester", "Second", "Third", "Fourth", "Fifth")
_TOP_SCORE = 10_000
_CALLERS_SAVINGS = 100


class History:
    def __init__(self, db: Db, now: datetime, door_names: Sequence[str]) -> None:
        self._db = db
        self._today = now.date()
        self._now = int(now.timestamp())
        self._door_names = door_names
        self._doors = list(installed_doors([]).values())
        self._dice = random.Random(1)

    def write(self) -> None:
        self._db.execute("PRAGMA cache_size = -400000")
        self._members()
        self._calls()
        self._scores()
        self._medals()
        self._street()
        self._company()
        self._house()
        self._dares()
        self._uploads()

    def _insert(self, table: str, columns: str, rows: Iterable[Sequence[object]]) -> None:
        places = ", ".join("?" for _ in columns.split(","))
        self._db.executemany(f"INSERT INTO {table} ({columns}) VALUES ({places})", rows)

    def _anybody(self) -> int:
        return 1 + int(self._dice.random() * MEMBERS)

    def _moments(self, count: int, seconds: int) -> Iterable[int]:
        """Evenly spread, up to now."""
        return (self._now - seconds + n * seconds // count for n in range(count))

    def _day(self, back: int) -> date:
        return self._today - timedelta(back)

    def _members(self) -> None:
        joined = enumerate(self._moments(MEMBERS - CALLERS, DAYS * _DAY))
        rows = ((f"member{n}", "", at) for n, at in joined)
        self._insert("users", "handle, password_hash, joined_at", rows)
        visitors = range(MEMBERS - VISITORS, MEMBERS)
        tagged = ((who, TAGS[who % len(TAGS)], f"member{who}".encode()) for who in visitors)
        self._insert("visitors", "user_id, board, name", tagged)
        self._db.execute(
            "UPDATE users SET handle = handle || '@' || board FROM visitors WHERE user_id = id"
        )
        for who in range(1, CALLERS + 1):
            for _ in range(sign_ins.MAX_PER_MEMBER):
                sign_ins.add(self._db, who, sign_ins.Browser(b"", ""), "Firefox", self._now)

    def _calls(self) -> None:
        made = [
            (self._anybody() if n % 300 else 1 + n // 300 % CALLERS, at)
            for n, at in enumerate(self._moments(CALLS, calls.KEPT_SECONDS))
        ]
        rows = ((who, f"10.{who >> 8}.{who & 255}.{at % 7}", "ssh", at, 60) for who, at in made)
        self._insert("calls", "user_id, household, transport, at, seconds", rows)
        visits = ((self._dice.choice(self._door_names), who, 1, at, at + 1) for who, at in made)
        self._insert("door_visits", "door, user_id, node, entered_at, left_at", visits)
        self._db.execute(
            """UPDATE users SET (calls, last_call_at) =
               (SELECT count(*), max(at) FROM calls WHERE user_id = users.id)"""
        )

    def _table(self, door: Door, table: Table, variant: str = "", day: str = "") -> int:
        key = TableKey(door.name, table.name, variant, day)
        query = "INSERT INTO score_tables VALUES (NULL, ?, ?, ?, ?, ?, ?)"
        row = self._db.execute(query, (*astuple(key), table.low_wins, table.rating))
        if not table.rating:
            figures = Marks(6000, 3000, 1000) if table.low_wins else Marks(4000, 7000, 9000)
            query = "INSERT INTO marks VALUES (?, ?, ?, ?, ?, ?, ?)"
            self._db.execute(query, (*astuple(key), *astuple(figures)))
        return row.lastrowid or 0

    def _scores(self) -> None:
        dice = self._dice
        tables = [
            self._table(door, table, variant)
            for door in self._doors
            for table in door.tables
            for variant in (VARIANTS if callable(table.marks) else [""])
        ]
        played = []
        for back in range(DAYS):
            day = self._day(back)
            at = self._now - back * _DAY
            count = RESULTS // 10 // 7 if back < 7 else RESULTS * 4 // 10 // DAYS
            with_dailies = [door for door in self._doors if door.daily]
            for door in with_dailies:
                table = self._table(door, door.dailies_on(day)[-1].table, day=str(day))
                others = dice.sample(range(CALLERS + 1, MEMBERS), count // len(with_dailies))
                callers = range(1, CALLERS + 1) if back else ()
                played += [(at, table, who) for who in (*callers, *others)]
        moments = self._moments(RESULTS - len(played), DAYS * _DAY)
        played += [(at, dice.choice(tables), self._anybody()) for at in moments]
        rows = ((*each, int(dice.random() * _TOP_SCORE), 0) for each in sorted(played))
        self._insert("results", "at, table_id, user_id, score, second", rows)
        self._db.execute(
            f"""INSERT INTO bests SELECT table_id, user_id, first_key, 0, id FROM (
                    SELECT results.*, score * iif(low_wins, 1, -1) AS first_key, row_number()
                           OVER (PARTITION BY user_id, table_id ORDER BY {BY_SCORE}) AS nth
                    FROM results JOIN score_tables ON score_tables.id = table_id) WHERE nth = 1"""
        )
        self._db.execute(
            """INSERT INTO daily_tries (day, door, user_id, ended, edition, in_streak)
               SELECT day, door, user_id, 1, 99, 1
               FROM bests JOIN score_tables ON id = table_id WHERE day != ''"""
        )

    def _medals(self) -> None:
        db = self._db
        db.execute(
            f"""INSERT INTO medals SELECT bests.user_id, bests.table_id, day, {medals.EARNED} AS won
                FROM bests CROSS JOIN results ON results.id = result_id
                CROSS JOIN score_tables ON score_tables.id = bests.table_id
                CROSS JOIN marks USING (door, name, variant, day) WHERE won > 0"""
        )
        for monday in {weeks.monday_of(self._day(back)) for back in range(DAYS)}:
            query = "SELECT DISTINCT user_id FROM medals WHERE day BETWEEN ? AND ?"
            winners = db.execute(query, (str(monday), str(monday + timedelta(6))))
            weeks.recount(db, str(monday), [who for (who,) in winners])
        texts.put(db, "first race", str(self._day(DAYS)), self._now)
        weeks.crown(db, weeks.monday_of(self._day(7)))
        weeks.take_untold(db)

    def _street(self) -> None:
        """Everybody lives there, has been paid for each medal, and has spent some of it."""
        db = self._db
        plans = [at_once(spend(BARE, budget, 1)) for budget in (0, 50, 150, 400)]
        houses = [(msgspec.json.encode(House(plan, True)), worth(plan)) for plan in plans]
        first_day = str(self._day(DAYS))
        rows = (
            (who, STREET.name, who, first_day, first_day, STREET.version, *houses[-who % 4])
            for who in range(1, MEMBERS + 1)
        )
        columns = "id, world, user_id, moved_in, paid_from, version, state, value"
        self._insert("residents", columns, rows)
        db.execute(
            """INSERT INTO ledger (world, at, payee_id, amount, reason)
               SELECT ?, strftime('%s', day) + 0, user_id, 5 << medal, 'medals'
               FROM medals WHERE day != '' ORDER BY day""",
            (STREET.name,),
        )
        moments = self._moments(PURCHASES, DAYS * _DAY)
        spent = ((STREET.name, at, self._anybody(), 5, "building") for at in moments)
        self._insert("ledger", "world, at, payer_id, amount, reason", spent)
        db.execute(
            """UPDATE residents SET
               balance = (SELECT total(amount) FROM ledger WHERE payee_id = residents.id)
                       - (SELECT total(amount) FROM ledger WHERE payer_id = residents.id),
               (bronze, silver, gold) = (
                   SELECT total(medal = 1), total(medal = 2), total(medal = 3) FROM medals
                   WHERE medals.user_id = residents.user_id AND day != '')"""
        )
        query = "SELECT id, balance - ? FROM residents WHERE user_id <= ?"
        for who, hoard in db.execute(query, (_CALLERS_SAVINGS, CALLERS)).fetchall():
            ledger.move(db, STREET.name, who, None, hoard, "building", self._now)

    def _company(self) -> None:
        dice = self._dice

        def written(count: int, *rest: object) -> Iterable[Sequence[object]]:
            words = "What a fine board this is, and what fine doors it has."
            return ((self._anybody(), at, words, *rest) for at in self._moments(count, 20 * _DAY))

        for at in self._moments(happenings.KEPT, 20 * _DAY):
            who = happenings.Party(self._anybody())
            deed = happenings.Happened(self._doors[0].name, "{who} did a deed.", who)
            happenings.add(self._db, deed, at)
        self._insert("one_liners", "user_id, at, text", written(200))
        self._insert("comments", "user_id, at, text", written(450))
        self._insert("chat_lines", "user_id, at, text, guest, address_group", written(300, "", ""))
        for reader in range(1, CALLERS + 1):
            self._insert("mail", "from_id, at, text, to_id", written(50, reader))
        self._insert("mail", "from_id, at, text, to_id", written(MEMBERS, MEMBERS))
        cards = (
            (*row, "Oslo, Norway", dice.uniform(-60, 70), dice.uniform(-180, 180), row[1])
            for row in written(2000, self._doors[0].name, "approved")
        )
        columns = "user_id, at, message, door, status, place, latitude, longitude, approved_at"
        self._insert("postcards", columns, cards)
        gifts = ((*row, row[1]) for row in written(2000, "", 500, "USD", str(self._today), 1))
        self._insert(
            "donations",
            "user_id, id, note, name, minor_units, currency, day, public, confirmed_at, status",
            ((who, None, *rest, "confirmed") for who, _, *rest in gifts),
        )
        deeds = ((at, "user0", "lock", "member1") for at in self._moments(10_000, DAYS * _DAY))
        self._insert("audit", "at, actor, action, detail", deeds)
        won = [(door.name, badge.name) for door in self._doors for badge in door.badges]
        badges = (
            (who, *badge, self._now - who * 1000)
            for who in range(1, MEMBERS + 1)
            for badge in dice.sample(won, 3)
        )
        self._insert("badges", "user_id, door, name, at", badges)

    def _house(self) -> None:
        """Each bot has a result on each of its door's lasting tables."""
        for door in self._doors:
            for bot in door.house.bots if door.house else ():
                self._db.execute(
                    """INSERT INTO results (table_id, score, second, at, bot)
                       SELECT id, ?, 0, ?, ? FROM score_tables
                       WHERE door = ? AND day = '' AND NOT rating""",
                    (self._dice.randrange(_TOP_SCORE), self._now, bot.name, door.name),
                )

    def _dares(self) -> None:
        """One waits for each caller."""
        door = next(door for door in self._doors if door.duels)
        (result_id,) = self._db.execute(
            """SELECT max(results.id) FROM results JOIN score_tables ON score_tables.id = table_id
               WHERE door = ? AND name = ? AND day = '' AND user_id > ?""",
            (door.name, door.duels[0].table.name, CALLERS),
        ).fetchone()
        duels.keep_trace(self._db, result_id, 1, range(0, _TOP_SCORE, 100))
        for who in range(1, CALLERS + 1):
            duels.send(self._db, result_id, who, self._now)

    def _uploads(self) -> None:
        """A copy of all that each door ships waits for the sysop."""
        for kind in (kind for door in self._doors for kind in door.uploads):
            for each in kind.stock():
                title = f"{each.title} II"
                content = uploads.Content(title, title, each.remark, each.text, each.public_text)
                uploads.add(self._db, kind.name, self._anybody(), content, self._now)


def copy_bulletin_back(db: Db, today: date) -> None:
    """Gives every earlier day a copy of the newest bulletin."""
    newest = str(today - timedelta(1))
    for back in range(2, DAYS):
        days = str(today - timedelta(back)), newest
        db.execute("INSERT INTO bulletins SELECT ?, at, 1, 1 FROM bulletins WHERE day = ?", days)
        db.execute(
            """INSERT INTO bulletin_lines
               SELECT ?, position, kind, text, figure, user_id, other_id, detail, picture
               FROM bulletin_lines WHERE day = ?""",
            days,
        )
