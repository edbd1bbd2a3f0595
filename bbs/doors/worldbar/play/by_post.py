"""Worldbar by post: the others' turns are shown guest by guest, and then it is the caller's."""

from dataclasses import dataclass
from typing import Self

from bbs.ansi import Key
from bbs.doors.kit import Dice, PostGame, PostRules, Refused, Tick, Visit
from bbs.doors.worldbar import feats, sounds, view
from bbs.doors.worldbar.play import keys
from bbs.doors.worldbar.play.turn_controller import BEAT_TICKS, TICKS_PER_SECOND
from bbs.doors.worldbar.pointer import Pointer
from bbs.doors.worldbar.rules import FULL, Ending, Game, Turn, read_turn, write_turn
from bbs.ui import Medium


@dataclass(frozen=True)
class Position:
    """A Full game, as the board needs it for a game by post."""

    game: Game

    @classmethod
    def start(cls, seed: int, players: int) -> Self:
        """A new deal under the full rules."""
        return cls(Game.deal(FULL, players, Dice(seed)))

    @property
    def to_move(self) -> int | None:
        """Whose turn it is, or None once the game is over."""
        return None if self.game.ending else self.game.serving

    @property
    def points(self) -> list[int]:
        """Each player's points so far, or their totals at the end."""
        game = self.game
        return game.totals if game.ending else [waiter.points for waiter in game.waiters]

    def after(self, move: str) -> Self:
        """The position after a whole turn, given as text."""
        return type(self)(self.game.after(read_turn(self.game.turn(), move)))

    def without(self, player: int) -> Self:
        """The position after a player has withdrawn."""
        return type(self)(self.game.without(player))


class _PostView:
    """What is on the screen, which lags behind the game while turns are being shown."""

    _at: int
    _game: Game
    _turn: Turn
    _pointer: Pointer | None

    def __init__(self, visit: Visit, post: PostGame[Position]) -> None:
        self._visit = visit
        self._post = post
        self._refusal = ""
        first = post.seen
        if visit.medium is Medium.LINES:
            # A position tells every waiter's last turn, so an earlier one would be old news.
            first = min(post.seen + len(post.handles), len(post.positions)) - 1
        self._go_to(first)

    @property
    def _behind(self) -> bool:
        return self._at < len(self._post.positions) - 1

    def scene(self) -> view.Scene:
        post = self._post
        serving = self._game.serving
        return view.Scene(
            game=self._game,
            turn=self._turn,
            staff=[view.Staff(handle) for handle in post.handles],
            viewer=post.me,
            pointer=self._pointer,
            status=f"What {post.handles[serving]} did..." if self._behind else post.status,
            refusal=self._refusal,
            more_keys=[keys.BACK] if self._pointer else [keys.TALK, keys.BACK],
        )

    def beat(self) -> None:
        """Show one more guest of a turn that the caller has not seen."""
        if not self._behind:
            if self._post.my_turn != bool(self._pointer):
                self._go_to(self._at)
            return
        if self._pointer or self._visit.medium is Medium.LINES:
            # Somebody has forfeited while the caller was choosing, or the turn is told in a line.
            self._go_to(self._at + 1)
            return
        waiter = self._game.waiters[self._game.serving]
        turn = self._post.positions[self._at + 1].game.waiters[self._game.serving].last_turn
        served = turn.served if turn and turn is not waiter.last_turn else ()
        if to_come := served[len(self._turn.served) :]:
            self._turn = self._turn.after(to_come[0].move)
            self._visit.play([sounds.sound_of(to_come[0])])
        else:
            self._go_to(self._at + 1)

    async def press(self, key: Key) -> bool:
        """Whether the caller stays."""
        if key.lower() == "q" or (key in ("enter", "esc") and self._game.ending):
            return False
        if keys.answer(self._visit, self.scene(), key):
            return True
        if key.lower() == "t":
            await self._post.talk()
        elif self._pointer:
            await self._point(self._pointer, key)
        elif self._behind:
            self._go_to(len(self._post.positions) - 1)
        else:
            self._refusal = "It is not your turn. Q goes back to your games."
            self._visit.say(self._refusal)
        return True

    async def _point(self, pointer: Pointer, key: Key) -> None:
        if key.lower() == "c":
            self._visit.notice("There is no coach in a rated game.")
            return
        points = self._game.waiters[self._post.me].points
        sound, self._refusal = keys.press(self._visit, pointer, key, points)
        self._visit.play([sound])
        self._turn = pointer.turn
        if pointer.done:
            try:
                await self._send(pointer)
            except Refused as refusal:
                self._go_to(len(self._post.positions) - 1)
                self._refusal = refusal.cause
                self._visit.say(refusal.cause)

    async def _send(self, pointer: Pointer) -> None:
        if self._behind:
            raise Refused("The game has just changed. Look again before you move.")
        await self._post.send(write_turn(pointer.turn))
        self._go_to(self._at + 1)
        feats.note_turn(self._visit, self._post.me, self._game, goal=None)

    def _go_to(self, at: int) -> None:
        post = self._post
        self._at = at
        self._refusal = ""
        self._game = game = post.positions[at].game
        self._turn = game.turn()
        self._pointer = None
        if game.ending:
            self._visit.play([sounds.WON if post.me in game.winners else sounds.LOST])
            if game.winners == [post.me] and game.ending is not Ending.ONE_LEFT:
                self._visit.award(feats.PEN_PAL)
        elif post.my_turn and not self._behind:
            self._pointer = Pointer(self._turn, coached=False)
            self._visit.play([sounds.YOUR_TURN])


async def _play(visit: Visit, post: PostGame[Position]) -> None:
    shown_game = _PostView(visit, post)
    shown = shown_game.scene()
    view.show(visit, shown)
    visit.pace(TICKS_PER_SECOND / BEAT_TICKS)
    async for event in visit.events():
        if isinstance(event, Tick):
            shown_game.beat()
        elif not await shown_game.press(event):
            return
        if (scene := shown_game.scene()) != shown or not isinstance(event, Tick):
            shown = scene
            view.show(visit, shown)


BY_POST = PostRules(
    start=Position.start, play=_play, ladder=feats.LADDER, most_players=FULL.most_waiters
)
