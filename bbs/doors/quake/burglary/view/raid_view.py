"""A raider's screen. The house is black until it has been seen, and is then remembered."""

from bbs.ansi import Box, Colour, Screen, Sprite, Theme, clip, inline, meter, panel, write_markup
from bbs.doors.kit import Goal, clock_face
from bbs.doors.quake.burglary.rules.lot import COLUMNS, FRONT_DOOR, ROWS, floor_of_room, middle_of
from bbs.doors.quake.burglary.rules.plan import level_of
from bbs.doors.quake.burglary.rules.raid import TIME, Happening, Raid
from bbs.doors.quake.burglary.rules.saves import RaidState
from bbs.doors.quake.burglary.rules.wares import Ware
from bbs.doors.quake.burglary.rules.ways import Ways
from bbs.doors.quake.burglary.view import looks, words
from bbs.doors.quake.rules import sight
from bbs.doors.quake.rules.events import Event
from bbs.doors.quake.rules.level import Direction
from bbs.doors.quake.rules.numbers import TICKS_PER_SECOND, seconds
from bbs.doors.quake.view import sprites, status
from bbs.doors.quake.view.camera import FIELD, Camera
from bbs.doors.quake.view.news import Message
from bbs.doors.quake.view.scene import Scene
from bbs.doors.quake.view.scenery import scenery_of
from bbs.doors.quake.view.status import TOP, StatusBar
from bbs.ui import Choice, Content, close_up

_SIDEBAR = Box(FIELD.width, 0, 80 - FIELD.width, FIELD.height + 1)
_HOUSE = Box(4, 0, 2 * COLUMNS, ROWS)
_REACH_ACROSS, _REACH_DOWN = 8, 7
"""Of a phone's close-up, in tiles."""
_LOT = (1 << COLUMNS * ROWS) - 1
"""The tiles that are drawn. The level has one more row, to wall in the front door."""
_MESSAGE_STAYS = seconds(3)
_MINOR_STAYS = seconds(1.5)
_WOUND_SHOWS = seconds(0.15)
_KEY = (
    (sprites.SELVES[Direction.EAST], "you"),
    (looks.WAY_OUT, "the way out"),
    (looks.BOX, "a box"),
    (looks.PIECES[Ware.ALCOVE], "dark alcove"),
    (looks.SEARCHED, "one searched"),
    (looks.PIECES[Ware.DOOR], "door: chop it"),
    (looks.PIECES[Ware.LAVA], "lava: hook it"),
    (looks.PIECES[Ware.WATCHMAN], "a guard"),
    (sprites.BACKPACK, "first aid"),
)


def title_of(state: RaidState) -> str:
    """What the house is called."""
    if state.cash:
        return "The job"
    return f"{state.owner}'s house" if state.owner else "Your own house"


class RaidView:
    """Draws one raid. `who` names a raider who isn't the one looking."""

    def __init__(
        self, raid: Raid, state: RaidState, goal: Goal | None = None, who: str = ""
    ) -> None:
        self._raid = raid
        self._state = state
        self._goal = goal
        self._who = who
        self._scene = Scene(raid.world)
        # Doors come and go, so they are drawn over a picture of the house without them.
        self._scene.scenery = scenery_of(level_of(raid.plan))
        self._scene.advance([])
        self._camera = Camera(raid.world.level)
        self._camera.follow(raid.raider.body.tile)
        self._status = StatusBar(raid.world, raid.raider)
        self._sidebar = _sidebar(title_of(state))
        self._message = Message("")
        self._message_ends = 0
        self._remembered = Screen(FIELD.width, FIELD.height)
        self._grounds: tuple[int, ...] = ()
        self._seen = 0
        self._in_sight: list[tuple[int, int, int]] = []
        self._trail: list[int] = []

    def advance(self, happenings: list[Happening]) -> None:
        """Once a tick."""
        self._scene.advance([each for each in happenings if isinstance(each, Event)])
        for happening in happenings:
            if message := words.message_for(self._raid, happening):
                self.tell(message)

    def tell(self, message: Message) -> None:
        """Shows a message for a while, in place of the advice."""
        self._message = message
        stays = _MINOR_STAYS if message.minor else _MESSAGE_STAYS
        self._message_ends = self._raid.world.now + stays

    def draw(self, screen: Screen) -> None:
        """Draws the whole screen."""
        self._look_again()
        screen.paste(self._remembered)
        self._copy(self._scene.canvas, screen, self._in_sight)
        for tile, picture in self._things().items():
            self._camera.stamp(screen, tile, picture)
        self._draw_sidebar(screen)
        line = self._line()
        screen.write(0, FIELD.height, f" {clip(line.text, 58)}".ljust(FIELD.width), line.style)
        self._status.draw(screen, "", None)
        self._draw_aim(screen)

    def content(self) -> Content:
        """For a phone: the part of the house round the raider, and the figures."""
        raid = self._raid
        x, y = self._camera.locate(raid.raider.body.tile) or (0, 0)
        area = Box(2 * x, y, 2, 1).inset(-2 * _REACH_ACROSS, -_REACH_DOWN)
        figures = [("Time", self._clock()), ("Health", str(raid.raider.body.health))]
        if raid.is_job:
            figures += [("In hand", f"${raid.raider.cash}"), ("Out", f"${raid.carried_out}")]
        else:
            figures.append(("Goal", self._goal_in_short()))
        title = title_of(self._state)
        news = self._line().text
        gun, _ = status.keys(raid.world, raid.raider, "")
        keys = Choice("Stop", "space"), gun
        return close_up(title, area, figures, news, keys=keys, within=_HOUSE, glides=True)

    def _look_again(self) -> None:
        raid = self._raid
        here = raid.raider.body.tile
        grounds = here, len(raid.doors), raid.raider.cash
        if grounds == self._grounds:
            return
        self._grounds = grounds
        newly_seen = self._camera.runs(raid.seen & ~self._seen & _LOT)
        self._copy(self._scene.scenery.dim, self._remembered, newly_seen)
        self._seen = raid.seen
        self._in_sight = self._camera.runs(raid.world.level.sight(here) & _LOT)
        self._trail = []
        if raid.raider.cash:
            self._trail += Ways(raid.world.level, raid.doors, here, raid.seen).to(FRONT_DOOR.tile)

    def _copy(self, house: Screen, screen: Screen, runs: list[tuple[int, int, int]]) -> None:
        left = self._camera.left
        for y, start, end in runs:
            cells = house.rows[y][2 * start : 2 * end]
            screen.rows[y - self._camera.top][2 * (start - left) : 2 * (end - left)] = cells

    def _things(self) -> dict[int, Sprite]:
        """Each covers those before it."""
        raid = self._raid
        world = raid.world
        action = self._scene.action
        things = {tile: looks.SEARCHED for tile in raid.searched if tile not in action}
        things |= {tile: looks.FOOTPRINT for tile in self._trail if tile not in action}
        if raid.tipped_room is not None:
            floor = floor_of_room(raid.tipped_room)
            unseen = [place.tile for place in floor if not raid.seen >> place.tile & 1]
            things |= dict.fromkeys(unseen or [middle_of(raid.tipped_room).tile], looks.TIP)
        things[FRONT_DOOR.tile] = looks.WAY_OUT
        for tile, blows in raid.doors.items():
            if raid.seen >> tile & 1:
                things[tile] = looks.SPLINTERED if blows % 2 else looks.PIECES[Ware.DOOR]
        things |= dict.fromkeys(raid.spotted.intersection(raid.boxes), looks.BOX)
        for guard in raid.guards:
            if sight.sees_player(world, raid.raider, guard.player):
                body = guard.player.body
                hurt = world.now - body.hurt_at < _WOUND_SHOWS
                wounded = sprites.of_player(guard.player, raid.raider, world.now)
                things[body.tile] = wounded if hurt else looks.PIECES[guard.ware]
        if raid.raider.alive:
            things[raid.raider.body.tile] = sprites.of_player(raid.raider, raid.raider, world.now)
        return things

    def _line(self) -> Message:
        if self._raid.world.now < self._message_ends:
            return self._message
        if account := self._raid.account:
            return Message("Clean away!" if account.escaped else "It is over.", Theme.STRONG)
        if self._who:
            return Message(f"{self._who} is in the house.", Theme.TEXT)
        return Message(words.advice(self._raid), Colour.BRIGHT_GREEN)

    def _goal_in_short(self) -> str:
        """A tip-off points the way, since its room may be beyond the close-up."""
        raid = self._raid
        if raid.tipped_room is None:
            return "get out" if raid.raider.cash else "find the box"
        offset = raid.world.level.offset(raid.raider.body.tile, middle_of(raid.tipped_room).tile)
        return f"box {sprites.ARROWS[Direction.towards(*offset)]}"

    def _has_loot(self) -> bool:
        raid = self._raid
        return bool(raid.raider.cash or (raid.carried_out and not raid.is_job))

    def _clock(self) -> str:
        left = -(-self._raid.ticks_left // TICKS_PER_SECOND)
        return clock_face(left)

    def _draw_sidebar(self, screen: Screen) -> None:
        raid = self._raid
        screen.paste(self._sidebar, _SIDEBAR.x, 0)
        x = _SIDEBAR.x + 2
        colour = Colour.BRIGHT_RED if raid.ticks_left <= words.HURRY else Colour.WHITE
        screen.write(x, 2, f"{self._clock()} left", colour)
        meter(screen, x, 3, 16, raid.ticks_left / TIME, colour)
        holding = self._has_loot()
        steps = ("Find the boxes", "Carry cash out") if raid.is_job else ("Find the box", "Get out")
        for row, step in enumerate(steps):
            is_next = row == holding
            screen.write(x, 5 + row, "►" if is_next else " ", Colour.BRIGHT_GREEN)
            screen.write(x + 2, 5 + row, step, Theme.STRONG if is_next else Theme.FAINT)
        if raid.is_job:
            screen.write(x + 2, 7, f"{len(raid.boxes)} unopened", Theme.TEXT)

    def _draw_aim(self, screen: Screen) -> None:
        """Over the lower row of the arena's bar, which is about a cashbox of one's own."""
        raid = self._raid
        prize = self._state.prize
        if raid.is_job:
            target = self._goal.target(raid.carried_out) if self._goal else ""
            text = f"Carried out {{Yb}}${raid.carried_out:<6}"
            text += f"{{wb}}In hand {{Yb}}${raid.raider.cash:<6}{{Wb}}{target}"
        elif self._has_loot():
            text = "{Yb}The cashbox is heavy.{wb} Leave by the front door before 0:00."
        else:
            worth = f" It is worth {{Yb}}${prize}{{wb}}." if prize else ""
            text = f"Find the cashbox, and leave by the front door before 0:00.{worth}"
        label = Colour.GREY.on(Colour.BLUE)
        screen.fill(Box(0, TOP + 1, 80, 1), " ", label)
        write_markup(screen, 1, TOP + 1, text, label)


def _sidebar(title: str) -> Screen:
    picture = Screen(_SIDEBAR.width, _SIDEBAR.height)
    inside = panel(picture, Box(0, 0, picture.width, picture.height))
    if len(title) > inside.width:
        title = title.removesuffix(" house")
    picture.write(inside.x, 1, clip(title, inside.width), Theme.HEADING)
    first = picture.height - 2 - len(_KEY)
    picture.write(0, first - 1, "├" + "─" * (picture.width - 2) + "┤", Theme.FRAME)
    for y, (sign, meaning) in enumerate(_KEY, first):
        write_markup(picture, inside.x, y, f"{inline(sign)}{{w}} {meaning}")
    return picture
