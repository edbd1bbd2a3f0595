"""Ladders: the one rule for which games are rated, live or by post, and the ratings themselves."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from itertools import permutations

from bbs.board.node.nodes import is_limited
from bbs.board.pages import Node
from bbs.board.play.results import tell_rival
from bbs.board.setup.config import Config
from bbs.doors.kit import Table
from bbs.net.addresses import address_group
from bbs.store import Db, scores, users
from bbs.store.games.scores import TableKey

FIRST_RATING = 1200
RATING_STEP = 32
ONE_ADDRESS = "Not rated: two of the players called from one address."


@dataclass(frozen=True)
class Contestant:
    """One member's part in a game."""

    points: int | None
    """None if they were not there at the end, and so lost."""
    address_groups: Collection[str]
    """From `rated_address`, for wherever they played from."""
    turns: int | None = None
    """How many turns they played themselves, if they may have missed some."""


def rated_address(config: Config, node: Node) -> str:
    """The address group that tells two players apart, or "" where it says nothing about them.

    A visitor's address is their board's, and this machine's is the sysop's.
    """
    if node.caller.board or not is_limited(config, node.address):
        return ""
    return address_group(node.address)


def why_unrated(ladder: Table, contestants: Collection[Contestant]) -> str:
    """A sentence for the players, or "" if the game moves the ladder."""
    groups = [group for each in contestants for group in each.address_groups if group]
    if len(set(groups)) < len(groups):
        return ONE_ADDRESS
    if any(each.turns is not None and each.turns < ladder.rated_turns for each in contestants):
        return "Not rated: a player left in their first turns."
    return ""


def new_ratings(ratings: Mapping[int, int], points: Mapping[int, int | None]) -> dict[int, int]:
    """Elo, with each pair of players as one game. Whoever has no points was absent, and lost."""
    gains = dict.fromkeys(ratings, 0.0)
    for player, other in permutations(ratings, 2):
        own = points[player]
        theirs = points[other]
        if own is None or theirs is None:
            outcome = float(own is not None)
        else:
            outcome = 0.5 if own == theirs else float(own > theirs)
        expected = 1 / (1 + 10 ** ((ratings[other] - ratings[player]) / 400))
        gains[player] += RATING_STEP * (outcome - expected) / (len(ratings) - 1)
    return {player: ratings[player] + round(gain) for player, gain in gains.items()}


def rate_members(
    db: Db, key: TableKey, table: Table, title: str, members: Mapping[int, Contestant], at: int
) -> dict[int, tuple[int, int]]:
    """Move these members on a ladder, and return each one's rating before and after."""
    before = {}
    for member_id in users.by_ids(db, list(members)):
        best = scores.best_of(db, key, member_id)
        before[member_id] = best.score if best else FIRST_RATING
    if len(before) < 2:
        return {}
    after = new_ratings(before, {member_id: each.points for member_id, each in members.items()})
    # The highest first, so that nobody holds a rank for a moment and is told they lost it.
    for member_id in sorted(after, key=lambda member_id: -after[member_id]):
        placed = scores.add(db, key, member_id, after[member_id], 0, at, rating=True)
        tell_rival(db, placed, table, title, at)
    return {member_id: (before[member_id], after[member_id]) for member_id in after}
