"""The transactions of a game by post: its start, each move, and its end."""

from collections.abc import Sequence
from typing import NamedTuple

from bbs.board.play.results import rate_members
from bbs.doors.kit import Door, Position
from bbs.store import Db, letters, texts, users, wall
from bbs.store.games import post
from bbs.store.games.post import Game, Outcome, PostMove, SeatState
from bbs.store.games.scores import TableKey
from bbs.store.people.users import User
from bbs.text import Refused

TURN_SECONDS = 3 * 86400
MAX_OPEN_GAMES = 10
MARK_SECONDS = 3600
"""How often the board notes that it is up."""
_LAST_UP = "post last up"


class Step(NamedTuple):
    """A move, and the position that it leads to."""

    number: int
    move: PostMove
    position: Position
    address_group: str = ""


def open_game(db: Db, door: str, seed: int, members: Sequence[User], first: int, at: int) -> Game:
    challenger = members[0]
    for member in members:
        check_free(db, challenger, member)
    ids = [member.id for member in members]
    game = post.by_id(db, post.add(db, door, seed, ids, first, at + TURN_SECONDS))
    assert game
    return game


def check_free(db: Db, challenger: User, member: User) -> None:
    """Being muted looks to the challenger like a locked account."""
    now = users.by_id(db, member.id)
    if not now or now.locked or challenger.id in wall.muted(db, member.id):
        raise Refused(f"{member.handle} is not taking challenges.")
    games = [game for game in post.of_member(db, member.id) if game.to_move is not None]
    if len(games) >= MAX_OPEN_GAMES:
        who = "You have" if member is challenger else f"{member.handle} has"
        raise Refused(f"{who} {MAX_OPEN_GAMES} games by post already, which is the limit.")
    for game in games if member is not challenger else ():
        unanswered = game.seats[game.seat_of(member.id)].state is SeatState.INVITED
        if unanswered and game.seats[0].user_id == challenger.id:
            raise Refused(f"{member.handle} has yet to answer your last challenge.")


def record(db: Db, door: Door, game_id: int, step: Step, at: int) -> Game:
    """Raises Refused if somebody else's move or a forfeit got there first."""
    before, position = post.by_id(db, game_id), step.position
    if not (before and post.add_move(db, game_id, step.number, step.move, step.address_group)):
        raise Refused("That game has moved on, so your move was not made.")
    post.set_points(db, game_id, position.points)
    if step.move.text is None and any(seat.state is SeatState.INVITED for seat in before.seats):
        # Or a rating could be had by challenging members who never call.
        post.end(db, game_id, Outcome.CALLED_OFF, at)
    elif position.to_move is None:
        post.end(db, game_id, Outcome.PLAYED, at)
    elif step.move.seat == before.to_move:
        post.set_turn(db, game_id, position.to_move, at + TURN_SECONDS)
    game = post.by_id(db, game_id)
    assert game
    if game.to_move is None:
        _announce_end(db, door, game, at)
    return game


def mark_up(db: Db, at: int) -> None:
    texts.put(db, _LAST_UP, "", at)


def make_up_for_downtime(db: Db, at: int) -> None:
    """Nobody could move while the board was down, so that time is added to every deadline."""
    last_up = texts.get(db, _LAST_UP).at
    if last_up and at - last_up > MARK_SECONDS:
        post.postpone_all(db, at - last_up, at + TURN_SECONDS)
    mark_up(db, at)


def describe_end(game: Game) -> str:
    if game.outcome is Outcome.CALLED_OFF:
        return "It was called off, as not everyone took part."
    names = " and ".join(seat.handle for seat in game.winners)
    left = [seat.points for seat in game.seats if seat.state is not SeatState.FORFEITED]
    if len(left) == 1:
        return f"{names} won by forfeit."
    points = " to ".join(map(str, sorted(left, reverse=True)))
    return f"{names} {'tied' if len(game.winners) > 1 else 'won'}, {points}."


def _announce_end(db: Db, door: Door, game: Game, at: int) -> None:
    assert door.post
    members = {seat.user_id: seat for seat in game.seats if seat.user_id}
    played, ratings = game.outcome is Outcome.PLAYED, {}
    if played and game.rated:
        ladder = door.post.ladder
        points = {
            member_id: None if seat.state is SeatState.FORFEITED else seat.points
            for member_id, seat in members.items()
        }
        title = f"{door.title}: {ladder.title}"
        ratings = rate_members(db, TableKey(door.name, ladder.name), ladder, title, points, at)
    for member_id, seat in members.items():
        for winner in game.winners:
            if winner.user_id and seat not in game.winners:
                post.count_win(db, winner.user_id, member_id)
        rivals = ", ".join(game.rivals_of(member_id))
        text = f"{door.title} by post with {rivals}: {describe_end(game)}"
        if member_id in ratings:
            before, after = ratings[member_id]
            text += f" Your rating is {after} ({after - before:+})."
        elif played and not game.rated:
            text += " Not rated: two players moved from one address."
        rival_id = next((other for other in members if other != member_id), None)
        letters.send(db, member_id, text, at, rival_id)
