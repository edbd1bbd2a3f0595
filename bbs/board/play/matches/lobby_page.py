"""The list of a door's open and running matches."""

from dataclasses import dataclass

from bbs.ansi import Box, Theme, clip, panel, wrap
from bbs.board.pages import Binding, Board, List, Node
from bbs.board.play.matches.lobby import Lobby
from bbs.board.play.matches.match import HostedMatch, Phase
from bbs.board.play.watching import watch
from bbs.doors.kit import Door
from bbs.text import Refused

_LIST, _ABOUT = Box(0, 10, 80, 8), Box(0, 18, 80, 5)
_OF_YOUR_OWN = "You are its host: you choose the options, and say when it starts."


@dataclass
class LobbyPage(List[Board, HostedMatch | None]):
    """Its last row opens a new match, which is empty and must be sat at without delay."""

    door: Door
    match: HostedMatch | None = None
    """The one to sit down at, once the page has closed."""
    title, area, renew_seconds = "The lobby", Box(2, 12, 76, 5), 1

    async def load(self) -> None:
        self.node.display.activity = f"{self.door.title}, in the lobby"
        self.screen.paste(self.board.pictures[self.door.name])

    def bindings(self) -> list[Binding]:
        match = self.chosen if self.rows else None
        can_join = not match or match.has_room or match.seat_of(self.node)
        join = self.on_row("enter", "join", self._join, "Join it, or go back to your seat in it")
        return [
            self.moves(),
            join._replace(hinted=can_join),
            Binding("o", "open your own", self._join, "Open one, with your choice of options"),
            self.on_row("w", "watch", self._watch, "Watch one that is under way"),
        ]

    def _join(self, match: HostedMatch | None = None) -> None:
        self.match = match or self.board.parts[Lobby].open(self.door)
        self.close()

    async def _watch(self, match: HostedMatch | None) -> None:
        if not match or not (seats := [seat for seat in match.seats if seat.present]):
            raise Refused("There is nothing to watch there yet.")
        whom = f"{match.rules.noun} {match.number}"
        await watch(self.board, self.node, match.feed_of(seats[0]), whom)

    def line(self, row: HostedMatch | None) -> str:
        if row is None:
            return f"+    Open a new {self.door.matches and self.door.matches.noun}"
        seats, names = f"{len(row.seats)}/{row.most_players}", (seat.name for seat in row.seats)
        return f"{row.number:<5}{_state(row, self.node):<11}{seats:<7}{clip(', '.join(names), 50)}"

    def draw(self) -> None:
        screen = self.screen
        self.adopt([*self.board.parts[Lobby].of_door(self.door.name), None])
        x, y, width, _ = panel(screen, _LIST, f"Lobby of {self.door.title}")
        screen.write(x, y, f"  {'No.':<5}{'State':<11}{'Seats':<7}Players", Theme.LABEL)
        self.draw_rows()
        x, y, width, height = panel(screen, _ABOUT, "Options")
        about = _options(self.chosen) if self.chosen else _OF_YOUR_OWN
        for row, line in enumerate(wrap(about, width)[:height]):
            screen.write(x, y + row, line, Theme.TEXT)


def _state(match: HostedMatch, node: Node) -> str:
    if match.seat_of(node):
        return "your seat"
    if match.interrupted:
        return "stopped"
    if match.phase is Phase.WAITING:
        return "waiting" if match.has_room else "full"
    return "public" if match.public else "drop in" if match.has_room else "playing"


def _options(match: HostedMatch) -> str:
    if match.public:
        return "Anyone can drop in. The sysop sets its rules."
    parts = []
    for option in match.rules.options:
        value = match.options[option.name]
        flags = [name for name, bit in option.flags.items() if int(value) & bit]
        parts.append(f"{option.label}: {value}" + (f" ({', '.join(flags)})" if flags else ""))
    return " · ".join(parts)
