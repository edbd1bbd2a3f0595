"""Stores a badge, and tells its winner and the board."""

from functools import partial

from bbs.ansi import Importance, Sound
from bbs.board.pages.signup import SignedUp
from bbs.board.play.board import Board
from bbs.board.play.feats import EARNED_THIS_CALL, BadgeEarned, Happened, Party
from bbs.board.play.results import Submission, submit
from bbs.store.games import badges

_FANFARE = Sound("G4:70 C5:70 E5:70 G5:200", Importance.ACTION)


async def keep(board: Board, earned: BadgeEarned) -> None:
    """Stores a member's badge. A guest is told that signing up would keep it."""
    node = earned.node
    door = earned.door
    badge = earned.badge
    if not (member := node.caller.member):
        node.bottom.message(f"Badge: {badge.title}! Sign up before you go, and it is yours.")
        return
    now = board.calendar.now()
    submission = Submission(
        record=lambda db: badges.award(db, member.id, door.name, badge.name, now),
        then=partial(_tell, board, earned, member.id),
        member_ids=[member.id],
    )
    await submit(board, submission, [node])


async def _tell(board: Board, earned: BadgeEarned, member_id: int, is_new: bool) -> None:
    node = earned.node
    door = earned.door
    badge = earned.badge
    if is_new:
        node.play([_FANFARE])
        node.bottom.message(f"Badge: {badge.title}! {badge.about}")
        text = f"{{who}} earned the badge {badge.title} in {door.title}."
        await board.events.publish(Happened(door.name, text, Party(member_id), weight=2))


async def keep_after_sign_up(board: Board, signed_up: SignedUp) -> None:
    """Stores the badges that a new member earned as a guest."""
    for door, badge in list(EARNED_THIS_CALL[signed_up.node.caller].values()):
        await keep(board, BadgeEarned(signed_up.node, door, badge))
