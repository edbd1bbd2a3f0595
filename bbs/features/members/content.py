"""What a card and the list of members hold, for a terminal and for the site."""

from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from bbs.ansi import Box, Colour
from bbs.board.call.menu_view import door_colour
from bbs.board.pages.medal_words import medal_letter
from bbs.board.pages.result_words import replay_link, score_words, table_address
from bbs.board.play.board import Board
from bbs.board.play.replays import is_worth_marking
from bbs.board.services.door_access import house_bots
from bbs.doors.kit import Bot, Door
from bbs.store import Db
from bbs.store.community.cards import Card, Versus
from bbs.store.games import house
from bbs.store.games.medals import Haul
from bbs.store.games.scores import MARK, TOP, Entry, TableKey
from bbs.text import counted
from bbs.ui import (
    Block,
    Choice,
    Choices,
    Column,
    Content,
    DataTable,
    Details,
    Handle,
    Heading,
    Link,
    Paragraph,
    Picture,
    Section,
    Styled,
    Subheading,
    TableRow,
    Tone,
    Words,
)
from bbs.ui.html import card_address

Best = tuple[TableKey, Entry]
LISTED = 100
ABOUT_BOTS = "Bots set the pace, and take no member's place, medal or trophy."
RANK_COLUMNS = (
    Column("Rank", 4, right=True, look="place"),
    Column("Handle", spoken=""),
    Column("Trophies", 8, right=True),
    Column("Gold", 5, right=True),
    Column("Silver", 6, right=True, look="figure wide"),
    Column("Bronze", 6, right=True, look="figure wide"),
    Column("Points", 6, right=True),
)
_MEDAL_TONES = Tone.GOLD, Tone.SILVER, Tone.BRONZE
BEST_COLUMNS = (
    Column("Table", spoken=""),
    Column("Score", right=True, look="figure strong"),
    Column("Medal", 1),
    Column("Rank", right=True),
    Column("", 1, right=True),
)
_FACE = Box(0, 0, 10, 5)


class BotRecord(NamedTuple):
    """All that a bot's card shows."""

    door: Door
    bot: Bot
    bests: list[Best]


def find_bot(db: Db, board: Board, handle: str) -> BotRecord | None:
    """The bot that is called `handle`, with or without its mark."""
    for door, bot in house_bots(board.config, board.catalog):
        if handle.removesuffix(MARK).lower() == bot.name.lower():
            return BotRecord(door, bot, house.bests(db, door.name, bot.name))
    return None


def face_of(handle: str) -> Picture:
    """Their portrait, as the site has it."""
    return Picture(box=_FACE, address=f"{card_address(handle)}/face.png", look="face")


def rank_row(member: Haul) -> TableRow:
    """Under `RANK_COLUMNS`."""
    trophies = Styled(f"☼ {member.trophies:,}" if member.trophies else "", Tone.GOLD)
    counts = _counts((member.gold, member.silver, member.bronze))
    cells = [f"{member.rank:,}", Handle(member.handle), trophies, *counts, f"{member.points:,}"]
    return TableRow(cells, Tone.STRONG)


def _counts(medals: tuple[int, int, int]) -> list[Words]:
    """Of gold, silver and bronze."""
    return [
        Styled(f"{count:,}", tone) if count else Styled("·", Tone.FAINT)
        for count, tone in zip(medals, _MEDAL_TONES, strict=True)
    ]


def medals_table(
    board: Board, card: Card, titles: Sequence[str] = ("Gold", "Silver", "Bronze")
) -> DataTable:
    """A row for each door in which the member has any, those with most first."""
    doors = board.catalog.shown
    won = sorted(card.medals_by_door.items(), key=lambda pair: -sum(pair[1]))
    rows = [
        TableRow([doors[name].title, *_counts(medals)]) for name, medals in won if name in doors
    ]
    columns = Column("Medals"), *(Column(title, 3, right=True) for title in titles)
    return DataTable(columns, rows, "No medals yet")


def installed(board: Board, bests: Sequence[Best]) -> list[Best]:
    """Those of `bests` whose doors are still on the board, and not hidden."""
    return [(key, entry) for key, entry in bests if key.door in board.catalog.shown]


def best_row(board: Board, best: Best, *, on_site: bool, spoken: bool = False) -> TableRow:
    """Under `BEST_COLUMNS`. A terminal has no room for a tiebreak."""
    key, entry = best
    table = board.catalog.table(key)
    title = board.catalog.title(key)
    name: Words
    if on_site:
        name = Link(title, table_address(key))
        score = score_words(table, entry)
    else:
        door = board.catalog.doors[key.door].title
        ink = Colour(door_colour(board.catalog, key.door) | Colour.DARK_GREY)
        name = Styled(f"{door}: ", ink), _short_name(board, key)
        score = table.describe(entry.score, entry.second).partition(", ")[0]
    replay: Words = ""
    if entry.rank <= TOP and is_worth_marking(board, key, entry, on_site=on_site):
        replay = Styled(replay_link(entry, f"Replay {title}"), Tone.GOOD)
    goal = board.marks.goal(key, table)
    rank = f"#{entry.rank:,}" if entry.rank and not goal.falls_short(entry.score) else ""
    medal = medal_letter(goal.medal(entry.score), spoken=spoken)
    return TableRow([name, score, medal, rank, replay], Tone.STRONG)


def _short_name(board: Board, key: TableKey) -> str:
    if key.day:
        return f"Daily {date.fromisoformat(key.day):%d %b}"
    table = board.catalog.table(key)
    if key.variant and not table.spoilers and len(board.catalog.doors[key.door].tables) > 1:
        return f"{table.title}: {key.variant}"
    return key.variant or table.title


def member_card(board: Board, card: Card, bests: DataTable, *, with_badges: bool = True) -> Content:
    """Their standing, their bests, the viewer's record against them, and their badges."""
    haul = card.haul
    rank: Words = "None yet"
    if haul:
        points = counted(haul.points, "point")
        rank = Styled(f"{haul.rank:,}", Tone.GOLD), f" of {card.ranked:,}, with {points}"
    trophies = str(haul.trophies if haul else 0)
    streak = Styled(counted(card.streak.days, "day"), Tone.GOOD), f", longest {card.streak.longest}"
    since = f"{board.calendar.local(card.joined_at):%B %Y}"
    facts: list[Block] = [
        Details([("Rank", rank), ("Trophies", trophies), ("Streak", streak), ("Since", since)]),
        medals_table(board, card),
    ]
    if card.versus:
        facts.append(versus_table(card.versus))
    if with_badges:
        return [*_card(card.handle, facts, bests), *_badges(board, card)]
    facts.append(Paragraph(f"{counted(len(card.badges), 'badge')} earned"))
    return _card(card.handle, facts, bests)


def bot_card(record: BotRecord, bests: DataTable) -> Content:
    """Its door, its level and its bests."""
    door, bot, _ = record
    facts: list[tuple[str, Words]] = [
        ("Plays", Link(door.title, f"/?door={door.name}")),
        ("Level", bot.level.name.title()),
    ]
    about = Paragraph(bot.about, look="typed")
    return _card(
        bot.name + MARK, [about, Details(facts), Paragraph(f"A computer. {ABOUT_BOTS}")], bests
    )


def versus_table(versus: Versus) -> DataTable:
    """The viewer's record against the card's member."""
    kinds = {
        "Tables": versus.tables,
        "Dailies": versus.dailies,
        "Games sent": versus.duels,
        "By post": versus.by_post,
    }
    rows = []
    for kind, (won, lost) in kinds.items():
        tone = Tone.GOOD if won > lost else Tone.BAD
        rows.append(TableRow([kind, f"{won:,}", f"{lost:,}"], Tone.PLAIN if won == lost else tone))
    columns = (
        Column("Your record", spoken=""),
        Column("won", 5, right=True),
        Column("lost", 5, right=True),
    )
    return DataTable(columns, rows)


def _card(handle: str, facts: Sequence[Block], bests: DataTable) -> Content:
    columns = [Section("Card", [face_of(handle), *facts]), Section("Bests", [bests])]
    return [Heading(handle), Section("", columns, look="columns card")]


def _badges(board: Board, card: Card) -> list[Section]:
    blocks: list[Block] = []
    for door in board.catalog.shown.values():
        badges = []
        for badge in door.badges:
            is_earned = (door.name, badge.name) in card.badges
            title = f"{'♦' if is_earned else '○'} {badge.title}{', earned' if is_earned else ''}"
            badges.append(Choice(title, note=badge.about, chosen=is_earned))
        if badges:
            blocks += [Subheading(door.title), Choices(badges, "badges")]
    return [Section("Badges", blocks, f"{len(card.badges)} earned")] if blocks else []
