"""The arena on a phone: the player's surroundings enlarged, and the status bar as figures."""

from typing import NamedTuple

from bbs.ansi import Box
from bbs.doors.kit import Goal
from bbs.doors.quake.rules import sight
from bbs.doors.quake.rules.level import Direction
from bbs.doors.quake.rules.pieces import Player
from bbs.doors.quake.rules.world import World
from bbs.doors.quake.view import sprites, status
from bbs.doors.quake.view.sidebar import clock
from bbs.ui import Choice, Content, Styled, Tone, Words, close_up

_REACH_ACROSS = 10
_REACH_DOWN = 7
"""In tiles. A terminal's window promises less before it scrolls."""


class Surroundings(NamedTuple):
    """What a player's view has drawn."""

    place: tuple[int, int]
    """The player's own cell."""
    field: Box
    """The part of the window that no banner covers."""
    news: Words


def describe_arena(
    world: World, player: Player, around: Surroundings, box_key: str, goal: Goal | None
) -> Content:
    """The close-up of one player's screen."""
    x, y = around.place
    area = Box(x, y, 2, 1).inset(-2 * _REACH_ACROSS, -_REACH_DOWN)
    figures = [
        ("Time", clock(world)),
        *status.figures(world, player),
        ("Foes", _foes(world, player)),
    ]
    keys = [Choice("Stop", "space"), *status.keys(world, player, box_key), Choice("Jump", "r")]
    news = status.powers(world, player), around.news or status.target(world, player, goal)
    return close_up(world.level.title, area, figures, news, keys=keys, within=around.field)


def _foes(world: World, player: Player) -> Words:
    """The way to each one in sight, since that may be beyond the close-up."""
    foes = sight.enemies_in_sight(world, player) if player.alive else []
    offsets = (world.level.offset(player.body.tile, foe.body.tile) for foe in foes)
    ways = {Direction.towards(*offset) for offset in offsets}
    return Styled("".join(sprites.ARROWS[way] for way in Direction if way in ways), Tone.BAD)
