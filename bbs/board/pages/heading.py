"""The frame that the board's own screens share: a block-letter heading over the body."""

from functools import lru_cache

from bbs.ansi import Box, Colour, Screen, Theme, block_letters, clip

BODY = Box(0, 3, 80, 20)


@lru_cache(maxsize=32)
def _banner(heading: str, paper: Colour) -> Screen:
    fade = [(shade, Colour(paper | 8).on(paper)) for shade in "▒░"]
    fade += [(shade, paper) for shade in "█▓▒░"]
    banner, letters = Screen(80, 3), block_letters(heading)
    banner.paste(letters, 1, 0)
    room = 80 - letters.width - 3
    for y in range(3):
        for step in range(room - 2 * y):
            glyph, style = fade[step * len(fade) // max(1, room - 2 * y)]
            banner.write(79 - step, y, glyph, style)
    return banner


def draw_heading(screen: Screen, heading: str, note: str = "") -> None:
    """Clear `screen` and draw rows 0 to 2. A heading has room for about 14 letters."""
    screen.clear()
    screen.paste(_banner(heading, Theme.PAPER))
    if note:
        note = f" {clip(note, 34)} "
        screen.write(79 - len(note), 1, note, Theme.CHOSEN)
