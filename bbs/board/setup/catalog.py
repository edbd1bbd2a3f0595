"""Finds the doors: Python ones by their entry points, and outside programs in bbs.toml."""

import difflib
import re
import sys
import traceback
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from datetime import date
from functools import cached_property, partial
from importlib.metadata import entry_points
from pathlib import Path
from typing import Any, TypeVar

from bbs.board.remote import remote_door
from bbs.board.setup.config import About, Config
from bbs.board.setup.data_folder import DataFolder
from bbs.board.setup.door_options import (
    FREE_LETTERS,
    OPTION_NAMES,
    DoorOptions,
    assign_keys,
    check_together,
    read_options,
)
from bbs.board.setup.postings import Posting, dropped_in
from bbs.board.setup.settings_file import SettingsFile, fields_of
from bbs.doors.kit import Door, Table, UploadKind, World
from bbs.doors.outside import outside_door, programs
from bbs.runtime.clock import Clock
from bbs.store.games.scores import TableKey
from bbs.text import Refused

T = TypeVar("T")

_NAME = re.compile("[a-z0-9][a-z0-9-]{0,31}")
UNSORTED = "Others"
_NO_OPTIONS = DoorOptions()
_WORLD_KEYS = "k" + FREE_LETTERS
_BOARD_KEYS = frozenset("hlqy?")


class _Doors(dict[str, Door]):
    """A door that a reload has removed is not listed, but callers inside can still look it up."""

    def __init__(self, doors: Mapping[str, Door], before: Mapping[str, Door]) -> None:
        super().__init__(doors)
        self.removed: dict[str, Door] = {**getattr(before, "removed", {}), **before}

    def __missing__(self, name: str) -> Door:
        return self.removed[name]


@dataclass
class Catalog:
    """The doors that this board has."""

    doors: dict[str, Door] = field(default_factory=dict)
    """By position, the hidden ones included. Whatever lists doors for callers takes `shown`."""
    options: dict[str, DoorOptions] = field(default_factory=dict)
    complaints: list[str] = field(default_factory=list)
    """What was left out, and why."""

    postings: list[Posting] = field(default_factory=list)
    """Doors' own score files, for the bulletins."""

    def adopt(self, new: "Catalog") -> None:
        """Takes on a reloaded catalog in place, since many objects hold this one."""
        doors = _Doors(new.doors, self.doors)
        vars(self).update(vars(new), doors=doors, keys=new.keys, shown=new.shown, places=new.places)

    def options_of(self, name: str) -> DoorOptions:
        """What the sysop has set for a door, which may since have been removed."""
        return self.options.get(name, _NO_OPTIONS)

    @cached_property
    def keys(self) -> dict[str, str]:
        """The key of each door that is not hidden: a number, or a letter in lower case."""
        options = {name: self.options_of(name) for name in self.doors}
        return assign_keys({name: each.key for name, each in options.items() if not each.hidden})

    @cached_property
    def shown(self) -> dict[str, Door]:
        """The doors that are not hidden, in the menu's order."""
        return {name: self.doors[name] for name in self.keys}

    @cached_property
    def places(self) -> dict[str, int]:
        """Where each of those comes, counting from 0."""
        return {name: at for at, name in enumerate(self.keys)}

    def sections(self) -> dict[str, list[Door]]:
        """The shown doors by section. Those that have none come last, as "Others"."""
        sections: dict[str, list[Door]] = {}
        for name, door in self.shown.items():
            sections.setdefault(self.options_of(name).section or UNSORTED, []).append(door)
        return dict(sorted(sections.items(), key=lambda pair: pair[0] == UNSORTED))

    def table(self, key: TableKey) -> Table:
        """Its declaration, or a plain one if the door has since been removed."""
        door = self.doors.get(key.door)
        tables = list(door.tables) if door else []
        if door and key.day:
            tables += [daily.table for daily in door.dailies_on(date.fromisoformat(key.day))]
        plain = Table(name=key.name, title=key.name, unit="")
        return next((table for table in tables if table.name == key.name), plain)

    def title(self, key: TableKey) -> str:
        """Such as "Rush Hour: Top 15, Rochester"."""
        door = self.doors[key.door].title if key.door in self.doors else key.door
        if key.day:
            return f"{door}: daily challenge of {key.day}"
        return f"{door}: {self.table(key).title}" + (f", {key.variant}" if key.variant else "")

    @property
    def worlds(self) -> dict[str, World[Any]]:
        """Every door's lasting world, by name, whether it is on or not."""
        return {door.world.name: door.world for door in self.doors.values() if door.world}

    @property
    def upload_kinds(self) -> dict[str, UploadKind]:
        """Every door's kinds of upload, by name."""
        return {kind.name: kind for door in self.doors.values() for kind in door.uploads}


def postings(data: DataFolder, catalog: Catalog) -> list[Posting]:
    """The sysop's own bulletins, and then the score files that doors have written so far."""
    return [
        each for each in (*dropped_in(data.bulletins), *catalog.postings) if each.path.is_file()
    ]


@dataclass
class _Setup:
    """The kit's `Setup`."""

    name: str
    folder: Path
    config: Config
    catalog: Catalog
    own_names: set[str] = field(default_factory=set)
    """Of the settings that the door has asked for."""

    def settings(self, kind: type[T]) -> T:
        self.own_names.update(fields_of(kind))
        return self.config.file.read(kind, "doors", self.name, ignoring=OPTION_NAMES)

    def complain(self, problem: str) -> None:
        self.catalog.complaints.append(f"door {self.name}: {problem}")


def installed_doors(complaints: list[str]) -> dict[str, Door]:
    """The Python doors as they come, before any board's settings."""
    doors: dict[str, Door] = {}
    for entry in entry_points(group="bbs.doors"):
        try:
            door = entry.load()
            _check_declaration(door, doors)
        except (Exception, SystemExit) as error:
            complaints.append(f"door {entry.name} was skipped: {_fault(error)}")
        else:
            doors[door.name] = door
    return doors


def _fault(error: BaseException) -> str:
    """With the last line of the door's own that ran, which its author will want."""
    fault = f"{type(error).__name__}: {error}"
    for frame, line in reversed(list(traceback.walk_tb(error.__traceback__))):
        package = frame.f_globals.get("__name__", "").partition(".")[0]
        if package != "bbs" and package not in sys.stdlib_module_names:
            return f"{fault} ({frame.f_code.co_filename}, line {line})"
    return fault


def _check_declaration(door: object, others: dict[str, Door]) -> None:
    if not isinstance(door, Door):
        raise TypeError("its entry point must name a Door")
    if not _NAME.fullmatch(door.name) or door.name in others:
        raise ValueError(f"the name {door.name!r} is taken, or is not lower-case letters and -")
    if not (door.play or door.matches):
        raise ValueError("it needs `play` or `matches`")
    if taken := [mode.key for mode in door.modes if mode.key.lower() in _BOARD_KEYS]:
        raise ValueError(f"the title screen's key {taken[0]} is the board's")
    if door.world:
        _check_world(door.world, [other.world for other in others.values() if other.world])


def _check_world(world: World[Any], others: list[World[Any]]) -> None:
    names = [*fields_of(About), *(other.name for other in others)]
    if not _NAME.fullmatch(world.name) or world.name in names:
        raise ValueError(f"its world's name {world.name!r} is taken, or is not lower-case letters")
    free = sorted({*_WORLD_KEYS} - {other.key.lower() for other in others})
    if world.key.lower() not in free:
        raise ValueError(f"its world's key must be a free one: {', '.join(free).upper()}")


def _check_worlds_keys(config: Config, catalog: Catalog) -> None:
    worlds = (world for name, world in catalog.worlds.items() if name not in config.worlds_off)
    titles = {world.key.lower(): world.title for world in worlds}
    for name, options in catalog.options.items():
        if options.key in titles:
            cause = f"{options.key.upper()} is the key of {titles[options.key]} already"
            raise config.file.mistake(("doors", name, "key"), cause)


def load_catalog(data: DataFolder, config: Config, clock: Clock) -> Catalog:
    """Raises Refused for a mistake in bbs.toml. A door that is itself broken is skipped."""
    catalog = Catalog()
    file = config.file
    installed = installed_doors(catalog.complaints)
    # A world's switch may be that of a door that failed to load, which must not stop the board.
    if not catalog.complaints:
        world_names = [door.world.name for door in installed.values() if door.world]
        file.read(About, "board", ignoring=world_names)
    skipped = (
        {entry.name for entry in entry_points(group="bbs.doors")} - set(installed)
        if catalog.complaints
        else ()
    )
    outside = partial(
        outside_door,
        board_name=config.board.name,
        sysop_name=config.board.sysop,
        data_folder=data.folder.resolve(),
        zone=config.zone.key,
        clock=clock,
    )
    remote = partial(remote_door, data_folder=data.folder, clock=clock)
    doors = []
    for name in installed | file.table("doors"):
        setup = _Setup(name, data.doors / name, config, catalog)
        table = file.table("doors", name)
        if name in installed:
            door = _configured(installed[name], installed[name].configure, setup)
        elif name in skipped:
            continue
        elif {"command", "dos", "remote"} & set(map(str.lower, table)) and _NAME.fullmatch(name):
            make = remote if "remote" in map(str.lower, table) else outside
            door = _configured(None, partial(make, file.door_titles[name]), setup)
        else:
            raise _no_such_door(file, name, installed)
        if door:
            doors.append(door)
            catalog.options[name] = read_options(config, name, setup.own_names)
    check_together(config, catalog.options)
    catalog.doors = {door.name: door for door in sorted(doors, key=lambda door: door.position)}
    _check_worlds_keys(config, catalog)
    for program in programs(doors):
        if program.bulletin and program.name in catalog.shown:
            title = f"{catalog.doors[program.name].title} scores"
            catalog.postings.append(Posting(title, program.bulletin, program.text_encodings))
    return catalog


def _no_such_door(file: SettingsFile, name: str, installed: Iterable[str]) -> Refused:
    """For a table that names no installed door, and doesn't say what to run."""
    table = {key.lower(): value for key, value in file.table("doors", name).items()}
    if table.keys() & {"host", "hostname", "address", "server", "port", "url"}:
        cause = (
            'a door on another server has its host and port in one setting: remote = "telnet://'
            'HOST:PORT", or rlogin:// or ssh://'
        )
        return file.mistake(("doors", name), cause)
    if "command" not in table and (near := difflib.get_close_matches("command", table, 1)):
        return file.mistake(("doors", name, near[0]), "no such setting; did you mean command?")
    cause = (
        f"no such door; there are {', '.join(installed)}. An outside program needs a command, "
        "and a name of letters, digits and -"
    )
    return file.mistake(("doors", name), cause)


def _configured(
    plain: Door | None, configure: Callable[[_Setup], Door] | None, setup: _Setup
) -> Door | None:
    file = setup.config.file
    try:
        return configure(setup) if configure else plain
    except Refused as refused:
        if str(refused).startswith(str(file.path)):
            raise
        raise file.mistake(("doors", setup.name), str(refused)) from None
    except Exception as error:
        setup.complain(f"it was skipped: {_fault(error)}")
        return None
