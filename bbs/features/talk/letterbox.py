"""A member's letters from other members, and those that they sent."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache, partial
from pathlib import Path
from textwrap import shorten

from typing_extensions import override

from bbs.ansi import Box, Colour, Key, Screen, Theme, read_picture, wrap
from bbs.board.pages import Caller, List, Membership, offer_signup
from bbs.board.pages.members import choose_member
from bbs.board.pages.notifications import write_behind
from bbs.board.services.events import Reached
from bbs.features.talk.writing import UNREAD, Needs, fetch_unread, write_message
from bbs.store.people import messages
from bbs.store.people.messages import Message
from bbs.text import Refused, ago
from bbs.ui import (
    BODY,
    Binding,
    Column,
    Content,
    Handle,
    Heading,
    Paragraph,
    Picture,
    Section,
    Styled,
    Subheading,
    TableRow,
    Tone,
    confirm,
    draw_content,
)

_LIST = Box(0, 3, 80, 7)
_SHEET = Box(1, 10, 78, 13)
_PAPER = Colour.BLACK.on(Colour.GREY)
_LINES_TO_A_SIDE = _SHEET.height - 4
_START_LENGTH = 34
_ABOUT = """
Write to any member, on or not. Your letterbox keeps 50 letters, and a new
one pushes out the oldest that you have read. The board's own letters to you
are under N on the main menu.
"""


def notices(caller: Caller) -> Iterator[tuple[str, str]]:
    """Tells a member of their unread letters."""
    unread = [x for x in UNREAD[caller] if x.from_id not in caller.inbox.muted]
    if unread:
        more = f", and {len(unread) - 1} more" if len(unread) > 1 else ""
        yield "L", f"A letter from {unread[0].writer}{more}: {unread[0].text}"


@dataclass
class InboxPage(List[Membership, Message]):
    """The chosen letter lies open under the list, and so counts as read."""

    needs: Needs
    title = "Letters"
    about = _ABOUT
    activity = "Reading letters"
    columns = Column(width=3), Column(width=16), Column(width=9), Column()
    stale_after = (Reached,)
    sent = False
    _turned_to = (0, 0)
    """A letter's id, and the side of it that is showing."""
    _opened = 0
    """The id of the letter that a caller in plain text has asked to hear."""

    @override
    async def load(self) -> None:
        if member_id := self.node.caller.member_id:
            self.adopt(
                await self.board.store.read(
                    messages.sent if self.sent else messages.received, member_id
                )
            )
            await fetch_unread(self.board, self.node)

    @override
    async def reload(self) -> None:
        # The highlight stays on the letter that is being read.
        reading = self.chosen.id if self.rows else None
        await self.load()
        self.picker.index = next((at for at, each in enumerate(self.rows) if each.id == reading), 0)

    @override
    def bindings(self) -> list[Binding]:
        other = "received" if self.sent else "sent"
        always = [Binding("w", "write", self._write), Binding("s", other, self._turn_over)]
        if not self.rows:
            return [*always, Binding("enter", "write", self._write, hinted=False)]
        moves = self.moves()._replace(about="Read another", hinted=False)
        read_on = Binding("space", "read on", self._read_on, "Read on, in a long letter", False)
        read_on = read_on._replace(button=False)
        reading = [moves, *self._reading_in_lines()] if self.is_lines else [moves, read_on]
        if self.sent:
            return [*reading, *always, self.on_row("d", "delete", self._delete)]
        return [
            *reading,
            self.on_row("r enter", "reply", self._reply),
            *always,
            self.on_row("c", "card", self._card, "The card of whoever wrote it"),
            self.on_row("d", "delete", self._delete),
            self.on_row("m", "mute", self._mute, "Mute its writer. They are not told.")._replace(
                hinted=not self.is_html
            ),
            self.on_row("!", "report", self._report, "Show this letter to the sysop")._replace(
                hinted=not self.is_html
            ),
        ]

    def _reading_in_lines(self) -> Iterator[Binding]:
        yield self.on_row("enter", "read", lambda letter: self._open(letter.id))
        if self._shows_letter:
            yield Binding("q esc", "the list", partial(self._open, 0))

    def _open(self, letter_id: int) -> None:
        self._opened = letter_id

    @property
    def _shows_letter(self) -> bool:
        """A listener hears the list first, and then the letter that they ask for."""
        return bool(self.rows) and (not self.is_lines or self.chosen.id == self._opened)

    @override
    async def next_key(self) -> Key | None:
        if self._shows_letter and not self.sent and not (letter := self.chosen).seen:
            self.node.show()
            self.adopt([replace(x, seen=True) if x is letter else x for x in self.rows])
            write_behind(self.board, messages.mark_seen, letter.id)
            unread = UNREAD[self.node.caller]
            unread[:] = [each for each in unread if each.id != letter.id]
        return await super().next_key()

    @property
    def _side(self) -> int:
        message_id, side = self._turned_to
        return side if message_id == self.chosen.id else 0

    def _read_on(self) -> None:
        self._turned_to = self.chosen.id, (self._side + 1) % len(_sides(self.chosen))

    @override
    def offer_targets(self) -> None:
        super().offer_targets()
        self.screen.target(_SHEET, " ")

    async def _turn_over(self) -> None:
        self.sent = not self.sent
        self._opened = 0
        self.picker.index = 0
        await self.load()

    async def _write(self) -> None:
        board = self.board
        node = self.node
        if not node.caller.member:
            await offer_signup(board, node, "Letters are for members.")
        if node.caller.member:
            await write_message(board, node, (await choose_member(board, node, "Write to")).handle)
            await self.load()

    async def _reply(self, letter: Message) -> None:
        await write_message(self.board, self.node, letter.writer)
        await self.load()

    async def _card(self, letter: Message) -> None:
        await self.needs.cards.open(self.node, letter.writer)

    async def _delete(self, letter: Message) -> None:
        if letter.reported and not self.sent:
            raise Refused("You reported that letter, so it stays until the sysop has read it.")
        which = f"to {letter.reader}" if self.sent else f"from {letter.writer}"
        if await confirm(self.node, "Delete", f"Delete this letter {which}? They keep their copy."):
            await self.board.store.write(
                messages.discard, letter.id, self.node.caller.member_id or 0
            )
            await self.load()

    async def _mute(self, letter: Message) -> None:
        await self.board.chatter.set_muted(self.node, letter.from_id, letter.writer, mute=True)
        await self.load()

    async def _report(self, letter: Message) -> None:
        if await confirm(self.node, "Report", f"Show {letter.writer}'s letter to the sysop?"):
            await self.board.store.write(messages.set_reported, letter.id, True)
            self.node.notice("The sysop will see it.")
            await self.load()

    @override
    def row(self, item: Message) -> TableRow:
        who = item.reader if self.sent else item.writer
        mark = "" if item.seen or self.sent else "new"
        when = ago(self.board.calendar.now() - item.at)
        # Cells cut it to their own width.
        start = item.text if self.is_cells else shorten(item.text, _START_LENGTH, placeholder="...")
        return TableRow([Styled(mark, Tone.GOOD), Handle(who), when, start])

    @override
    def content(self) -> Content:
        title = "Sent" if self.sent else "Your letterbox"
        if not self.rows:
            headline = "Nothing yet." if self.node.caller.member else "Letters are for members."
            how = "Write to" if self.is_html else "W writes to"
            advice = f"\n{how} any member. It waits for their next call."
            if not self.node.caller.member:
                advice = "\nSign up, and you can write to any of them."
            empty = [
                Paragraph("\n\n"),
                Picture("", _envelope()),
                Paragraph(f"\n{headline}", Tone.HEADING, centred=True),
                Paragraph(advice, centred=True),
            ]
            return [Heading("Letters"), Section(title, empty, box=BODY)]
        letter = self.chosen
        whose = "From ", Handle(letter.writer), " to ", Handle(letter.reader)
        sheet = [Subheading(whose, self._date()), Paragraph(letter.text, look="typed")]
        if not self.is_lines:
            return [Heading("Letters"), Section("", sheet, look="postcard opened"), self._list()]
        if not self._shows_letter:
            return [Heading("Letters"), self._list()]
        # With a heading of its own it is told whole, whatever it shares with the last.
        heading = Heading(f"Letter {self.picker.index + 1} of {len(self.rows)}")
        return [heading, *sheet, replace(self._list(), on_request=True)]

    def _list(self) -> Section:
        title = "Sent" if self.sent else "Your letterbox"
        return Section(f"{title}: {len(self.rows)}", [self.table()], box=_LIST)

    def _date(self) -> str:
        return f"{self.board.calendar.local(self.chosen.at):%d %B %Y}"

    @override
    def draw(self) -> None:
        if not self.rows:
            super().draw()
            return
        draw_content(self.screen, [Heading("Letters"), self._list()])
        _draw_sheet(self.screen, self.chosen, self._date(), self._side)


def _sides(letter: Message) -> list[list[str]]:
    lines = wrap(letter.text, _SHEET.width - 4)
    return [lines[at : at + _LINES_TO_A_SIDE] for at in range(0, len(lines), _LINES_TO_A_SIDE)]


def _draw_sheet(screen: Screen, letter: Message, date: str, side: int) -> None:
    x, y, width, height = _SHEET
    screen.fill(_SHEET, " ", _PAPER)
    for edge in y, y + height - 1:
        for at in range(width):
            ink = (Colour.RED, Colour.GREY, Colour.BLUE, Colour.GREY)[at // 2 % 4]
            screen.write(x + at, edge, "▀" if edge == y else "▄", ink.on(Colour.GREY))
    blue = Colour.BLUE.on(Colour.GREY)
    screen.write(x + 2, y + 1, f"From {letter.writer} to {letter.reader}", blue)
    screen.write(x + width - 2 - len(date), y + 1, date, blue)
    sides = _sides(letter)
    for row, line in enumerate(sides[side], y + 3):
        screen.write(x + 2, row, line, _PAPER)
    if len(sides) > 1:
        turning = "starts again" if side + 1 == len(sides) else "reads on"
        footer = f" Side {side + 1} of {len(sides)}: Space {turning} "
        screen.write(x + width - 2 - len(footer), y + height - 1, footer, Theme.FIELD)


@cache
def _envelope() -> Screen:
    return read_picture(Path(__file__).with_name("envelope.pic").read_text("utf-8"))
