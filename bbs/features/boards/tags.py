"""Follows the settings in the record of who holds each tag, and the sysop's acts on one."""

import logging

from bbs.board.play.board import Board
from bbs.board.setup.config import Config
from bbs.board.setup.listed_boards import ListedBoard
from bbs.features.boards.holders import doubts, holds_its_tag, note_holder
from bbs.store import Db
from bbs.store.community import problems
from bbs.store.people import tag_holders, visitors
from bbs.sysop import acts
from bbs.sysop.actor import Actor

log = logging.getLogger(__name__)


async def follow_settings(board: Board) -> None:
    """Bring the record up to date, at start, after a reload and each night."""
    for doubt in await board.store.write(_follow, board.config, board.calendar.now()):
        log.warning("%s", doubt)


def _follow(db: Db, config: Config, at: int) -> list[str]:
    tag_holders.mark_unlisted_but(db, config.boards)
    for listed in config.boards.values():
        if holds_its_tag(db, listed):
            note_holder(db, listed)
    return _note_doubts(db, config, at)


def _note_doubts(db: Db, config: Config, at: int) -> list[str]:
    found = doubts(db, config)
    problems.note(db, "the listed boards", found, at)
    return found


def keep_visitors(db: Db, actor: Actor, listed: ListedBoard) -> None:
    """The sysop says that this entry is the board which had its tag before."""
    note_holder(db, listed)
    _note_doubts(db, actor.setup.config, actor.at)
    actor.did(db, "keep board", listed.tag)


def forget_visitors(db: Db, actor: Actor, tag: str) -> None:
    """Delete a tag's visitors, which frees it for another board."""
    for handle in visitors.of_board(db, tag):
        acts.delete_member(db, actor, handle)
    _note_doubts(db, actor.setup.config, actor.at)
    actor.did(db, "forget board", tag)
