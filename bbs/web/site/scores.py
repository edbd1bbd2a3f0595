"""The score tables."""

from dataclasses import asdict, dataclass, replace
from datetime import timedelta
from urllib.parse import urlencode

from aiohttp import web

from bbs.board.play import watching
from bbs.board.services.board import Board
from bbs.doors.kit import Door
from bbs.features.hiscores.contents import all_tables, listing
from bbs.features.hiscores.page import Period
from bbs.store import Db, scores
from bbs.store.games import house
from bbs.store.games.scores import TOP, Entry, Ranking, TableKey
from bbs.web.http.context import Context
from bbs.web.site.rendering import render

MAX_TABLES_LISTED = 300
_TABLES_IN_OVERVIEW, _PLACES_IN_OVERVIEW = 8, 5


@dataclass(frozen=True)
class Shown:
    """A table's ranking, and which of its replays a guest may see."""

    key: TableKey
    ranking: Ranking
    replays: set[int]


def table_url(key: TableKey, period: Period = Period.ALL) -> str:
    query = {name: value for name, value in asdict(key).items() if value and name != "door"}
    query |= {} if period is Period.ALL else {"period": period.name.lower()}
    return f"/scores/{key.door}?{urlencode(query)}"


def has_replay(board: Board, key: TableKey, entry: Entry) -> bool:
    """One that is worth a link. `open_replay` has the last word."""
    hidden = key.day or board.catalog.table(key).spoilers
    return not hidden and entry.rank <= TOP and watching.has_replay(board, key, entry.result_id)


def _tables(db: Db, board: Board, doors: list[Door]) -> list[TableKey]:
    return all_tables(db, doors, str(board.calendar.today()), None, bots=board.config.board.house)


def _shown(db: Db, board: Board, key: TableKey, since: int | None, limit: int | None) -> Shown:
    table, bots = board.catalog.table(key), board.config.board.house
    top = (ranking := listing(db, key, table, None, since, bots=bots)).top[:limit]
    replays = {entry.result_id for entry in top if has_replay(board, key, entry)}
    return Shown(key, replace(ranking, top=top), replays)


def _leading(db: Db, board: Board, keys: list[TableKey], limit: int | None) -> Shown:
    """The first of these tables with a member's score, or failing that with a bot's."""
    unplayed = []
    for key in keys[:_TABLES_IN_OVERVIEW]:
        if (shown := _shown(db, board, key, None, limit)).ranking.players:
            return shown
        unplayed.append(shown)
    return next((each for each in unplayed if each.ranking.top), unplayed[0])


def _overview(db: Db, board: Board, doors: list[Door]) -> list[tuple[Door, Shown, list[TableKey]]]:
    tables = _tables(db, board, doors)
    by_door = ((door, [key for key in tables if key.door == door.name]) for door in doors)
    return [
        (door, _leading(db, board, keys, _PLACES_IN_OVERVIEW), keys[:_TABLES_IN_OVERVIEW])
        for door, keys in by_door
        if keys
    ]


async def overview(context: Context) -> web.Response:
    board = context.board
    doors = await board.store.study(_overview, board, list(board.catalog.doors.values()))
    return render(context, "scores.html", doors=doors, table_url=table_url)


async def table(context: Context) -> web.Response:
    board, query = context.board, context.request.query
    door = board.catalog.doors.get(context.request.match_info["door"])
    keys = await board.store.study(_tables, board, [door]) if door else []
    period = Period.__members__.get(query.get("period", "all").upper())
    if not (door and keys and period):
        raise web.HTTPNotFound(text="The board has no such score table.")
    if "name" in query:
        key = TableKey(door.name, query["name"], query.get("variant", ""), query.get("day", ""))
        if key not in keys and not await board.store.read(_was_played, key):
            raise web.HTTPNotFound(text=f"{door.title} has no such score table.")
        shown = await board.store.study(_shown, board, key, _since(board, key, period), None)
    else:
        shown, period = await board.store.study(_leading, board, keys, None), Period.ALL
    return render(
        context,
        "table.html",
        door=door,
        shown=shown,
        keys=keys[:MAX_TABLES_LISTED],
        period=period,
        periods=list(Period),
        table_url=table_url,
    )


def _was_played(db: Db, key: TableKey) -> bool:
    """Such as an earlier day's challenge, which a card may lead to."""
    return bool(scores.table_id(db, key) or house.on_table(db, key))


def _since(board: Board, key: TableKey, period: Period) -> int | None:
    today = board.calendar.today()
    if key.day or period is Period.ALL:
        return None
    return board.calendar.start_of(today - timedelta(today.weekday() * (period is Period.WEEK)))
