"""Writes a track in the one clean form."""

from bbs.doors.digibot.rules.track import Track
from bbs.doors.digibot.rules.words import depths

_DEEPEST_INDENT = 10


def write_track(track: Track, solution: str | None = None) -> str:
    """The text of a track file, with the solution if one is given."""
    lines = [
        f"Title: {track.title}",
        f"Description: {track.description}",
        f"Start: {track.start.column},{track.start.row} {track.heading.name}",
        *(f"| {' | '.join(row)} |" for row in track.grid),
    ]
    if solution is not None:
        code = [" ".join(line.split()) for line in solution.split("\n") if line.strip()]
        indents = ("  " * min(depth, _DEEPEST_INDENT) for depth in depths(code))
        lines += ["Solution:", *map(str.__add__, indents, code)]
    return "\n".join(lines) + "\n"
