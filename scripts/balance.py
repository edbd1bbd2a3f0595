"""Print each game's balance figures, from bots playing its real rules.

    python -m scripts.balance [GAME ...]

Exits 1 if a figure misses its target.
"""

import importlib
import pkgutil
import sys
from pathlib import Path

if not __package__:
    sys.path.insert(0, str(Path(__file__).resolve().parent.parent))


def main(chosen: list[str]) -> int:
    games = [
        found.name for found in pkgutil.iter_modules([str(Path(__file__).parent / "balances")])
    ]
    if unknown := set(chosen) - set(games):
        sys.exit(f"no game {', '.join(sorted(unknown))}; there are {', '.join(games)}")
    missed = 0
    for game in chosen or games:
        print(game)
        for figure in importlib.import_module(f"scripts.balances.{game}").figures():
            print(figure, flush=True)
            missed += not figure.met
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
