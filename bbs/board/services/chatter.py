"""What callers say to each other: pages, talk and invitations, with muting and a rate limit."""

from collections.abc import Iterable
from typing import NamedTuple

from bbs.board.node.node import Node
from bbs.net.addresses import address_group
from bbs.runtime.clock import Clock
from bbs.runtime.rates import Rate, Throttle
from bbs.store import Store, wall
from bbs.text import Refused, span

MAX_LINE_LENGTH = 56
POSTS = Rate(burst=3, per_second=1 / 600)
"""For whatever stays on the board once it is written."""


class Allowance(NamedTuple):
    """How often each member may do something. Guests share their address's."""

    name: str
    rate: Rate


TALK = Allowance("talk", Rate(burst=6, per_second=1 / 3))
PAGES = Allowance("pages", Rate(burst=3, per_second=1 / 20))


def has_muted(listener: Node, speaker: Node) -> bool:
    if speaker.caller.member:
        return speaker.caller.member.id in listener.caller.inbox.muted
    return address_group(speaker.address) in listener.caller.inbox.muted_guests


class Chatter:
    """Carries lines between nodes, and keeps every allowance."""

    def __init__(self, clock: Clock, store: Store) -> None:
        self._clock, self._store = clock, store
        self.throttles: dict[str, Throttle] = {}

    def throttle(self, allowance: Allowance) -> Throttle:
        return self.throttles.setdefault(allowance.name, Throttle(self._clock, allowance.rate))

    def allows(self, node: Node, allowance: Allowance) -> bool:
        """Use one up, or tell the caller how long to wait."""
        who = node.caller.member_id or address_group(node.address)
        if wait := self.throttle(allowance).take(who):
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

    def say(self, speaker: Node, listeners: Iterable[Node], text: str) -> None:
        if text and self.allows(speaker, TALK):
            for listener in listeners:
                if not has_muted(listener, speaker):
                    listener.bottom.message(f"{speaker.caller.handle}: {text}")

    def page(self, speaker: Node, listener: Node, text: str) -> bool:
        """Whether it was delivered. Being muted looks to the speaker like pages being off."""
        if listener.life.closing:
            speaker.notice(f"{listener.caller.handle} has hung up.")
            return False
        if not self.allows(speaker, PAGES):
            return False
        if not listener.caller.preferences.pageable or has_muted(listener, speaker):
            speaker.notice(f"{listener.caller.handle} is not taking pages.")
            return False
        listener.bottom.message(text)
        speaker.notice(f"Sent to {listener.caller.handle}.")
        return True
