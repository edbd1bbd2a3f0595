"""Screens, keys, sounds and widgets. The names in `__all__` are public and kept for good."""

from bbs.ansi.art.picture import read_picture
from bbs.ansi.colours import BLINK, Colour, Theme
from bbs.ansi.keys import Key, Pasted
from bbs.ansi.lettering import block_letters
from bbs.ansi.markup import write_markup
from bbs.ansi.pixels import half_blocks
from bbs.ansi.screen import Box, Screen, cell
from bbs.ansi.sound import Importance, Sound
from bbs.ansi.widgets import Picker, TextField, clip, meter, panel, popup, wrap

__all__ = [
    "BLINK",
    "Box",
    "Colour",
    "Importance",
    "Key",
    "Pasted",
    "Picker",
    "Screen",
    "Sound",
    "TextField",
    "Theme",
    "block_letters",
    "cell",
    "clip",
    "half_blocks",
    "meter",
    "panel",
    "popup",
    "read_picture",
    "wrap",
    "write_markup",
]
