"""A game's screen as others get it: live for its watchers, and later as a replay."""

from collections.abc import Iterator
from contextlib import closing, contextmanager

from bbs.board.node.feed import Feed
from bbs.board.pages import Node
from bbs.board.play.board import Board
from bbs.doors.kit import Door
from bbs.store.games.scores import TableKey


class Broadcast:
    """One visit's feed and recorder."""

    def __init__(self, board: Board, node: Node, door: Door, *, watchable: bool) -> None:
        self._catalog = board.catalog
        self._node = node
        self._door = door
        self._watchable = watchable
        records = watchable and bool(door.tables)
        self.recorder = board.replays.recorder(board.clock, enabled=records)

    @contextmanager
    def on_air(self, spoiler: TableKey | None) -> Iterator[None]:
        """Lets others watch during a `with` block, if they have finished `spoiler`."""
        node = self._node
        outer = node.display.feed
        # Watchers who already came under the same rule can stay.
        if not self._watchable or (outer and outer.spoiler == spoiler):
            yield
            return
        catalog = self._catalog
        name = self._door.name
        feed = Feed(
            lambda: node.screen,
            lambda: [node],
            spoiler,
            door_allows=lambda: catalog.doors[name].watchable,
        )
        with node.display.cover(feed=feed), closing(feed):
            yield

    def publish(self, *, record: bool = True) -> None:
        """Gives the screen to the watchers, and unless told not to, to the replay."""
        if feed := self._node.display.feed:
            if record:
                self.record()
            feed.publish()

    def record(self, *, final: bool = False) -> None:
        """Gives the screen to the replay. A final frame is kept however soon it comes."""
        # In somebody else's door, a caller who forbids watching may be reading their letters.
        if self._door.raw and not self._node.caller.preferences.watchable:
            self.recorder.give_up()
        self.recorder.frame(self._node.screen, final=final)
