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


NATIVE, DOS = Patience(30, 10, 1, 2), Patience(90, 120, 3, 5)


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

    @property
    def problems(self) -> list[str]:
        return [self.failure, *self.mistakes] if self.failure else self.mistakes


async def try_out(program: Program, patience: Patience) -> Trial:
    """Wait for the first screen, type at it, and hang up. Raises Refused if it can't start."""
    settings, call = program.settings, program.call(HANDLE, None, 1, None)
    with program.node_folder(call) as folder:
        async with Run(program, call, folder, purpose=Purpose.TRIAL) as run:
            watch = _Watch(run, program)
            drew = await watch.until(lambda: bool(run.view.screen.text().strip()), patience.to_draw)
            is_quiet = drew and await watch.falls_quiet(patience)
            status, screen, errors = run.process.status, run.view.screen.copy(), run.errors
            prompts = status is None and run.process.errors[-1:] not in (b"", b"\n")
            is_asked = is_quiet and status is None
            heard = is_asked and await watch.hears(patience.to_answer)
        if status is not None or not drew:
            screen, errors = run.view.screen, run.errors
        mistakes, score = list(_mistakes(settings, run.first_output)), None
        try:
            score = read_score(folder)
        except Refused as problem:
            mistakes.append(f"Its score can't be read: {problem}.")
    if score is not None and not settings.scores:
        mistakes.append("It reports a score, which is kept only with scores = true.")
    failure = _failure(screen, errors, status, patience.to_draw)
    if is_asked and not (heard or failure):
        mistakes.append("It draws, but does not answer Enter, Space or X.")
    advice = list(_advice(settings, prompts, run.process.was_forced and not failure))
    return Trial(screen, errors, failure, mistakes, score, advice, heard)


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
        for key in _KEYS:
            echo = len("\r\n" if key == "enter" else key) if self.run.process.echoes else 0
            self.run.view.press(key)
            if await self._writes(echo, seconds) or self.run.process.status is not None:
                return True
        return False


async def advise(program: Program, trial: Trial, patience: Patience) -> str:
    """After a failure, look for a drop file and I/O mode with which the door does run."""
    settings = program.settings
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
    if settings.drop_file is not DropFile.NONE and settings.guests is None and not settings.dos:
        yield "If it keeps characters, set guests = false, or guests will inherit each other's."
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
