from functools import cache

from hypothesis import given, settings
from hypothesis import strategies as st

from bbs.doors.kit import Table
from bbs.store import scores, users
from bbs.store.database import Connection
from bbs.store.games.scores import TableKey

KEY = TableKey("door", "table")
results = st.tuples(st.integers(1, 5), st.integers(-3, 3), st.integers(0, 2), st.booleans())


@cache
def _original_and_copy():
    original = Connection(":memory:")
    for n in range(5):
        original.write(users.add, f"user{n}", "", 0)
    return original, Connection(":memory:")


def empty_database():
    """Copied by `backup`, since `deserialize` can crash a connection that has cached statements."""
    original, copy = _original_and_copy()
    original.db.backup(copy.db)
    return copy


@settings(max_examples=60)
@given(st.lists(results, max_size=20), st.booleans(), st.integers(0, 20))
def test_ranks_agree_with_sorting_every_result(played, low_wins, since):
    store = empty_database()
    for at, (user, score, second, _) in enumerate(played):
        store.write(scores.add, KEY, user, score, second, at, low_wins=low_wins)
    for at, (*_, struck) in enumerate(played):
        store.write(scores.set_struck, at + 1, struck)

    table = Table(name="table", title="Table", low_wins=low_wins)
    for start in None, since:
        counted = [
            (table.order(score, second), at, user)
            for at, (user, score, second, struck) in enumerate(played)
            if not struck and at >= (start or 0)
        ]
        best = {}
        for *_, at, user in sorted(counted):
            best.setdefault(user, at + 1)
        ranking = store.read(scores.ranking, KEY, 3, start, limit=2)
        assert [entry.result_id for entry in ranking.top] == list(best.values())[:2]
        assert ranking.players == len(best)
        assert (ranking.own and ranking.own.rank) == (
            list(best).index(3) + 1 if 3 in best else None
        )


@settings(max_examples=30)
@given(st.lists(st.tuples(st.integers(-2, 2), st.integers(0, 2)), min_size=1), st.booleans())
def test_a_bot_keeps_only_its_best_and_the_tiebreak_counts(played, low_wins):
    store = empty_database()
    for score, second in played:
        store.write(scores.add_for_bot, KEY, "Abacus", score, second, 0, low_wins=low_wins)
    table = Table(name="table", title="Table", low_wins=low_wins)
    (kept,) = store.read(scores.results, bots=True)
    assert (kept.score, kept.second) == min(played, key=lambda result: table.order(*result))


def test_the_first_member_settles_which_way_a_table_of_bots_sorts():
    """The migration that moved the bots' results could not know."""
    store = empty_database()
    store.write(scores.add_for_bot, KEY, "Abacus", 5, 0, 0, low_wins=False)
    for member, score in (1, 9), (2, 3):
        store.write(scores.add, KEY, member, score, 0, 0, low_wins=True)
    assert [entry.score for entry in store.read(scores.ranking, KEY, None).top] == [3, 9]
