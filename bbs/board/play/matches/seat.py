"""The kit's `Seat`."""

from collections.abc import Callable, Coroutine, Iterable, Sequence
from typing import Any, Protocol, TypeVar

from typing_extensions import override

from bbs.ansi import Screen, Sound, TextField
from bbs.board.node.feed import Feed
from bbs.board.pages import Node
from bbs.board.play.ending import Ending
from bbs.board.play.feats import Happened, Party, announce, award, computer
from bbs.board.play.results import Result, submit_result
from bbs.board.play.save_slots import SaveSlots
from bbs.board.services.board import BoardServices
from bbs.board.services.chatter import MAX_LINE_LENGTH
from bbs.doors.kit import Badge, Door, Seat, Stage, Table
from bbs.doors.kit.visit import Upgrade
from bbs.store.games.happenings import NOBODY
from bbs.store.games.scores import TableKey
from bbs.ui import Binding, Content, Medium

T = TypeVar("T")


class _Match(Protocol):
    """What a seat needs of its match."""

    door: Door
    first_result_at: int | None

    def nodes(self) -> list[Node]: ...

    def write(self, work: Coroutine[Any, Any, None]) -> None: ...


class HostedSeat(Stage):
    """A player's screen, saves and replay. It stays while its caller comes and goes."""

    def __init__(
        self, board: BoardServices, match: _Match, name: str, computer: str | None = None
    ) -> None:
        self._board = board
        self._match = match
        self.name = name
        self.computer = computer
        self.screen = Screen()
        self.overlay: Screen | None = None
        self.bindings: Sequence[Binding] = ()
        self.help: Sequence[str] = match.door.help
        self.description: Callable[[], Content] | None = None
        self.present = False
        self.owner: Node | None = None
        """Whose seat it is, even after they have left it."""
        self.kept_for: int | None = None
        """The member who had it when the board stopped."""
        self.cut_off = False
        """Whether that member has yet to play since."""
        self.node: Node | None = None
        """Who sits here now. Their line may be down."""
        self.address_groups: set[str] = set()
        """Where its caller has played from."""
        self.slots: SaveSlots | None = None
        self.unshown: Ending | None = None
        self.feed = Feed(lambda: self.screen, match.nodes)
        records = computer is None and bool(match.door.tables) and match.door.watchable
        self.recorder = board.replays.recorder(board.clock, enabled=records)

    @property
    def member_id(self) -> int | None:
        """The member whose seat it is. None for a guest or a computer."""
        return self.owner.caller.member_id if self.owner else self.kept_for

    @property
    def is_connected(self) -> bool:
        """Whether a caller is in the seat with their line up."""
        return bool(self.node and self.node.terminal)

    @property
    def games_played(self) -> int:
        """How many games of this door the caller has finished."""
        return self.slots.games_played if self.slots else 0

    @property
    def party(self) -> Party:
        """The player, as a party to something that happened."""
        return computer(self.name) if self.computer else Party(self.member_id)

    def award(self, badge: Badge) -> None:
        """Gives the caller a badge. A computer gets none."""
        if self.owner:
            award(self._board, self.owner, self._match.door, badge)

    def announce(self, text: str, *, other: Seat | None = None, weight: int = 1) -> None:
        """Tells the board what this player did."""
        whom = other.party if isinstance(other, HostedSeat) else NOBODY
        announce(self._board, Happened(self._match.door.name, text, self.party, whom, weight))

    def belongs_to(self, node: Node) -> bool:
        """Whether this is the seat's caller, on this call or a later one."""
        member_id = node.caller.member_id
        return self.owner is node or (member_id is not None and member_id == self.member_id)

    @override
    def notice(self, text: str) -> None:
        if self.node:
            self.node.notice(text)

    @property
    @override
    def medium(self) -> Medium:
        return self.node.medium if self.node else Medium.CELLS

    @override
    def say(self, text: str) -> None:
        if self.node:
            self.node.say(text)

    @override
    def play(self, sounds: Iterable[Sound]) -> None:
        if self.node and self.present:
            self.node.play(self.recorder.hear(sounds))

    def talk(self) -> None:
        """Opens a line for talk on the caller's bottom row."""
        if self.node:
            self.node.bottom.talk = TextField(MAX_LINE_LENGTH)

    def remember(
        self,
        kind: type[T],
        new: Callable[[], T],
        *,
        slot: str,
        version: int = 1,
        upgrade: Upgrade | None = None,
    ) -> T:
        """One of the caller's own saves. A computer gets a new value."""
        return self.slots.take(kind, new, slot, version, upgrade) if self.slots else new()

    def record(
        self, table: Table, score: int, second: int = 0, *, variant: str = "", hint: str = ""
    ) -> None:
        """Enters the caller's result, with its replay. A computer's is dropped."""
        if self.owner is None or self.slots is None:
            return
        key = TableKey(self._match.door.name, table.name, variant)
        self.recorder.frame(self.screen, final=True)
        result = Result(key, table, score, second, self.recorder.so_far())
        # A round may enter several tables. The first is the one shown, with its latest result.
        if not self.unshown or self.unshown.key.name == key.name:
            self.unshown = Ending(key, self._board.marks.goal(key, table), score, hint)
        self._match.first_result_at = self._match.first_result_at or self._board.calendar.now()
        self._match.write(self._post(self.owner, result, self.slots))

    def put_on_node(self) -> None:
        """Makes the seat's screen, keys and help the caller's."""
        if node := self.node:
            node.screen = self.overlay or self.screen
            node.description = self.description
            if node.overlay is None:
                node.bindings = self.bindings
                node.help = self.help

    def show(self) -> None:
        """Sends the seat's screen to its caller and their watchers."""
        if self.node:
            self.put_on_node()
            self.node.show()
            self.feed.publish()

    async def _post(self, owner: Node, result: Result, slots: SaveSlots) -> None:
        best = await submit_result(self._board, owner, result, slots)
        if not (best and self.node):
            return
        goal = self._board.marks.goal(result.key, result.table)
        is_best = (best.score, best.second) == (result.score, result.second)
        if is_best and not goal.falls_short(best.score):
            described = result.table.describe(best.score, best.second)
            medal = goal.medal(best.score)
            won = f", and wins {medal.word}" if medal else ""
            self.node.bottom.message(
                f"{result.table.title}: {described} is number {best.rank}{won}."
            )
