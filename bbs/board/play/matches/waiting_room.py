"""A match before it starts: seats, options, invitations and chat."""

import math
from dataclasses import dataclass, replace

from typing_extensions import override

from bbs.ansi import Box, Colour, Key, TextField, Theme, clip
from bbs.board.pages import Company, List
from bbs.board.play.matches.lobby import Invitation, Lobby
from bbs.board.play.matches.match import HostedMatch, Phase
from bbs.board.play.matches.options import OptionLine, option_lines
from bbs.board.play.matches.seat import HostedSeat
from bbs.board.services.chatter import MAX_LINE_LENGTH, TALK
from bbs.board.services.reach import Speaker, has_muted
from bbs.text import Refused
from bbs.ui import (
    Binding,
    Column,
    Content,
    DataTable,
    Handle,
    Heading,
    Paragraph,
    Section,
    Styled,
    TableRow,
    Tone,
    ask,
    choose,
    confirm,
)

START_SECONDS = 30
_DIGITS = {digit: digit for digit in "0123456789"}
_PLAYERS = Box(0, 3, 36, 8)
_OPTIONS = Box(36, 3, 44, 8)
"""Both grow with the number of options."""
_ABOUT_INTERRUPTED = """
The board stopped during this game. It goes on as it stood, once all its
members are back. Guests can't come back to it.
"""


def _count_down(board: Company, match: HostedMatch) -> None:
    now = board.calendar.clock.monotonic()
    if match.interrupted:
        if all(seat.is_connected for seat in match.seats if seat.member_id):
            match.start()
    elif match.phase is not Phase.WAITING or sum(bool(n.terminal) for n in match.nodes()) < 2:
        match.starts_at = None
    elif match.starts_at is None:
        match.starts_at = now + START_SECONDS
    elif now >= match.starts_at and match.can_start:
        match.start()


def _role(match: HostedMatch, seat: HostedSeat) -> str:
    if seat.computer:
        return "computer"
    if match.interrupted:
        if seat.is_connected:
            return "here"
        if seat.member_id:
            return "not back"
        return "has left"
    return "host" if seat.node is match.host else ""


def _seat_row(match: HostedMatch, number: int) -> TableRow:
    if number >= len(match.seats):
        return TableRow(["·", "an empty seat", ""], Tone.FAINT)
    seat = match.seats[number]
    face = Styled("■" if seat.computer else "☻", Colour(Colour.BRIGHT_BLUE + number % 6))
    name = Handle(seat.name) if seat.member_id else seat.name
    return TableRow([face, name, Styled(_role(match, seat), Tone.LABEL)], Tone.STRONG)


@dataclass
class WaitingRoom(List[Company, OptionLine]):
    """Its rows are the options. It closes when the match starts, or when the caller leaves."""

    lobby: Lobby
    match: HostedMatch
    title = "Before the game"
    back = "leave"
    renew_seconds = 1
    columns = Column(), Column(right=True)
    about = """
The first caller here is the host, who alone changes the options and seats.
With two callers the game starts by itself after 30 seconds.
"""

    @override
    async def load(self) -> None:
        lines = option_lines(self.match.rules.options)
        self._height = max(8, min(15, len(lines) + 3))
        self.adopt(lines)
        self.picker.key = " "
        if self.match.interrupted:
            self.title = "A stopped game"
            self.about = _ABOUT_INTERRUPTED
        self.node.display.activity = f"{self.match.door.title}, waiting for players"
        _count_down(self.board, self.match)

    @override
    def bindings(self) -> list[Binding]:
        hosting = self.match.host is self.node
        computers = self.match.rules.computers
        if self.match.interrupted:
            about = "Go on now. Whoever is missing can still come back to their seat."
            return [
                Binding("enter", "go on without them", self._go_on_alone, about),
                Binding("t", "talk", self._talk),
            ]
        steps = {"left": -1, "right": 1, "space": 1}
        return [
            Binding("enter", "start", self._start, "Start, with a computer if need be", hosting),
            self.moves()._replace(about="Pick an option", hinted=False),
            Binding(steps, "options", self._turn_option, "Change the chosen option", hosting),
            Binding(_DIGITS, "number", self._type_option, hinted=False),
            Binding("c", "computer", self._add_computer, "Add a computer", hosting and computers),
            Binding("x", "dismiss", self._dismiss, "Send a computer away", hinted=False),
            Binding("i", "invite", self._invite),
            Binding("t", "talk", self._talk),
        ]

    @override
    async def next_key(self) -> Key | None:
        key = await super().next_key() if self.match.phase is Phase.WAITING else None
        _count_down(self.board, self.match)
        self.is_open = self.match.phase is Phase.WAITING
        return key

    @override
    async def press(self, key: Key) -> None:
        node = self.node
        if not node.bottom.talk:
            await super().press(key)
        elif (text := node.bottom.type_talk(key)) and self.board.chatter.allows(node, TALK):
            self.match.chat.append((node, node.caller.handle, text))
            self.board.chatter.overhear(node, "match", text)
        self.match.wake_callers()

    def _talk(self) -> None:
        self.node.bottom.talk = TextField(MAX_LINE_LENGTH)

    def _as_host(self) -> HostedMatch:
        if self.match.host is not self.node:
            raise Refused("Only the host can do that.")
        return self.match

    def _start(self) -> None:
        match = self._as_host()
        if not match.can_start:
            raise Refused(f"It takes {match.rules.fewest_players} players. I invites one.")
        match.start()

    async def _go_on_alone(self) -> None:
        question = "Go on without them? It is rated only if they are all back by the end."
        if await confirm(self.node, "Go on", question) and self.match.interrupted:
            self.match.start()

    def _dismiss(self) -> None:
        for seat in [seat for seat in self._as_host().seats if seat.computer][-1:]:
            self.match.seats.remove(seat)

    def _turn_option(self, step: int) -> None:
        if options := self._as_host().options:
            self._set_option(self.chosen, self.chosen.turned(options, step))

    async def _type_option(self, digit: str) -> None:
        self._as_host()
        line = next((line for line in self.rows if line.option.flags), None)
        if line and (text := await ask(self.node, line.option.label, "Number:", 6, digit)):
            self._set_option(line, line.typed(text))

    def _set_option(self, line: OptionLine, value: str) -> None:
        match = self.match
        options = match.options | {line.option.name: value}
        if len(match.seats) > (most := match.rules.most_players(options)):
            raise Refused(f"{value} is for {most} players at most.")
        if match.phase is Phase.WAITING:
            match.options = options

    async def _add_computer(self) -> None:
        match = self._as_host()
        if not match.rules.computers:
            raise Refused("This game brings in computer players by itself.")
        at = await choose(self.node, "Add a computer", match.rules.computers)
        if at is not None and match.phase is Phase.WAITING:
            if not match.has_room:
                raise Refused(f"The {match.rules.noun} is full.")
            match.add_computer(match.rules.computers[at])

    async def _invite(self) -> None:
        node = self.node
        match = self.match
        others = [n for n in self.board.nodes if n.terminal and n not in match.nodes()]
        if not others:
            raise Refused("Nobody else is on just now.")
        others = [n for n in others if self.board.doors.has_level(n.caller.member, match.door.name)]
        if not others:
            raise Refused("Nobody else who is on has the level for this door.")
        names = [
            f"{n.number:>3} {n.caller.handle:<21}{clip(n.display.activity, 32)}" for n in others
        ]
        if (at := await choose(node, "Invite", names)) is not None:
            text = f"{node.caller.handle} invites you to {match.door.title}"
            if await self.board.chatter.page(node, others[at], text, hint=": J on the main menu."):
                self.lobby.invitations[others[at].caller] = Invitation(match, Speaker.of(node))

    @override
    def content(self) -> Content:
        match = self.match
        return [
            Heading(f"{match.rules.noun} {match.number}", match.door.title),
            self._players(),
            self._options(),
            self._talk_so_far(),
        ]

    @override
    def draw(self) -> None:
        super().draw()
        y = self._height + 1
        self.screen.write(_PLAYERS.x + 2, y, self._wait().center(_PLAYERS.width - 4), Theme.FIELD)

    @override
    def offer_targets(self) -> None:
        if self.picker.area:
            self.picker.target(self.screen, self.picker.area, key=" ")
        self.screen.target(Box(2, self._height + 1, _PLAYERS.width - 4, 1), "enter")

    @override
    def row(self, item: OptionLine) -> TableRow:
        return TableRow([item.label(), item.shown(self.match.options)])

    def _players(self) -> Section:
        match = self.match
        rows = [_seat_row(match, number) for number in range(match.most_players)]
        columns = Column(width=1), Column(), Column(width=8, right=True)
        table = DataTable(columns, rows[: self._height - 3])
        title = f"Players, {len(match.seats)} of {match.most_players}"
        if self.node.plain:
            # One line, so that whoever comes or goes, the caller hears who is there now.
            roles = ((seat.name, _role(match, seat)) for seat in match.seats)
            names = ", ".join(f"{name} ({role})" if role else name for name, role in roles)
            return Section(f"{title}: {names}", [Paragraph(self._wait())])
        return Section(title, [table], self._wait(), _PLAYERS._replace(height=self._height))

    def _wait(self) -> str:
        match = self.match
        is_host = match.host is self.node
        if match.interrupted:
            return "Waiting for the others"
        if match.starts_at is None:
            return "Press Enter to start" if is_host else "Waiting for the host"
        left = max(0, math.ceil(match.starts_at - self.board.calendar.clock.monotonic()))
        return f"Starts in {left} s, or at Enter" if is_host else f"Starts in {left} s"

    def _options(self) -> Section:
        box = _OPTIONS._replace(height=self._height)
        if self.match.interrupted:
            # Nothing is highlighted, since nothing can be changed.
            return Section("Options", [replace(self.table(), cursor=None)], box=box)
        note = self.chosen.note(self.match.options) if self.rows else ""
        return Section("Options", [self.table()], box=box, footer=Styled(note, Tone.LABEL))

    def _talk_so_far(self) -> Section:
        box = Box(0, 3 + self._height, 80, 20 - self._height)
        rows = [
            TableRow([(Styled((Handle(handle), ": "), Tone.LABEL), text)], Tone.STRONG)
            for speaker, handle, text in self.match.chat
            if not has_muted(self.node, speaker)
        ]
        advice = "Nobody has spoken yet. T says something, and I invites another caller."
        if self.match.interrupted:
            advice = "The board stopped during this game. It goes on when its members are back."
        said = DataTable([Column()], rows[2 - box.height :], advice, is_log=True)
        return Section("Talk", [said], box=box)
