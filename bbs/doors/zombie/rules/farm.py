"""The farm, a season at a time, and what a fight does to it."""

from dataclasses import dataclass, field, replace

from bbs.doors.kit import Dice, Refused
from bbs.doors.zombie.rules import land
from bbs.doors.zombie.rules.crew import FARMER, WAGE, Crew
from bbs.doors.zombie.rules.fight import Fate, Fight, Moment
from bbs.doors.zombie.rules.land import ALL_CELLS, QUAD_CELLS, QUADS, Chore, Ground, Square
from bbs.doors.zombie.rules.luck import ON_THE_LAND, Luck, Report, reach, roll, tax, windfall
from bbs.doors.zombie.rules.seasons import CENTURY, Season, season_of
from bbs.doors.zombie.rules.yard import Direction

ZOMBIES_DUE = 20
"""Summer 1905."""
FOULED_PER_QUAD = 4
REPORTS_KEPT = 5


@dataclass
class Books:
    """The totals for the summary."""

    harvests: int = 0
    gifts: int = 0
    taxes: int = 0
    wages: int = 0
    fights_won: int = 0
    summers: list[int] = field(default_factory=lambda: [0])
    """The money in hand as each Summer began."""
    invasions: list[int] = field(default_factory=list)
    """The seasons in which zombies came."""


@dataclass
class Invasion:
    """It stays on the farm until its ending has been seen, and no season can pass till then."""

    quad: int
    fighter: str
    fight: Fight
    fouled: int = 0
    delegated: bool = False
    """Whether the player left the fight to a farmhand."""

    @property
    def by_a_hand(self) -> bool:
        """Whether a hired hand fights, and not the farmer."""
        return self.fighter != FARMER


@dataclass
class Farm:
    """The whole state of a century. It is a stored format."""

    dice: Dice
    season: int = 0
    money: int = 0
    ground: list[Ground] = field(default_factory=lambda: [Ground.UNBROKEN] * len(ALL_CELLS))
    crew: Crew = field(default_factory=Crew)
    books: Books = field(default_factory=Books)
    reports: list[Report] = field(default_factory=list)
    """The last few, oldest first."""
    invasion: Invasion | None = None
    sold: bool = False

    @property
    def over(self) -> bool:
        """Whether the farm is sold or the century is up, with no fight left to finish."""
        return self.invasion is None and (self.sold or self.season >= CENTURY)

    @property
    def news(self) -> list[Report]:
        """What happened as this season began."""
        return [report for report in self.reports if report.season == self.season]

    def would_change(self, chore: Chore, quad: int) -> int:
        """How many of a quad's cells a chore would do something to."""
        return len(land.ready(self.ground, chore.value, QUAD_CELLS[quad]))

    def work(self, chore: Chore, quad: int) -> int:
        """Spend the season on `chore`, and return how many cells it changed."""
        self._must_be_at_peace()
        changed = len(land.apply(self.ground, chore.value, QUAD_CELLS[quad]))
        if chore is Chore.REAP:
            self.money += changed
            self.books.harvests += changed
        self._end_season()
        return changed

    def hire(self) -> str:
        """Spend the season hiring, and return the new hand's name."""
        self._must_be_at_peace()
        if self.crew.full:
            raise Refused("The bunkhouse is full: four hands is the limit.")
        if self.money < WAGE:
            raise Refused(f"A hand costs ${WAGE}, and you have ${self.money}.")
        self.money -= WAGE
        self.books.wages += WAGE
        self.crew.hands += 1
        hired = self.crew.newest
        self._end_season()
        return hired

    def sell(self) -> None:
        """Ends the game early. Refused during an invasion."""
        self._must_be_at_peace()
        self.sold = True

    def befall(self, luck: Luck) -> None:
        """Applies a random event, and keeps its report."""
        self.reports = [*self.reports, self._suffer_or_enjoy(luck)][-REPORTS_KEPT:]

    def defend(self, direction: Direction | None) -> Moment:
        """One tick of the fight. The tick that ends it also counts the cost."""
        invasion = self._invasion_under_way()
        moment = invasion.fight.step(direction)
        self._count_the_cost(invasion)
        return moment

    def delegate(self, fought: Fight) -> None:
        """Ends the fight as a farmhand has ended a copy of it, and counts the cost."""
        invasion = self._invasion_under_way()
        invasion.fight = fought
        invasion.delegated = True
        self._count_the_cost(invasion)

    def back_to_work(self) -> None:
        """Ends an invasion. Refused while its fight goes on."""
        if self.invasion and not self.invasion.fight.fate:
            raise Refused("The zombies are still here.")
        self.invasion = None

    def _invasion_under_way(self) -> Invasion:
        if self.invasion is None or self.invasion.fight.fate:
            raise Refused("There is nobody to fight.")
        return self.invasion

    def _count_the_cost(self, invasion: Invasion) -> None:
        if invasion.fight.fate is Fate.WON:
            self.books.fights_won += 1
        elif invasion.fight.fate:
            self._lose(invasion)

    def _must_be_at_peace(self) -> None:
        if self.invasion or self.over:
            raise Refused("Zombies first." if self.invasion else "This farm is finished.")

    def _end_season(self) -> None:
        spring_ends = season_of(self.season) is Season.SPRING
        if spring_ends:
            land.apply(self.ground, land.RIPEN, ALL_CELLS)
        self.season += 1
        for luck in roll(self.dice):
            self.befall(luck)
        if self.season == ZOMBIES_DUE and not self.books.invasions:
            self.befall(Luck.ZOMBIES)
        if spring_ends:
            self.books.summers.append(self.money)

    def _suffer_or_enjoy(self, luck: Luck) -> Report:
        people = self.crew.size
        match luck:
            case Luck.ZOMBIES:
                return self._be_invaded()
            case Luck.FREE_HAND if not self.crew.full:
                self.crew.hands += 1
                return Report(luck, self.season, who=self.crew.newest)
            case Luck.FREE_HAND:
                return self._settle(luck, WAGE)
            case Luck.TAX:
                return self._settle(luck, -tax(self.money, people))
            case Luck.WINDFALL:
                return self._settle(luck, windfall(self.money, people))
        square = Square.anywhere(reach(luck, people), self.dice)
        cells = land.apply(self.ground, ON_THE_LAND[luck], square.cells())
        return Report(luck, self.season, square=square, cells=cells)

    def _settle(self, luck: Luck, dollars: int) -> Report:
        self.money += dollars
        self.books.gifts += max(0, dollars)
        self.books.taxes += max(0, -dollars)
        return Report(luck, self.season, dollars)

    def _be_invaded(self) -> Report:
        quad = self.dice.choice(QUADS)
        self.invasion = Invasion(quad, self.crew.newest, Fight.start(self.dice))
        self.books.invasions.append(self.season)
        return Report(Luck.ZOMBIES, self.season, square=Square.of_quad(quad), who=self.crew.newest)

    def _lose(self, invasion: Invasion) -> None:
        quads = (invasion.quad,) if invasion.by_a_hand else QUADS
        fouled = b"".join(self._foul(quad) for quad in quads)
        invasion.fouled = len(fouled)
        if invasion.by_a_hand:
            self.crew.bury_newest()
        self.reports = [
            replace(report, cells=fouled)
            if (report.luck, report.season) == (Luck.ZOMBIES, self.season)
            else report
            for report in self.reports
        ]

    def _foul(self, quad: int) -> bytes:
        clean = land.ready(self.ground, land.FOUL, QUAD_CELLS[quad])
        self.dice.shuffle(clean)
        return land.apply(self.ground, land.FOUL, clean[:FOULED_PER_QUAD])
