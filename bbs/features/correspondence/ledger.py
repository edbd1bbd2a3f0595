"""The transactions of a game by post: its start, each move, and its end."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from bbs.board.play.ratings import ONE_ADDRESS, Contestant, rate_members, why_unrated
from bbs.board.services.reach import check_reach
from bbs.doors.kit import Door, Position
from bbs.store import Db, notifications
from bbs.store.community import wall
from bbs.store.games import correspondence
from bbs.store.games.correspondence import Game, Outcome, PostMove, SeatState
from bbs.store.games.scores import TableKey
from bbs.store.people.users import User
from bbs.text import Refused

TURN_SECONDS = 3 * 86400
MAX_OPEN_GAMES = 10


class Step(NamedTuple):
    """A move, and the position that it leads to."""

    number: int
    move: PostMove
    position: Position
    address_group: str = ""


def open_game(db: Db, door: str, seed: int, members: Sequence[User], first: int, at: int) -> Game:
    """Starts a game. The first member is the challenger. Refused if one isn't free."""
    challenger = members[0]
    for member in members:
        check_free(db, challenger, member)
    ids = [member.id for member in members]
    game = correspondence.by_id(
        db, correspondence.add(db, door, seed, ids, first, at + TURN_SECONDS)
    )
    assert game
    return game


def check_free(db: Db, challenger: User, member: User) -> None:
    """Raises Refused unless `member`, who may be the challenger, can be in one more game."""
    if member is not challenger:
        check_reach(db, challenger.id, member, "challenges")
    games = [game for game in correspondence.of_member(db, member.id) if game.to_move is not None]
    if len(games) >= MAX_OPEN_GAMES:
        who = "You have" if member is challenger else f"{member.handle} has"
        raise Refused(f"{who} {MAX_OPEN_GAMES} games by post already, which is the limit.")
    for game in games:
        if game.challenger_of(member.id) != challenger.id:
            continue
        if game.awaits(challenger.id):
            raise Refused(f"You have challenged {member.handle} already, and it is your move.")
        if game.awaits(member.id):
            raise Refused(f"{member.handle} has yet to answer your last challenge.")
        raise Refused(f"Your last challenge to {member.handle} waits for another player.")


def record(db: Db, door: Door, game_id: int, step: Step, at: int) -> Game:
    """Raises Refused if somebody else's move or a forfeit got there first."""
    before = correspondence.by_id(db, game_id)
    position = step.position
    if not (
        before and correspondence.add_move(db, game_id, step.number, step.move, step.address_group)
    ):
        raise Refused("That game has moved on, so your move was not made.")
    is_forfeit = step.move.text is None
    # A forfeit leaves the score as it stood, whatever the door makes of an early end.
    if not is_forfeit:
        correspondence.set_points(db, game_id, position.points)
    # Ending the game wipes the players' addresses, which the rating needs.
    contestants = _contestants(db, game_id)
    if is_forfeit and any(seat.state is SeatState.INVITED for seat in before.seats):
        # Or a rating could be had by challenging members who never call.
        correspondence.end(db, game_id, Outcome.CALLED_OFF, at)
    elif position.to_move is None:
        correspondence.end(db, game_id, Outcome.PLAYED, at)
    elif step.move.seat == before.to_move:
        correspondence.set_turn(db, game_id, position.to_move, at + TURN_SECONDS)
    game = correspondence.by_id(db, game_id)
    assert game
    if game.to_move is None:
        _announce_end(db, door, game, contestants, at)
    elif is_forfeit:
        _announce_forfeit(db, door, game, step.move.seat, at)
    return game


def make_up_for_outage(db: Db, now: int, seconds: int) -> None:
    """Nobody could move in that time, so every player has as long left as they had before it."""
    correspondence.postpone_all(db, seconds, now + TURN_SECONDS)


def _contestants(db: Db, game_id: int) -> dict[int, Contestant]:
    game = correspondence.by_id(db, game_id)
    assert game
    turns = Counter(
        move.seat for move in correspondence.moves(db, game_id) if move.text is not None
    )
    contestants = {}
    for number, seat in enumerate(game.seats):
        if seat.user_id and seat.state is SeatState.FORFEITED:
            contestants[seat.user_id] = Contestant(None, seat.address_groups, turns[number])
        elif seat.user_id:
            contestants[seat.user_id] = Contestant(seat.points, seat.address_groups)
    return contestants


def _announce_forfeit(db: Db, door: Door, game: Game, seat: int, at: int) -> None:
    """For a game that goes on without that player."""
    leaver = game.seats[seat]
    for member_id in filter(None, (each.user_id for each in game.seats)):
        who = "You have" if member_id == leaver.user_id else f"{leaver.handle} has"
        _write_to(db, door, game, member_id, f"{who} forfeited, and the game goes on.", at)


def describe_end(game: Game) -> str:
    """How a game ended, in a sentence."""
    if game.outcome is Outcome.CALLED_OFF:
        return "It was called off, as not everyone took part."
    names = " and ".join(seat.handle for seat in game.winners)
    if game.by_forfeit:
        return f"{names} won by forfeit."
    left = [seat.points for seat in game.seats if seat.state is not SeatState.FORFEITED]
    points = " to ".join(map(str, sorted(left, reverse=True)))
    return f"{names} {'tied' if len(game.winners) > 1 else 'won'}, {points}."


def _announce_end(
    db: Db, door: Door, game: Game, contestants: Mapping[int, Contestant], at: int
) -> None:
    remarks = _rate(db, door, game, contestants, at) if game.outcome is Outcome.PLAYED else {}
    for member_id in contestants:
        has_won = game.seats[game.seat_of(member_id)] in game.winners
        for winner in game.winners:
            if winner.user_id and not has_won:
                correspondence.count_win(db, winner.user_id, member_id)
        news = f"{describe_end(game)} {remarks.get(member_id, '')}".rstrip()
        _write_to(db, door, game, member_id, news, at)


def _rate(
    db: Db, door: Door, game: Game, contestants: Mapping[int, Contestant], at: int
) -> dict[int, str]:
    """Move the ladder, and return what to tell each member about that."""
    assert door.post
    ladder = door.post.ladder
    if reason := why_unrated(ladder, contestants.values()) if game.rated else ONE_ADDRESS:
        return dict.fromkeys(contestants, reason)
    key = TableKey(door.name, ladder.name)
    moves = rate_members(db, key, ladder, f"{door.title}: {ladder.title}", contestants, at)
    return {
        member_id: f"Your rating is {after} ({after - before:+})."
        for member_id, (before, after) in moves.items()
    }


def _write_to(db: Db, door: Door, game: Game, member_id: int, news: str, at: int) -> None:
    if game.challenger_of(member_id) in wall.muted(db, member_id):
        return
    rivals = ", ".join(game.rivals_of(member_id))
    others = (seat.user_id for seat in game.seats if seat.user_id not in (None, member_id))
    text = f"{door.title} by post with {rivals}: {news}"
    notifications.send(db, member_id, text, at, next(others, None))
