"""A match before it starts: seats, options, invitations and chat."""

import math

from bbs.ansi import Box, Colour, Key, Picker, Screen, TextField, Theme, clip, panel
from bbs.board.board import Board
from bbs.board.chatter import LONGEST_LINE, has_muted
from bbs.board.node import Node
from bbs.board.play.match import HostedMatch, Phase
from bbs.board.screens.match_options import option_lines
from bbs.board.screens.page import BACK, draw_heading, page
from bbs.doors.kit import Refused, ask, choose

START_SECONDS = 30

_HELP = """
{Y}Before the game
{w}The first caller here is the host. The host's {C}Enter{w} starts the game, with
a computer player if it needs one. With two callers it starts by itself
after 30 seconds.

{C}Up Down{w}     pick an option; the host's {C}Left{w}, {C}Right{w} or {C}Space{w} changes it
{C}C{w}           add a computer player, and {C}X{w} sends one away (the host)
{C}I{w}           invite another caller
{C}T{w}           talk
{C}Q{w}           leave
"""


async def wait_for_start(board: Board, node: Node, match: HostedMatch) -> bool:
    """Whether the match has started. If not, the caller has left."""
    if match.phase is not Phase.WAITING:
        return True
    with page(node, f"{match.door.title}, waiting for players", "", _HELP) as screen:
        room = _Room(board, node, match, screen)
        while match.phase is Phase.WAITING:
            room.draw()
            key = await node.event(1)
            if key is not None and match.phase is Phase.WAITING:
                if key.lower() in BACK and not node.bottom.talk:
                    return False
                try:
                    await room.press(key)
                except Refused as refused:
                    node.notice(str(refused))
                match.wake_callers()
            _count_down(board, match)
    return True


def _count_down(board: Board, match: HostedMatch) -> None:
    now = board.clock.monotonic()
    if match.phase is not Phase.WAITING or sum(bool(node.terminal) for node in match.nodes()) < 2:
        match.starts_at = None
    elif match.starts_at is None:
        match.starts_at = now + START_SECONDS
    elif now >= match.starts_at and match.can_start:
        match.start()


class _Room:
    def __init__(self, board: Board, node: Node, match: HostedMatch, screen: Screen) -> None:
        self._board, self._node, self._match, self._screen = board, node, match, screen
        self._lines = option_lines(match.rules.options)
        self._height = max(8, min(15, len(self._lines) + 3))
        self._picker = Picker(len(self._lines), self._height - 3)
        _count_down(board, match)

    async def press(self, key: Key) -> None:
        node = self._node
        if node.bottom.talk:
            text = node.bottom.type_talk(key)
            if text and self._board.chatter.talk.take(node):
                self._match.chat.append((node, node.caller.handle, text))
        elif key.lower() == "t":
            node.bottom.talk = TextField(LONGEST_LINE)
        elif key.lower() == "i":
            await self._invite()
        elif not self._picker.press(key):
            await self._as_host(key)

    async def _as_host(self, key: Key) -> None:
        match = self._match
        if key.lower() not in ("enter", "c", "x", "left", "right", " ") and not key.isdigit():
            return
        if match.host is not self._node:
            raise Refused("Only the host can do that.")
        if key == "enter":
            if not match.can_start:
                raise Refused(f"It takes {match.rules.fewest_players} players. I invites one.")
            match.start()
        elif key.lower() == "c":
            await self._add_computer()
        elif key.lower() == "x":
            for seat in [seat for seat in match.seats if seat.computer][-1:]:
                match.seats.remove(seat)
        elif self._lines:
            await self._change_option(key)

    async def _change_option(self, key: Key) -> None:
        match, line = self._match, self._lines[self._picker.index]
        if not key.isdigit():
            value = line.turned(match.options, -1 if key == "left" else 1)
        elif numeric := next((line for line in self._lines if line.option.flags), None):
            line, text = numeric, await ask(self._node, numeric.option.label, "Number:", 6, key)
            value = line.typed(text) if text else match.options[line.option.name]
        else:
            return
        options = match.options | {line.option.name: value}
        if len(match.seats) > (most := match.rules.most_players(options)):
            raise Refused(f"{value} is for {most} players at most.")
        if match.phase is Phase.WAITING:
            match.options = options

    async def _add_computer(self) -> None:
        match = self._match
        if not match.rules.computers:
            raise Refused("This game brings in computer players by itself.")
        at = await choose(self._node, "Add a computer", match.rules.computers)
        if at is not None and match.phase is Phase.WAITING:
            if not match.has_room:
                raise Refused(f"The {match.rules.noun} is full.")
            match.add_computer(match.rules.computers[at])

    async def _invite(self) -> None:
        node, match = self._node, self._match
        others = [n for n in self._board.nodes if n.terminal and n not in match.nodes()]
        if not others:
            raise Refused("Nobody else is on just now.")
        names = [f"{n.number:>3} {n.caller.handle:<21}{clip(n.activity, 32)}" for n in others]
        if (at := await choose(node, "Invite", names)) is not None:
            text = f"{node.caller.handle} invites you to {match.door.title}: J on the main menu."
            if self._board.chatter.page(node, others[at], text):
                others[at].caller.invitation = match

    def draw(self) -> None:
        match, screen, hosting = self._match, self._screen, self._match.host is self._node
        draw_heading(screen, f"{match.rules.noun} {match.number}", match.door.title)
        self._draw_seats(hosting)
        self._draw_options()
        inside = panel(screen, Box(0, 3 + self._height, 80, 20 - self._height), "Talk")
        heard = [line for line in match.chat if not has_muted(self._node, line[0])]
        if not heard:
            advice = "Nobody has spoken yet. T says something, and I invites another caller."
            screen.centre(inside.y + inside.height // 2, advice, Theme.LABEL)
        for row, (_, handle, text) in enumerate(heard[-inside.height :]):
            after = screen.write(inside.x, inside.y + row, f"{clip(handle, 17)}: ", Theme.LABEL)
            screen.write(after, inside.y + row, text, Theme.STRONG)
        computers = "C computer  " * bool(match.rules.computers)
        own = f"Enter start  Arrows options  {computers}" if hosting else ""
        self._node.hints = f"{own}I invite  T talk  Q leave  ? help"

    def _draw_seats(self, hosting: bool) -> None:
        match, screen = self._match, self._screen
        title = f"Players, {len(match.seats)} of {match.most_players}"
        inside = panel(screen, Box(0, 3, 36, self._height), title)
        for row in range(min(match.most_players, inside.height - 1)):
            y = inside.y + row
            if row >= len(match.seats):
                screen.write(inside.x, y, "· an empty seat", Theme.FAINT)
                continue
            seat = match.seats[row]
            role = "computer" if seat.computer else "host" * (seat.node is match.host)
            screen.write(inside.x, y, "■" if seat.computer else "☻", Colour(9 + row % 6))
            screen.write(inside.x + 2, y, clip(seat.name, 20), Theme.STRONG)
            screen.write(inside.x + inside.width - len(role), y, role, Theme.LABEL)
        status = "Press Enter to start" if hosting else "Waiting for the host"
        if match.starts_at is not None:
            left = max(0, math.ceil(match.starts_at - self._board.clock.monotonic()))
            status = f"Starts in {left} s{', or at Enter' * hosting}"
        screen.write(
            inside.x, inside.y + inside.height - 1, status.center(inside.width), Theme.FIELD
        )

    def _draw_options(self) -> None:
        inside = panel(self._screen, Box(36, 3, 44, self._height), "Options")
        values = self._match.options
        for offset, index in self._picker.visible():
            line = self._lines[index]
            shown = clip(line.shown(values), 20)
            text = f"{clip(line.label(), 36 - len(shown)):<{37 - len(shown)}}{shown}"
            self._picker.draw_row(self._screen, inside, offset, index, text)
        if self._lines:
            note = clip(self._lines[self._picker.index].note(values), inside.width)
            self._screen.write(inside.x, inside.y + inside.height - 1, note, Theme.LABEL)
