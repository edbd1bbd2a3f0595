"""The house's bots, who play whole games against the other computer waiters."""

from dataclasses import replace

from bbs.doors.kit import Bot, BotGame, House, HouseGame, Level, Work
from bbs.doors.worldbar import feats, view
from bbs.doors.worldbar.opponents import BRUNO, BY_NAME, GUS, SASHA, THEA
from bbs.doors.worldbar.play.saves import Record
from bbs.doors.worldbar.rules import FULL, RULE_SETS, Game, write_turn

_GUEST_SECONDS = 1.2
_BILL_SECONDS = 2


def play_for_the_house(match: BotGame) -> Work[tuple[int, int]]:
    """Against whom a lone caller would get: Gus, or in the daily, Sasha on the day's deal."""
    own = BY_NAME[match.bot.name]
    usual_rival = THEA if own is GUS else GUS
    waiters = own, SASHA if match.daily else usual_rival
    record = Record(match.seed)
    game = record.deal(RULE_SETS.get(match.variant, FULL), len(waiters), [0])
    staff = [view.Staff(each.name, computer=each.name) for each in waiters]

    def scene(game: Game) -> view.Scene:
        status = f"{staff[game.serving].name} is serving..."
        return view.Scene(game=game, turn=game.turn(), staff=staff, viewer=0, status=status)

    while not game.ending:
        plan = yield from waiters[game.serving].bot(game, record.computer_dice())
        shown = scene(game)
        for served in plan.served:
            shown = replace(shown, turn=shown.turn.after(served.move))
            view.draw(match.screen, shown)
            match.frame(_GUEST_SECONDS)
            yield
        record.turns.append(write_turn(plan))
        game = game.after(plan)
    view.draw(match.screen, scene(game))
    match.frame(_BILL_SECONDS)
    if game.winners == [0] and waiters[1] is not own:
        match.announce(f"{{who}} outserved {waiters[1].name}, {feats.outcome(game, 0, 1)}.")
    return game.totals[0], 0


_LEVELS = {Level.EASY: BRUNO, Level.FAIR: GUS, Level.HARD: SASHA}
HOUSE = House(
    [Bot(opponent.name, level, opponent.about) for level, opponent in _LEVELS.items()],
    [HouseGame(feats.BEST_GAME, play_for_the_house, variants=list(RULE_SETS))],
)
