"""Hints in stages: an idea, then the shape of the par solution, then its first half."""

from bbs.doors.digibot.rules.words import BREAK, OPENERS

STAGES = ("The idea", "The shape", "The first half")
_BLANK = "..."


def outline(solution: str, *, half: bool = False) -> str:
    """`solution` with only its blocks showing, or with its first `half` filled in as well."""
    parts = (line.partition("#")[0].split(BREAK) for line in solution.split("\n"))
    lines = [statement.strip() for part in parts for statement in part if statement.strip()]
    to_show = sum(line not in ("else", "end") for line in lines) // 2 if half else 0
    shown = []
    for line in lines:
        word = line.split()[0]
        if word in ("else", "end"):
            shown.append(line)
        elif to_show:
            shown.append(line)
            to_show -= 1
        else:
            shown.append(f"{word} {_BLANK}" if word in OPENERS else _BLANK)
    return "\n".join(shown)
