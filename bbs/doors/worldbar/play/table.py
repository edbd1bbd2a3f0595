"""A match of two to four. A lone caller keeps the game among their saves, and several share one."""

import asyncio
from dataclasses import replace

from bbs.doors.kit import Joined, Left, Match, MatchRules, Option, Pressed, Seat, Tick
from bbs.doors.worldbar import feats, opponents, sounds, view
from bbs.doors.worldbar.coach.review import hint_for, review_game
from bbs.doors.worldbar.play.keys import REDEAL, TALK, redeal_key, worded
from bbs.doors.worldbar.play.opponents import play_first_opponent
from bbs.doors.worldbar.play.saves import PROGRESS_SLOT, Progress, Record
from bbs.doors.worldbar.play.turn_controller import (
    TICKS_PER_SECOND,
    GameSetup,
    NewDeal,
    TurnController,
)
from bbs.doors.worldbar.rules import CLASSIC, FULL, RULE_SETS, Game

_CLOCKS = {"60 s": 60, "30 s": 30, "120 s": 120, "off": None}
# Far enough apart that two deals' computers never roll the same dice.
_NEXT_DEAL = 1000


async def run(match: Match) -> None:
    """Plays a match from its deal, or its saved turns, to the bill."""
    callers = [seat for seat in match.seats if not seat.computer]
    alone = len(callers) == 1
    if alone:
        record = _saved_record(match, callers[0])
    else:
        record = match.remember(Record, lambda: Record(match.seed))
    match.pace(TICKS_PER_SECOND)
    while not (controller := await _play(match, record, alone=alone)).game.ending:
        record.restart(record.seed + _NEXT_DEAL)
        match.new_round()
    bills = await _bills(match, controller, record)
    # None is drawn before all are ready: whoever left on seeing theirs would get no score.
    for seat, bill in bills.items():
        view.show(seat, bill)
    _settle(match, controller.game, bills, record)
    record.restart(0)


def _saved_record(match: Match, caller: Seat) -> Record:
    """There is one for each choice of rules and computers."""
    slot = ":".join(["table", match.options["rules"], *(s.computer or "" for s in match.seats)])
    record = caller.remember(Record, lambda: Record(match.seed), slot=slot)
    if record.turns:
        caller.notice(
            f"Your last game here carries on. {redeal_key(caller)} gives it up for a new one."
        )
    else:
        record.restart(match.seed)
    return record


def _setup(match: Match, *, alone: bool) -> GameSetup:
    seats = match.seats
    pupils = {
        number: seat.remember(Progress, Progress, slot=PROGRESS_SLOT)
        for number, seat in enumerate(seats)
        if not (seat.computer or match.rated)
    }
    goal = match.goal(feats.BEST_GAME, match.options["rules"])
    return GameSetup(
        players=seats,
        think=match.think,
        on_turn=lambda number, game: feats.note_turn(seats[number], number, game, goal),
        goal=goal,
        pupils=pupils,
        clock_seconds=_CLOCKS[match.options["clock"]],
        more_keys=[REDEAL if alone else TALK],
    )


def _dealt(match: Match, record: Record) -> Game:
    callers = [number for number, seat in enumerate(match.seats) if not seat.computer]
    return record.deal(RULE_SETS[match.options["rules"]], len(match.seats), callers)


async def _resumed(match: Match, record: Record) -> Game:
    dealt = _dealt(match, record)
    if not record.turns:
        return dealt
    try:
        return (await match.think(record.replayed(dealt)))[-1]
    except ValueError:
        # A match's crash sets no save aside, so this one would stop every later game.
        caller = next(seat for seat in match.seats if not seat.computer)
        caller.notice("Your saved game can't be read, so this is a new one.")
        record.restart(record.seed)
        return dealt


async def _play(match: Match, record: Record, *, alone: bool) -> TurnController:
    """Until the game ends or is given up."""
    controller = TurnController(_setup(match, alone=alone), record, await _resumed(match, record))
    drawn: dict[Seat, view.Scene] = {}
    new_deal = NewDeal()
    if controller.game.ending:
        return controller
    # Finding the first moves and drawing the whole room would make one long turn of the loop.
    await asyncio.sleep(0)
    _draw(match, controller, drawn)
    async for event in match.events():
        match event:
            case Tick() if not controller.tick():
                continue
            case Left(seat) if event.dropped:
                controller.line_dropped(match.seats.index(seat))
            case Joined(seat):
                controller.came_back(match.seats.index(seat))
            case Pressed(seat, "t" | "T"):
                seat.talk()
            case Pressed(seat, key):
                if (wanted := new_deal.is_wanted(seat, key) if alone else None) is None:
                    controller.press(match.seats.index(seat), key)
                elif wanted:
                    break
        if controller.game.ending:
            break
        _draw(match, controller, drawn, event.seat if isinstance(event, Pressed) else None)
    return controller


def _draw(
    match: Match,
    controller: TurnController,
    drawn: dict[Seat, view.Scene],
    presser: Seat | None = None,
) -> None:
    """Most keys change one caller's scene, and most ticks only the clock.

    Only a pointer can change inside an equal scene, and only by its own caller's key.
    """
    for number, seat in enumerate(match.seats):
        if not seat.present:
            continue
        scene = controller.scene(number)
        before = None if scene.pointer and seat is presser else drawn.get(seat)
        if scene != before:
            drawn[seat] = scene
            view.show(seat, scene, before)


async def _bills(
    match: Match, controller: TurnController, record: Record
) -> dict[Seat, view.Scene]:
    """One for each caller. Only the games of those who are here are reviewed."""
    positions = await match.think(record.replayed(_dealt(match, record)))
    lessons = {
        number: await match.think(review_game(positions, number))
        for number, seat in enumerate(match.seats)
        if seat.present
    }
    bills = {}
    for number, seat in enumerate(match.seats):
        if not seat.computer:
            own = lessons.get(number, [])
            hint = hint_for(positions, number, own)
            bills[seat] = replace(controller.scene(number), lessons=own, hint=hint)
    return bills


def _settle(match: Match, game: Game, bills: dict[Seat, view.Scene], record: Record) -> None:
    seats = match.seats
    totals = dict(zip(seats, game.totals, strict=True))
    first, second, *_ = sorted(totals, key=totals.__getitem__, reverse=True)
    # Best first, or a loser would be told a rank that the winner is about to take.
    for seat, bill in sorted(bills.items(), key=lambda each: -each[1].result):
        if seat.present:
            seat.play([sounds.WON if bill.is_a_win else sounds.LOST])
            hint = worded(seat, bill.hint)
            seat.record(feats.BEST_GAME, bill.result, variant=game.rules.name, hint=hint)
    won = first.present and totals[first] > totals[second]
    if won and any(seat.computer == opponents.GUS.name for seat in seats):
        first.remember(Progress, Progress, slot=PROGRESS_SLOT).beat_gus_at_a_table = True
    if won and bills[first].is_a_win:
        text = f"{{who}} outserved {{whom}}, {totals[first]} to {totals[second]}."
        first.announce(text, other=second, weight=1 if second.computer else 2)
    callers = {seat: total for seat, total in totals.items() if not seat.computer}
    turns = {seat: record.attended.get(seats.index(seat), 0) for seat in callers}
    match.rate(feats.LADDER, callers, turns=turns)


MATCHES = MatchRules(
    run=run,
    noun="table",
    most_players=lambda options: RULE_SETS[options["rules"]].most_waiters,
    computers=list(opponents.BY_NAME),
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
    first_game=play_first_opponent,
    cost_of_leaving=(
        "The computer will serve for you until you return. If you aren't back by the end, "
        "you get no score, and from your fourth turn on, a game between members counts as lost."
    ),
    cost_of_leaving_alone="Your game is saved. It carries on when you next face these computers.",
)
