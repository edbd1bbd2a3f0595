"""The clock, the rich list, the feed of kills and thefts, and the small map."""

from collections import deque
from functools import cache, lru_cache

from bbs.ansi import Box, Colour, Screen, Sprite, Theme, clip, inline, panel, write_markup
from bbs.doors.kit import clock_face
from bbs.doors.quake.maps.map_file import ITEMS
from bbs.doors.quake.rules import game
from bbs.doors.quake.rules.events import Event
from bbs.doors.quake.rules.level import Direction, Level
from bbs.doors.quake.rules.numbers import TICKS_PER_SECOND, YELLOW_ARMOUR, seconds
from bbs.doors.quake.rules.pieces import Player, Presence, Team
from bbs.doors.quake.rules.world import World
from bbs.doors.quake.view import minimap, sprites
from bbs.doors.quake.view.camera import FIELD
from bbs.doors.quake.view.news import Headline, headline
from bbs.doors.quake.view.scenery import CHASM, DARK, LAVA

_WIDTH, _HEIGHT = 80 - FIELD.width, FIELD.height
_INSIDE = _WIDTH - 2
_MAX_RANKED = 6
_REDRAWN_EVERY = seconds(0.5)
"""In a full arena, redrawing at every change would take a third of a slow line."""
_HEADLINE_ROWS = 2
_MAP_TOP = _HEIGHT - 1 - minimap.ROWS
_YOU_CELLS = slice(FIELD.width + 5, FIELD.width + 15)
_ALCOVE_KEY = f"{inline(DARK)}{{w}} hide money here"


def clock(world: World) -> str:
    """The time left as m:ss, or the time played if there is no limit."""
    left = game.ticks_left(world)
    whole = world.now // TICKS_PER_SECOND if left is None else -(-left // TICKS_PER_SECOND)
    return clock_face(whole)


def rich_list(world: World) -> list[Player]:
    """The players, richest first, less those who left with nothing."""
    return [p for p in world.ranking() if p.presence is not Presence.AWAY or p.score]


class Sidebar:
    """Draws the clock, the standings and the news."""

    def __init__(self, world: World) -> None:
        self._world = world
        self._feed: deque[Headline] = deque(maxlen=_HEIGHT // 2)
        self._map = minimap.minimap_of(world.level)
        self._picture = Screen(_WIDTH, _HEIGHT)
        self._first_row = 3 if world.rules.teamplay else 2
        self._divider = self._first_row
        self._ranked: list[tuple[Player, int]] = []
        self._own_pictures: dict[tuple[Player | None, bool], Screen] = {}

    def advance(self, events: list[Event]) -> None:
        """Adds a tick's headlines, and now and then draws the sidebar again."""
        world = self._world
        self._feed.extendleft(filter(None, (headline(world, event) for event in events)))
        if world.now % _REDRAWN_EVERY == 0:
            self.refresh()

    def refresh(self) -> None:
        """Draws the sidebar again from the world as it is."""
        self._ranked = [(player, player.score) for player in rich_list(self._world)]
        self._own_pictures.clear()
        self._redraw()

    def draw(self, screen: Screen, viewer: Player | None = None, *, with_key: bool = False) -> None:
        """Puts the sidebar on a screen, with the viewer's row and dot marked.

        The key to the arena's signs takes the place of older news, never of the newest.
        """
        if (viewer, with_key) not in self._own_pictures:
            self._own_pictures[viewer, with_key] = self._picture_for(viewer, with_key)
        screen.paste(self._own_pictures[viewer, with_key], FIELD.width, 0)
        if viewer and viewer.alive:
            screen.rows[self._divider][_YOU_CELLS] = _you(viewer.body.heading)
            x, y, dot = self._map.dot(viewer.body.tile)
            screen.rows[_MAP_TOP + y][FIELD.width + 1 + x] = dot

    def _picture_for(self, viewer: Player | None, with_key: bool) -> Screen:
        picture = self._picture.copy()
        if with_key or not self._feed:
            newest = _HEADLINE_ROWS if self._feed else 0
            key = _key(self._world.level, _MAP_TOP - self._divider - 1 - newest)
            picture.paste(key, 1, _MAP_TOP - key.height)
        self._mark_own_row(picture, viewer)
        return picture

    def _mark_own_row(self, picture: Screen, viewer: Player | None) -> None:
        """A viewer who is off the end of the list takes its last row."""
        for rank, (player, score) in enumerate(self._ranked):
            if player is viewer:
                name_style = sprites.uniform(player) if player.team else Theme.CHOSEN
                y = self._first_row + min(rank, _MAX_RANKED - 1)
                picture.write(0, y, "►", Theme.HEADING)
                _score_row(picture, y, player, score, name_style, Theme.FIELD)
                picture.rows[y][1:3] = sprites.SELVES[Direction.EAST]

    def _redraw(self) -> None:
        world = self._world
        picture = self._picture
        goal = f" ${world.rules.fraglimit}" if world.rules.fraglimit else ""
        panel(picture, Box(0, 0, _WIDTH, _HEIGHT), clock(world) + goal)
        picture.centre(1, clip(world.level.title, _INSIDE), Theme.LABEL)
        for side, team in enumerate(Team if world.rules.teamplay else ()):
            total = f"{team} ${world.team_score(team)}"[: _INSIDE // 2].center(_INSIDE // 2)
            picture.write(1 + side * _INSIDE // 2, 2, total, sprites.TEAM_UNIFORMS[team])
        shown = self._ranked[:_MAX_RANKED]
        for y, (player, score) in enumerate(shown, self._first_row):
            _score_row(picture, y, player, score, Theme.TEXT, Colour.YELLOW)
        y = self._first_row + len(shown)
        self._divider = y
        picture.write(0, y, "├" + "─" * _INSIDE + "┤", Theme.FRAME)
        for top, entry in zip(range(y + 1, _MAP_TOP - 1, _HEADLINE_ROWS), self._feed, strict=False):
            _feed_rows(picture, top, entry)
        picture.paste(self._map.picture, 1, _MAP_TOP)
        write_markup(picture, 1, _HEIGHT - 1, _ALCOVE_KEY)


@cache
def _you(heading: Direction) -> Sprite:
    """The viewer's own figure, as it stands now."""
    label = Screen(10, 1)
    write_markup(label, 0, 0, f" {inline(sprites.SELVES[heading])}{{w}} = you")
    return label.rows[0]


@lru_cache(maxsize=32)
def _key(level: Level, room: int) -> Screen:
    """What the signs mean, in at most `room` rows. It covers no headline by half."""
    ammo, health, gun = (inline(sprites.of_item(ITEMS[mark])) for mark in "sH3")
    armour = inline(sprites.of_item(YELLOW_ARMOUR))
    lines = []
    if level.lava:
        lines.append(f"{inline(LAVA)}{{w}} lava burns")
    if level.chasm:
        lines.append(f"{inline(CHASM)}{{w}} a chasm kills")
    lines.append(f"{ammo}{{w}} ammo  {health}{{w}} health")
    lines.append(f"{armour}{{w}} armour  {gun}{{w}} gun")
    lines = lines[:room]
    key = Screen(_INSIDE, len(lines) + (room - len(lines)) % _HEADLINE_ROWS)
    for y, line in enumerate(lines, key.height - len(lines)):
        write_markup(key, 0, y, line)
    return key


def _score_row(screen: Screen, y: int, player: Player, score: int, name: int, money: int) -> None:
    dollars = f"${score}"
    room = _INSIDE - 3 - len(dollars)
    screen.rows[y][1], screen.rows[y][2] = sprites.badge(player)
    screen.write(3, y, " " + clip(player.name, room - 1).ljust(room), name)
    screen.write(_WIDTH - 1 - len(dollars), y, dollars, money)


def _feed_rows(screen: Screen, y: int, entry: Headline) -> None:
    after = screen.write(1, y, clip(entry.who, _INSIDE - 1 - len(entry.did)), Theme.TEXT)
    screen.write(after + 1, y, entry.did, entry.colour)
    dollars = f"${entry.dollars}" if entry.dollars else ""
    screen.write(2, y + 1, clip(entry.whom, _INSIDE - 2 - len(dollars)), Theme.TEXT)
    screen.write(_WIDTH - 1 - len(dollars), y + 1, dollars, entry.colour)
