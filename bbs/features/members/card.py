"""The card of a member or a bot: who they are on the left, and their bests on the right."""

from dataclasses import dataclass, replace
from functools import partial

from typing_extensions import override

from bbs.ansi import Box, Colour, Theme, block_letters, clip, meter, panel, wrap
from bbs.board.call.menu_view import door_colour
from bbs.board.pages import List, Node
from bbs.board.play.board import Board
from bbs.board.play.results import best_first
from bbs.board.services.extensions import CardAction, HappeningsPanel, ScorePages
from bbs.features.members.content import (
    ABOUT_BOTS,
    BEST_COLUMNS,
    Best,
    BotRecord,
    best_row,
    bot_card,
    find_bot,
    installed,
    medals_table,
    member_card,
    versus_table,
)
from bbs.features.members.portrait import portrait
from bbs.store import Db, scores, users
from bbs.store.community import cards
from bbs.store.community.cards import Card
from bbs.store.games.scores import MARK, Entry
from bbs.text import Refused, counted
from bbs.ui import Binding, Content, DataTable, Medium, Paragraph, TableRow, draw_heading
from bbs.ui.cells import draw_table

_WHO = Box(0, 3, 30, 20)
_BESTS = Box(30, 3, 50, 14)
_FOOT = Box(30, 17, 50, 6)
_HEADING_WIDTH = 70
_MEDAL_ROWS = 6
_ABOUT = """
Ratings come first, and then the newest bests. On a screen, an arrowhead
marks a best that can be replayed. Members rank by their medals: gold,
silver and bronze, or for short G, S and B.
On another member's card, you can challenge them to a game by post, dare them
to beat one of your games, or write to them.
"""


class Needs:
    """Of other features."""

    scores: ScorePages
    card_actions: list[CardAction]
    happenings: HappeningsPanel | None


async def open_card(board: Board, needs: Needs, node: Node, handle: str) -> None:
    """Show the card of the member or the bot with this handle. Raises Refused."""
    today = board.calendar.today()
    if card := await board.store.read_in_background(
        cards.of_handle, handle, today, node.caller.member_id
    ):
        await _MemberCard(board, node, needs, card)
    elif record := await board.store.read(find_bot, board, handle):
        await _BotCard(board, node, needs, record)
    else:
        raise Refused(f"There is no card for {handle}. Members and the house's bots have one.")


@dataclass
class _Card(List[Board, Best]):
    """What the two kinds share."""

    needs: Needs
    title = "A card"
    about = _ABOUT
    activity = "Looking at a card"
    columns = BEST_COLUMNS
    name = ""

    @override
    def bindings(self) -> list[Binding]:
        scores = self.needs.scores
        replay = self.on_row("enter", "replay", lambda best: scores.replay(self.node, *best))
        table = self.on_row("h", "table", lambda best: scores.open(self.node, best[0]))
        # A row's last cell marks a replay.
        has_replay = bool(self.rows and self.row(self.chosen).cells[-1])
        return [
            self.moves(),
            replay._replace(button=has_replay),
            table._replace(button=bool(self.rows)),
        ]

    @override
    def row(self, item: Best) -> TableRow:
        return best_row(self.board, item, on_site=False, spoken=self.node.medium is Medium.LINES)

    def bests(self) -> DataTable:
        """The rows, as content."""
        return replace(self.table("No scores yet."), titled=False)

    def draw_frame(self, *, robot: bool) -> Box:
        """All but the two panels' text. Returns the space beside the portrait."""
        screen = self.screen
        fits = block_letters(self.name).width <= _HEADING_WIDTH
        draw_heading(screen, self.name if fits else "Card")
        inside = panel(screen, _WHO, self.name + MARK if robot else self.name)
        screen.paste(portrait(self.name, robot=robot), inside.x, inside.y + 1)
        panel(screen, _BESTS, "Bests")
        draw_table(
            screen,
            Box(_BESTS.x + 1, _BESTS.y + 1, _BESTS.width - 3, _BESTS.height - 2),
            self.bests(),
        )
        return Box(inside.x + 11, inside.y + 1, inside.width - 10, 5)

    def write_lines(self, x: int, y: int, lines: list[tuple[str, int]]) -> None:
        for row, (text, style) in enumerate(lines):
            self.screen.write(x, y + row, text, style)


@dataclass
class _MemberCard(_Card):
    """Other features add its keys, each as a `CardAction`."""

    card: Card

    @override
    async def load(self) -> None:
        self.name = self.card.handle
        self.adopt(installed(self.board, self.card.bests))
        self._in_vain = await self.board.store.read(self._keys_that_would_fail)

    def _keys_that_would_fail(self, db: Db) -> set[str]:
        """None for a guest, whom they invite to sign up."""
        member_id = self.node.caller.member_id
        return {
            action.key
            for action in self.needs.card_actions
            if member_id and action.offered and not action.offered(db, member_id, self.card.user_id)
        }

    @override
    def bindings(self) -> list[Binding]:
        is_own = self.card.user_id == self.node.caller.member_id
        added = [
            Binding(
                each.key, each.label, partial(self._act, each), "", each.key not in self._in_vain
            )
            for each in self.needs.card_actions
            if each.is_on_card(is_own=is_own)
        ]
        moves, *others = super().bindings()
        return [moves._replace(hinted=False), *others, *added]

    async def _act(self, action: CardAction) -> None:
        if not (member := await self.board.store.read(users.by_id, self.card.user_id)):
            raise Refused(f"{self.card.handle} has left the board.")
        await action.act(self.node, member)
        self._in_vain = await self.board.store.read(self._keys_that_would_fail)

    @override
    def content(self) -> Content:
        # The badges have a page of their own here.
        return member_card(self.board, self.card, self.bests(), with_badges=False)

    @override
    def draw(self) -> None:
        card = self.card
        haul = card.haul
        trophies = haul.trophies if haul else 0
        x, y, _, _ = self.draw_frame(robot=False)
        lines: list[tuple[str, int]] = [
            (f"Rank {haul.rank:,}" if haul else "Not ranked", Theme.HEADING),
            (f"☼ {counted(trophies, 'trophy', 'trophies')}" if trophies else "", Colour.YELLOW),
            (f"Streak {counted(card.streak.days, 'day')}", Theme.GOOD),
            (f"Longest {card.streak.longest:,}", Theme.TEXT),
            (f"Since {self.board.calendar.local(card.joined_at):%b %Y}", Theme.LABEL),
        ]
        self.write_lines(x, y, lines)
        medals = Box(_WHO.x + 2, y + 6, _WHO.width - 4, _MEDAL_ROWS)
        draw_table(self.screen, medals, medals_table(self.board, card, "GSB"))
        self._draw_versus(_WHO.x + 2, y + _MEDAL_ROWS + 6)
        self._draw_badges()

    def _draw_versus(self, x: int, y: int) -> None:
        if not (versus := self.card.versus):
            guest = "Sign up for a card of your own, and your record against them."
            lines = [] if self.node.caller.member else wrap(guest, 26)
            self.write_lines(x, y + 1, [(line, Theme.HEADING) for line in lines])
            return
        draw_table(self.screen, Box(x, y, _WHO.width - 4, 5), versus_table(versus))

    def _draw_badges(self) -> None:
        catalog = self.board.catalog
        titles = {(d.name, b.name): b.title for d in catalog.doors.values() for b in d.badges}
        earned = [key for key in self.card.badges if key in titles]
        inside = panel(self.screen, _FOOT, f"Badges: {len(earned)} of {len(titles)}")
        if not earned:
            self.screen.write(
                inside.x + 1, inside.y + 1, "None yet. B shows how to earn them.", Theme.TEXT
            )
        for at, key in enumerate(earned[: 2 * inside.height]):
            x, y = inside.x + at % 2 * 23, inside.y + at // 2
            self.screen.write(x, y, "♦", Colour.YELLOW.on(door_colour(catalog, key[0])))
            self.screen.write(x + 2, y, titles[key], Theme.STRONG)


@dataclass
class _BotCard(_Card):
    """A bot belongs to one door."""

    record: BotRecord

    @override
    def content(self) -> Content:
        return [*bot_card(self.record, self.bests()), Paragraph(self._your_record())]

    def _your_record(self) -> str:
        if not self.node.caller.member:
            return "Sign up, and this keeps count."
        return f"You have beaten {self._beaten()} of its {counted(len(self.rows), 'score')}."

    def _beaten(self) -> int:
        return sum(map(self._is_beaten, self.rows, self._own))

    @override
    async def load(self) -> None:
        member_id = self.node.caller.member_id
        self.name = self.record.bot.name
        self.adopt(self.record.bests)
        self._own = await self.board.store.read_in_background(
            lambda db: [scores.best_of(db, key, member_id or 0) for key, _ in self.rows]
        )

    @override
    def draw(self) -> None:
        door, bot, _ = self.record
        x, y, _, _ = self.draw_frame(robot=True)
        lines: list[tuple[str, int]] = [
            ("A computer", Theme.HEADING),
            (clip(door.title, 16), Theme.TEXT),
            (f"{'♦' * bot.level} {bot.level.name.title()}", Theme.GOOD),
        ]
        self.write_lines(x, y, lines)
        self.write_lines(
            _WHO.x + 2, y + 6, [(line, Theme.STRONG) for line in wrap(bot.about, 26)[:5]]
        )
        self.write_lines(_WHO.x + 2, y + 14, [(line, Theme.LABEL) for line in wrap(ABOUT_BOTS, 26)])
        inside = panel(self.screen, _FOOT, "Your record")
        self.screen.write(inside.x, inside.y + 1, self._your_record(), Theme.HEADING)
        meter(
            self.screen,
            inside.x,
            inside.y + 2,
            inside.width,
            self._beaten() / max(1, len(self.rows)),
            Colour.GREEN,
        )

    def _is_beaten(self, best: Best, own: Entry | None) -> bool:
        key, theirs = best
        return (
            own is not None and best_first(self.board.catalog.table(key), [own, theirs])[0] is own
        )
