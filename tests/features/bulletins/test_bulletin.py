from datetime import UTC, date, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bbs.ansi.art.files import read_ans
from bbs.ansi.art.sauce import read_sauce
from bbs.doors.kit import Checked, Daily, Door, Table, UploadKind
from bbs.doors.testing.clock import ManualClock
from bbs.features.bulletins import stories, tables
from bbs.features.postcards.atlas.places import find_place
from bbs.store import audit, dailies, notifications, scores, users
from bbs.store.community import bulletins, postcards
from bbs.store.database import Connection
from bbs.store.games import uploads
from bbs.store.games.dailies import Try
from bbs.store.games.scores import TableKey
from bbs.sysop.nightly import RETRY_SECONDS
from tests.support.faults import night_is_over

HOUR = 3600
DAY = 86400
RACE = Table(name="race", title="Fastest", unit="seconds", low_wins=True)
KEY = TableKey("derby", "race")


async def _play(visit):
    await visit.key()


def _check(data):
    yield
    return Checked(title="", text="", public_text="", fingerprint="")


TRACKS = UploadKind(name="tracks", noun="track", check=_check, preview=lambda *_: iter(()))
DERBY = Door(
    name="derby",
    title="Derby",
    play=_play,
    tables=[RACE],
    daily=Daily(RACE, _play),
    uploads=[TRACKS],
)


@pytest.fixture
def derby(start_board):
    async def start(settings="", clock=None):
        board = await start_board(f"[nightly]\nbackups = 0\n{settings}", doors=[DERBY], clock=clock)
        for handle in "alice", "bob", "carol":
            await board.add_member(handle)
        return board

    return start


async def score(board, member_id, seconds, key=KEY, at=None):
    at = board.inner.calendar.now() if at is None else at
    return await board.store.write(scores.add, key, member_id, seconds, 0, at, low_wins=True)


async def pass_time(board, seconds):
    """Files are written on a thread, which `settle` doesn't wait for."""
    await board.skip(seconds)
    await night_is_over(board)


async def go_down_for(board, seconds):
    await board.stop()
    board.clock.jump(seconds)
    await board.start()
    await pass_time(board, 0)


def written(board):
    return sorted(path.stem for path in board.data.bulletins.glob("*.txt"))


def text_of(board, day):
    return " ".join((board.data.bulletins / f"{day}.txt").read_text("utf-8").split())


async def test_a_busy_day(derby):
    board = await derby('[board]\nname = "The <Attic>"')
    await score(board, 1, 60, at=board.inner.calendar.now() - DAY)
    for member_id, seconds in (3, 70), (2, 55), (2, 50):
        await score(board, member_id, seconds)
    cheat = await score(board, 3, 1)
    await board.store.write(scores.set_struck, cheat.result_id, True)
    place = find_place("Copenhagen")
    card = postcards.Writing("", place.name, *place.point, "<script>hej</script>")
    await board.command("postcards", "approve", await board.store.write(postcards.add, 1, card, 0))
    await board.command("donations", "add", "5", "--handle", "bob", "--public")
    await board.command("donations", "add", "77", "--name", "Secret Santa")
    track = uploads.Content("Hairpin", "f", "", "text", "text")
    await board.store.write(
        uploads.approve, await board.store.write(uploads.add, "tracks", 3, track, 0)
    )
    await board.store.write(
        audit.record, board.inner.calendar.now(), "sysop", "approve track", "Hairpin"
    )

    await pass_time(board, 12 * HOUR + 240)
    assert written(board) == []
    await score(board, 3, 2)
    await pass_time(board, 60)
    text = text_of(board, "2026-03-11").replace(".", "").replace("  ", " ")
    for news in [
        "The <Attic>: nightly bulletin Wednesday 11 March 2026",
        "alice's record in Derby",
        "(3 scores by 2 players) 1 bob 50 seconds 2 carol 70 seconds",
        "New record: bob, taken from alice",
        "Hairpin, by carol",
        "A new farthest: Copenhagen, Denmark, 6,193 km (3,848 mi), from alice",
        "2 donations came in Our thanks! * bob",
    ]:
        assert news in text
    assert "Santa" not in text
    assert text.count("New record") == 1
    assert text.partition("Derby (3 scores)")[2].count("50 seconds") == 1

    page = (board.data.bulletins / "2026-03-11.html").read_text("utf-8")
    assert "&lt;script&gt;hej" in page
    assert "<script>" not in page
    assert "<Attic>" not in page
    art = (board.data.bulletins / "2026-03-11.ans").read_bytes()
    sauce = read_sauce(art)
    picture = read_ans(art)
    assert (sauce.day, sauce.group, sauce.height) == (
        date(2026, 3, 11),
        "The <Attic>",
        picture.height,
    )
    assert "New record: bob" in picture.text()

    await pass_time(board, DAY)
    assert "Hairpin" not in text_of(board, "2026-03-12")


async def test_a_quiet_day_still_names_the_leaders(derby):
    board = await derby()
    await score(board, 1, 60, at=board.inner.calendar.now() - DAY)
    await pass_time(board, DAY)
    assert "ALL QUIET" in text_of(board, "2026-03-11")
    assert "Derby, Fastest: alice, 60 seconds" in text_of(board, "2026-03-11")


async def test_callers_are_told_of_a_new_one_and_can_leaf_back(derby):
    board = await derby()
    guest = await board.guest()
    guest.type("b")
    await guest.sees("The first bulletin comes out at 00:05, UTC")
    await score(board, 1, 60)
    await go_down_for(board, 2 * DAY)
    alice = await board.member("alice")
    await alice.sees(r"A new bulletin is out, for \w+day \d+ March")
    alice.type("b")
    await alice.sees("Thursday 12 March 2026")
    alice.press("left")
    await alice.sees(r"(?s)Wednesday 11 March 2026.*alice sets a record in Derby")
    alice.press("end")
    await alice.sees(r"(?s)1\. alice ·+ 60 seconds.*How far from Rochester")
    alice.type("q")
    await alice.sees("Main menu")
    assert "A new bulletin" not in alice.text


async def test_downtime_is_caught_up_at_start_and_a_restart_writes_nothing_again(derby):
    board = await derby()
    await go_down_for(board, 3 * DAY)
    assert written(board) == ["2026-03-11", "2026-03-12", "2026-03-13"]
    (kept := board.data.bulletins / "2026-03-12.txt").write_text("the sysop's own edit")
    await go_down_for(board, HOUR)
    assert kept.read_text() == "the sysop's own edit"
    assert len(list(board.data.bulletins.iterdir())) == 9


async def test_a_run_that_raises_holds_up_no_other_and_is_tried_again(derby, monkeypatch, caplog):
    board = await derby()
    compose = stories.compose

    def fail_for_one_day(db, edition, news):
        return compose(db, edition, news) if edition.day.day != 11 else 1 / 0

    with monkeypatch.context() as patch:
        patch.setattr(stories, "compose", fail_for_one_day)
        await pass_time(board, DAY)
        await pass_time(board, DAY)
    assert written(board) == ["2026-03-12"]
    assert "in the bulletin for 2026-03-11" in caplog.text
    caplog.clear()
    await pass_time(board, RETRY_SECONDS)
    assert written(board) == ["2026-03-11", "2026-03-12"]


async def test_files_that_could_not_be_written_are_written_later(derby, caplog):
    board = await derby()
    board.data.bulletins.write_text("in the way")
    await board.skip(DAY)
    while "FileExistsError" not in caplog.text:
        await board.settle()
    caplog.clear()
    board.data.bulletins.unlink()
    await pass_time(board, RETRY_SECONDS)
    assert written(board) == ["2026-03-11"]


@pytest.mark.parametrize(
    ("zone", "start", "at", "hours"),
    [
        ("America/New_York", datetime(2026, 3, 7, 5, tzinfo=UTC), "02:30", [24, 23, 24]),
        ("America/New_York", datetime(2026, 10, 31, 4, tzinfo=UTC), "01:30", [24, 25, 24]),
        ("America/Havana", datetime(2026, 3, 7, 5, tzinfo=UTC), "00:05", [24, 23, 24]),
        ("America/Santiago", datetime(2026, 4, 3, 3, tzinfo=UTC), "00:00", [24, 25, 24]),
    ],
)
async def test_each_local_date_gets_one_across_a_clock_change(
    derby, caplog, zone, start, at, hours
):
    caplog.set_level("INFO", "bbs.features.bulletins")
    board = await derby(f'at = "{at}"\n[board]\ntime_zone = "{zone}"', ManualClock(start))
    for _ in range(sum(hours) + 4):
        await score(board, 1, 60)
        await pass_time(board, HOUR)
    days = written(board)
    assert [int(text_of(board, day).split(" scores went up")[0][-2:]) for day in days] == hours
    assert caplog.text.count("wrote the bulletin") == len(days)


async def try_challenge(board, member_id, seconds):
    day = str(board.inner.calendar.today())
    await board.store.write(dailies.begin, day, "derby", member_id)
    if seconds:
        await board.store.write(dailies.end, day, "derby", member_id, finished=True)
        await score(board, member_id, seconds, TableKey("derby", "race", "", day))


async def test_challenges_are_settled_once_and_streaks_are_kept(derby):
    board = await derby()
    for results in {1: 50, 2: 40, 3: 60}, {1: 30, 2: None}, {1: 35, 2: None, 3: 45}:
        for member_id, seconds in results.items():
            await try_challenge(board, member_id, seconds)
        await pass_time(board, DAY)
    text = text_of(board, "2026-03-13")
    assert "Derby (3 tried, 2 finished)" in text
    assert "alice has won it 2 days running" in text
    assert "alice is on a streak of 3 days." in text
    assert "bob is on a streak" not in text
    assert "carol is on a streak" not in text
    assert await board.store.read(dailies.state, "2026-03-13", "derby", 2) is Try.ENDED

    assert (await board.command("bulletin", "run")).exit_code == 0
    assert text_of(board, "2026-03-13") == text
    assert [letter.text for letter in await board.store.read(notifications.of_member, 1)] == [
        "Derby daily, 11 Mar: you came #2. Streak: 1 day.",
        "Derby daily, 12 Mar: you won. Streak: 2 days.",
        "Derby daily, 13 Mar: you won. Streak: 3 days.",
    ]


async def test_todays_is_a_preview_that_settles_nothing_and_is_replaced(derby):
    board = await derby()
    await try_challenge(board, 1, None)
    console = await board.console()
    console.type("l")
    console.press("ctrl+u")
    console.type("2026-03-11\r")
    await console.sees("Wednesday 11 March 2026, so far")
    assert await board.store.read(dailies.state, "2026-03-11", "derby", 1) is Try.OPEN
    await score(board, 2, 44)
    await pass_time(board, DAY)
    shown = (await board.command("bulletin", "show")).output
    assert "44 seconds" in shown
    assert "so far" not in shown
    listed = await board.command("bulletin", "list", "--csv")
    assert listed.output.split() == ["date,final", "2026-03-11,true"]


@pytest.mark.parametrize(
    ("day", "cause"),
    [("2026-03-12", "hasn't begun"), ("11/03/2026", "YYYY-MM-DD"), ("0001-01-01", "before 1987")],
)
async def test_a_bad_date_is_refused(derby, day, cause):
    result = await (await derby()).command("bulletin", "run", "--date", day)
    assert (result.exit_code, cause in result.output) == (1, True)


async def test_a_deleted_member_leaves_old_bulletins_and_their_files(derby):
    board = await derby()
    await score(board, 1, 60)
    await score(board, 2, 50)
    await pass_time(board, DAY)
    assert "taken from alice" in text_of(board, "2026-03-11")
    await board.store.write(users.delete, 1)
    assert "alice" not in (await board.command("bulletin", "show")).output
    await pass_time(board, DAY)
    assert not any(b"alice" in path.read_bytes() for path in board.data.bulletins.iterdir())
    assert "bob" in text_of(board, "2026-03-11")


async def test_a_door_with_many_tables_keeps_to_its_limits(derby):
    board = await derby()
    for number in range(50):
        await score(board, 1, 60, TableKey("derby", "race", f"Track {number}"))
    await pass_time(board, DAY)
    text = text_of(board, "2026-03-11")
    assert text.count("1 score by 1 player") == tables.MAX_TABLES
    assert text.count("! Fastest, Track") == tables.MAX_BRIEF_TABLES


@given(
    st.lists(st.tuples(st.integers(1, 6), st.integers(0, 4), st.integers(0, 1)), max_size=25),
    st.sampled_from([{}, {"low_wins": True}, {"rating": True}]),
)
def test_past_leaders_are_what_the_table_showed_at_the_time(tmp_path_factory, results, rule):
    connection = Connection(tmp_path_factory.getbasetemp() / "leaders.db")
    db = connection.db
    shown = [[]]
    db.execute("BEGIN")
    for number in range(6):
        users.add(db, f"member{number}", "", 0)
    for at, (member_id, points, second) in enumerate(results):
        scores.add(db, KEY, member_id, points, second, at, **rule)
        shown.append(scores.ranking(db, KEY, limit=3).top)
    recalled = [bulletins.leaders(db, 1, until, 3) for until in range(len(shown))]
    connection.close()
    assert recalled == shown
