"""`bbs doors run`, `nightly` and `level`."""

import asyncio
import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager

import click

from bbs.doors.outside import process, programs
from bbs.doors.outside.capabilities import hand_down_no_capabilities
from bbs.doors.outside.chores import MAINTENANCE, copy_bulletin, run_nightly
from bbs.doors.outside.dos.emulator import GAVE_UP, Purpose
from bbs.doors.outside.files.state import InUse
from bbs.doors.outside.program import Program
from bbs.doors.outside.settings import check_dos_line
from bbs.runtime.security_levels import MEMBER_LEVEL
from bbs.store.people import levels
from bbs.sysop.acts import member_called, set_level
from bbs.sysop.commands.context import Command, CommandContext
from bbs.sysop.commands.dos_terminal import check_terminal, run_in_terminal
from bbs.sysop.commands.output import print_rows, with_format
from bbs.text import Refused

_name = click.argument("name", type=str.lower)


def _program(context: CommandContext, name: str) -> Program:
    known = {each.name: each for each in programs(context.catalog.doors.values())}
    if name not in known:
        raise Refused(f"there is no outside door {name}; there are {', '.join(known) or 'none'}")
    return known[name]


@contextmanager
def alone_in(program: Program, reason: str) -> Iterator[None]:
    """Keeps callers out of a door during a `with` block. Refused if one is in it."""
    try:
        with program.state.alone(reason):
            yield
    except InUse as why:
        raise Refused(f"door {program.name} is in use: {why}") from None


@click.command(cls=Command)
@_name
@click.argument("command", nargs=-1)
@click.option("--terminal", is_flag=True, help="Use this terminal, even if there is a display.")
def run(context: CommandContext, name: str, command: tuple[str, ...], terminal: bool) -> None:
    """Run COMMAND on a DOS door's drive C:, or open its prompt. Callers are kept out.

    DOS is in a window if there is a display, and otherwise in this terminal.
    """
    program = _program(context, name)
    lines = [" ".join(command)] if command else []
    if not program.settings.dos:
        raise Refused(f"{name} is not a DOS door; run its programs from your shell")
    for line in lines:
        check_dos_line(line)
    in_terminal = terminal or not _has_display()
    if in_terminal:
        check_terminal()
    call = program.call("sysop", None, 1, None)
    with alone_in(program, "the sysop is working on it"), program.node_folder(call) as folder:
        click.echo(f"{program.working_folder} is C:." + ("" if lines else " EXIT closes DOS."))
        try:
            if in_terminal:
                click.echo("Ctrl+X twice stops DOS. Ctrl+X and a letter is Alt, or a digit F1-F10.")
                asyncio.run(run_in_terminal(program, call, folder, lines))
            else:
                _run_in_window(program.command(call, folder, Purpose.SET_UP, lines))
        finally:
            copy_bulletin(program)


def _has_display() -> bool:
    if sys.platform == "darwin":
        return "SSH_CONNECTION" not in os.environ
    return bool(os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY"))


def _run_in_window(start: process.Command) -> None:
    done = subprocess.run(
        start.words,
        cwd=start.folder,
        env=start.environment,
        capture_output=True,
        check=False,
        preexec_fn=hand_down_no_capabilities,
    )
    said = (done.stdout + done.stderr).decode("utf-8", "replace").strip()
    if done.returncode or GAVE_UP in said:
        raise Refused(f"the emulator failed: {said[-500:]}")


@click.command(cls=Command)
@_name
def nightly(context: CommandContext, name: str) -> None:
    """Run an outside door's nightly command now."""
    program = _program(context, name)
    if not program.settings.nightly:
        raise Refused(f"door {name} has no nightly command")
    with alone_in(program, MAINTENANCE):
        said = asyncio.run(run_nightly(program))
    click.echo(f"{said}\nThe nightly command of {name} has run.".lstrip())


@click.command(cls=Command)
@click.argument("handle", required=False)
@click.argument("level", type=click.IntRange(0, levels.MAX_LEVEL), required=False)
@with_format
def level(context: CommandContext, handle: str | None, level: int | None, form: str | None) -> None:
    """Set or show a member's security level, or list those that aren't 50."""
    if handle and level is not None:
        context.act(set_level, handle, level)
    rows = context.database.read(levels.by_handle)
    if handle:
        handle = context.database.read(member_called, handle).handle
        rows = {handle: rows.get(handle, MEMBER_LEVEL)}
    print_rows(form, ("handle", "level"), rows.items())
