"""The window in which a player of Peak chooses an improvement."""

from dataclasses import dataclass

from typing_extensions import override

from bbs.doors.kit import Visit
from bbs.doors.rush_hour.rules.conditions import Improvement
from bbs.doors.rush_hour.rules.orders import Improve
from bbs.doors.rush_hour.rules.peak import COFFEE_PATIENCE, LONG_BUNCH_CARS, OVERTIME_LEVELS, Peak
from bbs.doors.rush_hour.shift.windows import Window
from bbs.doors.rush_hour.sounds import SOUNDS
from bbs.ui import (
    LEAVE,
    Binding,
    Column,
    Content,
    ListPage,
    Paragraph,
    Section,
    TableRow,
    Tone,
)


async def offer_improvements(visit: Visit, game: Peak) -> None:
    """Returns once one is taken. The keys of the lights and the truck can't take one by mistake."""
    while game.offer:
        await _Council(visit, game)


def _effect(game: Peak, improvement: Improvement) -> str:
    light = game.town.lights[game.officers_light].number
    return {
        Improvement.OFFICER: f"Light {light} waves bunches through by itself.",
        Improvement.COFFEE: f"Bunches wait {COFFEE_PATIENCE} game seconds longer at red.",
        Improvement.OVERTIME: f"The multiplier can climb to x{game.run.top + OVERTIME_LEVELS}.",
        Improvement.CAR_POOLS: "No more single cars get in the way.",
        Improvement.LONG_BUNCHES: f"Each bunch has {LONG_BUNCH_CARS} more cars, and pays more.",
        Improvement.TOW_CREW: "Wrecks are towed at once, and you are paid.",
    }[improvement]


@dataclass(eq=False)
class _Council(Window, ListPage[Improvement]):
    """Its rows are the improvements on offer."""

    game: Peak
    columns = Column(width=13), Column()

    @override
    async def load(self) -> None:
        self.adopt(self.game.offer)

    @override
    def row(self, item: Improvement) -> TableRow:
        return TableRow([item.capitalize(), _effect(self.game, item)])

    @override
    def content(self) -> Content:
        words = Paragraph("Choose one, for the rest of the game.\n", Tone.LABEL)
        return [Section("The council offers an improvement", [words, self.table()], width=62)]

    @override
    def bindings(self) -> list[Binding]:
        return [self.moves("choose"), Binding("enter", "take it", self._take), LEAVE]

    def _take(self) -> None:
        self.session.play([SOUNDS[self.game.obey(Improve(self.chosen))]])
        self.close()
