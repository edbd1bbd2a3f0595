"""A door from the outside: its title screen, and what each key there starts."""

import logging
from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial

from typing_extensions import override

from bbs.ansi import Screen
from bbs.board.node.caller import PerCaller
from bbs.board.pages import Node, Page
from bbs.board.play import title_view
from bbs.board.play.admission import admitted, check_entry
from bbs.board.play.board import Board
from bbs.board.play.challenge import Challenge
from bbs.board.play.daily import accept_challenge, daily_of, is_submitted
from bbs.board.play.ending import Ending, ShortfallPage
from bbs.board.play.matches.lobby_page import LobbyPage
from bbs.board.play.matches.match import HostedMatch
from bbs.board.play.matches.seating import DoorCrashed, play_match
from bbs.board.play.results import Result, submit_result
from bbs.board.play.save_slots import SET_ASIDE, SaveSlots
from bbs.board.play.title_view import Way
from bbs.board.play.visit import NodeVisit
from bbs.board.services.events import NewDay
from bbs.doors.kit import About, Door
from bbs.doors.kit.door import Play
from bbs.store import StoreError
from bbs.store.games.scores import TableKey
from bbs.text import Refused
from bbs.ui import HELP, LEAVE, Binding, Content, Medium

log = logging.getLogger(__name__)

_RAW_IN_LINES = "Your lines go to the door. /menu leaves it, and ? tells more."
_BY_POST = About("By post", "Against a member, one turn at each call", "days")


class SaveSetAside(Refused):
    """The door crashed on a save, and the next game starts without it."""


DOOR_VISITS = PerCaller(int)
"""How often a caller has come out of a door. Whatever was read before then may be stale."""


async def enter_door(board: Board, node: Node, door: Door) -> None:
    """Opens a door at its title screen, or at once if it is somebody else's program."""
    with _inside(board, node, door):
        entrance = _TitleScreen(board, node, door)
        if door.raw and door.play:
            node.notice(_RAW_IN_LINES if node.plain else "Ctrl+X twice leaves this door.")
            await entrance.play(door.play, needs_screen=door.needs_screen)
        else:
            await entrance


async def enter_daily(board: Board, node: Node, door: Door) -> None:
    """Opens a door straight at today's challenge."""
    with _inside(board, node, door):
        await _TitleScreen(board, node, door).daily()


async def enter_challenge(
    board: Board,
    node: Node,
    door: Door,
    accept: Callable[[SaveSlots], Awaitable[Challenge]],
    *,
    needs_screen: bool,
) -> None:
    """`accept` spends the try, so it is called only once the door has let the caller in."""
    with _inside(board, node, door):
        if needs_screen:
            node.check_screen(door.title)
        slots = await SaveSlots.open(board, node, door.name)
        challenge = await accept(slots)
        entrance = _TitleScreen(board, node, door)
        await entrance.play(challenge.play, slots, challenge, needs_screen=needs_screen)


async def enter_game(
    board: Board, node: Node, door: Door, play: Play, *, watchable: bool = True
) -> None:
    """Opens a door straight at one game."""
    with _inside(board, node, door):
        await _TitleScreen(board, node, door).play(play, watchable=watchable)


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
    stale_after = (NewDay,)
    _about_daily: About | None = None
    _daily_needs_screen = False

    @override
    async def load(self) -> None:
        self.node.play_tune(self.door.tune)
        await self.reload()

    @override
    async def reload(self) -> None:
        if self.door.daily:
            today = self.board.calendar.today().isoformat()
            daily = await self.board.store.read(daily_of, self.door, today)
            text = f"Today: {daily.title}" if daily.title else "The same game for everybody"
            self._about_daily = About("Daily", f"{text}. One try.", daily.length)
            self._daily_needs_screen = self.door.screen_needed_by(daily)

    @override
    def content(self) -> Content:
        has_screen = self.node.medium is not Medium.LINES
        return title_view.content(self.door, self._ways(), has_screen=has_screen)

    @override
    def draw(self) -> None:
        title_view.draw(self.screen, self.door, self.board.pictures[self.door.name], self._ways())

    @override
    def help_pages(self, bindings: Sequence[Binding]) -> Sequence[str]:
        return self.door.help

    @override
    def bindings(self) -> list[Binding]:
        keys = [way.binding for way in self._ways()]
        return [key._replace(action=partial(self._if_open, key.action)) for key in keys]

    def _ways(self) -> list[Way]:
        door = self.door
        enter: Callable[[], object] = self._find_a_match
        if door.play:
            enter = partial(self.play, door.play, needs_screen=door.needs_screen)
        ways = [Way(Binding("enter", "play", enter), door.about, door.needs_screen)]
        for mode in door.modes:
            key = "space" if mode.key == " " else mode.key.lower()
            needs_screen = door.screen_needed_by(mode)
            play = partial(
                self.play, mode.play, watchable=mode.watchable, needs_screen=needs_screen
            )
            ways.append(Way(Binding(key, mode.label, play), mode.about, needs_screen))
        # The board's own ways are listed only among a door's, so as not to cover its art unasked.
        is_listed = any(way.about for way in ways)
        if door.matches:
            text = f"Open your own {door.matches.noun}, or join one"
            lobby = About("Lobby", text, door.about.length if door.about else "")
            ways.append(
                Way(
                    Binding("l", "lobby", self._lobby),
                    lobby if is_listed else None,
                    door.needs_screen,
                )
            )
        if door.post:
            by_post = partial(self.board.needs.games_by_post.open, self.node, door, self.play)
            ways.append(Way(Binding("p", "by post", by_post), _BY_POST if is_listed else None))
        daily = Binding("y", "daily", self.daily, hinted=door.daily)
        ways.append(Way(daily, self._about_daily if is_listed else None, self._daily_needs_screen))
        if door.tables:
            table = TableKey(door.name, "")
            hiscores = partial(self.board.needs.scores.open, self.node, table)
            ways.append(Way(Binding("h", "hiscores", hiscores)))
        return ways

    def _if_open(self, action: Callable[[], object] | None) -> object:
        check_entry(self.board, self.node.caller, self.door)
        return action and action()

    async def _tries_again(self, ending: Ending | None) -> bool:
        """Shows how the game ended, and says whether the caller wants another at once."""
        if not ending:
            return False
        if ending.falls_short:
            await (page := ShortfallPage(self.board, self.node, ending))
            if page.tries_again:
                check_entry(self.board, self.node.caller, self.door)
                return True
        await self.board.needs.scores.open(self.node, ending.key)
        return False

    async def play(
        self,
        play: Play,
        slots: SaveSlots | None = None,
        challenge: Challenge | None = None,
        *,
        watchable: bool = True,
        needs_screen: bool = False,
    ) -> None:
        once = partial(self._play_once, play, watchable=watchable, needs_screen=needs_screen)
        ending = await once(slots, challenge)
        while await self._tries_again(ending):
            ending = await once(None, None)

    def _check_screen(self, *, is_needed: bool) -> None:
        if is_needed:
            self.node.check_screen(f"That game of {self.door.title}")

    async def _play_once(
        self,
        play: Play,
        slots: SaveSlots | None,
        challenge: Challenge | None,
        *,
        watchable: bool,
        needs_screen: bool,
    ) -> Ending | None:
        # A challenge was checked before its try was used.
        self._check_screen(is_needed=needs_screen and not challenge)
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
            description=None,
            bindings=() if door.raw else usual,
            help=door.help,
            raw=door.raw,
            needs_screen=needs_screen,
        )
        try:
            with stage, visit.running():
                await node.life.run_apart(play(visit))
        except (Refused, StoreError):
            raise
        except Exception:
            if not slots.abandon(at_once=not visit.had_input):
                raise
            log.exception("the door %s failed on a saved game", door.name)
            raise SaveSetAside(SET_ASIDE) from None
        finally:
            await slots.shut()
        return visit.unshown

    async def sit_at(self, find_match: Callable[[], HostedMatch]) -> None:
        self._check_screen(is_needed=self.door.needs_screen)
        slots = await SaveSlots.open(self.board, self.node, self.door.name)
        await self._play_match(find_match(), slots)

    async def _find_a_match(self) -> None:
        self._check_screen(is_needed=self.door.needs_screen)
        lobby = self.board.lobby
        slots = await SaveSlots.open(self.board, self.node, self.door.name)
        first_game = self.door.matches and self.door.matches.first_game
        is_new = not slots.has_played_outside_dailies
        if first_game and is_new and not lobby.company(self.door, self.node):
            await self.play(first_game, slots, needs_screen=self.door.needs_screen)
        else:
            await self._play_match(lobby.quick(self.door, self.node), slots)

    async def _lobby(self) -> None:
        self._check_screen(is_needed=self.door.needs_screen)
        slots = await SaveSlots.open(self.board, self.node, self.door.name)
        await (lobby := LobbyPage(self.board, self.node, self.board.lobby, self.door))
        if lobby.match:
            await self._play_match(lobby.match, slots)

    async def _play_match(self, match: HostedMatch, slots: SaveSlots) -> None:
        try:
            unshown = await play_match(self.board, self.board.lobby, self.node, match, slots)
        finally:
            await slots.shut()
        if await self._tries_again(unshown):
            await self._find_a_match()

    async def daily(self) -> None:
        board = self.board
        node = self.node
        door = self.door
        if not door.daily:
            raise Refused(f"{door.title} has no daily challenge.")
        today = await board.store.read(daily_of, door, board.calendar.today().isoformat())
        needs_screen = door.screen_needed_by(today)
        self._check_screen(is_needed=needs_screen)
        slots = await SaveSlots.open(board, node, door.name)
        if not (challenge := await accept_challenge(board, node, door, slots)):
            return
        assert challenge.day
        boards_fault = False
        try:
            with node.display.cover(activity=f"{door.title}, daily challenge"):
                await self.play(challenge.play, slots, challenge, needs_screen=needs_screen)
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
