"""Letters a board's own name onto the stock pictures, in place of ours."""

import unicodedata

from bbs.ansi import Box, Colour, Screen, block_letters, clip

_SKY = Box(0, 1, 80, 5)
_OVER_THE_KEY = Box(11, 0, 43, 4)
_BRASS = Colour.BROWN


def name_the_welcome(picture: Screen, name: str) -> None:
    """Letters the name across the sky of the welcome picture."""
    picture.fill(_SKY)
    _letter(picture, _SKY.inset(2, 0), name, scales=(2, 1))


def name_the_menu(picture: Screen, name: str) -> None:
    """Letters the name over the key on the menu's picture."""
    picture.fill(_OVER_THE_KEY)
    _letter(picture, _OVER_THE_KEY, name, scales=(1,))


def _letter(picture: Screen, box: Box, name: str, scales: tuple[int, ...]) -> None:
    """In the largest letters that fit, less "The" and "BBS" if need be, or else as plain text."""
    plain = "".join(c for c in unicodedata.normalize("NFKD", name) if not unicodedata.combining(c))
    short = " ".join(word for word in plain.split() if word.lower() not in ("the", "bbs")) or plain
    if all(char.isascii() and (char.isalnum() or char in " !'-.:$?") for char in plain):
        for logo in (block_letters(text, scale=n) for n in scales for text in (plain, short)):
            if logo.width <= box.width:
                x = (box.width - logo.width) // 2
                y = (box.height - logo.height + 1) // 2
                return picture.paste(logo, box.x + x, box.y + y)
    spaced = " ".join(name.upper()) if 2 * len(name) < box.width - 4 else clip(name, box.width - 2)
    frame = Box(box.x + (box.width - len(spaced) - 2) // 2, box.y + 1, len(spaced) + 2, 3)
    picture.fill(frame._replace(height=1), "▄", _BRASS)
    picture.fill(frame._replace(y=frame.y + 2, height=1), "▀", _BRASS)
    picture.write(frame.x, frame.y + 1, f" {spaced} ", Colour.WHITE.on(_BRASS))
    return None
