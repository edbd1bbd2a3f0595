"""Calls a door as a pretend caller, and explains what went wrong."""

import re
import signal
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

from bbs.ansi import Screen
from bbs.ansi.art.reader import guess_charset
from bbs.ansi.glyphs import Charset
from bbs.doors.kit import Refused
from bbs.doors.outside.dos.emulator import Purpose
from bbs.doors.outside.files.score_file import read_score
from bbs.doors.outside.program import Program
from bbs.doors.outside.run import Run
from bbs.doors.outside.settings import DropFile, Link, Settings

HANDLE = "guest#1"
_KEYS = ("enter", " ", "x")
_OTHER_KEYS = ("1", "?", "y", "n", "down", "esc", "q")
"""For a door that ignores those, as one may that waits for a choice from its menu."""
_CANNOT_WRITE = re.compile(
    r"(?i)^.*(permission denied|read-only file system|no write permission|"
    r"(can.?t|cannot|could not|couldn.t|unable to) (write|create|lock|open .* for writing)).*",
    re.MULTILINE,
)
_LOOK_SECONDS = 0.05
_MISSES_DROP_FILE = re.compile(
    r"(?i)^(?=.*(drop ?file|door32\.sys|door\.sys|dorinfo|chain\.txt|door information))"
    r"(?=.*\b(can.?t|cannot|could not|couldn.t|unable|no|not|missing|error|invalid)\b).*",
    re.MULTILINE,
)
_SECONDS_FOR_EACH_GUESS = 5
_LIKELY_SETUPS = (
    (DropFile.DOOR32, Link.PTY),
    (DropFile.DOOR, Link.PTY),
    (DropFile.DORINFO, Link.PTY),
    (DropFile.DOOR32, Link.SOCKET),
)


@dataclass(frozen=True)
class Patience:
    """How many seconds a door is given."""

    to_draw: float
    to_finish_drawing: float
    of_quiet: float
    """After which it is taken to be waiting for a key."""
    to_answer: float


NATIVE = Patience(30, 10, 1, 2)
DOS = Patience(90, 120, 3, 5)


@dataclass(frozen=True)
class Trial:
    """What happened when a door was tried."""

    screen: Screen
    errors: str
    failure: str
    """Why a caller could not play, if so."""
    mistakes: list[str]
    """Everything else that the sysop should mend."""
    score: int | None
    advice: list[str]
    """What the sysop may want to change."""
    heard: bool
    doubt: str
    """Why the trial could not tell whether a caller could play, if so."""
    answer: Screen | None
    """The screen after the keys, if they ended the door."""
    has_hung: bool
    """It answered nothing, not even the hang-up."""

    @property
    def problems(self) -> list[str]:
        """All that went wrong, with the failure that ended the trial first."""
        return [self.failure, *self.mistakes] if self.failure else self.mistakes


async def try_out(program: Program, patience: Patience) -> Trial:
    """Wait for the first screen, type at it, and hang up. Raises Refused if it can't start."""
    settings = program.settings
    call = program.call(HANDLE, None, 1, None)
    with program.node_folder(call) as folder:
        async with Run(program, call, folder, purpose=Purpose.TRIAL) as run:
            watch = _Watch(run, program)
            drew = await watch.until(lambda: bool(run.view.screen.text().strip()), patience.to_draw)
            is_quiet = drew and await watch.falls_quiet(patience)
            status = run.process.status
            screen = run.view.screen.copy()
            errors = run.errors
            prompts = status is None and run.process.errors[-1:] not in (b"", b"\n")
            is_asked = is_quiet and status is None
            heard = is_asked and await watch.hears(patience.to_answer)
            last_status = run.process.status
        if status is not None or not drew:
            screen = run.view.screen
        # DOS's screen is saved only as the run ends.
        if settings.dos or last_status is not None or not drew:
            errors = run.errors
        mistakes = list(_mistakes(settings, run.first_output))
        score = None
        try:
            score = read_score(folder)
        except Refused as problem:
            mistakes.append(f"Its score can't be read: {problem}.")
    if score is not None and not settings.scores:
        mistakes.append("It reports a score, which is kept only with scores = true.")
    failure = _failure(screen, errors, status, patience.to_draw)
    answer = run.view.screen if status is None and last_status is not None else None
    said = "\n".join([screen.text(), answer.text() if answer else "", errors])
    if denied := _CANNOT_WRITE.search(said):
        mistakes.append(f'It can\'t write its files: "{denied[0].strip()}".')
    if answer and (last_status or run.crashed):
        mistakes.append("It fails at the first key.")
    doubt = ""
    if is_asked and not heard:
        doubt = (
            "It draws, but does not answer Enter, Space, X or the other keys that were tried. It "
            "may have hung, or be waiting for a key of its own."
        )
    advice = list(_advice(settings, prompts, run.process.was_forced and heard))
    if run.paused_screen:
        advice.append(
            "It waits for a key on the DOS screen, as PAUSE does, and the board presses Enter. "
            f"That screen said:\n{run.paused_screen}"
        )
    if settings.dos and heard and not (failure or mistakes or doubt):
        errors = ""
    has_hung = run.process.was_forced and not heard
    return Trial(screen, errors, failure, mistakes, score, advice, heard, doubt, answer, has_hung)


@dataclass(frozen=True)
class _Watch:
    """Waits on a run. Every wait ends when the program does."""

    run: Run
    program: Program

    async def until(self, condition: Callable[[], bool], seconds: float) -> bool:
        clock = self.program.clock
        deadline = clock.monotonic() + seconds
        while not condition() and self.run.process.status is None and clock.monotonic() < deadline:
            await clock.sleep(_LOOK_SECONDS)
        return condition()

    async def _writes(self, more_than: int, seconds: float) -> bool:
        enough = self.run.bytes_read + more_than
        return await self.until(lambda: self.run.bytes_read > enough, seconds)

    async def falls_quiet(self, patience: Patience) -> bool:
        clock = self.program.clock
        deadline = clock.monotonic() + patience.to_finish_drawing
        while await self._writes(0, patience.of_quiet):
            if clock.monotonic() > deadline:
                return False
        return True

    async def hears(self, seconds: float) -> bool:
        """Whether any key gets an answer. It then has a moment in which to give up."""
        process = self.run.process
        for key in *_KEYS, *_OTHER_KEYS:
            # A terminal echoes Enter as two bytes, and an escape as ^[.
            typed = self.program.terminal.encode(key)
            echo = len(typed) + typed.count(b"\r") + typed.count(b"\x1b") if process.echoes else 0
            self.run.view.press(key)
            patience = seconds if key in _KEYS else seconds / 4
            if await self._writes(echo, patience) or process.status is not None:
                if key in _KEYS:
                    await self.until(lambda: False, seconds / 4)
                return True
        return False


async def advise(program: Program, trial: Trial, patience: Patience) -> str:
    """After a failure, look for a drop file and I/O mode with which the door does run."""
    settings = program.settings
    if settings.dos and trial.has_hung:
        return (
            "It was still running, and took no notice of the hang-up, so it has hung or waits for "
            f"something. Try fewer cycles, or watch it start with `bbs doors run {program.name}`."
        )
    if settings.dos:
        return (
            f"In the door's own set-up, choose COM1, a FOSSIL driver, and "
            f"{settings.drop_file.upper()} in D:\\. `bbs doors run {program.name}` opens its DOS."
        )
    patience = replace(patience, to_draw=min(patience.to_draw, _SECONDS_FOR_EACH_GUESS))
    for drop_file, link in ((settings.drop_file, Link.PTY), *_LIKELY_SETUPS):
        other = replace(settings, dropfile=drop_file, io=link, stderr="log")
        is_new = (drop_file, link) != (settings.drop_file, settings.link)
        if is_new and not (await try_out(replace(program, settings=other), patience)).failure:
            return f'It does run with dropfile = "{drop_file}" and io = "{link}".'
    is_told = settings.placeholders & {"dropfile", "node_folder"}
    if not is_told and (settings.drop_file is not DropFile.NONE or "drop file" in trial.failure):
        return (
            "Nothing tells it where the drop file is: add {dropfile} or {node_folder} to command."
        )
    return "No other drop file or I/O mode helps. Check its arguments, folder and environment."


def _failure(screen: Screen, errors: str, status: int | None, seconds: float) -> str:
    if _MISSES_DROP_FILE.search(f"{screen.text()}\n{errors}"):
        return "It can't find or read its drop file."
    if status is not None and status < 0:
        return f"It dies at once: {signal.strsignal(-status)}."
    if status is not None:
        return f"It exits at once, with status {status}."
    if not screen.text().strip():
        return f"It draws nothing in {seconds:g} s."
    return ""


def _advice(settings: Settings, prompts: bool, was_forced: bool) -> Iterator[str]:
    if prompts and settings.link is Link.PTY:
        yield 'It seems to prompt on stderr, which callers see only with stderr = "screen".'
    if was_forced:
        yield (
            f"It did not leave within {settings.grace:g} s of the hang-up, and was killed. If it "
            "needs longer, set grace_seconds; if it leaves a lock behind, set cleanup."
        )


def _mistakes(settings: Settings, output: bytes) -> Iterator[str]:
    seems = guess_charset(output)
    # Valid UTF-8 that no PC could draw, such as Greek, also counts as CP437.
    is_garbled = seems is Charset.UTF8 or "\ufffd" in output.decode("utf-8", "replace")[:-1]
    if seems is not settings.encoding and is_garbled:
        yield f'Its output is not in {settings.encoding}: set charset = "{seems}".'
