"""The settings in bbs.toml."""

import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from datetime import time
from ipaddress import ip_network
from typing import Annotated, TypeVar
from urllib.parse import urlsplit
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError, available_timezones

from msgspec import Meta

from bbs.ansi import Colour
from bbs.board.setup.data_folder import DataFolder
from bbs.board.setup.listed_boards import ListedBoard, read_boards
from bbs.board.setup.settings_file import SettingsFile
from bbs.board.setup.themes import PALETTES, Palette
from bbs.net.addresses import Network
from bbs.net.line import Credentials
from bbs.text import Refused
from bbs.text.money import Money, read_gift

T = TypeVar("T")

MAX_NODES = 5000
HIDEABLE_KEYS = "abcdehlmnoprstvwxy"
"""Those of the main menu's entries that features add."""
SIGNUPS = ("open", "approved", "closed")

Name = Annotated[str, Meta(min_length=1, max_length=40)]
Port = Annotated[int, Meta(ge=0, le=65535)]
Count = Annotated[int, Meta(ge=1, le=MAX_NODES)]
Amount = Annotated[int, Meta(ge=0, le=1_000_000)]
Arguments = Annotated[tuple[str, ...], Meta(max_length=64)]


@dataclass(frozen=True)
class About:
    """The table [board]."""

    name: Name = "Latchkey BBS"
    sysop: Name = "The sysop"
    home: Annotated[str, Meta(max_length=80)] = "Rochester, NY"
    suggested_donation: Name = "$5"
    time_zone: str = "UTC"
    daily_minutes: Amount = 0
    house: bool = True
    url: Annotated[str, Meta(max_length=80)] = ""
    """The board's public link, with no slash at its end. Empty if it has none."""
    signups: str = "open"
    """One of SIGNUPS."""


@dataclass(frozen=True)
class Listening:
    """The table [network]."""

    host: str = "127.0.0.1"
    telnet_port: Port = 2323
    ssh_port: Port = 2222
    web_host: str = ""
    web_port: Port | None = None
    rlogin_port: Port | None = None
    proxies: tuple[str, ...] = ()
    web_proxies: tuple[str, ...] = ()
    sysop_over_telnet: bool = False
    ssh_legacy: bool = False

    def host_for(self, scheme: str) -> str:
        """The address that a transport listens on."""
        return self.web_host if scheme == "http" and self.web_host else self.host


@dataclass(frozen=True)
class Limits:
    """The table [limits]."""

    nodes: Count = 250
    nodes_per_address: Count = 4
    connections_per_address: Count = 8
    signups_per_address: Count = 5
    idle_minutes: Count = 15
    hold_minutes: Amount = 5
    matches: Count = 40
    replay_megabytes: Amount = 200


@dataclass(frozen=True)
class Nightly:
    """The table [nightly]."""

    at: str = "00:05"
    backups: Amount = 7


@dataclass(frozen=True)
class HookCommands:
    """The table [hooks]. An empty command is not run."""

    backup: Arguments = ()
    bulletin: Arguments = ()
    problem: Arguments = ()
    signup: Arguments = ()
    seconds: Annotated[int, Meta(ge=1, le=6 * 3600)] = 600


@dataclass(frozen=True)
class Look:
    """The table [theme]. A colour that is left empty is the named theme's."""

    name: str = "midnight"
    frame: str = ""
    heading: str = ""
    key: str = ""
    label: str = ""
    highlight: str = ""


@dataclass(frozen=True)
class Phrases:
    """The table [phrases]."""

    motto: Annotated[str, Meta(max_length=60)] = ""
    doormat: Name = "On the doormat"
    goodbye: Annotated[str, Meta(max_length=48)] = ""


@dataclass(frozen=True)
class MenuChoices:
    """The table [menu]."""

    hidden: tuple[str, ...] = ()
    """The keys of the board's own entries that callers don't get, in lower case."""


@dataclass
class Config:
    """The tables, and the values that had to be parsed from them. A reload changes it in place."""

    board: About
    network: Listening
    limits: Limits
    nightly: Nightly
    hooks: HookCommands
    phrases: Phrases
    menu: MenuChoices
    palette: Palette
    zone: ZoneInfo
    suggested_donation: Money
    proxies: tuple[Network, ...]
    web_proxies: tuple[Network, ...]
    nightly_time: time
    boards: Mapping[str, ListedBoard]
    file: SettingsFile
    worlds_off: frozenset[str] = frozenset()
    """The doors' worlds that [board] turns off, by name."""

    def admits_sysop(self, line: Credentials) -> bool:
        """A sysop's password and console need a line on which nobody can listen in."""
        if line.is_remembered:
            return False
        return line.encrypted or (line.transport == "telnet" and self.network.sysop_over_telnet)


def load_config(data: DataFolder) -> Config:
    """Raises Refused, naming the setting and its line."""
    file = SettingsFile(data.settings)
    _refuse_strays(file)
    switches = _world_switches(file)
    about = file.read(About, "board", ignoring=switches)
    network = file.read(Listening, "network")
    nightly = file.read(Nightly, "nightly")

    def parsed(table: str, name: str, parse: Callable[[], T]) -> T:
        try:
            return parse()
        except (Refused, ValueError) as error:
            raise file.mistake((table, name), str(error)) from None

    about = replace(
        about,
        url=parsed("board", "url", lambda: _public_link(about.url)),
        signups=parsed("board", "signups", lambda: _signups(about.signups)),
    )
    return Config(
        about,
        network,
        file.read(Limits, "limits"),
        nightly,
        file.read(HookCommands, "hooks"),
        _phrases(file, about),
        _menu(file),
        _palette(file),
        parsed("board", "time_zone", lambda: _zone(about.time_zone)),
        parsed("board", "suggested_donation", lambda: read_gift(about.suggested_donation, "USD")),
        parsed("network", "proxies", lambda: _networks(network.proxies)),
        parsed("network", "web_proxies", lambda: _networks(network.web_proxies)),
        parsed("nightly", "at", lambda: _time_of_day(nightly.at)),
        read_boards(file),
        file,
        frozenset(name for name, is_on in switches.items() if not is_on),
    )


def _world_switches(file: SettingsFile) -> dict[str, bool]:
    """Only the doors know the worlds' names, so `load_catalog` refuses any that is no world's."""
    table = {name.lower(): value for name, value in file.table("board").items()}
    return {
        name: value
        for name, value in table.items()
        if isinstance(value, bool) and name not in About.__annotations__
    }


def _phrases(file: SettingsFile, about: About) -> Phrases:
    phrases = file.read(Phrases, "phrases")
    usual = "The key is under the mat." if about.name == About.name else "Call again soon."
    return replace(phrases, goodbye=phrases.goodbye or usual)


def _menu(file: SettingsFile) -> MenuChoices:
    hidden = tuple(key.strip().lower() for key in file.read(MenuChoices, "menu").hidden)
    for key in hidden:
        if key not in list(HIDEABLE_KEYS):
            keys = ", ".join(HIDEABLE_KEYS.upper())
            cause = f'name each entry by its key, such as "D" for Donations; there are {keys}'
            raise file.mistake(("menu", "hidden"), cause)
    return MenuChoices(hidden)


def _palette(file: SettingsFile) -> Palette:
    def one_of(known: Mapping[str, T], setting: str, typed: str) -> T:
        plain = re.sub("[ _-]+", " ", typed.strip().lower()).replace("gray", "grey")
        if (name := plain.replace("light ", "bright ")) not in known:
            raise file.mistake(("theme", setting), f'"{typed}" is none of {", ".join(known)}')
        return known[name]

    given = asdict(file.read(Look, "theme"))
    palette = one_of(PALETTES, "name", given.pop("name"))
    colours = {each.name.lower().replace("_", " "): each for each in Colour}
    return replace(palette, **{k: one_of(colours, k, typed) for k, typed in given.items() if typed})


def _refuse_strays(file: SettingsFile) -> None:
    tables = {"board": About, "network": Listening, "limits": Limits, "nightly": Nightly}
    for table, kind in tables.items():
        for name in file.tables.keys() & kind.__annotations__:
            raise file.mistake((name,), f"this belongs under [{table}]")
    file.refuse_unknown(
        (), file.tables, [*tables, "hooks", "theme", "phrases", "menu", "boards", "doors"]
    )


def _public_link(typed: str) -> str:
    link = typed.strip().rstrip("/")
    if not link:
        return ""
    parts = urlsplit(link)
    # It goes into lines that members paste elsewhere, and paths are added to its end.
    is_plain = re.fullmatch(r"[\w.:/~%\[\]-]+", link, re.ASCII)
    if not (is_plain and parts.scheme in ("http", "https") and parts.hostname and parts.port != 0):
        raise Refused(f'"{typed}" is no web address; they look like "https://bbs.example.org"')
    return link


def _signups(typed: str) -> str:
    policy = typed.strip().lower()
    if policy not in SIGNUPS:
        raise Refused(f'"{typed}" is none of {", ".join(SIGNUPS)}')
    return policy


def _networks(listed: tuple[str, ...]) -> tuple[Network, ...]:
    return tuple(ip_network(each, strict=False) for each in listed)


def _zone(name: str) -> ZoneInfo:
    with suppress(ZoneInfoNotFoundError, ValueError, OSError):
        return ZoneInfo(name)
    for known in available_timezones():
        if known.lower() == name.strip().lower().replace(" ", "_"):
            return ZoneInfo(known)
    raise Refused(f'"{name}" is no time zone; they look like "America/New_York"')


def _time_of_day(text: str) -> time:
    if not (found := re.fullmatch(r"([01]?\d|2[0-3]):([0-5]\d)(?::[0-5]\d)?", text)):
        raise Refused('expected a time from "00:00" to "23:59"')
    return time(int(found[1]), int(found[2]))
