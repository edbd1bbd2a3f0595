"""A game's public screen, as watchers get it."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from bbs.ansi import Screen
from bbs.board.node import Node
from bbs.store import dailies, scores
from bbs.store.database import Db
from bbs.store.scores import TableKey


@dataclass(eq=False)
class Feed:
    source: Callable[[], Screen]
    players: Callable[[], Iterable[Node]]
    spoiler: TableKey | None = None
    """What a watcher must have finished first."""
    secrets: bool = False
    """Whether a watcher could tell a player something that they can't see."""
    watchers: set[Node] = field(default_factory=set)
    announced: bool = False
    """Players are told of the first watcher alone, so that coming and going can't pester them."""
    over: bool = False

    @property
    def allowed(self) -> bool:
        return all(player.caller.preferences.watchable for player in self.players())

    def publish(self) -> None:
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


def has_finished(db: Db, key: TableKey, member_id: int | None) -> bool:
    """The spoiler rule, for watching and for replays."""
    if member_id is None:
        return False
    if key.day:
        return dailies.state(db, key.day, key.door, member_id) is dailies.Try.ENDED
    return scores.best_of(db, key, member_id) is not None
