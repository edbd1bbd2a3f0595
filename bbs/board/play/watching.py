"""Watching a game: a second renderer on the same screen."""

from dataclasses import dataclass

from typing_extensions import override

from bbs.ansi import Key, TextField
from bbs.board.node.caller import PerCaller
from bbs.board.node.feed import Feed
from bbs.board.node.nodes import is_limited
from bbs.board.pages import Company, Node
from bbs.board.play.spectacle import STOP_WATCHING, Remote, Spectacle
from bbs.board.services.board import BoardServices
from bbs.board.services.chatter import MAX_LINE_LENGTH
from bbs.net.addresses import address_group
from bbs.store import Db, dailies, scores
from bbs.store.games.scores import TableKey
from bbs.text import Refused
from bbs.ui import Binding, Choice, Words

MAX_WATCHERS = 50
SPOILER = "No spoilers: you can see that once you have finished it yourself."
NOT_YOUR_DOOR = "That game is behind a door that is not open to you."
_TOLD_OF_TALK = PerCaller(bool)
"""A player is told only once in a call that they could listen."""


def has_finished(db: Db, key: TableKey, member_id: int | None) -> bool:
    """The spoiler rule, for watching and for replays."""
    if member_id is None:
        return False
    if key.day:
        return dailies.state(db, key.day, key.door, member_id) is dailies.Try.ENDED
    return scores.best_of(db, key, member_id) is not None


def has_replay(board: BoardServices, key: TableKey, result_id: int) -> bool:
    """A file may be left from a time when its door could be watched, or was still here."""
    door = board.catalog.doors.get(key.door)
    return bool(door and door.watchable) and board.replays.path(result_id).exists()


async def watch(board: Company, node: Node, feed: Feed, whom: str) -> None:
    """Raises Refused if this caller may not."""
    node.check_screen("Watching")
    member_id = node.caller.member_id
    if feed.spoiler and not await board.store.read(has_finished, feed.spoiler, member_id):
        raise Refused(SPOILER)
    if len(feed.watchers) >= MAX_WATCHERS:
        raise Refused(f"{MAX_WATCHERS} are watching already, which is the limit.")
    players = set(feed.players())
    door = next((other.display.door for other in board.nodes if other in players), None)
    page = _Watching(board, node, feed, whom, door or "")
    if reason := page.objection():
        raise Refused(reason)
    if not feed.announced:
        warning = f"{node.caller.handle} is watching. Ctrl+O forbids that."
        for player in feed.players():
            player.bottom.message(warning, "ctrl+o")
    feed.announced = True
    with node.looking_on(f"Watching {whom}"):
        page.count(watching=True)
        try:
            await page
        finally:
            node.bottom.talk = None
            page.count(watching=False)


@dataclass
class _Watching(Spectacle[Company]):
    """Follows the feed for as long as it may, and then keeps the last frame."""

    feed: Feed
    whom: str
    door: str
    ended = ""
    back = "stop watching"

    def objection(self) -> str:
        feed = self.feed
        address = self.node.address
        if feed.over:
            return "That game is over."
        if not feed.allowed:
            return "A player there does not want to be watched."
        is_inside = self.node.display.door == self.door
        if not (is_inside or self.board.doors.may_watch(self.node.caller.member, self.door)):
            return NOT_YOUR_DOOR
        groups = (address_group(player.address) for player in feed.players())
        if (
            feed.secrets
            and not self.node.caller.board
            and is_limited(self.board.config, address)
            and address_group(address) in groups
        ):
            return "Somebody at your address is in that match, so you can't watch it."
        return ""

    def count(self, *, watching: bool) -> None:
        """Join the game's watchers, or leave them, and show its players the new number."""
        if watching:
            self.feed.watchers.add(self.node)
        else:
            self.feed.watchers.discard(self.node)
        for player in self.feed.players():
            player.show()

    @override
    def billing(self) -> Words:
        return self.status()

    @override
    def remote(self) -> Remote:
        return Remote((), [STOP_WATCHING] if self.ended else [Choice("Talk", "t"), STOP_WATCHING])

    @override
    def draw(self) -> None:
        if self.ended:
            return
        self.ended = self.objection()
        if not self.ended or (self.feed.over and self.feed.allowed):
            self.screen.paste(self.feed.source())
        if self.ended:
            self.count(watching=False)
            self.back = "back"
            self.node.display.occupied = False
            self.node.life.stir()

    @override
    def status(self) -> str:
        return self.ended or f"Watching {self.whom}"

    @override
    def bindings(self) -> tuple[Binding, ...]:
        if self.ended:
            return (Binding("enter", "back", self.close, hinted=False, button=False),)
        return (Binding("t", "talk", self._start_talking),)

    @override
    async def press(self, key: Key) -> None:
        if self.node.bottom.talk:
            self._say(self.node.bottom.type_talk(key))
        else:
            await super().press(key)

    def _start_talking(self) -> None:
        self.node.bottom.talk = TextField(MAX_LINE_LENGTH)

    def _say(self, text: str) -> None:
        """To all who watch any seat of this game, and to the players who want to hear."""
        if not text:
            return
        feed = self.feed
        playing = set(self.feed.players())
        players = [node for node in self.board.nodes if node in playing]
        feeds = [feed, *(node.display.feed for node in players if node.display.feed)]
        watching = {self.node, *(watcher for each in feeds for watcher in each.watchers)}
        listeners = [node for node in self.board.nodes if node in watching]
        # Watchers know the answer, or see what a player may not.
        if feed.spoiler or feed.secrets:
            players = []
        listeners += [node for node in players if node.caller.preferences.hears_watchers]
        if self.board.chatter.say(self.node, listeners, text, "watching"):
            for player in set(players) - set(listeners):
                if not _TOLD_OF_TALK[player.caller]:
                    _TOLD_OF_TALK[player.caller] = True
                    offer = "Your watchers are talking. Ctrl+B lets you hear them."
                    player.bottom.message(offer, "ctrl+b")
