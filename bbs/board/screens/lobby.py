"""The list of a door's open and running matches."""

from bbs.ansi import Box, Picker, Screen, Theme, clip, panel, wrap
from bbs.board.board import Board
from bbs.board.node import Node
from bbs.board.play.match import HostedMatch, Phase
from bbs.board.screens.page import BACK, page
from bbs.board.screens.watching import watch
from bbs.doors.kit import Door

_LIST, _ABOUT = Box(0, 10, 80, 8), Box(0, 18, 80, 5)
_HINTS = "Up/Down move  Enter join  O open your own  W watch  Q back  ? help"
_HELP = """
{Y}The lobby
{C}Enter{w}  join the chosen match, or go back to your seat in it
{C}O{w}      open one of your own, with your choice of options
{C}W{w}      watch one that is under way
"""


async def pick_match(board: Board, node: Node, door: Door) -> HostedMatch | None:
    """The match to sit down at. A new one is empty, and must be sat at without delay."""
    with page(node, f"{door.title}, in the lobby", _HINTS, _HELP) as screen:
        screen.paste(board.pictures[door.name])
        picker = Picker(0, _LIST.height - 3)
        while True:
            matches = board.lobby.of_door(door.name)
            picker.count = len(matches) + 1
            _draw(screen, node, door, matches, picker)
            if (key := await node.event(1)) is None or picker.press(key):
                continue
            chosen = matches[picker.index] if picker.index < len(matches) else None
            if key.lower() in BACK:
                return None
            if key.lower() == "o" or key == "enter":
                return chosen if chosen and key == "enter" else board.lobby.open(door)
            if key.lower() == "w":
                await _watch(board, node, chosen)


async def _watch(board: Board, node: Node, match: HostedMatch | None) -> None:
    seats = [seat for seat in match.seats if seat.present] if match else []
    if match and seats:
        await watch(board, node, match.feed_of(seats[0]), f"{match.rules.noun} {match.number}")
    else:
        node.notice("There is nothing to watch there yet.")


def _state(match: HostedMatch, node: Node) -> str:
    if match.seat_of(node):
        return "your seat"
    if match.phase is Phase.WAITING:
        return "waiting" if match.has_room else "full"
    return "public" if match.public else "drop in" if match.has_room else "playing"


def _draw(
    screen: Screen, node: Node, door: Door, matches: list[HostedMatch], picker: Picker
) -> None:
    assert door.matches
    inside = panel(screen, _LIST, f"Lobby of {door.title}")
    screen.write(inside.x, inside.y, f"  {'No.':<5}{'State':<11}{'Seats':<7}Players", Theme.LABEL)
    rows = Box(inside.x, inside.y + 1, inside.width, picker.height)
    for offset, index in picker.visible():
        text = f"+    Open a new {door.matches.noun}"
        if index < len(matches):
            match = matches[index]
            seats, names = f"{len(match.seats)}/{match.most_players}", _names(match)
            text = f"{match.number:<5}{_state(match, node):<11}{seats:<7}{clip(names, 50)}"
        picker.draw_row(screen, rows, offset, index, text)
    about = "You are its host: you choose the options, and say when it starts."
    if picker.index < len(matches):
        about = _options(matches[picker.index])
    inside = panel(screen, _ABOUT, "Options")
    for row, line in enumerate(wrap(about, inside.width)[: inside.height]):
        screen.write(inside.x, inside.y + row, line, Theme.TEXT)


def _names(match: HostedMatch) -> str:
    return ", ".join(seat.name for seat in match.seats)


def _options(match: HostedMatch) -> str:
    if match.public:
        return "Anyone can drop in. The sysop sets its rules."
    parts = []
    for option in match.rules.options:
        value = match.options[option.name]
        flags = [name for name, bit in option.flags.items() if int(value) & bit]
        parts.append(f"{option.label}: {value}" + (f" ({', '.join(flags)})" if flags else ""))
    return " · ".join(parts)
