"""Which rounds the bots have yet to play, the most wanted first."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import date
from itertools import zip_longest

from bbs.board.play.daily import daily_of
from bbs.doors.kit import Door, Table
from bbs.doors.kit.house import BotPlay
from bbs.store import Db
from bbs.store.games import house
from bbs.store.games.house import Rounds
from bbs.store.games.scores import TableKey

MAX_TRIES = 3
"""At a table on which no bot has scored. After that it takes its turn with the rest."""
_NEVER = Rounds(0, 0, scored=False)


@dataclass(frozen=True)
class Round:
    """All of a door's bots play this table, on one seed."""

    door: Door
    key: TableKey
    table: Table
    play: BotPlay


def next_round(db: Db, doors: Iterable[Door], today: date, midnight: int) -> Round | None:
    """Each door's first table, then the dailies, then the other tables a door at a time.

    When all have been played, each door has one round a day, on its stalest table.
    """
    played = house.rounds(db)
    tables = [rounds for door in doors if (rounds := list(_tables(door)))]
    firsts = [rounds[0] for rounds in tables]
    others = [each for row in zip_longest(*tables) for each in row if each]

    def last(each: Round) -> Rounds:
        return played.get(each.key, _NEVER)

    def unscored(rounds: list[Round]) -> list[Round]:
        due = [each for each in rounds if not last(each).scored and last(each).count < MAX_TRIES]
        return sorted(due, key=lambda each: last(each).count)

    dailies = [each for each in _dailies(db, doors, today) if each.key not in played]
    stalest = [
        min(rounds, key=lambda each: last(each).at)
        for rounds in tables
        if all(last(each).at < midnight for each in rounds)
    ]
    return next(iter([*unscored(firsts), *dailies, *unscored(others), *stalest]), None)


def _tables(door: Door) -> Iterator[Round]:
    if door.house:
        for game in door.house.games:
            for variant in game.variants:
                yield Round(
                    door, TableKey(door.name, game.table.name, variant), game.table, game.play
                )


def _dailies(db: Db, doors: Iterable[Door], today: date) -> Iterator[Round]:
    for door in doors:
        if door.house and door.daily and (daily := daily_of(db, door, str(today))).house:
            key = TableKey(door.name, daily.table.name, day=str(today))
            yield Round(door, key, daily.table, daily.house)
