"""A hook's failure stands until that hook works, or is taken out of the settings."""

import shutil

from bbs.board.play.board import Board
from bbs.board.setup.config import Config
from bbs.features.hooks.facts import NAMES
from bbs.features.hooks.running import command_of
from bbs.store import Db
from bbs.store.community import problems


def note(db: Db, name: str, failure: str, at: int) -> None:
    """Notes how a hook's last run went. An empty `failure` is a success."""
    found = [f"the {name} hook failed: {failure}"] if failure else []
    problems.note(db, _subject(name), found, at)


def standing(db: Db, config: Config) -> list[str]:
    """Those of the hooks that are set, and those that a missing program is sure to cause."""
    found = []
    for name in NAMES:
        if command := command_of(config, name):
            found += problems.of(db, _subject(name)) or _missing(name, command[0], config)
    return found


def _missing(name: str, program: str, config: Config) -> list[str]:
    # A hook runs in the board's folder.
    place = config.file.path.parent / program if "/" in program else program
    return [] if shutil.which(place) else [f"the {name} hook has no program {program!r} to run"]


async def follow_settings(board: Board) -> None:
    """Forgets those of the hooks that are not set, at start and after a reload."""
    unset = [name for name in NAMES if not command_of(board.config, name)]
    for name in unset:
        if await board.store.read(problems.of, _subject(name)):
            await board.store.write(note, name, "", board.calendar.now())


def _subject(name: str) -> str:
    return f"the {name} hook"
