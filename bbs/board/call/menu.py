"""The main menu."""

import logging
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from itertools import islice

from typing_extensions import override

from bbs.board.call import menu_view
from bbs.board.call.direct import follow_link, keep_from_menu
from bbs.board.call.goodbye import goodbye
from bbs.board.call.menu_view import Card, DoorLine, MenuState
from bbs.board.node.keyboard import ToMenu
from bbs.board.pages import Caller, Menu, Node
from bbs.board.pages.signup import sign_up
from bbs.board.play.board import Board
from bbs.board.play.entrance import accept_invitation, enter_door
from bbs.board.services.extensions import Glance, MenuEntry
from bbs.store import StoreError
from bbs.text import Refused
from bbs.ui import Binding, Content, tell

log = logging.getLogger(__name__)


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
    """Runs the menu for the rest of the call. Ctrl+X and disk errors land here."""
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
    lobby = board.lobby
    invitation = lobby.invitations.get(caller)
    if own := lobby.interrupted_match_of(caller.member_id):
        state = "waits for you: the board stopped it" if own.interrupted else "goes on: join it"
        yield "J", f"Your {own.door.title} {own.rules.noun} {state}."
    elif invitation and not invitation.sender.is_muted_by(caller):
        match = invitation.match
        if match in lobby.matches and match.has_room:
            yield "J", f"You are invited to {match.door.title}, {match.rules.noun} {match.number}."
    for notices in board.menu.notices:
        yield from notices(caller)


def activity_feed(board: Board, caller: Caller, most: int) -> list[tuple[str, str]]:
    """A line from each source in turn, up to `most`."""
    lines = (enumerate(islice(source(caller), most)) for source in board.menu.activity)
    turns = sorted((each for source in lines for each in source), key=lambda each: each[0])
    return [line for _, line in turns[:most]]


async def open_entry(board: Board, node: Node, key: str) -> None:
    """What `key` does on the menu, for a page that shows a notice."""
    for entry in _entries(board, node):
        if entry.key == key.lower():
            await entry.open(node)
            return


def _entries(board: Board, node: Node) -> list[MenuEntry]:
    member = node.caller.member
    entries = [
        MenuEntry(_DOOR_KEYS[at : at + 1], door.title, partial(enter_door, board, door=door))
        for at, door in enumerate(board.catalog.doors.values())
    ]
    if not member:
        entries.append(MenuEntry("u", "Sign up", partial(sign_up, board)))
    return [
        *entries,
        *board.menu.entries,
        MenuEntry("g", "Goodbye", partial(goodbye, board)),
        MenuEntry("!", "Sysop" if member and member.sysop else "", partial(_console, board)),
        MenuEntry("j", "", partial(accept_invitation, board)),
    ]


class _MainMenu(Menu[Board]):
    """One list in two columns: the doors, and then the board's pages."""

    activity = "Main menu"
    back = ""

    @override
    def help_pages(self, bindings: Sequence[Binding]) -> Sequence[str]:
        return [_HELP]

    @override
    async def load(self) -> None:
        self._drawn: MenuState | None = None
        self._member = self.node.caller.member
        self._catalogued = self.board.catalog.doors

    @override
    def bindings(self) -> Sequence[Binding]:
        if self._catalogued is not self.board.catalog.doors:
            # The settings have been read again, so anything may look different.
            self._catalogued = self.board.catalog.doors
            self._drawn = None
            return self._list_entries()
        return (self._member is self.node.caller.member and self.declared) or self._list_entries()

    def _list_entries(self) -> list[Binding]:
        board = self.board
        node = self.node
        self._member = self.node.caller.member
        self._doors = len(board.catalog.doors)
        own = _entries(board, node)
        bound = [
            Binding(each.key, each.label, partial(each.open, node), hinted=False) for each in own
        ]
        self.adopt([each for each in bound if each.label])
        self._pages = tuple((each.name, each.label) for each in self.rows[self._doors :])
        return [
            Binding({"up": -1, "down": 1, "left": 0, "right": 0, "tab": 0}, "move", self._move),
            self.choice("enter", "choose"),
            Binding("t", "today", partial(open_entry, board, node, "t"), hinted=board.needs.today),
            Binding("ctrl+g", "sound", node.cycle_sound, button=False),
            *bound,
        ]

    def _move(self, step: int) -> None:
        """A step of 0 goes across to the other column."""
        columns = [range(self._doors), range(self._doors, len(self.rows))]
        here, other = columns if self.picker.index < self._doors else columns[::-1]
        row = self.picker.index - here.start
        column = here if step else other or here
        self.picker.index = column[(min(row, len(column) - 1) + step) % len(column)]

    @override
    def content(self) -> Content:
        return menu_view.content(self._state())

    @override
    def draw(self) -> None:
        keep_from_menu(self.node)
        self.offer_keys()  # That makes the rows too.
        state = self._state()
        menu_view.draw(self.screen, self.board.pictures["menu"], state, self._drawn)
        self._drawn = state
        self.renew_seconds = max(1, state.card.callers / _CALLERS_A_SECOND)

    @override
    def offer_targets(self) -> None:
        if self._drawn:
            menu_view.offer_targets(self.screen, self._drawn, self.picker)

    def _state(self) -> MenuState:
        board = self.board
        node = self.node
        left = node.caller.seconds_left(board.config.board.daily_minutes)
        minutes = None if left is None else left // 60
        glance = board.needs.today.of(node.caller) if board.needs.today else None
        notices = list(waiting(board, node.caller))
        count = len(notices)
        room = max(0, menu_view.NOTICE_ROWS - len(notices))
        return MenuState(
            board.config.board.name,
            board.config.phrases.doormat,
            Card(node.caller.handle, node.number, board.nodes.on_now, minutes, node.sound_mode),
            list(self._door_lines(glance.dailies if glance else {})),
            self._pages,
            notices[: menu_view.NOTICE_ROWS],
            activity_feed(board, node.caller, room) if room else [],
            _summary(glance, count) if glance else None,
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
            elif door.matches and board.lobby.waiting(name):
                status += f", {door.matches.noun} waiting"
            yield DoorLine(
                _DOOR_KEYS[index : index + 1], door.title, door.blurb, status, dailies.get(name)
            )


def _summary(glance: Glance, waiting_count: int) -> str:
    parts = glance.summary, f"{waiting_count} waiting" if waiting_count else ""
    return " · ".join(filter(None, parts))


async def _console(board: Board, node: Node) -> None:
    if not (node.caller.member and node.caller.member.sysop):
        raise Refused("That is for the sysop. C leaves them a comment.")
    if board.config.admits_sysop(node.credentials):
        await board.menu.console(node)
    else:
        await tell(
            node,
            "Sysop",
            f"The console is closed to {node.credentials.transport}. Call again by SSH.",
        )
