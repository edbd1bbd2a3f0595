"""The track editor's screen."""

from bbs.ansi import Box, Colour, Screen, Theme, clip, panel, write_markup
from bbs.doors.digibot.editing.draft import Drawing
from bbs.doors.digibot.rules.track import KINDS, Kind, Place, Track
from bbs.doors.digibot.rules.world import World
from bbs.doors.digibot.view.arena import Arena
from bbs.doors.digibot.view.bench import SIDE, TALLY
from bbs.doors.digibot.view.speech import Mood, sentence, speak
from bbs.doors.digibot.view.tiles import Size, Tile, tile
from bbs.ui import HELP, LEAVE, Binding, key_group

BINDINGS = (
    Binding(key_group("up down left right"), "move"),
    Binding("enter f5 ctrl+r", "prove and send"),
    Binding("ctrl+z", "undo"),
    Binding("esc q", "back"),
    HELP,
    LEAVE,
)

_PALETTE = (
    ("Space", Tile.FLOOR, "", "floor"),
    ("X", Tile.WALL, "", "wall"),
    ("O", Tile.HOLE, "", "hole"),
    ("B", Tile.BOX, "", "box"),
    ("F", Tile.FLAG, "1", "numbered flag"),
    ("E", Tile.GOAL, "", "end flag"),
    ("A", Tile.STONE, "1", "stone"),
    ("D", Tile.DOOR, "1", "door"),
    ("R", Tile.ROBOT, "►", "robot; again turns"),
)
_COMMANDS = {
    "0-9": "renumber this square",
    "Tab": "pen down or up",
    "S": "size",
    "T": "title",
    "I": "description",
    "N": "new track",
    "Enter": "prove it and send it",
}
_ADVICE = "Draw me a track! Move with the arrows, and press a square's letter. E is the end flag."
_NEXT_STEP = "When it is ready, press Enter, and prove that it can be done."
_CURSOR = Colour.YELLOW.on(Colour.MAGENTA)


class DrawingView:
    """Draws the track editor."""

    def __init__(self, track: Track) -> None:
        self._show(track)

    def draw(self, screen: Screen, drawing: Drawing, complaint: str = "") -> None:
        """Draws the whole screen, with any complaint in Digibot's mouth."""
        if drawing.track is not self._world.track:
            self._show(drawing.track)
        screen.cursor = None
        screen.targets.clear()
        screen.target(self._arena.area)
        self._arena.draw(screen, self._world)
        _draw_cursor(screen, self._arena.box_of(drawing.cursor))
        _draw_tools(screen)
        _draw_status(screen, drawing)
        if complaint:
            speak(screen, Mood.SORRY, sentence(complaint))
        else:
            advice = _NEXT_STEP if drawing.has_goal else _ADVICE
            speak(screen, Mood.CALM, drawing.track.description or advice)

    @property
    def track_area(self) -> Box:
        """The cells that the track and its cursor take."""
        x, y, width, height = self._arena.area
        return Box(x - 1, y, width + 2, height)

    def place_at(self, x: int, y: int) -> Place:
        """The square that a cell of the screen shows."""
        return self._arena.place_at(x, y)

    def _show(self, track: Track) -> None:
        self._arena = Arena(track, track.title or "Your track", reveal=True)
        self._world = World(track)


def _draw_cursor(screen: Screen, square: Box) -> None:
    """Brackets beside the square, so that all of it stays in view."""
    screen.fill(Box(square.x - 1, square.y, 1, square.height), "►", _CURSOR)
    screen.fill(Box(square.x + square.width, square.y, 1, square.height), "◄", _CURSOR)


def _draw_tools(screen: Screen) -> None:
    x, y, width, _ = panel(screen, SIDE, "Tools")
    for row, (key, which, mark, name) in enumerate(_PALETTE, y):
        screen.write(x, row, key, Theme.KEY)
        screen.paste(tile(Size.SMALL, which, mark), x + 6, row)
        screen.write(x + 9, row, name)
        screen.target(Box(x, row, width, 1), " " if key == "Space" else key.lower())
    for row, (key, use) in enumerate(_COMMANDS.items(), y + len(_PALETTE) + 1):
        screen.write(x, row, key, Theme.KEY)
        screen.write(x + 6, row, clip(use, 21))
        if key != "0-9":
            screen.target(Box(x, row, width, 1), key.lower())


def _name(square: str) -> str:
    kind = KINDS[square]
    name = "end flag" if kind is Kind.GOAL else kind.name.lower()
    return f"{name} {square[1]}" if square[1].isdigit() else name


def _draw_status(screen: Screen, drawing: Drawing) -> None:
    track = drawing.track
    (column, row) = drawing.cursor
    pen = f"{{Y}}down, drawing {_name(drawing.brush)}" if drawing.pen_down else "{w}up"
    here = "the robot" if drawing.cursor == track.start else _name(drawing.square)
    lines = (
        f"{{c}}Square {{W}}{column},{row} {{w}}{here}",
        f"{{c}}Size   {{W}}{track.width}x{track.height}",
        f"{{c}}Pen    {pen}",
    )
    screen.fill(TALLY)
    for y, line in enumerate(lines, TALLY.y):
        write_markup(screen, TALLY.x + 1, y, line)
