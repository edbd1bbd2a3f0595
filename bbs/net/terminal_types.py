"""What a terminal's type says about the way that it shows text.

MUD clients follow MTTS: asked for their type three times, they give their own name, the terminal
that they imitate, and "MTTS" with a number whose bits are `Traits`.
"""

import re
from enum import IntFlag

MTTS_ANSWERS = 3

_LINE_CLIENTS = (
    *("atlantis", "beip", "blightmud", "blowtorch", "cmud", "kildclient", "mudlet", "mudrammer"),
    *("mushclient", "potato", "tintin", "tinyfugue", "vip", "wintin", "zmud"),
)
_SCREENS = (
    *("alacritty", "ansi", "cterm", "cygwin", "foot", "gnome", "kitty", "konsole", "linux"),
    *("netrunner", "pcansi", "putty", "qodem", "rxvt", "scoansi", "screen", "st-", "syncterm"),
    *("tmux", "vt", "wezterm", "xterm"),
)
_MTTS = re.compile(r"mtts ?(\d{1,9})", re.IGNORECASE)


class Traits(IntFlag):
    """The bits of MTTS that the board heeds."""

    UTF8 = 4
    SCREEN_READER = 64


def traits_in(answer: str) -> Traits | None:
    """None unless `answer` is the last of an MTTS client's."""
    found = _MTTS.fullmatch(answer.strip())
    return Traits(int(found[1]) & (Traits.UTF8 | Traits.SCREEN_READER)) if found else None


def is_line_client(name: str) -> bool:
    """Whether this is a program that sends whole lines, and ignores cursor moves."""
    return name.startswith(_LINE_CLIENTS)


def shows_only_lines(name: str) -> bool:
    """Whether escape codes would be rubbish on a terminal of this name."""
    return name in ("dumb", "unknown") or is_line_client(name)


def may_speak_mtts(name: str) -> bool:
    """Others aren't asked twice. It takes a round trip, and Windows' telnet would turn VT52."""
    return bool(name) and name != "dumb" and not name.startswith(_SCREENS)
