"""The control panel, which Space opens."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from enum import Enum, auto

from bbs.ansi import Box, Key, Picker, Screen, TextField, Theme, popup, write_markup
from bbs.doors.kit import Refused, Visit, confirm, private
from bbs.doors.rush_hour.maps.plan import LIGHTS, VECTORS, time_of_day
from bbs.doors.rush_hour.rules.game import MAX_TIMER, Game, Practice
from bbs.doors.rush_hour.rules.orders import Order, SetTimer, TurnOff
from bbs.doors.rush_hour.rules.town import Axis
from bbs.doors.rush_hour.shift.windows import ANY_KEY, refuse
from bbs.doors.rush_hour.sounds import SOUNDS
from bbs.doors.rush_hour.view.panels import draw_vectors

_HINTS = "G/O/C/P/L/A choose  Enter back to the streets"
_STATES = {None: "{K}off", Axis.ACROSS: "{G}◄ ►", Axis.UP_AND_DOWN: "{G}▲ ▼"}
_FIRST_LIGHT, _A_LIGHT = 12, 9
_TIMER_ROW, _PROMPT_ROW = 12, 14
_MAX_ROWS = 16


@dataclass
class Preferences:
    """What a caller has chosen. It is a stored format."""

    honking: bool = True


class Leaving(Enum):
    """Where the panel leads when it closes."""

    BACK = auto()
    FOR_A_GAME = auto()


@dataclass
class ControlPanel:
    """The window of timers and settings."""

    visit: Visit
    game: Game
    preferences: Preferences

    async def run(self) -> Leaving:
        with private(self.visit, _HINTS) as screen:
            while True:
                self.visit.hints = _HINTS
                inside = self._draw(screen)
                key = (await self.visit.key()).lower()
                try:
                    if key in ("enter", "esc", " "):
                        return Leaving.BACK
                    if key == "g" and await self._wants_a_game():
                        return Leaving.FOR_A_GAME
                    await self._choose(key, screen, inside)
                except Refused as refusal:
                    refuse(self.visit, refusal)

    async def _choose(self, key: str, screen: Screen, inside: Box) -> None:
        match key:
            case "o":
                self.preferences.honking = not self.preferences.honking
            case "c":
                await self._set_timers(screen, inside)
            case "l":
                await self._turn_lights_off(screen, inside)
            case "p":
                await self._show_vectors()
            case "a" if self.game.practice:
                await self._close_paths(self.game.practice)
            case "a":
                raise Refused("Access paths can be closed only in Practice.")

    async def _wants_a_game(self) -> bool:
        if self.visit.daily:
            raise Refused("The daily challenge can't be started again.")
        if self.visit.rival:
            raise Refused("A game that was sent to you can't be started again.")
        question = "Give up this game, and start again?"
        return bool(self.game.practice) or await confirm(self.visit, "New game", question)

    def _draw(self, screen: Screen) -> Box:
        game = self.game
        inside = popup(screen, 58, 15, "Control panel")
        screen.cursor = None
        changer = "{G}working" if game.has_timers else "{Y}no timer is set"
        if game.changer_failed:
            changer = "{Y}only out of view" if game.town.layout.is_city else "{R}FAILED at 8:01"
        choices = (
            ("G", "Game", "{w}start the rush hour" + ("" if game.practice else " again")),
            ("O", "Honking", "{G}on" if self.preferences.honking else "{R}off"),
            ("C", "Automatic light change", changer),
            ("P", "Probability vectors", "{w}alter" if game.practice else "{w}show"),
            ("L", "Turn lights off", "{G}allowed" if game.may_turn_off else "{K}from 8:46"),
            ("A", "Access paths", "{w}open or close" if game.practice else "{K}in Practice"),
        )
        for y, (key, label, state) in enumerate(choices, inside.y + 1):
            write_markup(screen, inside.x, y, f"{{K}}[{{C}}{key}{{K}}]{{W}}  {label:<26}{state}")
        screen.write(inside.x, inside.y + 8, "─" * inside.width, Theme.FRAME)
        for row, label in ((10, "Light"), (11, "Green for"), (_TIMER_ROW, "Timer")):
            screen.write(inside.x, inside.y + row, label, Theme.LABEL)
        for number, light in game.lights_in_view().items():
            x = inside.x + _FIRST_LIGHT + _A_LIGHT * (number - 1)
            write_markup(screen, x, inside.y + 10, f"{{Yb}} {number} ")
            write_markup(screen, x, inside.y + 11, _STATES[light.green])
            timer = f"{{W}}{light.timer:>2} s" if light.timer else "{K} - "
            write_markup(screen, x, inside.y + _TIMER_ROW, timer)
        return inside

    @contextmanager
    def _in_its_place(self, hints: str) -> Iterator[Screen]:
        """For a window that replaces the panel, and doesn't pile on top of it."""
        with private(self.visit, hints) as screen:
            screen.paste(self.visit.screen)
            yield screen

    def _obey(self, order: Order) -> None:
        self.visit.play([SOUNDS[self.game.obey(order)]])

    async def _type(self, screen: Screen, box: Box, allowed: str) -> str | None:
        """What the caller types of `allowed` before Enter, or None after Esc."""
        field = TextField(box.width - 1)
        while True:
            field.draw(screen, box.x, box.y, box.width)
            key = await self.visit.key()
            if key in ("enter", "esc"):
                return field.text if key == "enter" else None
            if not key.printable or key.lower() in allowed:
                field.press(key)

    async def _set_timers(self, screen: Screen, inside: Box) -> None:
        self.game.check_changer()
        self.visit.hints = "0-9 seconds  Enter next light  Esc back to the panel"
        for number in self.game.lights_in_view():
            self._draw(screen)
            prompt = f"Seconds between changes of light {number}: 1 to {MAX_TIMER}, 0 for none."
            screen.write(inside.x, inside.y + _PROMPT_ROW, prompt, Theme.HEADING)
            x = inside.x + _FIRST_LIGHT + _A_LIGHT * (number - 1)
            screen.write(x, inside.y + _TIMER_ROW, " " * 4)
            typed = await self._type(screen, Box(x, inside.y + _TIMER_ROW, 3, 1), "0123456789")
            if typed is None:
                return
            if typed:
                self._obey(SetTimer(number, int(typed)))

    async def _turn_lights_off(self, screen: Screen, inside: Box) -> None:
        self.game.check_turning_off()
        self.visit.hints = "1-5 lights  A all  Enter turn them off  Esc back to the panel"
        y = inside.y + _PROMPT_ROW
        x = screen.write(inside.x, y, "Which lights? Their numbers, or A for all: ", Theme.HEADING)
        typed = await self._type(screen, Box(x, y, 11, 1), LIGHTS + "a ,") or ""
        if "a" in typed.lower():
            self._obey(TurnOff())
        for number in self.game.lights_in_view():
            if str(number) in typed:
                self._obey(TurnOff(number))

    async def _show_vectors(self) -> None:
        game, title = self.game, f"Probability vectors at {time_of_day(self.game.minute)}"
        if not game.practice:
            with self._in_its_place(ANY_KEY) as screen:
                draw_vectors(screen, popup(screen, 47, 10, title), game.vectors(game.district))
                await self.visit.key()
            return
        hints, chosen = "Left/Right choose  0-9 cars  S follow the schedule  Enter done", 0
        with self._in_its_place(hints) as screen:
            inside = popup(screen, 47, 10, title)
            while True:
                vectors = game.vectors(game.district)
                draw_vectors(screen, inside, vectors, chosen)
                key = await self.visit.key()
                if key in ("enter", "esc"):
                    return
                altered, chosen = press_vector_key(key, vectors, chosen)
                if key.lower() == "s":
                    game.practice.vectors.pop(game.district, None)
                elif altered != list(vectors):
                    game.practice.vectors[game.district] = altered

    async def _close_paths(self, practice: Practice) -> None:
        paths = _paths(self.game, practice)
        if not paths:
            raise Refused("This map has no ports or destinations yet.")
        picker = Picker(len(paths), min(len(paths), _MAX_ROWS))
        with self._in_its_place("Up/Down choose  Space open or close  Enter done") as screen:
            inside = popup(screen, 47, picker.height, "Access paths")
            while True:
                for offset, at in picker.visible():
                    state = "CLOSED" if paths[at].is_closed else "open"
                    picker.draw_row(screen, inside, offset, at, f"{paths[at].name:<36}{state}")
                key = await self.visit.key()
                if key in ("enter", "esc"):
                    return
                if key == " ":
                    paths[picker.index].toggle()
                picker.press(key)


def press_vector_key(key: Key, vectors: Sequence[int], chosen: int) -> tuple[list[int], int]:
    """The vectors after a key, and which is then chosen. A digit sets one and moves on."""
    altered = list(vectors)
    if key.printable and key in "0123456789":
        altered[chosen] = int(key)
        return altered, (chosen + 1) % VECTORS
    return altered, (chosen + (key == "right") - (key == "left")) % VECTORS


@dataclass(frozen=True)
class _Path:
    """Streets that Practice can close."""

    name: str
    closed: set[int]
    members: frozenset[int]

    @property
    def is_closed(self) -> bool:
        return self.members <= self.closed

    def toggle(self) -> None:
        self.closed.symmetric_difference_update(self.members)


def _paths(game: Game, practice: Practice) -> list[_Path]:
    ways_in = [
        _Path(f"In by port {port.name}", practice.closed_ports, frozenset([number]))
        for number, port in enumerate(game.town.ports)
    ]
    goals: dict[str, set[int]] = {}
    for number, goal in enumerate(game.town.goals):
        name = f"Out to the {goal.name}" if goal.is_exit else f"To {goal.name}"
        goals.setdefault(f"{name} ({goal.letter})", set()).add(number)
    return ways_in + [
        _Path(name, practice.closed_goals, frozenset(members)) for name, members in goals.items()
    ]
