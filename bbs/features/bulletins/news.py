"""All that is known of one day, read once for the front page, the tables and the letters."""

from dataclasses import dataclass

from bbs.features.bulletins.challenges import Challenge, Streak, challenges, streaks
from bbs.features.bulletins.tables import DoorDay, door_days
from bbs.store import Db
from bbs.store.community import bulletins
from bbs.store.community.bulletins import Medallist
from bbs.store.games import weeks
from bbs.store.games.weeks import Runner
from bbs.sysop.edition import ONE_DAY, Edition

_SUNDAY = 6
_EVERYONE = 1 << 30


@dataclass(frozen=True)
class News:
    """A day's facts, as they stood that night."""

    edition: Edition
    challenges: list[Challenge]
    streaks: dict[int, Streak]
    doors: list[DoorDay]
    medallists: list[Medallist]
    race: list[Runner]
    """Everybody who has points in the week, the leaders first."""
    champions: list[Runner]
    """Only when the day has ended a week."""

    @property
    def anybody_was_placed(self) -> bool:
        """False if every result of the day was below bronze."""
        in_a_daily = any(each.placed for each in self.challenges)
        return in_a_daily or any(day.tables for day in self.doors)


def gather(db: Db, edition: Edition) -> News:
    """Slow: run it with `read_in_background`."""
    day = edition.day
    played = challenges(db, edition)
    race = weeks.standings(db, day, _EVERYONE)
    return News(
        edition,
        played,
        streaks(db, day, played),
        door_days(db, edition),
        bulletins.medallists(db, str(day), edition.span, list(edition.catalog.shown)),
        race,
        _champions(db, edition, race) if edition.final and day.weekday() == _SUNDAY else [],
    )


def _champions(db: Db, edition: Edition, race: list[Runner]) -> list[Runner]:
    """The trophy's holders, or the leaders if a command has got here before the crowning."""
    week = str(weeks.monday_of(edition.day))
    if week >= weeks.first_uncrowned(db):
        return [runner for runner in race if runner.rank == 1]
    holders = set(bulletins.champion_ids(db, week))
    return [runner for runner in race if runner.user_id in holders]


def leaders_before(db: Db, edition: Edition) -> list[Runner]:
    """The first two in the week's race on the night before, which on a Monday is nobody."""
    return weeks.standings(db, edition.day - ONE_DAY, 2) if edition.day.weekday() else []
