"""Screens, keys, sounds and widgets. The names in `__all__` are public and kept for good."""

from bbs.ansi.art.picture import read_picture
from bbs.ansi.art.tiles import Tiles, read_tiles
from bbs.ansi.colours import BLINK, Colour, Theme
from bbs.ansi.keys import Click, Held, Key, Pasted, Released
from bbs.ansi.lettering import block_letters
from bbs.ansi.markup import write_markup
from bbs.ansi.pixels import half_blocks
from bbs.ansi.screen import Box, Screen, cell
from bbs.ansi.sound import Importance, Sound
from bbs.ansi.widgets import Picker, TextField, clip, meter, panel, popup, wrap

__all__ = [
    "BLINK",
    "Box",
    "Click",
    "Colour",
    "Held",
    "Importance",
    "Key",
    "Pasted",
    "Picker",
    "Released",
    "Screen",
    "Sound",
    "TextField",
    "Theme",
    "Tiles",
    "block_letters",
    "cell",
    "clip",
    "half_blocks",
    "meter",
    "panel",
    "popup",
    "read_picture",
    "read_tiles",
    "wrap",
    "write_markup",
]
