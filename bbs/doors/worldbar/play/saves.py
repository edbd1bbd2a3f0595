"""What is saved: a game as its seed and turns, and a caller's progress."""

from dataclasses import dataclass, field

from bbs.doors.kit import Dice, Refused, Work
from bbs.doors.worldbar.coach import COACHED_GAMES
from bbs.doors.worldbar.rules import Game, RuleSet, read_turn

PROGRESS_SLOT = "progress"


@dataclass
class Progress:
    """What outlives a game."""

    beaten: int = 0
    """How many of the opponents, in their order."""
    coach: bool | None = None
    """None until the caller chooses."""

    def wants_coach(self, games_played: int) -> bool:
        """Whether the coach is on: by choice, or else for the first few games."""
        return games_played < COACHED_GAMES if self.coach is None else self.coach


@dataclass
class Record:
    """A game so far. Playing it through again checks every move."""

    seed: int
    turns: list[str] = field(default_factory=list)
    under_way: str = ""
    """A caller's moves in the turn that they have not ended."""

    attended: dict[int, int] = field(default_factory=dict)
    """By waiter, how many of their turns a caller was there for."""

    def restart(self, seed: int) -> None:
        """Forgets the game, and begins one from a new seed."""
        self.seed = seed
        self.turns = []
        self.under_way = ""
        self.attended = {}

    def deal(self, rules: RuleSet, waiters: int, callers: list[int]) -> Game:
        """Callers draw lots for the first turn, so a lone caller always has it."""
        dice = Dice(self.seed)
        first = dice.choice(callers)
        return Game.deal(rules, waiters, dice, first)

    def replayed(self, game: Game) -> Work[Game]:
        """Raises ValueError for a record that no game could have left."""
        try:
            for text in self.turns:
                game = game.after(read_turn(game.turn(), text))
                yield
            read_turn(game.turn(), self.under_way)
        except Refused as refusal:
            # As a crash, it has the board set the save aside.
            raise ValueError(f"the saved game has an illegal move: {refusal}") from None
        return game

    def computer_dice(self) -> Dice:
        """For this turn alone: the same play gets the same reply, whoever came and went."""
        return Dice(self.seed + len(self.turns) + 1)
