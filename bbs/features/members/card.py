"""The card of a member or a bot: who they are on the left, and their bests on the right."""

from dataclasses import dataclass
from datetime import date
from functools import partial

from bbs.ansi import Box, Colour, Theme, block_letters, clip, meter, panel, wrap
from bbs.board.call.menu_view import door_colour
from bbs.board.pages import Binding, Board, List, Node, draw_heading
from bbs.board.play.extensions import CardAction, CardActions, ReplayPlayer, ScorePages
from bbs.board.play.watching import has_replay
from bbs.doors.kit import Bot, Door
from bbs.features.members.points_bar import draw_points
from bbs.features.members.portrait import portrait
from bbs.store import Db, scores, users
from bbs.store.community import cards
from bbs.store.community.cards import Card
from bbs.store.games import house
from bbs.store.games.scores import TOP, Entry, TableKey
from bbs.text import Refused, counted

Best = tuple[TableKey, Entry]

_WHO, _BESTS, _FOOT = Box(0, 3, 30, 20), Box(30, 3, 50, 14), Box(30, 17, 50, 6)
_HEADING_WIDTH, _DOORS_SHOWN = 70, 6
_ABOUT = """
Ratings come first, and then the newest bests. A best marked ► has a replay.
The bars are the points that each door gives towards the overall rank.
On another member's card, you can challenge them to a game by post, dare them
to beat one of your games, or write to them.
"""


def house_bots(board: Board) -> list[tuple[Door, Bot]]:
    doors = board.catalog.doors.values() if board.config.board.house else ()
    return [(door, bot) for door in doors if door.house for bot in door.house.bots]


async def open_card(board: Board, node: Node, handle: str) -> None:
    today, viewer = board.calendar.today(), node.caller.member_id
    if card := await board.store.study(cards.of_handle, handle, today, viewer):
        return await _MemberCard(board, node, card)
    for door, bot in house_bots(board):
        if handle.removesuffix(house.MARK).lower() == bot.name.lower():
            return await BotCard(board, node, door, bot)
    raise Refused(f"There is no card for {handle}. Members and the house's bots have one.")


class _Card(List[Board, Best]):
    """What the two kinds share."""

    title, about, activity, area = "A card", _ABOUT, "Looking at a card", _BESTS.inset(1, 1)
    name: str

    def list_bests(self, bests: list[Best]) -> None:
        self.adopt([best for best in bests if best[0].door in self.board.catalog.doors])
        self._has_replay: dict[int, bool] = {}

    def bindings(self) -> list[Binding]:
        return [
            self.moves(),
            self.on_row("enter", "replay", self._replay),
            self.on_row(
                "h", "table", lambda best: self.board.parts[ScorePages](self.node, best[0])
            ),
        ]

    async def _replay(self, best: Best) -> None:
        await self.board.parts[ReplayPlayer](self.node, *best)

    def line(self, row: Best) -> str:
        (key, entry), catalog = row, self.board.catalog
        table = catalog.table(key)
        name = key.variant or table.title
        if key.day:
            name = f"Daily of {date.fromisoformat(key.day):%d %b}"
        if key.variant and not table.spoilers and len(catalog.doors[key.door].tables) > 1:
            name = f"{table.title}: {key.variant}"
        if entry.result_id not in self._has_replay:
            is_kept = entry.rank <= TOP and has_replay(self.board, key, entry.result_id)
            self._has_replay[entry.result_id] = is_kept
        score = table.describe(entry.score, entry.second).partition(", ")[0]
        figures = f"{clip(score, 18)} {f'#{entry.rank:,}' if entry.rank else '':>3}"
        room = 42 - len(figures)
        return f"{clip(name, room):<{room}} {figures} {'►' * self._has_replay[entry.result_id]}"

    def draw_frame(self, *, robot: bool) -> Box:
        """All but the two panels' text. Returns the space beside the portrait."""
        screen, fits = self.screen, block_letters(self.name).width <= _HEADING_WIDTH
        draw_heading(screen, self.name if fits else "Card")
        inside = panel(screen, _WHO, self.name + house.MARK * robot)
        screen.paste(portrait(self.name, robot=robot), inside.x, inside.y + 1)
        door = self.board.catalog.doors[self.chosen[0].door].title if self.rows else ""
        panel(screen, _BESTS, f"Bests: {door}" if door else "Bests")
        if not self.rows:
            screen.write(_BESTS.x + 3, _BESTS.y + 2, "No scores yet.", Theme.TEXT)
        self.draw_rows()
        for offset, at in self.picker.visible():
            if at != self.picker.index:
                colour = door_colour(self.board.catalog, self.rows[at][0].door)
                y, line = self.area.y + offset, self.line(self.rows[at])
                screen.write(self.area.x, y, "■", colour)
                ink = Theme.HEADING if self.rows[at][1].rank == 1 else Theme.STRONG
                screen.write(self.area.x + 2, y, line[:43], ink)
                screen.write(self.area.x + 46, y, line[44:], Theme.GOOD)
        return Box(inside.x + 11, inside.y + 1, inside.width - 10, 5)

    def write_lines(self, x: int, y: int, lines: list[tuple[str, int]]) -> None:
        for row, (text, style) in enumerate(lines):
            self.screen.write(x, y + row, text, style)


@dataclass
class _MemberCard(_Card):
    """Other features add its keys, through `CardActions`."""

    card: Card

    async def load(self) -> None:
        self.name = self.card.handle
        self.list_bests(self.card.bests)
        self._in_vain = await self.board.store.read(self._keys_that_would_fail)

    def _keys_that_would_fail(self, db: Db) -> set[str]:
        """None for a guest, whom they invite to sign up."""
        member_id = self.node.caller.member_id
        return {
            action.key
            for action in self.board.parts[CardActions]
            if member_id and action.offered and not action.offered(db, member_id, self.card.user_id)
        }

    def bindings(self) -> list[Binding]:
        is_own = self.card.user_id == self.node.caller.member_id
        added = [
            Binding(
                each.key, each.label, partial(self._act, each), "", each.key not in self._in_vain
            )
            for each in self.board.parts[CardActions]
            if each.is_on_card(is_own=is_own)
        ]
        moves, *others = super().bindings()
        return [moves._replace(hinted=False), *others, *added]

    async def _act(self, action: CardAction) -> None:
        if not (member := await self.board.store.read(users.by_id, self.card.user_id)):
            raise Refused(f"{self.card.handle} has left the board.")
        await action.act(self.node, member)
        self._in_vain = await self.board.store.read(self._keys_that_would_fail)

    def draw(self) -> None:
        card, overall = self.card, self.card.overall
        x, y, _, _ = self.draw_frame(robot=False)
        lines: list[tuple[str, int]] = [
            (f"Rank {overall.rank:,}" if overall else "Not ranked", Theme.HEADING),
            (f"of {card.ranked:,}, {overall.points} pts" if overall else "", Theme.TEXT),
            (f"Streak {counted(card.streak.days, 'day')}", Theme.GOOD),
            (f"Longest {card.streak.longest:,}", Theme.TEXT),
            (f"Since {self.board.calendar.local(card.joined_at):%b %Y}", Theme.LABEL),
        ]
        self.write_lines(x, y, lines)
        self._draw_points(_WHO.x + 2, y + 6)
        self._draw_versus(_WHO.x + 2, y + _DOORS_SHOWN + 6)
        self._draw_badges()

    def _draw_points(self, x: int, y: int) -> None:
        catalog, points = self.board.catalog, self.card.overall.doors if self.card.overall else {}
        doors = [door for door in catalog.doors.values() if door.tables]
        if len(doors) > _DOORS_SHOWN:
            doors = sorted(doors, key=lambda door: -points.get(door.name, 0))[:_DOORS_SHOWN]
        for row, door in enumerate(doors):
            own = points.get(door.name, 0)
            self.screen.write(x, y + row, clip(door.title, 14), Theme.TEXT)
            draw_points(self.screen, x + 15, y + row, own, door_colour(catalog, door.name))
            self.screen.write(x + 23, y + row, f"{own or '':>3}", Theme.STRONG)

    def _draw_versus(self, x: int, y: int) -> None:
        if not (versus := self.card.versus):
            guest = "Sign up for a card of your own, and your record against them."
            lines = [] if self.node.caller.member else wrap(guest, 26)
            self.write_lines(x, y + 1, [(line, Theme.HEADING) for line in lines])
            return
        self.screen.write(x, y, "Your record      won  lost", Theme.HEADING)
        kinds = {
            "Tables": versus.tables,
            "Dailies": versus.dailies,
            "Games sent": versus.duels,
            "By post": versus.by_post,
        }
        for row, (kind, (won, lost)) in enumerate(kinds.items(), 1):
            ink = Theme.GOOD if won > lost else Theme.BAD if won < lost else Theme.TEXT
            self.screen.write(x, y + row, f"{kind:<14}{won:>6,}{lost:>6,}", ink)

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
class BotCard(_Card):
    """A bot belongs to one door, and is rated against that door's other bots."""

    door: Door
    bot: Bot

    async def load(self) -> None:
        self.name, store, member_id = self.bot.name, self.board.store, self.node.caller.member_id
        self.list_bests(await store.read(house.results, self.door.name, self.bot.name))
        self._rating = (await store.read(house.ratings, self.door.name)).get(self.bot.name)
        self._own = await store.study(
            lambda db: [scores.best_of(db, key, member_id or 0) for key, _ in self.rows]
        )

    def draw(self) -> None:
        bot, rating = self.bot, self._rating
        x, y, _, _ = self.draw_frame(robot=True)
        lines: list[tuple[str, int]] = [
            ("A computer", Theme.HEADING),
            (clip(self.door.title, 16), Theme.TEXT),
            (f"{'♦' * bot.level} {bot.level.name.title()}", Theme.GOOD),
            (f"Rated {rating.rating}" if rating else "Not rated", Theme.STRONG),
            (f"in {counted(rating.games, 'game')}" if rating else "", Theme.LABEL),
        ]
        self.write_lines(x, y, lines)
        self.write_lines(
            _WHO.x + 2, y + 6, [(line, Theme.STRONG) for line in wrap(bot.about, 26)[:5]]
        )
        aside = "Bots take no member's place, and are rated only against each other."
        self.write_lines(_WHO.x + 2, y + 14, [(line, Theme.LABEL) for line in wrap(aside, 26)])
        inside = panel(self.screen, _FOOT, "Your record")
        won = sum(map(self._is_beaten, self.rows, self._own))
        text = f"You have beaten {won} of its {counted(len(self.rows), 'score')}."
        text = text if self.node.caller.member else "Sign up, and this keeps count."
        self.screen.write(inside.x, inside.y + 1, text, Theme.HEADING)
        meter(
            self.screen,
            inside.x,
            inside.y + 2,
            inside.width,
            won / max(1, len(self.rows)),
            Colour.GREEN,
        )

    def _is_beaten(self, best: Best, own: Entry | None) -> bool:
        low_wins = self.board.catalog.table(best[0]).low_wins
        return own is not None and house.among([own], [best[1]], low_wins=low_wins)[0] is own
