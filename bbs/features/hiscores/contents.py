"""Which tables the hiscores list, and who is on one."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import timedelta
from enum import Enum

from bbs.board.pages.medal_words import medal_letter, tone_of
from bbs.board.pages.result_words import replay_link, score_words
from bbs.board.play.board import Board
from bbs.board.play.daily import daily_of
from bbs.board.play.replays import is_worth_marking
from bbs.board.play.results import best_first
from bbs.board.setup.calendar import Calendar
from bbs.board.setup.catalog import Catalog
from bbs.doors.kit import Door, Table
from bbs.doors.outside.files.own_scores import OwnTable
from bbs.store import Db, scores
from bbs.store.games import door_scores, house
from bbs.store.games.scores import TOP, Entry, Ranking, TableKey
from bbs.ui import Column, DataTable, Handle, Styled, TableRow, Tone, Words

_SHORT_TITLE = 6


class Period(Enum):
    """How far back a table looks."""

    TODAY = "Today"
    WEEK = "This week"
    ALL = "All time"

    def start(self, calendar: Calendar, key: TableKey) -> int | None:
        """Its first second, or None for all time. A daily challenge has only that."""
        if key.day or self is Period.ALL:
            return None
        today = calendar.today()
        days_back = today.weekday() if self is Period.WEEK else 0
        return calendar.start_of(today - timedelta(days_back))


def all_tables(
    db: Db, doors: Iterable[Door], today: str, wanted: TableKey | None, *, bots: bool
) -> list[TableKey]:
    """A door's daily, its open tables, and then those of its closed tables that have results."""
    keys: list[TableKey] = []
    played = scores.played_tables(db)
    if only_bots := set(house.played_tables(db) if bots else ()) - set(played):
        played = sorted([*played, *only_bots], key=lambda key: key.variant.lower())
    for door in doors:
        known = [key for key in played if key.door == door.name]
        closed = []
        if wanted and wanted.door == door.name and wanted.name and wanted not in known:
            known.append(wanted)
        if door.daily:
            keys.append(TableKey(door.name, daily_of(db, door, today).table.name, day=today))
        keys += [key for key in known if key.day and key.day != today]
        for table in door.tables:
            own = [key for key in known if key.name == table.name and not key.day]
            if table.closed:
                closed += own
            else:
                keys += own or [TableKey(door.name, table.name)]
        keys += closed
    return keys


def variant_prefixes(
    catalog: Catalog, tables: list[TableKey], width: int
) -> dict[tuple[str, str], str]:
    """What goes before each table's variants in a list: its title, if that helps and fits."""
    longest: dict[tuple[str, str], int] = {}
    for key in tables:
        if key.variant:
            longest[key.door, key.name] = max(
                len(key.variant), longest.get((key.door, key.name), 0)
            )
    declared = {which: catalog.table(TableKey(*which)) for which in longest}
    kinds = Counter(door for (door, _), table in declared.items() if not table.closed)
    prefixes = {}
    for (door, name), table in declared.items():
        if (
            len(catalog.doors[door].tables) > 1
            and len(table.title) + 2 + longest[door, name] <= width
        ):
            prefixes[door, name] = f"{table.title}: "
        else:
            prefixes[door, name] = f"{table.title[:_SHORT_TITLE]}: " if kinds[door] > 1 else ""
    return prefixes


def first_of(tables: list[TableKey], door: str | None) -> int | None:
    """Where a door's first lasting table is in the list, or failing that its daily."""
    own = [n for n, key in enumerate(tables) if key.door == door]
    return min(own, key=lambda n: bool(tables[n].day), default=None)


def listing(
    db: Db, key: TableKey, table: Table, member_id: int | None, since: int | None, *, bots: bool
) -> Ranking:
    """Its `top` has the bots among the members, in whatever places those leave free."""
    if isinstance(table, OwnTable):
        source = door_scores.Source(key.door, table.from_log, table.low_wins)
        return door_scores.ranking(db, source, member_id, since)
    ranking = scores.ranking(db, key, member_id, since)
    rivals = house.on_table(db, key, since) if bots else []
    fitting = best_first(table, rivals)[: TOP - len(ranking.top)]
    return replace(ranking, top=best_first(table, [*ranking.top, *fitting]))


def ranking_table(
    board: Board,
    key: TableKey,
    entries: Sequence[Entry],
    viewer_id: int | None = None,
    *,
    on_site: bool = False,
    spoken: bool = False,
) -> DataTable:
    """These results as content, with the viewer's own picked out."""
    table = board.catalog.table(key)
    goal = board.marks.goal(key)
    date_format = "%d %b %Y" if on_site else "%d %b"

    def row(entry: Entry) -> TableRow:
        medal = goal.medal(entry.score)
        tone = tone_of(medal) if goal.marks else Tone.of_rank(entry.rank)
        if not entry.rank:
            tone = Tone.LABEL
        is_placed = entry.rank and not goal.falls_short(entry.score)
        replay: Words = ""
        if is_worth_marking(board, key, entry, on_site=on_site):
            replay = Styled(replay_link(entry, f"Replay {entry.handle}'s game"), Tone.GOOD)
        cells: list[Words] = [
            str(entry.rank) if is_placed else "",
            entry.handle if entry.is_character else Handle(entry.handle),
            score_words(table, entry),
            medal_letter(medal, spoken=spoken),
            Styled(format(board.calendar.local(entry.at), date_format), Tone.LABEL),
            replay,
        ]
        return TableRow(cells, Tone.GOOD if entry.user_id == viewer_id else tone)

    columns = (
        Column("Rank", 2, right=True, look="place"),
        Column("Handle", spoken=""),
        Column("Lowest wins" if table.low_wins and not spoken else "Score", right=True),
        Column("Medal" if goal.marks else "", 1),
        Column("When", right=True, look="figure wide", spoken=""),
        Column("", 1, right=True),
    )
    empty = "No scores yet." if spoken else ""
    return DataTable(columns, [*map(row, entries)], empty, look="ranking", titled=False)
