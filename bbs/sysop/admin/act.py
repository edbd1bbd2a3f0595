"""Something that a sysop does to one row: by a key in the console, or by a command."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from operator import attrgetter
from typing import Any, NamedTuple

import click

from bbs.store import Db
from bbs.sysop.actor import Setup
from bbs.sysop.admin.questions import Question
from bbs.sysop.commands import NUMBER, Command, CommandContext, plain
from bbs.sysop.session import ConsoleSession


class Subject(NamedTuple):
    """How the thing that is acted on is named: to a command, and by a row of the console."""

    argument: click.Argument
    of_row: Callable[[Any], object]
    prepare: Callable[[Setup, Any], object] = lambda setup, named: named
    """Turns either name into what the act takes. Slow work goes here, outside the transaction."""


def numbered() -> Subject:
    """For rows that have an `id`."""
    return Subject(click.Argument(["number"], metavar="ID", type=NUMBER), attrgetter("id"))


@dataclass(frozen=True, kw_only=True)
class Act:
    """With no `name` it has no command, and with no `key` it is not in the console."""

    name: str = ""
    about: str = ""
    key: str = ""
    label: str = ""
    run: Callable[..., str]
    """One transaction: takes the database, the actor, the subject and the questions' answers.

    It returns a sentence on what was done, or raises Refused.
    """
    subject: Subject
    questions: Sequence[Question] = ()
    check: Callable[[Db, Any], object] | None = None
    """Given the subject, raises Refused before anything is asked in vain."""
    applies: Callable[[Any], bool] = lambda row: True
    """Acts may share a key, which then runs the first that applies to the row."""
    otherwise: str = ""
    """What the sysop is told if none does."""

    def command(self) -> click.Command:
        """The act as `bbs GROUP NAME`."""
        own = [each for question in self.questions for each in question.parameters]
        parameters = [self.subject.argument, *own]
        return Command(self.name, params=parameters, help=self.about, callback=self._from_command)

    async def from_console(self, session: ConsoleSession, row: object) -> None:
        """Ask its questions, and do it to `row`. Raises Cancelled or Refused."""
        subject = self.subject.prepare(session.board, self.subject.of_row(row))
        if self.check:
            await session.read(self.check, subject)
        title = (self.label or self.name or "confirm").partition(" ")[0].capitalize()
        answers: list[object] = []
        for question in self.questions:
            answers += await question.from_console(session, title, row)
        session.node.notice(await session.act(self.run, subject, *answers))

    def _from_command(self, context: CommandContext, **given: Any) -> None:
        subject = self.subject.prepare(context, given[self.subject.argument.name or ""])
        if self.check:
            context.database.read(self.check, subject)
        answers = [each for asked in self.questions for each in asked.from_command(subject, given)]
        click.echo(plain(context.act(self.run, subject, *answers)))


class ConsoleKey(NamedTuple):
    """A key that only the console has, such as one that opens another page."""

    key: str
    label: str
    run: Callable[..., Awaitable[object]]
    """Takes the session, and then the chosen row unless `on_row` is false."""
    on_row: bool = True
