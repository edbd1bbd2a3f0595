"""Measure a real board on loopback, beside a bare asyncio echo server.

    python scripts/bench.py [PART ...]
    python scripts/bench.py against COMMIT

The parts are basics, logins, arena, load, scale, scores, house, web and today, which run by
default, and waits, ramp and soak, which take longer. Waits is pages, routes and commands together,
and each of those is a part too. Exits 1 if a target is missed.
"""

import asyncio
import compileall
import gc
import sys
from collections.abc import AsyncIterator, Callable
from functools import partial
from pathlib import Path

if not __package__:
    sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from bbs.runtime.tuning import allow_more_descriptors
from scripts.benches import against, basics, house, load, logins, scores, soak, web
from scripts.benches.rig import ROOT
from scripts.benches.waits import report
from scripts.figure import Figure

Part = Callable[[], AsyncIterator[Figure]]

USUAL: dict[str, Part] = {
    "basics": basics.figures,
    "logins": logins.figures,
    "arena": load.arena,
    "load": load.five_hundred,
    "scale": load.scale,
    "scores": scores.figures,
    "house": house.figures,
    "web": web.figures,
    "today": web.to_today,
}
WAITS = "pages", "routes", "commands"
PARTS: dict[str, Part] = {
    **USUAL,
    "waits": partial(report.figures, *WAITS),
    **{kind: partial(report.figures, kind) for kind in WAITS},
    "ramp": load.ramp,
    "soak": soak.figures,
}


async def main(chosen: list[str]) -> int:
    if chosen[:1] == ["against"] and len(chosen) == 2:
        PARTS["against"] = partial(against.figures, chosen.pop())
    if unknown := set(chosen) - set(PARTS):
        sys.exit(
            f"no part {', '.join(sorted(unknown))}; there are against COMMIT, {', '.join(PARTS)}"
        )
    allow_more_descriptors()
    # Users have their bytecode cached, whatever PYTHONDONTWRITEBYTECODE says here.
    for package in "bbs", "scripts/benches":
        compileall.compile_dir(ROOT / package, quiet=1)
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
