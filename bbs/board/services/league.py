"""The league table of boards, which the hiscores, the bulletin and the site all show."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from datetime import date, timedelta

from bbs.board.setup.config import Config
from bbs.store import Db
from bbs.store.people.visitors import Place, top_places

PLACES = 10
DAILY_DAYS = 7
RULE = (
    f"Every table's top {PLACES} earn points for their boards, from {PLACES} for first place "
    f"down to 1. So do the daily challenges of the last {DAILY_DAYS} days."
)


@dataclass(frozen=True)
class BoardStanding:
    """A row of the league. Boards that are level share a rank."""

    rank: int
    tag: str
    """Empty for this board."""
    name: str
    points: int
    firsts: int
    players: int
    """Those who have earned it a point."""
    star: str
    """The handle of the one who has earned most, if anyone has."""


def league(db: Db, config: Config, today: date) -> list[BoardStanding]:
    """Best first. With no other board listed there is no league, and it is empty."""
    if not config.boards:
        return []
    names = {"": config.board.name} | {tag: each.name for tag, each in config.boards.items()}
    first_day = today - timedelta(days=DAILY_DAYS - 1)
    held: dict[str, list[Place]] = defaultdict(list)
    for place in top_places(db, PLACES, first_day.isoformat(), today.isoformat()):
        held[place.board].append(place)
    earned = {tag: _points_by_handle(held[tag]) for tag in names}
    form = {tag: (earned[tag].total(), sum(p.rank == 1 for p in held[tag])) for tag in names}
    standings = [
        BoardStanding(
            1 + sum(other > form[tag] for other in form.values()),
            tag,
            name,
            *form[tag],
            len(earned[tag]),
            max(earned[tag], key=earned[tag].__getitem__, default=""),
        )
        for tag, name in names.items()
    ]
    return sorted(standings, key=lambda standing: (standing.rank, standing.name.casefold()))


def _points_by_handle(places: list[Place]) -> Counter[str]:
    points: Counter[str] = Counter()
    for place in places:
        points[place.handle] += PLACES + 1 - place.rank
    return points
