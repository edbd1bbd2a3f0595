"""Shows what would change in some files, and then changes them."""

import difflib
import os
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path

from bbs.runtime.disk import put_in_place
from bbs.text import Refused
from bbs.text.decoding import decode_text

_READABLE_BY_ALL = 0o644


@dataclass(frozen=True)
class Change:
    """A file's new text. `before` is None if there is no such file yet."""

    path: Path
    before: bytes | None
    after: str
    owner: Path | None = None
    """For a private file: the folder whose owner it must belong to."""

    @property
    def is_needed(self) -> bool:
        """Whether the file is not so already."""
        return self.before is None or decode_text(self.before) != self.after

    def shown(self) -> Iterator[str]:
        """Only the lines that differ, since those around them may hold secrets."""
        if self.before is None:
            yield f"Write {self.path}:"
        else:
            yield f"Change {self.path}, keeping the old one as {_old(self.path).name}:"
        old_lines = decode_text(self.before or b"").splitlines()
        for line in difflib.ndiff(old_lines, self.after.splitlines()):
            if line[0] in "+-":
                yield f"  {line}".rstrip()


def read_if_there(path: Path) -> bytes | None:
    """Root must not follow a link that the board's user may have made, nor replace a sysop's."""
    if path.is_symlink():
        raise Refused(f"{path} is a link; without --install you get the text to put there")
    return path.read_bytes() if path.exists() else None


def _old(path: Path) -> Path:
    return path.with_name(f"{path.name}.old")


def apply(changes: Sequence[Change]) -> None:
    """Every file is written in full before any takes its place, so a failure changes none."""
    for change in changes:
        if read_if_there(change.path) != change.before:
            raise Refused(f"{change.path} has changed meanwhile; nothing was installed")
    with ExitStack() as litter:
        drafts = {}
        for change in changes:
            if change.before is not None:
                drafts[_old(change.path)] = _draft(change, change.before, litter)
            drafts[change.path] = _draft(change, change.after.encode(), litter)
        for target, draft in drafts.items():
            put_in_place(draft, target)


def _draft(change: Change, data: bytes, litter: ExitStack) -> Path:
    folder = change.path.parent
    try:
        for missing in reversed([each for each in change.path.parents if not each.exists()]):
            missing.mkdir()
            missing.chmod(0o755)
        descriptor, name = tempfile.mkstemp(dir=folder, prefix=f".{change.path.name}.")
    except PermissionError:
        raise Refused(f"only root can write in {folder}; nothing was installed") from None
    litter.callback(Path(name).unlink, missing_ok=True)
    with os.fdopen(descriptor, "wb") as file:
        file.write(data)
        if not change.owner:
            os.fchmod(descriptor, _READABLE_BY_ALL)
        elif (owner := change.owner.stat()).st_uid != os.geteuid():
            os.fchown(descriptor, owner.st_uid, owner.st_gid)
    return Path(name)
