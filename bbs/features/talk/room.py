"""The chat room."""

from collections.abc import Awaitable, Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from typing_extensions import override

from bbs.ansi import Key, Pasted, TextField
from bbs.board.node.caller import PerCaller
from bbs.board.pages import Caller, Company, Membership, Node, Page
from bbs.board.services.chatter import CONVERSATION
from bbs.board.services.reach import Speaker
from bbs.features.talk import room_view
from bbs.features.talk.writing import Needs, write_message
from bbs.store.community import chat
from bbs.store.community.chat import ChatLine
from bbs.store.database import as_refusal
from bbs.text import counted
from bbs.ui import (
    Binding,
    Column,
    Content,
    DataTable,
    Field,
    Handle,
    Heading,
    Paragraph,
    Styled,
    TableRow,
    Tone,
    choose,
    draw_heading,
    mentioning,
)
from bbs.ui.content import Cursor
from bbs.ui.lists import RowsOnDemand

MAX_CHAT_LENGTH = 160
_SCROLLS = {"up": -1, "down": 1, "pgup": -10, "pgdn": 10}
_COLUMNS = Column(), Column(), Column()
_ABOUT = """
One room for everybody. Type a line, and Enter says it. The room keeps its
last 300 lines for a month, so those who call later read them too.
Choosing somebody's line offers their card, a letter or muting them.
"""


class Present(dict[Node, None]):
    """Those in the room, in the order that they came."""

    def callers(self) -> list[Caller]:
        """Not those whose line has dropped: a closed tab is no company."""
        return [node.caller for node in self if not node.life.held]

    def wake(self) -> None:
        """Makes everybody in the room draw it again."""
        for node in self:
            node.wake()


_NEWEST_READ = PerCaller(int)
"""The id of the newest line that a caller has seen in this call."""


def _speaker(line: ChatLine) -> Speaker:
    return Speaker(line.user_id, line.handle, line.address_group)


def notices(board: Company, present: Present, caller: Caller) -> Iterator[tuple[str, str]]:
    """Tells a caller who is in the room, or what was said since their last call."""
    if here := [each.handle for each in present.callers()]:
        who = f"{here[0]} is" if len(here) == 1 else f"{counted(len(here), 'caller')} are"
        yield "A", f"{who} in the chat room."
    elif lines := board.cache[chat.recent]:
        last = lines[-1]
        since = caller.usage.last_call_at or 0
        is_news = last.at >= since and last.id > _NEWEST_READ[caller]
        is_own = caller.member and last.user_id == caller.member_id
        if is_news and not is_own and not _speaker(last).is_muted_by(caller):
            yield "A", f"{last.handle}, in the chat room: {last.text}"


async def enter(board: Membership, needs: Needs, present: Present, node: Node) -> None:
    """Be in the room until the caller leaves it."""
    present[node] = None
    present.wake()
    try:
        with node.on_line_change(present.wake):
            await _ChatRoom(board, node, needs, present)
    finally:
        del present[node]
        present.wake()


@dataclass
class _ChatRoom(Page[Membership]):
    """Whatever is typed is text. Up picks a line, and Enter then offers what to do with it."""

    needs: Needs
    present: Present
    title = "The chat room"
    about = _ABOUT
    activity = "In the chat room"
    back = ""
    renew_seconds = 2

    @override
    async def load(self) -> None:
        self._field = TextField(MAX_CHAT_LENGTH)
        self._picked: ChatLine | None = None
        self._listed: list[ChatLine] = []
        """The lines as they were last drawn, which `_cursor` counts."""
        self._cursor = Cursor(0, 1)
        draw_heading(self.screen, "Chat room")

    @override
    def bindings(self) -> list[Binding]:
        scroll = Binding(_SCROLLS, "scroll back", self._scroll, "Choose an earlier or later line")
        ask = Binding("f1", "help", self.node.read_help)
        if not self._picked:
            say = Binding("enter", "say", self._say)
            return [say, scroll, ask, Binding("esc", "leave", self.close)]
        pick = scroll._replace(label="pick")
        if _speaker(self._picked).is_on(self.node):
            return [pick, ask, Binding("esc end enter", "back to typing", self._unpick)]
        return [
            pick,
            Binding("enter", "card, letter or mute", self._offer, "Act on whoever said it"),
            ask,
            Binding("esc end", "back to typing", self._unpick),
        ]

    @override
    async def press(self, key: Key) -> None:
        if isinstance(key, Pasted) and not key.printable:
            # Or each line of a paste would be said.
            key = Key(" ")
        if self._cursor.index != self._place_of_pick():
            # A row has been tapped, or named by its number.
            self._picked = self._listed[self._cursor.index]
            if key != "enter":
                return
            self.offer_keys()
        if not key.printable and any(binding.takes(key) for binding in self.bindings()):
            await super().press(key)
        else:
            self._unpick()
            self._field.press(key)

    @override
    def content(self) -> Content:
        rows = RowsOnDemand(self._listed, self._row)
        said = DataTable(_COLUMNS, rows, "Nobody has spoken yet.", self._cursor, is_log=True)
        handles = [caller.handle for caller in self.present.callers()]
        company = mentioning(f"{len(handles)} here: {', '.join(handles)}", *handles)
        return [
            Heading("Chat room"),
            said,
            Paragraph(company, look="facts"),
            Field("Your line", self._field),
        ]

    def _row(self, line: ChatLine) -> TableRow:
        when = Styled(f"{self.board.calendar.local(line.at):%H:%M}", Tone.LABEL)
        speaker = Handle(line.handle) if line.user_id else line.handle
        return TableRow([when, speaker, line.text])

    @override
    def draw(self) -> None:
        caller = self.node.caller
        lines = self._heard()
        _NEWEST_READ[caller] = lines[-1].id if lines else 0
        self._picked = next((x for x in lines if self._picked and x.id == self._picked.id), None)
        self._listed = list(lines)
        self._cursor.count = len(lines)
        self._cursor.index = self._place_of_pick()
        room_view.draw_lines(self.screen, lines, self._picked, self.board.calendar)
        room_view.draw_company(self.screen, self.present.callers())
        room_view.draw_field(self.screen, self._field, caller)

    def _place_of_pick(self) -> int:
        """With no line picked, it is the place after the last."""
        return self._listed.index(self._picked) if self._picked else len(self._listed)

    def _heard(self) -> list[ChatLine]:
        caller = self.node.caller
        lines = self.board.cache[chat.recent]
        if not (caller.inbox.muted or caller.inbox.muted_guests):
            return lines
        return [line for line in lines if not _speaker(line).is_muted_by(caller)]

    async def _say(self) -> None:
        board = self.board
        text = self._field.text.strip()
        if not (text and board.chatter.allows(self.node, CONVERSATION)):
            return
        speaker = Speaker.of(self.node)
        with as_refusal("That wasn't said"):
            line = await board.store.write(chat.add, *speaker, board.calendar.now(), text)
        self._field.clear()
        self.node.bottom.withdraw_notice()
        # Renewing every copy for each line would cost more than a busy room can spare.
        if line not in (lines := board.cache[chat.recent])[-10:]:
            lines[:] = [*lines, line][-chat.KEPT :]
        self.present.wake()

    def _scroll(self, step: int) -> None:
        lines = self._heard()
        at = len(lines)
        with suppress(ValueError):
            if self._picked:
                at = lines.index(self._picked)
        at = max(0, at + step)
        self._picked = lines[at] if at < len(lines) else None

    def _unpick(self) -> None:
        self._picked = None

    async def _offer(self) -> None:
        assert self._picked
        board = self.board
        node = self.node
        speaker = _speaker(self._picked)
        acts: dict[str, Callable[[], Awaitable[None]]] = {}
        if speaker.member_id:
            acts["See their card"] = partial(self.needs.cards.open, node, speaker.handle)
            acts["Write them a letter"] = partial(write_message, board, node, speaker.handle)
        acts["Mute them"] = partial(board.chatter.toggle_muted, node, speaker)
        if not self.is_cells:
            self._unpick()
        if (at := await choose(node, speaker.handle, list(acts))) is not None:
            await list(acts.values())[at]()
