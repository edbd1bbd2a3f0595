"""Rewrites a solution as plainer programs that take the same route."""

from itertools import groupby

from bbs.doors.digibot.rules.language import MAX_STATEMENTS, count_statements, parse
from bbs.doors.digibot.rules.runner import Run
from bbs.doors.digibot.rules.track import Track
from bbs.doors.digibot.rules.world import Happening
from bbs.doors.kit import Work

_BEATS_PER_SLICE = 100
_LONGEST_ROUND = 12


def rewritings(track: Track, solution: str) -> Work[list[str]]:
    """The solution and its plainer forms, the longest first. Any too long to run are left out."""
    run = Run(track, parse(solution))
    steps = []
    beats = 0
    while not run.over:
        happenings = run.advance()
        if run.beat and happenings and Happening.BUMPED not in happenings:
            steps.append(run.beat.instruction.op.name.lower())
        beats += 1
        if beats % _BEATS_PER_SLICE == 0:
            yield
    merged = _merged(steps)
    folded = (yield from _folded(merged)) if len(merged) <= 2 * MAX_STATEMENTS else merged
    texts = ["\n".join(lines) for lines in (steps, merged, folded) if len(lines) <= MAX_STATEMENTS]
    sizes = {}
    for text in (*texts, solution):
        sizes[count_statements(text)] = text
        yield
    return [sizes[size] for size in sorted(sizes, reverse=True)]


def _merged(steps: list[str]) -> list[str]:
    lines = []
    for word, same in groupby(steps):
        count = len(list(same))
        lines += (
            [f"{word} {count}"] if count > 1 and word in ("forward", "back") else [word] * count
        )
    return lines


def _folded(lines: list[str]) -> Work[list[str]]:
    """With a `repeat` wherever one saves statements."""
    folded = []
    at = 0
    while at < len(lines):
        rounds = {size: _rounds(lines, at, size) for size in range(1, _LONGEST_ROUND + 1)}
        saved, size = max((size * (count - 1) - 1, size) for size, count in rounds.items())
        if saved > 0:
            folded += [f"repeat {rounds[size]}", *lines[at : at + size], "end"]
            at += size * rounds[size]
        else:
            folded.append(lines[at])
            at += 1
        yield
    return folded


def _rounds(lines: list[str], at: int, size: int) -> int:
    body = lines[at : at + size]
    count = 1
    while lines[at + count * size : at + (count + 1) * size] == body:
        count += 1
    return count
