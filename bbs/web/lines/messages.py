"""What a browser may send. Anything else ends its call."""

from typing import Annotated

import msgspec
from msgspec import Meta

from bbs.ansi.screen import HEIGHT, WIDTH

MAX_PASTE_LENGTH = 66_000
"""A file of 64 KiB, with room to spare."""

_Short = Annotated[str, Meta(max_length=64)]
_KeyName = Annotated[
    str,
    Meta(
        pattern=r"(?s)\A(.|enter|esc|tab|backspace|delete|insert|up|down|left|right|home|end"
        r"|pgup|pgdn|centre|f[1-9]|f1[0-2]|ctrl\+[a-z])\Z"
    ),
]


class _Message(msgspec.Struct, tag=str.lower):
    """A JSON object whose "type" is its class's name."""


class Hello(_Message):
    """A call's first message."""

    token: _Short = ""
    door: _Short | None = None
    """Skips the login. An empty name goes to the main menu."""
    html: bool = False
    """Whether pages are wanted as HTML."""
    daily: _Short | None = None
    """Goes to that door's daily challenge after the login. An empty name goes to Today."""
    browser: _Short = ""
    """The browser key, without which a cookie works only from where it was last used."""
    unasked: bool = False
    """Whether the page is calling by itself."""


class Press(_Message):
    """A key has gone down, or repeats."""

    key: _KeyName
    held: bool = False
    """Whether its release will be sent. The page sends those only while a door wants them."""


class Release(_Message):
    """A key has come up."""

    key: _KeyName


class Paste(_Message):
    """Text from the clipboard."""

    text: Annotated[str, Meta(max_length=MAX_PASTE_LENGTH)]


class Point(_Message):
    """A click or a tap on a cell."""

    x: Annotated[int, Meta(ge=0, lt=WIDTH)]
    y: Annotated[int, Meta(ge=0, lt=HEIGHT)]
    right: bool = False
    finger: bool = False


class Mute(_Message):
    """Turns the sound off, or on again."""


class View(_Message):
    """Asks for pages as HTML, or for cells alone."""

    html: bool


class Tap(_Message):
    """Does one of the things that a page offered."""

    act: _Short
    """The name that the page gave it."""
    serial: Annotated[int, Meta(ge=0, le=1 << 40)] = 0
    """Comes back with the first page that follows from it."""
    text: Annotated[str, Meta(max_length=MAX_PASTE_LENGTH)] | None = None
    """What is in the page's field, if the board has yet to hear of that."""


class Away(_Message):
    """The browser's tab has been hidden, or is in view again."""

    hidden: bool


class Seek(_Message):
    """Moves a replay to so many milliseconds from its start."""

    at: Annotated[int, Meta(ge=0, le=1 << 40)]


class Speed(_Message):
    """Sets a replay's pace. 0 pauses it."""

    times: Annotated[float, Meta(ge=0, le=16)]


Input = Press | Release | Paste | Point | Mute | View | Tap | Away

HELLO = msgspec.json.Decoder(Hello)
INPUT: msgspec.json.Decoder[Input] = msgspec.json.Decoder(Input)
STEERING: msgspec.json.Decoder[Seek | Speed] = msgspec.json.Decoder(Seek | Speed)
