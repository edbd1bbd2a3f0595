"""The workbench: a program being edited, run, paused and stepped beside its track."""

from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from bbs.ansi import Key
from bbs.doors.digibot.editing.editor import Editor
from bbs.doors.digibot.rules.language import Mistake, parse
from bbs.doors.digibot.rules.runner import Beat, Run
from bbs.doors.digibot.rules.track import Track
from bbs.doors.digibot.rules.world import Happening, World


class Speed(NamedTuple):
    """How fast a run is shown."""

    name: str
    ticks_per_second: float
    beats_per_tick: int


SPEEDS = (
    Speed("crawl", 1.5, 1),
    Speed("walk", 5, 1),
    Speed("run", 12, 1),
    Speed("dash", 10, 8),
    Speed("warp", 10, 400),
)
USUAL_SPEED = 1


class State(Enum):
    """Whether the program is being typed or run."""

    EDITING = auto()
    RUNNING = auto()
    PAUSED = auto()


class Bench:
    """A program, its track and any run in progress."""

    def __init__(self, track: Track, text: str = "", speed: int = USUAL_SPEED) -> None:
        self.track = track
        self.editor = Editor(text)
        self.speed = speed
        self.state = State.EDITING
        self.run: Run | None = None
        """The run in progress, or the last one for as long as the program is unchanged."""
        self.mistake: Mistake | None = None
        self.mending = ""
        """What was wrong last time, kept while the program is edited."""
        self._untouched = World(track)
        self._happenings: set[Happening] = set()

    @property
    def world(self) -> World:
        """The track as the run has left it, or as it starts."""
        return self.run.world if self.run else self._untouched

    @property
    def ticks_per_second(self) -> float:
        """The pace that the door should keep: 0 unless the program is running."""
        return SPEEDS[self.speed].ticks_per_second if self.state is State.RUNNING else 0

    def press(self, key: Key) -> None:
        """Raises Refused if the editor is full."""
        if self.state is not State.EDITING:
            key = Key(_WHILE_RUNNING.get(key, key))
        match key:
            case "f5" | "ctrl+r":
                self._run_or_pause()
            case "f8" | "ctrl+t":
                self._step()
            case "f6" | "ctrl+f":
                self.speed = (self.speed + 1) % len(SPEEDS)
            case "faster":
                self.speed = min(self.speed + 1, len(SPEEDS) - 1)
            case "slower":
                self.speed = max(self.speed - 1, 0)
            case "stop":
                self.reset()
            case _:
                self._edit(key)

    def tick(self) -> None:
        """Runs the program on by one tick's worth, if it is running."""
        if self.state is State.RUNNING:
            self._advance(SPEEDS[self.speed].beats_per_tick)

    def reset(self) -> None:
        """Drops the run, and goes back to editing."""
        self.state = State.EDITING
        self.run = None
        self.mistake = None

    def take_happenings(self) -> set[Happening]:
        """What has happened since this was last asked."""
        taken = self._happenings
        self._happenings = set()
        return taken

    def note_edit(self) -> None:
        """Drops a run that the program no longer matches, but remembers what was wrong."""
        if self.mistake:
            self.mending = self.mistake.cause
        self.reset()

    def beats_left(self) -> Iterator[Beat]:
        """Runs the program to its end, whatever the speed, for a caller who can't watch it."""
        while self.run and self.state is State.RUNNING:
            last = self.run.beat
            self._advance(1)
            if self.run.beat and self.run.beat is not last:
                yield self.run.beat

    def _edit(self, key: Key) -> None:
        before = self.editor.text
        if self.editor.press(key) and (self.state != State.EDITING or self.editor.text != before):
            self.note_edit()

    def _run_or_pause(self) -> None:
        if self.state is State.RUNNING:
            self.state = State.PAUSED
        elif self.state is State.PAUSED or self._start():
            self.state = State.RUNNING

    def _step(self) -> None:
        if self.state is not State.EDITING or self._start():
            self.state = State.PAUSED
            self._advance(1)

    def _start(self) -> bool:
        self.reset()
        self.mending = ""
        try:
            self.run = Run(self.track, parse(self.editor.text))
        except Mistake as mistake:
            self.mistake = mistake
            self.editor.go_to(mistake.mend_at)
        return self.run is not None

    def _advance(self, beats: int) -> None:
        assert self.run
        for _ in range(beats):
            self._happenings.update(self.run.advance())
        if self.run.over:
            self.state = State.EDITING
            self.mistake = self.run.failure


_WHILE_RUNNING = {
    " ": "f5",
    "enter": "f8",
    "+": "faster",
    "=": "faster",
    "-": "slower",
    "esc": "stop",
}
