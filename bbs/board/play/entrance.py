"""A door from the outside: its title screen, and what each key there starts."""

import logging
from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial

from typing_extensions import override

from bbs.ansi import Box, Screen, Theme, clip
from bbs.board.node.caller import PerCaller
from bbs.board.pages import Node, Page
from bbs.board.play.admission import admitted
from bbs.board.play.board import Board
from bbs.board.play.daily import accept_challenge, is_submitted
from bbs.board.play.matches.lobby_page import LobbyPage
from bbs.board.play.matches.match import HostedMatch
from bbs.board.play.matches.seating import DoorCrashed, play_match
from bbs.board.play.results import Result, submit_result
from bbs.board.play.save_slots import SET_ASIDE, SaveSlots
from bbs.board.play.visit import Challenge, NodeVisit
from bbs.doors.kit import Door
from bbs.doors.kit.door import Play
from bbs.store import StoreError
from bbs.store.games.scores import TableKey
from bbs.text import Refused
from bbs.ui import HELP, LEAVE, Binding, Content, Paragraph, Picture, Tone

log = logging.getLogger(__name__)

_ART = Box(0, 0, 80, 22)


class SaveSetAside(Refused):
    """The door crashed on a save, and the next game starts without it."""


DOOR_VISITS = PerCaller(int)
"""How often a caller has come out of a door. Whatever was read before then may be stale."""


async def enter_door(board: Board, node: Node, door: Door) -> None:
    """Opens a door at its title screen, or at once if it is somebody else's program."""
    with _inside(board, node, door):
        entrance = _TitleScreen(board, node, door)
        if door.raw and door.play:
            node.notice("Ctrl+X twice leaves this door.")
            await entrance.play(door.play)
        else:
            await entrance


async def enter_daily(board: Board, node: Node, door: Door) -> None:
    """Opens a door straight at today's challenge."""
    with _inside(board, node, door):
        await _TitleScreen(board, node, door).daily()


async def enter_challenge(
    board: Board, node: Node, door: Door, accept: Callable[[SaveSlots], Awaitable[Challenge]]
) -> None:
    """`accept` spends the try, so it is called only once the door has let the caller in."""
    with _inside(board, node, door):
        slots = await SaveSlots.open(board, node, door.name)
        challenge = await accept(slots)
        await _TitleScreen(board, node, door).play(challenge.play, slots, challenge)


async def enter_game(board: Board, node: Node, door: Door, play: Play) -> None:
    """Opens a door straight at one game."""
    with _inside(board, node, door):
        await _TitleScreen(board, node, door).play(play)


async def accept_invitation(board: Board, node: Node) -> None:
    """Go to the caller's interrupted match, or else to the one that they were invited to."""
    match = board.lobby.interrupted_match_of(node.caller.member_id)
    if not match and (invitation := board.lobby.invitations.pop(node.caller, None)):
        match = invitation.match
    if match:
        with _inside(board, node, match.door):
            await _TitleScreen(board, node, match.door).sit_at(lambda: match)


@contextmanager
def _inside(board: Board, node: Node, door: Door) -> Iterator[None]:
    """Keeps the door's cap, and turns whatever it raises into an apology."""
    try:
        with admitted(board, node, door), node.display.cover(activity=door.title):
            yield
    except (Refused, StoreError):
        raise
    except Exception as error:
        if not isinstance(error, DoorCrashed):
            log.exception("the door %s failed on node %d", door.name, node.number)
        raise Refused(f"Sorry: {door.title} went wrong, and the sysop's log has it.") from None
    finally:
        DOOR_VISITS[node.caller] += 1


@dataclass
class _TitleScreen(Page[Board]):
    """The door's picture, and a key for each way to play."""

    door: Door

    @override
    async def load(self) -> None:
        self.node.play_tune(self.door.tune)

    @override
    def content(self) -> Content:
        art = self.board.pictures[self.door.name]
        return [Picture(self.door.title, art, _ART), Paragraph(self.door.credit, Tone.LABEL)]

    @override
    def draw(self) -> None:
        super().draw()
        self.screen.centre(_ART.height, clip(self.door.credit, 80), Theme.LABEL)

    @override
    def help_pages(self, bindings: Sequence[Binding]) -> Sequence[str]:
        return self.door.help

    @override
    def bindings(self) -> list[Binding]:
        door = self.door
        lobby = self.board.lobby
        quick = partial(self.sit_at, partial(lobby.quick, door, self.node))
        ways = [Binding("enter", "play", partial(self.play, door.play) if door.play else quick)]
        for mode in door.modes:
            play = partial(self.play, mode.play, watchable=mode.watchable)
            ways.append(Binding("space" if mode.key == " " else mode.key.lower(), mode.label, play))
        if door.matches:
            ways.append(Binding("l", "lobby", self._lobby))
        if door.post:
            by_post = partial(self.board.needs.games_by_post.open, self.node, door, self.play)
            ways.append(Binding("p", "by post", by_post))
        ways.append(Binding("y", "daily", self.daily, hinted=door.daily))
        if door.tables:
            ways.append(Binding("h", "hiscores", partial(self._show, TableKey(door.name, ""))))
        return [way._replace(action=partial(self._if_open, way.action)) for way in ways]

    def _if_open(self, action: Callable[[], object] | None) -> object:
        self.board.doors.check_open(self.door)
        return action and action()

    async def _show(self, table: TableKey | None) -> None:
        if table:
            await self.board.needs.scores.open(self.node, table)

    async def play(
        self,
        play: Play,
        slots: SaveSlots | None = None,
        challenge: Challenge | None = None,
        *,
        watchable: bool = True,
    ) -> None:
        board = self.board
        node = self.node
        door = self.door
        slots = slots or await SaveSlots.open(board, node, door.name)
        watchable = watchable and door.watchable
        visit = NodeVisit(board, node, door, slots, challenge, watchable=watchable)
        usual = [HELP._replace(hinted=door.help), LEAVE]
        stage = node.display.cover(
            screen=Screen(),
            overlay=None,
            bindings=() if door.raw else usual,
            help=door.help,
            raw=door.raw,
        )
        try:
            with stage, visit.running():
                await play(visit)
        except (Refused, StoreError):
            raise
        except Exception:
            if not slots.abandon(at_once=not visit.had_input):
                raise
            log.exception("the door %s failed on a saved game", door.name)
            raise SaveSetAside(SET_ASIDE) from None
        finally:
            await slots.shut()
        await self._show(visit.unshown)

    async def sit_at(self, find_match: Callable[[], HostedMatch]) -> None:
        slots = await SaveSlots.open(self.board, self.node, self.door.name)
        await self._play_match(find_match(), slots)

    async def _lobby(self) -> None:
        slots = await SaveSlots.open(self.board, self.node, self.door.name)
        await (lobby := LobbyPage(self.board, self.node, self.board.lobby, self.door))
        if lobby.match:
            await self._play_match(lobby.match, slots)

    async def _play_match(self, match: HostedMatch, slots: SaveSlots) -> None:
        try:
            unshown = await play_match(self.board, self.board.lobby, self.node, match, slots)
        finally:
            await slots.shut()
        await self._show(unshown)

    async def daily(self) -> None:
        board = self.board
        node = self.node
        door = self.door
        if not door.daily:
            raise Refused(f"{door.title} has no daily challenge.")
        slots = await SaveSlots.open(board, node, door.name)
        if not (challenge := await accept_challenge(board, node, door, slots)):
            return
        assert challenge.day
        boards_fault = False
        try:
            with node.display.cover(activity=f"{door.title}, daily challenge"):
                await self.play(challenge.play, slots, challenge)
        except (SaveSetAside, StoreError):
            boards_fault = True
            raise
        finally:
            # With nothing to come back to, the try is over, unless it was the board that broke it.
            is_saved = slots.has_any(challenge.slot_prefix)
            kept = is_saved or is_submitted(board, node, door, challenge.day)
            if not (kept or boards_fault or board.closing):
                key = TableKey(door.name, challenge.table.name, day=challenge.day.isoformat())
                await submit_result(board, node, Result(key, challenge.table, None), slots)
