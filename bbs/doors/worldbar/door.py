"""Worldbar as a door."""

from pathlib import Path

from bbs.doors.kit import (
    Daily,
    Dice,
    Door,
    Match,
    MatchRules,
    Option,
    Pressed,
    Seat,
    Table,
    Tick,
    Visit,
)
from bbs.doors.worldbar import bots, sounds, view
from bbs.doors.worldbar.help import PAGES
from bbs.doors.worldbar.rules import CLASSIC, FULL, RULE_SETS, Game
from bbs.doors.worldbar.service import TICKS_PER_SECOND, Service

BEST_GAME = Table(name="best-game", title="Best game")
LADDER = Table(name="ladder", title="Ladder", unit="Elo", rating=True)

RATED_TURNS = 4
"""A game that a caller leaves before this turn of theirs moves no rating."""

_CLOCKS = {"60 s": 60, "30 s": 30, "120 s": 120, "off": None}


async def run(match: Match) -> None:
    service = Service(match, _deal(match), _CLOCKS[match.options["clock"]])
    drawn: dict[Seat, view.Scene] = {}
    match.pace(TICKS_PER_SECOND)
    _draw(match, service, drawn)
    async for event in match.events():
        match event:
            case Tick():
                if not service.tick():
                    continue
            case Pressed(seat, "t" | "T"):
                seat.talk()
            case Pressed(seat, key):
                service.press(seat, key)
        _draw(match, service, drawn)
        if service.game.ending:
            _settle(match, service)
            return


def _deal(match: Match) -> Game:
    """Callers draw lots for the first turn, so a lone caller always has it."""
    dice = Dice(match.seed)
    callers = [number for number, seat in enumerate(match.seats) if not seat.computer]
    first = dice.choice(callers or [0])
    return Game.deal(RULE_SETS[match.options["rules"]], len(match.seats), dice, first)


def _draw(match: Match, service: Service, drawn: dict[Seat, view.Scene]) -> None:
    """Most keys change one caller's scene. Only a pointer can change inside an equal one."""
    for seat in match.seats:
        if seat.present and ((scene := service.scene(seat)).pointer or scene != drawn.get(seat)):
            drawn[seat] = scene
            view.draw(seat.screen, scene)
            seat.hints = view.hints(scene)


def _settle(match: Match, service: Service) -> None:
    game = service.game
    totals = dict(zip(match.seats, game.totals, strict=True))
    # Best first, or a loser would be told a rank that the winner is about to take.
    for seat in sorted(totals, key=totals.__getitem__, reverse=True):
        if seat.present:
            seat.play([sounds.WON if totals[seat] == max(game.totals) else sounds.LOST])
            seat.record(BEST_GAME, totals[seat], variant=game.rules.name)
    callers = {seat: total for seat, total in totals.items() if not seat.computer}
    if all(service.turns_attended[seat] >= RATED_TURNS for seat in callers):
        match.rate(LADDER, callers)
    elif len(callers) > 1:
        for seat in callers:
            seat.notice("Not rated: a waiter left in their first turns.")


async def play_daily(visit: Visit) -> None:
    await visit.play_computers([bots.SHARPEST], {"rules": FULL.name, "clock": "off"})


DOOR = Door(
    name="worldbar",
    title="Worldbar",
    blurb="Seat the world. Outwit the other waiters",
    credit='After Worldbar by Johan "Dr Beep" Koelman, and Café International',
    art=Path(__file__).with_name("title.pic"),
    help=PAGES,
    position=2,
    matches=MatchRules(
        run=run,
        noun="table",
        most_players=lambda options: RULE_SETS[options["rules"]].most_waiters,
        computers=list(bots.COMPUTERS),
        options=[
            Option(
                name="rules",
                label="Rules",
                choices=list(RULE_SETS),
                notes={
                    FULL.name: "2 to 4 waiters, with swaps and bonuses",
                    CLASSIC.name: "2 waiters, as on the ZX Spectrum",
                },
            ),
            Option(
                name="clock",
                label="Turn clock",
                choices=list(_CLOCKS),
                notes={name: "only between callers" for name, limit in _CLOCKS.items() if limit},
            ),
        ],
        cost_of_leaving=(
            "The computer will serve for you until you return. If you aren't back by the end, "
            "you get no score, and from your fourth turn on, a game between members counts as lost."
        ),
    ),
    tables=[BEST_GAME, LADDER],
    daily=Daily(BEST_GAME, play_daily),
)
