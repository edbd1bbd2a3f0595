"""`python -m bbs` is the `bbs` command."""

from bbs.cli import run

run()
