"""The main menu."""

import logging
from collections.abc import Awaitable, Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import islice
from typing import NamedTuple

from bbs.board.call import menu_view
from bbs.board.call.direct import follow_link, keep_from_menu
from bbs.board.call.goodbye import goodbye
from bbs.board.call.menu_extras import GlanceAtToday, Gossip, Notices
from bbs.board.call.menu_view import Card, DoorLine, MenuState
from bbs.board.node.keyboard import ToMenu
from bbs.board.pages import Binding, Board, Caller, Menu, Node, tell
from bbs.board.pages.signup import sign_up
from bbs.board.play.entrance import accept_invitation, enter_door
from bbs.board.play.matches.lobby import Invitation, Lobby
from bbs.store import StoreError
from bbs.text import Refused

__all__ = ["MenuEntry", "Notices", "Offerings", "gossip", "main_menu", "open_entry", "waiting"]

log = logging.getLogger(__name__)

Opener = Callable[[Board, Node], Awaitable[object]]


class MenuEntry(NamedTuple):
    """One with no label is not listed, and is for a notice to point to."""

    key: str
    label: str
    open: Opener


@dataclass(frozen=True)
class Offerings:
    """What the layers above put on the menu."""

    entries: Sequence[MenuEntry]
    notices: Sequence[Notices]
    console: Opener


_DOOR_KEYS = "123456789"
# An idle menu is renewed each second, and less often in a crowd, where something always changes.
_CALLERS_A_SECOND = 150

_HELP = """
{Y}Finding your way
{w}Press the key beside an entry, or move with the arrows and press {C}Enter{w}.
A door opens on its title screen, where {C}Enter{w} plays at once.
{C}T{w} is Today: the daily challenges, your streak, and all that waits for you.
{C}N{w} opens the news and the board's letters, and {C}E{w} what has happened lately.

{Y}Keys that work everywhere
{C}Ctrl+X{w}  back to this menu; your game is saved, and a match asks first
{C}Ctrl+G{w}  sound: speaker, bell or off
{C}Ctrl+L{w}  draw the screen again
{C}Ctrl+O{w}  forbid or allow onlookers at your games
{C}?{w}       help, wherever you aren't typing

{Y}If your line drops
{w}A member's node waits a few minutes. Call back, by telnet or SSH and on
any terminal, and you are on the very screen that you left.

{Y}Worth knowing
{w}In {C}W{w}ho's on you can watch any game live, or page its player.
In the {C}H{w}iscores, {C}Enter{w} plays a top score back.
{C}Y{w} on a title screen is the daily challenge: one game, one try, for all.
"""


async def main_menu(board: Board, node: Node) -> None:
    menu = _MainMenu(board, node)
    while True:
        try:
            await follow_link(board, node)
            await menu
        except ToMenu:
            pass
        except StoreError as error:
            log.error("the database failed: %s", error)
            node.notice(f"That wasn't saved or loaded: {error.trouble}.")


def waiting(board: Board, caller: Caller) -> Iterator[tuple[str, str]]:
    """What waits for a caller, each with the key that opens it."""
    lobby = board.parts[Lobby]
    match, sender = caller.parts[Invitation].match, caller.parts[Invitation].sender
    if own := lobby.interrupted_match_of(caller.member_id):
        state = "waits for you: the board stopped it" if own.interrupted else "goes on: join it"
        yield "J", f"Your {own.door.title} {own.rules.noun} {state}."
    elif match in lobby.matches and match.has_room and not (sender and sender.is_muted_by(caller)):
        yield "J", f"You are invited to {match.door.title}, {match.rules.noun} {match.number}."
    for notices in board.parts[Offerings].notices:
        yield from notices(board, caller)


def gossip(board: Board, caller: Caller, most: int) -> list[tuple[str, str]]:
    """A line from each source in turn, up to `most`."""
    lines = (enumerate(islice(source(board, caller), most)) for source in board.parts[Gossip])
    turns = sorted((each for source in lines for each in source), key=lambda each: each[0])
    return [line for _, line in turns[:most]]


async def open_entry(board: Board, node: Node, key: str) -> None:
    """What `key` does on the menu, for a page that shows a notice."""
    for entry in _entries(board, node):
        if entry.key == key.lower():
            await entry.open(board, node)
            return


def _entries(board: Board, node: Node) -> list[MenuEntry]:
    doors, member = board.catalog.doors.values(), node.caller.member
    keys = [*_DOOR_KEYS, *[""] * len(doors)]
    return [
        *(MenuEntry(keys[n], d.title, partial(enter_door, door=d)) for n, d in enumerate(doors)),
        *([] if member else [MenuEntry("u", "Sign up", sign_up)]),
        *board.parts[Offerings].entries,
        MenuEntry("g", "Goodbye", goodbye),
        MenuEntry("!", "Sysop" if member and member.sysop else "", _console),
        MenuEntry("j", "", accept_invitation),
    ]


class _MainMenu(Menu[Board]):
    """One list in two columns: the doors, and then the board's pages."""

    activity, back, area = "Main menu", "", menu_view.DOORS

    def help_pages(self, bindings: Sequence[Binding]) -> Sequence[str]:
        return [_HELP]

    async def load(self) -> None:
        self._drawn: MenuState | None = None
        self._member, self._catalogued = self.node.caller.member, self.board.catalog.doors

    def bindings(self) -> Sequence[Binding]:
        if self._catalogued is not self.board.catalog.doors:
            # The settings have been read again, so anything may look different.
            self._catalogued, self._drawn = self.board.catalog.doors, None
            return self._list_entries()
        return (self._member is self.node.caller.member and self.declared) or self._list_entries()

    def _list_entries(self) -> list[Binding]:
        board, node, self._member = self.board, self.node, self.node.caller.member
        self._doors, own = len(board.catalog.doors), _entries(board, node)
        bound = [
            Binding(key, label, partial(open_, board, node), "", False) for key, label, open_ in own
        ]
        self.adopt([each for each in bound if each.label])
        self._pages = tuple((each.name, each.label) for each in self.rows[self._doors :])
        return [
            Binding({"up": -1, "down": 1, "left": 0, "right": 0, "tab": 0}, "move", self._move),
            self.choice("enter", "choose"),
            Binding("t", "today", partial(open_entry, board, node, "t")),
            Binding("ctrl+g", "sound", node.cycle_sound),
            *(each for each in bound if not each.label),
        ]

    def _move(self, step: int) -> None:
        """A step of 0 goes across to the other column."""
        columns = [range(self._doors), range(self._doors, len(self.rows))]
        here, other = columns if self.picker.index < self._doors else columns[::-1]
        row, column = self.picker.index - here.start, here if step else other or here
        self.picker.index = column[(min(row, len(column) - 1) + step) % len(column)]

    def draw(self) -> None:
        keep_from_menu(self.node)
        self.offer_keys()  # That makes the rows too.
        state = self._state()
        menu_view.draw(self.screen, self.board.pictures["menu"], state, self._drawn)
        self._drawn, self.renew_seconds = state, max(1, state.card.callers / _CALLERS_A_SECOND)

    def offer_targets(self) -> None:
        if self._drawn:
            menu_view.offer_targets(self.screen, self._drawn, self.picker)

    def _state(self) -> MenuState:
        board, node = self.board, self.node
        left = node.caller.seconds_left(board.config.board.daily_minutes)
        minutes = None if left is None else left // 60
        glance = board.parts[GlanceAtToday](node.caller)
        notices = list(waiting(board, node.caller))
        count, room = len(notices), max(0, menu_view.DOORMAT_ROWS - len(notices))
        return MenuState(
            board.config.board.name,
            board.config.phrases.doormat,
            Card(node.caller.handle, node.number, board.nodes.on_now, minutes, node.sound_mode),
            list(self._door_lines(glance.dailies)),
            self._pages,
            notices[: menu_view.DOORMAT_ROWS],
            gossip(board, node.caller, room) if room else [],
            " · ".join(filter(None, [glance.summary, f"{count} waiting" if count else ""])),
            chosen_door=self.picker.index if self.picker.index < self._doors else -1,
            chosen_page=max(-1, self.picker.index - self._doors),
        )

    def _door_lines(self, dailies: Mapping[str, tuple[str, bool]]) -> Iterator[DoorLine]:
        board = self.board
        for index, (name, door) in enumerate(board.catalog.doors.items()):
            playing = board.nodes.in_door(name)
            status = f"{playing} in" if playing else ""
            if board.doors.is_closed(door):
                status = "closed"
            elif door.matches and board.parts[Lobby].waiting(name):
                status += f", {door.matches.noun} waiting"
            yield DoorLine(
                _DOOR_KEYS[index : index + 1], door.title, door.blurb, status, dailies.get(name)
            )


async def _console(board: Board, node: Node) -> None:
    if not (node.caller.member and node.caller.member.sysop):
        raise Refused("That is for the sysop. C leaves them a comment.")
    if board.config.admits_sysop(node.credentials):
        await board.parts[Offerings].console(board, node)
    else:
        await tell(
            node,
            "Sysop",
            f"The console is closed to {node.credentials.transport}. Call again by SSH.",
        )
