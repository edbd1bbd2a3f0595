"""The workbench screen: track, program, the robot's commentary and the score."""

from functools import cache, lru_cache

from bbs.ansi import Box, Colour, Screen, Theme, panel, write_markup
from bbs.doors.digibot.editing.bench import SPEEDS, Bench, State
from bbs.doors.digibot.puzzle import Puzzle
from bbs.doors.digibot.rules.language import Op, count_statements
from bbs.doors.digibot.rules.runner import Beat, Score
from bbs.doors.digibot.rules.world import Happening, Sense
from bbs.doors.digibot.view.arena import Arena
from bbs.doors.digibot.view.listing import Light, Listing
from bbs.doors.digibot.view.medals import NO_MARKS, target
from bbs.doors.digibot.view.speech import Mood, can_say, sentence, speak
from bbs.doors.kit import Goal, Rival, counted
from bbs.ui import LEAVE, Binding, key_group

SIDE = Box(50, 0, 30, 20)
TALLY = Box(50, 20, 30, 3)
_GAUGE = Box(65, 0, 13, 1)
"""On the top border of the program's panel."""

_WHILE_RUNNING = (
    Binding("enter", "step"),
    Binding(key_group("+ -"), "speed", button=False),
    Binding("esc", "stop"),
    Binding("f1", "menu"),
    Binding("f6", "speed", hinted=False),
    LEAVE,
)
_RUN_ON = Binding("f5 ctrl+r", "run", hinted=False)
BINDINGS = {
    State.EDITING: (
        Binding("f5 ctrl+r", "run", face="F5/Ctrl+R"),
        Binding("f8 ctrl+t", "step", face="F8/Ctrl+T"),
        Binding("f6", "speed"),
        Binding("ctrl+z", "undo"),
        Binding("esc", "menu"),
        LEAVE,
    ),
    State.RUNNING: (Binding("space", "pause"), *_WHILE_RUNNING),
    State.PAUSED: (Binding("space", "go on"), *_WHILE_RUNNING, _RUN_ON),
}
_TITLES = {State.EDITING: "Program", State.RUNNING: "Running", State.PAUSED: "Paused"}
_FRAMES = {State.EDITING: Theme.FRAME, State.RUNNING: Theme.GOOD, State.PAUSED: Theme.HEADING}
_CURRENT = Colour.BLACK.on(Colour.GREEN)
_WRONG = Colour.WHITE.on(Colour.RED)

_HOW_TO_START = "Type my orders, one to a line. Then press F5 or Ctrl+R, and off I go!"
_READY = "Ready when you are. Stuck? Press Esc for a menu full of help."
_QUESTIONS = {
    Sense.WALL: "Is there a wall ahead?",
    Sense.DOOR: "Is there a closed door ahead?",
    Sense.BOX: "Is there a box ahead?",
    Sense.HOLE: "Is there a hole ahead?",
    Sense.CLEAR: "Is it clear ahead?",
    Sense.STONE: "Am I on a stone?",
    Sense.FLAG: "Am I on a flag?",
}
# The most notable comes first.
_REMARKS = {
    Happening.OPENED: "Click! That stone opens its doors.",
    Happening.TOOK_FLAG: "Got a flag!",
    Happening.TOO_EARLY: "It isn't this flag's turn yet.",
    Happening.FILLED: "Thud! The box has filled the hole.",
    Happening.PUSHED: "Heave! I push the box.",
    Happening.BUMPED: "Bump! Something is in my way.",
}


class BenchView:
    """Draws the track beside the program."""

    def __init__(
        self,
        puzzle: Puzzle,
        goal: Goal = NO_MARKS,
        rival: Rival | None = None,
        *,
        reveal: bool = False,
    ) -> None:
        self._goal = goal
        self._par = puzzle.par
        self._rival = rival
        task = puzzle.track.description
        self._task = task if puzzle.number != 1 and can_say(task) else _HOW_TO_START
        self._arena = Arena(puzzle.track, puzzle.caption, reveal=reveal, chalk=puzzle.chalk)
        self._listing = Listing(SIDE.inset())
        self.track_area = self._arena.area

    def draw(
        self, screen: Screen, bench: Bench, best: Score | None = None, *, hinted: bool = False
    ) -> None:
        """Draws the whole screen."""
        screen.targets.clear()
        self._arena.draw(screen, bench.world, won=bool(bench.run and bench.run.won))
        editing = bench.state is State.EDITING
        title = "Overwrite" if editing and bench.editor.overwriting else _TITLES[bench.state]
        panel(screen, SIDE, title, _FRAMES[bench.state])
        screen.paste(_speed_gauge(bench.speed), _GAUGE.x, _GAUGE.y)
        if hinted:
            screen.write(
                SIDE.x + 2, SIDE.y + SIDE.height - 1, " With hints: no score ", Theme.LABEL
            )
        light = _light(bench)
        focus = light.stop if light and not editing else bench.editor.at
        cursor = self._listing.draw(screen, bench.editor.text, focus, light)
        screen.cursor = cursor if editing else None
        speak(screen, *commentary(bench, self._task, _READY))
        self._draw_tally(screen, bench, best)

    def _draw_tally(self, screen: Screen, bench: Bench, best: Score | None) -> None:
        run = bench.run
        statements = run.program.statements if run else count_statements(bench.editor.text)
        steps = run.steps if run else 0
        aim = target(self._goal, statements)
        screen.paste(_tally(statements, aim, steps, self._par, best), TALLY.x, TALLY.y)
        if rival := self._rival:
            write_markup(screen, TALLY.x + 18, TALLY.y, f"{{c}}Beat {{R}}{rival.score:<6}")
            write_markup(screen, TALLY.x + 18, TALLY.y + 2, f"{{c}}Beat {{R}}{rival.second:<6}")


@cache
def _speed_gauge(speed: int) -> Screen:
    gauge = Screen(_GAUGE.width, _GAUGE.height)
    lit = "►" * (speed + 1)
    unlit = "·" * (len(SPEEDS) - speed - 1)
    write_markup(gauge, 1, 0, f"{{G}}{lit}{{K}}{unlit} {{w}}{SPEEDS[speed].name}")
    return gauge


@lru_cache(maxsize=256)
def _tally(statements: int, aim: str, steps: int, par: int, best: Score | None) -> Screen:
    tally = Screen(TALLY.width, TALLY.height)
    to_match = f"{{c}}Par  {{Y}}{par}" if par else ""
    record = f"{{c}}Best {{G}}{best.statements}" if best else ""
    write_markup(tally, 1, 0, f"{{c}}Statements {{W}}{statements:<6}{to_match}")
    tally.write(1, 1, aim, Theme.HEADING)
    write_markup(tally, 1, 2, f"{{c}}Steps      {{W}}{steps:<6}{record}")
    return tally


def describe(score: Score) -> str:
    """A score in words, such as "7 statements, 31 steps"."""
    return f"{counted(score.statements, 'statement')}, {counted(score.steps, 'step')}"


def _light(bench: Bench) -> Light | None:
    if bench.mistake:
        return Light(bench.mistake.start, bench.mistake.stop, "!", _WRONG)
    if bench.run and bench.run.beat:
        instruction = bench.run.beat.instruction
        return Light(instruction.start, instruction.stop, "►", _CURRENT)
    return None


def commentary(bench: Bench, task: str, ready: str) -> tuple[Mood, str]:
    """What Digibot says: `task` before there is a program, and `ready` before it is run."""
    if not bench.editor.text.strip():
        return Mood.CALM, task
    if bench.mistake:
        return Mood.SORRY, sentence(str(bench.mistake))
    if bench.run is None:
        return Mood.CALM, sentence(f"Last time: {bench.mending}") if bench.mending else ready
    if bench.run.won:
        return Mood.HAPPY, f"Made it! {describe(bench.run.score)}."
    return Mood.BUSY, _narrate(bench.run.beat) if bench.run.beat else "Here I go!"


def _narrate(beat: Beat) -> str:
    instruction = beat.instruction
    for happening, remark in _REMARKS.items():
        if happening in beat.happenings:
            return remark
    match instruction.op:
        case Op.IF | Op.WHILE:
            return f"{_QUESTIONS[instruction.sense]} {'Yes' if beat.sensed else 'No'}."
        case Op.REPEAT:
            return f"Round {beat.round} of {instruction.count}."
        case Op.CALL:
            return f'I look up how to "{instruction.name}".'
        case Op.LEFT | Op.RIGHT:
            return f"I turn to my {instruction.op.name.lower()}."
    tally = f": {beat.round} of {instruction.count}" if instruction.count > 1 else ""
    return f"I roll {instruction.op.name.lower()}{tally}."
