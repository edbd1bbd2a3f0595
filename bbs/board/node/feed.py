"""A game's public screen, as watchers get it."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Protocol

from bbs.ansi import Screen, Sound
from bbs.board.node.bottom_row import BottomRow
from bbs.board.node.caller import Caller
from bbs.net.addresses import Address
from bbs.store.games.scores import TableKey


class Participant(Protocol):
    """A player's or a watcher's node."""

    caller: Caller
    address: Address
    bottom: BottomRow

    def show(self) -> None:
        """Sends the present screen to the caller."""

    def hear(self, sounds: Iterable[Sound]) -> None:
        """Queues sounds for the next frame."""

    def wake(self) -> None:
        """Ends the caller's wait for a key, so that they look again."""


@dataclass(eq=False)
class Feed:
    """Watchers copy `source` whenever it is published."""

    source: Callable[[], Screen]
    players: Callable[[], Iterable[Participant]]
    spoiler: TableKey | None = None
    """What a watcher must have finished first."""
    secrets: bool = False
    """Whether a watcher could tell a player something that they can't see."""
    door_allows: Callable[[], bool] = lambda: True
    """A reload may change that during a game."""
    watchers: set[Participant] = field(default_factory=set)
    announced: bool = False
    """Players are told of the first watcher alone, so that coming and going can't pester them."""
    over: bool = False

    @property
    def allowed(self) -> bool:
        """Whether all the players and the door let others watch."""
        players_allow = all(player.caller.preferences.watchable for player in self.players())
        return players_allow and self.door_allows()

    def publish(self) -> None:
        """Tells the watchers that there is a new frame."""
        # Each watcher renders in their own turn, after the player's frame has gone.
        for watcher in self.watchers:
            watcher.wake()

    def close(self) -> None:
        """Watchers keep the last frame, whatever is drawn on that screen afterwards."""
        if self.watchers and not self.over:
            last = self.source().copy()
            self.source = lambda: last
        self.over = True
        self.publish()
