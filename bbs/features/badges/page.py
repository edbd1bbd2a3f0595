"""A member's badges, among all that there are to earn."""

from dataclasses import dataclass
from functools import partial

from typing_extensions import override

from bbs.ansi import Box, Colour, Theme, clip, meter, panel
from bbs.board.call.menu_view import door_colour
from bbs.board.pages import Records, Text
from bbs.doors.kit import Badge, Door
from bbs.store.games import badges
from bbs.store.people.users import User
from bbs.text import Refused
from bbs.ui import (
    Binding,
    Choice,
    Choices,
    Content,
    Handle,
    Heading,
    Paragraph,
    Section,
    Styled,
    Tone,
    command,
    draw_heading,
)
from bbs.ui.numbers import numbered

_SIDE = Box(0, 3, 22, 20)
_MAIN = Box(22, 3, 58, 20)
_DOORS_SHOWN = 6
_ABOUT = """
Each door has badges for feats that take skill, or show a corner of its game.
A badge is earned once, and stays on your card.
"""


@dataclass
class BadgesPage(Text[Records]):
    """One door's badges at a time, starting where the member has most."""

    member: User
    title = "Badges"
    about = _ABOUT
    activity = "Looking at badges"
    height = (_MAIN.height - 2) // 2
    _at = 0

    @override
    async def load(self) -> None:
        self._doors = [door for door in self.board.catalog.shown.values() if door.badges]
        if not self._doors:
            raise Refused("No door on this board has badges.")
        self._earned = await self.board.store.read(badges.of_member, self.member.id)
        self._turn(self._doors.index(max(self._doors, key=self._count)))

    @override
    def bindings(self) -> list[Binding]:
        steps = {"up": -1, "down": 1, "left": -1, "right": 1}
        more = Binding({"pgup": -self.height, "pgdn": self.height}, "more", self.scroll)
        return [
            Binding(steps, "door", self._turn, "The door before or after"),
            more._replace(hinted=self.length > self.height and self.is_cells),
            command("door NUMBER", "show a door's badges", self._choose),
        ]

    def _choose(self, number: str) -> None:
        self._turn(numbered(number, len(self._doors)) - self._at)

    def _turn(self, step: int) -> None:
        self._at = (self._at + step) % len(self._doors)
        self.top = 0
        self.length = len(self._doors[self._at].badges)

    def _click(self, at: int) -> str:
        self._turn(at - self._at)
        return ""

    def _count(self, door: Door) -> int:
        return sum((door.name, badge.name) in self._earned for badge in door.badges)

    def _tally(self) -> str:
        won = sum(map(self._count, self._doors))
        offered = sum(len(door.badges) for door in self._doors)
        return f"{won} of {offered}"

    @override
    def content(self) -> Content:
        door = self._doors[self._at]
        doors = [
            Choice(
                each.title,
                note=f"{self._count(each)} of {len(each.badges)}",
                chosen=each is door,
                command=f"door {number}",
            )
            for number, each in enumerate(self._doors, 1)
        ]
        return [
            Heading("Badges"),
            Paragraph((Handle(self.member.handle), f": {self._tally()}"), look="facts"),
            Choices(doors, "grid"),
            Section(door.title, [*map(partial(self._badge, door), door.badges)]),
        ]

    def _badge(self, door: Door, badge: Badge) -> Paragraph:
        is_earned = (door.name, badge.name) in self._earned
        title = Styled(badge.title, Tone.GOLD if is_earned else Tone.STRONG)
        when = Styled(self._when(door, badge), Tone.GOOD if is_earned else Tone.LABEL)
        return Paragraph(
            (title, ", ", when, f". {badge.about}"), look="earned" if is_earned else ""
        )

    def _when(self, door: Door, badge: Badge) -> str:
        at = self._earned.get((door.name, badge.name))
        return "not yet" if at is None else f"{self.board.calendar.local(at):%d %b %Y}"

    @override
    def draw(self) -> None:
        draw_heading(self.screen, "Badges", f"{self.member.handle}: {self._tally()}")
        self._draw_doors(panel(self.screen, _SIDE, "Doors"))
        door = self._doors[self._at]
        inside = panel(self.screen, _MAIN, door.title)
        spacing = 3 if 3 * len(door.badges) <= inside.height else 2
        for row, badge in enumerate(door.badges[self.top : self.top + self.height]):
            self._draw_badge(inside.x - 1, inside.y + row * spacing, door, badge)
        if self.top + self.height < self.length:
            self.screen.write(68, _MAIN.y + _MAIN.height - 1, " more ▼ ", Theme.KEY)

    def _draw_doors(self, inside: Box) -> None:
        first = max(0, self._at - _DOORS_SHOWN + 1)
        for row, door in enumerate(self._doors[first : first + _DOORS_SHOWN]):
            y = inside.y + row * 3
            chosen = first + row == self._at
            line = f"{'►' if chosen else ' '} {clip(door.title, 17):<18}"
            self.screen.write(inside.x - 1, y, line, Theme.CHOSEN if chosen else Theme.TEXT)
            self.screen.target(Box(inside.x, y, inside.width, 2), partial(self._click, first + row))
            count = self._count(door)
            colour = door_colour(self.board.catalog, door.name)
            meter(self.screen, inside.x + 1, y + 1, 12, count / len(door.badges), colour)
            self.screen.write(inside.x + 14, y + 1, f"{count}/{len(door.badges)}", Theme.LABEL)

    def _draw_badge(self, x: int, y: int, door: Door, badge: Badge) -> None:
        screen = self.screen
        at = self._earned.get((door.name, badge.name))
        if at is None:
            screen.write(x, y, " ┌─┐", Theme.FAINT)
            screen.write(x, y + 1, " └─┘", Theme.FAINT)
            screen.write(x + 6, y, badge.title, Theme.STRONG)
            screen.write(x + 44, y, self._when(door, badge).rjust(11), Theme.FAINT)
        else:
            screen.write(x, y, " ▀█▀", door_colour(self.board.catalog, door.name))
            screen.write(x, y + 1, " ▐█▌", Colour.YELLOW)
            screen.write(x + 2, y + 1, "♦", Colour.YELLOW.on(Colour.BROWN))
            screen.write(x + 6, y, badge.title, Theme.HEADING)
            screen.write(x + 44, y, self._when(door, badge), Theme.GOOD)
        screen.write(x + 6, y + 1, badge.about, Theme.LABEL)
