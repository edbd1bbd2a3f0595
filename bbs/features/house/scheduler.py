"""Has the bots play whatever is due, and keeps their results and replays."""

import asyncio
import logging
from collections.abc import Sequence
from contextlib import suppress
from datetime import date

from bbs.board.play.board import Board
from bbs.board.play.daily import daily_of
from bbs.board.play.feats import Happened, computer
from bbs.board.play.results import Result, submit_bots_result
from bbs.board.services.seeds import daily_seed
from bbs.doors.kit import BotGame
from bbs.features.house.playing import Played, Stopped, play_out
from bbs.features.house.schedule import Round, next_round
from bbs.runtime.heap import trim_heap
from bbs.store import texts
from bbs.store.games import house

log = logging.getLogger(__name__)

FIRST_LOOK_SECONDS = 2
LOOK_SECONDS = 60
DAILIES_KEPT_SECONDS = 7 * 86400


class BotScheduler:
    """It looks for work every minute, and plays one game at a time."""

    def __init__(self, board: Board) -> None:
        self._board = board
        self.busy = False
        board.clock.call_later(FIRST_LOOK_SECONDS, self._look)

    def _look(self) -> None:
        board = self._board
        if board.closing:
            return
        board.clock.call_later(LOOK_SECONDS, self._look)
        # While the disk is full, the bots' results must not take the members' room in the queue.
        if board.config.board.house and not (self.busy or board.pending):
            self.busy = True
            board.tasks.spawn(self._work())

    async def _work(self) -> None:
        try:
            with suppress(Stopped):
                while due := await self._next_round():
                    await self._play_round(due)
                    await asyncio.to_thread(trim_heap)
        finally:
            self.busy = False

    async def _next_round(self) -> Round | None:
        board = self._board
        today = self._board.calendar.today()
        doors = board.doors.open_doors()
        return await board.store.read(next_round, doors, today, board.calendar.start_of(today))

    async def _play_round(self, due: Round) -> None:
        board = self._board
        key = due.key
        assert due.door.house
        day = date.fromisoformat(key.day) if key.day else None
        if day:
            seed = daily_seed(await board.store.write(texts.secret), day, key.door)
            await self._forget_old_dailies()
            # The bots set the week's pace by their medals.
            await board.marks.daily_goal(key, await board.store.read(daily_of, due.door, key.day))
            await board.marks.flush()
        else:
            seed = board.new_seed()
        games = []
        for bot in due.door.house.bots:
            if played := await self._play_game(due, BotGame(bot, seed, key.variant, day)):
                games.append(played)
        await board.store.write(house.count_round, key, board.calendar.now())
        # A daily's story, or a puzzle's, could give it away.
        if not (day or due.table.spoilers):
            await self._tell_of(due, games)

    async def _play_game(self, due: Round, game: BotGame) -> Played | None:
        board = self._board
        key = due.key
        try:
            played = await play_out(board, due.play, game)
        except Stopped:
            raise
        except Exception:
            log.exception("the house's %s failed in %s", game.bot.name, board.catalog.title(key))
            return None
        if played.result:
            score, second = played.result
            result = Result(key, due.table, score, second, played.replay)
            await submit_bots_result(board, game.bot, result)
        return played

    async def _tell_of(self, due: Round, games: Sequence[Played]) -> None:
        """One line for a round: the weightiest that a bot announced, or else who won."""
        door = due.door
        lines = [(weight, text, each) for each in games for text, weight in each.game.announced]
        goal = self._board.marks.goal(due.key, due.table)
        results = [(each.result, each) for each in games if each.result]
        if scored := [pair for pair in results if not goal.falls_short(pair[0][0])]:
            result, winner = min(scored, key=lambda pair: due.table.order(*pair[0]))
            where = f"{door.title}, {due.key.variant or due.table.title}"
            lines.append((0, f"{{who}} posted {due.table.describe(*result)} in {where}.", winner))
        if lines:
            _, text, played = max(lines, key=lambda line: line[0])
            await self._board.events.publish(
                Happened(door.name, text, computer(played.game.bot.name))
            )

    async def _forget_old_dailies(self) -> None:
        board = self._board
        cutoff = await board.uptime.cutoff(DAILIES_KEPT_SECONDS)
        oldest_kept = board.calendar.local(cutoff).date()
        # Their replays go at the next pruning.
        await board.store.write(house.forget_dailies, str(oldest_kept))
