"""What callers say to each other: pages, talk and invitations, with muting and a rate limit."""

from collections import deque
from collections.abc import Iterable
from typing import NamedTuple

from bbs.board.node.node import Node
from bbs.board.services.messenger import Messenger
from bbs.board.services.reach import Speaker, check_pageable, has_muted
from bbs.runtime.clock import Clock
from bbs.runtime.rates import Rate, Throttle
from bbs.store import Store
from bbs.store.community import wall
from bbs.text import Refused, span
from bbs.ui import confirm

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


class Overheard(NamedTuple):
    """A line that is not stored, remembered for a while so that the sysop can act on it."""

    at: int
    where: str
    speaker: Speaker
    text: str


async def _really_muting(node: Node, handle: str) -> bool:
    question = f"Mute {handle}? You will get nothing that they say or send. They are not told."
    return await confirm(node, "Mute", question)


class Chatter:
    """Carries lines between nodes, and keeps every allowance."""

    def __init__(self, clock: Clock, store: Store, messenger: Messenger) -> None:
        self._messenger = messenger
        self._clock = clock
        self._store = store
        self.throttles: dict[str, Throttle] = {}
        self.overheard: deque[Overheard] = deque(maxlen=MAX_OVERHEARD)

    def throttle(self, allowance: Allowance) -> Throttle:
        """The throttle that counts one kind of talk."""
        return self.throttles.setdefault(allowance.name, Throttle(self._clock, allowance.rate))

    def must_wait(self, node: Node, allowance: Allowance) -> bool:
        """Whether the caller has used up this allowance for now."""
        return self.throttle(allowance).wait(Speaker.of(node).account) > 0

    def allows(self, node: Node, allowance: Allowance) -> bool:
        """Use one up, or tell the caller how long to wait."""
        if wait := self.throttle(allowance).take(Speaker.of(node).account):
            node.notice(f"Not so fast. Wait {span(wait)}.")
        return not wait

    async def set_muted(self, node: Node, member_id: int, handle: str, *, mute: bool) -> None:
        """Mutes or unmutes a member, asking first before a mute."""
        caller = node.caller
        if member_id == caller.member_id:
            raise Refused("That is you.")
        if mute and not await _really_muting(node, handle):
            return
        if caller.member:
            await self._store.write(wall.set_muted, caller.member.id, member_id, mute)
        caller.inbox.muted.pop(member_id, None)
        if mute:
            caller.inbox.muted[member_id] = handle
        node.notice(
            f"{handle} is muted. Settings undoes that." if mute else f"You hear {handle} again."
        )

    async def toggle_muted(self, node: Node, speaker: Speaker) -> None:
        """Mutes a speaker or unmutes them. A guest is muted by address, for this call."""
        mute = not speaker.is_muted_by(node.caller)
        if speaker.member_id:
            await self.set_muted(node, speaker.member_id, speaker.handle, mute=mute)
        elif speaker.is_on(node):
            raise Refused("That is you.")
        elif not mute or await _really_muting(node, speaker.handle):
            node.caller.inbox.muted_guests ^= {speaker.address_group}
            node.notice(f"{speaker.handle} is {'muted' if mute else 'heard again'}.")

    def overhear(self, speaker: Node, where: str, text: str) -> None:
        """Keeps a line among the latest, which the sysop can read."""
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

    async def page(
        self,
        speaker: Node,
        listener: Node,
        text: str,
        allowance: Allowance = PAGES,
        hint: str = "",
        key: str = "",
    ) -> bool:
        """Whether it was sent. If not, the speaker has been told why."""
        try:
            check_pageable(speaker, listener)
            if not self.allows(speaker, allowance):
                return False
            shown = await self._messenger.page(listener, text, speaker.caller.member_id, hint, key)
        except Refused as refused:
            speaker.notice(str(refused))
            return False
        speaker.caller.inbox.paged.add(Speaker.of(listener).account)
        handle = listener.caller.handle
        speaker.notice(
            f"Sent to {handle}." if shown else f"{handle} is away, so it is kept for them."
        )
        return True
