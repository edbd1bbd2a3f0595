"""Calls a door as a pretend caller, and explains what went wrong."""

import asyncio
import re
import signal
from collections.abc import Iterator
from dataclasses import dataclass, replace

from bbs.ansi import Screen
from bbs.ansi.art.reader import guess_charset
from bbs.ansi.glyphs import Charset
from bbs.doors.kit import Refused
from bbs.doors.outside.process import first_of
from bbs.doors.outside.program import Program
from bbs.doors.outside.run import Run
from bbs.doors.outside.score_file import read_score
from bbs.doors.outside.settings import DropFile, Link, Settings

HANDLE = "guest#1"
_QUIET_SECONDS = 1.0
_MISSES_DROP_FILE = re.compile(
    r"(?i)^(?=.*(drop ?file|door32\.sys|door\.sys|dorinfo|door information))"
    r"(?=.*\b(can.?t|cannot|could not|couldn.t|unable|no|not|missing|error|invalid)\b).*",
    re.MULTILINE,
)
_LIKELY_SETUPS = (
    (DropFile.DOOR32, Link.PTY),
    (DropFile.DOOR, Link.PTY),
    (DropFile.DORINFO, Link.PTY),
    (DropFile.DOOR32, Link.SOCKET),
)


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

    @property
    def problems(self) -> list[str]:
        return [self.failure, *self.mistakes] if self.failure else self.mistakes


async def try_out(program: Program, seconds: float) -> Trial:
    """Run until the first screen is drawn, or for `seconds`. Raises Refused if it can't start."""
    call, drew = program.call(HANDLE, None, 1, None), asyncio.Event()

    def on_change(screen: Screen, _: object) -> None:
        if screen.text().strip():
            drew.set()

    with program.node_folder(call) as folder:
        async with Run(program, call, folder, on_change) as run:
            exited, drawn = map(asyncio.create_task, (run.process.exited(), drew.wait()))
            if await first_of(exited, drawn, seconds=seconds, clock=program.clock):
                await first_of(exited, seconds=_QUIET_SECONDS, clock=program.clock)
            drawn.cancel()
            exited.cancel()
            status, screen, errors = run.process.status, run.view.screen.copy(), run.errors
        if status is not None:
            screen, errors = run.view.screen, run.errors
        mistakes, score = list(_mistakes(program.settings, run.first_output)), None
        try:
            score = read_score(folder)
        except Refused as problem:
            mistakes.append(f"Its score can't be read: {problem}.")
    if score is not None and not program.settings.scores:
        mistakes.append("It reports a score, which is kept only with scores = true.")
    return Trial(screen, errors, _failure(screen, errors, status, seconds), mistakes, score)


async def advise(program: Program, trial: Trial, seconds: float) -> str:
    """After a failure, look for a drop file and I/O mode with which the door does run."""
    settings = program.settings
    for drop_file, link in ((settings.drop_file, Link.PTY), *_LIKELY_SETUPS):
        other = replace(settings, dropfile=drop_file, io=link)
        is_new = (drop_file, link) != (settings.drop_file, settings.link)
        if is_new and not (await try_out(replace(program, settings=other), seconds)).failure:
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


def _mistakes(settings: Settings, output: bytes) -> Iterator[str]:
    seems = guess_charset(output)
    # Valid UTF-8 that no PC could draw, such as Greek, also counts as CP437.
    is_garbled = seems is Charset.UTF8 or "\ufffd" in output.decode("utf-8", "replace")[:-1]
    if seems is not settings.encoding and is_garbled:
        yield f'Its output is not in {settings.encoding}: set charset = "{seems}".'
