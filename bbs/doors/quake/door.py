"""Get Rich Quake, as the board sees it."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path

from bbs.doors.kit import (
    About,
    Door,
    Joined,
    Left,
    Match,
    MatchRules,
    Mode,
    Pressed,
    Setup,
    Tick,
    Work,
    in_slices,
)
from bbs.doors.quake import settings
from bbs.doors.quake.bots.routes import routes_on
from bbs.doors.quake.burglary.daily import JOB, PRACTICE
from bbs.doors.quake.help import PAGES
from bbs.doors.quake.maps.atlas import STOCK_MAPS, all_maps
from bbs.doors.quake.play.arena import Programme
from bbs.doors.quake.play.host import Host
from bbs.doors.quake.play.house import HOUSE
from bbs.doors.quake.play.lesson import teach
from bbs.doors.quake.play.results import BADGES, HEISTS, RICHEST
from bbs.doors.quake.rules.level import Level
from bbs.doors.quake.rules.numbers import MAX_PLAYERS, TICKS_PER_SECOND
from bbs.doors.quake.rules.ruleset import Rule, Ruleset
from bbs.doors.quake.sounds import TUNE
from bbs.doors.quake.street.world import STREET
from bbs.doors.quake.view.minimap import minimap_of
from bbs.doors.quake.view.scenery import scenery_of


def _prepare(programme: Programme) -> Work[None]:
    """What is kept of the first map, which would make one long turn of the loop."""
    level = programme.rotation[0]
    scenery_of(level)
    yield
    minimap_of(level)
    yield
    if programme.bots:
        routes_on(level, not programme.rules.has(Rule.NO_HOOK))
        yield


async def run(public: Programme, maps: Mapping[str, Level], match: Match) -> None:
    """Runs an arena for as long as the board keeps it open."""
    programme = public if match.public else settings.lobby_programme(match.options, maps)
    await in_slices(_prepare(programme))
    host = Host(match, programme)
    match.pace(TICKS_PER_SECOND)
    async for event in match.events():
        match event:
            case Tick():
                host.tick()
            case Pressed(seat, key):
                host.press(seat, key)
            case Joined(seat):
                host.join(seat)
            case Left(seat):
                host.leave(seat)


def arenas(public: Programme, maps: Mapping[str, Level]) -> MatchRules:
    """The rules by which the board runs arenas on these maps."""
    return MatchRules(
        run=partial(run, public, maps),
        noun="arena",
        most_players=lambda _: MAX_PLAYERS,
        fewest_players=1,
        options=settings.lobby_options(maps),
        drop_in=True,
        secrets=True,
        cost_of_leaving="Your body stays for 5 seconds, and the money you have is not scored.",
    )


def configure(setup: Setup) -> Door:
    """The door with the sysop's maps and public arena."""
    maps = all_maps(setup.folder / "maps", setup.complain)
    return replace(DOOR, matches=arenas(settings.public_programme(setup, maps), maps))


DOOR = Door(
    name="quake",
    title="Get Rich Quake",
    blurb="A live deathmatch where only cash counts",
    credit="After Mike Danylchuk's Quake mod. Hook by Michael Anzulovic and Dave Kirsch.",
    art=Path(__file__).with_name("title.pic"),
    photo=(2, 9),
    help=PAGES,
    position=3,
    matches=arenas(Programme(Ruleset(), list(STOCK_MAPS.values())), STOCK_MAPS),
    about=About("Arena", "Drop in on a live match: the richest wins", "5 min"),
    modes=(
        Mode(
            "t",
            "first lesson",
            teach,
            about=About("First lesson", "Learn to grab, stash, shoot and steal", "1 min"),
        ),
        PRACTICE,
    ),
    daily=JOB,
    badges=BADGES,
    house=HOUSE,
    world=STREET,
    tune=TUNE,
    needs_screen=True,
    tables=(RICHEST, HEISTS),
    configure=configure,
)
