"""The control panel, which Space opens."""

import operator
import string
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from functools import partial

from typing_extensions import override

from bbs.ansi import Box, Key, TextField, Theme, popup, write_markup
from bbs.doors.kit import Refused, confirm
from bbs.doors.rush_hour.maps.plan import LIGHTS
from bbs.doors.rush_hour.rules.game import Game
from bbs.doors.rush_hour.rules.morning import MAX_TIMER, Morning
from bbs.doors.rush_hour.rules.orders import Order, SetTimer, TurnOff
from bbs.doors.rush_hour.rules.town import Axis
from bbs.doors.rush_hour.shift.practice_windows import close_paths, show_vectors
from bbs.doors.rush_hour.shift.windows import Window
from bbs.doors.rush_hour.sounds import SOUNDS
from bbs.ui import (
    Binding,
    Choice,
    Choices,
    Column,
    Content,
    DataTable,
    Field,
    Section,
    Styled,
    TableRow,
    Tone,
    Words,
    draw_words,
    key_range,
)

_STATES = {None: "{K}off", Axis.ACROSS: "{G}◄ ►", Axis.UP_AND_DOWN: "{G}▲ ▼"}
_AXES = {None: "off", Axis.ACROSS: "across", Axis.UP_AND_DOWN: "up and down"}
_ON = Styled("on", Tone.GOOD)
_OFF = Styled("off", Tone.BAD)
_ALLOWED = Styled("allowed", Tone.GOOD)
_STATE_COLUMN = 31
_FIRST_LIGHT = 12
_A_LIGHT = 9
_TIMER_ROW = 12
_PROMPT_ROW = 14


@dataclass
class Preferences:
    """What a caller has chosen. It is a stored format."""

    honking: bool = True


class Leaving(Enum):
    """Where the panel leads when it closes."""

    BACK = auto()
    FOR_A_GAME = auto()


@dataclass(eq=False)
class ControlPanel(Window):
    """The window of timers and settings."""

    game: Game
    preferences: Preferences
    wants_a_game = False

    def _entries(self) -> list[Choice]:
        game = self.game
        name = "the rush hour" if isinstance(game, Morning) else "Peak"
        always = [
            Choice("Game", "g", f"start {name}" + ("" if game.practice else " again")),
            Choice("Honking", "o", _ON if self.preferences.honking else _OFF),
        ]
        if not isinstance(game, Morning):
            return always
        turning_off = _ALLOWED if game.may_turn_off else Styled("from 8:46", Tone.FAINT)
        paths: Words = "open or close" if game.practice else Styled("in Practice", Tone.FAINT)
        return [
            *always,
            Choice("Automatic light change", "c", _state_of_the_changer(game)),
            Choice("Probability vectors", "p", "alter" if game.practice else "show"),
            Choice("Turn lights off", "l", turning_off),
            Choice("Access paths", "a", paths),
        ]

    @override
    def content(self) -> Content:
        rows = [
            TableRow(
                [str(number), _AXES[light.green], f"{light.timer} s" if light.timer else "none"]
            )
            for number, light in self.game.lights_in_view().items()
        ]
        lights = DataTable([Column("Light"), Column("Green for"), Column("Timer")], rows)
        return [Section("Control panel", [Choices(self._entries(), look="menu"), lights])]

    @override
    def draw(self) -> None:
        screen = self.screen
        self._inside = inside = popup(screen, 58, 15, "Control panel")
        for y, entry in enumerate(self._entries(), inside.y + 1):
            line = f"{{K}}[{{C}}{entry.key.upper()}{{K}}]{{W}}  {entry.label}"
            write_markup(screen, inside.x, y, line)
            room = inside.width - _STATE_COLUMN
            draw_words(screen, inside.x + _STATE_COLUMN, y, entry.note, room, Tone.PLAIN)
            screen.target(Box(inside.x, y, inside.width, 1), entry.key)
        screen.write(inside.x, inside.y + 8, "─" * inside.width, Theme.FRAME)
        for row, label in ((10, "Light"), (11, "Green for"), (_TIMER_ROW, "Timer")):
            screen.write(inside.x, inside.y + row, label, Theme.LABEL)
        for number, light in self.game.lights_in_view().items():
            x = self._column_of(number)
            write_markup(screen, x, inside.y + 10, f"{{Yb}} {number} ")
            write_markup(screen, x, inside.y + 11, _STATES[light.green])
            timer = f"{{W}}{light.timer:>2} s" if light.timer else "{K} - "
            write_markup(screen, x, inside.y + _TIMER_ROW, timer)

    def _column_of(self, light: int) -> int:
        return self._inside.x + _FIRST_LIGHT + _A_LIGHT * (light - 1)

    @override
    def bindings(self) -> list[Binding]:
        game = self.game
        actions: dict[str, Callable[[], object]] = {
            "g": self._start_a_game,
            "o": self._toggle_honking,
        }
        if isinstance(game, Morning):
            actions |= {
                "c": partial(self._set_timers, game),
                "p": partial(show_vectors, self.session, game),
                "l": partial(self._turn_lights_off, game),
                "a": partial(close_paths, self.session, game),
            }
        return [
            Binding(actions, "choose", operator.call, face="/".join(actions).upper()),
            Binding("enter esc space", "back to the streets", self.close),
        ]

    async def _start_a_game(self) -> None:
        visit = self.session
        if visit.daily:
            raise Refused("The daily challenge can't be started again.")
        if visit.rival:
            raise Refused("A game that was sent to you can't be started again.")
        question = "Give up this game, and start again?"
        if self.game.practice or await confirm(visit, "New game", question):
            self.wants_a_game = True
            self.close()

    def _toggle_honking(self) -> None:
        self.preferences.honking = not self.preferences.honking

    def _obey(self, order: Order) -> None:
        self.session.play([SOUNDS[self.game.obey(order)]])

    async def _type(
        self, prompt: str, box: Box, allowed: str, keys: Sequence[Binding], done: str
    ) -> str | None:
        self.draw()
        self.screen.write(self._inside.x, self._inside.y + _PROMPT_ROW, prompt, Theme.HEADING)
        self.screen.write(box.x, box.y, " " * (box.width + 1))
        entry = _Entry(
            self.session, Field(prompt, TextField(box.width - 1)), box, allowed, keys, done
        )
        await entry
        return entry.typed

    async def _set_timers(self, game: Morning) -> None:
        game.check_changer()
        keys = [Binding(key_range("0", "9"), "seconds", button=False)]
        for number in self.game.lights_in_view():
            prompt = f"Seconds between changes of light {number}: 1 to {MAX_TIMER}, 0 for none."
            box = Box(self._column_of(number), self._inside.y + _TIMER_ROW, 3, 1)
            typed = await self._type(prompt, box, string.digits, keys, "next light")
            if typed is None:
                return
            if typed:
                self._obey(SetTimer(number, int(typed)))

    async def _turn_lights_off(self, game: Morning) -> None:
        game.check_turning_off()
        prompt = "Which lights? Their numbers, or A for all: "
        box = Box(self._inside.x + len(prompt), self._inside.y + _PROMPT_ROW, 11, 1)
        keys = [Binding(key_range("1", "5"), "lights"), Binding("a", "all")]
        typed = await self._type(prompt, box, LIGHTS + "a ,", keys, "turn them off") or ""
        if "a" in typed.lower():
            self._obey(TurnOff())
        for number in self.game.lights_in_view():
            if str(number) in typed:
                self._obey(TurnOff(number))


def _state_of_the_changer(game: Morning) -> Words:
    if game.changer_failed and game.town.layout.is_city:
        return Styled("only out of view", Tone.HEADING)
    if game.changer_failed:
        return Styled("FAILED at 8:01", Tone.BAD)
    if game.has_timers:
        return Styled("working", Tone.GOOD)
    return Styled("no timer is set", Tone.HEADING)


@dataclass(eq=False)
class _Entry(Window):
    """A few characters of `allowed`, typed on the panel itself."""

    field: Field
    box: Box
    allowed: str
    keys: Sequence[Binding]
    done: str
    """The label of Enter."""
    typed: str | None = None
    """None after Esc."""

    @override
    def content(self) -> Content:
        return [self.field]

    @override
    def draw(self) -> None:
        self.field.typing.draw(self.screen, self.box.x, self.box.y, self.box.width)

    @override
    def bindings(self) -> list[Binding]:
        leave = Binding("esc", "back to the panel", self.close)
        return [*self.keys, Binding("enter", self.done, self._finish), leave]

    @override
    async def press_unbound(self, key: Key) -> None:
        if not key.printable or key.lower() in self.allowed:
            self.field.typing.press(key)

    def _finish(self) -> None:
        typed = self.field.typing.text
        # A browser's field takes any text.
        if stray := next((char for char in typed if char.lower() not in self.allowed), ""):
            raise Refused(f'"{stray}" has no meaning here.')
        self.typed = typed
        self.close()
