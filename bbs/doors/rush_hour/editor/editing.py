"""The editor's cursor and keys."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum
from functools import partial

from bbs.ansi import Click
from bbs.doors.kit import Refused, Visit, ask, tell
from bbs.doors.rush_hour.editor import pens
from bbs.doors.rush_hour.editor.draft import Draft
from bbs.doors.rush_hour.editor.menu import Action, Faulty, Menu
from bbs.doors.rush_hour.editor.view import describe_editor, draw_editor, spot_clicked
from bbs.doors.rush_hour.help import EDITOR_HELP
from bbs.doors.rush_hour.maps.files import (
    MAX_CROWD,
    MAX_NAME_LENGTH,
    read_number,
    read_time,
    read_words,
)
from bbs.doors.rush_hour.maps.plan import (
    BUILDINGS,
    COLUMNS,
    LIGHTS,
    ROWS,
    Business,
    Crowd,
    Heading,
    Spot,
    Tile,
    on_map,
)
from bbs.doors.rush_hour.rules.survey import Fault
from bbs.doors.rush_hour.shift.windows import refuse
from bbs.ui import HELP, Binding, Choice, Content, key_group, key_range

_ARROW_KEYS = key_group("up down left right")
_UNHINTED = tuple(
    Binding(key, label, hinted=False)
    for key, label in {
        "u": "undo",
        "o": "one-way",
        "w": "water",
        "h": "houses",
        "f": "forest",
        "g": "crowd",
        "l": "label",
        "t": "traffic",
        "r": "run it",
        "c": "check",
    }.items()
)
"""The bottom row has no room for these, but a touch screen has no other way to press them."""
_PEN_UP = (
    Binding(_ARROW_KEYS, "move", hinted=False),
    Binding("s", "street"),
    Binding("x", "erase"),
    Binding(key_range("1", "5"), "light"),
    Binding("b", "business"),
    Binding("p", "port"),
    Binding("m", "menu"),
    Binding("q", "leave"),
    HELP,
    *_UNHINTED,
)
_MAIN_KEYS = (
    Choice("S", "s", "street"),
    Choice("X", "x", "erase"),
    Choice("B", "b", "build"),
    Choice("P", "p", "port"),
    Choice("M", "m", "menu"),
)
_PEN_DOWN = (
    Binding(_ARROW_KEYS, "draw"),
    Binding("space", "lift the pen"),
    Binding("u", "undo"),
    HELP,
)
_STRETCHING = Binding(_ARROW_KEYS, "size"), Binding("enter", "done"), Binding("esc", "cancel")
_ARROWS = {"up": Heading.NORTH, "right": Heading.EAST, "down": Heading.SOUTH, "left": Heading.WEST}
_LIFT = (" ", "enter", "esc")


class Pen(Enum):
    """What the cursor draws."""

    STREET = "Arrows lay a street"
    ONE_WAY = "Arrows lay a one-way street"
    WATER = "Arrows pour water"
    HOUSES = "Arrows build houses"
    TREES = "Arrows plant trees"
    ERASER = "Arrows erase"


_PENS = dict(zip("sowhfx", Pen, strict=True))
_GROUND = {Pen.WATER: Tile.WATER, Pen.HOUSES: Tile.HOUSES, Pen.TREES: Tile.TREES}


@dataclass
class Editor:
    """A caller drawing a map."""

    visit: Visit
    draft: Draft
    cursor: Spot = (COLUMNS // 2, ROWS // 2)
    pen: Pen | None = None

    async def run(self) -> None:
        """Takes keys until the caller leaves."""
        menu = Menu(self.visit, self.draft)
        actions: dict[str, Action] = {
            "b": self._build,
            "l": self._label,
            "g": self._gather_crowd,
            "m": menu.open,
            "r": menu.practise,
            "c": menu.check,
            "t": menu.schedule,
        }
        while True:
            self.visit.help = EDITOR_HELP
            self._draw(self.pen.value if self.pen else "", _PEN_DOWN if self.pen else _PEN_UP)
            pressed = await self.visit.key()
            key = pressed.lower()
            try:
                if key == "q":
                    return
                if isinstance(pressed, Click):
                    self._click(pressed)
                elif key in actions:
                    self.pen = None
                    self.visit.screen.targets.clear()
                    await actions[key]()
                else:
                    self._press(key)
            except Refused as refusal:
                refuse(self.visit, refusal)
            except Faulty as faulty:
                await self._point_out(faulty.fault)

    def _draw(self, doing: str, bindings: Sequence[Binding]) -> None:
        draw_editor(self.visit.screen, self.draft.plan, self.cursor, doing)
        self.visit.bindings = bindings
        self.visit.description = partial(self._describe, doing, bindings)

    def _describe(self, doing: str, bindings: Sequence[Binding]) -> Content:
        keys = _MAIN_KEYS if bindings is _PEN_UP else ()
        return describe_editor(self.draft.plan, self.cursor, doing, keys)

    def _press(self, key: str) -> None:
        draft = self.draft
        if key in _ARROWS:
            self._move(_ARROWS[key])
        elif key in _PENS:
            self.pen = None if self.pen is _PENS[key] else _PENS[key]
            self._dab()
        elif key in _LIFT:
            self.pen = None
        elif key in ("delete", "backspace"):
            draft.change(pens.erase(draft.plan, self.cursor))
        elif key in tuple(LIGHTS):
            draft.change(pens.place_light(draft.plan, self.cursor, key))
        elif key == "p":
            draft.change(pens.place_port(draft.plan, self.cursor))
        elif key == "u" and not draft.undo():
            raise Refused("There is nothing to undo.")

    def _click(self, click: Click) -> None:
        """A street is laid to the spot, the longer way first. The right button erases."""
        spot = spot_clicked(click)
        while self.pen in (Pen.STREET, Pen.ONE_WAY) and self.cursor != spot and not click.right:
            dx = spot[0] - self.cursor[0]
            dy = spot[1] - self.cursor[1]
            heading = max(Heading, key=lambda way: way.dx * dx + way.dy * dy)
            for _ in range(heading.dx * dx + heading.dy * dy):
                self._move(heading)
        self.cursor = spot
        if click.right:
            self.draft.change(pens.erase(self.draft.plan, spot))
        else:
            self._dab()

    def _move(self, heading: Heading) -> None:
        if not on_map(heading.beyond(self.cursor)):
            return
        if self.pen in (Pen.STREET, Pen.ONE_WAY):
            one_way = self.pen is Pen.ONE_WAY
            self.draft.change(
                pens.lay_street(self.draft.plan, self.cursor, heading, one_way=one_way)
            )
        self.cursor = heading.beyond(self.cursor)
        self._dab()

    def _dab(self) -> None:
        if self.pen is Pen.ERASER:
            self.draft.change(pens.erase(self.draft.plan, self.cursor))
        elif self.pen in _GROUND:
            self.draft.change(pens.cover(self.draft.plan, self.cursor, _GROUND[self.pen]))

    async def _build(self) -> None:
        """Ask for a name, then let the arrows stretch the building from the cursor."""
        before = self.draft.plan
        corner = self.cursor
        pens.check_site(before, [corner])
        name = await ask(self.visit, "Business", "What is it called?", MAX_NAME_LENGTH)
        if not name:
            return
        name = read_words(name, "A name", MAX_NAME_LENGTH)
        business = Business(pens.letter_for(before, name), name)
        self.draft.change(pens.build(before, business, corner, corner))
        while True:
            self._draw("Arrows stretch the building", _STRETCHING)
            key = await self.visit.key()
            if key == "esc":
                self.draft.undo()
            if key in _LIFT:
                return
            reach = _ARROWS[key].beyond(self.cursor) if key in _ARROWS else self.cursor
            reach = spot_clicked(key) if isinstance(key, Click) else reach
            if on_map(reach):
                try:
                    self.draft.amend(pens.build(before, business, corner, reach))
                    self.cursor = reach
                except Refused as refusal:
                    refuse(self.visit, refusal)

    async def _label(self) -> None:
        text = await ask(self.visit, "Label", "Words to show here, or none:", MAX_NAME_LENGTH)
        if text is not None:
            text = text and read_words(text, "A label", MAX_NAME_LENGTH)
            self.draft.change(pens.set_label(self.draft.plan, self.cursor, text))

    async def _gather_crowd(self) -> None:
        letter = self.draft.plan.tile(self.cursor)
        crowd = None
        if letter not in BUILDINGS:
            raise Refused("A crowd leaves from a business. Put the cursor on one.")
        prompt = "When does it leave, and in how many cars? Type 8:05 120, or nothing for no crowd."
        typed = await ask(self.visit, "Crowd", prompt, 14)
        if typed:
            minute, cars = read_time(typed)
            crowd = Crowd(minute, letter, read_number(cars, "A crowd", 1, MAX_CROWD))
        if typed is not None:
            self.draft.change(pens.set_crowd(self.draft.plan, letter, crowd))

    async def _point_out(self, fault: Fault) -> None:
        self.cursor = fault.spot or self.cursor
        self._draw("", _PEN_UP)
        place = (
            f"Column {self.cursor[0] + 1}, row {self.cursor[1] + 1}" if fault.spot else "Not yet"
        )
        await tell(self.visit, place, f"{fault.cause[0].upper()}{fault.cause[1:]}.")


async def edit(visit: Visit) -> None:
    """Runs the editor on the caller's draft, and saves it."""
    draft = await visit.remember(Draft, Draft, slot="draft")
    await Editor(visit, draft).run()
    await visit.save()
