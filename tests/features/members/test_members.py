"""Cards and the overall rank."""

import random
from datetime import timedelta
from pathlib import Path

from bbs.doors.testing.clock import NOON, ManualClock
from bbs.store import scores, users
from bbs.store.games import overall
from bbs.store.games.scores import TableKey
from tests.support.counter import score, to_menu


async def ranks(board):
    await board.advance(11)
    return [(e.rank, e.handle, e.points) for e in await board.store.read(overall.top, 100)]


async def test_playing_every_door_outranks_grinding_one(board):
    def fill(db):
        grinder, rounder = (users.add(db, name, "", 0).id for name in ("grinder", "rounder"))
        for track in range(40):
            scores.add(db, TableKey("digibot", "t", str(track)), grinder, 9, 0, 0)
        for door in board.inner.catalog.doors:
            scores.add(db, TableKey(door, "t", "0"), rounder, 1, 0, 0)

    await board.store.write(fill)
    assert await ranks(board) == [(1, "rounder", 125), (2, "grinder", 63)]


async def test_the_stored_points_keep_up_with_any_results(toys):
    dice = random.Random(1)
    best = {}
    members = [await toys.add_member(f"m{n}") for n in range(6)]
    for _ in range(5):
        for _ in range(8):
            member = dice.choice(members)
            points = dice.randrange(5)
            key = TableKey(dice.choice(["counter", "race"]), "points", dice.choice("ab"))
            await toys.store.write(scores.add, key, member.id, points, 0, 0)
            table = best.setdefault(key, {})
            table[member.handle] = max(points, table.get(member.handle, 0))
        expected = {}
        for key, table in best.items():
            for handle, own in table.items():
                share = sum(other < own for other in table.values()) / len(table)
                doors = expected.setdefault(handle, {})
                doors[key.door] = max(doors.get(key.door, 0), 25 + int(75 * share + 0.5))
        found = {handle: points for _, handle, points in await ranks(toys)}
        assert found == {handle: sum(doors.values()) for handle, doors in expected.items()}


async def test_a_struck_score_takes_its_rank_along(toys):
    await score(toys, await toys.member("ann"), 1)
    assert await ranks(toys) == [(1, "ann", 25)]
    await toys.command("scores", "strike", 1)
    assert await ranks(toys) == []


async def test_a_card_opens_from_a_handle_and_plays_a_replay(toys):
    ann = await toys.member("ann")
    bob = await toys.member("bob")
    await score(toys, ann, 3)
    ann.type("owHello\r")
    await score(toys, bob, 2)
    for keys in "hq" + "m\x1b[A\r", "h\x1b[Ac", "oc", "mfANN\r":
        bob.type(keys)
        await bob.sees(r"╡ ann ╞[\s\S]*Points +3 points +#1 ►[\s\S]*Rank 1[\s\S]*Tables +0 +1")
        await to_menu(toys, bob)
    bob.type("mfann\r\r")
    await bob.sees(r"count \d[\s\S]*ann 0:00")
    await to_menu(toys, bob)
    bob.type("mfnobody\r")
    await bob.sees("There is no card for nobody")


async def test_members_of_the_first_release_have_what_their_scores_earn(start_board):
    first = Path(__file__).parents[2] / "released" / "1.0"
    files = {str(p.relative_to(first)): p.read_bytes() for p in first.rglob("*") if p.is_file()}
    board = await start_board(files=files, clock=ManualClock(NOON + timedelta(hours=25)))
    assert {handle for _, handle, _ in await ranks(board)} == {"alice", "bob"}
    await (await board.member("alice")).sees("streak 1 day")
