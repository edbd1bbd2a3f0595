"""The console's page of talk: reported letters, then the chat room and what else was said."""

from functools import partial
from typing import NamedTuple

from bbs.ansi import clip
from bbs.board.pages import confirm
from bbs.board.services.reach import Speaker
from bbs.features.talk import acts
from bbs.store import Db
from bbs.store.community import chat
from bbs.store.people import mail
from bbs.sysop.console.bans import ask_and_ban
from bbs.sysop.console.listing import MAX_ROWS, Listing, RowAction
from bbs.sysop.session import ConsoleSession
from bbs.text import Refused, ago, counted

_LETTER, _CHAT = "reported", "chat"


class _Said(NamedTuple):
    """One row. What isn't stored has no id."""

    at: int
    where: str
    speaker: Speaker
    text: str
    id: int = 0

    @property
    def culprit(self) -> str:
        return self.speaker.handle if self.speaker.member_id else self.speaker.address_group


def count_waiting(db: Db) -> int:
    return len(mail.reported(db))


async def _fetch(session: ConsoleSession) -> list[_Said]:
    letters = [
        _Said(x.at, _LETTER, Speaker(x.from_id, x.writer, ""), f"To {x.reader}: {x.text}", x.id)
        for x in await session.read(mail.reported)
    ]
    said = [
        _Said(x.at, _CHAT, Speaker(x.user_id, x.handle, x.address_group), x.text, x.id)
        for x in await session.read(chat.recent)
    ]
    said += [_Said(*line) for line in session.board.chatter.overheard]
    return [*letters, *sorted(said, key=lambda row: row.at)[::-1]][:MAX_ROWS]


async def _delete(session: ConsoleSession, row: _Said) -> None:
    if not row.id:
        raise Refused("That was only on the bottom row, and is not stored.")
    if await confirm(session.node, "Delete", f"Delete what {row.speaker.handle} wrote?"):
        if row.where == _LETTER:
            await session.act(acts.settle_report, row.id, delete=True)
        else:
            await session.act(acts.delete_line, row.id)


async def _dismiss(session: ConsoleSession, row: _Said) -> None:
    if row.where != _LETTER:
        raise Refused("That is not a reported letter.")
    await session.act(acts.settle_report, row.id, delete=False)


async def _purge(session: ConsoleSession, row: _Said) -> None:
    question = f"Delete every chat line and letter from {row.culprit}?"
    if await confirm(session.node, "Purge", question):
        count = await session.act(acts.purge, row.culprit)
        session.node.notice(f"Deleted {counted(count, 'message')}.")


async def moderate(session: ConsoleSession) -> None:
    def describe(row: _Said) -> str:
        when = ago(session.calendar.now() - row.at)
        return f"{when:<9}{row.where:<9}{clip(row.speaker.handle, 14):<15}{row.text}"

    await Listing(
        session,
        session.node,
        title="Talk",
        columns=f"{'When':<9}{'Where':<9}{'From':<15}Words",
        fetch=partial(_fetch, session),
        describe=describe,
        detail=lambda row: " ".join(row.text.split()),
        detail_rows=9,
        actions=[
            RowAction("d", "delete", partial(_delete, session)),
            RowAction("p", "purge speaker", partial(_purge, session)),
            RowAction("x", "ban", lambda row: ask_and_ban(session, row.culprit)),
            RowAction("k", "keep letter", partial(_dismiss, session)),
        ],
        empty="Nobody has said anything.",
    )
