"""Things that members make for a door. The board takes, stores and reviews them."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from bbs.ansi import Screen
from bbs.runtime.slices import Work


@dataclass(frozen=True, kw_only=True)
class Checked:
    """A file that passed its door's check."""

    title: str
    """Unique within its kind, ignoring case. Use it as the variant of its score table."""
    text: str
    """The whole of it, written out cleanly. This is what is stored."""
    public_text: str
    """What anyone may download: `text` without its secrets."""
    fingerprint: str
    """Equal for two files that are the same thing under different titles."""
    facts: Mapping[str, int | str] = field(default_factory=dict)
    """Printed after the title by `check --json`."""
    remark: str = ""
    """A line for the author and the sysop."""


@dataclass(frozen=True, kw_only=True)
class UploadKind:
    """One kind of file, and how to check and show it."""

    name: str
    """Plural and lower case. It names a `bbs` command and a drop folder."""
    noun: str
    check: Callable[[bytes], Work[Checked]]
    """Raises Refused, with the line and the cause."""
    preview: Callable[[str, Screen], Iterator[float]]
    """Shows a stored text to the sysop: draws a frame, yields the seconds to hold it, goes on."""
    stock: Callable[[], Sequence[Checked]] = tuple
    """What the door ships, so that nobody can upload it again or take its title."""
    max_bytes: int = 64 * 1024


@dataclass(frozen=True)
class Upload:
    """An upload that the sysop has approved."""

    title: str
    author: str
    text: str
