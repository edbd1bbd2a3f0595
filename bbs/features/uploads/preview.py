"""Shows the sysop an upload, drawn and played by its own door."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from typing_extensions import override

from bbs.ansi import Key
from bbs.board.pages import Page
from bbs.doors.kit import UploadKind
from bbs.store.games.uploads import Entry
from bbs.sysop.admin import Act
from bbs.sysop.session import ConsoleSession
from bbs.text import Refused
from bbs.ui import Binding, Content, Handle, Paragraph, Picture
from bbs.ui.plain import lettering_of

log = logging.getLogger(__name__)

_MIN_FRAME_SECONDS = 0.02


@dataclass
class Preview(Page[ConsoleSession]):
    """Plays the door's own preview of an upload."""

    entry: Entry
    kind: UploadKind
    verdicts: Sequence[Act]
    paused = False

    @override
    async def load(self) -> None:
        self.screen.clear()
        self._frames = self.kind.preview(self.entry.content.text, self.screen)
        self._until: float | None = 0.0

    @override
    def content(self) -> Content:
        title = f'"{self.entry.content.title}" by ', Handle(self.entry.author)
        return [Paragraph(title), Picture(lettering_of(self.screen))]

    @override
    def draw(self) -> None:
        now = self.board.board.clock.monotonic()
        if not self.paused and self._until is not None and now >= self._until:
            try:
                seconds = next(self._frames, None)
            except Exception as fault:
                log.exception("the preview of upload %d failed", self.entry.id)
                noun = self.kind.noun
                raise Refused(f"The door could not show this {noun}. See the log.") from fault
            self._until = None if seconds is None else now + max(seconds, _MIN_FRAME_SECONDS)
        self.screen.cursor = None
        self.renew_seconds = 0 if self.paused or self._until is None else self._until - now

    @override
    async def next_key(self) -> Key | None:
        with self.node.display.cover(occupied=bool(self.renew_seconds)):
            if self.renew_seconds:
                self.node.life.stir()
            return await super().next_key()

    @override
    def bindings(self) -> list[Binding]:
        return [
            Binding("space", "go on" if self.paused else "pause", self._pause),
            Binding("enter", "again", self.load),
            *(Binding(act.key, act.label, partial(self._judge, act)) for act in self.verdicts),
        ]

    def _pause(self) -> None:
        self.paused = not self.paused

    @override
    async def refuse(self, reason: str) -> None:
        raise Refused(reason)

    async def _judge(self, verdict: Act) -> None:
        await verdict.from_console(self.board, self.entry)
        self.close()
