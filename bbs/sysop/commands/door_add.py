"""`bbs doors add` and `recipes`."""

import asyncio
import sys
from contextlib import ExitStack, redirect_stdout, suppress
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

import click

from bbs.doors.outside.check.stand_in import NoCopy, on_a_copy
from bbs.doors.outside.program import Program
from bbs.runtime.disk import scratch_folder
from bbs.store import Db, door_states
from bbs.store.games.door_states import DoorState
from bbs.sysop.actor import Actor
from bbs.sysop.commands.context import Command, CommandContext
from bbs.sysop.commands.door_check import UNDECIDED, Verdict, examine, print_screen
from bbs.sysop.commands.output import caution, plain, print_rows, with_format
from bbs.sysop.commands.reload import reload_board
from bbs.sysop.installer.guess import guess, manuals, set_up_programs
from bbs.sysop.installer.installation import SCRATCH, Installation, as_door_name
from bbs.sysop.installer.recipe import Recipe, known_recipes, recipe_called
from bbs.sysop.installer.source import Source, bring_in
from bbs.sysop.installer.steps import Execute, SetUpFailed, Workspace
from bbs.sysop.lock import is_running
from bbs.text import Refused

_MANUALS_NAMED = 3


class _State(StrEnum):
    """What became of a door."""

    OPEN = "open"
    CLOSED = "closed"
    """Added, but the check did not pass."""
    REFUSED = "refused"


class _Outcome(NamedTuple):
    """A row of `--json`."""

    source: str
    state: _State
    name: str | None = None
    recipe: str | None = None
    folder: str | None = None
    problem: str | None = None


@dataclass(frozen=True, kw_only=True)
class _Request:
    """The command's options."""

    recipes: list[Recipe]
    chosen: Recipe | None
    name: str | None
    command: str | None
    seconds: float | None
    keep: bool
    trusted: bool


@click.command(cls=Command)
@click.argument("sources", metavar="SOURCE...", nargs=-1, required=True)
@click.option("--name", help="The door's name, in letters, digits and -.")
@click.option("--recipe", metavar="NAME|FILE", help="Use this recipe, whatever the door seems.")
@click.option("--command", help="What starts the door, in place of a recipe or the guess.")
@click.option("--keep", is_flag=True, help="If it fails the check, add it all the same, closed.")
@click.option("--trusted", is_flag=True, help="No sandbox: it may do all that the board can.")
@click.option(
    "--seconds",
    type=click.FloatRange(0.1, 600),
    help="How long to wait for its first screen. [default: 30, or 90 for DOS]",
)
@with_format
def add(
    context: CommandContext,
    sources: tuple[str, ...],
    name: str | None,
    recipe: str | None,
    command: str | None,
    keep: bool,
    trusted: bool,
    seconds: float | None,
    form: str | None,
) -> None:
    """Install a door from a zip, a folder or an installed program, check it, and reload."""
    _check_options(sources, name, recipe, command)
    # These make a new board's folder, and name a mistake in bbs.toml before any work is done.
    _ = context.database, context.catalog
    known = known_recipes(context.data)
    request = _Request(
        recipes=known,
        chosen=recipe_called(recipe, known) if recipe else None,
        name=name,
        command=command,
        seconds=seconds,
        keep=keep,
        trusted=trusted,
    )
    with redirect_stdout(sys.stderr if form else sys.stdout):
        outcomes = [_add_or_refuse(context, given, request) for given in sources]
        states = {outcome.state for outcome in outcomes}
        if states != {_State.REFUSED}:
            _reload(context)
    if form or len(outcomes) > 1:
        print_rows(form, _Outcome._fields, outcomes)
    if states != {_State.OPEN}:
        raise click.exceptions.Exit(1 if _State.REFUSED in states else UNDECIDED)


def _check_options(
    sources: tuple[str, ...], name: str | None, recipe: str | None, command: str | None
) -> None:
    if name is not None and name.lower() != as_door_name(name):
        raise Refused(f"a name is up to 32 letters, digits and -, such as {as_door_name(name)}")
    if len(sources) > 1 and (name or command):
        raise Refused("--name and --command are for one door at a time")
    if command is not None and (recipe or not command.strip()):
        raise Refused("--command takes what starts the door, and can't go with --recipe")


def _add_or_refuse(context: CommandContext, given: str, request: _Request) -> _Outcome:
    """One door's failure doesn't stop the next."""
    try:
        with scratch_folder(context.data.folder, SCRATCH) as scratch:
            return _add(context, given, request, scratch)
    except Refused as refused:
        problem = str(refused)
    except OSError as error:
        problem = f"{error.filename}: {error.strerror}" if error.filename else str(error)
    click.echo(plain(f"Error: {given} was not added: {problem}"), err=True)
    return _Outcome(given, _State.REFUSED, problem=problem)


def _add(context: CommandContext, given: str, request: _Request, scratch: Path) -> _Outcome:
    source = bring_in(given, scratch)
    recipe = _recipe_for(source, request)
    installation = Installation(
        data=context.data,
        clock=context.clock,
        scratch=scratch,
        files=source.folder,
        name=as_door_name(request.name or recipe.door_name(source)),
        settings=_confined(recipe.table(source), trusted=request.trusted),
    )
    program = installation.program()
    if recipe.path:
        click.echo(plain(f"{given} is {program.settings.title or program.name}."))
    else:
        click.echo(plain(f"No recipe is used for {given}. These settings are a guess:"))
        click.echo(installation.table)
    problem = _prepare(recipe, source, program) or _check(program, request.seconds)
    if problem:
        _say_what_to_try(source, program, is_kept=request.keep)
        if not request.keep:
            raise Refused(problem)
    installation.commit()
    context.act(_note_added, program.name, closed=bool(problem))
    state = _State.CLOSED if problem else _State.OPEN
    click.echo(f"Added {program.name}, {state} to callers. Its files are in {installation.folder}.")
    if advice := recipe.instructions.advice.strip():
        click.echo(advice.replace("{name}", program.name))
    return _Outcome(given, state, program.name, recipe.name, str(installation.folder), problem)


def _recipe_for(source: Source, request: _Request) -> Recipe:
    if request.command:
        return guess(source, request.command)
    fitting = (recipe for recipe in request.recipes if recipe.recognises(source))
    return request.chosen or next(fitting, None) or guess(source)


def _confined(table: dict[str, object], *, trusted: bool) -> dict[str, object]:
    """The command line decides this, and never a recipe."""
    if trusted:
        left_out = ("sandbox", "read_only")
        return {key: table[key] for key in table if key not in left_out} | {"trusted": True}
    return table | {"sandbox": True}


def _prepare(recipe: Recipe, source: Source, program: Program) -> str | None:
    """Takes the recipe's steps. Returns the problem, if a set-up program fails."""
    workspace = Workspace(source.folder, program, source.unpacker)
    for step in recipe.instructions.steps:
        if not step.is_needed(workspace):
            continue
        if isinstance(step, Execute):
            click.echo(f"Running {step.label(program)}, for up to {step.seconds} s...")
        try:
            step.apply(workspace)
        except SetUpFailed as failure:
            print_screen(failure.screen)
            click.echo(f"{failure.errors}\n{failure}.".lstrip())
            return str(failure)
    return None


def _check(program: Program, seconds: float | None) -> str | None:
    """Returns the problem, unless the door passes."""
    click.echo("Trying it as a pretend caller...")
    with ExitStack() as stack:
        # With no copy, the pretend caller is left in a game that nobody has played here yet.
        with suppress(NoCopy):
            program = stack.enter_context(on_a_copy(program))
        verdict = asyncio.run(examine(program, seconds))
    problems = {
        Verdict.FAILS: "it failed the check",
        Verdict.UNDECIDED: "the check couldn't tell whether it works",
    }
    return problems.get(verdict)


def _say_what_to_try(source: Source, program: Program, *, is_kept: bool) -> None:
    name = program.name
    ideas = []
    if texts := [path.name for path in manuals(source)[:_MANUALS_NAMED]]:
        ideas.append(f"Read how it is started, in {', '.join(texts)}.")
    if not is_kept:
        ideas.append("Add it again with --command, to start it in another way.")
        ideas.append("Or add it again with --keep, which adds it closed, and then:")
    if (setups := set_up_programs(source)) and program.settings.dos:
        runs = " or ".join(f"`bbs doors run {name} {each.upper()}`" for each in setups)
        ideas.append(f"Set it up with {runs}.")
    ideas.append(f"Change [doors.{name}] in bbs.toml until `bbs doors check {name}` passes.")
    ideas.append(f"Run `bbs reload` and `bbs doors open {name}`.")
    click.echo("What to try next:")
    for idea in ideas:
        click.echo(plain(f"  - {idea}"))


def _note_added(db: Db, actor: Actor, name: str, *, closed: bool) -> None:
    door_states.put(db, name, DoorState(closed=closed))
    actor.did(db, "add door", name)


def _reload(context: CommandContext) -> None:
    """The doors are added by now, whatever the board says."""
    if not is_running(context.data):
        click.echo("The board is not running. It will have the change when it starts.")
        return
    try:
        reload_board(context)
    except (Refused, OSError) as problem:
        caution([f"the board was not reloaded: {problem}"])


@click.command(cls=Command)
@with_format
def recipes(context: CommandContext, form: str | None) -> None:
    """List the games that `bbs doors add` recognises."""
    rows = (
        (
            recipe.name,
            str(recipe.instructions.door.get("title", "")),
            " ".join(recipe.instructions.files or recipe.instructions.programs),
            recipe.is_shipped,
        )
        for recipe in known_recipes(context.data)
    )
    print_rows(form, ("name", "title", "known_by", "shipped"), rows)
