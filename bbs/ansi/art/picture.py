"""Reads .pic files, the text sources of the stock art.

    # A comment
    mix 1 ░ B b          the pixel 1 is bright blue shaded over blue
    text 30 20 {Y}Hello  markup at column 30, row 20, drawn over the pixels
    ..bbbbYY11           anything else is a row of pixels, two rows to a row of cells

A pixel is a colour letter (kbgcrmyw, capitals for bright), a dot for black, or a mix.
"""

from collections.abc import Mapping
from itertools import zip_longest

from bbs.ansi.colours import LETTERS, Colour
from bbs.ansi.markup import write_markup
from bbs.ansi.pixels import Mix, blend
from bbs.ansi.screen import Screen


def read_picture(source: str) -> Screen:
    """The picture as a screen of its own size. Raises ValueError, naming the line."""
    palette: dict[str, Colour | Mix] = {".": Colour.BLACK, **LETTERS}
    pixels: list[list[Colour | Mix]] = []
    captions: list[tuple[int, int, str]] = []
    for number, line in enumerate(source.splitlines(), 1):
        try:
            if line.startswith("mix "):
                _, name, shade, ink, paper = line.split()
                palette[name] = Mix(shade, LETTERS[ink], LETTERS[paper])
            elif line.startswith("text "):
                _, x, y, text = line.split(" ", 3)
                captions.append((int(x), int(y), text))
            elif line.strip() and not line.startswith("#"):
                pixels.append(_pixel_row(line, palette))
        except KeyError as unknown:
            raise ValueError(f"line {number}: {unknown} is no colour letter or mix") from None
        except ValueError:
            raise ValueError(
                f"line {number}: expected 'mix NAME SHADE INK PAPER' or 'text COLUMN ROW WORDS'"
            ) from None
    picture = Screen(max(map(len, pixels), default=0), (len(pixels) + 1) // 2)
    for row, (tops, bottoms) in enumerate(zip_longest(pixels[::2], pixels[1::2])):
        for column, pair in enumerate(zip_longest(tops, bottoms or (), fillvalue=Colour.BLACK)):
            picture.put(column, row, blend(*pair))
    for column, row, text in captions:
        write_markup(picture, column, row, text)
    return picture


def _pixel_row(line: str, palette: Mapping[str, Colour | Mix]) -> list[Colour | Mix]:
    return [palette[letter] for letter in line.strip()]
