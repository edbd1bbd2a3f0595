"""The list of a door's open and running matches."""

from dataclasses import dataclass

from typing_extensions import override

from bbs.ansi import Box
from bbs.board.pages import List, Node
from bbs.board.play.matches.lobby import Lobby
from bbs.board.play.matches.match import HostedMatch, Phase
from bbs.board.play.watching import watch
from bbs.board.services.board import BoardServices
from bbs.doors.kit import Door
from bbs.text import Refused
from bbs.ui import Binding, Column, Content, Paragraph, Picture, Section, TableRow, mentioning

_LIST = Box(0, 10, 80, 8)
_ABOUT = Box(0, 18, 80, 5)
_ART = Box(0, 0, 80, 10)
_OF_YOUR_OWN = "You are its host: you choose the options, and say when it starts."


@dataclass
class LobbyPage(List[BoardServices, HostedMatch | None]):
    """Its last row opens a new match, which is empty and must be sat at without delay."""

    lobby: Lobby
    door: Door
    match: HostedMatch | None = None
    """The one to sit down at, once the page has closed."""
    title = "The lobby"
    renew_seconds = 1
    columns = (
        Column("No.", 4),
        Column("State", 10, spoken=""),
        Column("Seats", 6),
        Column("Players", spoken=""),
    )

    @override
    async def load(self) -> None:
        self.node.display.activity = f"{self.door.title}, in the lobby"

    @override
    def bindings(self) -> list[Binding]:
        match = self.chosen if self.rows else None
        can_join = not match or match.has_room or match.seat_of(self.node)
        join = self.on_row("enter", "join", self._join, "Join it, or go back to your seat in it")
        return [
            self.moves(),
            join._replace(hinted=can_join),
            Binding("o", "open your own", self._join, "Open one, with your choice of options"),
            self.on_row("w", "watch", self._watch, "Watch one that is under way, on a screen"),
        ]

    def _join(self, match: HostedMatch | None = None) -> None:
        self.match = match or self.lobby.open(self.door)
        self.close()

    async def _watch(self, match: HostedMatch | None) -> None:
        if not match or not (seats := [seat for seat in match.seats if seat.present]):
            raise Refused("There is nothing to watch there yet.")
        whom = f"{match.rules.noun} {match.number}"
        await watch(self.board, self.node, match.feed_of(seats[0]), whom)

    @override
    def row(self, item: HostedMatch | None) -> TableRow:
        if item is None:
            assert self.door.matches
            return TableRow(["+", "", "", f"Open a new {self.door.matches.noun}"])
        names = [seat.name for seat in item.seats]
        seats = f"{len(names)}/{item.most_players}"
        players = mentioning(
            ", ".join(names), *(seat.name for seat in item.seats if seat.member_id)
        )
        return TableRow([str(item.number), _state(item, self.node), seats, players])

    @override
    def content(self) -> Content:
        about = _options(self.chosen) if self.chosen else _OF_YOUR_OWN
        return [
            Picture("", self.board.pictures[self.door.name], _ART),
            Section(f"Lobby of {self.door.title}", [self.table()], box=_LIST),
            Section("Options", [Paragraph(about)], box=_ABOUT),
        ]

    @override
    def draw(self) -> None:
        self.adopt([*self.lobby.of_door(self.door.name), None])
        super().draw()


def _state(match: HostedMatch, node: Node) -> str:
    if match.seat_of(node):
        return "your seat"
    if match.interrupted:
        return "stopped"
    if match.phase is Phase.WAITING:
        return "waiting" if match.has_room else "full"
    if match.public:
        return "public"
    if match.has_room:
        return "drop in"
    return "playing"


def _options(match: HostedMatch) -> str:
    if match.public:
        return "Anyone can drop in. The sysop sets its rules."
    parts = []
    for option in match.rules.options:
        value = match.options[option.name]
        flags = [name for name, bit in option.flags.items() if int(value) & bit]
        parts.append(f"{option.label}: {value}" + (f" ({', '.join(flags)})" if flags else ""))
    return " · ".join(parts)
