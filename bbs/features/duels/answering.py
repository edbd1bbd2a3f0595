"""Playing a game that was sent, and telling both members how it went."""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from datetime import date

from bbs.board.node.caller import PerCaller
from bbs.board.pages import Caller, Node
from bbs.board.play.board import Board
from bbs.board.play.challenge import Challenge
from bbs.board.play.entrance import enter_challenge
from bbs.board.play.feats import Happened, Party
from bbs.board.play.results import Result, Submission, submit
from bbs.board.play.save_slots import SaveSlots
from bbs.board.services.member_cache import MemberCache
from bbs.board.setup.catalog import Catalog
from bbs.doors.kit import Rival
from bbs.features.duels.games import name_of, score_of, way_to_play
from bbs.features.duels.page import Scoreboard, Side
from bbs.features.duels.sent import Needs, SentDares
from bbs.store import Db, StoreError, notifications
from bbs.store.games import duels
from bbs.store.games.duels import Sent, State
from bbs.text import Refused
from bbs.ui import choose, confirm

_TITLE = "Beat my game"
_SLOTS = "duel:"
_FOR_THE_SENDER = {
    State.WON: "{who} beat your {theirs} in {game}, with {own}.",
    State.LOST: "Your {theirs} in {game} stands: {who} got {own}.",
    State.DRAWN: "{who} matched your {theirs} in {game} exactly.",
    State.DECLINED: "{who} declined your game of {game}.",
}
_FOR_THE_PLAYER = {
    State.WON: "You won! Your {own} beat {sender}'s {theirs}.",
    State.LOST: "{sender} wins, with {theirs}. You got {own}.",
    State.DRAWN: "A draw: you and {sender} both got {theirs}.",
}
_HEADINGS = {State.WON: "You won", State.LOST: "Beaten", State.DRAWN: "A draw"}
_FOR_THE_BOARD = {
    State.WON: "{who} beat {whom} at their own game of {door}.",
    State.LOST: "{who} took {whom}'s dare in {door}, and fell short.",
    State.DRAWN: "{who} and {whom} drew a duel in {door}.",
}


WAITING = PerCaller(MemberCache[list[Sent]])
"""The games that wait for a caller."""


def _playable(db: Db, catalog: Catalog, member_id: int, now: int) -> list[Sent]:
    return [
        sent for sent in duels.waiting(db, member_id, now) if way_to_play(db, catalog, sent.game)
    ]


def _dare(catalog: Catalog, sent: Sent) -> str:
    game = sent.game
    return f"{game.handle} dares you: beat {score_of(catalog, game)} in {name_of(catalog, game)}."


def notices(board: Board, caller: Caller) -> Iterator[tuple[str, str]]:
    """Tells a member of the dares that wait for them."""
    if not (member_id := caller.member_id):
        return
    catalog = board.catalog
    now = board.calendar.now
    found = WAITING[caller].get(
        board, member_id, 0, lambda db: _playable(db, catalog, member_id, now())
    )
    for sent in found or ():
        if _is_offered(board, caller, sent):
            yield "V", _dare(catalog, sent)


def _try_at(sent: Sent) -> Hashable:
    """Names the one try, for `PendingWrites.ends`."""
    return "duel", sent.id


def _is_offered(board: Board, caller: Caller, sent: Sent) -> bool:
    if sent.game.user_id in caller.inbox.muted or sent.game.key.door not in board.catalog.doors:
        return False
    if not board.doors.has_level(caller.member, sent.game.key.door):
        return False
    return not board.pending.ends(_try_at(sent))


async def answer(board: Board, needs: Needs, node: Node) -> None:
    """Offer the games that wait for the caller. With none, list those that they have sent."""
    caller = node.caller
    catalog = board.catalog
    found = await board.store.read(_playable, catalog, caller.member_id or 0, board.calendar.now())
    try:
        if not (heard := [sent for sent in found if _is_offered(board, caller, sent)]):
            await SentDares(board, node, needs, "No dare waits for you, and you have sent none.")
            return
        lines = [_dare(catalog, sent) for sent in heard]
        if (at := await choose(node, _TITLE, lines) if len(heard) > 1 else 0) is not None:
            await _Duel(board, node, heard[at], {sent.id for sent in found}).offer()
    finally:
        WAITING[caller].asked_for = None


@dataclass
class _Duel:
    """One member's try at a game that they were sent."""

    board: Board
    node: Node
    sent: Sent
    open_ids: set[int]
    _slots: SaveSlots | None = None
    _ending: tuple[State, Side] | None = None

    async def offer(self) -> None:
        board = self.board
        game = self.sent.game
        begun = self.sent.state is State.BEGUN
        running = await board.store.read(duels.running_score, self.sent.id)
        theirs = Side(game.handle, score_of(board.catalog, game), game.score, running)
        invitation = "Enter goes on with it" if begun else "Enter plays the same game, once"
        own = Side(self.node.caller.handle, invitation)
        ways = {"enter": "play", "d": "give up" if begun else "decline"}
        key = await self._show(_TITLE, (theirs, own), _dare(board.catalog, self.sent), ways)
        if key == "enter":
            await self._play()
            if self._ending:
                state, own = self._ending
                verdict = self._worded(_FOR_THE_PLAYER, state, own.words)
                await self._show(_HEADINGS[state], (theirs, own), verdict, {"enter": "go on"})
        elif key and await confirm(self.node, _TITLE, f"{ways[key].capitalize()}, for good?"):
            await self._end(State.LOST if begun else State.DECLINED, self._unscored)

    async def _show(
        self, heading: str, sides: tuple[Side, Side], verdict: str, ways: dict[str, str]
    ) -> str:
        game = name_of(self.board.catalog, self.sent.game)
        await (page := Scoreboard(self.board, self.node, heading, game, sides, verdict, ways))
        return page.chosen

    @property
    def _unscored(self) -> Side:
        return Side(self.node.caller.handle, "no score")

    @property
    def _prefix(self) -> str:
        return f"{_SLOTS}{self.sent.id}:"

    async def _play(self) -> None:
        board = self.board
        boards_fault = False
        try:
            door = board.catalog.doors[self.sent.game.key.door]
            way = await board.store.read(way_to_play, board.catalog, self.sent.game)
            needs_screen = way is not None and door.screen_needed_by(way)
            await enter_challenge(board, self.node, door, self._accept, needs_screen=needs_screen)
        except (Refused, StoreError):
            boards_fault = True
            raise
        finally:
            # With nothing to come back to, the try is over, unless it was the board that broke it.
            saved = self._slots and self._slots.has_any(self._prefix)
            if self._slots and not (saved or self._ending or boards_fault or board.closing):
                await self._end(State.LOST, self._unscored)

    async def _accept(self, slots: SaveSlots) -> Challenge:
        board = self.board
        game = self.sent.game
        kept = tuple(f"{_SLOTS}{duel_id}:" for duel_id in self.open_ids)
        for slot in slots.names:
            if slot.startswith(_SLOTS) and not slot.startswith(kept):
                slots.discard(slot)
        way = await board.store.read(way_to_play, board.catalog, game)
        if not (way and (trace := await board.store.write(duels.begin, self.sent.id))):
            raise Refused("That game has been withdrawn.")
        self._slots = slots
        (seed, running) = trace
        rival = Rival(game.handle, game.key.variant, game.score, game.second, running)
        day = date.fromisoformat(game.key.day) if game.key.day else None
        table = board.catalog.table(game.key)
        return Challenge(table, way.play, seed, self._prefix, day, rival, self._settle)

    async def _settle(self, result: Result, slots: SaveSlots) -> None:
        if self._ending:
            await slots.save()
            return
        game = self.sent.game
        state = State.LOST
        own = self._unscored
        if result.score is not None:
            ours = result.table.order(result.score, result.second)
            theirs = result.table.order(game.score, game.second)
            if ours <= theirs:
                state = State.DRAWN if ours == theirs else State.WON
            running = result.trace.running if result.trace else ()
            own = Side(
                own.handle,
                result.table.describe(result.score, result.second),
                result.score,
                running,
            )
        await self._end(state, own)

    async def _end(self, state: State, own: Side) -> None:
        board = self.board
        game = self.sent.game
        slots = self._slots
        member_id = self.node.caller.member_id or 0
        now = board.calendar.now()
        notification = self._worded(_FOR_THE_SENDER, state, own.words)
        self._ending = state, own

        def record(db: Db) -> bool:
            if was_open := duels.end(db, self.sent.id, state):
                notifications.send(db, game.user_id, notification, now, member_id)
            return was_open

        async def tell(was_open: bool) -> None:
            WAITING[self.node.caller].asked_for = None
            if was_open and state in _FOR_THE_BOARD:
                door = board.catalog.doors[game.key.door]
                text = _FOR_THE_BOARD[state].replace("{door}", door.title)
                parties = Party(member_id), Party(game.user_id)
                await board.events.publish(Happened(door.name, text, *parties, weight=2))

        submission = Submission(
            record=record, then=tell, member_ids=[member_id], slots=slots, ends=_try_at(self.sent)
        )
        await submit(board, submission, [self.node])

    def _worded(self, texts: dict[State, str], state: State, own: str) -> str:
        catalog = self.board.catalog
        game = self.sent.game
        return texts[state].format(
            who=self.node.caller.handle,
            sender=game.handle,
            game=name_of(catalog, game),
            theirs=score_of(catalog, game),
            own=own,
        )
