"""Choosing a game and a member, and the rules on what may be sent to whom."""

from functools import partial

from bbs.board.pages import Allowance, Node, offer_signup
from bbs.board.pages.members import choose_member
from bbs.board.play.board import Board
from bbs.board.play.results import ScoreStored, Submission, submit
from bbs.board.services.reach import check_reach
from bbs.board.setup.catalog import Catalog
from bbs.doors.kit.duels import MAX_TRACE_STEPS
from bbs.features.duels.answering import WAITING
from bbs.features.duels.games import name_of, score_of, way_to_play
from bbs.runtime.rates import Rate
from bbs.store import Db, users
from bbs.store.community import bulletins
from bbs.store.games import duels
from bbs.store.games.duels import Game
from bbs.store.games.scores import TableKey
from bbs.store.people.users import User
from bbs.text import Cancelled, Refused
from bbs.ui import choose

MAX_WAITING = 20
MAX_FROM_ONE = 3
_SENDING = Allowance("games sent", Rate(burst=10, per_second=1 / 120))
_NOTHING = "You have no game to send from here. Finish one first."
_UNSETTLED = "A daily can be sent once its day is settled: tomorrow, from their card."


async def keep_trace(board: Board, stored: ScoreStored) -> None:
    """Stores what another member needs to race against a result."""
    if trace := stored.result.trace:
        running = trace.running[:MAX_TRACE_STEPS]
        result_id = stored.placed.result_id
        record = partial(duels.keep_trace, result_id=result_id, seed=trace.seed, running=running)
        await submit(board, Submission(record=record))


def tables_with_games(board: Board, db: Db, member_id: int) -> set[TableKey]:
    """Those on which a member has a game that could be sent now."""
    games = _sendable(db, board.catalog, member_id)
    return {game.key for game in games if _is_settled(db, game)}


def has_a_game_for(board: Board, db: Db, sender_id: int, member_id: int) -> bool:
    """Whether the sender has a game that this member could be dared to beat."""
    games = _sendable(db, board.catalog, sender_id)
    return any(_is_settled(db, game) for game in _unsent(db, member_id, games))


def _unsent(db: Db, member_id: int, games: list[Game]) -> list[Game]:
    sent = duels.results_sent_to(db, member_id)
    return [game for game in games if game.result_id not in sent]


async def send_latest(board: Board, node: Node, key: TableKey) -> None:
    """Doors call this too, so a refusal is shown here and not raised."""
    try:
        games = await _own_games(board, node)
        fitting = [g for g in games if g.key == key or (g.key.door == key.door and not key.name)]
        if not fitting:
            raise Refused(_NOTHING)
        await board.store.read(_check_settled, fitting[0])
        title = f"Who must beat your {score_of(board.catalog, fitting[0])}?"
        await _send(board, node, fitting[0], (await choose_member(board, node, title)).handle)
    except Refused as refused:
        node.notice(str(refused))
    except Cancelled:
        pass


async def send_to(board: Board, node: Node, member: User) -> None:
    """Asks which game to send to a member, and sends it."""
    if not (games := await _own_games(board, node)):
        raise Refused(_NOTHING)
    await board.store.read(_check_room, games[0].user_id, member, board.calendar.now())
    games = await board.store.read(_new_to, member, games)
    lines = [f"{name_of(board.catalog, g)}: {score_of(board.catalog, g)}" for g in games]
    if (at := await choose(node, f"Which game must {member.handle} beat?", lines)) is not None:
        await _send(board, node, games[at], member.handle)


def _new_to(db: Db, member: User, games: list[Game]) -> list[Game]:
    """Those of `games` that can be sent to `member`. Raises Refused, with why, if none can."""
    unsent = _unsent(db, member.id, games)
    if not unsent:
        raise Refused(f"You have sent {member.handle} all your games before. Finish another.")
    settled = [game for game in unsent if _is_settled(db, game)]
    if not settled:
        raise Refused(_UNSETTLED)
    return settled


async def _own_games(board: Board, node: Node) -> list[Game]:
    if not node.caller.member:
        await offer_signup(board, node, "Members can send each other their games to beat.")
    if not node.caller.member:
        raise Cancelled
    return await board.store.read(_sendable, board.catalog, node.caller.member.id)


def _sendable(db: Db, catalog: Catalog, member_id: int) -> list[Game]:
    return [game for game in duels.sendable(db, member_id) if way_to_play(db, catalog, game)]


async def _send(board: Board, node: Node, game: Game, handle: str) -> None:
    if recipient := await board.store.read(users.by_handle, handle):
        board.doors.check_level_of_other(recipient, game.key.door)
    if board.chatter.allows(node, _SENDING):
        member = await board.store.write(_post, game, handle, await board.uptime.now())
        node.notice(f"Sent. {member.handle} has one try, and you will hear how it went.")
        if other := board.nodes.of_member(member.id):
            WAITING[other.caller].asked_for = None
        news = f"{game.handle} has sent you a game to beat: V on the main menu."
        board.messenger.tell(member.id, news, game.user_id)


def _is_settled(db: Db, game: Game) -> bool:
    return not game.key.day or bulletins.is_final(db, game.key.day)


def _check_settled(db: Db, game: Game) -> None:
    if not _is_settled(db, game):
        raise Refused(_UNSETTLED)


def _check_room(db: Db, sender_id: int, member: User, now: int) -> None:
    check_reach(db, sender_id, member, "games")
    waiting = duels.waiting(db, member.id, now)
    if len(waiting) >= MAX_WAITING:
        raise Refused(f"{member.handle} has {MAX_WAITING} games to play already.")
    if sum(sent.game.user_id == sender_id for sent in waiting) >= MAX_FROM_ONE:
        raise Refused(f"{member.handle} has {MAX_FROM_ONE} of your games to play already.")


def _post(db: Db, game: Game, handle: str, at: int) -> User:
    _check_settled(db, game)
    if not (member := users.by_handle(db, handle)):
        raise Refused(f"No member is called {handle}.")
    _check_room(db, game.user_id, member, at)
    if not duels.send(db, game.result_id, member.id, at):
        raise Refused(f"You have sent {member.handle} that game before.")
    return member
