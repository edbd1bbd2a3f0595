"""The one rule for who may reach whom, by a page, a letter, a dare or a challenge.

It is asked before anything is typed, and again as the thing is sent. A sender can't tell a mute
from a locked account, or from pages being turned off.
"""

from typing import NamedTuple

from bbs.board.node.caller import Caller, SentPage
from bbs.board.node.node import Node
from bbs.net.addresses import address_group
from bbs.store import Db, notifications, users
from bbs.store.community import wall
from bbs.store.people.users import User
from bbs.text import Refused

MAX_KEPT_PAGES = 10
"""Unread, for each member."""


class Speaker(NamedTuple):
    """Who said something. It outlasts their call."""

    member_id: int | None
    handle: str
    address_group: str

    @staticmethod
    def of(node: Node) -> "Speaker":
        """The caller on a node."""
        return Speaker(node.caller.member_id, node.caller.handle, address_group(node.address))

    @property
    def account(self) -> int | str:
        """A member's id, or a guest's address group."""
        return self.member_id or self.address_group

    def is_on(self, node: Node) -> bool:
        """Whether this speaker is the caller on that node."""
        if self.member_id:
            return self.member_id == node.caller.member_id
        return self == Speaker.of(node)

    def is_muted_by(self, listener: Caller) -> bool:
        """Whether that caller has muted this speaker."""
        if self.member_id:
            return self.member_id in listener.inbox.muted
        return self.address_group in listener.inbox.muted_guests


def has_muted(listener: Node, speaker: Node) -> bool:
    """Whether one caller has muted another."""
    return Speaker.of(speaker).is_muted_by(listener.caller)


def check_reach(db: Db, sender_id: int | None, member: User, things: str) -> None:
    """Raises Refused unless `member`, on or not, takes `things` from this sender."""
    if member.id == sender_id:
        raise Refused("That is you.")
    current = users.by_id(db, member.id)
    if not current or current.locked or sender_id in wall.muted(db, member.id):
        raise _not_taking(member.handle, things)


def check_pageable(sender: Node, reader: Node) -> None:
    """The same for a page or an invitation, which goes to a caller and not to a member."""
    caller = reader.caller
    if not (reader.terminal or caller.member):
        raise Refused(f"{caller.handle} has hung up.")
    speaker = Speaker.of(sender)
    is_an_answer = speaker.account in caller.inbox.paged
    if speaker.is_muted_by(caller) or not (caller.preferences.pageable or is_an_answer):
        raise _not_taking(caller.handle, "pages")


def keep_page(db: Db, member_id: int, page: SentPage) -> bool:
    """Keep a page among a member's notifications, and say whether there was room."""
    if notifications.count_unseen(db, member_id, notifications.PAGE) >= MAX_KEPT_PAGES:
        return False
    notifications.send(db, member_id, page.text, page.at, page.sender_id, topic=notifications.PAGE)
    return True


def _not_taking(handle: str, things: str) -> Refused:
    return Refused(f"{handle} is not taking {things}.")
