"""Tells which listed board a call comes through, and finds or makes its caller's account."""

import logging
from collections.abc import Callable
from functools import partial
from hmac import compare_digest

from typing_extensions import override

from bbs.board.pages import Node
from bbs.board.play.board import Board
from bbs.board.services.extensions import VisitorHost
from bbs.board.setup.listed_boards import ListedBoard
from bbs.features.boards import holders
from bbs.features.boards.names import account_key, handles, read_name
from bbs.net.connection import Barred
from bbs.net.line import BoardAccount, Claim, Line
from bbs.store import Db, users
from bbs.store.people import visitors
from bbs.store.people.users import User
from bbs.text import counted
from bbs.text.decoding import sent_text

log = logging.getLogger(__name__)


class VisitorAccounts(VisitorHost):
    """Knows the listed boards, and the accounts of their callers."""

    def __init__(self, board: Board) -> None:
        self._board = board

    @override
    async def identify(self, line: Line, claim: Claim) -> User | None:
        board = self._board
        if not (listed := self._board_behind(line, claim)):
            return None
        now = board.calendar.now()
        name = read_name(claim.second, listed.tag)
        board.bans.check(now, line.address, f"@{listed.tag}")
        if not await board.store.read(holders.holds_its_tag, listed):
            log.warning("%s", holders.doubt_about(listed.tag))
            raise Barred("Your board's tag was another board's here. Its sysop must ask ours.")
        if known := await board.store.read(visitors.find, listed.tag, account_key(name)):
            return known
        self.check_room(listed.tag)
        midnight = board.calendar.start_of(board.calendar.today())
        check_ban = partial(board.bans.check, now, line.address)
        return await board.store.write(_enrol, listed, name, now, midnight, check_ban)

    @override
    def check_room(self, tag: str) -> Node | None:
        if not (listed := self._board.config.boards.get(tag)):
            raise Barred("Your board is no longer listed here.")
        callers = (node for node in self._board.nodes if not node.life.closing)
        taken = [node for node in callers if node.caller.board == tag]
        held = [node for node in taken if node.life.held]
        if len(taken) < listed.nodes:
            return None
        if len(taken) - len(held) >= listed.nodes:
            raise Barred(
                f"{listed.name} has {counted(len(taken), 'caller')} here already, "
                "which is its limit. Call again soon."
            )
        return max(held, key=lambda node: node.life.quiet_seconds)

    def _board_behind(self, line: Line, claim: Claim) -> ListedBoard | None:
        board = self._board
        proved = line.credentials.proved
        if isinstance(proved, BoardAccount):
            if (listed := board.config.boards.get(proved.tag)) and listed.account == proved:
                return listed
            raise Barred("Your board's login has been changed or removed here.")
        here = [each for each in board.config.boards.values() if each.calls_from(line.address)]
        # The settings allow a board without a secret only at an address of its own.
        if not here or not here[0].secret:
            return next(iter(here), None)
        if not claim.first:
            return None
        sent = sent_text(claim.first).encode()
        right = next((each for each in here if compare_digest(each.secret.encode(), sent)), None)
        board.accounts.judge_secret(line.address, right=right is not None)
        if not right:
            tags = " or ".join(each.tag for each in here)
            log.warning("rlogin from %s did not bring the secret of %s", line.address, tags)
        return right


def _enrol(
    db: Db,
    listed: ListedBoard,
    name: bytes,
    now: int,
    midnight: int,
    check_ban: Callable[[str], None],
) -> User:
    # Two first calls at once both get here.
    if known := visitors.find(db, listed.tag, account_key(name)):
        return known
    handle = next(each for each in handles(name, listed.tag) if not users.by_handle(db, each))
    check_ban(handle)
    if visitors.traffic(db, listed.tag, midnight).new_today >= listed.new_visitors:
        raise Barred(
            f"{listed.name} has sent as many new callers today as this board takes. "
            "Call again tomorrow."
        )
    holders.note_holder(db, listed)
    visitor = visitors.add(db, listed.tag, account_key(name), handle, now)
    assert visitor
    log.info("member %d is a new visitor from %s", visitor.id, listed.tag)
    return visitor
