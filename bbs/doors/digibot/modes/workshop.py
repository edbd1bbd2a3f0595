"""A caller at the workbench: the lesson, the editing and running, the menu and the win."""

from collections.abc import Awaitable, Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial

from bbs.ansi import Command, Key, Pasted
from bbs.doors.digibot import help as pages
from bbs.doors.digibot.editing.bench import Bench, State
from bbs.doors.digibot.editing.saves import Progress, SavedProgram
from bbs.doors.digibot.modes.dictation import Dictation
from bbs.doors.digibot.puzzle import Puzzle
from bbs.doors.digibot.rules.hints import STAGES
from bbs.doors.digibot.rules.runner import Run, Score
from bbs.doors.digibot.sounds import MISTAKE, sound_of
from bbs.doors.digibot.view.bench import BINDINGS, BenchView
from bbs.doors.digibot.view.hint import draw_hint, hint_content
from bbs.doors.digibot.view.histogram import draw_spread
from bbs.doors.digibot.view.lesson import draw_lesson, lesson_content, lesson_pages
from bbs.doors.digibot.view.medals import NO_MARKS
from bbs.doors.digibot.view.speech import Mood, speak
from bbs.doors.digibot.view.win import draw_win, judge, win_content
from bbs.doors.digibot.words.bench import BenchWords
from bbs.doors.digibot.words.journey import run_unwatched
from bbs.doors.digibot.words.questions import questions
from bbs.doors.kit import (
    Goal,
    Refused,
    Spread,
    Tick,
    Visit,
    choose,
    confirm,
    in_slices,
    private,
    read_pages,
    tell,
)
from bbs.ui import HELP, LEAVE, Binding, Content, Medium, command, run_binding, wait_for

Action = Callable[[], Awaitable[None]]

# Nobody types this many keys between two frames, so they were pasted on a terminal that can't say.
_SMALLEST_PASTE = 12
_STEPS = ("f5", "ctrl+r", "f8", "ctrl+t", "enter")
_TYPED_LABELS = {
    "run": "run the program",
    "step": "run one step of it",
    "undo": "take back an edit",
    "options": "the lesson, hints and the way out",
}
_PRICE_OF_A_HINT = (
    "A hint keeps this try off the hiscore table and out of your total. "
    "Once you have solved the track, you can start a new try from a blank page.\n\nTake a hint?"
)
_NEW_TRY = (
    "This erases the program that you wrote with hints, for good. "
    "The next one that you write counts.\n\nStart a new try?"
)


class Workshop:
    """One caller working on one track."""

    def __init__(
        self,
        visit: Visit,
        puzzle: Puzzle,
        program: SavedProgram,
        progress: Progress,
        goal: Goal = NO_MARKS,
    ) -> None:
        self.best: Score | None = None
        self.extras: dict[str, Action] = {}
        """More entries for the menu."""
        self.way_out = "Leave this track"
        self.advice = goal.table.hint
        """What Digibot says of a solution that misses bronze."""
        self._visit = visit
        self._goal = goal
        self._puzzle = puzzle
        self._program = program
        self._progress = progress
        self._bench = Bench(puzzle.track, program.text, progress.speed)
        self._view = BenchView(puzzle, goal, visit.rival)
        self._help = visit.help
        self._dictation = Dictation(visit, self._bench)
        self._words = BenchWords(puzzle, self._bench, self._dictation.lines, goal, visit.rival)
        commands = self._commands()
        self._bindings = {state: [*keys, *commands] for state, keys in BINDINGS.items()}

    def _commands(self) -> list[Binding]:
        say = self._visit.say
        survey = self._words.survey
        commands = [
            *self._dictation.commands,
            command("erase", "empty the program", lambda _: self._clear()),
            command("score", "statements, and the target", lambda _: say(self._tally())),
            *questions(self._visit, survey),
        ]
        if self._puzzle.chalk:
            commands.append(command("chalk", "read the route", lambda _: say(survey().route())))
        return commands

    async def teach(self) -> bool:
        """Show the lesson. False if the caller turns back from it."""
        visit = self._visit
        puzzle = self._puzzle
        marks = self._goal.marks
        lesson = lesson_pages(puzzle)
        if visit.medium is not Medium.CELLS:
            lesson = lesson[:1]
        content = lesson_content(puzzle, marks, visit.medium)
        for number, lines in enumerate(lesson, 1):
            draw_lesson(visit.screen, puzzle, lines, marks)
            onward = Binding("enter space", "more" if number < len(lesson) else "to the track")
            keys = [onward, Binding("esc", "back"), HELP, LEAVE]
            if await wait_for(visit, keys, content) == "esc":
                return False
        return True

    async def solve(self) -> Run | None:
        """Edit and run until a program succeeds. None if the caller gives up."""
        description = self._visit.description
        self._visit.description = self._describe
        try:
            return await self._edit_and_run()
        finally:
            self._visit.description = description
            self._visit.help = self._help

    async def _edit_and_run(self) -> Run | None:
        visit = self._visit
        bench = self._bench
        bench.reset()
        self._show()
        if visit.medium is Medium.LINES and bench.editor.text.strip():
            visit.say(f"Your program is as you left it. {self._tally()}")
        async for event in visit.events():
            last_run = bench.run
            last_mistake = bench.mistake
            if isinstance(event, Tick):
                bench.tick()
            elif not await self._take_keys(event):
                return None
            if visit.medium is Medium.LINES and (bench.state is State.RUNNING or event in _STEPS):
                await self._tell_the_run()
            visit.play(sound_of(bench.take_happenings()))
            if bench.mistake not in (last_mistake, None) and not bench.world.fallen:
                visit.play([MISTAKE])
            self._show()
            visit.pace(bench.ticks_per_second)
            if bench.run not in (last_run, None):
                await visit.save()
            if bench.run and bench.run.won:
                return bench.run
        return None

    async def celebrate(
        self,
        score: Score,
        choices: Mapping[str, str],
        notes: Sequence[str] = (),
        spread: Spread | None = None,
    ) -> str:
        """Show the win, and return which key of `choices` was pressed."""
        keys = [Binding(key.lower(), use) for key, use in choices.items()]
        par = self._puzzle.par
        verdict = judge(self._goal, score, par, self.advice)
        self._show()
        with private(self._visit, ()) as screen:
            draw_win(screen, verdict, notes, choices)
            if verdict.advice:
                speak(screen, Mood.CALM, f"Made it! {verdict.advice}")
            if spread is not None:
                draw_spread(screen, spread, score, par)
            content = win_content(verdict, notes, spread, self._visit.medium)
            pressed = await wait_for(self._visit, [*keys, LEAVE], content)
        return pressed.title()

    @property
    def _is_hinted(self) -> bool:
        return self._puzzle.track.title in self._progress.hints

    def _describe(self) -> Content:
        if self._visit.medium is Medium.LINES:
            return self._words.to_read(self.best, hinted=self._is_hinted)
        return self._words.to_tap(self._view.track_area, self.best, hinted=self._is_hinted)

    def _tally(self) -> str:
        return self._words.tally(self.best, hinted=self._is_hinted)

    async def _tell_the_run(self) -> None:
        """A listener gets a run all at once, and not a beat at a time."""
        if story := await in_slices(run_unwatched(self._bench)):
            self._visit.say(story)
        # A win has a page of its own.
        if not (self._bench.run and self._bench.run.won):
            self._visit.say(self._words.outcome())

    def _show(self) -> None:
        self._view.draw(self._visit.screen, self._bench, self.best, hinted=self._is_hinted)
        self._visit.bindings = self._bindings[self._bench.state]
        if self._visit.medium is not Medium.CELLS:
            self._visit.bindings = [*map(_apart_from_the_main_menu, self._visit.bindings)]
        if self._visit.medium is Medium.LINES:
            with_own_words = [*self._visit.bindings, *self._dictation.calls()]
            self._visit.bindings = [*_as_typed(with_own_words)]
        # With no cursor showing, the board would take F1 for its own help.
        self._visit.help = self._help if self._bench.state is State.EDITING else ()

    async def _take_keys(self, first: Key) -> bool:
        """False if the caller leaves."""
        for key in self._burst(first):
            if key in ("f1", "esc" if self._bench.state is State.EDITING else "?"):
                return await self._menu()
            try:
                await self._press(key)
            except Refused as refusal:
                self._visit.notice(str(refusal))
            self._program.text = self._bench.editor.text
            self._progress.speed = self._bench.speed
        return True

    async def _press(self, key: Key) -> None:
        visit = self._visit
        if isinstance(key, Command):
            await run_binding(visit.bindings, key)
        elif visit.medium is not Medium.LINES or not self._is_text(key):
            self._bench.press(key)
            if visit.medium is Medium.LINES and key in ("ctrl+z", "ctrl+y"):
                visit.say(self._tally())
            elif visit.medium is Medium.LINES and key == "esc":
                visit.say(f"Stopped. {self._words.survey().robot()}")

    def _is_text(self, key: Key) -> bool:
        return self._bench.state is State.EDITING and (key.printable or key == "enter")

    def _burst(self, first: Key) -> list[Key]:
        """Text is taken in bulk, so that a paste costs one frame."""
        if self._visit.medium is Medium.LINES or not self._is_text(first):
            return [first]
        keys = [first, *self._visit.typed_ahead()]
        return [*map(Pasted, keys)] if len(keys) >= _SMALLEST_PASTE else keys

    async def _menu(self) -> bool:
        """False if the caller leaves."""
        visit = self._visit
        actions: dict[str, Action] = {
            "Lesson": self._teach_again,
            "Language card": partial(read_pages, visit, "The language", pages.LANGUAGE_CARD),
            "Legend": partial(read_pages, visit, "The squares", pages.LEGEND_CARD),
        }
        if visit.medium is Medium.CELLS:
            actions["Keys"] = partial(read_pages, visit, "Keys", [pages.KEYS])
        else:
            actions["How to play"] = partial(read_pages, visit, "Help", pages.PAGES)
            actions["The track in words"] = self._read_the_track
        if self._puzzle.lesson.hint and not visit.rival:
            actions["Hint"] = self._hint
        if self._may_start_over:
            actions["Start a new try"] = self._start_over
        actions["Clear the program"] = self._clear
        actions |= self.extras
        self._show()
        visit.help = self._help
        picked = await choose(
            visit, "Menu" if visit.medium is Medium.CELLS else "Options", [*actions, self.way_out]
        )
        if picked is not None and picked < len(actions):
            await [*actions.values()][picked]()
        return picked != len(actions)

    async def _hint(self) -> None:
        visit = self._visit
        taken = self._progress.hints
        title = self._puzzle.track.title
        if title not in taken and not await confirm(visit, "Hint", _PRICE_OF_A_HINT):
            return
        stage = taken.get(title, 1)
        while stage:
            taken[title] = max(stage, taken.get(title, 0))
            await visit.save()
            keys = [
                Binding("n", "next hint", hinted=stage < len(STAGES)),
                Binding("p", "previous", hinted=stage > 1),
                Binding("esc", "back to the program"),
            ]
            with private(visit, ()) as screen:
                draw_hint(screen, self._puzzle, stage)
                key = await wait_for(visit, keys, hint_content(self._puzzle, stage), any_key=True)
            stage = {"n": min(stage + 1, len(STAGES)), "p": max(stage - 1, 1)}.get(key, 0)

    @property
    def _may_start_over(self) -> bool:
        """Not until the hints have led to a solve, or they would cost nothing."""
        title = self._puzzle.track.title
        return title in self._progress.hints and title in self._progress.helped

    async def _start_over(self) -> None:
        if await confirm(self._visit, "New try", _NEW_TRY):
            self._bench.editor.forget()
            self._program.text = ""
            self._bench.reset()
            del self._progress.hints[self._puzzle.track.title]
            await self._visit.save()

    async def _teach_again(self) -> None:
        await self.teach()

    async def _read_the_track(self) -> None:
        await tell(self._visit, self._puzzle.caption, self._words.survey().whole())

    async def _clear(self) -> None:
        self._bench.editor.clear()
        self._bench.reset()
        self._program.text = ""
        undo = "Ctrl+Z" if self._visit.medium is Medium.CELLS else "Undo"
        self._visit.notice(f"Cleared. {undo} brings it back.")


def _apart_from_the_main_menu(binding: Binding) -> Binding:
    """Outside cells, "menu" is the board's word for Ctrl+X."""
    return binding._replace(label="options") if binding.label == "menu" else binding


def _as_typed(bindings: Iterable[Binding]) -> Iterator[Binding]:
    """A line has no function keys, so they go by their labels. A run that is told has no speed."""
    for binding in bindings:
        if binding.label in _TYPED_LABELS and not binding.takes("enter"):
            yield binding._replace(
                face=binding.label, about=_TYPED_LABELS[binding.label], hinted=False
            )
        elif binding.label != "speed":
            yield binding
