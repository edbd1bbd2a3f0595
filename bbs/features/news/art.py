"""News that is a picture. It is stored beside its words, which are what the menu shows."""

import base64
import re
from functools import lru_cache

from bbs.ansi import Screen
from bbs.ansi.art.files import MAX_BYTES, read_ans
from bbs.ansi.art.sauce import read_sauce
from bbs.text import Refused

TEXT_NAME = "news art"
MAX_ROWS = 200


def take(data: bytes) -> tuple[str, str]:
    """Its words, and the form in which it is stored. Raises Refused."""
    if len(data) > MAX_BYTES:
        raise Refused(f"art may be {MAX_BYTES // 1024} KiB at most")
    try:
        stored = base64.b64encode(data).decode()
        drawn = picture(stored)
    except ValueError as error:
        raise Refused(str(error)) from None
    if drawn.height > MAX_ROWS:
        raise Refused(f"the news may be {MAX_ROWS} rows tall at most")
    lines = [
        " ".join(re.sub("[\u2500-\u25ff]", " ", row).split()) for row in drawn.text().split("\n")
    ]
    title = sauce.title if (sauce := read_sauce(data)) else ""
    words = [line for line in (title, *lines) if re.search(r"[^\W\d_]{2}", line)]
    return "\n".join(words) or "A picture from the sysop", stored


@lru_cache(maxsize=1)
def picture(stored: str) -> Screen:
    """Draws the stored picture."""
    return read_ans(base64.b64decode(stored))
