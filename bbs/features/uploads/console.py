"""The review page: what members have uploaded, drawn and played by its own door."""

import logging
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import partial

from bbs.ansi import Key, clip, wrap
from bbs.board.pages import Binding, Page, ask, choose, confirm
from bbs.doors.kit import UploadKind
from bbs.features.uploads import review as queue
from bbs.features.uploads.service import Uploads
from bbs.store import uploads
from bbs.store.games.uploads import Entry, Status
from bbs.sysop.console.listing import MAX_ROWS, Listing, RowAction
from bbs.sysop.session import ConsoleSession
from bbs.text import Refused

log = logging.getLogger(__name__)

_MIN_FRAME_SECONDS = 0.02
_TEXT_WIDTH = 68


async def review(session: ConsoleSession) -> None:
    await Listing(
        session,
        session.node,
        title="Uploads",
        columns=f"{'Title':<30}{'Kind':<8}{'Author':<15}{'Sent':<12}Status",
        fetch=partial(session.read, uploads.for_review, MAX_ROWS),
        describe=partial(_line, session),
        detail=_detail,
        empty="Nobody has uploaded anything yet.",
        actions=[
            RowAction("enter", "watch", partial(_Preview, session, session.node)),
            RowAction("t", "text", partial(_read, session)),
            RowAction("a", "approve", partial(_approve, session)),
            RowAction("x", "reject", partial(_reject, session)),
        ],
    )


def _line(session: ConsoleSession, entry: Entry) -> str:
    what = f"{clip(entry.content.title, 29):<30}{clip(entry.kind, 7):<8}"
    sent = session.calendar.local(entry.at)
    return f"{what}{clip(entry.author, 14):<15}{sent:%Y-%m-%d}  {entry.status}"


def _detail(entry: Entry) -> str:
    rejection = entry.reason and f"Rejected: {entry.reason}"
    lines = f'"{entry.content.title}" by {entry.author}', entry.content.remark, rejection
    return "\n".join(filter(None, lines))


def _kind(session: ConsoleSession, entry: Entry) -> UploadKind:
    if entry.kind not in session.board.parts[Uploads].kinds:
        raise Refused(f"No door on this board takes {entry.kind} any more.")
    return session.board.parts[Uploads].kinds[entry.kind]


async def _approve(session: ConsoleSession, entry: Entry) -> None:
    await session.act(
        queue.approve, session.board.parts[Uploads].shelf(_kind(session, entry)), entry.id
    )
    session.node.notice(f'"{entry.content.title}" is in the game.')


async def _reject(session: ConsoleSession, entry: Entry) -> None:
    kind, node, title = _kind(session, entry), session.node, entry.content.title
    question = f'"{title}" is in the game. Take it out?'
    if entry.status is Status.APPROVED and not await confirm(node, "Reject", question):
        return
    prompt = f'Why is "{title}" rejected? Its author will read this.'
    reason = await ask(node, "Reject", prompt, queue.MAX_REASON_LENGTH, entry.reason)
    if reason is not None:
        await session.act(queue.reject, kind, entry.id, reason)
        node.notice(f'"{title}" is rejected.')


async def _read(session: ConsoleSession, entry: Entry) -> None:
    """Every word of it, since a preview may not show all that callers could download."""
    await choose(session.node, entry.content.title, wrap(entry.content.text, _TEXT_WIDTH))


@dataclass
class _Preview(Page[ConsoleSession]):
    """Plays the door's own preview of an upload."""

    entry: Entry
    paused = False

    async def load(self) -> None:
        self.screen.clear()
        self._frames = _kind(self.board, self.entry).preview(self.entry.content.text, self.screen)
        self._until: float | None = 0.0

    def draw(self) -> None:
        now = self.board.board.clock.monotonic()
        if not self.paused and self._until is not None and now >= self._until:
            try:
                seconds = next(self._frames, None)
            except Exception as fault:
                log.exception("the preview of upload %d failed", self.entry.id)
                noun = _kind(self.board, self.entry).noun
                raise Refused(f"The door could not show this {noun}. See the log.") from fault
            self._until = None if seconds is None else now + max(seconds, _MIN_FRAME_SECONDS)
        self.screen.cursor = None
        self.renew_seconds = 0 if self.paused or self._until is None else self._until - now

    async def next_key(self) -> Key | None:
        with self.node.display.cover(occupied=bool(self.renew_seconds)):
            if self.renew_seconds:
                self.node.life.stir()
            return await super().next_key()

    def bindings(self) -> list[Binding]:
        return [
            Binding("space", "go on" if self.paused else "pause", self._pause),
            Binding("enter", "again", self.load),
            Binding("a", "approve", partial(self._judge, _approve)),
            Binding("x", "reject", partial(self._judge, _reject)),
        ]

    def _pause(self) -> None:
        self.paused = not self.paused

    async def refuse(self, reason: str) -> None:
        raise Refused(reason)

    async def _judge(self, verdict: Callable[[ConsoleSession, Entry], Awaitable[None]]) -> None:
        await verdict(self.board, self.entry)
        self.close()
