"""Block letters, five pixels high, for headings and for logos that have no art."""

from collections.abc import Sequence

from bbs.ansi.colours import Colour
from bbs.ansi.pixels import half_blocks
from bbs.ansi.screen import Screen

_SHEET = (
    "A B C D E F G H I J K L M N O P Q R S T U V W X Y Z",
    ".##. ###. .### ###. #### #### .### #..# ### ...# #..# #... #...# #..# .##. ###. .##. ###. "
    ".### ##### #..# #...# #...# #..# #...# ####",
    "#..# #..# #... #..# #... #... #... #..# .#. ...# #.#. #... ##.## ##.# #..# #..# #..# #..# "
    "#... ..#.. #..# #...# #...# #..# .#.#. ...#",
    "#### ###. #... #..# ###. ###. #.## #### .#. ...# ##.. #... #.#.# #.## #..# ###. #..# ###. "
    ".##. ..#.. #..# #...# #.#.# .##. ..#.. .##.",
    "#..# #..# #... #..# #... #... #..# #..# .#. #..# #.#. #... #...# #..# #..# #... #.#. #.#. "
    "...# ..#.. #..# .#.#. ##.## #..# ..#.. #...",
    "#..# ###. .### ###. #### #... .### #..# ### .##. #..# #### #...# #..# .##. #... .#.# #..# "
    "###. ..#.. .##. ..#.. #...# #..# ..#.. ####",
)
_SIGNS = (
    "0 1 2 3 4 5 6 7 8 9 ! ' - . : $ ?",
    "### .#. ### ### #.# ### ### ### ### ### # # ... . . .#### ###.",
    "#.# ##. ..# ..# #.# #.. #.. ..# #.# #.# # # ... . # #.#.. ...#",
    "#.# .#. ### .## ### ### ### .#. ### ### # . ### . . .###. .##.",
    "#.# .#. #.. ..# ..# ..# #.# .#. #.# ..# . . ... . # ..#.# ....",
    "### ### ### ### ..# ### ### .#. ### ### # . ... # . ####. .#..",
)
_FONT = {
    name: rows
    for sheet in (_SHEET, _SIGNS)
    for name, *rows in zip(*(line.split() for line in sheet), strict=True)
}
_GAP = [".."] * 5

BRASS = (Colour.WHITE, Colour.YELLOW, Colour.BROWN)


def block_letters(text: str, colours: Sequence[Colour] = BRASS, scale: int = 1) -> Screen:
    """`text` as a picture 3 rows high (5 at scale 2), in bands of `colours` from the top."""
    letters = [_FONT.get(char, _GAP) for char in text.upper()]
    lines = [".".join(letter[y] for letter in letters) for y in range(5)]
    lines = ["".join(dot * scale for dot in line) for line in lines for _ in range(scale)]
    lines += ["." * len(lines[0])] * (len(lines) % 2)
    picture = Screen(len(lines[0]), len(lines) // 2)
    for y in range(picture.height):
        colour = colours[y * len(colours) // picture.height]
        for x, pair in enumerate(zip(lines[2 * y], lines[2 * y + 1], strict=True)):
            picture.put(x, y, half_blocks(*(colour if dot == "#" else 0 for dot in pair)))
    return picture
