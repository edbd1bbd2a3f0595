"""Where an arena's programme comes from: the sysop's bbs.toml, or a host's choices in the lobby."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields, replace

from bbs.doors.kit import Option, Refused, Setup
from bbs.doors.quake.bots.skills import SKILLS
from bbs.doors.quake.maps.atlas import map_files
from bbs.doors.quake.play.arena import BOT_NAMES, Programme
from bbs.doors.quake.rules.level import Level
from bbs.doors.quake.rules.ruleset import DEATHMATCH_NAMES, RULE_NAMES, TEAMPLAY_NAMES, Ruleset

_FILL = "auto"


@dataclass(frozen=True, kw_only=True)
class Settings(Ruleset):
    """The `[doors.quake]` table."""

    bots: int = 4
    skill: str = "standard"
    maps: list[str] = field(default_factory=list)
    """The rotation. Left empty, it is every map."""


def public_programme(setup: Setup, maps: Mapping[str, Level]) -> Programme:
    """Raises Refused. A map whose file was refused has had its complaint, and is passed over."""
    settings = setup.settings(Settings)
    if not 0 <= settings.bots <= len(BOT_NAMES):
        raise Refused(f"bots must be from 0 to {len(BOT_NAMES)}, not {settings.bots}")
    if settings.skill not in SKILLS:
        raise Refused(f"skill must be one of {', '.join(SKILLS)}, not {settings.skill!r}")
    names = [name.strip().lower().removesuffix(".txt") for name in settings.maps]
    files = {path.stem.lower() for path in map_files(setup.folder / "maps")}
    for name in names:
        if name not in maps and name not in files:
            raise Refused(f"maps names {name!r}, but the maps are {', '.join(maps)}")
    rotation = [maps[name] for name in names if name in maps] or list(maps.values())
    return Programme(settings, rotation, settings.bots, skill=SKILLS[settings.skill])


def lobby_programme(options: Mapping[str, str], maps: Mapping[str, Level]) -> Programme:
    """The rotation starts at the map chosen."""
    levels = list(maps.values())
    first = list(maps).index(options["map"])
    rules = Ruleset(**{rule.name: int(options[rule.name]) for rule in fields(Ruleset)})
    programme = Programme(rules, levels[first:] + levels[:first], skill=SKILLS[options["skill"]])
    if options["bots"] == _FILL:
        return programme
    return replace(programme, bots=int(options["bots"]), bots_give_way=False)


def lobby_options(maps: Mapping[str, Level]) -> list[Option]:
    """What a host can choose for a private arena."""

    def named(name: str, label: str, notes: Mapping[int, str]) -> Option:
        texts = {str(value): note.capitalize() for value, note in notes.items()}
        return Option(name=name, label=label, choices=list(texts), notes=texts)

    limits = {dollars: f"first to ${dollars:,}" for dollars in (50, 100, 250, 500, 1000)}
    minutes = {count: f"{count} minutes" for count in (5, 10, 15, 20, 2, 3)}
    return [
        Option(
            name="map",
            label="Map",
            choices=list(maps),
            notes={name: level.title for name, level in maps.items()},
        ),
        Option(
            name="bots",
            label="Bots",
            choices=[_FILL, *map(str, range(len(BOT_NAMES) + 1))],
            notes={_FILL: "Enough to make four players"},
        ),
        Option(
            name="skill",
            label="Bots' skill",
            choices=list(SKILLS),
            notes={
                "standard": "As in the public arena",
                "easy": "Slow, and poor shots",
                "hard": "Quick on the trigger",
            },
        ),
        Option(
            name="temp1",
            label="Rules (temp1)",
            choices=["0", "216"],
            notes={"0": "Standard rules", "216": "The author's choice"},
            flags={name[0].upper() + name[1:]: int(rule) for rule, name in RULE_NAMES.items()},
        ),
        named("teamplay", "Teamplay", TEAMPLAY_NAMES),
        named("deathmatch", "Deathmatch", DEATHMATCH_NAMES),
        named("fraglimit", "Dollar limit", {0: "no limit", **limits}),
        named("timelimit", "Time limit", minutes),
    ]
