"""A page's heading in cells: block letters, and a band that fades towards them."""

from functools import lru_cache

from bbs.ansi import Colour, Screen, Theme, block_letters, clip

_ROWS = 3
_NOTE_WIDTH = 34


def draw_heading(screen: Screen, heading: str, note: str = "") -> None:
    """Clear `screen` and draw rows 0 to 2. A heading has room for about 14 letters."""
    screen.clear()
    screen.paste(_banner(heading, Theme.PAPER))
    if note:
        note = f" {clip(note, _NOTE_WIDTH)} "
        screen.write(79 - len(note), 1, note, Theme.CHOSEN)


@lru_cache(maxsize=32)
def _banner(heading: str, paper: Colour) -> Screen:
    fade = [(shade, Colour(paper | 8).on(paper)) for shade in "▒░"]
    fade += [(shade, paper) for shade in "█▓▒░"]
    banner = Screen(80, _ROWS)
    letters = block_letters(heading)
    banner.paste(letters, 1, 0)
    for y in range(_ROWS):
        room = 80 - letters.width - 3 - 2 * y
        for step in range(room):
            glyph, style = fade[step * len(fade) // room]
            banner.write(79 - step, y, glyph, style)
    return banner
