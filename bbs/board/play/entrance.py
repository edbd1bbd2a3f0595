"""A door from the outside: its title screen, and what each key there starts."""

import logging
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from functools import partial

from bbs.ansi import Box, Screen, Theme, clip
from bbs.board.board import Board
from bbs.board.node import Node
from bbs.board.play.daily import accept_challenge, has_saved_try, is_handed_in
from bbs.board.play.locker import SET_ASIDE, Locker
from bbs.board.play.match import HostedMatch
from bbs.board.play.seating import DoorCrashed, play_match
from bbs.board.play.visit import Challenge, NodeVisit
from bbs.board.screens.hiscores import show_table
from bbs.board.screens.lobby import pick_match
from bbs.board.screens.page import BACK
from bbs.doors.kit import Door, Refused, counted
from bbs.doors.kit.door import Play
from bbs.store import dailies
from bbs.store.database import StoreError
from bbs.store.scores import TableKey

log = logging.getLogger(__name__)

_ART = Box(0, 0, 80, 22)

Choice = tuple[str, Callable[[], Awaitable[None]]]


class SaveSetAside(Refused):
    """The door crashed on a save, and the next game starts without it."""


async def enter_door(board: Board, node: Node, door: Door) -> None:
    with _inside(board, node, door):
        entrance = _Entrance(board, node, door)
        if door.raw and door.play:
            node.notice("Ctrl+X twice leaves this door.")
            await entrance.play(door.play)
        else:
            await entrance.title_screen()


async def accept_invitation(board: Board, node: Node) -> None:
    match, node.caller.invitation = node.caller.invitation, None
    if match:
        with _inside(board, node, match.door):
            await _Entrance(board, node, match.door).sit_at(lambda: match)


@contextmanager
def _inside(board: Board, node: Node, door: Door) -> Iterator[None]:
    """Keeps the door's cap, and turns whatever it raises into an apology."""
    cap = board.door_cap(door.name)
    board.check_open(door)
    if cap and board.nodes.in_door(door.name) >= cap:
        raise Refused(f"{door.title} is in use: it takes {counted(cap, 'caller')} at a time.")
    try:
        with board.nodes.inside(node, door.name), node.doing(door.title):
            yield
    except (Refused, StoreError):
        raise
    except Exception as error:
        if not isinstance(error, DoorCrashed):
            log.exception("the door %s failed on node %d", door.name, node.number)
        raise Refused(f"Sorry: {door.title} went wrong, and the sysop's log has it.") from None


class _Entrance:
    def __init__(self, board: Board, node: Node, door: Door) -> None:
        self._board, self._node, self._door = board, node, door

    async def title_screen(self) -> None:
        node, door = self._node, self._door
        while True:
            choices = self._choices()
            node.screen, node.overlay, node.help = Screen(), None, door.help
            node.screen.paste(self._board.pictures[door.name], part=_ART)
            node.screen.centre(_ART.height, clip(door.credit, 80), Theme.LABEL)
            node.hints = _hints(choices, helpful=bool(door.help))
            while (key := (await node.key()).lower()) not in choices:
                if key in BACK:
                    return
                if key == "y":
                    node.notice(f"{door.title} has no daily challenge.")
            try:
                self._board.check_open(door)
                await choices[key][1]()
            except Refused as refused:
                node.notice(str(refused))

    def _choices(self) -> dict[str, Choice]:
        board, node, door = self._board, self._node, self._door
        choices: dict[str, Choice] = {}
        if door.play:
            choices["enter"] = "play", partial(self.play, door.play)
        else:
            choices["enter"] = "play", partial(self.sit_at, partial(board.lobby.quick, door, node))
        for mode in door.modes:
            choices[mode.key.lower()] = (
                mode.label,
                partial(self.play, mode.play, watchable=mode.watchable),
            )
        if door.matches:
            choices["l"] = "lobby", self._lobby
        if door.daily:
            choices["y"] = "daily", partial(self._daily, door.daily.play)
        if door.tables:
            choices["h"] = "hiscores", partial(show_table, board, node, TableKey(door.name, ""))
        return choices

    async def play(
        self,
        play: Play,
        locker: Locker | None = None,
        challenge: Challenge | None = None,
        *,
        watchable: bool = True,
    ) -> None:
        board, node, door = self._board, self._node, self._door
        locker = locker or await Locker.open(board, node, door.name)
        visit = NodeVisit(board, node, door, locker, challenge)
        node.screen, node.help, node.raw = Screen(), door.help, door.raw
        node.hints = "" if door.raw else "? help  " * bool(door.help) + "Ctrl+X leave"
        try:
            with visit.running(watchable=watchable):
                await play(visit)
        except (Refused, StoreError):
            raise
        except Exception:
            if not locker.abandon(at_once=not visit.had_input):
                raise
            log.exception("the door %s failed on a saved game", door.name)
            raise SaveSetAside(SET_ASIDE) from None
        finally:
            node.overlay, node.raw = None, False
            await locker.shut()
        if visit.unshown:
            await show_table(board, node, visit.unshown)

    async def sit_at(self, find_match: Callable[[], HostedMatch]) -> None:
        locker = await Locker.open(self._board, self._node, self._door.name)
        await self._play_match(find_match(), locker)

    async def _lobby(self) -> None:
        locker = await Locker.open(self._board, self._node, self._door.name)
        if match := await pick_match(self._board, self._node, self._door):
            await self._play_match(match, locker)

    async def _play_match(self, match: HostedMatch, locker: Locker) -> None:
        try:
            unshown = await play_match(self._board, self._node, match, locker)
        finally:
            await locker.shut()
        if unshown:
            await show_table(self._board, self._node, unshown)

    async def _daily(self, play: Play) -> None:
        board, node, door = self._board, self._node, self._door
        locker = await Locker.open(board, node, door.name)
        if not (challenge := await accept_challenge(board, node, door, locker)):
            return
        boards_fault = False
        try:
            with node.doing(f"{door.title}, daily challenge"):
                await self.play(play, locker, challenge)
        except (SaveSetAside, StoreError):
            boards_fault = True
            raise
        finally:
            # With nothing to come back to, the try is over, unless it was the board that broke it.
            kept = has_saved_try(locker, challenge) or is_handed_in(node, door, challenge.day)
            if not (kept or boards_fault or board.closing):
                day = challenge.day.isoformat()
                await board.store.write(dailies.end, day, door.name, node.caller.member_id or 0)


def _hints(choices: dict[str, Choice], *, helpful: bool) -> str:
    entries = [f"{key.capitalize()} {label}" for key, (label, _) in choices.items()]
    hints = "  ".join(entries + ["? help"] * helpful)
    return hints + "  Q back" if len(hints) <= 70 else hints
