"""How a feature puts a page on the site, without knowing the web.

A route answers with content, which the site shows through the HTML view. Raising Refused gives a
page that says why, and raising NotFound one that says that nothing is there.
"""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from markupsafe import Markup as Html

from bbs.ansi import Screen
from bbs.board.node.node import Node
from bbs.ui import Content

NUMBER = r"{number:[0-9]{1,15}}"
"""A part of a path that holds an id."""


class NotFound(Exception):
    """Its text is shown to the reader."""


class Request(NamedTuple):
    """What an address asks for."""

    path: Mapping[str, str]
    """The parts that the route names in braces."""
    query: Mapping[str, str]


@dataclass(frozen=True)
class Document:
    """A page of the site."""

    title: str
    content: Content
    preview: str = "/art/welcome.png"
    """The address of the picture that goes with a link to it."""


@dataclass(frozen=True)
class Image:
    """A picture, which a browser may keep for `seconds` before it asks again."""

    screen: Screen
    seconds: int = 0


class AtomEntry(NamedTuple):
    """One item of a feed."""

    title: str
    urn: str
    address: str
    updated: datetime
    body: Html


@dataclass(frozen=True)
class AtomFeed:
    """The newest items first. `address` is that of the page which it follows."""

    title: str
    urn: str
    address: str
    updated: datetime
    entries: Sequence[AtomEntry]


@dataclass(frozen=True)
class Route:
    """An address. The first that matches a request answers it."""

    path: str
    answer: Callable[[Request], Awaitable[Document | Image | AtomFeed]]
    label: str = ""
    """Its name in the site's menu, if it is listed there."""
    is_listed: Callable[[], bool] = lambda: True


@dataclass(frozen=True)
class LiveRoute:
    """An address at which anybody can watch a page run, with no keyboard."""

    path: str
    name: str
    about: str
    invitation: str
    """The words of a link to it, beside who's on."""
    is_on: Callable[[], bool]
    run: Callable[[Node], Awaitable[None]]
