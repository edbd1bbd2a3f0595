"""An arena through its matches: the rotation of maps, and bots that make up the numbers."""

from collections.abc import Sequence
from dataclasses import dataclass

from bbs.doors.kit import Dice
from bbs.doors.quake.bots import Bot
from bbs.doors.quake.bots.skills import EASY, STANDARD, Skill
from bbs.doors.quake.rules import game
from bbs.doors.quake.rules.events import Event
from bbs.doors.quake.rules.level import Level
from bbs.doors.quake.rules.numbers import MAX_PLAYERS
from bbs.doors.quake.rules.pieces import Presence, Team
from bbs.doors.quake.rules.ruleset import Ruleset
from bbs.doors.quake.rules.world import World

# No handle has a space in it, so no caller can pass for a bot.
BOT_NAMES = (
    *("Loan Shark", "Tax Man", "Old Midas", "Repo Man"),
    *("Big Fence", "Con Artist", "Mr. Miser", "Dr. Debt"),
)
_SEEDS = 1 << 63


@dataclass(frozen=True)
class Programme:
    """The rules and maps that an arena plays."""

    rules: Ruleset
    rotation: Sequence[Level]
    bots: int = 4
    """Bots fill the arena up to this many players."""
    bots_give_way: bool = True
    """If not, `bots` is the number of bots, for as long as there is room for them."""
    skill: Skill = STANDARD


class Arena:
    """One match after another, with the same players."""

    def __init__(self, programme: Programme, seed: int) -> None:
        self._programme = programme
        self._dice = Dice(seed)
        self._played = 0
        self._bots: list[Bot] = []
        self.world = self._new_world()

    @property
    def next_level(self) -> Level:
        """The map for the next match."""
        rotation = self._programme.rotation
        return rotation[self._played % len(rotation)]

    def next_match(self) -> None:
        """Starts a match on the next map, with no players in it yet."""
        self._bots.clear()
        self.world = self._new_world()

    def _new_world(self) -> World:
        world = game.start(self.next_level, self._programme.rules, self._dice.below(_SEEDS))
        self._played += 1
        return world

    def step(self) -> list[Event]:
        """Adds or removes bots, lets them act, and runs one tick."""
        self._make_up_numbers()
        bots = [bot.player for bot in self._bots]
        callers = [p for p in self.world.players if p.presence is Presence.HERE and p not in bots]
        easy = callers and all(caller.sheltered for caller in callers)
        for bot in self._bots:
            bot.skill = EASY if easy else self._programme.skill
            bot.act()
        return game.step(self.world)

    def _make_up_numbers(self) -> None:
        world = self.world
        wanted = self._programme.bots
        here = sum(player.presence is Presence.HERE for player in world.players)
        if not self._programme.bots_give_way:
            wanted = min(here - len(self._bots) + wanted, MAX_PLAYERS)
        if here < wanted:
            self._add_bot()
        elif spare := self._spare_bots(crowded=here > wanted):
            poorest = min(spare, key=lambda bot: bot.player.score)
            self._bots.remove(poorest)
            game.remove(world, poorest.player)

    def _spare_bots(self, crowded: bool) -> list[Bot]:
        """A bot gives way to a caller, or leaves a team that is too big to join the other."""
        if not self.world.rules.teamplay:
            return self._bots if crowded else []
        sizes = {team: game.headcount(self.world, team) for team in Team}
        most = max(sizes.values())
        fewest = min(sizes.values())
        on_big_team = [b for b in self._bots if b.player.team and sizes[b.player.team] == most]
        if crowded:
            return on_big_team or self._bots
        return on_big_team if most - fewest > 1 else []

    def _add_bot(self) -> None:
        taken = {bot.player.name for bot in self._bots}
        name = self._dice.choice([name for name in BOT_NAMES if name not in taken])
        self._bots.append(Bot(self.world, game.join(self.world, name), self._dice.below(_SEEDS)))
