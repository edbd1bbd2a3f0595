"""One caller against one computer: the opponents in their order, and the daily challenge."""

import asyncio
from collections.abc import Iterable
from dataclasses import dataclass

from bbs.ansi import Sound
from bbs.doors.kit import Tick, Visit, Work, in_slices
from bbs.doors.worldbar import feats, sounds, view
from bbs.doors.worldbar.opponents import IN_ORDER, SASHA, Opponent
from bbs.doors.worldbar.play.chooser import OpponentChooser
from bbs.doors.worldbar.play.keys import REDEAL
from bbs.doors.worldbar.play.saves import PROGRESS_SLOT, Progress, Record
from bbs.doors.worldbar.play.turn_controller import (
    TICKS_PER_SECOND,
    CoachedPlayer,
    GameSetup,
    NewDeal,
    TurnController,
)
from bbs.doors.worldbar.rules import FULL, Game, Turn
from bbs.ui import LEAVE, Binding, wait_for


@dataclass(frozen=True)
class _Player:
    """The caller, or with no visit, the computer."""

    name: str
    visit: Visit | None = None

    @property
    def computer(self) -> str | None:
        return None if self.visit else self.name

    @property
    def present(self) -> bool:
        return self.visit is not None

    def notice(self, text: str) -> None:
        if self.visit:
            self.visit.notice(text)

    def play(self, sounds: Iterable[Sound]) -> None:
        if self.visit:
            self.visit.play(sounds)


async def play_daily(visit: Visit) -> None:
    """Plays today's deal against Sasha."""
    record = await visit.resume(Record, lambda: Record(visit.seed))
    await _finish(visit, await _play(visit, record, SASHA, None))


async def play_opponents(visit: Visit) -> None:
    """Lets the caller choose and play opponents until they leave."""
    progress = await visit.remember(Progress, Progress, slot=PROGRESS_SLOT)
    while opponent := await _choose(visit, progress):
        slot = f"opponent:{opponent.name}"
        record = await visit.resume(Record, lambda: Record(visit.seed), slot=slot)
        if record.turns:
            visit.notice("Your game carries on. N gives it up for a new one.")
        player_to_coach = CoachedPlayer(progress, visit.games_played)
        while not (game := await _play(visit, record, opponent, player_to_coach)).ending:
            record.restart(visit.seed)
        if game.winners == [0] and IN_ORDER.index(opponent) == progress.beaten:
            _move_up(visit, progress, game)
        await _finish(visit, game)


def _move_up(visit: Visit, progress: Progress, game: Game) -> None:
    beaten = IN_ORDER[progress.beaten]
    score = feats.outcome(game, 0, 1)
    progress.beaten += 1
    if progress.beaten < len(IN_ORDER):
        visit.announce(f"{{who}} outserved {beaten.name}, {score}.", weight=2)
        visit.notice(f"{IN_ORDER[progress.beaten].name} will see you now.")
    else:
        visit.announce(f"{{who}} took the head waiter's apron from {beaten.name}.", weight=3)
        visit.award(feats.HEAD_WAITER)


async def _choose(visit: Visit, progress: Progress) -> Opponent | None:
    page = OpponentChooser(visit, progress.beaten)
    await page
    return page.opponent


async def _play(
    visit: Visit, record: Record, opponent: Opponent, player_to_coach: CoachedPlayer | None
) -> Game:
    """Until the game ends or is given up. With no pupil it is the daily, which can't be."""
    thoughts: list[asyncio.Task[Turn]] = []

    def think(work: Work[Turn]) -> asyncio.Task[Turn]:
        thoughts[:] = [asyncio.create_task(in_slices(work))]
        return thoughts[0]

    caller = _Player(visit.handle, visit)
    setup = GameSetup(
        players=[caller, _Player(opponent.name)],
        think=think,
        on_turn=lambda number, game: feats.note_turn(visit, number, game),
        coached_players={0: player_to_coach} if player_to_coach else {},
        more_keys=[REDEAL] if player_to_coach else [],
    )
    game = await in_slices(record.replayed(record.deal(FULL, 2, [0])))
    try:
        return await _serve(
            visit,
            caller,
            TurnController(setup, record, game),
            NewDeal() if player_to_coach else None,
        )
    finally:
        for thought in thoughts:
            thought.cancel()


async def _serve(
    visit: Visit, caller: _Player, controller: TurnController, deal: NewDeal | None
) -> Game:
    events = visit.events()
    ticking = False
    view.show(visit, controller.scene(0))
    while not controller.game.ending:
        # The clock runs only for the computer, so a caller who is thinking costs nothing.
        if ticking != (controller.game.serving != 0):
            ticking = not ticking
            visit.pace(TICKS_PER_SECOND if ticking else 0)
        event = await anext(events)
        if isinstance(event, Tick):
            if not controller.tick():
                continue
        elif (wanted := deal.is_wanted(caller, event) if deal else None) is None:
            controller.press(0, event)
        elif wanted:
            break
        view.show(visit, controller.scene(0))
    visit.pace(0)
    return controller.game


async def _finish(visit: Visit, game: Game) -> None:
    visit.play([sounds.WON if 0 in game.winners else sounds.LOST])
    await visit.finish(feats.BEST_GAME, game.totals[0], variant=FULL.name)
    await _wait_for_enter(visit)


async def _wait_for_enter(visit: Visit) -> None:
    visit.typed_ahead()
    await wait_for(visit, [Binding("enter esc", "go on"), LEAVE])
