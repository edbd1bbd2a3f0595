"""The main menu."""

import asyncio
import logging
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import chain, islice, zip_longest

from typing_extensions import override

from bbs.ansi import Colour, Key
from bbs.board.call import menu_view
from bbs.board.call.direct import follow_link, keep_from_menu
from bbs.board.call.goodbye import goodbye
from bbs.board.call.menu_doors import door_line, recent_doors
from bbs.board.call.menu_finder import DoorFinder
from bbs.board.call.menu_more import SELDOM_USED, open_more
from bbs.board.call.menu_view import Card, DoorLine, MenuState, Today
from bbs.board.node.keyboard import ToMenu
from bbs.board.pages import Caller, Menu, Node
from bbs.board.pages.signup import sign_up
from bbs.board.play.board import Board
from bbs.board.play.door_history import HISTORY
from bbs.board.play.entrance import accept_invitation, enter_door
from bbs.board.services.extensions import MenuEntry
from bbs.board.setup.catalog import Catalog
from bbs.doors.kit import Door
from bbs.store import StoreError
from bbs.text import Refused
from bbs.ui import Binding, Content, HelpPages, Medium, command, tell

log = logging.getLogger(__name__)


_RECENT_IN_FRONT = 4
# An idle menu is renewed each second, and less often in a crowd, where something always changes.
_CALLERS_A_SECOND = 150

_HELP = """
{Y}Finding your way
{w}Press the key beside an entry, or move with the arrows and press {C}Enter{w}.
A door opens on its title screen, where {C}Enter{w} plays at once.
{C}T{w} is Today: the daily challenges, your streak, and all that waits for you.
{C}/{w} lists every door. Type a door's number there, or part of its name.
{C}+{w} has the rest: the pages that are seldom used.

{Y}Keys that work everywhere
{C}Ctrl+X{w}  back to this menu; your game is saved, and a match asks first
{C}Ctrl+G{w}  sound: speaker, bell or off
{C}Ctrl+L{w}  draw the screen again
{C}Ctrl+O{w}  forbid or allow onlookers at your games
{C}?{w}       help, wherever you aren't typing

{Y}If your line drops
{w}A member's node waits a few minutes. Call back, on any terminal
or in a browser, and you are on the very screen that you left.

{Y}Worth knowing
{w}In {C}W{w}ho's on you can watch any game live, or page its player.
{w}In the {C}H{w}iscores, {C}Enter{w} plays a top score back.
{C}Y{w} on a title screen is the daily challenge: one game, one try, for all.
"""
_HELP_IN_HTML = """
{Y}Finding your way
{C}T{w}oday has the daily challenges, your streak, and all that waits for you.

A door opens on its title screen, with its ways to play. The buttons at the
foot of a page act on its outlined row. More has the pages that are seldom used.

{Y}The bar at the top
{C}Back{w}  leaves a page, as your browser's Back does
{C}Help{w}  explains the page or the game that you are in
{C}Menu{w}  comes back here; your game is saved, and a match asks first
{C}≡{w}     has the sound, the 80 columns, and a page's rarer acts

{Y}If your line drops
{w}A member's node waits a few minutes. Come back, on this or any terminal, and
you are on the very screen that you left.

{Y}Worth knowing
{w}In {C}W{w}ho's on you can watch any game live, or page its player.

{w}In the {C}H{w}iscores, a score that is marked ► can be played back.
"""
_HELP_IN_LINES = """
{Y}Finding your way
{w}Type the key or the name of an entry, and press Enter. A door opens on its
title screen, where an empty line plays at once, and Y is the daily challenge.

{C}T{w} is Today: the daily challenges, your streak, and all that waits for you.

A page is told once, and after that only its changes. A number opens a row
of a list. Put a key after the number to do something else to that row.

{Y}Words that work everywhere
{C}look{w}  gives the whole page again
{C}back{w}  leaves a page
{C}menu{w}  comes back here; your game is saved, and a match asks first
{C}?{w}     lists all that can be typed

Where you are asked for some text, put a slash before a word, as in /back.

{Y}If your line drops
{w}A member's node waits a few minutes. Call back, on any terminal
or in a browser, and you are on the very page that you left.
"""
_ENTRY_IN_HELP = re.compile(r"\{C\}([THW])\{w\}")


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
        has_level = board.doors.has_level(caller.member, match.door.name)
        if match in lobby.matches and match.has_room and has_level:
            yield "J", f"You are invited to {match.door.title}, {match.rules.noun} {match.number}."
    lines = [line for notices in board.menu.notices for line in notices(caller)]
    yield from _not_hidden(board, lines)


def _not_hidden(board: Board, lines: Iterable[tuple[str, str]]) -> Iterable[tuple[str, str]]:
    """A hidden entry's key does nothing, or opens a door."""
    hidden = board.config.menu.hidden
    return (line for line in lines if line[0].lower() not in hidden) if hidden else lines


def _help_without(text: str, hidden: Sequence[str]) -> str:
    """The help, less each line that tells of a hidden entry."""
    lines = []
    for line in text.split("\n"):
        entry = _ENTRY_IN_HELP.search(line)
        if not (entry and entry[1].lower() in hidden):
            lines.append(line)
    return "\n".join(lines)


def activity_feed(board: Board, caller: Caller, most: int) -> list[tuple[str, str]]:
    """A line from each source in turn, up to `most`."""
    sources = [islice(_not_hidden(board, source(caller)), most) for source in board.menu.activity]
    turns = chain.from_iterable(zip_longest(*sources))
    return list(filter(None, turns))[:most]


async def open_entry(board: Board, node: Node, key: str) -> None:
    """What `key` does on the menu, for a page that shows a notice."""
    for entry in _entries(board, node):
        if entry.key == key.lower():
            await entry.open(node)
            return


def _entries(board: Board, node: Node) -> list[MenuEntry]:
    """All the board's own, but those that the sysop has hidden."""
    member = node.caller.member
    # On a closed board it is unlisted, and tells a guest who was sent to it why not.
    label = "" if board.config.board.signups == "closed" else "Sign up"
    entries = [] if member else [MenuEntry("u", label, partial(sign_up, board))]
    entries += [
        *(entry for entry in board.menu.entries if entry.is_on()),
        MenuEntry("!", "Sysop" if member and member.sysop else "", partial(_console, board)),
        MenuEntry("j", "", partial(accept_invitation, board)),
        MenuEntry("g", "Goodbye", partial(goodbye, board)),
    ]
    return [entry for entry in entries if entry.key not in board.config.menu.hidden]


def _front_doors(catalog: Catalog, caller: Caller) -> list[Door]:
    """All of them if they fit. Otherwise the caller's recent ones, and then the first."""
    if len(catalog.shown) <= menu_view.DOOR_ROWS:
        return list(catalog.shown.values())
    recent = recent_doors(catalog, caller)[:_RECENT_IN_FRONT]
    doors = {door.name: door for door in recent}
    for name, door in islice(catalog.shown.items(), menu_view.DOOR_ROWS):
        doors.setdefault(name, door)
    return list(doors.values())[: menu_view.DOOR_ROWS - 1]


class _MainMenu(Menu[Board]):
    """One list: Today, the doors under it, and the board's pages beside them."""

    activity = "Main menu"
    back = ""

    @override
    def help_pages(self, bindings: Sequence[Binding]) -> Sequence[str]:
        hidden = self.board.config.menu.hidden
        others = {Medium.HTML: _HELP_IN_HTML, Medium.LINES: _HELP_IN_LINES}
        return HelpPages(
            [_help_without(_HELP, hidden)],
            {medium: [_help_without(text, hidden)] for medium, text in others.items()},
        )

    @override
    async def load(self) -> None:
        self._drawn: MenuState | None = None
        self._gathered_at = 0.0
        self._has_just_moved = False

    @override
    def bindings(self) -> Sequence[Binding]:
        caller = self.node.caller
        # A reload makes a new table of doors, and then anything may look different.
        version = id(self.board.catalog.shown), caller.member, HISTORY[caller].recent, self.is_lines
        if self.declared and version == self._version:
            return self.declared
        self._version: object = version
        self._shown = self.board.catalog.shown
        self._drawn = None
        return self._list_entries()

    def _list_entries(self) -> list[Binding]:
        board = self.board
        node = self.node
        entries = {entry.key: entry for entry in _entries(board, node)}
        self._doors = _front_doors(board.catalog, node.caller)
        self._has_today = "t" in entries and board.needs.today is not None
        self._has_finder = len(self._doors) < len(self._shown)
        finder = Binding("/ 0", "all doors", self._find_door, hinted=self._has_finder)
        self._all_doors = _line_for_all_doors(board.catalog)
        pages = [self._bound(entry) for entry in _listed(board, entries)]
        self._pages = tuple((each.name, each.label) for each in pages)
        rows = [self._bound(entries["t"])] if self._has_today else []
        rows += map(self._door_binding, self._doors)
        if self._has_finder:
            rows.append(finder)
        self._left_column = len(rows)
        self._adopt_rows([*rows, *pages])
        keys = board.catalog.keys
        by_number = command("door NUMBER", "open a door by its number", self._open_numbered)
        return [
            Binding({"up": -1, "down": 1, "left": 0, "right": 0, "tab": 0}, "move", self._move),
            self.choice("enter", "choose")._replace(hinted=not self.is_lines),
            Binding("t", "today", hinted=self._has_today),
            finder,
            *([by_number] if any(len(keys[door.name]) > 1 for door in self._doors) else []),
            Binding("ctrl+g", "sound", node.cycle_sound, button=False),
            *(self._door_binding(d) for name, d in self._shown.items() if len(keys[name]) == 1),
            *pages,
            *map(self._bound, entries.values()),
        ]

    def _adopt_rows(self, rows: list[Binding]) -> None:
        """The highlight stays on its entry. At first it is on Today, which is for members."""
        names = [(row.keys, row.label) for row in rows]
        if not self.rows:
            self.picker.index = 1 if self._has_today and not self.node.caller.member else 0
        elif (chosen := (self.chosen.keys, self.chosen.label)) in names:
            self.picker.index = names.index(chosen)
        self.adopt(rows)

    def _bound(self, entry: MenuEntry) -> Binding:
        return Binding(entry.key, entry.label, partial(entry.open, self.node), hinted=False)

    def _door_binding(self, door: Door) -> Binding:
        enter = partial(enter_door, self.board, self.node, door)
        return Binding(self.board.catalog.keys[door.name], door.title, enter, hinted=False)

    async def _open_numbered(self, number: str) -> None:
        keys = self.board.catalog.keys
        if not (doors := [door for name, door in self._shown.items() if keys[name] == number]):
            raise Refused("No door has that number.")
        await enter_door(self.board, self.node, doors[0])

    async def _find_door(self) -> None:
        await DoorFinder(self.board, self.node)

    def _move(self, step: int) -> None:
        """A step of 0 goes across to the other column."""
        columns = [range(self._left_column), range(self._left_column, len(self.rows))]
        here, other = columns if self.picker.index < self._left_column else columns[::-1]
        row = self.picker.index - here.start
        column = here if step else other or here
        self.picker.index = column[(min(row, len(column) - 1) + step) % len(column)]
        self._has_just_moved = True

    @override
    def content(self) -> Content:
        return menu_view.content(self._state())

    @override
    def draw(self) -> None:
        keep_from_menu(self.node)
        self.offer_keys()  # That makes the rows too.
        state = self._state_to_draw()
        menu_view.draw(self.screen, self.board.pictures["menu"], state, self._drawn)
        self._drawn = state
        self.renew_seconds = max(1, state.card.callers / _CALLERS_A_SECOND)

    @override
    async def next_key(self) -> Key | None:
        if self.node.plain:
            # Drawing has sent for what the menu fetches behind its back. Lines can't be mended
            # afterwards, so they wait their turn behind those reads.
            await asyncio.sleep(0)
            await self.board.store.read(lambda db: None)
        return await super().next_key()

    @override
    def offer_targets(self) -> None:
        if self._drawn:
            menu_view.offer_targets(self.screen, self._drawn, self.picker)

    def _state_to_draw(self) -> MenuState:
        """An arrow changes only the highlight, so the rest waits until it is due for renewal."""
        now = self.board.clock.monotonic()
        has_just_moved = self._has_just_moved
        self._has_just_moved = False
        if self._drawn and has_just_moved and now - self._gathered_at < self.renew_seconds:
            return self._drawn._replace(chosen=self.picker.index)
        self._gathered_at = now
        return self._state()

    def _state(self) -> MenuState:
        board = self.board
        node = self.node
        left = node.caller.seconds_left(board.config.board.daily_minutes)
        minutes = None if left is None else left // 60
        today = board.needs.today
        glance = today.of(node.caller) if today and self._has_today else None
        notices = list(waiting(board, node.caller))
        room = max(0, menu_view.NOTICE_ROWS - len(notices))
        return MenuState(
            board_name=board.config.board.name,
            notices_title=board.config.phrases.doormat,
            card=Card(
                node.caller.handle, node.number, board.nodes.on_now, minutes, node.sound_mode
            ),
            today=Today(glance.summary, len(notices)) if glance else None,
            doors=list(self._door_lines(glance.dailies if glance else {})),
            pages=self._pages,
            notices=notices[: menu_view.NOTICE_ROWS],
            activity_feed=activity_feed(board, node.caller, room) if room else [],
            chosen=self.picker.index,
        )

    def _door_lines(self, dailies: Mapping[str, tuple[str, bool]]) -> Iterator[DoorLine]:
        caller = self.node.caller
        recent = HISTORY[caller].recent if self._has_finder else ()
        for door in self._doors:
            line = door_line(self.board, caller, door, dailies)
            yield line._replace(aside="recent") if door.name in recent else line
        if self._has_finder:
            yield self._all_doors


def _listed(board: Board, entries: Mapping[str, MenuEntry]) -> list[MenuEntry]:
    """The column of the board's pages, with one entry in place of the seldom used."""
    listed = [each for key, each in entries.items() if each.label and key not in SELDOM_USED]
    if seldom_used := [entries[key] for key in SELDOM_USED if key in entries]:
        listed.insert(-1, MenuEntry("+", "More", partial(open_more, board, seldom_used)))
    return listed


def _line_for_all_doors(catalog: Catalog) -> DoorLine:
    blurb = "By section, number or name" if len(catalog.sections()) > 1 else "By number or name"
    return DoorLine("/", f"All {len(catalog.shown)} doors", blurb, Colour.GREY, aside="find one")


async def _console(board: Board, node: Node) -> None:
    if node.credentials.is_remembered:
        raise Refused("That is for the sysop, who must log in with their password: see /login.")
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
