"""Rush Hour's balance on every stock map, and what its busiest minute costs."""

import time
from collections.abc import Callable, Iterator
from statistics import median

from bbs.ansi import Screen
from bbs.ansi.glyphs import Charset
from bbs.ansi.renderer import Renderer
from bbs.ansi.sound import SoundMode, Speaker
from bbs.doors.kit import at_once
from bbs.doors.rush_hour.bots import Drummer, Idler, Player, TimerSetter, Warden, play
from bbs.doors.rush_hour.maps.stock import CITY, MAPS, stock_source
from bbs.doors.rush_hour.rules.game import MOVES_A_REAL_SECOND, Game, Outcome
from bbs.doors.rush_hour.rules.town import town_of
from bbs.doors.rush_hour.sounds import SOUNDS, sounds_of
from bbs.doors.rush_hour.view.streets import draw_streets
from scripts.figure import Figure

SEEDS = range(100)
COST_SEEDS = range(5)
MOVES_A_REAL_MINUTE = round(60 * MOVES_A_REAL_SECOND)


def figures() -> Iterator[Figure]:
    for name in (*MAPS, CITY):
        yield from _balance(stock_source(name))
        yield from _cost(stock_source(name))


def _wins(source: str, player: Callable[[], Player]) -> list[Game]:
    games = (at_once(play(Game.start(source, seed), player())) for seed in SEEDS)
    return [game for game in games if game.outcome is Outcome.WON]


def _balance(source: str) -> Iterator[Figure]:
    title, games = town_of(source).layout.title, len(SEEDS)
    for what, player, least in (("doing nothing", Idler, 95), ("timers alone", TimerSetter, 90)):
        lost = games - len(_wins(source, player))
        yield Figure(f"{title}, {what}", f"lost {lost} of {games}", f"{least}+", lost >= least)
    wins = _wins(source, Warden)
    untowed = sum(not game.towed for game in wins)
    met = len(wins) >= 70 and untowed > 0
    measured = f"{_tally(wins)}, {untowed} with no towing"
    yield Figure(f"{title}, 2 keys a second", measured, "70+, some with no towing", met)
    yield Figure(f"{title}, 1 key a second", _tally(_wins(source, lambda: Warden(1))))
    yield Figure(f"{title}, 1 to 5 in turn", _tally(_wins(source, Drummer)))


def _tally(wins: list[Game]) -> str:
    score = f", median score {median(game.score for game in wins):g}" if wins else ""
    return f"won {len(wins)} of {len(SEEDS)}{score}"


def _cost(source: str) -> Iterator[Figure]:
    title = town_of(source).layout.title
    runs = [_meter(source, seed) for seed in COST_SEEDS]
    rate = max(_busiest_minute(sent) for sent, _ in runs) / 60
    yield Figure(f"{title}, busiest minute", f"{rate:,.0f} bytes/s", "under 3,600", rate < 3600)
    seconds = median(_busiest_minute(spent) for _, spent in runs) / MOVES_A_REAL_MINUTE
    yield Figure(f"{title}, a move and its drawing then", f"{seconds * 1000:.2f} ms of CPU")


def _meter(source: str, seed: int) -> tuple[list[float], list[float]]:
    """For each move of the bot's game, the bytes sent (UTF-8 and music) and the CPU time."""
    game, bot, screen, line = Game.start(source, seed), Warden(), Screen(), Renderer(Charset.UTF8)
    sent: list[float] = []
    spent: list[float] = []
    while not game.outcome:
        size, sounds = 0, []
        for order in bot.orders(game):
            sounds.append(SOUNDS[game.obey(order)])
            draw_streets(screen, game)
            size += len(line.render(screen.rows))
        started = time.process_time()
        sounds += sounds_of(game.step(), game, honking=True)
        draw_streets(screen, game)
        spent.append(time.process_time() - started)
        # Each sound meets an idle speaker, so none is dropped.
        size += sum(len(Speaker().render([sound], SoundMode.SPEAKER, 0)) for sound in sounds)
        sent.append(size + len(line.render(screen.rows)))
    return sent, spent


def _busiest_minute(amounts: list[float]) -> float:
    return max(sum(amounts[at : at + MOVES_A_REAL_MINUTE]) for at in range(len(amounts)))
