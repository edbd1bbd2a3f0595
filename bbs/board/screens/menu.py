"""The main menu."""

import logging
import math
from collections.abc import Iterator
from functools import partial

from bbs.ansi import Key, Screen
from bbs.board.board import Board, Screenful
from bbs.board.bulletins.screens import bulletins
from bbs.board.donations.screens import donations
from bbs.board.node import Node, ToMenu
from bbs.board.play.entrance import accept_invitation, enter_door
from bbs.board.postcards.screens import postcards
from bbs.board.screens import menu_view
from bbs.board.screens.comment import comment
from bbs.board.screens.goodbye import goodbye
from bbs.board.screens.hiscores import hiscores
from bbs.board.screens.menu_view import Card, DoorLine, MenuState
from bbs.board.screens.news import news, open_rivals_table, rivals_letter, unread_letters
from bbs.board.screens.settings import settings
from bbs.board.screens.signup import sign_up
from bbs.board.screens.wall import wall
from bbs.board.screens.who import who
from bbs.doors.kit import Refused, tell
from bbs.store.database import StoreError

log = logging.getLogger(__name__)

_PAGES: dict[str, tuple[str, Screenful]] = {
    "h": ("Hiscores", hiscores),
    "b": ("Bulletins", bulletins),
    "p": ("Postcards", postcards),
    "d": ("Donations", donations),
    "c": ("Comment to sysop", comment),
    "w": ("Who's on", who),
    "o": ("One-liners", wall),
    "s": ("Settings", settings),
    "g": ("Goodbye", goodbye),
}
_FROM_NOTICES: dict[str, Screenful] = {"n": news, "r": open_rivals_table, "j": accept_invitation}
_DOOR_KEYS = "123456789"
# An idle menu is renewed each second, and less often in a crowd, where something always changes.
_CALLERS_A_SECOND = 150

_HELP = """
{Y}Finding your way
{w}Press the key beside an entry, or move with the arrows and press {C}Enter{w}.
A door opens on its title screen, where {C}Enter{w} plays at once.
{C}N{w} opens the news, your letters and this call's pages.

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
    menu = _Menu(board, node)
    while True:
        try:
            await (await menu.choose())(board, node)
        except ToMenu:
            pass
        except Refused as refused:
            node.notice(str(refused))
        except StoreError as error:
            log.error("the database failed: %s", error)
            node.notice(f"That wasn't saved or loaded: {error.trouble}.")


class _Menu:
    def __init__(self, board: Board, node: Node) -> None:
        self._board, self._node = board, node
        self._column = self._row = 0

    async def choose(self) -> Screenful:
        node, drawn = self._node, None
        node.screen, node.overlay, node.help = Screen(), None, [_HELP]
        node.activity = "Main menu"
        node.hints = "Arrows move  Enter choose  Ctrl+G sound  ? help"
        while True:
            state = self._state()
            menu_view.draw(node.screen, self._board.pictures["menu"], state, drawn)
            drawn = state
            key = await node.event(max(1, state.card.callers / _CALLERS_A_SECOND))
            if key is not None and (chosen := self._press(key)):
                return chosen

    def _pages(self) -> dict[str, tuple[str, Screenful]]:
        member = self._node.caller.member
        if member is None:
            return {"u": ("Sign up", sign_up)} | _PAGES
        return _PAGES | {"!": ("Sysop", _console)} if member.sysop else _PAGES

    def _press(self, key: Key) -> Screenful | None:
        doors = [partial(enter_door, door=door) for door in self._board.catalog.doors.values()]
        pages = self._pages()
        columns: list[list[Screenful]] = [[*doors], [screen for _, screen in pages.values()]]
        for column, keys in enumerate([list(_DOOR_KEYS[: len(doors)]), list(pages)]):
            if key.lower() in keys:
                self._column, self._row = column, keys.index(key.lower())
                return columns[column][self._row]
        if key in ("left", "right", "tab") or not doors:
            self._column = 1 - self._column if doors else 1
        count = len(columns[self._column])
        self._row = (min(self._row, count - 1) + (key == "down") - (key == "up")) % count
        if key == "!":
            self._node.notice("That is for the sysop. C leaves them a comment.")
        return (
            columns[self._column][self._row] if key == "enter" else _FROM_NOTICES.get(key.lower())
        )

    def _state(self) -> MenuState:
        board, node = self._board, self._node
        left = board.seconds_left(node)
        minutes = None if left is None else math.ceil(left / 60)
        return MenuState(
            board.config.board.name,
            Card(node.caller.handle, node.number, len(board.nodes), minutes, node.sound_mode),
            list(self._door_lines()),
            tuple((key.upper(), label) for key, (label, _) in self._pages().items()),
            list(self._notices()),
            chosen_door=self._row if self._column == 0 else -1,
            chosen_page=self._row if self._column == 1 else -1,
        )

    def _door_lines(self) -> Iterator[DoorLine]:
        board = self._board
        for index, (name, door) in enumerate(board.catalog.doors.items()):
            playing = board.nodes.in_door(name)
            status = f"{playing} in" if playing else ""
            if board.is_closed(door):
                status = "closed"
            elif door.matches and board.lobby.waiting(name):
                status += f", {door.matches.noun} waiting"
            yield DoorLine(_DOOR_KEYS[index : index + 1], door.title, door.blurb, status)

    def _notices(self) -> Iterator[tuple[str, str]]:
        """What waits for this caller, each with the key that opens it."""
        board, caller = self._board, self._node.caller
        if (match := caller.invitation) and match in board.lobby.matches and match.has_room:
            yield "J", f"You are invited to {match.door.title}, {match.rules.noun} {match.number}."
        if letter := rivals_letter(caller):
            yield "R", letter.text
        if caller.unread_page:
            yield "N", caller.pages[-1].text
        if letters := [letter for letter in unread_letters(caller) if not letter.table]:
            yield "N", letters[-1].text
        if board.news.text and board.news.at != caller.preferences.news_read:
            yield "N", "News: " + board.news.text.partition("\n")[0]
        if board.newest_bulletin not in ("", caller.preferences.bulletin_read):
            yield "B", f"A new bulletin is out, for {board.newest_bulletin}."
        for line in board.one_liners:
            if line.user_id not in caller.muted:
                yield "O", f"{line.handle}: {line.text}"


async def _console(board: Board, node: Node) -> None:
    if board.carries_sysop(node.transport):
        await board.console(board, node)
    else:
        await tell(node, "Sysop", "The console is closed to telnet. Call again by SSH.")
