"""The notice in the middle of the floor: when the bar closes, and what that would cost."""

from bbs.ansi import Screen, Theme
from bbs.doors.worldbar.rules import STOOLS, Game, Swap
from bbs.doors.worldbar.view.layout import HOUSE_NOTICE
from bbs.doors.worldbar.view.scene import Scene

_FEW_STOOLS = 5
_FEW_GUESTS = 2


def draw_house_notice(screen: Screen, scene: Scene) -> None:
    """Draws its three lines, any of which may be empty."""
    x, y, width, _ = HOUSE_NOTICE
    cost = scene.game.penalty(scene.game.waiters[scene.viewer])
    lines = closing_time(scene.game), f"In hand: -{cost}" if cost else "", _legend(scene)
    for row, line in enumerate(lines, y):
        screen.write(x + (width - len(line)) // 2, row, line, Theme.LABEL)


def closing_time(game: Game) -> str:
    """The ending that looks nearest. An endgame's last turn is counted down beside the tray."""
    hands = [len(waiter.hand) for waiter in game.waiters if not waiter.withdrawn]
    if game.rules.hands_shrink and min(hands) <= _FEW_GUESTS:
        return "Ends on an empty hand"
    if len(STOOLS) - len(game.room.bar) <= _FEW_STOOLS:
        return "Ends on a full bar"
    if game.turns_left is not None:
        return ""
    if game.rules.closes_at is None:
        return "Ends on a full bar"
    return f"Ends with {game.rules.closes_at} outside"


def _legend(scene: Scene) -> str:
    """For the signs that only a free guest brings to the floor."""
    if scene.pointer and any(isinstance(offer.move, Swap) for offer in scene.pointer.lit):
        return "↔ swap for ***"
    any_seated = any(guest and guest.free for guest in scene.turn.room.seated)
    return "* a free guest" if any_seated and scene.game.rules.swaps else ""
