"""The score tables on the site."""

from dataclasses import replace

from bbs.ansi import Box
from bbs.board.pages.medal_words import marks_words
from bbs.board.pages.result_words import table_address
from bbs.board.pages.routes import Document, NotFound, Request
from bbs.board.play.board import Board
from bbs.doors.kit import Door
from bbs.features.hiscores.contents import Period, all_tables, listing, ranking_table
from bbs.store import Db, scores
from bbs.store.games.scores import Ranking, TableKey
from bbs.text import counted
from bbs.ui import (
    Block,
    Choice,
    Choices,
    DataTable,
    Heading,
    Link,
    Paragraph,
    Picture,
    Section,
    Subheading,
)

MAX_TABLES_LISTED = 300
_TABLES_IN_OVERVIEW = 8
_PLACES_IN_OVERVIEW = 5
_POSTER = Box(0, 0, 80, 22)


async def overview(board: Board, request: Request) -> Document:
    """/scores, which has the top of one table from each door."""
    sections = await board.store.read_in_background(
        _sections, board, list(board.catalog.shown.values())
    )
    nothing = Paragraph("No door keeps scores.", look="lead")
    return Document("Hiscores", [Heading("Hiscores"), *(sections or [nothing])])


async def table(board: Board, request: Request) -> Document:
    """/scores/DOOR, with a table and a period in its query."""
    door = board.catalog.shown.get(request.path["door"])
    if not door:
        raise NotFound("The board has no such score table.")
    return await board.store.read_in_background(_table_document, board, door, request)


def _sections(db: Db, board: Board, doors: list[Door]) -> list[Block]:
    tables = _tables(db, board, doors)
    sections: list[Block] = []
    for door in doors:
        keys = [key for key in tables if key.door == door.name][:_TABLES_IN_OVERVIEW]
        if not keys:
            continue
        shown, ranking = _leading(db, board, keys)
        others = [
            Choice(_name(board, key), address=table_address(key)) for key in keys if key != shown
        ]
        others.append(Choice("All tables ►", address=f"/scores/{door.name}"))
        beside = [
            Subheading(Link(_name(board, shown), table_address(shown)), _players(ranking)),
            _ranking(board, shown, ranking, _PLACES_IN_OVERVIEW),
            Choices(others, "chips"),
        ]
        blocks = [_poster(door, f"► Play {door.title}"), Section("", beside)]
        sections.append(Section(door.title, blocks, look="beside"))
    return sections


def _table_document(db: Db, board: Board, door: Door, request: Request) -> Document:
    query = request.query
    keys = _tables(db, board, [door])
    period = Period.__members__.get(query.get("period", "all").upper())
    if not (keys and period):
        raise NotFound("The board has no such score table.")
    if "name" in query:
        shown = TableKey(door.name, query["name"], query.get("variant", ""), query.get("day", ""))
        # It may be an earlier day's challenge, which a card leads to.
        if shown not in keys and not scores.table_id(db, shown):
            shown = _first_variant(door, shown, keys)
        ranking = _read(db, board, shown, period)
    else:
        shown, ranking = _leading(db, board, keys)
        period = Period.ALL
    periods = [] if shown.day else [_periods(shown, period)]
    note = f"{shown.day} {_players(ranking)}".strip()
    listed = [
        Choice(_name(board, key), chosen=key == shown, address=table_address(key))
        for key in keys[:MAX_TABLES_LISTED]
    ]
    marks = marks_words(board.marks.goal(shown))
    columns = [
        Section(
            _name(board, shown), [*periods, _ranking(board, shown, ranking)], note, footer=marks
        ),
        Section("Tables", [_poster(door, "► Play"), Choices(listed, "menu")]),
    ]
    content = [Heading(door.title), Section("", columns, look="columns with-side")]
    return Document(board.catalog.title(shown), content, f"/art/{door.name}.png")


def _first_variant(door: Door, bare: TableKey, keys: list[TableKey]) -> TableKey:
    """A table is listed with no variant until one has a score, and that link must last."""
    for key in keys:
        if key == TableKey(bare.door, bare.name, key.variant) and not (bare.variant or bare.day):
            return key
    raise NotFound(f"{door.title} has no such score table.")


def _tables(db: Db, board: Board, doors: list[Door]) -> list[TableKey]:
    return all_tables(db, doors, str(board.calendar.today()), None, bots=board.config.board.house)


def _read(db: Db, board: Board, key: TableKey, period: Period) -> Ranking:
    since = period.start(board.calendar, key)
    return listing(db, key, board.catalog.table(key), None, since, bots=board.config.board.house)


def _leading(db: Db, board: Board, keys: list[TableKey]) -> tuple[TableKey, Ranking]:
    """The first of these tables with a member's score, or failing that with a bot's."""
    unplayed = []
    for key in sorted(keys[:_TABLES_IN_OVERVIEW], key=lambda key: bool(key.day)):
        ranking = _read(db, board, key, Period.ALL)
        if ranking.players:
            return key, ranking
        unplayed.append((key, ranking))
    return next(((key, ranking) for key, ranking in unplayed if ranking.top), unplayed[0])


def _ranking(board: Board, key: TableKey, ranking: Ranking, most: int | None = None) -> DataTable:
    content = ranking_table(board, key, ranking.top[:most], on_site=True)
    return replace(content, empty="First place is going free.")


def _periods(key: TableKey, chosen: Period) -> Choices:
    choices = []
    for period in Period:
        address = table_address(key, "" if period is Period.ALL else period.name.lower())
        choices.append(Choice(period.value, chosen=period is chosen, address=address))
    return Choices(choices, "chips")


def _poster(door: Door, label: str) -> Choices:
    art = Picture(box=_POSTER, address=f"/art/{door.name}.png")
    return Choices([Choice(label, address=f"/?door={door.name}", picture=art)], "poster")


def _name(board: Board, key: TableKey) -> str:
    if key.day:
        return "Daily challenge"
    declared = board.catalog.table(key)
    name = f"{declared.title}: {key.variant}" if key.variant else declared.title
    return f"{name} (closed)" if declared.closed else name


def _players(ranking: Ranking) -> str:
    if ranking.top and not ranking.players:
        return "only bots so far"
    return counted(ranking.players, "player")
