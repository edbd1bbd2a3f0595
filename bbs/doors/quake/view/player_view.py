"""One caller's screen during play."""

from bbs.ansi import Box, Colour, Screen, Sprite, Theme, block_letters, clip, wrap
from bbs.doors.kit import Goal
from bbs.doors.quake.rules import sight
from bbs.doors.quake.rules.numbers import seconds
from bbs.doors.quake.rules.pieces import Player
from bbs.doors.quake.view import sprites
from bbs.doors.quake.view.camera import FIELD, Camera
from bbs.doors.quake.view.close_up import Surroundings
from bbs.doors.quake.view.guide import Guide
from bbs.doors.quake.view.news import Message
from bbs.doors.quake.view.scene import Scene
from bbs.doors.quake.view.status import StatusBar
from bbs.ui import Styled, Tone, Words

_MESSAGE_ROW = FIELD.height
_MESSAGE_STAYS = seconds(4)
_MINOR_STAYS = seconds(1.5)
_GAIN_SHOWS = seconds(0.6)
_BRIEFING = (
    "WASD run, arrows fire, and 9 stashes your money.",
    "Coins appear where ammunition or health is taken.",
)
_SHELTERED = "The bots go easy on you, so this is unranked. B ends that."
_TOUCH_BRIEFING = "The left pad runs and the right one fires. Box stashes your money."
_UNRANKED = " The bots go easy, so this is unranked."
_DEAD = block_letters("FRAGGED", (Colour.YELLOW, Colour.BRIGHT_RED, Colour.RED))


class PlayerView:
    """Draws what one player sees."""

    def __init__(self, scene: Scene, player: Player) -> None:
        world = scene.world
        self._scene = scene
        self._world = world
        self._player = player
        self._camera = Camera(world.level)
        self._eye: int | None = None
        self._in_sight: list[tuple[int, slice, int, slice]] = []
        """Runs of cells: a row and its columns on the screen, and then on the map."""
        self._guide = Guide(scene, player, self._camera)
        self._status = StatusBar(world, player)
        self._message = Message("")
        self._message_ends = 0
        self._message_row = Screen(80, 1)
        self._cash = 0
        self._gain = 0
        self._gain_ends = 0
        self._briefing = _briefing(world.rules.in_words(), player.sheltered)
        self._briefing_ends = player.reading_until
        scene.sidebar.refresh()

    def tell(self, message: Message) -> None:
        """Shows a message for a while. A minor one never covers a major one."""
        now = self._world.now
        if message.minor and not self._message.minor and now < self._message_ends:
            return
        self._message = message
        self._message_ends = now + (_MINOR_STAYS if message.minor else _MESSAGE_STAYS)
        self._message_row.write(0, 0, f" {clip(message.text, 78)}".ljust(80), message.style)

    def draw(self, screen: Screen, box_key: str, goal: Goal | None, *, guided: bool = True) -> None:
        """Draws the whole screen. A match that goes on no table has no `goal`."""
        world = self._world
        player = self._player
        self._draw_arena(screen)
        boxes = {box.tile: sprites.of_box(box) for box in sight.known_boxes(world, player)}
        # Marks would mean nothing without the words, and advice that nobody reads is a waste.
        if guided and not self._shows_major_message():
            self._guide.think(box_key, boxes)
            self._guide.mark(screen)
        self._draw_people(screen, boxes)
        self._draw_gain(screen)
        self._scene.sidebar.draw(screen, player, with_key=guided)
        self._draw_message_row(screen, guided)
        self._status.draw(screen, box_key, goal)
        if not player.alive:
            x = (FIELD.width - _DEAD.width) // 2
            y = self._far_row(_DEAD.height + 1)
            screen.fill(Box(x - 2, y, _DEAD.width + 4, _DEAD.height + 1))
            screen.paste(_DEAD, x, y + 1)
        if world.now < self._briefing_ends:
            screen.paste(self._briefing, 0, self._far_row(self._briefing.height))

    def surroundings(self, *, guided: bool) -> Surroundings:
        """Where the player was last drawn, and the words that went with that."""
        field = FIELD
        news: Words = Styled(self._guide.words, Tone.GOOD) if guided else ""
        if self._message.text:
            news = Styled(self._message.text, Tone.STRONG)
        if self._world.now < self._briefing_ends:
            rows = self._briefing.height
            field = Box(0, 0 if self._far_row(rows) else rows, FIELD.width, FIELD.height - rows)
            news = _TOUCH_BRIEFING, _UNRANKED if self._player.sheltered else ""
        return Surroundings(self.place_of(self._player.body.tile), field, news)

    def _shows_major_message(self) -> bool:
        message = self._message
        return bool(message.text) and not message.minor and self._world.now < self._message_ends

    def _draw_message_row(self, screen: Screen, guided: bool) -> None:
        gives_way = guided and self._message.minor and self._guide.is_urgent
        if self._message.text and (gives_way or self._world.now >= self._message_ends):
            self._message = Message("")
            self._message_row.clear()
        if guided and not self._message.text:
            screen.paste(self._guide.row, 0, _MESSAGE_ROW)
            return
        screen.paste(self._message_row, 0, _MESSAGE_ROW)
        if len(self._message.text) < FIELD.width - 1:
            screen.paste(self._guide.aim, FIELD.width, _MESSAGE_ROW)

    def place_of(self, tile: int) -> tuple[int, int]:
        """The cell of the screen at which a tile begins."""
        x, y = self._camera.locate(tile) or (0, 0)
        return 2 * x, y

    def _far_row(self, height: int) -> int:
        """Where a banner goes: at the bottom of the window, unless the player is down there."""
        _, y = self._camera.locate(self._player.body.tile) or (0, 0)
        return 0 if y >= FIELD.height - height - 1 else FIELD.height - height

    def _draw_arena(self, screen: Screen) -> None:
        camera = self._camera
        eye = self._player.body.tile
        if eye != self._eye:
            camera.follow(eye)
            self._eye = eye
            self._in_sight = [
                (
                    y - camera.top,
                    slice(2 * (start - camera.left), 2 * (end - camera.left)),
                    y,
                    slice(2 * start, 2 * end),
                )
                for y, start, end in camera.runs(self._world.level.sight(eye))
            ]
        camera.show(screen, self._scene.scenery.dim)
        seen = self._scene.canvas.rows
        rows = screen.rows
        for y, cells, map_y, map_cells in self._in_sight:
            rows[y][cells] = seen[map_y][map_cells]

    def _draw_people(self, screen: Screen, boxes: dict[int, Sprite]) -> None:
        world = self._world
        me = self._player
        for tile, picture in boxes.items():
            self._camera.stamp(screen, tile, picture)
        # Most players are behind walls, and the bits of sight say so more cheaply than a call.
        view = world.level.sight(me.body.tile)
        near = [p for p in world.players if view >> p.body.tile & 1 and p is not me]
        others = [p for p in near if sight.sees_player(world, me, p)]
        in_view = [*others, me] if me.alive else others
        for player in in_view:
            tile = player.body.tile
            if place := self._camera.locate(tile):
                picture = sprites.of_player(player, me, world.now)
                if tile in boxes:
                    picture = sprites.beside_box(player, me, boxes[tile])
                sprites.stamp(screen, *place, picture)
            elif not me.sides_with(player):
                # Sight and shots reach further than the window may.
                x, y, direction = self._camera.edge_towards(tile)
                sprites.stamp(screen, x, y, sprites.pointer_to(player, direction))

    def _draw_gain(self, screen: Screen) -> None:
        """Money that has just come in floats over the player's head."""
        now = self._world.now
        player = self._player
        if player.cash > self._cash:
            self._gain = (self._gain if now < self._gain_ends else 0) + player.cash - self._cash
            self._gain_ends = now + _GAIN_SHOWS
        self._cash = player.cash
        if now < self._gain_ends and (place := self._camera.locate(player.body.tile)):
            screen.write(2 * place[0] - 1, place[1] - 1, f"+${self._gain}", Colour.YELLOW)


def _briefing(rules: str, sheltered: bool) -> Screen:
    lines = [*_BRIEFING, *wrap(rules, FIELD.width - 2), *([_SHELTERED] if sheltered else [])]
    picture = Screen(FIELD.width, len(lines))
    picture.fill(Box(0, 0, FIELD.width, len(lines)), " ", Theme.CHOSEN)
    for y, line in enumerate(lines):
        picture.write(1, y, line, Theme.CHOSEN)
    return picture
