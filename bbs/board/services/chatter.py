"""What callers say to each other: pages, talk and invitations, with muting and a rate limit."""

from collections import deque
from collections.abc import Awaitable, Iterable
from typing import NamedTuple, Protocol

from bbs.board.node.caller import Caller
from bbs.board.node.node import Node
from bbs.board.node.tunes import PAGE
from bbs.net.addresses import address_group
from bbs.runtime.clock import Clock
from bbs.runtime.rates import Rate, Throttle
from bbs.store import Store, wall
from bbs.text import Refused, span

MAX_LINE_LENGTH = 56
MAX_OVERHEARD = 100
POSTS = Rate(burst=3, per_second=1 / 600)
"""For whatever stays on the board once it is written."""


class Allowance(NamedTuple):
    """How often each member may do something. Guests share their address's."""

    name: str
    rate: Rate


TALK = Allowance("talk", Rate(burst=6, per_second=1 / 3))
PAGES = Allowance("pages", Rate(burst=8, per_second=1 / 6))
CONVERSATION = Allowance("conversation", Rate(burst=12, per_second=1 / 2))
"""For the chat room and for answers to pages, which their readers have asked for."""


class Speaker(NamedTuple):
    """Who said something. It outlasts their call."""

    member_id: int | None
    handle: str
    address_group: str

    @staticmethod
    def of(node: Node) -> "Speaker":
        return Speaker(node.caller.member_id, node.caller.handle, address_group(node.address))

    def is_muted_by(self, listener: Caller) -> bool:
        if self.member_id:
            return self.member_id in listener.inbox.muted
        return self.address_group in listener.inbox.muted_guests


class Overheard(NamedTuple):
    """A line that is not stored, remembered for a while so that the sysop can act on it."""

    at: int
    where: str
    speaker: Speaker
    text: str


class LetterWriter(Protocol):
    """Lets a caller write to the member with this handle, starting from `text`."""

    def __call__(self, node: Node, /, handle: str, text: str = "") -> Awaitable[None]: ...


def has_muted(listener: Node, speaker: Node) -> bool:
    return Speaker.of(speaker).is_muted_by(listener.caller)


def _account_of(node: Node) -> int | str:
    return node.caller.member_id or address_group(node.address)


class Chatter:
    """Carries lines between nodes, and keeps every allowance."""

    def __init__(self, clock: Clock, store: Store) -> None:
        self._clock, self._store = clock, store
        self.throttles: dict[str, Throttle] = {}
        self.overheard: deque[Overheard] = deque(maxlen=MAX_OVERHEARD)

    def throttle(self, allowance: Allowance) -> Throttle:
        return self.throttles.setdefault(allowance.name, Throttle(self._clock, allowance.rate))

    def must_wait(self, node: Node, allowance: Allowance) -> bool:
        return self.throttle(allowance).wait(_account_of(node)) > 0

    def allows(self, node: Node, allowance: Allowance) -> bool:
        """Use one up, or tell the caller how long to wait."""
        if wait := self.throttle(allowance).take(_account_of(node)):
            node.notice(f"Not so fast. Wait {span(wait)}.")
        return not wait

    async def set_muted(self, node: Node, member_id: int, handle: str, *, mute: bool) -> None:
        caller = node.caller
        if member_id == caller.member_id:
            raise Refused("That is you.")
        if caller.member:
            await self._store.write(wall.set_muted, caller.member.id, member_id, mute)
        caller.inbox.muted.pop(member_id, None)
        caller.inbox.muted |= {member_id: handle} if mute else {}
        node.notice(
            f"{handle} is muted. Settings undoes that." if mute else f"You hear {handle} again."
        )

    async def toggle_muted(self, node: Node, speaker: Speaker) -> None:
        mute = not speaker.is_muted_by(node.caller)
        if speaker.member_id:
            await self.set_muted(node, speaker.member_id, speaker.handle, mute=mute)
        elif speaker == Speaker.of(node):
            raise Refused("That is you.")
        else:
            node.caller.inbox.muted_guests ^= {speaker.address_group}
            node.notice(f"{speaker.handle} is {'muted' if mute else 'heard again'}.")

    def overhear(self, speaker: Node, where: str, text: str) -> None:
        at = int(self._clock.now().timestamp())
        self.overheard.append(Overheard(at, where, Speaker.of(speaker), text))

    def say(self, speaker: Node, listeners: Iterable[Node], text: str, where: str = "") -> bool:
        """Whether it was said. `where` goes after the handle, for a speaker who isn't playing."""
        if not (text and self.allows(speaker, TALK)):
            return False
        self.overhear(speaker, where or "match", text)
        name = f"{speaker.caller.handle} ({where})" if where else speaker.caller.handle
        for listener in listeners:
            if not has_muted(listener, speaker):
                listener.bottom.message(f"{name}: {text}")
        return True

    def page(self, speaker: Node, listener: Node, text: str, allowance: Allowance = PAGES) -> bool:
        """Whether it was delivered. Being muted looks to the speaker like pages being off."""
        if listener.life.closing:
            speaker.notice(f"{listener.caller.handle} has hung up.")
            return False
        if not self.allows(speaker, allowance):
            return False
        if not listener.caller.preferences.pageable or has_muted(listener, speaker):
            speaker.notice(f"{listener.caller.handle} is not taking pages.")
            return False
        listener.bottom.message(text)
        listener.play_tune(PAGE)
        listener.show()
        speaker.notice(f"Sent to {listener.caller.handle}.")
        return True
