"""The name by which other people's programs and servers know a caller."""

import re
import unicodedata

_MAX_LENGTH = 20


def nameless(text: str, name: str, member_id: int | None) -> str:
    """What a door said, for the log. That has numbers only, so no name outlasts a deletion."""
    if not member_id:
        return text
    return re.sub(rf"(?i)(?<![a-z]){re.escape(name)}(?![a-z])", f"(member {member_id})", text)


def door_alias(handle: str, member_id: int | None) -> str:
    """Letters, digits, `_` and `-`, and a guest's `#`: never an option, a path or two words.

    A visitor, such as `José Q@XA` with the id 17, is `_Jose_Q-XA-17`. The id makes that theirs
    alone, and no member's handle starts with `_`. It never changes, as doors file saves under it.
    """
    name, at, tag = handle.rpartition("@")
    if not at:
        return re.sub(r"[^A-Za-z0-9_#-]|^[#-]", "_", handle)
    letters = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode()
    ending = f"-{tag}-{member_id}"
    start = "_" + "_".join(re.findall("[A-Za-z0-9]+", letters))
    return start[: max(1, _MAX_LENGTH - len(ending))] + ending
