"""A member's games by post, and new challenges."""

from collections.abc import Awaitable, Callable, Iterator
from dataclasses import dataclass
from functools import partial

from typing_extensions import override

from bbs.ansi import Box, Key
from bbs.board.pages import Allowance, Caller, List, Node, offer_signup
from bbs.board.pages.members import choose_member
from bbs.board.play.admission import check_entry
from bbs.board.play.board import Board
from bbs.board.play.entrance import enter_game
from bbs.doors.kit import Door, Play
from bbs.features.correspondence import ledger
from bbs.features.correspondence.game_service import WAITING, GameService, is_muted, summons
from bbs.features.correspondence.player_session import sit
from bbs.runtime.rates import Rate
from bbs.store.games.correspondence import Game, Outcome, PostMove, SeatState
from bbs.store.people.users import User
from bbs.text import Cancelled, Refused, ago, time_left
from bbs.ui import (
    Binding,
    Column,
    Content,
    Medium,
    Picture,
    Section,
    Styled,
    TableRow,
    Tone,
    choose,
    confirm,
    mentioning,
)

_CHALLENGES = Allowance("challenges by post", Rate(burst=5, per_second=1 / 300))
_PICTURE = Box(0, 0, 80, 8)
_LIST = Box(0, 8, 80, 15)
_FOR_MEMBERS = "Games by post are for members."
_ABOUT = """
A game by post lasts days: you move when you call, and see what the others
did. If they have it open too, it plays live. It is rated.

You have three days for each turn, or you forfeit. A first move accepts a
challenge. One that is declined or never answered costs nobody anything.
"""
_INVITATION = (
    "Challenge a member, whether they are on or not.",
    "You move now, and they move when they next call.",
    "Games are rated, and you can have ten at once.",
)


def notices(games: GameService, caller: Caller) -> Iterator[tuple[str, str]]:
    """Tells a member of the games that wait for their move."""
    waiting = [game for game in WAITING[caller] if not is_muted(game, caller)]
    if waiting and (door := games.door_of(waiting[0])):
        more = f" And {len(waiting) - 1} more." if len(waiting) > 1 else ""
        yield "Y", summons(door, waiting[0], caller.member_id) + more


async def open_games(
    board: Board, games: GameService, node: Node, door: Door, run: Callable[[Play], Awaitable[None]]
) -> None:
    """The list of a caller's games in one door. `run` takes them into one."""
    await GamesByPost(board, node, games, door, run)


async def take_a_turn(board: Board, games: GameService, node: Node) -> None:
    """The most urgent turn, and then the list."""
    own = await games.games_of(node)
    door = (games.door_of(own[0]) if own else None) or await _choose_door(board, node)
    page = GamesByPost(board, node, games, door, partial(enter_game, board, node, door))
    if WAITING[node.caller]:
        await page.play(own[0])
    await page


async def challenge_from_card(board: Board, games: GameService, node: Node, member: User) -> None:
    """Start a game against the member whose card is open."""
    door = await _choose_door(board, node)
    page = GamesByPost(board, node, games, door, partial(enter_game, board, node, door))
    await page.challenge(member)


async def _choose_door(board: Board, node: Node) -> Door:
    doors = [door for door in board.catalog.shown.values() if door.post]
    if not doors:
        raise Refused("No game here can be played by post.")
    at = await choose(node, "By post", [door.title for door in doors]) if len(doors) > 1 else 0
    if at is None:
        raise Cancelled
    return doors[at]


@dataclass
class GamesByPost(List[Board, Game]):
    """One door's. Those that wait for the caller come first."""

    games: GameService
    door: Door
    enter: Callable[[Play], Awaitable[None]]
    """Takes the caller into the door."""
    title = "Games by post"
    about = _ABOUT
    renew_seconds = 5
    columns = (
        Column("", 11),
        Column("Against", 20),
        Column("You : they", 24, spoken="Score"),
        Column("When", spoken=""),
    )

    @override
    async def load(self) -> None:
        games = await self.games.games_of(self.node)
        self.adopt([game for game in games if game.door == self.door.name], follow=True)

    @override
    async def next_key(self) -> Key | None:
        if (key := await super().next_key()) is None:
            await self.load()
        return key

    @override
    def bindings(self) -> list[Binding]:
        if not self.rows:
            return [Binding("enter c", "challenge a member", self.challenge)]
        return [
            self.moves(),
            self.on_row("enter", "open", self.play, "Move, or see how the game stands"),
            Binding("c", "challenge", self.challenge, "Challenge members to a new game"),
            self.on_row("d", "decline or resign", self._resign),
        ]

    async def play(self, game: Game) -> None:
        """Opens a game, and reads the list again afterwards."""
        await self.enter(partial(sit, self.board, self.games, self.node, game))
        await self.load()

    async def challenge(self, first: User | None = None) -> None:
        """Asks whom to challenge, and starts the game."""
        board = self.board
        node = self.node
        rules = self.door.post
        if not node.caller.member:
            await offer_signup(board, node, _FOR_MEMBERS)
        if not (rules and (me := node.caller.member)):
            return
        check_entry(board, node.caller, self.door)
        members = await self._choose_players(me, first, rules.most_players)
        if board.chatter.allows(node, _CHALLENGES):
            seed = board.new_seed()
            opener = rules.start(seed, len(members)).to_move or 0
            now = await board.uptime.now()
            await self.play(
                await board.store.write(
                    ledger.open_game, self.door.name, seed, members, opener, now
                )
            )

    async def _choose_players(self, me: User, first: User | None, most: int) -> list[User]:
        board = self.board
        node = self.node
        members = [me]
        await board.store.read(ledger.check_free, me, me)
        while True:
            member = first or await choose_member(board, node, "Challenge")
            first = None
            try:
                await self._check_player(member, members)
                members.append(member)
            except Refused as refused:
                if len(members) == 1:
                    raise
                # Those who have been picked stay.
                node.notice(str(refused))
            names = ", ".join(each.handle for each in members[1:])
            ways = [f"Start, against {names}"]
            if len(members) < most:
                ways.append("Add another member")
            if (at := await choose(node, f"{self.door.title} by post", ways)) is None:
                raise Cancelled
            if at == 0:
                return members

    async def _check_player(self, member: User, members: list[User]) -> None:
        me = members[0]
        if member.id in (each.id for each in members):
            raise Refused("That is you." if member.id == me.id else "They are in it already.")
        self.board.doors.check_level_of_other(member, self.door.name)
        await self.board.store.read(ledger.check_free, me, member)

    async def _resign(self, game: Game) -> None:
        seat = game.seat_of(self.node.caller.member_id)
        question = "Resign this game? It counts as lost."
        if any(each.state is SeatState.INVITED for each in game.seats):
            question = "Call this game off? Nobody's rating moves."
        _check_still_in(game, seat)
        if await confirm(self.node, "By post", question):
            opened = await self.games.open(game)
            _check_still_in(opened.game, seat)
            await self.games.record(opened, PostMove(seat, None))
            await self.load()

    @override
    def row(self, item: Game) -> TableRow:
        member_id = self.node.caller.member_id
        own = item.seats[item.seat_of(member_id)]
        points = [own.points, *(seat.points for seat in item.seats if seat is not own)]
        score = " : ".join(map(str, points))
        if self.node.medium is Medium.LINES:
            # A colon is read out as a time of day, or not at all.
            score = score.replace(" : ", " to ")
        if item.by_forfeit:
            score += " by forfeit"
        rivals = item.rivals_of(member_id)
        left = item.due_at - self.board.calendar.now()
        when = ago(-left) if item.to_move is None else f"{time_left(left)} left"
        state = Styled(
            _state(item, member_id), Tone.HEADING if item.awaits(member_id) else Tone.LABEL
        )
        return TableRow([state, mentioning(", ".join(rivals), *rivals), score, when])

    @override
    def content(self) -> Content:
        headline = "No games yet." if self.node.caller.member else _FOR_MEMBERS
        table = self.table("\n".join([headline, "", *_INVITATION]))
        return [
            Picture("", self.board.pictures[self.door.name], _PICTURE),
            Section(f"{self.door.title} by post", [table], box=_LIST),
        ]


def _check_still_in(game: Game, seat: int) -> None:
    if game.to_move is None or game.seats[seat].state is SeatState.FORFEITED:
        raise Refused("That game is over for you.")


def _state(game: Game, member_id: int | None) -> str:
    own = game.seats[game.seat_of(member_id)]
    if game.outcome is Outcome.CALLED_OFF:
        return "Called off"
    if own.state is SeatState.FORFEITED:
        return "Forfeited"
    if game.outcome is Outcome.PLAYED:
        if own not in game.winners:
            return "Lost"
        if game.winners[1:]:
            return "Tied"
        return "Won"
    return "YOUR TURN" if game.awaits(member_id) else "Their turn"
