"""Tracks as a kind of upload: the check that every way in shares, and the sysop's preview."""

import hashlib
from collections.abc import Iterator
from functools import cache

from bbs.ansi import Key, Screen
from bbs.doors.digibot.editing.bench import SPEEDS, Bench, State
from bbs.doors.digibot.puzzle import Lesson, Puzzle, campaign
from bbs.doors.digibot.rules.language import Mistake, parse
from bbs.doors.digibot.rules.runner import Score, prove
from bbs.doors.digibot.rules.track import Track
from bbs.doors.digibot.track_file import MAX_BYTES, read_track, write_track
from bbs.doors.digibot.view.bench import BenchView, describe
from bbs.doors.digibot.view.speech import Mood, speak
from bbs.doors.kit import Checked, Refused, UploadKind, Work, at_once

_STILL_SECONDS = 2.0
_FRAMES_PER_SPEED = 60


def check(data: bytes) -> Work[Checked]:
    """Reads a track file and runs its solution. Refused if either fails."""
    file = yield from read_track(data)
    yield
    try:
        score = yield from prove(file.track, parse(file.solution))
    except Mistake as mistake:
        line = file.solution_lines[file.solution.count("\n", 0, mistake.start)]
        raise Refused(f"the solution fails: {mistake.cause}", line) from None
    checked = _checked(file.track, file.solution, score)
    if len(checked.text.encode()) > MAX_BYTES:
        raise Refused(f"written out in full, this track is over {MAX_BYTES // 1024} KiB")
    return checked


def preview(text: str, screen: Screen) -> Iterator[float]:
    """The track and its description, then its solution, faster and faster if it is long."""
    file = at_once(read_track(text.encode()))
    view = BenchView(Puzzle(file.track, Lesson("", ""), file.solution), reveal=True)
    bench = Bench(file.track, file.solution)
    bench.editor.go_to(0)
    bench.press(Key("f5"))
    view.draw(screen, bench)
    speak(screen, Mood.CALM, file.track.description)
    yield _STILL_SECONDS
    frames = 0
    while bench.state is State.RUNNING:
        frames += 1
        if frames % _FRAMES_PER_SPEED == 0:
            bench.press(Key("+"))
        bench.tick()
        view.draw(screen, bench)
        screen.cursor = None
        yield 1 / SPEEDS[bench.speed].ticks_per_second
    yield _STILL_SECONDS


@cache
def stock() -> tuple[Checked, ...]:
    """The campaign's tracks, which uploads may not copy."""
    return tuple(
        _checked(each.track, each.solution, at_once(prove(each.track, parse(each.solution))))
        for each in campaign()
    )


def _checked(track: Track, solution: str, score: Score) -> Checked:
    layout = f"{track.start.column},{track.start.row} {track.heading.name} "
    layout += "/".join(map("".join, track.grid))
    return Checked(
        title=track.title,
        text=write_track(track, solution),
        public_text=write_track(track),
        fingerprint=hashlib.sha256(layout.encode()).hexdigest(),
        facts=score._asdict(),
        remark=f"{track.width}x{track.height} squares, solved in {describe(score)}",
    )


TRACKS = UploadKind(
    name="tracks", noun="track", check=check, preview=preview, stock=stock, max_bytes=MAX_BYTES
)
