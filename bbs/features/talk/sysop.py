"""The sysop's list of talk: reported letters, then the chat room and what else was said."""

from functools import partial
from operator import attrgetter
from typing import NamedTuple

import click

from bbs.board.play.board import Board
from bbs.board.services.reach import Speaker
from bbs.features.talk import acts
from bbs.store import Db
from bbs.store.community import chat
from bbs.store.community.chat import ChatLine
from bbs.store.people import messages
from bbs.store.people.messages import Message
from bbs.sysop.admin import (
    MAX_ROWS,
    Act,
    AdminList,
    Confirm,
    ConsoleKey,
    Flag,
    Report,
    Subject,
    numbered,
)
from bbs.sysop.commands import timestamp
from bbs.sysop.lists.bans import BAN
from bbs.sysop.session import ConsoleSession
from bbs.text import ago
from bbs.ui import Column, Handle, Words

_REPORTED = "reported"
_CHAT = "chat"


class _Said(NamedTuple):
    """One row. What isn't stored has no id."""

    at: int
    where: str
    speaker: Speaker
    text: str
    id: int = 0

    @property
    def culprit(self) -> str:
        """A member's handle, or a guest's address."""
        return self.speaker.handle if self.speaker.member_id else self.speaker.address_group


def count_waiting(db: Db) -> int:
    """How many letters have been reported."""
    return len(messages.reported(db))


async def _fetch(session: ConsoleSession) -> list[_Said]:
    reported = []
    for letter in await session.read(messages.reported):
        writer = Speaker(letter.from_id, letter.writer, "")
        text = f"To {letter.reader}: {letter.text}"
        reported.append(_Said(letter.at, _REPORTED, writer, text, letter.id))
    said = []
    for line in await session.read(chat.recent):
        speaker = Speaker(line.user_id, line.handle, line.address_group)
        said.append(_Said(line.at, _CHAT, speaker, line.text, line.id))
    said += [_Said(*line) for line in session.board.chatter.overheard]
    # Of lines said in one second, the later comes first too.
    said.sort(key=attrgetter("at"))
    return [*reported, *said[::-1]][:MAX_ROWS]


def _cells(board: Board, row: _Said) -> list[Words]:
    speaker = Handle(row.speaker.handle) if row.speaker.member_id else row.speaker.handle
    return [ago(board.calendar.now() - row.at), row.where, speaker, row.text]


_REALLY_DELETING = Confirm("Delete what {row.speaker.handle} wrote?")
TALK = AdminList[_Said](
    name="talk",
    about="Moderate the chat room and reported letters.",
    reports=[
        Report[ChatLine](
            about="List the chat room's lines, newest first. Only a guest's has an address.",
            rows=lambda db, setup: reversed(chat.recent(db)),
            fields=("id", "handle", "address", "at", "text"),
            values=lambda setup, line: (
                line.id,
                line.handle,
                line.address_group or None,
                timestamp(line.at),
                line.text,
            ),
        ),
        Report[Message](
            name="reports",
            about="List the letters that their readers have reported.",
            rows=lambda db, setup: messages.reported(db),
            fields=("id", "from", "to", "at", "text"),
            values=lambda setup, letter: (
                letter.id,
                letter.writer,
                letter.reader,
                timestamp(letter.at),
                letter.text,
            ),
        ),
    ],
    actions=[
        Act(
            name="delete",
            about="Delete a line from the chat room.",
            key="d",
            label="delete",
            applies=lambda row: row.where == _CHAT,
            otherwise="That was only on the bottom row, and is not stored.",
            run=acts.delete_line,
            subject=numbered(),
            questions=[_REALLY_DELETING],
        ),
        Act(
            key="d",
            applies=lambda row: row.where == _REPORTED,
            run=partial(acts.settle_report, delete=True),
            subject=numbered(),
            questions=[_REALLY_DELETING],
        ),
        Act(
            name="purge",
            about="Delete a member's chat lines and letters, or those of the guests at an address.",
            key="p",
            label="purge speaker",
            run=acts.purge,
            subject=Subject(
                click.Argument(["who"], metavar="HANDLE_OR_ADDRESS"), attrgetter("culprit")
            ),
            questions=[Confirm("Delete every chat line and letter from {row.culprit}?")],
        ),
        ConsoleKey("x", "ban", lambda session, row: BAN.from_console(session, row.culprit)),
        Act(
            name="settle",
            about="Take a letter off the list of reports.",
            key="k",
            label="keep letter",
            applies=lambda row: row.where == _REPORTED,
            otherwise="That is not a reported letter.",
            run=acts.settle_report,
            subject=numbered(),
            questions=[Flag("--delete", "Delete the letter too.")],
        ),
    ],
    title="Talk",
    columns=(
        Column("When", 8, spoken=""),
        Column("Where", 8, spoken=""),
        Column("From", 14),
        Column("Words", spoken=""),
    ),
    cells=_cells,
    fetch=_fetch,
    detail=lambda board, row: row.text,
    detail_rows=9,
    empty="Nobody has said anything.",
)
