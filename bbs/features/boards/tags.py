"""Follows the settings in the record of who holds each tag, and the sysop's acts on one."""

import logging

from bbs.board.play.board import Board
from bbs.board.setup.config import Config
from bbs.board.setup.listed_boards import ListedBoard
from bbs.store import Db
from bbs.store.people import tag_holders, visitors
from bbs.sysop import acts
from bbs.sysop.actor import Actor
from bbs.sysop.board_tags import doubts, holds_its_tag, note_holder

log = logging.getLogger(__name__)


async def follow_settings(board: Board) -> None:
    """Bring the record up to date, at start and after a reload."""
    for doubt in await board.store.write(_follow, board.config):
        log.warning("%s", doubt)


def _follow(db: Db, config: Config) -> list[str]:
    tag_holders.mark_unlisted_but(db, config.boards)
    for listed in config.boards.values():
        if holds_its_tag(db, listed):
            note_holder(db, listed)
    return doubts(db, config)


def keep_visitors(db: Db, actor: Actor, listed: ListedBoard) -> None:
    """The sysop says that this entry is the board which had its tag before."""
    note_holder(db, listed)
    actor.did(db, "keep board", listed.tag)


def forget_visitors(db: Db, actor: Actor, tag: str) -> None:
    """Delete a tag's visitors, which frees it for another board."""
    for handle in visitors.of_board(db, tag):
        acts.delete_member(db, actor, handle)
    actor.did(db, "forget board", tag)
