"""Measure a real board on loopback, beside a bare asyncio echo server.

    python scripts/bench.py [PART ...]
    python scripts/bench.py against COMMIT

The parts are basics, logins, arena, load, scale, scores, members, house, web and today, which
run by default, and ramp and soak, which take longer. Exits 1 if a target is missed.
"""

import asyncio
import gc
import sys
from functools import partial
from pathlib import Path

if not __package__:
    sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from bbs.runtime.tuning import allow_more_descriptors
from scripts.benches import against, basics, house, load, logins, members, scores, soak, web

USUAL = {
    "basics": basics.figures,
    "logins": logins.figures,
    "arena": load.arena,
    "load": load.five_hundred,
    "scale": load.scale,
    "scores": scores.figures,
    "members": members.figures,
    "house": house.figures,
    "web": web.figures,
    "today": web.to_today,
}
PARTS = USUAL | {"ramp": load.ramp, "soak": soak.figures}


async def main(chosen: list[str]) -> int:
    if chosen[:1] == ["against"] and len(chosen) == 2:
        PARTS["against"] = partial(against.figures, chosen.pop())
    if unknown := set(chosen) - set(PARTS):
        sys.exit(
            f"no part {', '.join(sorted(unknown))}; there are against COMMIT, {', '.join(PARTS)}"
        )
    allow_more_descriptors()
    # The callers' own pauses would be counted against the board.
    gc.disable()
    missed = 0
    for part in chosen or USUAL:
        print(part, flush=True)
        async for figure in PARTS[part]():
            print(figure, flush=True)
            missed += not figure.met
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(asyncio.run(main(sys.argv[1:])))
