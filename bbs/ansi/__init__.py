"""Screens, keys, sounds and widgets. The names in `__all__` are public."""

from bbs.ansi.art.picture import read_picture
from bbs.ansi.art.tiles import Tiles, read_tiles
from bbs.ansi.colours import BLINK, LETTERS, Colour, Theme
from bbs.ansi.keys import Click, Command, Held, Key, Pasted, Released
from bbs.ansi.lettering import block_letters
from bbs.ansi.markup import inline, with_legend, write_markup
from bbs.ansi.pixels import half_blocks
from bbs.ansi.screen import Box, Row, Screen, cell
from bbs.ansi.sound import Importance, Sound
from bbs.ansi.sprites import Sprite, sprite
from bbs.ansi.widgets import Picker, TextField, clip, meter, panel, popup, wrap

__all__ = [
    "BLINK",
    "LETTERS",
    "Box",
    "Click",
    "Colour",
    "Command",
    "Held",
    "Importance",
    "Key",
    "Pasted",
    "Picker",
    "Released",
    "Row",
    "Screen",
    "Sound",
    "Sprite",
    "TextField",
    "Theme",
    "Tiles",
    "block_letters",
    "cell",
    "clip",
    "half_blocks",
    "inline",
    "meter",
    "panel",
    "popup",
    "read_picture",
    "read_tiles",
    "sprite",
    "with_legend",
    "wrap",
    "write_markup",
]
