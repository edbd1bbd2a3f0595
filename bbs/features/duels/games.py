"""How a stored game is played again, and how it is named."""

from datetime import date

from bbs.board.play.daily import daily_of
from bbs.board.setup.catalog import Catalog
from bbs.doors.kit import Daily, Duel
from bbs.store import Db
from bbs.store.games.duels import Game


def way_to_play(db: Db, catalog: Catalog, game: Game) -> Daily | Duel | None:
    """None if its door no longer offers it."""
    if not (door := catalog.doors.get(game.key.door)):
        return None
    if game.key.day:
        return daily_of(db, door, game.key.day) if door.daily else None
    return next((duel for duel in door.duels if duel.table.name == game.key.name), None)


def name_of(catalog: Catalog, game: Game) -> str:
    """A game's door, with its table or the date of its daily."""
    key = game.key
    door = catalog.doors[key.door].title if key.door in catalog.doors else key.door
    if key.day:
        return f"{door}, daily of {date.fromisoformat(key.day):%d %b}"
    return f"{door}, {key.variant or catalog.table(key).title}"


def score_of(catalog: Catalog, game: Game) -> str:
    """A game's result, in its table's words."""
    return catalog.table(game.key).describe(game.score, game.second)
