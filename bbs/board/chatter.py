"""What callers say to each other: pages, talk and invitations, with muting and a rate limit."""

from collections.abc import Iterable

from bbs.board.node import Node
from bbs.board.wording import span
from bbs.clock import Clock
from bbs.net.addresses import household
from bbs.net.rates import Rate, Throttle

LONGEST_LINE = 56
TALK = Rate(burst=6, per_second=1 / 3)
PAGES = Rate(burst=3, per_second=1 / 20)
POSTS = Rate(burst=3, per_second=1 / 600)


def has_muted(listener: Node, speaker: Node) -> bool:
    if speaker.caller.member:
        return speaker.caller.member.id in listener.caller.muted
    return household(speaker.address) in listener.caller.muted_guests


class Allowance:
    """So many for each member. Guests share their address's, so redials don't help."""

    def __init__(self, clock: Clock, rate: Rate) -> None:
        self.throttle = Throttle(clock, rate)

    def take(self, node: Node) -> bool:
        """Use one up, or tell the caller how long to wait."""
        if wait := self.throttle.take(node.caller.member_id or household(node.address)):
            node.notice(f"Not so fast. Wait {span(wait)}.")
        return not wait


class Chatter:
    def __init__(self, clock: Clock) -> None:
        self.talk = Allowance(clock, TALK)
        self.pages = Allowance(clock, PAGES)
        self.one_liners = Allowance(clock, POSTS)
        self.postcards = Allowance(clock, POSTS)
        self.pledges = Allowance(clock, POSTS)
        self.comments = Allowance(clock, POSTS)

    @property
    def throttles(self) -> dict[str, Throttle]:
        allowances = {"talk": self.talk, "pages": self.pages, "one-liners": self.one_liners}
        allowances |= {"postcards": self.postcards, "pledges": self.pledges}
        allowances |= {"comments": self.comments}
        return {name: allowance.throttle for name, allowance in allowances.items()}

    def say(self, speaker: Node, listeners: Iterable[Node], text: str) -> None:
        if text and self.talk.take(speaker):
            for listener in listeners:
                if not has_muted(listener, speaker):
                    listener.bottom.message(f"{speaker.caller.handle}: {text}")

    def page(self, speaker: Node, listener: Node, text: str) -> bool:
        """Whether it was delivered. Being muted looks to the speaker like pages being off."""
        if listener.farewell is not None:
            speaker.notice(f"{listener.caller.handle} has hung up.")
            return False
        if not self.pages.take(speaker):
            return False
        if not listener.caller.preferences.pageable or has_muted(listener, speaker):
            speaker.notice(f"{listener.caller.handle} is not taking pages.")
            return False
        listener.bottom.message(text)
        speaker.notice(f"Sent to {listener.caller.handle}.")
        return True
