"""The residents who are listed, against a plain sort of them all."""

import random
from contextlib import closing

from bbs.store import users
from bbs.store.database import Connection
from bbs.store.worlds import residents


def test_the_richest_and_the_nearest_in_worth(tmp_path):
    dice = random.Random(1)

    def fill(db):
        residents.add_bot(db, "street", "Bot", "2026-01-01")
        for number in range(60):
            member = users.add(db, f"member{number}", "", 0)
            residents.add_member(db, dice.choice(["street", "street", "lane"]), member.id, "", "")
            query = "UPDATE residents SET balance = ?, value = ? WHERE user_id = ?"
            db.execute(query, (dice.randint(-3, 6), dice.randint(0, 4), member.id))
            query = "UPDATE users SET last_call_at = ?, locked = ? WHERE id = ?"
            db.execute(query, (dice.randint(1, 9), number % 7 == 0, member.id))

    with closing(Connection(tmp_path / "bbs.db")) as database:
        database.write(fill)
        everybody = database.read(residents.everybody)
        members = [each for each in everybody if each.world == "street" and each.user_id]
        for near in None, *range(-5, 13):
            for since in None, 5:
                aim = 99 if near is None else near
                wanted = [each for each in members if (each.last_call_at or 0) >= (since or 0)]
                wanted.sort(key=lambda each: (abs(each.balance + each.value - aim), each.id))
                assert database.read(residents.members, "street", 6, near, since) == wanted[:6]
