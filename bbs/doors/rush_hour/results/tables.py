"""Rush Hour's score tables."""

from bbs.doors.kit import Table
from bbs.doors.rush_hour.maps.stock import TITLES
from bbs.doors.rush_hour.rules.game import Game
from bbs.doors.rush_hour.rules.peak import Peak

TOP_15 = Table(
    name="morning",
    title="Top 15",
    low_wins=True,
    record="{who} kept {variant} moving for only {score}, a record.",
)
PEAK = Table(name="peak", title="Peak", record="{who} took {score} from the Peak, a record.")
BEFORE_SURGES = Table(name="top-15", title="Top 15 before surges", low_wins=True, closed=True)


def table_of(game: Game) -> tuple[Table, str]:
    """With its variant. A save holds its map, so one from before the surges plays on without."""
    if isinstance(game, Peak):
        return PEAK, ""
    title = game.town.layout.title
    return BEFORE_SURGES if not game.surges and title in TITLES else TOP_15, title
