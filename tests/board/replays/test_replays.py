import json

from hypothesis import given, settings
from hypothesis import strategies as st

from bbs.ansi import Box, Screen
from bbs.board.replays.recorder import Recorder
from bbs.board.replays.tape import MAGIC, Tape
from bbs.doors.testing.clock import ManualClock
from tests.support.doors import TOYS
from tests.support.emulator import Emulator

boxes = st.builds(
    Box, st.integers(0, 79), st.integers(0, 23), st.integers(1, 80), st.integers(1, 24)
)


def played(tape, since=0):
    screen = Screen()
    for frame in tape.frames(since):
        frame.draw(screen)
        yield frame.at, screen.copy().rows


def record(path, fills):
    clock = ManualClock()
    screen = Screen()
    shown = []
    recorder = Recorder(clock, path, enabled=True)
    for number, box in enumerate(fills):
        clock.jump(0.5)
        screen.fill(box, "#", number % 256)
        recorder.frame(screen)
        shown.append((500 * (number + 1), screen.copy().rows))
    data = recorder.so_far()
    recorder.close()
    return data, shown


@settings(max_examples=30)
@given(st.lists(boxes, min_size=1, max_size=40))
def test_a_tape_plays_back_exactly_and_every_chunk_stands_alone(tmp_path, fills):
    data, shown = record(tmp_path / "spool", fills)
    tape = Tape(data)
    assert list(played(tape)) == shown
    for chunk in tape.chunks:
        assert next(played(tape, chunk.starts_at + 1)) in shown


def test_a_torn_tape_plays_up_to_the_tear(tmp_path):
    data, shown = record(tmp_path / "spool", [Box(0, 0, 80, 24)] * 30)
    torn = list(played(Tape(data[:-5])))
    assert 0 < len(torn) < len(shown)
    assert torn == shown[: len(torn)]


@given(st.binary())
def test_any_bytes_play_or_play_nothing(junk):
    assert all(len(rows) == 24 for _, rows in played(Tape(MAGIC + junk)))


async def score(board, handle, points):
    caller = await board.member(handle)
    caller.type("1\r")
    for _ in range(points):
        await board.advance(1)
        caller.type("+")
    caller.type("f")
    await caller.sees("Your rank")
    await board.settle()
    return caller


def kept(board):
    return sorted(path.name for path in board.data.replays.glob("*.lkr"))


async def test_enter_on_a_top_score_plays_it_with_pause_speed_and_seek(toys):
    await score(toys, "alice", 30)
    await toys.restart()
    viewer = await toys.guest("xterm")
    viewer.type("h\r")
    await viewer.sees("count 0 ticks 0")
    await toys.advance(4.2)
    assert "ticks 8 " in viewer.text
    viewer.type(" ")
    await toys.advance(5)
    assert "ticks 8 " in viewer.text
    assert "0:04/0:30 paused" in viewer.lines[23]
    viewer.type(" +")
    await toys.advance(2)
    assert "ticks 16 " in viewer.text
    viewer.press("right")
    await viewer.sees("ticks 36 ")
    viewer.press("end")
    await viewer.sees("count 30")
    viewer.press("home")
    await viewer.sees("count 0 ticks 0")


async def test_a_replay_spans_the_calls_of_a_saved_game(toys):
    caller = await toys.member("alice")
    caller.type("1\r")
    await toys.advance(5)
    await toys.restart()
    await score(toys, "alice", 2)
    screens = [rows for _, rows in played(Tape((toys.data.replays / "1.lkr").read_bytes()))]
    assert len(screens) >= 14
    assert not list((toys.data.replays / "spool").iterdir())


async def test_only_ranked_scores_keep_their_replays(toys):
    for points, replays in (2, ["1.lkr"]), (1, ["1.lkr"]), (3, ["3.lkr"]):
        (await score(toys, "alice", points)).press("ctrl+x")
        await toys.settle()
        assert kept(toys) == replays


async def test_a_struck_score_keeps_its_replay_in_case_it_is_restored(toys):
    await score(toys, "alice", 2)
    await toys.command("scores", "strike", 1)
    await score(toys, "bob", 1)
    assert kept(toys) == ["1.lkr", "2.lkr"]


async def test_the_oldest_replays_go_at_the_disk_limit(start_board):
    board = await start_board("[limits]\nreplay_megabytes = 1", doors=TOYS)
    await score(board, "alice", 1)
    with (board.data.replays / "1.lkr").open("ab") as file:
        file.write(bytes(1 << 20))
    await score(board, "bob", 1)
    await board.restart()
    await board.settle()
    assert kept(board) == ["2.lkr"]


async def test_a_puzzles_replay_obeys_the_spoiler_rule(toys):
    solver = await toys.member("alice")
    solver.type("4\r  \r")
    await solver.sees("the answer is a person")
    novice = await toys.member("bob")
    novice.type("h4\r")
    await novice.sees("No spoilers")


async def test_the_command_writes_an_asciicast(toys, tmp_path):
    await score(toys, "alice", 3)
    assert (await toys.command("scores", "replay", 1, tmp_path / "a.cast")).exit_code == 0
    header, *events = map(json.loads, (tmp_path / "a.cast").read_text().splitlines())
    assert (header["version"], header["width"], header["height"]) == (2, 80, 24)
    terminal = Emulator(syncterm=False)
    for _, kind, data in events:
        assert kind == "o"
        terminal.feed(data.encode())
    assert terminal.lines[0].startswith("count 3")
    assert [at for at, *_ in events] == sorted(at for at, *_ in events)
    assert "no score number 9" in (await toys.command("scores", "replay", 9)).output
