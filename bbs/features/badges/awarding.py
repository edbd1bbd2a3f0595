"""Stores a badge, and tells its winner and the board."""

from bbs.ansi import Importance, Sound
from bbs.board.pages import Board
from bbs.board.pages.signup import SignedUp
from bbs.board.play.feats import BadgeEarned, EarnedThisCall, Happened, Party
from bbs.store import StoreError
from bbs.store.games import badges

_FANFARE = Sound("G4:70 C5:70 E5:70 G5:200", Importance.ACTION)


async def keep(board: Board, earned: BadgeEarned) -> None:
    node, door, badge = earned.node, earned.door, earned.badge
    if not (member := node.caller.member):
        node.bottom.message(f"Badge: {badge.title}! Sign up before you go, and it is yours.")
        return
    try:
        now = board.calendar.now()
        is_new = await board.store.write(badges.award, member.id, door.name, badge.name, now)
    except StoreError as error:
        # So that the next award of it is another try.
        node.caller.parts[EarnedThisCall].pop((door.name, badge.name), None)
        node.notice(f"The badge {badge.title} wasn't saved: {error.trouble}.")
        raise
    if is_new:
        node.play([_FANFARE])
        node.bottom.message(f"Badge: {badge.title}! {badge.about}")
        text = f"{{who}} earned the badge {badge.title} in {door.title}."
        await board.events.publish(Happened(door.name, text, Party(member.id), weight=2))


async def keep_a_guests(board: Board, signed_up: SignedUp) -> None:
    for door, badge in list(signed_up.node.caller.parts[EarnedThisCall].values()):
        await keep(board, BadgeEarned(signed_up.node, door, badge))
